#include "host/game/travel.h"

#include "host/base/allocate.h"
#include "host/base/ascii.h"
#include "host/level/origin.h"

#include <stdio.h>

#define TRIP "host.trip"
#define COUNT TRIP ".count"
#define AT TRIP ".at"
#define MARK TRIP ".mark"

/* The variables of each traveller. */
enum { ID, OFFSET_X, OFFSET_Y, JOINS, FIELDS };

static const char *field_name(char name[VGAG3_OID_SIZE], int64_t traveller, int field)
{
    snprintf(name, VGAG3_OID_SIZE, TRIP ".%lld.%d", (long long)traveller, field);
    return name;
}

int vg3_trip_book(struct vg3_ofunc *world, unsigned int id, const struct vg3_trip *trip,
                  const struct mark *mark)
{
    char name[VGAG3_OID_SIZE];
    char by_id[VGAG3_OID_SIZE]; /* holds its number from 1, so that it is booked only once */
    snprintf(by_id, sizeof by_id, TRIP ".id.%u", id);
    const int64_t count = VG3_var(world, COUNT);
    const int64_t number = VG3_var(world, by_id) ? VG3_var(world, by_id) : count + 1;
    const int64_t values[FIELDS] = {id, trip->offset.x, trip->offset.y, trip->joins != 0};
    for (int field = 0; field < FIELDS; field++) {
        if (VG3_var_set(world, field_name(name, number, field), values[field]) < 0) {
            return -1;
        }
    }
    if (vg3_text_variable_set(world, AT, trip->at && !mark ? trip->at : "") < 0 ||
        (mark ? vg3_mark_write(world, MARK, mark) : VG3_var_set(world, MARK, 0)) < 0) {
        return -1;
    }
    return VG3_var_set(world, by_id, number) < 0 ? -1
                                                 : VG3_var_set(world, COUNT, MAX(count, number));
}

bool vg3_trip_is_booked(const struct vg3_ofunc *world)
{
    return VG3_var(world, COUNT) != 0;
}

void vg3_trip_cancel(struct vg3_ofunc *world)
{
    if (vg3_trip_is_booked(world)) {
        VG3_var_clear(world, TRIP);
    }
}

static int add_traveller(struct trip *trip, struct traveller traveller)
{
    if (!ARRAY_ROOM(trip->travellers)) {
        return FAIL(NO_MEMORY);
    }
    ARRAY_PUSH(trip->travellers, traveller);
    return 0;
}

int vg3_trip_take(struct trip *trip, struct vg3_ofunc *world)
{
    vg3_text_variable_get(world, AT, trip->at);
    trip->has_mark = vg3_mark_read(world, MARK, &trip->mark);
    int result = 0;
    char name[VGAG3_OID_SIZE];
    for (int64_t at = 1; result == 0 && VG3_var(world, field_name(name, at, ID)); at++) {
        int64_t values[FIELDS];
        for (int field = 0; field < FIELDS; field++) {
            values[field] = VG3_var(world, field_name(name, at, field));
        }
        result = add_traveller(
            trip, (struct traveller){.id = (unsigned int)values[ID],
                                     .offset = {(int)values[OFFSET_X], (int)values[OFFSET_Y]},
                                     .joins = values[JOINS]});
    }
    vg3_trip_cancel(world);
    return result;
}

/* Returns the ids of a world's instances without its cells, oldest first and ended by 0. */
static unsigned int *list_instances(struct vg3_ofunc *world)
{
    const int count = VG3_query_all(world, NULL, NULL, 0);
    unsigned int *ids = count < 0 ? NULL : allocate_zeroed(((size_t)count + 1) * sizeof *ids);
    if (ids) {
        VG3_query_all(world, NULL, ids, count);
        int kept = 0;
        for (int at = 0; at < count; at++) {
            ids[kept] = ids[at];
            kept += !VG3_cell_of(world, ids[at], NULL);
        }
        ids[kept] = 0;
    }
    return ids;
}

int vg3_trip_of_guests(struct trip *trip, struct vg3_ofunc *world)
{
    unsigned int *ids = list_instances(world);
    int result = ids ? 0 : -1;
    for (const unsigned int *id = ids; result == 0 && *id; id++) {
        const struct vg3_ofunc_object *objp = VG3_ofunc_objlist_find_id(world, *id);
        if (is_foreign(VG3_origin(objp)) && !VG3_attached_to(objp)) {
            result = add_traveller(trip, (struct traveller){.id = *id, .joins = true});
        }
    }
    free(ids);
    return result;
}

static const struct placement *find_named(const struct vg3_level *level, const char *name)
{
    for (const struct blueprint *used = level ? level->blueprints : NULL; used; used = used->next) {
        if (used->name && equal_any_case(used->name, name)) {
            return &level->placements.items[used->first_placement];
        }
    }
    return NULL;
}

int vg3_trip_check(const struct trip *trip, const struct vg3_level *level)
{
    if (*trip->at && !find_named(level, trip->at)) {
        return FAIL(ENOENT, "%s: no object is named '%s', so nothing can arrive there",
                    level ? VG3_level_file(level, 0) : "a game without a level", trip->at);
    }
    return 0;
}

static int compare_ids(const void *first, const void *second)
{
    const unsigned int a = *(const unsigned int *)first;
    const unsigned int b = *(const unsigned int *)second;
    return (a > b) - (a < b);
}

/* Returns where an id is among the first `count` kept ones, which are in order; or NULL. */
static const unsigned int *find_kept(const struct trip *trip, size_t count, unsigned int id)
{
    return count ? bsearch(&id, trip->kept.items, count, sizeof id, compare_ids) : NULL;
}

/* Returns whether an id, or one that it hangs on, is among the first `count` kept ones. */
static bool hangs_on_kept(const struct trip *trip, size_t count, struct vg3_ofunc *world,
                          unsigned int id)
{
    const struct vg3_ofunc_object *objp = NULL;
    while (id && !find_kept(trip, count, id) && (objp = VG3_ofunc_objlist_find_id(world, id))) {
        id = VG3_attached_to(objp);
    }
    return id && find_kept(trip, count, id);
}

static int keep(struct trip *trip, unsigned int id)
{
    if (!ARRAY_ROOM(trip->kept)) {
        return FAIL(NO_MEMORY);
    }
    ARRAY_PUSH(trip->kept, id);
    return 0;
}

static int list_kept(struct trip *trip, struct vg3_ofunc *world)
{
    const size_t count = trip->travellers.count;
    unsigned int *ids = list_instances(world);
    int result = ids ? 0 : -1;
    for (size_t at = 0; result == 0 && at < count; at++) {
        result = keep(trip, trip->travellers.items[at].id);
    }
    if (result == 0) {
        qsort(trip->kept.items, count, sizeof *ids, compare_ids);
    }
    for (const unsigned int *id = ids; result == 0 && *id; id++) {
        result = hangs_on_kept(trip, count, world, *id) ? keep(trip, *id) : 0;
    }
    if (result == 0) { /* only the living remain, once each */
        trip->kept.count -= count;
        memmove(trip->kept.items, trip->kept.items + count, trip->kept.count * sizeof *ids);
    }
    free(ids);
    return result;
}

int vg3_trip_depart(struct trip *trip, struct vg3_ofunc *world, const struct room *room)
{
    if (trip->travellers.count > 0 && list_kept(trip, world) < 0) {
        return -1;
    }
    for (size_t at = 0; at < trip->kept.count; at++) {
        struct vg3_ofunc_object *objp = VG3_ofunc_objlist_find_id(world, trip->kept.items[at]);
        if (!find_kept(trip, trip->kept.count, VG3_attached_to(objp))) {
            VG3_attach_to(objp, 0, (struct vg3_point){0, 0});
        }
        VG3_set_origin(objp, foreign_origin(room->key, VG3_origin(objp)));
    }
    return 0;
}

int vg3_trip_free_others(const struct trip *trip, struct vg3_game *game)
{
    struct vg3_ofunc *world = game->ofstruct;
    if (trip->kept.count == 0) {
        const int count = VG3_query_all(world, NULL, NULL, 0);
        VG3_ofunc_objlist_call_free(world, game, NULL);
        return count;
    }
    unsigned int *ids = list_instances(world);
    int count = ids ? 0 : -1;
    for (const unsigned int *id = ids; id && *id; id++) {
        if (!find_kept(trip, trip->kept.count, *id)) {
            VG3_free(game, VG3_ofunc_objlist_find_id(world, *id));
            count++;
        }
    }
    free(ids);
    return count;
}

struct arrival {
    struct trip *trip;
    struct vg3_ofunc *world;
    const struct room *room;
    struct left_out left_out;
};

static struct vg3_ofunc_object *instance_of(const struct arrival *arrival, unsigned int id)
{
    return VG3_ofunc_objlist_find_id(arrival->world, id);
}

static bool is_of_type(const struct placement *placement, const struct vg3_ofunc_object *objp)
{
    return objp && !placement->blueprint->grid &&
           equal_any_case(placement->blueprint->type, objp->oid);
}

/* From then on the instance counts as that object. */
static void stand_in(const struct arrival *arrival, struct vg3_ofunc_object *objp, size_t index)
{
    arrival->left_out.flags[index] = true;
    arrival->left_out.stand_ins[index] = objp->instanceid;
    VG3_set_origin(objp, vg3_origin_of(&arrival->room->level->placements.items[index]));
}

struct wanted_origin {
    struct vg3_ofunc *world;
    uint64_t origin;
};

static bool has_origin(uint32_t id, const void *key)
{
    const struct wanted_origin *wanted = key;
    return VG3_origin(VG3_ofunc_objlist_find_id(wanted->world, id)) == wanted->origin;
}

/* An instance that comes back to the level that made it is its own object again. */
static int find_homes(const struct arrival *arrival)
{
    const struct vg3_level *level = arrival->room->level;
    const struct trip *trip = arrival->trip;
    struct hash_table by_origin = {0};
    if (!hash_table_resize(&by_origin, trip->kept.count)) {
        return FAIL(NO_MEMORY);
    }
    for (size_t at = 0; at < trip->kept.count; at++) {
        const struct vg3_ofunc_object *objp = instance_of(arrival, trip->kept.items[at]);
        if (objp && VG3_origin(objp) != HOMELESS) {
            hash_table_add(&by_origin, hash_number(VG3_origin(objp)), objp->instanceid);
        }
    }
    for (size_t index = 0; index < level->placements.count; index++) {
        const struct placement *placement = &level->placements.items[index];
        const struct wanted_origin wanted = {
            arrival->world, foreign_origin(arrival->room->key, vg3_origin_of(placement))};
        const uint32_t id =
            hash_table_find(&by_origin, hash_number(wanted.origin), has_origin, &wanted);
        if (id != NOT_FOUND && is_of_type(placement, instance_of(arrival, id))) {
            stand_in(arrival, instance_of(arrival, id), index);
        }
    }
    free(by_origin.slots);
    return 0;
}

/* Leaves out all objects of a traveller's type. It stands in for its own, or else the first free
 * one. */
static void find_copy(const struct arrival *arrival, struct traveller *traveller)
{
    const struct vg3_level *level = arrival->room->level;
    struct vg3_ofunc_object *objp = instance_of(arrival, traveller->id);
    for (size_t index = 0; objp && !traveller->joins && index < level->placements.count; index++) {
        const struct placement *placement = &level->placements.items[index];
        if (!is_of_type(placement, objp)) {
            continue;
        }
        if (is_foreign(VG3_origin(objp)) && !arrival->left_out.stand_ins[index]) {
            stand_in(arrival, objp, index);
        }
        if (arrival->left_out.stand_ins[index] == traveller->id) {
            traveller->copy = placement;
        }
        arrival->left_out.flags[index] = true;
    }
}

static int choose_left_out(struct arrival *arrival)
{
    const struct vg3_level *level = arrival->room->level;
    const struct trip *trip = arrival->trip;
    const bool has_memories = vg3_has_memories(arrival->world);
    if (!level || (!has_memories && trip->kept.count == 0)) {
        return 0;
    }
    const size_t count = level->placements.count;
    struct left_out *left_out = &arrival->left_out;
    if (!(left_out->flags = allocate_zeroed((count + 1) * sizeof *left_out->flags)) ||
        !(left_out->stand_ins = allocate_zeroed((count + 1) * sizeof *left_out->stand_ins)) ||
        find_homes(arrival) < 0) {
        return -1;
    }
    for (size_t at = 0; at < trip->travellers.count; at++) {
        find_copy(arrival, &trip->travellers.items[at]);
    }
    for (size_t index = 0; has_memories && index < count; index++) {
        left_out->flags[index] |=
            vg3_is_gone(arrival->world, arrival->room, &level->placements.items[index]);
    }
    return 0;
}

/* An object without a size has its type's, which a level may name in any letter case. */
static struct vg3_point feet_of_object(struct vg3_ofunc *world, const struct placement *placement)
{
    struct vg3_rect rect = placement->rect;
    if (rect.w == 1 && rect.h == 1) { /* a point of Tiled's, which is put on the floor's line */
        return (struct vg3_point){rect.x, rect.y};
    }
    const struct vg3_ofunc_objfunc *type;
    for (int index = 0; !rect.w && !rect.h && (type = VG3_type_at(world, index)); index++) {
        if (equal_any_case(type->oid, placement->blueprint->type)) {
            rect = (struct vg3_rect){rect.x, rect.y, type->width, type->height};
        }
    }
    return feet_of(rect);
}

static int clamp_to_int(int64_t value)
{
    return (int)MAX(MIN(value, INT32_MAX), INT32_MIN);
}

static int place_travellers(const struct arrival *arrival)
{
    const struct trip *trip = arrival->trip;
    const struct placement *target = *trip->at ? find_named(arrival->room->level, trip->at) : NULL;
    if (trip->has_mark && vg3_room_find(arrival->room, trip->mark.origin, &target) < 0) {
        return -1;
    }
    for (size_t at = 0; at < trip->travellers.count; at++) {
        const struct traveller *traveller = &trip->travellers.items[at];
        struct vg3_ofunc_object *objp = instance_of(arrival, traveller->id);
        struct vg3_rect rect = objp ? VG3_rect_of(objp) : (struct vg3_rect){0};
        if (rect.w == 0 || VG3_attached_to(objp)) {
            continue;
        }
        const struct placement *object = target || trip->has_mark ? target : traveller->copy;
        const struct vg3_point feet = object           ? feet_of_object(arrival->world, object)
                                      : trip->has_mark ? trip->mark.feet
                                                       : feet_of(rect);
        rect.x = clamp_to_int((int64_t)feet.x - rect.w / 2 + traveller->offset.x);
        rect.y = clamp_to_int((int64_t)feet.y - rect.h + traveller->offset.y);
        if (VG3_place(objp, rect) < 0) {
            return -1;
        }
    }
    return 0;
}

int vg3_trip_arrive(struct trip *trip, struct vg3_game *game, const struct room *room)
{
    struct arrival arrival = {.trip = trip, .world = game->ofstruct, .room = room};
    const bool has_failed = choose_left_out(&arrival) < 0 || place_travellers(&arrival) < 0 ||
                            (room->level && vg3_level_spawn_but(room->level, game, game->ofstruct,
                                                                &arrival.left_out) < 0);
    free(arrival.left_out.flags);
    free(arrival.left_out.stand_ins);
    return has_failed ? -1 : 0;
}

void vg3_trip_free(struct trip *trip)
{
    free(trip->travellers.items);
    free(trip->kept.items);
}
