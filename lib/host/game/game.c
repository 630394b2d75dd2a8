#include "host/game/game.h"

#include "host/audio/music.h"
#include "host/audio/sounds.h"
#include "host/base/allocate.h"
#include "host/base/host.h"
#include "host/draw/animation.h"
#include "host/draw/camera.h"
#include "host/draw/capture.h"
#include "host/draw/draw_list.h"
#include "host/draw/effects.h"
#include "host/draw/overlay.h"
#include "host/draw/pictures.h"
#include "host/draw/truetype.h"
#include "host/game/best_score.h"
#include "host/game/current_level.h"
#include "host/input/devices.h"
#include "host/menu/navigation.h"
#include "host/menu/rows.h"
#include "host/menu/settings.h"
#include "host/menu/world_menus.h"

enum { DEFAULT_WIDTH = 640, DEFAULT_HEIGHT = 360, DEFAULT_OVERHANG = 32 };

struct game {
    struct vg3_game visible; /* what programs see */
    struct vg3_host host;
    struct vg3_config config;
    char *map_rules; /* those of the command line and of the config, joined; or NULL */
    bool is_stepping, has_quit;
    bool serves_slots; /* else their observer does */
};

static int fill_in_defaults(struct vg3_config *config)
{
    config->name = config->name ? config->name : "vg3obj";
    config->title = config->title ? config->title : config->name;
    config->width = config->width ? config->width : DEFAULT_WIDTH;
    config->height = config->height ? config->height : DEFAULT_HEIGHT;
    config->overhang = config->overhang ? config->overhang : DEFAULT_OVERHANG;
    if (SDL_min(SDL_min(config->width, config->height), config->overhang) < 0 ||
        SDL_max(SDL_max(config->width, config->height), config->overhang) > VGAG3_MAX_VIEW) {
        return FAIL(EINVAL, "a config's width, height and overhang are 0..%d", VGAG3_MAX_VIEW);
    }
    if ((unsigned int)config->precision > VGAG3_SUBPIXEL) {
        return FAIL(EINVAL, "a config's precision is one of enum vg3_precision");
    }
    return 0;
}

/* The first rule that matches wins, so those of the command line go first. */
static int add_map_rules(struct game *state, const char *first)
{
    if (!first) {
        return 0;
    }
    const char *own = state->config.map_rules ? state->config.map_rules : "";
    const size_t size = strlen(first) + strlen(own) + 2;
    state->config.map_rules = state->map_rules = allocate_zeroed(size);
    return state->map_rules ? snprintf(state->map_rules, size, "%s;%s", first, own) : -1;
}

static void draw_menu_and_cursors(struct vg3_game *game)
{
    vg3_navigation_draw(game);
    const struct vg3_sprite *cursor = vg3_game_config(game)->cursor;
    /* In a pause no step takes in where the mouse is. */
    const struct pointers *live = vg3_devices_pointers(game->host->devices);
    const bool is_live = vg3_navigation_is_paused(game->host->navigation);
    for (int player = 0; cursor && player < VGAG3_PLAYERS; player++) {
        if (game->host->is_online && player != game->host->seat) {
            continue; /* it points at another screen */
        }
        const struct vg3_pointer *stepped = &game->input.pointers[player];
        const struct pointer *own = &live->of_player[game->host->is_online ? 0 : player];
        const bool has_moved = is_live && own->is_active && !own->place.is_in_world;
        const struct vg3_point at = has_moved ? own->place.point : stepped->screen;
        if (has_moved || stepped->active) {
            VG3_draw_sprite(game, (struct vg3_rect){at.x, at.y, 1, 1}, cursor);
        }
    }
}

/* Each module comes after those that it is given. */
static bool make_modules(struct vg3_game *game, const struct vg3_config *config,
                         const struct game_start *start, const struct slot_observer *observer)
{
    struct vg3_host *host = game->host;
    return (host->assets = vg3_assets_new(config->data)) &&
           (host->devices = vg3_devices_new(config)) &&
           (host->canvas = vg3_canvas_new(config->width, config->height)) &&
           (host->pictures = vg3_pictures_new(host->assets, host->canvas)) &&
           (host->fonts = vg3_fonts_new(host->assets, host->canvas)) &&
           (host->sheets = vg3_sheets_new(host->assets)) &&
           (host->interpolation =
                vg3_interpolation_new(config->overhang, config->precision != VGAG3_WHOLE_PIXELS)) &&
           (host->camera = vg3_camera_new(game, config->width, config->height)) &&
           (host->effects = vg3_effects_new()) && (host->draw_list = vg3_draw_list_new(game)) &&
           (host->frame = vg3_frame_new(game, config, draw_menu_and_cursors)) &&
           (host->overlay = vg3_overlay_new(game)) && (host->mixer = vg3_mixer_new()) &&
           (host->sounds = vg3_sounds_new(host->assets, host->mixer)) &&
           (host->music = vg3_music_new(host->assets, host->mixer)) &&
           (host->settings = vg3_settings_new(game, config->settings)) &&
           (host->rows = vg3_rows_new(game, config)) &&
           (host->navigation = vg3_navigation_new(game, config)) &&
           (host->current_level = vg3_current_level_new(game, config)) &&
           (host->best_score = vg3_best_score_new()) &&
           (host->saving = vg3_saving_new(game, config, start)) &&
           (host->slots = vg3_slots_new(game, observer));
}

/* Any module may be NULL. The frame goes before the level, whose scenery it holds, and all
 * textures go before the canvas. */
static void free_modules(const struct vg3_host *host)
{
    vg3_slots_free(host->slots);
    vg3_saving_free(host->saving);
    vg3_best_score_free(host->best_score);
    vg3_navigation_free(host->navigation);
    vg3_rows_free(host->rows);
    vg3_settings_free(host->settings);
    vg3_music_free(host->music);
    vg3_sounds_free(host->sounds);
    vg3_mixer_free(host->mixer);
    vg3_overlay_free(host->overlay);
    vg3_frame_free(host->frame);
    vg3_current_level_free(host->current_level);
    vg3_draw_list_free(host->draw_list);
    vg3_effects_free(host->effects);
    vg3_camera_free(host->camera);
    vg3_interpolation_free(host->interpolation);
    vg3_fonts_free(host->fonts);
    vg3_sheets_free(host->sheets);
    vg3_pictures_free(host->pictures);
    vg3_canvas_free(host->canvas);
    vg3_devices_free(host->devices);
    vg3_assets_free(host->assets);
}

static int make_world(struct vg3_game *game, const struct vg3_config *config)
{
    game->ofstruct = VG3_ofunc_new();
    game->qdtr = game->ofstruct ? VG3_tree(game->ofstruct) : NULL;
    if (!game->qdtr) {
        return -1;
    }
    vg3_saving_set_world(game->host->saving, game->ofstruct);
    for (size_t i = 0; config->plugins && config->plugins[i]; i++) {
        if (VG3_plugin_add(game->ofstruct, config->plugins[i]()) < 0) {
            return -1;
        }
    }
    return config->f_setup ? config->f_setup(game) : 0;
}

static void destroy(struct vg3_game *game)
{
    if (game->ofstruct) {
        vg3_current_level_free_instances(game->host->current_level);
        VG3_ofunc_free(game->ofstruct);
    }
    free_modules(game->host);
    free(game->host->game->map_rules);
    free(game->host->game);
}

/* Frees a half-made game, keeps the last error, and returns NULL. */
static struct vg3_game *fail_creating(struct vg3_game *game)
{
    const struct saved_error error = vg3_save_error();
    destroy(game);
    vg3_restore_error(&error);
    return NULL;
}

struct vg3_game *vg3_game_create(const struct vg3_config *config, const struct game_start *start,
                                 const struct slot_observer *observer)
{
    struct game *state = allocate_zeroed(sizeof *state);
    if (!state) {
        return NULL;
    }
    struct vg3_game *game = &state->visible;
    game->context = config->context;
    game->host = &state->host;
    state->host.game = state;
    state->config = *config;
    state->serves_slots = !observer;
    if (fill_in_defaults(&state->config) < 0 || add_map_rules(state, start->map_rules) < 0 ||
        !make_modules(game, &state->config, start, observer) ||
        make_world(game, &state->config) < 0) {
        return fail_creating(game);
    }
    return game;
}

struct vg3_game *VG3_game_new(const struct vg3_config *config)
{
    if (!config) {
        return FAIL_NULL(IS_NULL("config"));
    }
    struct vg3_game *game =
        vg3_game_create(config, &(struct game_start){.seed = config->seed}, NULL);
    if (game && vg3_current_level_start(game->host->current_level, NULL, config->seed) < 0) {
        return fail_creating(game);
    }
    return game;
}

/* Fails for NULL, and inside a step or a frame. */
static int check_idle(const struct vg3_game *game)
{
    if (!check_game(game)) {
        return -1;
    }
    if (game->host->game->is_stepping || game->host->canvas->is_drawing) {
        return FAIL(EBUSY, "the game is stepping or drawing; call this between steps");
    }
    return 0;
}

/* After a step that failed, it keeps that error. */
static void serve_slots(const struct vg3_host *host, bool after_failure)
{
    if (!host->game->serves_slots) {
        return;
    }
    if (!after_failure) {
        vg3_slots_serve(host->slots);
        return;
    }
    const struct saved_error error = vg3_save_error();
    vg3_slots_serve(host->slots);
    vg3_restore_error(&error);
}

void VG3_game_free(struct vg3_game *game)
{
    if (game && check_idle(game) == 0) {
        serve_slots(game->host, false);
        destroy(game);
    }
}

const struct vg3_config *vg3_game_config(const struct vg3_game *game)
{
    return &game->host->game->config;
}

/* Online, player 0's pointer is that of this machine's seat. */
static int seat_of(const struct vg3_game *game, int player)
{
    return game->host->is_online ? game->host->seat : player;
}

static struct vg3_point to_world(const struct vg3_game *game, int player, struct vg3_point screen)
{
    return vg3_camera_pointer_to_world(game->host->camera, seat_of(game, player), screen);
}

static struct vg3_point to_screen(const struct vg3_game *game, int player, struct vg3_point world)
{
    return vg3_camera_pointer_to_screen(game->host->camera, seat_of(game, player), world);
}

void vg3_game_next_input(struct vg3_game *game, struct vg3_input *input)
{
    const struct vg3_config *config = vg3_game_config(game);
    if (config->f_script) {
        config->f_script(game);
    }
    const struct vg3_menu *menu = vg3_world_menu_shown(game).menu;
    const struct pointer_mapping mapping = {game, to_world, to_screen, menu && menu->f_rows};
    vg3_devices_take_input(game->host->devices, &mapping, input);
    vg3_navigation_take_messages(game->host->navigation, input);
}

/* The game may have restored its world by itself. */
static int check_ready(const struct vg3_game *game)
{
    return check_idle(game) < 0 ? -1 : vg3_current_level_follow_world(game->host->current_level);
}

static int end_step(const struct vg3_host *host)
{
    return vg3_slots_save_before_goto(host->slots) < 0
               ? -1
               : vg3_current_level_after_step(host->current_level);
}

static int step_menus_and_world(struct vg3_game *game)
{
    const struct vg3_host *host = game->host;
    const struct vg3_config *config = &host->game->config;
    const int stands_still = config->menus || config->settings || vg3_pausing_player(game) >= 0
                                 ? vg3_world_menus_step(game)
                                 : 0;
    if (stands_still) {
        return stands_still < 0 ? -1 : end_step(host);
    }
    if (!host->run.is_repeat) {
        vg3_effects_begin_step(host->effects);
    }
    vg3_overlay_begin_step(host->overlay);
    const int result = VG3_step(game->ofstruct, game) < 0 ? -1 : end_step(host);
    vg3_camera_step(host->camera);
    return result;
}

int VG3_game_step(struct vg3_game *game, const struct vg3_input *input)
{
    if (check_ready(game) < 0) {
        return -1;
    }
    const struct vg3_host *host = game->host;
    host->game->is_stepping = true;
    if (input) {
        /* The reserved words stay zero: no recording holds them, so no step may see them. */
        memmove(&game->input, input, offsetof(struct vg3_input, reserved));
    } else {
        vg3_game_next_input(game, &game->input);
    }
    serve_slots(host, false);
    vg3_sounds_begin_step(host->sounds);
    vg3_settings_lock(host->settings, LOCAL_FORBIDDEN);
    const int stepped = step_menus_and_world(game);
    const int result = vg3_settings_unlock(host->settings) < 0 ? -1 : stepped;
    serve_slots(host, result < 0);
    host->game->is_stepping = false;
    return result;
}

int VG3_game_run(struct vg3_game *game, int steps)
{
    if (steps < 0) {
        return FAIL(EINVAL, "cannot run %d steps; give 0 or more", steps);
    }
    for (int i = 0; i < steps; i++) {
        if (VG3_game_step(game, NULL) < 0) {
            return -1;
        }
    }
    return 0;
}

int VG3_game_draw(struct vg3_game *game, uint32_t *pixels)
{
    if (check_ready(game) < 0) {
        return -1;
    }
    return vg3_capture_pixels(game->host->frame, game->host->canvas, pixels) == 0 ? 0 : -1;
}

int VG3_game_screenshot(struct vg3_game *game, const char *path)
{
    if (!path) {
        return FAIL(IS_NULL("path"));
    }
    if (check_ready(game) < 0) {
        return -1;
    }
    return vg3_capture_file(game->host->frame, game->host->canvas, path) == 0 ? 0 : -1;
}

struct vg3_ofunc_object *VG3_game_spawn(struct vg3_game *game, const char *oid, int x, int y)
{
    if (!check_game(game)) {
        return NULL;
    }
    return VG3_spawn(game, game->ofstruct, &(struct vg3_spawn){.oid = oid, .rect = {x, y, 0, 0}});
}

void VG3_game_quit(struct vg3_game *game)
{
    if (check_game(game) && !game->host->run.is_guess) {
        game->host->game->has_quit = true;
    }
}

bool vg3_game_has_quit(const struct vg3_game *game)
{
    return game->host->game->has_quit || vg3_navigation_has_quit(game->host->navigation);
}

void vg3_game_poll_assets(struct vg3_game *game)
{
    vg3_fonts_poll(game->host->fonts);
    vg3_sounds_poll(game->host->sounds);
    vg3_music_poll(game->host->music);
    vg3_pictures_poll(game->host->pictures);
    vg3_sheets_poll(game->host->sheets);
}
