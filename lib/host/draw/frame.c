#include "host/draw/frame.h"

#include "host/base/allocate.h"
#include "host/base/host.h"
#include "host/draw/camera.h"
#include "host/draw/draw_list.h"
#include "host/draw/effects.h"
#include "host/draw/pictures.h"
#include "host/draw/scenery.h"
#include "host/draw/truetype.h"

#include <limits.h>

struct frame {
    struct vg3_game *game;
    const struct vg3_config *config;
    const struct vg3_level *level; /* or NULL */
    struct vg3_scenery *scenery;   /* the level's; made when it is first drawn */
    bool scenery_tried;
};

struct frame *vg3_frame_new(struct vg3_game *game, const struct vg3_config *config)
{
    struct frame *frame = allocate_zeroed(sizeof *frame);
    if (frame) {
        *frame = (struct frame){.game = game, .config = config};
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
    frame->scenery_tried = false;
}

void vg3_frame_set_level(struct frame *frame, const struct vg3_level *level)
{
    drop_scenery(frame);
    frame->level = level;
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
    frame->scenery_tried = true;
    frame->scenery = vg3_scenery_new(frame->level, &host->canvas->batch);
    if (!frame->scenery) {
        const struct saved_error error = vg3_save_error();
        vg3_canvas_note_error(host->canvas, error.errnum, error.text);
        vg3_assets_report_failure(host->assets, NULL);
    }
}

static void draw_scenery(struct frame *frame, enum vg3_scenery_part part)
{
    if (frame->level && !frame->scenery_tried) {
        make_scenery(frame);
    }
    const struct vg3_game *game = frame->game;
    const struct vg3_scenery_view view = {
        .camera = VG3_view(game),
        .milliseconds = VG3_step_count(game->ofstruct) * 1000 / VGAG3_STEPS_PER_SECOND,
        .world = game->ofstruct,
        .interpolation = game->host->interpolation,
    };
    vg3_scenery_draw(frame->scenery, &view, part);
}

static void draw_particles(struct vg3_game *game, int behind)
{
    canvas_set_coordinates(game->host->canvas, false, (struct vg3_point){0, 0});
    vg3_effects_draw(game->host->effects, game, 1 - (float)behind / WHOLE_STEP);
}

static void call_on_screen(struct vg3_game *game, void (*callback)(struct vg3_game *game))
{
    canvas_set_coordinates(game->host->canvas, true, (struct vg3_point){0, 0});
    if (callback) {
        callback(game);
        VG3_draw_on_screen(game, 1);
    }
}

static uint32_t background_of(const struct frame *frame)
{
    const struct vg3_property *setting = VG3_property(VG3_level_info(frame->level), "background");
    return setting && setting->kind == VGAG3_PROPERTY_COLOR ? (uint32_t)setting->number
                                                            : frame->config->background;
}

void vg3_frame_begin(struct frame *frame, int behind)
{
    struct vg3_game *game = frame->game;
    const struct vg3_host *host = game->host;
    vg3_interpolation_set_behind(host->interpolation, behind);
    const struct vg3_point camera = vg3_camera_interpolated(host->camera, host->interpolation);
    const struct vg3_point shake = vg3_effects_shake_offset(host->effects);
    vg3_canvas_begin(host->canvas, (struct vg3_point){camera.x + shake.x, camera.y + shake.y},
                     background_of(frame));
    vg3_draw_list_fill(host->draw_list);

    call_on_screen(game, frame->config->f_backdrop);
    vg3_draw_list_draw_through(host->draw_list, VGAG3_DRAW_BACKDROP);
    draw_scenery(frame, SCENERY_BEHIND);
    vg3_draw_list_draw_through(host->draw_list, VGAG3_DRAW_HUD - 1);
    draw_scenery(frame, SCENERY_IN_FRONT);
    draw_particles(game, behind);
    vg3_draw_list_draw_through(host->draw_list, INT_MAX);
    call_on_screen(game, frame->config->f_hud);
}

int vg3_frame_end(struct frame *frame)
{
    return vg3_canvas_end(frame->game->host->canvas);
}
