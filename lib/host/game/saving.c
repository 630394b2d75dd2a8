#include "host/game/saving.h"

#include "host/assets/assets.h"
#include "host/base/allocate.h"
#include "host/base/host.h"
#include "host/files/preferences.h"
#include "host/game/current_level.h"
#include "host/level/adopt.h"
#include "host/saves/save_file.h"

#include <SDL.h>
#include <vg3obj-host/session.h>

struct saving {
    struct vg3_game *game;
    const struct vg3_config *config;
    struct game_start start;
    const struct vg3_plugins *plugins; /* or NULL */
    const struct vg3_ofunc *world;
    struct saving *next;
};

/* That of each game that has a world. Games may run in several threads. */
static struct saving *all_games;
static SDL_SpinLock all_games_lock;

struct saving *vg3_saving_new(struct vg3_game *game, const struct vg3_config *config,
                              const struct game_start *start)
{
    struct saving *saving = allocate_zeroed(sizeof *saving);
    if (saving) {
        *saving = (struct saving){.game = game, .config = config, .start = *start};
    }
    return saving;
}

void vg3_saving_set_world(struct saving *saving, struct vg3_ofunc *world)
{
    SDL_AtomicLock(&all_games_lock);
    saving->world = world;
    saving->next = all_games;
    all_games = saving;
    SDL_AtomicUnlock(&all_games_lock);
}

void vg3_saving_free(struct saving *saving)
{
    SDL_AtomicLock(&all_games_lock);
    for (struct saving **link = &all_games; *link; link = &(*link)->next) {
        if (*link == saving) {
            *link = saving->next;
            break;
        }
    }
    SDL_AtomicUnlock(&all_games_lock);
    free(saving);
}

/* Returns NULL for a world that is no game's. */
static const struct saving *saving_of(const struct vg3_ofunc *world)
{
    SDL_AtomicLock(&all_games_lock);
    const struct saving *saving = all_games;
    while (saving && saving->world != world) {
        saving = saving->next;
    }
    SDL_AtomicUnlock(&all_games_lock);
    return saving;
}

void vg3_saving_set_plugins(struct saving *saving, const struct vg3_plugins *plugins)
{
    saving->plugins = plugins;
}

void vg3_saving_report(const struct saving *saving, const char *consequence)
{
    if (vg3_assets_are_failures_printed(saving->game->host->assets)) {
        fprintf(stderr, "%s: %s; %s\n", saving->config->name, vg3_save_error().text, consequence);
    }
}

int vg3_saving_make_head(const struct saving *saving, const char *path, struct head_chunk *head,
                         struct level_paths *paths)
{
    const struct vg3_config *config = saving->config;
    const struct game_start *start = &saving->start;
    *head = (struct head_chunk){.seed = start->seed,
                                .game_name = config->name,
                                .rules_version = config->rules_version,
                                .map_rules = start->map_rules ? start->map_rules : "",
                                .first_level = config->level && !start->level ? config->level : ""};
    return vg3_level_place_make(&head->level, paths, start->level, path, start->first_plugin);
}

int vg3_saving_preference_prefix(const struct saving *saving, char prefix[PATH_SIZE])
{
    return vg3_preference_path(prefix, saving->config->name, saving->start.level, "");
}

int vg3_saving_save(const struct saving *saving, const char *path)
{
    if (vg3_current_level_is_broken(saving->game->host->current_level)) {
        return FAIL(ENOTRECOVERABLE, "%s: not written, as a change of level has failed half way",
                    path);
    }
    struct head_chunk head;
    struct level_paths paths;
    return vg3_saving_make_head(saving, path, &head, &paths) < 0
               ? -1
               : vg3_save_write(path, saving->game->ofstruct, &head, saving->plugins);
}

/* A stored world that is being fitted to this build. The game is not touched until it fits. */
struct fitting {
    const struct saving *saving;
    const struct stored_world *stored;
    struct vg3_ofunc *world; /* from VG3_snapshot_open */
    bool is_edited;
    char gone_types[MESSAGE_SIZE / 2];
};

/* The first level has no name in the world, and this build may start with another. */
static int name_former_first_level(struct fitting *fitting)
{
    const struct saving *saving = fitting->saving;
    const char *former = fitting->stored->head->first_level;
    const char *first = saving->config->level;
    char name[LEVEL_NAME_SIZE];
    vg3_level_name_get(fitting->world, name);
    if (*name || !*former || saving->start.level || (first && strcmp(former, first) == 0) ||
        strlen(former) > VGAG3_MAX_LEVEL_NAME ||
        !vg3_current_level_can_find(saving->game->host->current_level, former)) {
        return 0;
    }
    fitting->is_edited = true;
    return vg3_level_name_set(fitting->world, former);
}

static bool is_gone(const struct fitting *fitting, const struct vg3_ofunc_objfunc *type)
{
    return !VG3_ofunc_get_objfunc(fitting->saving->game->ofstruct, type->oid);
}

/* A file of version 1 names no game, so there a type in common has to do. */
static bool is_of_this_game(const struct fitting *fitting)
{
    const char *name = fitting->stored->head->game_name;
    const struct vg3_ofunc_objfunc *type;
    for (int index = 0; !*name && (type = VG3_type_at(fitting->world, index)); index++) {
        if (!is_gone(fitting, type)) {
            return true;
        }
    }
    return strcmp(name, fitting->saving->config->name) == 0;
}

/* Frees a type's instances, and empties its cells. */
static int drop_type(struct vg3_ofunc *world, const char *oid)
{
    VG3_ofunc_objlist_call_free(world, NULL, oid);
    const struct vg3_filter filter = {.oid = oid};
    const int count = VG3_query_all(world, &filter, NULL, 0);
    unsigned int *ids = count < 0 ? NULL : allocate_zeroed(((size_t)count + 1) * sizeof *ids);
    int result = ids ? VG3_query_all(world, &filter, ids, count) : -1;
    for (int at = 0; result >= 0 && at < count; at++) {
        struct vg3_cell cell;
        if (VG3_cell_of(world, ids[at], &cell)) {
            result = VG3_set_cells(cell.holder, (struct vg3_rect){cell.column, cell.row, 1, 1}, 0);
        }
    }
    free(ids);
    return result < 0 ? -1 : 0;
}

static int drop_gone_types(struct fitting *fitting)
{
    const struct saving *saving = fitting->saving;
    const struct vg3_ofunc_objfunc *type;
    for (int index = 0; (type = VG3_type_at(fitting->world, index)); index++) {
        if (!is_gone(fitting, type) || !is_of_this_game(fitting)) {
            continue;
        }
        /* A type whose plug-in was only left off the command line is not gone. */
        if (vg3_head_check_plugins(fitting->stored->head, saving->plugins,
                                   saving->config->plugins) < 0) {
            return -1;
        }
        const int before = VG3_query_all(fitting->world, NULL, NULL, 0);
        if (drop_type(fitting->world, type->oid) < 0) {
            return -1;
        }
        const int dropped = before - VG3_query_all(fitting->world, NULL, NULL, 0);
        const size_t used = strlen(fitting->gone_types);
        if (dropped > 0) {
            snprintf(fitting->gone_types + used, sizeof fitting->gone_types - used, "%s\"%s\" (%d)",
                     used ? ", " : "", type->oid, dropped);
        }
        fitting->is_edited = true;
    }
    return 0;
}

static int restore_fitted(const struct fitting *fitting)
{
    struct vg3_game *game = fitting->saving->game;
    const struct span stored = fitting->stored->snapshot;
    if (!fitting->is_edited) {
        return VG3_restore(game->ofstruct, game, stored.bytes, stored.size);
    }
    struct vg3_snapshot edited = {0};
    const int result = VG3_snapshot(fitting->world, &edited) < 0
                           ? -1
                           : VG3_restore(game->ofstruct, game, edited.bytes, edited.size);
    VG3_snapshot_free(&edited);
    return result;
}

static int fit_and_restore(struct fitting *fitting)
{
    struct current_level *current = fitting->saving->game->host->current_level;
    struct next_level next;
    if (name_former_first_level(fitting) < 0 ||
        vg3_current_level_prepare(current, fitting->world, &next) < 0) {
        return -1;
    }
    const bool lacks_origins = fitting->stored->version == 1 && next.level;
    fitting->is_edited |= lacks_origins;
    if ((lacks_origins && vg3_level_adopt(next.level, fitting->world) < 0) ||
        drop_gone_types(fitting) < 0 || restore_fitted(fitting) < 0) {
        vg3_current_level_release(current, next.is_another ? next.level : NULL);
        return -1;
    }
    vg3_current_level_enter(current, &next);
    return 0;
}

int vg3_saving_restore(const struct saving *saving, const struct stored_world *stored)
{
    struct fitting fitting = {.saving = saving,
                              .stored = stored,
                              .world =
                                  VG3_snapshot_open(stored->snapshot.bytes, stored->snapshot.size)};
    const int result =
        fitting.world && fit_and_restore(&fitting) == 0 ? 0 : vg3_prefix_error(stored->path);
    VG3_ofunc_free(fitting.world);
    if (result == 0 && *fitting.gone_types) {
        vg3_host_error(ENOENT, "%s: the game no longer has the types %s", stored->path,
                       fitting.gone_types);
        vg3_saving_report(saving, "their instances are left out");
    }
    return result;
}

int vg3_saving_load(const struct saving *saving, const char *path)
{
    struct save save;
    int result = vg3_save_read(&save, path);
    if (result == 0) {
        result = vg3_saving_restore(
            saving, &(struct stored_world){path, save.file.version, &save.head, save.world});
    }
    vg3_save_free(&save);
    return result;
}

int VG3_save(struct vg3_ofunc *ofstruct, const char *path)
{
    if (!ofstruct || !path) {
        return FAIL(IS_NULL(ofstruct ? "path" : "ofstruct"));
    }
    const struct saving *saving = saving_of(ofstruct);
    return saving ? vg3_saving_save(saving, path)
                  : vg3_save_write(path, ofstruct, &vg3_empty_head, NULL);
}

int VG3_load(struct vg3_ofunc *ofstruct, void *vgame, const char *path)
{
    if (!ofstruct || !path) {
        return FAIL(IS_NULL(ofstruct ? "path" : "ofstruct"));
    }
    const struct saving *saving = saving_of(ofstruct);
    if (saving) {
        return vg3_saving_load(saving, path);
    }
    struct save save;
    int result = vg3_save_read(&save, path);
    if (result == 0 && VG3_restore(ofstruct, vgame, save.world.bytes, save.world.size) < 0) {
        result = vg3_prefix_error(path);
    }
    vg3_save_free(&save);
    return result;
}
