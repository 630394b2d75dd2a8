#include "core/paths/chaser_block.h"

#include "core/crowd/steering.h"
#include "core/motion/full_move.h"

/* Eight chasers in their spots. */
struct lanes {
    vec8 inset[2], slack[2], cell[2], spot_bits, is_round;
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

/* Whether the bit of one of two directions is set. */
ALWAYS_INLINE vec8 has_either(const struct lanes *lanes, vec8 is_first, int first, int second)
{
    const vec8 bit = (is_first & (int16_t)(first ^ second)) ^ (int16_t)second;
    return (lanes->spot_bits & bit) == bit;
}

/* Stops moves at plain walls on one axis, as VGAG3_SLIDE does. All the way along the other axis,
 * the chaser must face them, and be so far from their ends that no nudge or slip gets it round. */
ALWAYS_INLINE void slide(const struct lanes *lanes, enum axis axis, vec8 may_slide,
                         vec8 longest_detour, const vec8 velocity[2], vec8 offset[2],
                         vec8 remainder[2])
{
    /* The directions of the corners, by axis: forwards and backwards; before and after. */
    static const int corners[2][2][2] = {{{6, 4}, {5, 7}}, {{7, 4}, {5, 6}}};
    const enum axis along = across(axis);
    const vec8 cell = lanes->cell[along];
    const vec8 is_forwards = offset[axis] > 0;
    const vec8 is_open = has_either(lanes, is_forwards, 1 << 2 * axis, 2 << 2 * axis);
    const vec8 before = has_either(lanes, is_forwards, FILLED_CORNER << corners[axis][0][0],
                                   FILLED_CORNER << corners[axis][1][0]);
    const vec8 after = has_either(lanes, is_forwards, FILLED_CORNER << corners[axis][0][1],
                                  FILLED_CORNER << corners[axis][1][1]);
    /* From the chaser's cell. With no wall both are a cell on, where no chaser is far from both. */
    const vec8 wall_start = vec8_select(is_open, cell, before & -cell);
    const vec8 wall_end = cell + (after & cell);

    /* Only the middle of a disc is sure to reach its rectangle's edge. */
    const vec8 size = cell - lanes->slack[along];
    const vec8 rim = lanes->is_round & (size - 1) >> 1;
    const vec8 to_start =
        lanes->inset[along] + vec8_min(offset[along], (vec8){0}) + size - rim - wall_start;
    const vec8 to_end = wall_end - rim - lanes->inset[along] - vec8_max(offset[along], (vec8){0});
    const vec8 is_flat = may_slide & (to_start > (longest_detour & (velocity[along] <= 0))) &
                         (to_end > (longest_detour & (velocity[along] >= 0)));

    const vec8 room = (is_forwards & lanes->slack[axis]) - lanes->inset[axis];
    const vec8 stops = is_flat & (vec8_negated_if(~is_forwards, offset[axis] - room) > 0);
    offset[axis] = vec8_select(stops, room, offset[axis]);
    remainder[axis] &= ~stops;
}

/* Eight chasers between the stages of their plan. Each stage is a loop of its own, so that the
 * processor can work on several groups at once. */
struct group {
    struct lanes lanes;
    struct steering bodies;
    vec8 nudge, remainder[2], velocity[2];
    vec8 needs;
};

ALWAYS_INLINE void chase(struct group *group, const struct chaser_readings *readings, size_t at,
                         uint64_t step, int16_t mark)
{
    vec8 place[4];
    vec8 state[4];
    vec8 spot[4];
    vec8_load_columns(place, readings->places + at);
    vec8_load_columns(state, readings->states + at);
    vec8 kind[4];
    vec8_load_columns(spot, readings->headings + at);
    vec8_load_columns(kind, readings->kinds + at);
    group->lanes = (struct lanes){{place[0], place[1]},
                                  {kind[0] - 1 - place[2], kind[1] - 1 - place[3]},
                                  {kind[0], kind[1]},
                                  spot[2] & kind[2] & ~((spot[3] == mark) & SPOT_KNOWN),
                                  kind[3]};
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
    /* Only spots of one cell have plain walls, so these are the sides of those that slide. An
     * ellipse that is no disc may not reach its rectangle's edges. */
    const vec8 width = lanes->cell[X] - lanes->slack[X];
    const vec8 height = lanes->cell[Y] - lanes->slack[Y];
    const vec8 may_slide = has_bit(lanes, PLAIN_WALLS) & (~lanes->is_round | (width == height));
    const vec8 longest_detour = vec8_max(vec8_max(width, height), group->nudge);
    slide(lanes, X, may_slide, longest_detour, group->velocity, offset, remainder);
    slide(lanes, Y, may_slide, longest_detour, group->velocity, offset, remainder);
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
    vg3_read_chasers(&block->readings, kinds, world, first, count);
    struct group groups[BLOCK_SIZE / VEC8_LANES];
    const size_t group_count = (count + VEC8_LANES - 1) / VEC8_LANES;
    for (size_t at = 0; at < group_count; at++) {
        chase(&groups[at], &block->readings, at * VEC8_LANES, world->crowd->step,
              (int16_t)kinds->mark);
    }
    for (size_t at = 0; at < group_count; at++) {
        avoid(&groups[at].bodies, true, groups[at].velocity);
    }
    for (size_t at = 0; at < group_count; at++) {
        move(block, &groups[at], at * VEC8_LANES);
    }
}
