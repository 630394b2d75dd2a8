/* The move rules, word for word: a tick at a time, a pixel at a time, and no quadtree. */
#include "scene.h"

#include <stdlib.h>

enum { GOES_ON = -2, PASSED = -3 };
enum { HORIZONTAL = VGAG3_COLLSIDE_LEFT | VGAG3_COLLSIDE_RIGHT };

struct axis {
    int32_t *delta;
    int64_t remainder;
    bool frozen;
    int blocked_sides; /* since the last step */
    bool blocked_inside;
};

struct move {
    struct scene *scene;
    const struct entry *entries;
    struct thing *mover;
    struct vg3_rect *rect;
    struct axis axes[2];
    int64_t pixel; /* in the unit of the remainders */
    bool *passed;  /* by the things' numbers */
};

static bool in_range(struct vg3_rect rect, int64_t margin)
{
    const int64_t limit = VGAG3_MAX_COORDINATE;
    return rect.w > 0 && rect.h > 0 && rect.x - margin >= -limit && rect.y - margin >= -limit &&
           margin + rect.x + rect.w <= limit && margin + rect.y + rect.h <= limit;
}

static bool deltas_in_range(const struct thing *mover)
{
    const int limit = mover->by_velocity ? VGAG3_MAX_VELOCITY : 100;
    return abs(mover->body->motion.vx) <= limit && abs(mover->body->motion.vy) <= limit;
}

static struct axis *axis_of(struct move *move, int side)
{
    return &move->axes[side & HORIZONTAL ? X : Y];
}

static bool heads_into(struct move *move, int side)
{
    const int delta = *axis_of(move, side)->delta;
    return side & (VGAG3_COLLSIDE_LEFT | VGAG3_COLLSIDE_TOP) ? delta > 0 : delta < 0;
}

static bool is_obstacle_at(const struct move *move, int number, struct vg3_rect rect)
{
    const struct entry *entry = &move->entries[number];
    return entry->present && overlap(rect, entry->rect) && !entry->hidden &&
           !move->passed[number] &&
           move->scene->pairs[move->mover->type][move->scene->things[number].type].behaviour !=
               NO_PAIR;
}

void turn_round(struct vg3_motion *motion, int side)
{
    if (side & HORIZONTAL) {
        motion->vx = -motion->vx;
    } else if (side) {
        motion->vy = -motion->vy;
    }
}

static int ready_made_answer(struct move *move, const struct pair *pair, struct thing *struck,
                             int side)
{
    struct thing *first = move->mover->type == pair->first ? move->mover : struck;
    struct thing *second = first == struck ? move->mover : struck;
    const bool is_beside = side == VGAG3_COLLSIDE_LEFT || side == VGAG3_COLLSIDE_RIGHT;
    const enum vg3_response turn = is_beside ? VGAG3_BOUNCE : VGAG3_SLIDE;
    switch (pair->response == VGAG3_TURN ? turn : pair->response) {
    case VGAG3_BOUNCE:
        /* An earlier callback of the same tick may have turned it already. */
        turn_round(&move->mover->body->motion, side && heads_into(move, side) ? side : 0);
        return VGAG3_COLL_RETURN_CONTINUE;
    case VGAG3_SLIDE:
        return VGAG3_COLL_RETURN_HALFSTOP;
    case VGAG3_STOP:
        return VGAG3_COLL_RETURN_FULLSTOP;
    default:
        if (pair->response == VGAG3_DESTROY_FIRST || pair->response == VGAG3_DESTROY_BOTH) {
            free_thing(move->scene, first);
        }
        if (pair->response == VGAG3_DESTROY_SECOND || pair->response == VGAG3_DESTROY_BOTH) {
            free_thing(move->scene, second);
        }
        return VGAG3_COLL_RETURN_NOOP;
    }
}

static bool is_stuck(const struct axis *axis)
{
    return (axis->blocked_sides & (axis->blocked_sides - 1)) != 0;
}

static bool is_caught(const struct axis *axis, const struct axis *other)
{
    return is_stuck(axis) && axis->blocked_inside &&
           (is_stuck(other) || other->frozen || *other->delta == 0);
}

static int end_with(struct move *move, int result)
{
    move->axes[X].remainder = move->axes[Y].remainder = 0;
    return result;
}

static int block(struct move *move, int side, bool inside, bool freeze)
{
    struct axis *axis = axis_of(move, side);
    axis->remainder = 0;
    axis->frozen |= freeze;
    axis->blocked_sides |= side;
    axis->blocked_inside |= inside;
    if (is_caught(&move->axes[X], &move->axes[Y]) || is_caught(&move->axes[Y], &move->axes[X])) {
        return end_with(move, VGAG3_COLL_RETURN_CATCHED);
    }
    return move->axes[X].frozen && move->axes[Y].frozen ? VGAG3_COLL_RETURN_FULLSTOP : GOES_ON;
}

/* Returns the call's result, GOES_ON or PASSED. */
static int report(struct move *move, int number, int side, bool inside)
{
    struct thing *struck = &move->scene->things[number];
    const struct pair *pair = &move->scene->pairs[move->mover->type][struck->type];
    const struct vg3_rect before = *move->rect;
    struct vg3_coll_ret collret = {.side = side, .inside = inside};
    const int reply = pair->behaviour == READY_MADE
                          ? ready_made_answer(move, pair, struck, side)
                          : answer(move->scene, move->mover, struck, &collret);
    if (!move->mover->alive) {
        return VGAG3_COLL_RETURN_DEAD;
    }
    if (reply == VGAG3_COLL_RETURN_DEAD || reply == -1) {
        return reply;
    }
    const struct vg3_rect after = *move->rect;
    if (reply < 0 || reply > VGAG3_COLL_RETURN_CATCHED || !deltas_in_range(move->mover) ||
        !in_range(after, 0)) {
        return -1;
    }
    if (reply == VGAG3_COLL_RETURN_CATCHED) {
        return end_with(move, reply);
    }
    if (reply == VGAG3_COLL_RETURN_HIT || after.x != before.x || after.y != before.y ||
        after.w != before.w || after.h != before.h) {
        return end_with(move, VGAG3_COLL_RETURN_HIT);
    }
    if (reply == VGAG3_COLL_RETURN_NOOP ||
        (reply == VGAG3_COLL_RETURN_CONTINUE && side != 0 && collret.side == 0)) {
        move->passed[number] = true;
        return PASSED;
    }
    if (side == 0) {
        return GOES_ON;
    }
    if (reply == VGAG3_COLL_RETURN_FULLSTOP) {
        return end_with(move, reply);
    }
    return block(move, side, inside, reply == VGAG3_COLL_RETURN_HALFSTOP || heads_into(move, side));
}

static int report_start_overlaps(struct move *move)
{
    const int count = move->scene->count;
    bool overlapped[MAX_THINGS];
    for (int number = 0; number < count; number++) {
        overlapped[number] = is_obstacle_at(move, number, *move->rect);
    }
    for (int number = 0; number < count; number++) {
        if (overlapped[number] && is_obstacle_at(move, number, *move->rect)) {
            const int side = nearest_side(*move->rect, move->entries[number].rect);
            const int result = report(move, number, heads_into(move, side) ? side : 0, true);
            if (result != GOES_ON && result != PASSED) {
                return result;
            }
        }
    }
    return GOES_ON;
}

/* Returns the number of the widest and then oldest contact, or -1. */
static int first_contact(const struct move *move, struct vg3_rect next, int side)
{
    int best = -1;
    int64_t best_width = 0;
    for (int number = 0; number < move->scene->count; number++) {
        if (!is_obstacle_at(move, number, next)) {
            continue;
        }
        const struct vg3_rect rect = move->entries[number].rect;
        const int64_t width = side & HORIZONTAL ? common_length(next.y, next.h, rect.y, rect.h)
                                                : common_length(next.x, next.w, rect.x, rect.w);
        if (width > best_width &&
            (!overlap(*move->rect, rect) || nearest_side(*move->rect, rect) == side)) {
            best = number;
            best_width = width;
        }
    }
    return best;
}

static int try_step(struct move *move, int axis)
{
    static const int struck_sides[2][2] = {{VGAG3_COLLSIDE_RIGHT, VGAG3_COLLSIDE_LEFT},
                                           {VGAG3_COLLSIDE_BOTTOM, VGAG3_COLLSIDE_TOP}};
    const int direction = move->axes[axis].remainder > 0 ? 1 : -1;
    const int side = struck_sides[axis][direction > 0];
    struct vg3_rect next = *move->rect;
    *(axis == X ? &next.x : &next.y) += direction;

    for (int number; (number = first_contact(move, next, side)) >= 0;) {
        const int result =
            report(move, number, side, overlap(*move->rect, move->entries[number].rect));
        if (result != PASSED) {
            return result;
        }
    }
    *move->rect = next;
    move->axes[axis].remainder -= direction * move->pixel;
    for (int i = X; i <= Y; i++) {
        move->axes[i].blocked_sides = 0;
        move->axes[i].blocked_inside = false;
    }
    return GOES_ON;
}

static int run_ticks(struct move *move, int ticks)
{
    int result = report_start_overlaps(move);
    for (int tick = 0; tick < ticks && result == GOES_ON; tick++) {
        for (int axis = X; axis <= Y; axis++) {
            move->axes[axis].remainder += move->axes[axis].frozen ? 0 : *move->axes[axis].delta;
        }
        for (int axis = X; axis <= Y && result == GOES_ON; axis++) {
            if (llabs(move->axes[axis].remainder) >= move->pixel) {
                result = try_step(move, axis);
            }
        }
    }
    if (result != GOES_ON) {
        return result;
    }
    return move->axes[X].frozen || move->axes[Y].frozen ? VGAG3_COLL_RETURN_HALFSTOP
                                                        : VGAG3_COLL_RETURN_NOOP;
}

int model_move(struct scene *scene, int tree, struct thing *mover, int factor)
{
    struct vg3_motion *motion = &mover->body->motion;
    /* By velocity, each of n ticks adds v/n, which is exact in a unit n times as fine. */
    const int fastest = abs(motion->vx) > abs(motion->vy) ? abs(motion->vx) : abs(motion->vy);
    const int64_t subdivision = mover->by_velocity && fastest > 0 ? (fastest + 999) / 1000 : 1;
    const int ticks = mover->by_velocity ? (int)subdivision : factor;
    if (!deltas_in_range(mover) ||
        !in_range(mover->body->rect, mover->by_velocity ? ticks : (factor + 9) / 10)) {
        return -1;
    }

    bool passed[MAX_THINGS] = {false};
    struct move state = {
        .scene = scene,
        .entries = scene->entries[tree],
        .mover = mover,
        .rect = &mover->body->rect,
        .axes = {{.delta = &motion->vx, .remainder = motion->xremainder * subdivision},
                 {.delta = &motion->vy, .remainder = motion->yremainder * subdivision}},
        .pixel = 1000 * subdivision,
        .passed = passed};
    const int result = run_ticks(&state, ticks);
    if (mover->alive) {
        motion->xremainder = (int32_t)(state.axes[X].remainder / subdivision);
        motion->yremainder = (int32_t)(state.axes[Y].remainder / subdivision);
    }
    return result;
}
