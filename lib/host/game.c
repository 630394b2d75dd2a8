#include "host.h"
#include "pictures.h"

#include <stdlib.h>

enum { DEFAULT_WIDTH = 640, DEFAULT_HEIGHT = 360, DEFAULT_OVERHANG = 32 };

static int settle_config(struct vg3_config *config)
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
    return 0;
}

static int furnish(struct vg3_game *game)
{
    struct vg3_config *config = &game->host->config;
    if (settle_config(config) < 0 || vg3_assets_init(game) < 0 ||
        vg3_devices_bind(&game->host->devices, config->actions) < 0) {
        return -1;
    }
    game->ofstruct = VG3_ofunc_new();
    game->qdtr = game->ofstruct ? VG3_tree(game->ofstruct) : NULL;
    if (!game->qdtr) {
        return -1;
    }
    for (size_t i = 0; config->plugins && config->plugins[i]; i++) {
        if (VG3_plugin_add(game->ofstruct, config->plugins[i]()) < 0) {
            return -1;
        }
    }
    return config->f_setup ? config->f_setup(game) : 0;
}

/* Frees a half-made game, and keeps the reason. */
static struct vg3_game *give_up(struct vg3_game *game)
{
    char text[MESSAGE_SIZE];
    const int errnum = VG3_errmsg(text, sizeof text);
    VG3_game_free(game);
    VG3_seterror(errnum, text);
    return NULL;
}

struct vg3_game *vg3_game_create(const struct vg3_config *config)
{
    if (!config) {
        return FAIL_NULL(IS_NULL("config"));
    }
    struct vg3_host *host = calloc(1, sizeof *host);
    if (!host) {
        return FAIL_NULL(NO_MEMORY);
    }
    host->config = *config;
    host->game = (struct vg3_game){.context = config->context, .host = host};
    vg3_audio_init(&host->audio);
    return furnish(&host->game) < 0 ? give_up(&host->game) : &host->game;
}

struct vg3_game *VG3_game_new(const struct vg3_config *config)
{
    struct vg3_game *game = vg3_game_create(config);
    return game && vg3_game_begin(game, NULL, config->seed) < 0 ? give_up(game) : game;
}

vg3_pluginfunc *const *vg3_game_linked(const struct vg3_game *game)
{
    return game->host->config.plugins;
}

int vg3_game_check_idle(const struct vg3_game *game)
{
    if (!game) {
        return FAIL(IS_NULL("game"));
    }
    if (game->host->stepping || game->host->pen.renderer) {
        return FAIL(EBUSY, "the game is stepping or drawing; call this between steps");
    }
    return 0;
}

void VG3_game_free(struct vg3_game *game)
{
    if (!game || vg3_game_check_idle(game) < 0) {
        return;
    }
    struct vg3_host *host = game->host;
    if (game->ofstruct) {
        vg3_stage_clear(game);
        VG3_ofunc_free(game->ofstruct);
    }
    vg3_frame_free(game);
    vg3_pictures_free(&host->assets);
    vg3_audio_free(game);
    vg3_overlay_free(&host->overlay);
    vg3_devices_free(&host->devices);
    vg3_stage_free(&host->stage);
    vg3_assets_free(&host->assets);
    free(host);
}

struct vg3_input vg3_game_gather(struct vg3_game *game)
{
    struct vg3_host *host = game->host;
    if (host->config.f_script) {
        host->config.f_script(game);
    }
    return vg3_devices_take(&host->devices, host->camera.place);
}

int VG3_game_step(struct vg3_game *game, const struct vg3_input *input)
{
    if (vg3_game_check_idle(game) < 0) {
        return -1;
    }
    struct vg3_host *host = game->host;
    host->stepping = true;
    game->input = input ? *input : vg3_game_gather(game);
    vg3_effects_age(&host->effects);
    vg3_overlay_begin_step(&host->overlay);
    const int result = VG3_step(game->ofstruct, game) < 0 ? -1 : vg3_stage_advance(game);
    vg3_camera_step(game);
    host->stepping = false;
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

struct vg3_ofunc_object *VG3_game_spawn(struct vg3_game *game, const char *oid, int x, int y)
{
    if (!game) {
        return FAIL_NULL(IS_NULL("game"));
    }
    return VG3_spawn(game, game->ofstruct, &(struct vg3_spawn){.oid = oid, .rect = {x, y, 0, 0}});
}

void VG3_game_quit(struct vg3_game *game)
{
    if (game) {
        game->host->quit = true;
    }
}
