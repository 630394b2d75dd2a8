/* Walks and the moves of solids, word for word: a pixel at a time, and no quadtree. */
#include "platform.h"

#include <stdlib.h>

enum { GOES_ON = -2 };

struct move {
    struct level *level;
    struct round *round;
    int mover;
    struct piece *self;
    int64_t pixel, remainder[2]; /* by !is_sideways */
    bool frozen[2], passed[MAX_PIECES];
    bool may_push, carries;
    int landed_on;
};

/* Which contacts of a step count. */
enum sort { ANY, SOLID, SOLID_OR_RAMP, UNPUSHED, FIXED, NO_MOVABLE_SOLID };

static int32_t *speed_of(const struct move *move, int side)
{
    return is_sideways(side) ? &move->self->motion.vx : &move->self->motion.vy;
}

static bool heads(const struct move *move, int side)
{
    return *speed_of(move, side) * sign_of(side) > 0;
}

static bool is_of_sort(const struct move *move, struct vg3_rect rect, int side, int other,
                       enum sort sort)
{
    const struct level *level = move->level;
    const struct piece *piece = &level->pieces[other];
    if (move->passed[other] || !is_contact(piece, rect, side) ||
        !has_pair(level, move->mover, other)) {
        return false;
    }
    const bool is_solid = is_solid_to(level, move->mover, rect, side, other);
    switch (sort) {
    case SOLID:
        return is_solid;
    case SOLID_OR_RAMP:
        return is_solid || (piece->kind == LEDGE && is_floor(piece) && !is_inside(piece, rect));
    case UNPUSHED:
        return is_solid && response_of(level, move->self->kind, piece->kind) != VGAG3_PUSH;
    case FIXED:
        return is_solid && !is_body(piece);
    case NO_MOVABLE_SOLID:
        return !is_solid || !is_body(piece);
    default:
        return true;
    }
}

static int first_met(const struct move *move, struct vg3_rect rect, int side, enum sort sort)
{
    int first = NONE;
    for (int other = 0; other < move->level->count; other++) {
        if (is_of_sort(move, rect, side, other, sort) &&
            comes_before(move->level, rect, side, other, first)) {
            first = other;
        }
    }
    return first;
}

static bool is_slope(const struct move *move, int piece)
{
    return piece != NONE && is_floor(&move->level->pieces[piece]);
}

enum answer { PASSES, BLOCKS, HAS_PUSHED };

static enum answer ask(struct move *move, int other, int side, bool is_overlap)
{
    struct level *level = move->level;
    const int response = response_of(level, move->self->kind, level->pieces[other].kind);
    if (response == VGAG3_CUSTOM) {
        return answer_for(move->self, move->self->rect, level, other, side) ==
                       VGAG3_COLL_RETURN_NOOP
                   ? PASSES
                   : BLOCKS;
    }
    if (response == VGAG3_ONE_WAY || move->self->kind == LEDGE) {
        return !is_overlap && is_solid_to(level, move->mover, move->self->rect, side, other)
                   ? BLOCKS
                   : PASSES;
    }
    if (response == VGAG3_PUSH && is_sideways(side) && !is_overlap && move->may_push &&
        model_push(level, move->mover, side, move->carries)) {
        move->may_push = false;
        return HAS_PUSHED;
    }
    return response == VGAG3_PASS ? PASSES : BLOCKS;
}

static int block(struct move *move, int other, int side)
{
    if (is_body(move->self) && !is_sideways(side) && heads(move, side)) {
        move->self->motion.vy = 0;
    }
    move->landed_on = side == GO_DOWN ? other : move->landed_on;
    move->remainder[!is_sideways(side)] = 0;
    move->frozen[!is_sideways(side)] = true;
    return move->frozen[0] && move->frozen[1] ? VGAG3_COLL_RETURN_FULLSTOP : GOES_ON;
}

static int try_step(struct move *move, int side, bool *is_taken)
{
    const bool is_solid = !is_body(move->self);
    *is_taken = false;
    move->may_push = !is_solid;
    for (int other = NONE; (other = first_met(move, move->self->rect, side,
                                              is_solid ? NO_MOVABLE_SOLID : ANY)) != NONE;) {
        const enum answer answer =
            ask(move, other, side, is_inside(&move->level->pieces[other], move->self->rect));
        if (answer == BLOCKS) {
            return block(move, other, side);
        }
        move->passed[other] = answer == PASSES;
    }
    if (is_solid && !model_push_for_solid(move->level, move->round, side)) {
        return VGAG3_COLL_RETURN_CATCHED;
    }
    move->self->rect = stepped(move->self->rect, side, 1);
    *is_taken = true;
    return GOES_ON;
}

static int detour(const struct move *move, int side, enum sort sort, int aside,
                  enum sort aside_sort, int limit)
{
    for (int length = 1; length <= limit; length++) {
        if (first_met(move, stepped(move->self->rect, aside, length - 1), aside, aside_sort) !=
            NONE) {
            break;
        }
        if (first_met(move, stepped(move->self->rect, aside, length), side, sort) == NONE) {
            return length;
        }
    }
    return 0;
}

static int step_up(struct move *move, bool *is_taken)
{
    const int limit =
        first_met(move, move->self->rect, GO_UP, SOLID) == NONE ? 0 : move->self->motion.nudge;
    const int left = heads(move, GO_RIGHT) ? 0 : detour(move, GO_UP, SOLID, GO_LEFT, SOLID, limit);
    const int right = heads(move, GO_LEFT) ? 0 : detour(move, GO_UP, SOLID, GO_RIGHT, SOLID, limit);
    const bool goes_left = left && (!right || left <= right);
    int result = GOES_ON;
    bool goes_on = true;
    for (int length = goes_left ? left : right; length > 0 && goes_on && result == GOES_ON;
         length--) {
        result = try_step(move, goes_left ? GO_LEFT : GO_RIGHT, &goes_on);
    }
    return result == GOES_ON ? try_step(move, GO_UP, is_taken) : result;
}

static int ground_of_walker(const struct move *move)
{
    return heads(move, GO_UP) ? NONE : first_met(move, move->self->rect, GO_DOWN, SOLID);
}

static int climb_of(const struct move *move, int side)
{
    const int ground = ground_of_walker(move);
    static const enum sort sorts[] = {SOLID_OR_RAMP, SOLID, UNPUSHED};
    for (int at = 0; at < COUNT(sorts); at++) {
        const int ahead = first_met(move, move->self->rect, side, sorts[at]);
        const int for_slope = is_slope(move, ground) || is_slope(move, ahead) ? STEEPEST : 0;
        const int for_ledge = ground == NONE ? 0 : move->self->motion.nudge;
        const int height = detour(move, side, sorts[at], GO_UP, FIXED,
                                  for_slope > for_ledge ? for_slope : for_ledge);
        if (ahead == NONE || height) {
            return ahead == NONE ? 0 : height;
        }
    }
    return 0;
}

static int drop_of(const struct move *move, struct vg3_rect rect, bool was_on_slope,
                   bool *follows_slope)
{
    *follows_slope = false;
    for (int depth = 0; depth <= STEEPEST; depth++) {
        const int ground = first_met(move, stepped(rect, GO_DOWN, depth), GO_DOWN, SOLID);
        if (ground != NONE) {
            *follows_slope = was_on_slope || is_slope(move, ground);
            return *follows_slope ? depth : depth > 0;
        }
    }
    return 1;
}

static bool stands_on(const struct move *move, struct vg3_rect rect, int other)
{
    return is_of_sort(move, rect, GO_DOWN, other, SOLID) &&
           !is_inside(&move->level->pieces[other], rect);
}

/* Only ground with an f_collision shows in a level that it has been met. */
static void meet_ground(struct move *move, const struct vg3_rect *next)
{
    struct level *level = move->level;
    bool is_met[MAX_PIECES] = {false};
    while (!heads(move, GO_UP)) {
        int first = NONE;
        for (int other = 0; other < level->count; other++) {
            if (response_of(level, move->self->kind, level->pieces[other].kind) == VGAG3_CUSTOM &&
                !is_met[other] && other != move->landed_on &&
                stands_on(move, move->self->rect, other) &&
                !(next && stands_on(move, *next, other)) &&
                comes_before(level, move->self->rect, GO_DOWN, other, first)) {
                first = other;
            }
        }
        if (first == NONE) {
            return;
        }
        is_met[first] = true;
        move->passed[first] = ask(move, first, GO_DOWN, false) == PASSES;
        if (!move->passed[first] && !next && move->self->motion.vy >= VGAG3_PIXEL) {
            move->self->motion.vy = 0;
            move->remainder[1] = 0;
        }
    }
}

static int go_down(struct move *move, int depth, bool carries)
{
    int result = GOES_ON;
    for (bool is_taken = true; depth > 0 && is_taken && result == GOES_ON; depth--) {
        const struct vg3_rect from = move->self->rect;
        result = try_step(move, GO_DOWN, &is_taken);
        if (is_taken && carries) {
            model_carry(move->level, move->mover, from, GO_DOWN);
        }
    }
    return result;
}

static int walk_sideways(struct move *move, int side, bool *is_taken)
{
    struct piece *self = move->self;
    bool follows_slope = false;
    struct vg3_rect next = stepped(stepped(self->rect, GO_UP, climb_of(move, side)), side, 1);
    next.y += drop_of(move, next, is_slope(move, ground_of_walker(move)), &follows_slope);
    meet_ground(move, &next);

    const int ground = ground_of_walker(move);
    const int start = self->rect.y;
    int result = GOES_ON;
    bool goes_on = true;
    for (int height = climb_of(move, side); height > 0 && goes_on && result == GOES_ON; height--) {
        goes_on = first_met(move, self->rect, GO_UP, SOLID) == NONE ||
                  model_push(move->level, move->mover, GO_UP, false);
        result = goes_on ? try_step(move, GO_UP, &goes_on) : result;
    }
    const struct vg3_rect from = self->rect;
    move->carries = is_slope(move, ground) || from.y < start;
    result = result == GOES_ON ? try_step(move, side, is_taken) : result;
    if (*is_taken && move->carries && move->may_push) {
        model_carry(move->level, move->mover, from, side);
    }
    move->carries = false;
    if (!*is_taken) {
        const int back = go_down(move, start - from.y, true);
        return back == GOES_ON ? result : back;
    }
    if (ground == NONE || heads(move, GO_UP)) {
        return GOES_ON;
    }
    const int depth = drop_of(move, self->rect, is_slope(move, ground), &follows_slope);
    return go_down(move, depth, follows_slope);
}

static int report_start_overlaps(struct move *move)
{
    int result = GOES_ON;
    for (int other = 0; other < move->level->count && result == GOES_ON; other++) {
        const struct piece *piece = &move->level->pieces[other];
        if (has_pair(move->level, move->mover, other) && is_inside(piece, move->self->rect) &&
            is_inside(move->self, piece->rect)) {
            const int nearest = way_out_of(piece, move->self->rect);
            const int side = heads(move, nearest) ? nearest : 0;
            move->passed[other] = ask(move, other, side, true) == PASSES;
            result = side && !move->passed[other] ? block(move, other, side) : GOES_ON;
        }
    }
    return result;
}

static int take_tick(struct move *move)
{
    const int32_t speeds[] = {move->self->motion.vx, move->self->motion.vy};
    for (int axis = 0; axis < 2; axis++) {
        const int64_t share = smaller(abs(speeds[axis]), move->pixel);
        move->remainder[axis] += move->frozen[axis] ? 0 : speeds[axis] < 0 ? -share : share;
    }
    int result = GOES_ON;
    for (int axis = 0; axis < 2 && result == GOES_ON; axis++) {
        if (llabs(move->remainder[axis]) >= move->pixel) {
            const int side = (axis ? GO_DOWN : GO_RIGHT) * (move->remainder[axis] > 0 ? 1 : 2);
            bool is_taken = false;
            result = !is_body(move->self) || side == GO_DOWN ? try_step(move, side, &is_taken)
                     : side == GO_UP                         ? step_up(move, &is_taken)
                                                             : walk_sideways(move, side, &is_taken);
            move->remainder[axis] =
                is_taken ? move->remainder[axis] - sign_of(side) * move->pixel : 0;
        }
    }
    return result;
}

static void move_piece(struct level *level, struct round *round, int mover)
{
    struct piece *self = &level->pieces[mover];
    struct vg3_motion *motion = &self->motion;
    const int fastest = abs(motion->vx) > abs(motion->vy) ? abs(motion->vx) : abs(motion->vy);
    const int64_t ticks = fastest ? (fastest + VGAG3_PIXEL - 1) / VGAG3_PIXEL : 1;
    struct move move = {level,
                        round,
                        mover,
                        self,
                        ticks * VGAG3_PIXEL,
                        {motion->xremainder * ticks, motion->yremainder * ticks},
                        .landed_on = NONE};
    if (!is_body(self)) {
        model_begin_solid(round, mover,
                          POINT((motion->xremainder + motion->vx) / VGAG3_PIXEL,
                                (motion->yremainder + motion->vy) / VGAG3_PIXEL));
    }
    int result = report_start_overlaps(&move);
    for (int64_t tick = 0; tick < ticks && result == GOES_ON; tick++) {
        result = take_tick(&move);
    }
    if (is_body(self)) {
        meet_ground(&move, NULL);
    } else {
        model_end_solid(level, round);
    }
    motion->xremainder = result == GOES_ON ? (int32_t)(move.remainder[0] / ticks) : 0;
    motion->yremainder = result == GOES_ON ? (int32_t)(move.remainder[1] / ticks) : 0;
    self->result = result != GOES_ON                  ? result
                   : move.frozen[0] || move.frozen[1] ? VGAG3_COLL_RETURN_HALFSTOP
                                                      : VGAG3_COLL_RETURN_NOOP;
}

void step_in_model(struct level *level)
{
    static struct round round;
    round.count = 0;
    for (int at = 0; at < level->count; at++) {
        if (level->pieces[at].kind < WALL) {
            steer(&level->pieces[at], level->step);
            move_piece(level, &round, at);
        }
    }
    level->step++;
}
