#include "host/game/current_level.h"

#include "host/audio/sounds.h"
#include "host/base/allocate.h"
#include "host/base/host.h"
#include "host/draw/camera.h"
#include "host/draw/effects.h"
#include "host/draw/frame.h"

/* These are shared variables of the world, so that snapshots hold them. The first level has the
 * name "", because its path must not change the hash. */
#define LEVEL_NAME "host.level"
#define NEXT_LEVEL_NAME "host.next"
#define IS_LEAVING "host.leaving"

enum { MAX_FREEING_ROUNDS = 16 };

struct current_level {
    struct vg3_game *game;
    const struct vg3_config *config;
    struct vg3_level *level;    /* or NULL */
    char name[LEVEL_NAME_SIZE]; /* a copy of the world's LEVEL_NAME */
    char *first_path;           /* of the level named "", or NULL */
    bool keeps_timers, is_broken;
};

struct current_level *vg3_current_level_new(struct vg3_game *game, const struct vg3_config *config)
{
    struct current_level *current = allocate_zeroed(sizeof *current);
    if (current) {
        *current = (struct current_level){.game = game, .config = config};
    }
    return current;
}

void vg3_current_level_free(struct current_level *current)
{
    if (current) {
        VG3_level_free(current->level);
        free(current->first_path);
        free(current);
    }
}

struct vg3_level *vg3_current_level_get(const struct current_level *current)
{
    return current->level;
}

static int find_level(const struct current_level *current, const char *name, char path[PATH_SIZE])
{
    static const char *const endings[] = {".level", ".tmx", ".tmj", ".json", NULL};
    return vg3_assets_find(current->game->host->assets, name, endings, path);
}

/* Sets `*level` to NULL for the start of a game that has no first level. */
static int read_level(const struct current_level *current, const char *name,
                      struct vg3_level **level)
{
    char found[PATH_SIZE];
    if (name[0] && find_level(current, name, found) < 0) {
        return -1;
    }
    const char *path = name[0] ? found : current->first_path;
    *level = path ? VG3_level_read(path) : NULL;
    return path && !*level ? -1 : 0;
}

/* Finds a level's mistakes while the old one can still go on. */
static int read_and_check(const struct current_level *current, const char *name,
                          struct vg3_level **level)
{
    if (read_level(current, name, level) < 0) {
        return -1;
    }
    if (*level && VG3_level_check(*level, current->game->ofstruct) < 0) {
        VG3_level_free(*level);
        return -1;
    }
    return 0;
}

static void print_warnings(const struct current_level *current)
{
    const char *text;
    for (size_t index = 0; (text = VG3_level_warning(current->level, index)); index++) {
        vg3_assets_warn(current->game->host->assets, text);
    }
}

/* Returns the old level, for the caller to free. */
static struct vg3_level *swap_level(struct current_level *current, struct vg3_level *level,
                                    const char *name)
{
    struct vg3_game *game = current->game;
    struct vg3_level *old = current->level;
    current->level = level;
    memmove(current->name, name, strlen(name) + 1);
    print_warnings(current);
    vg3_frame_set_level(game->host->frame, level);
    vg3_camera_set_level(game->host->camera, level);
    const char *music = VG3_property_text(VG3_level_info(level), "music", NULL);
    if (music) {
        VG3_music(game, music);
    }
    return old;
}

/* Keeps the next frame from showing anything of the world as it was. */
static void clear_visuals(const struct vg3_host *host)
{
    vg3_interpolation_forget(host->interpolation);
    vg3_effects_clear(host->effects);
}

void vg3_current_level_free_instances(struct current_level *current)
{
    struct vg3_game *game = current->game;
    /* An `f_free` may play the sound of a death, which would be wrong here. It may also spawn new
     * instances, so one round may not be enough. */
    vg3_sounds_set_blocked(game->host->sounds, true);
    for (int round = 0;
         round < MAX_FREEING_ROUNDS && VG3_query_all(game->ofstruct, NULL, NULL, 0) > 0; round++) {
        VG3_ofunc_objlist_call_free(game->ofstruct, game, NULL);
    }
    vg3_sounds_set_blocked(game->host->sounds, false);
}

static int spawn_level(const struct current_level *current)
{
    struct vg3_game *game = current->game;
    clear_visuals(game->host);
    if (vg3_level_name_set(game->ofstruct, current->name) < 0 ||
        vg3_camera_unfollow(game->host->camera) < 0 ||
        (current->level && VG3_level_spawn(current->level, game, game->ofstruct) < 0) ||
        (current->config->f_start && current->config->f_start(game) < 0)) {
        return -1;
    }
    vg3_camera_snap(game->host->camera);
    return 0;
}

int vg3_current_level_start(struct current_level *current, const char *path, uint64_t seed)
{
    const struct vg3_game *game = current->game;
    char found[PATH_SIZE];
    if (!path && current->config->level) {
        if (find_level(current, current->config->level, found) < 0) {
            return -1;
        }
        path = found;
    }
    if (path) {
        current->first_path = duplicate_text(path);
        if (!current->first_path || vg3_assets_search_beside(game->host->assets, path) < 0) {
            return -1;
        }
    }
    struct vg3_level *level = NULL;
    if (read_level(current, "", &level) < 0) {
        return -1;
    }
    swap_level(current, level, "");
    VG3_seed(game->ofstruct, seed);
    vg3_camera_reset(game->host->camera);
    return spawn_level(current);
}

void vg3_current_level_keep_timers(struct current_level *current)
{
    current->keeps_timers = true;
}

static void end_level(struct current_level *current)
{
    struct vg3_ofunc *world = current->game->ofstruct;
    const int64_t was_leaving = VG3_var(world, IS_LEAVING);
    vg3_current_level_free_instances(current);
    /* An `f_free` that calls VG3_game_goto causes no second change. */
    if (VG3_var(world, IS_LEAVING) != was_leaving) {
        VG3_var_set(world, IS_LEAVING, was_leaving);
    }
    if (!current->keeps_timers) {
        VG3_timer_cancel(world, 0, VGAG3_ANY_TAG);
    }
}

/* Ends the current level and spawns `level`, which it takes over. That may be the current one. */
static int change_level(struct current_level *current, struct vg3_level *level, const char *name,
                        bool resets_camera)
{
    struct vg3_game *game = current->game;
    const bool is_new = level != current->level || strcmp(name, current->name) != 0;
    char old_name[LEVEL_NAME_SIZE];
    memcpy(old_name, current->name, sizeof old_name);
    /* An `f_init` may still fail. That can be undone only in a world that can be saved. */
    struct vg3_snapshot before = {0};
    const bool can_undo = VG3_snapshot(game->ofstruct, &before) == 0;
    struct vg3_level *unused = is_new ? level : NULL;
    int result = -1;
    if (can_undo || VG3_errmsg(NULL, 0) != ENOMEM) {
        end_level(current);
        unused = is_new ? swap_level(current, level, name) : NULL;
        if (resets_camera) {
            vg3_camera_reset(game->host->camera);
        }
        result = spawn_level(current);
        current->is_broken = result < 0;
    }
    if (result < 0 && can_undo) {
        const struct saved_error error = vg3_save_error();
        if (VG3_restore(game->ofstruct, game, before.bytes, before.size) == 0) {
            unused = is_new ? swap_level(current, unused, old_name) : NULL;
            current->is_broken = false;
        }
        vg3_restore_error(&error);
    }
    VG3_level_free(unused);
    VG3_snapshot_free(&before);
    return result;
}

int vg3_current_level_after_step(struct current_level *current)
{
    struct vg3_ofunc *world = current->game->ofstruct;
    if (!VG3_var(world, IS_LEAVING)) {
        return 0;
    }
    VG3_var_set(world, IS_LEAVING, 0);
    char name[LEVEL_NAME_SIZE];
    vg3_text_variable_get(world, NEXT_LEVEL_NAME, name);
    struct vg3_level *level = current->level;
    if (strcmp(name, current->name) != 0 && read_and_check(current, name, &level) < 0) {
        return -1;
    }
    return change_level(current, level, name, true);
}

int vg3_current_level_reload(struct current_level *current)
{
    struct vg3_level *level = NULL;
    return read_and_check(current, current->name, &level) < 0
               ? -1
               : change_level(current, level, current->name, false);
}

bool vg3_current_level_is_broken(const struct current_level *current)
{
    return current->is_broken;
}

void vg3_level_name_get(const struct vg3_ofunc *world, char name[LEVEL_NAME_SIZE])
{
    vg3_text_variable_get(world, LEVEL_NAME, name);
}

int vg3_level_name_set(struct vg3_ofunc *world, const char *name)
{
    return vg3_text_variable_set(world, LEVEL_NAME, name);
}

bool vg3_current_level_can_find(const struct current_level *current, const char *name)
{
    char path[PATH_SIZE];
    return find_level(current, name, path) == 0;
}

int vg3_current_level_prepare(const struct current_level *current, const struct vg3_ofunc *world,
                              struct next_level *next)
{
    vg3_level_name_get(world, next->name);
    next->is_another = strcmp(next->name, current->name) != 0;
    next->level = next->is_another ? NULL : current->level;
    return next->is_another ? read_level(current, next->name, &next->level) : 0;
}

void vg3_current_level_enter(struct current_level *current, const struct next_level *next)
{
    const struct vg3_host *host = current->game->host;
    if (next->is_another) {
        VG3_level_free(swap_level(current, next->level, next->name));
        vg3_camera_reset(host->camera);
    }
    current->is_broken = false;
    clear_visuals(host);
    vg3_camera_snap(host->camera);
}

int vg3_current_level_after_restore(struct current_level *current)
{
    struct next_level next;
    if (vg3_current_level_prepare(current, current->game->ofstruct, &next) < 0) {
        return -1;
    }
    vg3_current_level_enter(current, &next);
    return 0;
}

int vg3_current_level_follow_world(struct current_level *current)
{
    char name[LEVEL_NAME_SIZE];
    vg3_level_name_get(current->game->ofstruct, name);
    return strcmp(name, current->name) == 0 ? 0 : vg3_current_level_after_restore(current);
}

int VG3_game_goto(struct vg3_game *game, const char *level)
{
    if (!check_game(game)) {
        return -1;
    }
    if (level && strlen(level) > VGAG3_MAX_LEVEL_NAME) {
        return FAIL(ENAMETOOLONG, "a level's name has at most %d bytes", VGAG3_MAX_LEVEL_NAME);
    }
    const char *name = level ? level : VG3_game_level(game);
    if (vg3_text_variable_set(game->ofstruct, NEXT_LEVEL_NAME, name) < 0) {
        return -1;
    }
    return VG3_var_set(game->ofstruct, IS_LEAVING, 1);
}

const char *VG3_game_level(const struct vg3_game *game)
{
    return check_game(game) ? game->host->current_level->name : "";
}

struct vg3_rect VG3_game_bounds(const struct vg3_game *game)
{
    if (!check_game(game)) {
        return (struct vg3_rect){0};
    }
    const struct current_level *current = game->host->current_level;
    return current->level
               ? VG3_level_info(current->level)->rect
               : (struct vg3_rect){0, 0, current->config->width, current->config->height};
}

const struct vg3_spawn *VG3_game_info(const struct vg3_game *game)
{
    return VG3_level_info(check_game(game) ? game->host->current_level->level : NULL);
}
