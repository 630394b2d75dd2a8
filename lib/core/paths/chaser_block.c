#include "core/paths/chaser_block.h"

#include "core/crowd/steering.h"
#include "core/motion/full_move.h"
#include "core/paths/chase.h"

/* What is read of each chaser, in rows of four numbers that eight lanes take as columns. */
struct readings {
    int16_t places[BLOCK_SIZE][4]; /* its inset and its slack, as in struct route */
    int16_t states[BLOCK_SIZE][4]; /* its nudge, its remainders with their bias, and its speed */
    struct {
        struct spot_heading heading; /* 0 if it NEEDS_CHASE */
        int16_t cell[2];
    } spots[BLOCK_SIZE];
    struct cover covers[BLOCK_SIZE];
    int16_t spot_bits[BLOCK_SIZE]; /* without SPOT_KNOWN if more than walls may be near */
    int16_t ids[BLOCK_SIZE];       /* their low bits */
    const struct chaser_kind *kinds[BLOCK_SIZE]; /* NULL for one that is not usual */
    uint32_t indexes[BLOCK_SIZE];                /* of their spots */
};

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

/* Has bits set in the lanes that are not from 0 to below their limits. */
ALWAYS_INLINE vec4 out_of_range(vec4 numbers, vec4 limits)
{
    return (numbers | ~vec4_sum(numbers, -limits)) >> 31;
}

/* Reads a chaser and finds its spot, if it is usual. */
ALWAYS_INLINE void read_chaser(struct readings *readings, size_t at,
                               const struct vg3_ofunc_object *object,
                               const struct chaser_kind *kind)
{
    const vec4 state_limits = {MAX_NUDGE + 1, 2 * MAX_REMAINDER + 1, 2 * MAX_REMAINDER + 1,
                               MAX_LANE_SPEED + 1};
    const struct box *box = &instance_of(object)->entry.item.box;
    const vec4 place = vec4_sum(
        vec4_corner(vec4_load(box)) - (vec4_load(box) & (vec4){0, 0, -1, -1}), kind->place_bias);
    const vec4 state =
        vec4_sum(vec4_load((const char *)object->ostruct + offsetof(struct vg3_motion, nudge)),
                 kind->state_bias);
    if (UNLIKELY(vec4_any(out_of_range(place, kind->place_limits) |
                          out_of_range(state, state_limits)))) {
        return;
    }
    const vec8 both = vec8_narrowed(place, state);
    memcpy(readings->places[at], &both, sizeof readings->places[at]);
    memcpy(readings->states[at], (const int16_t *)&both + 4, sizeof readings->states[at]);
    memcpy(readings->spots[at].cell, kind->cell, sizeof kind->cell);
    uint32_t cells[2];
#pragma GCC unroll 2
    for (enum axis axis = X; axis <= Y; axis++) {
        const uint32_t pixel = (uint32_t)(box->lo[axis] + kind->place_bias[axis]);
        cells[axis] = (uint32_t)divide(pixel, kind->divisors[axis]);
        readings->places[at][axis] = (int16_t)(pixel - cells[axis] * (uint16_t)kind->cell[axis]);
    }
    const uint32_t spot = cells[Y] * kind->columns + cells[X];
    if (UNLIKELY(kind->limit != UNREACHED) &&
        (box_overlaps(kind->field->near_outlying, *box) || length_for(kind, spot) == UNREACHED)) {
        return;
    }
    __builtin_prefetch(&kind->headings[spot]);
    __builtin_prefetch(&kind->spots[spot]);
    readings->kinds[at] = kind;
    readings->indexes[at] = spot;
}

static __attribute__((noinline)) void read_chasers(struct readings *readings,
                                                   const struct chaser_block *block,
                                                   struct chaser_kinds *kinds,
                                                   const struct vg3_quadtree *tree)
{
    for (size_t at = 0; at < block->count; at++) {
        prefetch_chaser(block->objects[at + FETCH_AHEAD]);
        const struct vg3_ofunc_object *object = block->objects[at];
        if (UNLIKELY(!object || instance_of(object)->entry.tree != tree)) {
            continue;
        }
        const struct chaser_kind *kind = place_of_kind(kinds, type_of(object));
        if (UNLIKELY(kind->type != type_of(object))) {
            if (kind->type) {
                continue;
            }
            vg3_find_kind(kinds, &instance_of(object)->entry);
        }
        read_chaser(readings, at, object, kind);
    }
}

static __attribute__((noinline)) void read_spots(struct readings *readings,
                                                 const struct chaser_kinds *kinds, size_t count)
{
    /* Which spots have no heading yet cannot be predicted, so those are listed first. */
    uint8_t unknown[BLOCK_SIZE];
    size_t unknown_count = 0;
    for (size_t at = 0; at < count; at++) {
        const struct chaser_kind *kind = readings->kinds[at];
        const uint32_t spot = readings->indexes[at];
        if (LIKELY(kind)) {
            const unsigned bits = (kind->spots[spot] & kind->spot_mask) | kind->flags;
            readings->spot_bits[at] =
                (int16_t)(is_marked(kinds, spot) ? bits & ~(unsigned)SPOT_KNOWN : bits);
            readings->spots[at].heading = kind->headings[spot];
            unknown[unknown_count] = (uint8_t)at;
            unknown_count += !is_worked_out(kind->headings[spot]);
        }
    }
    for (size_t next = 0; next < unknown_count; next++) {
        const size_t at = unknown[next];
        const uint32_t length = length_for(readings->kinds[at], readings->indexes[at]);
        if (length != UNREACHED && length > NEAR_LENGTH) {
            readings->spots[at].heading =
                vg3_work_out_heading(readings->kinds[at]->field, readings->indexes[at]);
        }
    }
}

/* Reads what is kept by position, and the objects that come after the block too. */
static __attribute__((noinline)) void read_list(struct readings *readings,
                                                struct chaser_block *block,
                                                const struct vg3_ofunc *world, size_t first)
{
    const struct crowd crowd = *world->crowd;
    const struct instance_list list = *world->instances;
    const size_t count = block->count;
    const uint32_t *positions = list.chasers.items + first;
    for (size_t at = 0; at < count; at++) {
        const uint32_t position = positions[at];
        block->objects[at] = list.objects.items[position];
        readings->ids[at] = (int16_t)(list.ids.items[position] & INT16_MAX);
        if (LIKELY(position - crowd.first_position < crowd.covers.count)) {
            readings->covers[at] = crowd.covers.items[position - crowd.first_position];
        }
    }
    for (size_t at = count; at < count + FETCH_AHEAD; at++) {
        block->objects[at] =
            first + at < list.chasers.count ? list.objects.items[positions[at]] : NULL;
    }
}

/* Eight chasers in their spots. */
struct lanes {
    vec8 inset[2], slack[2], cell[2], spot_bits;
};

ALWAYS_INLINE vec8 has_bit(const struct lanes *lanes, int16_t bit)
{
    return (lanes->spot_bits & bit) == bit;
}

/* Whether a move may leave the free spots, as has_exits_for, or goes past those next to its own. */
ALWAYS_INLINE vec8 may_meet_wall(const struct lanes *lanes, const vec8 offset[2])
{
    const vec8 x = lanes->inset[X] + offset[X];
    const vec8 y = lanes->inset[Y] + offset[Y];
    const vec8 right = vec8_max(x, lanes->inset[X]) > lanes->slack[X];
    const vec8 down = vec8_max(y, lanes->inset[Y]) > lanes->slack[Y];
    const vec8 left = x < 0;
    const vec8 up = y < 0;
    const vec8 needed = (right & (1 | (down & 16) | (up & 64))) |
                        (left & (2 | (up & 32) | (down & 128))) | (down & 4) | (up & 8) | SPOT_FREE;
    return ((needed & ~lanes->spot_bits) != 0) |
           (vec8_max(-x, x - lanes->slack[X]) > lanes->cell[X]) |
           (vec8_max(-y, y - lanes->slack[Y]) > lanes->cell[Y]);
}

/* Stops moves at a flat wall on one axis, as VGAG3_SLIDE does. The chaser's middle must be so far
 * from the wall's ends that no nudge or slip gets it round them. */
ALWAYS_INLINE void slide(const struct lanes *lanes, enum axis axis, vec8 may_slide,
                         vec8 longest_detour, vec8 offset[2], vec8 remainder[2])
{
    const enum axis along = across(axis);
    const vec8 from_middle = vec8_abs(lanes->inset[along] - (lanes->slack[along] >> 1));
    const vec8 is_flat = may_slide & (from_middle + vec8_abs(offset[along]) + longest_detour + 2 <
                                      lanes->cell[along] + (lanes->cell[along] >> 1));
    const vec8 room = lanes->slack[axis] - lanes->inset[axis];
    const vec8 stops_forwards =
        is_flat & (offset[axis] > room) & has_bit(lanes, (int16_t)(FLAT_WALL << 2 * axis));
    const vec8 stops_backwards = is_flat & (offset[axis] < -lanes->inset[axis]) &
                                 has_bit(lanes, (int16_t)(FLAT_WALL << (2 * axis + 1)));
    offset[axis] = vec8_select(stops_forwards, room,
                               vec8_select(stops_backwards, -lanes->inset[axis], offset[axis]));
    remainder[axis] &= ~(stops_forwards | stops_backwards);
}

/* Eight chasers between the stages of their plan. Each stage is a loop of its own, so that the
 * processor can work on several groups at once. */
struct group {
    struct lanes lanes;
    struct steering bodies;
    vec8 nudge, remainder[2], velocity[2];
    vec8 needs;
};

ALWAYS_INLINE void chase(struct group *group, const struct readings *readings, size_t at,
                         uint64_t step)
{
    vec8 place[4];
    vec8 state[4];
    vec8 spot[4];
    vec8_load_columns(place, readings->places + at);
    vec8_load_columns(state, readings->states + at);
    vec8_load_columns(spot, readings->spots + at);
    group->lanes = (struct lanes){{place[0], place[1]},
                                  {place[2], place[3]},
                                  {spot[2], spot[3]},
                                  vec8_load(readings->spot_bits + at)};
    group->nudge = state[0];
    group->bodies.clock = try_clock(step, vec8_load(readings->ids + at));
    vec8 offset[2];
#pragma GCC unroll 2
    for (enum axis axis = X; axis <= Y; axis++) {
        const vec8 speed =
            vec8_high_product(vec8_abs(spot[axis]), state[3] * (65536 / WHOLE_HEADING));
        group->bodies.wanted[axis] = vec8_negated_if(spot[axis] < 0, speed);
        group->remainder[axis] = state[1 + axis] - MAX_REMAINDER;
        offset[axis] = (group->remainder[axis] + group->bodies.wanted[axis]) / VGAG3_PIXEL;
    }
    group->needs =
        (((spot[X] | spot[Y]) == 0) | may_meet_wall(&group->lanes, offset)) & NEEDS_CHASE;
    vec8 shares[4];
    vec8_load_columns(shares, readings->covers + at);
    memcpy(group->bodies.shares, shares, sizeof shares);
}

ALWAYS_INLINE void move(struct chaser_block *block, const struct group *group, size_t at)
{
    const struct lanes *lanes = &group->lanes;
    vec8 remainder[2];
    vec8 offset[2];
#pragma GCC unroll 2
    for (enum axis axis = X; axis <= Y; axis++) {
        offset[axis] = (group->remainder[axis] + group->velocity[axis]) / VGAG3_PIXEL;
        remainder[axis] =
            group->remainder[axis] + group->velocity[axis] - offset[axis] * VGAG3_PIXEL;
    }
    /* Only spots of one cell have flat walls, so these are the sides of those that slide. An
     * ellipse that is no disc may not reach its rectangle's edges. */
    const vec8 width = lanes->cell[X] - lanes->slack[X];
    const vec8 height = lanes->cell[Y] - lanes->slack[Y];
    const vec8 may_slide = ~has_bit(lanes, IS_ROUND) | (width == height);
    const vec8 longest_detour = vec8_max(vec8_max(width, height), group->nudge);
    slide(lanes, X, may_slide, longest_detour, offset, remainder);
    slide(lanes, Y, may_slide, longest_detour, offset, remainder);
    const vec8 needs_move =
        may_meet_wall(lanes, offset) | ~has_bit(lanes, SPOT_KNOWN) | may_be_pushed(&group->bodies);
    vec8_store(block->needs + at, group->needs | (needs_move & NEEDS_MOVE));
#pragma GCC unroll 2
    for (enum axis axis = X; axis <= Y; axis++) {
        vec8_store(block->velocity[axis] + at, group->bodies.wanted[axis]);
        vec8_store(block->offset[axis] + at, offset[axis]);
        vec8_store(block->remainder[axis] + at, remainder[axis]);
    }
}

void vg3_plan_block(struct chaser_block *block, struct chaser_kinds *kinds,
                    const struct vg3_ofunc *world, size_t first, size_t count)
{
    /* The headings of those that are not usual stay zero. */
    struct readings readings = {0};
    const uint64_t dropped_fields = kinds->dropped_fields;
    block->count = count;
    read_list(&readings, block, world, first);
    read_chasers(&readings, block, kinds, main_tree(world));
    /* A field that was dropped meanwhile has taken the earlier kinds with it. */
    if (dropped_fields == kinds->dropped_fields) {
        read_spots(&readings, kinds, count);
    }
    struct group groups[BLOCK_SIZE / VEC8_LANES];
    const size_t group_count = (count + VEC8_LANES - 1) / VEC8_LANES;
    for (size_t at = 0; at < group_count; at++) {
        chase(&groups[at], &readings, at * VEC8_LANES, world->crowd->step);
    }
    for (size_t at = 0; at < group_count; at++) {
        avoid(&groups[at].bodies, true, groups[at].velocity);
    }
    for (size_t at = 0; at < group_count; at++) {
        move(block, &groups[at], at * VEC8_LANES);
    }
}
