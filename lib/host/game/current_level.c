#include "host/game/current_level.h"

#include "host/audio/music.h"
#include "host/audio/sounds.h"
#include "host/base/allocate.h"
#include "host/base/host.h"
#include "host/draw/animation.h"
#include "host/draw/camera.h"
#include "host/draw/effects.h"
#include "host/draw/frame.h"
#include "host/game/kept_levels.h"
#include "host/game/travel.h"
#include "host/level/level_check.h"
#include "host/menu/settings.h"
#include "host/menu/world_menus.h"

/* These are shared variables of the world, so that snapshots hold them. The first level has the
 * name "", because its path must not change the hash. */
#define LEVEL_NAME "host.level"
#define NEXT_LEVEL_NAME "host.next"
#define IS_LEAVING "host.leaving"

enum { MAX_FREEING_ROUNDS = 16 };

struct current_level {
    struct vg3_game *game;
    const struct vg3_config *config;
    struct room room;
    char name[LEVEL_NAME_SIZE]; /* a copy of the world's LEVEL_NAME */
    char *first_path;           /* of the level named "", or NULL */
    const char *first_name;     /* the config's, if it named that level; else "" */
    bool keeps_timers, is_broken;
    bool keeps_levels;
    struct kept_levels kept;
};

struct current_level *vg3_current_level_new(struct vg3_game *game, const struct vg3_config *config)
{
    struct current_level *current = allocate_zeroed(sizeof *current);
    if (current) {
        *current = (struct current_level){.game = game, .config = config, .first_name = ""};
        current->room.name = current->name;
        game->host->room = &current->room;
    }
    return current;
}

void vg3_current_level_free(struct current_level *current)
{
    if (current) {
        for (int i = 0; i < current->kept.count; i++) {
            struct vg3_level *level = current->kept.items[i].level;
            VG3_level_free(level == current->room.level ? NULL : level);
        }
        VG3_level_free(current->room.level);
        vg3_room_clear(&current->room);
        free(current->first_path);
        free(current);
    }
}

struct vg3_level *vg3_current_level_get(const struct current_level *current)
{
    return current->room.level;
}

const char *vg3_current_level_first_path(const struct current_level *current)
{
    return current->first_path;
}

static int find_level(const struct current_level *current, const char *name, char path[PATH_SIZE])
{
    static const char *const endings[] = {".level", ".tmx", ".tmj", ".json", NULL};
    return vg3_assets_find(current->game->host->assets, name, endings, path);
}

void vg3_current_level_release(struct current_level *current, struct vg3_level *level)
{
    if (level && level != current->room.level && !vg3_kept_levels_have(&current->kept, level)) {
        vg3_frame_forget_level(current->game->host->frame, level);
        VG3_level_free(level);
    }
}

static void keep_level(struct current_level *current, const char *name, struct vg3_level *level)
{
    if (level && current->keeps_levels) {
        vg3_current_level_release(current, vg3_kept_levels_add(&current->kept, name, level));
    }
}

void vg3_current_level_keep_levels(struct current_level *current, bool keeps_levels)
{
    while (current->kept.count > 0) {
        vg3_current_level_release(current, current->kept.items[--current->kept.count].level);
    }
    current->keeps_levels = keeps_levels;
    keep_level(current, current->name, current->room.level);
}

/* Sets `*level` to NULL for the start of a game that has no first level. */
static int read_level(struct current_level *current, const char *name, struct vg3_level **level)
{
    *level = vg3_kept_levels_use(&current->kept, name);
    if (*level) {
        return 0;
    }
    char found[PATH_SIZE];
    if (name[0] && find_level(current, name, found) < 0) {
        return -1;
    }
    const char *path = name[0] ? found : current->first_path;
    const struct vg3_level_options options = {.map_rules = current->config->map_rules,
                                              .ofstruct = current->game->ofstruct};
    *level = path ? VG3_level_read_with(path, &options) : NULL;
    keep_level(current, name, *level);
    return path && !*level ? -1 : 0;
}

/* Finds a level's mistakes while the old one can still go on. */
static int read_and_check(struct current_level *current, const char *name, struct vg3_level **level)
{
    if (read_level(current, name, level) < 0) {
        return -1;
    }
    if (*level && vg3_level_can_run(*level, current->game->ofstruct) < 0) {
        vg3_current_level_release(current, *level);
        return -1;
    }
    return 0;
}

static void print_warnings(const struct current_level *current)
{
    const char *text;
    for (size_t index = 0; (text = VG3_level_warning(current->room.level, index)); index++) {
        vg3_assets_warn(current->game->host->assets, text);
    }
}

static void start_music(struct vg3_game *game, const struct vg3_level *level)
{
    const char *music = VG3_property_text(VG3_level_info(level), "music", NULL);
    if (!level || !music) {
        return;
    }
    /* A map that was made for another engine may mean something else by that property. */
    if (level->map && vg3_music_is_missing(game->host->music, music)) {
        vg3_assets_warn(game->host->assets, vg3_save_error().text);
        music = NULL;
    }
    const int fade = VG3_property_int(VG3_level_info(level), "music_fade", 0);
    VG3_music_with(game, music, &(struct vg3_music){.fade = fade});
}

/* Returns the old level, for the caller to release. */
static struct vg3_level *swap_level(struct current_level *current, struct vg3_level *level,
                                    const char *name)
{
    struct vg3_game *game = current->game;
    struct vg3_level *old = current->room.level;
    memmove(current->name, name, strlen(name) + 1);
    vg3_room_clear(&current->room);
    current->room =
        (struct room){.level = level,
                      .key = level ? vg3_room_key(VG3_level_file(level, 0), name,
                                                  current->first_path, current->first_name)
                                   : 0,
                      .name = *name ? current->name : current->first_name};
    print_warnings(current);
    vg3_frame_set_level(game->host->frame, level);
    vg3_camera_set_level(game->host->camera, level);
    start_music(game, level);
    return old;
}

/* Keeps the next frame from showing anything of the world as it was. */
static void clear_visuals(const struct vg3_host *host)
{
    vg3_interpolation_forget(host->interpolation);
    if (is_new_effect(&host->run, (struct effect){.kind = EFFECT_CLEAR})) {
        vg3_effects_clear(host->effects);
    }
}

static int free_instances(struct current_level *current, const struct trip *trip)
{
    struct vg3_game *game = current->game;
    /* An `f_free` may play the sound of a death or remember one, which would be wrong here. It may
     * also spawn new instances, so one round may not be enough. */
    vg3_sounds_set_blocked(game->host->sounds, true);
    current->room.is_ending = true;
    int freed = 1;
    for (int round = 0; round < MAX_FREEING_ROUNDS && freed > 0; round++) {
        freed = vg3_trip_free_others(trip, game);
    }
    current->room.is_ending = false;
    vg3_sounds_set_blocked(game->host->sounds, false);
    return freed < 0 ? -1 : 0;
}

void vg3_current_level_free_instances(struct current_level *current)
{
    free_instances(current, &(struct trip){0});
}

static int spawn_level(const struct current_level *current, struct trip *trip)
{
    struct vg3_game *game = current->game;
    clear_visuals(game->host);
    if (vg3_level_name_set(game->ofstruct, current->name) < 0 ||
        vg3_camera_unfollow(game->host->camera) < 0 ||
        vg3_trip_arrive(trip, game, &current->room) < 0 ||
        (current->config->f_start && current->config->f_start(game) < 0) ||
        vg3_start_animations(game) < 0) {
        return -1;
    }
    print_warnings(current); /* spawning adds some */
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
        current->first_name = current->config->level;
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
    vg3_settings_lock(game->host->settings, LOCAL_FORBIDDEN);
    const int result = spawn_level(current, &(struct trip){0});
    return vg3_settings_unlock(game->host->settings) < 0 ? -1 : result;
}

void vg3_current_level_keep_timers(struct current_level *current)
{
    current->keeps_timers = true;
}

static int end_level(struct current_level *current, struct trip *trip)
{
    struct vg3_ofunc *world = current->game->ofstruct;
    const int64_t was_leaving = VG3_var(world, IS_LEAVING);
    if (vg3_trip_depart(trip, world, &current->room) < 0 || free_instances(current, trip) < 0) {
        return -1;
    }
    /* An `f_free` that calls VG3_game_goto causes no second change. */
    vg3_trip_cancel(world);
    if (VG3_var(world, IS_LEAVING) != was_leaving) {
        VG3_var_set(world, IS_LEAVING, was_leaving);
    }
    vg3_world_menus_close(current->game);
    if (!current->keeps_timers) {
        VG3_timer_cancel(world, 0, VGAG3_ANY_TAG);
    }
    return 0;
}

/* Ends the current level and spawns `level`, which it takes over. That may be the current one. */
static int change_level(struct current_level *current, struct vg3_level *level, const char *name,
                        struct trip *trip, bool resets_camera)
{
    struct vg3_game *game = current->game;
    const bool is_new = level != current->room.level || strcmp(name, current->name) != 0;
    char old_name[LEVEL_NAME_SIZE];
    memcpy(old_name, current->name, sizeof old_name);
    /* An `f_init` may still fail. That can be undone only in a world that can be saved. */
    struct vg3_snapshot before = {0};
    const bool can_undo = VG3_snapshot(game->ofstruct, &before) == 0;
    struct vg3_level *unused = is_new ? level : NULL;
    int result = -1;
    bool has_begun = false;
    if ((can_undo || VG3_errmsg(NULL, 0) != ENOMEM) && vg3_trip_check(trip, level) == 0) {
        const int ended = end_level(current, trip);
        has_begun = true;
        unused = is_new ? swap_level(current, level, name) : NULL;
        if (resets_camera) {
            vg3_camera_reset(game->host->camera);
        }
        result = ended < 0 ? -1 : spawn_level(current, trip);
        current->is_broken = result < 0;
    }
    if (result < 0 && has_begun && can_undo) {
        const struct saved_error error = vg3_save_error();
        if (VG3_restore(game->ofstruct, game, before.bytes, before.size) == 0) {
            unused = is_new ? swap_level(current, unused, old_name) : NULL;
            current->is_broken = false;
        }
        vg3_restore_error(&error);
    }
    vg3_current_level_release(current, unused);
    VG3_snapshot_free(&before);
    return result;
}

int vg3_current_level_after_step(struct current_level *current)
{
    struct vg3_ofunc *world = current->game->ofstruct;
    if (!VG3_var(world, IS_LEAVING)) {
        return vg3_start_animations(current->game);
    }
    VG3_var_set(world, IS_LEAVING, 0);
    char name[LEVEL_NAME_SIZE];
    vg3_text_variable_get(world, NEXT_LEVEL_NAME, name);
    struct vg3_level *level = current->room.level;
    struct trip trip = {0};
    const bool is_ready =
        vg3_trip_take(&trip, world) == 0 &&
        (strcmp(name, current->name) == 0 || read_and_check(current, name, &level) == 0);
    const int result = is_ready ? change_level(current, level, name, &trip, true) : -1;
    vg3_trip_free(&trip);
    return result;
}

bool vg3_level_is_goto_due(const struct vg3_ofunc *world)
{
    return VG3_var(world, IS_LEAVING) && !vg3_trip_is_booked(world);
}

int vg3_level_set_goto_due(struct vg3_ofunc *world, bool is_due)
{
    return VG3_var_set(world, IS_LEAVING, is_due);
}

int vg3_current_level_reload(struct current_level *current)
{
    struct vg3_level *level = NULL;
    struct trip trip = {0};
    const bool is_ready = vg3_trip_of_guests(&trip, current->game->ofstruct) == 0 &&
                          read_and_check(current, current->name, &level) == 0;
    const int result = is_ready ? change_level(current, level, current->name, &trip, false) : -1;
    vg3_trip_free(&trip);
    return result;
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

int vg3_current_level_prepare(struct current_level *current, const struct vg3_ofunc *world,
                              struct next_level *next)
{
    vg3_level_name_get(world, next->name);
    next->is_another = strcmp(next->name, current->name) != 0;
    next->level = next->is_another ? NULL : current->room.level;
    return next->is_another ? read_level(current, next->name, &next->level) : 0;
}

void vg3_current_level_enter(struct current_level *current, const struct next_level *next)
{
    const struct vg3_host *host = current->game->host;
    if (next->is_another) {
        vg3_current_level_release(current, swap_level(current, next->level, next->name));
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

static int leave_for(struct vg3_game *game, const char *level)
{
    if (level && strlen(level) > VGAG3_MAX_LEVEL_NAME) {
        return FAIL(ENAMETOOLONG, "a level's name has at most %d bytes", VGAG3_MAX_LEVEL_NAME);
    }
    const char *name = level ? level : VG3_game_level(game);
    if (vg3_text_variable_set(game->ofstruct, NEXT_LEVEL_NAME, name) < 0) {
        return -1;
    }
    return VG3_var_set(game->ofstruct, IS_LEAVING, 1);
}

int VG3_game_goto(struct vg3_game *game, const char *level)
{
    if (!check_game(game) || leave_for(game, level) < 0) {
        return -1;
    }
    vg3_trip_cancel(game->ofstruct);
    return 0;
}

int VG3_travel(struct vg3_game *game, const struct vg3_ofunc_object *objp,
               const struct vg3_trip *trip)
{
    static const struct vg3_trip restart;
    trip = trip ? trip : &restart;
    if (!check_game_and_instance(game, objp)) {
        return -1;
    }
    if (VG3_cell_of(game->ofstruct, objp->instanceid, NULL)) {
        return FAIL(EINVAL, "this \"%s\" is a cell of a grid, which cannot travel", objp->oid);
    }
    if (trip->at && strlen(trip->at) > VGAG3_MAX_LEVEL_NAME) {
        return FAIL(ENAMETOOLONG, "trip->at has at most %d bytes", VGAG3_MAX_LEVEL_NAME);
    }
    struct mark mark;
    const bool has_mark = trip->mark && vg3_mark_find(game->ofstruct, trip->mark, &mark);
    return leave_for(game, has_mark ? mark.level : trip->level) < 0
               ? -1
               : vg3_trip_book(game->ofstruct, objp->instanceid, trip, has_mark ? &mark : NULL);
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
    return current->room.level
               ? VG3_level_info(current->room.level)->rect
               : (struct vg3_rect){0, 0, current->config->width, current->config->height};
}

const struct vg3_spawn *VG3_game_info(const struct vg3_game *game)
{
    return VG3_level_info(check_game(game) ? game->host->room->level : NULL);
}

const struct vg3_level *VG3_level_of(const struct vg3_game *game)
{
    return check_game(game) ? game->host->room->level : NULL;
}
