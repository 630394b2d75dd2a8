#include "host/draw/frame.h"

#include "host/base/allocate.h"
#include "host/base/host.h"
#include "host/draw/camera.h"
#include "host/draw/draw_list.h"
#include "host/draw/effects.h"
#include "host/draw/pictures.h"
#include "host/draw/scenery.h"
#include "host/draw/truetype.h"
#include "host/level/tile_map.h"

#include <limits.h>

struct frame {
    struct vg3_game *game;
    const struct vg3_config *config;
    const struct vg3_level *level; /* or NULL */
    /* It is made when a level is first drawn, and outlasts a rollback to another level and back. */
    struct vg3_scenery *scenery;
    const struct vg3_level *scenery_level;
    void (*draw_menu)(struct vg3_game *game);
};

struct frame *vg3_frame_new(struct vg3_game *game, const struct vg3_config *config,
                            void (*draw_menu)(struct vg3_game *game))
{
    struct frame *frame = allocate_zeroed(sizeof *frame);
    if (frame) {
        *frame = (struct frame){.game = game, .config = config, .draw_menu = draw_menu};
    }
    return frame;
}

void vg3_frame_free(struct frame *frame)
{
    if (frame) {
        vg3_scenery_free(frame->scenery);
        free(frame);
    }
}

static void drop_scenery(struct frame *frame)
{
    vg3_scenery_free(frame->scenery);
    frame->scenery = NULL;
    frame->scenery_level = NULL;
}

void vg3_frame_set_level(struct frame *frame, const struct vg3_level *level)
{
    frame->level = level;
}

void vg3_frame_forget_level(struct frame *frame, const struct vg3_level *level)
{
    if (level == frame->scenery_level) {
        drop_scenery(frame);
    }
}

void vg3_frame_set_renderer(struct frame *frame, SDL_Renderer *renderer)
{
    drop_scenery(frame);
    vg3_pictures_drop_textures(frame->game->host->pictures);
    vg3_fonts_drop_textures(frame->game->host->fonts);
    vg3_batch_set_renderer(&frame->game->host->canvas->batch, renderer);
}

static void make_scenery(struct frame *frame)
{
    const struct vg3_host *host = frame->game->host;
    drop_scenery(frame);
    frame->scenery_level = frame->level;
    frame->scenery = frame->level ? vg3_scenery_new(frame->level, &host->canvas->batch) : NULL;
    if (frame->level && !frame->scenery) {
        const struct saved_error error = vg3_save_error();
        vg3_canvas_note_error(host->canvas, error.errnum, error.text);
        vg3_assets_report_failure(host->assets, NULL);
    }
}

static void draw_scenery(struct frame *frame, enum vg3_scenery_part part)
{
    if (frame->level != frame->scenery_level) {
        make_scenery(frame);
    }
    const struct vg3_game *game = frame->game;
    struct canvas *canvas = game->host->canvas;
    const struct view *current = canvas->current;
    vg3_canvas_set_coordinates(canvas, false, (struct fine_point){0, 0});
    const struct vg3_rect camera = canvas->view;
    const struct vg3_scenery_view view = {
        .camera = camera,
        .off_centre = {current->corner.x - camera.x +
                           (current->screen.w / current->zoom - camera.w) / 2,
                       current->corner.y - camera.y +
                           (current->screen.h / current->zoom - camera.h) / 2},
        .milliseconds = VG3_step_count(game->ofstruct) * 1000 / VGAG3_STEPS_PER_SECOND,
        .world = game->ofstruct,
        .interpolation = game->host->interpolation,
    };
    vg3_scenery_draw(frame->scenery, &view, part);
}

static void draw_particles(struct vg3_game *game, int behind)
{
    vg3_canvas_set_coordinates(game->host->canvas, false, (struct fine_point){0, 0});
    vg3_effects_draw(game->host->effects, game, 1 - (float)behind / WHOLE_STEP);
}

static void call_on_screen(struct vg3_game *game, void (*callback)(struct vg3_game *game))
{
    vg3_canvas_set_coordinates(game->host->canvas, true, (struct fine_point){0, 0});
    if (callback) {
        callback(game);
        VG3_draw_on_screen(game, 1);
    }
}

static uint32_t background_of(const struct frame *frame)
{
    const struct vg3_property *setting = VG3_property(VG3_level_info(frame->level), "background");
    if (setting && setting->kind == VGAG3_PROPERTY_COLOR && *setting->text) {
        return (uint32_t)setting->number;
    }
    const struct tile_map *map = frame->level ? frame->level->map : NULL;
    return map && map->background ? map->background : frame->config->background;
}

void vg3_frame_remember(struct frame *frame)
{
    const struct vg3_game *game = frame->game;
    for (int number = 0; number < VGAG3_VIEWS; number++) {
        struct view view;
        const bool exists = vg3_camera_view(game->host->camera, number, &view);
        vg3_interpolation_select(game->host->interpolation, number, 1);
        vg3_interpolation_remember(game->host->interpolation, game->ofstruct,
                                   exists ? area_of_view(&view) : (struct vg3_rect){0});
    }
}

void vg3_frame_enter(struct frame *frame, const struct view *view)
{
    const struct vg3_host *host = frame->game->host;
    vg3_canvas_enter(host->canvas, view);
    if (view) {
        vg3_interpolation_select(host->interpolation, view->number,
                                 view->zoom * canvas_density(host->canvas));
    }
}

/* Draws all that lies under the HUD's draw level. */
static void draw_view(struct frame *frame, const struct view *view, int behind)
{
    struct vg3_game *game = frame->game;
    const struct vg3_host *host = game->host;
    vg3_frame_enter(frame, view);
    vg3_canvas_clear(host->canvas, background_of(frame));
    vg3_draw_list_fill(host->draw_list);
    call_on_screen(game, frame->config->f_backdrop);
    vg3_draw_list_draw_through(host->draw_list, VGAG3_DRAW_BACKDROP, ALL_TYPES);
    draw_scenery(frame, SCENERY_BEHIND);
    vg3_draw_list_draw_through(host->draw_list, VGAG3_DRAW_HUD - 1, ALL_TYPES);
    draw_scenery(frame, SCENERY_IN_FRONT);
    draw_particles(game, behind);
}

void vg3_frame_begin(struct frame *frame, int behind)
{
    struct vg3_game *game = frame->game;
    const struct vg3_host *host = game->host;
    struct canvas *canvas = host->canvas;
    vg3_interpolation_set_behind(host->interpolation, behind);
    canvas->view_count =
        vg3_camera_frame_views(host->camera, canvas_density(canvas),
                               vg3_effects_shake_offset(host->effects), canvas->views);
    vg3_canvas_begin(canvas);

    /* An instance of the world may have the HUD's draw level. It lies among the HUD's types where
     * it can, and otherwise at the top of each view. */
    const bool is_split = canvas->view_count > 1 || frame->config->f_view_hud;
    for (int i = 0; i < canvas->view_count; i++) {
        draw_view(frame, &canvas->views[i], behind);
        if (is_split) {
            vg3_draw_list_draw_through(host->draw_list, INT_MAX, WORLD_TYPES);
            call_on_screen(game, frame->config->f_view_hud);
        }
    }
    vg3_frame_enter(frame, NULL);
    vg3_draw_list_go_back(host->draw_list, VGAG3_DRAW_HUD - 1);
    vg3_draw_list_draw_through(host->draw_list, INT_MAX, is_split ? SCREEN_TYPES : ALL_TYPES);
    call_on_screen(game, frame->config->f_hud);
    call_on_screen(game, frame->draw_menu);
}

int vg3_frame_end(struct frame *frame)
{
    return vg3_canvas_end(frame->game->host->canvas);
}
