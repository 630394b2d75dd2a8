#include "files.h"
#include "host.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The names of the present and the next level are shared variables, so that snapshots hold them.
 * The first level is "": its path must not change the hash. */
#define PRESENT_LEVEL "host.level"
#define NEXT_LEVEL "host.next"
#define LEAVING "host.leaving"

enum { NAME_SIZE = VGAG3_MAX_LEVEL_NAME + 1, LETTERS_PER_VARIABLE = 7, CLEARING_ROUNDS = 16 };

static int store_name(struct vg3_ofunc *world, const char *prefix, const char *name)
{
    const size_t length = strlen(name);
    for (size_t start = 0; start < NAME_SIZE; start += LETTERS_PER_VARIABLE) {
        int64_t letters = 0;
        for (size_t i = 0; i < LETTERS_PER_VARIABLE && start + i < length; i++) {
            letters |= (int64_t)(unsigned char)name[start + i] << (8 * i);
        }
        char variable[VGAG3_OID_SIZE];
        snprintf(variable, sizeof variable, "%s.%zu", prefix, start);
        if (VG3_var(world, variable) != letters && VG3_var_set(world, variable, letters) < 0) {
            return -1;
        }
    }
    return 0;
}

static void fetch_name(const struct vg3_ofunc *world, const char *prefix, char name[NAME_SIZE])
{
    uint64_t letters = 0;
    size_t length = 0;
    for (; length < VGAG3_MAX_LEVEL_NAME; length++, letters >>= 8) {
        if (length % LETTERS_PER_VARIABLE == 0) {
            char variable[VGAG3_OID_SIZE];
            snprintf(variable, sizeof variable, "%s.%zu", prefix, length);
            letters = (uint64_t)VG3_var(world, variable);
        }
        name[length] = (char)(letters & 0xff);
        if (!name[length]) {
            break;
        }
    }
    name[length] = '\0';
}

static int find_level(const struct vg3_host *host, const char *name, char *path)
{
    static const char *const endings[] = {".level", ".tmx", NULL};
    return vg3_assets_find(&host->assets, name, endings, path);
}

/* Leaves `*level` NULL for the start of a game that has no first level. */
static int read_level(const struct vg3_host *host, const char *name, struct vg3_level **level)
{
    char found[PATH_MAX];
    if (name[0] && find_level(host, name, found) < 0) {
        return -1;
    }
    const char *path = name[0] ? found : host->stage.first_path;
    *level = path ? VG3_level_read(path) : NULL;
    return path && !*level ? -1 : 0;
}

/* Gives the level that was there. */
static struct vg3_level *swap_level(struct vg3_game *game, struct vg3_level *level,
                                    const char *name)
{
    struct stage *stage = &game->host->stage;
    struct vg3_level *old = stage->level;
    if (level != old) {
        vg3_frame_drop_scenery(&game->host->frame);
    }
    stage->level = level;
    memmove(stage->name, name, strlen(name) + 1);
    const char *music = VG3_property_text(VG3_game_info(game), "music", NULL);
    if (music) {
        VG3_music(game, music);
    }
    return old;
}

static void forget_looks(struct vg3_game *game)
{
    vg3_frame_forget(&game->host->frame);
    vg3_effects_clear(&game->host->effects);
}

void vg3_stage_clear(struct vg3_game *game)
{
    /* A farewell may spawn, and may make a noise that nobody earned. */
    game->host->audio.held_back = true;
    for (int round = 0; round < CLEARING_ROUNDS && VG3_query_all(game->ofstruct, NULL, NULL, 0) > 0;
         round++) {
        VG3_ofunc_objlist_call_free(game->ofstruct, game, NULL);
    }
    game->host->audio.held_back = false;
}

static int populate(struct vg3_game *game)
{
    struct vg3_host *host = game->host;
    forget_looks(game);
    if (store_name(game->ofstruct, PRESENT_LEVEL, host->stage.name) < 0 ||
        vg3_camera_release(game) < 0 ||
        (host->stage.level && VG3_level_spawn(host->stage.level, game, game->ofstruct) < 0) ||
        (host->config.f_start && host->config.f_start(game) < 0)) {
        return -1;
    }
    vg3_camera_settle(game);
    return 0;
}

/* Reads a level that is about to be spawned, while the old one can still go on. */
static int read_checked(struct vg3_game *game, const char *name, struct vg3_level **level)
{
    if (read_level(game->host, name, level) < 0) {
        return -1;
    }
    if (*level && VG3_level_check(*level, game->ofstruct) < 0) {
        VG3_level_free(*level);
        return -1;
    }
    return 0;
}

int vg3_game_begin(struct vg3_game *game, const char *path, uint64_t seed)
{
    struct vg3_host *host = game->host;
    char found[PATH_MAX];
    if (!path && host->config.level) {
        if (find_level(host, host->config.level, found) < 0) {
            return -1;
        }
        path = found;
    }
    if (path) {
        host->stage.first_path = strdup(path);
        if (!host->stage.first_path) {
            return FAIL(NO_MEMORY);
        }
    }
    struct vg3_level *level = NULL;
    if ((path && vg3_game_search_beside(game, path) < 0) || read_level(host, "", &level) < 0) {
        return -1;
    }
    swap_level(game, level, "");
    VG3_seed(game->ofstruct, seed);
    vg3_camera_home(game);
    return populate(game);
}

int vg3_stage_advance(struct vg3_game *game)
{
    if (!VG3_var(game->ofstruct, LEAVING)) {
        return 0;
    }
    char name[NAME_SIZE];
    fetch_name(game->ofstruct, NEXT_LEVEL, name);
    const bool another = strcmp(name, game->host->stage.name) != 0;
    struct vg3_level *level = NULL;
    const int result = another ? read_checked(game, name, &level) : 0;
    if (result == 0) {
        vg3_stage_clear(game);
    }
    /* Only now, so that a farewell which asks for a level does not undo this change. */
    VG3_var_set(game->ofstruct, LEAVING, 0);
    if (result < 0) {
        return -1;
    }
    if (another) {
        VG3_level_free(swap_level(game, level, name));
    }
    vg3_camera_home(game);
    return populate(game);
}

int vg3_game_restored(struct vg3_game *game)
{
    char name[NAME_SIZE];
    fetch_name(game->ofstruct, PRESENT_LEVEL, name);
    if (strcmp(name, game->host->stage.name) != 0) {
        struct vg3_level *level = NULL;
        if (read_level(game->host, name, &level) < 0) {
            return -1;
        }
        VG3_level_free(swap_level(game, level, name));
        vg3_camera_home(game);
    }
    forget_looks(game);
    vg3_camera_settle(game);
    return 0;
}

int vg3_game_reload_level(struct vg3_game *game)
{
    const char *name = game->host->stage.name;
    struct vg3_level *level = NULL;
    if (read_checked(game, name, &level) < 0) {
        return -1;
    }
    /* An `f_init` may still refuse. Only a world that has snapshots can come back from that. */
    struct vg3_snapshot before = {0};
    const bool can_undo = VG3_snapshot(game->ofstruct, &before) == 0;
    const int64_t leaving = VG3_var(game->ofstruct, LEAVING);
    vg3_stage_clear(game);
    if (VG3_var(game->ofstruct, LEAVING) != leaving) {
        VG3_var_set(game->ofstruct, LEAVING, leaving);
    }
    struct vg3_level *spare = swap_level(game, level, name);
    const int result = populate(game);
    if (result < 0 && can_undo) {
        char text[MESSAGE_SIZE];
        const int errnum = VG3_errmsg(text, sizeof text);
        if (VG3_restore(game->ofstruct, game, before.bytes, before.size) == 0) {
            spare = swap_level(game, spare, name);
        }
        VG3_seterror(errnum, text);
    }
    VG3_level_free(spare);
    VG3_snapshot_free(&before);
    return result;
}

struct vg3_level *vg3_game_current_level(const struct vg3_game *game)
{
    return game->host->stage.level;
}

void vg3_stage_free(struct stage *stage)
{
    VG3_level_free(stage->level);
    free(stage->first_path);
}

int VG3_game_goto(struct vg3_game *game, const char *level)
{
    if (!game) {
        return FAIL(IS_NULL("game"));
    }
    if (level && strlen(level) > VGAG3_MAX_LEVEL_NAME) {
        return FAIL(ENAMETOOLONG, "a level's name has at most %d bytes", VGAG3_MAX_LEVEL_NAME);
    }
    if (store_name(game->ofstruct, NEXT_LEVEL, level ? level : game->host->stage.name) < 0) {
        return -1;
    }
    return VG3_var_set(game->ofstruct, LEAVING, 1);
}

const char *VG3_game_level(const struct vg3_game *game)
{
    return game ? game->host->stage.name : "";
}

struct vg3_rect VG3_game_bounds(const struct vg3_game *game)
{
    if (!game) {
        return (struct vg3_rect){0};
    }
    const struct vg3_host *host = game->host;
    return host->stage.level ? VG3_level_info(host->stage.level)->rect
                             : (struct vg3_rect){0, 0, host->config.width, host->config.height};
}

const struct vg3_spawn *VG3_game_info(const struct vg3_game *game)
{
    static const struct vg3_spawn nothing = {.oid = ""};
    return game && game->host->stage.level ? VG3_level_info(game->host->stage.level) : &nothing;
}
