#include "host/game/room_memory.h"

#include "host/base/host.h"
#include "host/files/paths.h"
#include "host/level/origin.h"

#include <inttypes.h>
#include <stdio.h>

#define MEMORY "host.room."
#define HAS_MEMORIES MEMORY "any"

struct variable_name {
    char text[VGAG3_OID_SIZE];
};

static struct variable_name joined(const char *prefix, const char *rest)
{
    struct variable_name name;
    snprintf(name.text, sizeof name.text, "%s%s", prefix, rest);
    return name;
}

static struct variable_name name_of_key(uint64_t key)
{
    struct variable_name name;
    snprintf(name.text, sizeof name.text, MEMORY "%016" PRIx64, key);
    return name;
}

/* Mixes the parts of a path from the last to the first, without the ending, "." and "FOLDER/..". */
static uint64_t key_of_path(char *path)
{
    char *ending = strrchr(path + vg3_path_prefix_length(path, ""), '.');
    if (ending) {
        *ending = '\0';
    }
    uint64_t key = 0;
    for (size_t ups = 0, start = 1; start > 0;) {
        start = vg3_path_prefix_length(path, "");
        const char *part = path + start;
        if (strcmp(part, "..") == 0) {
            ups++;
        } else if (*part && strcmp(part, ".") != 0) {
            key = ups > 0 ? (ups--, key) : vg3_key_add_text(key, part);
        }
        path[start - (start > 0)] = '\0';
    }
    return key;
}

/* A level in the first one's folder is found both from there and from the game's folder. The key is
 * made from the second name, which stays when the game gets another first level. */
uint64_t vg3_room_key(const char *path, const char *name, const char *first_path,
                      const char *first_name)
{
    const size_t first_folder = first_path ? vg3_path_prefix_length(first_path, "") : 0;
    const bool is_beside_first = first_path && strncmp(path, first_path, first_folder) == 0;
    const char *folders = is_beside_first ? first_name : name;
    char full[PATH_SIZE];
    snprintf(full, sizeof full, "%.*s%s", (int)vg3_path_prefix_length(folders, ""), folders,
             path + (is_beside_first ? first_folder : vg3_path_prefix_length(path, "")));
    return key_of_path(full);
}

void vg3_room_clear(struct room *room)
{
    vg3_describer_close(&room->describer);
    *room = (struct room){0};
}

int vg3_room_find(const struct room *room, uint64_t origin, const struct placement **found)
{
    *found = NULL;
    if (!room->level || !origin) {
        return 0;
    }
    if (vg3_level_prepare_lookups(room->level) < 0) {
        return -1;
    }
    *found = vg3_find_origin(&room->level->by_origin, room->level, origin);
    return 0;
}

/* A cell of a grid has no origin of its own, so it is known by its type and place. */
static uint64_t origin_of_cell(const char *type, struct vg3_rect rect)
{
    return vg3_key_add_point(vg3_key_add_text(2, type), (struct vg3_point){rect.x, rect.y});
}

static uint64_t key_of(const struct vg3_game *game, const struct vg3_ofunc_object *objp)
{
    const bool is_cell = VG3_cell_of(game->ofstruct, objp->instanceid, NULL);
    return foreign_origin(game->host->room->key, is_cell
                                                     ? origin_of_cell(objp->oid, VG3_rect_of(objp))
                                                     : VG3_origin(objp));
}

bool vg3_has_memories(const struct vg3_ofunc *world)
{
    return VG3_var(world, HAS_MEMORIES);
}

bool vg3_is_gone(const struct vg3_ofunc *world, const struct room *room,
                 const struct placement *placement)
{
    const struct blueprint *blueprint = placement->blueprint;
    const uint64_t origin = blueprint->grid ? origin_of_cell(blueprint->type, placement->rect)
                                            : vg3_origin_of(placement);
    return VG3_var(world, name_of_key(foreign_origin(room->key, origin)).text) == VGAG3_GONE;
}

int VG3_remember(struct vg3_game *game, const struct vg3_ofunc_object *objp, int64_t value)
{
    if (!check_game_and_instance(game, objp)) {
        return -1;
    }
    const uint64_t key = key_of(game, objp);
    if (key == HOMELESS || game->host->room->is_ending) {
        return 0;
    }
    return VG3_var_set(game->ofstruct, HAS_MEMORIES, 1) < 0
               ? -1
               : VG3_var_set(game->ofstruct, name_of_key(key).text, value);
}

int64_t VG3_recall(const struct vg3_game *game, const struct vg3_ofunc_object *objp)
{
    return check_game_and_instance(game, objp)
               ? VG3_var(game->ofstruct, name_of_key(key_of(game, objp)).text)
               : 0;
}

int VG3_forget(struct vg3_game *game)
{
    return check_game(game) ? VG3_var_clear(game->ofstruct, MEMORY) : -1;
}

int vg3_mark_write(struct vg3_ofunc *world, const char *prefix, const struct mark *mark)
{
    return vg3_text_variable_set(world, joined(prefix, ".level").text, mark->level) < 0 ||
                   VG3_var_set(world, joined(prefix, ".origin").text, (int64_t)mark->origin) < 0 ||
                   VG3_var_set(world, joined(prefix, ".x").text, mark->feet.x) < 0 ||
                   VG3_var_set(world, joined(prefix, ".y").text, mark->feet.y) < 0
               ? -1
               : VG3_var_set(world, prefix, 1);
}

bool vg3_mark_read(const struct vg3_ofunc *world, const char *prefix, struct mark *mark)
{
    vg3_text_variable_get(world, joined(prefix, ".level").text, mark->level);
    mark->origin = (uint64_t)VG3_var(world, joined(prefix, ".origin").text);
    mark->feet = (struct vg3_point){(int)VG3_var(world, joined(prefix, ".x").text),
                                    (int)VG3_var(world, joined(prefix, ".y").text)};
    return VG3_var(world, prefix);
}

static struct variable_name name_of_mark(const char *name)
{
    return name_of_key(vg3_key_add_text(3, name));
}

bool vg3_mark_find(const struct vg3_ofunc *world, const char *name, struct mark *mark)
{
    return vg3_mark_read(world, name_of_mark(name).text, mark);
}

int VG3_mark(struct vg3_game *game, const char *name, const struct vg3_ofunc_object *objp)
{
    if (objp ? !check_game_and_instance(game, objp) : !check_game(game)) {
        return -1;
    }
    if (!name) {
        return FAIL(IS_NULL("name"));
    }
    if (!objp) {
        return VG3_var_clear(game->ofstruct, name_of_mark(name).text);
    }
    const struct room *room = game->host->room;
    const struct placement *placement = NULL;
    if (vg3_room_find(room, VG3_origin(objp), &placement) < 0) {
        return -1;
    }
    const struct vg3_rect rect = VG3_rect_of(objp);
    const bool is_unmoved = placement && placement->rect.x == rect.x && placement->rect.y == rect.y;
    struct mark mark = {.origin = is_unmoved ? VG3_origin(objp) : 0, .feet = feet_of(rect)};
    snprintf(mark.level, sizeof mark.level, "%s", room->name);
    return vg3_mark_write(game->ofstruct, name_of_mark(name).text, &mark);
}

const struct vg3_spawn *VG3_object_of(struct vg3_game *game, const struct vg3_ofunc_object *objp)
{
    static const struct vg3_spawn none;
    const struct placement *placement = NULL;
    if (!check_game_and_instance(game, objp) ||
        vg3_room_find(game->host->room, VG3_origin(objp), &placement) < 0 || !placement) {
        return &none;
    }
    struct room *room = game->host->room;
    return vg3_level_describe_live(&room->describer, room->level, game->ofstruct, placement,
                                   &room->described) < 0
               ? &none
               : &room->described;
}
