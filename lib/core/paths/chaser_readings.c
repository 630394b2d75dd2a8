#include "core/paths/chaser_readings.h"

#include "core/crowd/steering.h"
#include "core/motion/full_move.h"
#include "core/paths/chase.h"

/* Where each chaser of a block is. */
struct block_spots {
    const struct spot_heading *headings[BLOCK_SIZE];
    uint32_t indexes[BLOCK_SIZE];
};

/* The heading of one that is not usual. Its bits keep it from being worked out. */
static const struct spot_heading no_heading = {.bits = SPOT_KNOWN};

ALWAYS_INLINE void prefetch_chaser(const struct vg3_ofunc_object *object)
{
    if (LIKELY(object)) {
        __builtin_prefetch(&object->ostruct);
        __builtin_prefetch(&instance_of(object)->entry.id);
        __builtin_prefetch(&instance_of(object)->entry.layer);
        __builtin_prefetch((const char *)object + STATE_OFFSET);
        __builtin_prefetch((const char *)object + STATE_OFFSET + sizeof(struct vg3_chaser) - 1);
    }
}

/* The length of the way from a spot, or UNREACHED. */
static uint32_t length_for(const struct chaser_kind *kind, uint32_t spot)
{
    return kind->spots[spot] & SPOT_FREE ? length_from(kind->field, spot, kind->limit) : UNREACHED;
}

/* Reads a chaser, and finds its spot. Returns false if it is not usual. */
ALWAYS_INLINE bool read_chaser(struct chaser_readings *readings, size_t at,
                               const struct vg3_ofunc_object *object,
                               const struct chaser_kind *kind, uint32_t *spot)
{
    const vec4 most_of_state = {MAX_NUDGE, 2 * MAX_REMAINDER, 2 * MAX_REMAINDER, MAX_LANE_SPEED};
    const struct box *box = &instance_of(object)->entry.item.box;
    const vec4 place = vec4_sum(vec4_corner_and_reach(vec4_load(box)), kind->place_bias);
    const vec4 state =
        vec4_sum(vec4_load((const char *)object->ostruct + offsetof(struct vg3_motion, nudge)),
                 kind->state_bias);
    const struct vec4_range states = vec4_range_of((vec4){0}, most_of_state);
    const struct vec4_range places = {states.bias, kind->place_limits};
    if (UNLIKELY(vec4_any_true(vec4_outside(place, places) | vec4_outside(state, states)))) {
        return false;
    }
    const vec8 both = vec8_narrowed(place, state);
    memcpy(readings->places[at], &both, sizeof readings->places[at]);
    memcpy(readings->states[at], (const int16_t *)&both + 4, sizeof readings->states[at]);
    uint32_t cells[2];
#pragma GCC unroll 2
    for (enum axis axis = X; axis <= Y; axis++) {
        const uint32_t pixel = (uint32_t)(box->lo[axis] + kind->place_bias[axis]);
        cells[axis] = (uint32_t)(pixel * kind->cells_per_pixel[axis] >> CELL_FRACTION_BITS);
        readings->places[at][axis] =
            (int16_t)(pixel - cells[axis] * (uint16_t)kind->facts.cell[axis]);
    }
    *spot = cells[Y] * kind->columns + cells[X];
    return LIKELY(kind->limit == UNREACHED) || (!box_overlaps(kind->field->near_outlying, *box) &&
                                                length_for(kind, *spot) != UNREACHED);
}

/* A chaser's kind, or NULL if it is left to the public calls. */
ALWAYS_INLINE const struct chaser_kind *kind_of(struct chaser_kinds *kinds,
                                                const struct vg3_ofunc_object *object,
                                                const struct vg3_quadtree *tree)
{
    if (UNLIKELY(!object || instance_of(object)->entry.tree != tree)) {
        return NULL;
    }
    const struct chaser_kind *kind = place_of_kind(kinds, type_of(object));
    if (UNLIKELY(kind->type != type_of(object))) {
        if (kind->type) {
            return NULL;
        }
        vg3_find_kind(kinds, &instance_of(object)->entry);
    }
    return kind;
}

static __attribute__((noinline)) void read_objects(struct chaser_readings *readings,
                                                   struct chaser_kinds *kinds,
                                                   const struct vg3_ofunc *world, size_t first,
                                                   struct block_spots *spots)
{
    enum { FETCH_AHEAD = 32 };
    const struct vg3_quadtree *tree = main_tree(world);
    const struct instance_list *list = world->instances;
    struct vg3_ofunc_object *const *objects = list->objects.items;
    const size_t count = readings->count;
    const uint32_t *ahead =
        list->chasers.items + MIN(first + FETCH_AHEAD, list->chasers.count - count);
    for (size_t at = 0; at < count; at++) {
        prefetch_chaser(objects[ahead[at]]);
        const struct vg3_ofunc_object *object = readings->objects[at];
        const struct chaser_kind *kind = kind_of(kinds, object, tree);
        uint32_t spot = 0;
        if (LIKELY(kind && read_chaser(readings, at, object, kind, &spot))) {
            spots->headings[at] = &kind->headings[spot];
            __builtin_prefetch(spots->headings[at]);
            readings->kinds[at] = kind->facts;
            readings->ids[at] = (int16_t)(id_of(object) & INT16_MAX);
        } else {
            spots->headings[at] = &no_heading;
        }
        spots->indexes[at] = spot;
    }
}

static __attribute__((noinline)) void read_headings(struct chaser_readings *readings,
                                                    struct chaser_kinds *kinds,
                                                    const struct block_spots *spots)
{
    /* Which spots have no heading yet cannot be predicted, so those are listed first. */
    uint8_t unknown[BLOCK_SIZE];
    size_t unknown_count = 0;
    for (size_t at = 0, count = readings->count; at < count; at++) {
        readings->headings[at] = *spots->headings[at];
        unknown[unknown_count] = (uint8_t)at;
        unknown_count += !spots->headings[at]->bits;
    }
    for (size_t next = 0; next < unknown_count; next++) {
        const size_t at = unknown[next];
        const struct chaser_kind *kind = place_of_kind(kinds, type_of(readings->objects[at]));
        const uint32_t length = length_for(kind, spots->indexes[at]);
        if (length != UNREACHED && length > NEAR_LENGTH) {
            readings->headings[at] = vg3_work_out_heading(kind->field, spots->indexes[at]);
        }
    }
}

/* Reads what is kept by position. */
static __attribute__((noinline)) void read_list(struct chaser_readings *readings,
                                                const struct vg3_ofunc *world, size_t first)
{
    const struct crowd crowd = *world->crowd;
    const struct instance_list list = *world->instances;
    const size_t count = readings->count;
    const uint32_t *positions = list.chasers.items + first;
    for (size_t at = 0; at < count; at++) {
        const uint32_t position = positions[at];
        readings->objects[at] = list.objects.items[position];
        readings->covers[at] = LIKELY(position - crowd.first_position < crowd.covers.count)
                                   ? crowd.covers.items[position - crowd.first_position]
                                   : (struct cover){0};
    }
}

void vg3_read_chasers(struct chaser_readings *readings, struct chaser_kinds *kinds,
                      const struct vg3_ofunc *world, size_t first, size_t count)
{
    const uint64_t dropped_fields = kinds->dropped_fields;
    struct block_spots spots;
    readings->count = count;
    read_list(readings, world, first);
    read_objects(readings, kinds, world, first, &spots);
    /* A field that was dropped meanwhile has taken the earlier kinds with it. */
    if (dropped_fields == kinds->dropped_fields) {
        read_headings(readings, kinds, &spots);
    } else {
        memset(readings->headings, 0, sizeof readings->headings);
    }
}
