/* The move rules, word for word: a tick at a time, a pixel at a time, and no index. */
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

struct walk {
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

static int nearest_side(struct vg3_rect mover, struct vg3_rect struck)
{
    const int sides[] = {VGAG3_COLLSIDE_TOP, VGAG3_COLLSIDE_BOTTOM, VGAG3_COLLSIDE_LEFT,
                         VGAG3_COLLSIDE_RIGHT};
    const int64_t ways_out[] = {
        (int64_t)mover.y + mover.h - struck.y, (int64_t)struck.y + struck.h - mover.y,
        (int64_t)mover.x + mover.w - struck.x, (int64_t)struck.x + struck.w - mover.x};
    int best = 0;
    for (int i = 1; i < 4; i++) {
        best = ways_out[i] < ways_out[best] ? i : best;
    }
    return sides[best];
}

static struct axis *axis_of(struct walk *walk, int side)
{
    return &walk->axes[side & HORIZONTAL ? X : Y];
}

static bool heads_into(struct walk *walk, int side)
{
    const int delta = *axis_of(walk, side)->delta;
    return side & (VGAG3_COLLSIDE_LEFT | VGAG3_COLLSIDE_TOP) ? delta > 0 : delta < 0;
}

static bool is_obstacle_at(const struct walk *walk, int number, struct vg3_rect rect)
{
    const struct entry *entry = &walk->entries[number];
    return entry->present && overlap(rect, entry->rect) && !entry->hidden &&
           !walk->passed[number] &&
           walk->scene->pairs[walk->mover->type][walk->scene->things[number].type].habit != NO_PAIR;
}

void turn_round(struct vg3_motion *motion, int side)
{
    if (side & HORIZONTAL) {
        motion->vx = -motion->vx;
    } else if (side) {
        motion->vy = -motion->vy;
    }
}

static int ready_made_answer(struct walk *walk, const struct pair *pair, struct thing *struck,
                             int side)
{
    struct thing *first = walk->mover->type == pair->first ? walk->mover : struck;
    struct thing *second = first == struck ? walk->mover : struck;
    switch (pair->response) {
    case VGAG3_BOUNCE:
        /* An earlier callback of the same tick may have turned it already. */
        turn_round(&walk->mover->body->motion, side && heads_into(walk, side) ? side : 0);
        return VGAG3_COLL_RETURN_CONTINUE;
    case VGAG3_SLIDE:
        return VGAG3_COLL_RETURN_HALFSTOP;
    case VGAG3_STOP:
        return VGAG3_COLL_RETURN_FULLSTOP;
    default:
        if (pair->response == VGAG3_DESTROY_FIRST || pair->response == VGAG3_DESTROY_BOTH) {
            free_thing(walk->scene, first);
        }
        if (pair->response == VGAG3_DESTROY_SECOND || pair->response == VGAG3_DESTROY_BOTH) {
            free_thing(walk->scene, second);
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

static int end_with(struct walk *walk, int result)
{
    walk->axes[X].remainder = walk->axes[Y].remainder = 0;
    return result;
}

static int block(struct walk *walk, int side, bool inside, bool freeze)
{
    struct axis *axis = axis_of(walk, side);
    axis->remainder = 0;
    axis->frozen |= freeze;
    axis->blocked_sides |= side;
    axis->blocked_inside |= inside;
    if (is_caught(&walk->axes[X], &walk->axes[Y]) || is_caught(&walk->axes[Y], &walk->axes[X])) {
        return end_with(walk, VGAG3_COLL_RETURN_CATCHED);
    }
    return walk->axes[X].frozen && walk->axes[Y].frozen ? VGAG3_COLL_RETURN_FULLSTOP : GOES_ON;
}

/* Gives the call's result, GOES_ON or PASSED. */
static int report(struct walk *walk, int number, int side, bool inside)
{
    struct thing *struck = &walk->scene->things[number];
    const struct pair *pair = &walk->scene->pairs[walk->mover->type][struck->type];
    const struct vg3_rect before = *walk->rect;
    struct vg3_coll_ret collret = {.side = side, .inside = inside};
    const int reply = pair->habit == READY_MADE
                          ? ready_made_answer(walk, pair, struck, side)
                          : answer(walk->scene, walk->mover, struck, &collret);
    if (!walk->mover->alive) {
        return VGAG3_COLL_RETURN_DEAD;
    }
    if (reply == VGAG3_COLL_RETURN_DEAD || reply == -1) {
        return reply;
    }
    const struct vg3_rect after = *walk->rect;
    if (reply < 0 || reply > VGAG3_COLL_RETURN_CATCHED || !deltas_in_range(walk->mover) ||
        !in_range(after, 0)) {
        return -1;
    }
    if (reply == VGAG3_COLL_RETURN_CATCHED) {
        return end_with(walk, reply);
    }
    if (reply == VGAG3_COLL_RETURN_HIT || after.x != before.x || after.y != before.y ||
        after.w != before.w || after.h != before.h) {
        return end_with(walk, VGAG3_COLL_RETURN_HIT);
    }
    if (reply == VGAG3_COLL_RETURN_NOOP ||
        (reply == VGAG3_COLL_RETURN_CONTINUE && side != 0 && collret.side == 0)) {
        walk->passed[number] = true;
        return PASSED;
    }
    if (side == 0) {
        return GOES_ON;
    }
    if (reply == VGAG3_COLL_RETURN_FULLSTOP) {
        return end_with(walk, reply);
    }
    return block(walk, side, inside, reply == VGAG3_COLL_RETURN_HALFSTOP || heads_into(walk, side));
}

static int report_start_overlaps(struct walk *walk)
{
    const int count = walk->scene->count;
    bool overlapped[MAX_THINGS];
    for (int number = 0; number < count; number++) {
        overlapped[number] = is_obstacle_at(walk, number, *walk->rect);
    }
    for (int number = 0; number < count; number++) {
        if (overlapped[number] && is_obstacle_at(walk, number, *walk->rect)) {
            const int side = nearest_side(*walk->rect, walk->entries[number].rect);
            const int result = report(walk, number, heads_into(walk, side) ? side : 0, true);
            if (result != GOES_ON && result != PASSED) {
                return result;
            }
        }
    }
    return GOES_ON;
}

/* Gives the number of the widest and then oldest contact, or -1. */
static int first_contact(const struct walk *walk, struct vg3_rect next, int side)
{
    int best = -1;
    int64_t best_width = 0;
    for (int number = 0; number < walk->scene->count; number++) {
        if (!is_obstacle_at(walk, number, next)) {
            continue;
        }
        const struct vg3_rect rect = walk->entries[number].rect;
        const int64_t width = side & HORIZONTAL ? common_length(next.y, next.h, rect.y, rect.h)
                                                : common_length(next.x, next.w, rect.x, rect.w);
        if (width > best_width &&
            (!overlap(*walk->rect, rect) || nearest_side(*walk->rect, rect) == side)) {
            best = number;
            best_width = width;
        }
    }
    return best;
}

static int try_step(struct walk *walk, int axis)
{
    static const int struck_sides[2][2] = {{VGAG3_COLLSIDE_RIGHT, VGAG3_COLLSIDE_LEFT},
                                           {VGAG3_COLLSIDE_BOTTOM, VGAG3_COLLSIDE_TOP}};
    const int direction = walk->axes[axis].remainder > 0 ? 1 : -1;
    const int side = struck_sides[axis][direction > 0];
    struct vg3_rect next = *walk->rect;
    *(axis == X ? &next.x : &next.y) += direction;

    for (int number; (number = first_contact(walk, next, side)) >= 0;) {
        const int result =
            report(walk, number, side, overlap(*walk->rect, walk->entries[number].rect));
        if (result != PASSED) {
            return result;
        }
    }
    *walk->rect = next;
    walk->axes[axis].remainder -= direction * walk->pixel;
    for (int i = X; i <= Y; i++) {
        walk->axes[i].blocked_sides = 0;
        walk->axes[i].blocked_inside = false;
    }
    return GOES_ON;
}

static int run_ticks(struct walk *walk, int ticks)
{
    int result = report_start_overlaps(walk);
    for (int tick = 0; tick < ticks && result == GOES_ON; tick++) {
        for (int axis = X; axis <= Y; axis++) {
            walk->axes[axis].remainder += walk->axes[axis].frozen ? 0 : *walk->axes[axis].delta;
        }
        for (int axis = X; axis <= Y && result == GOES_ON; axis++) {
            if (llabs(walk->axes[axis].remainder) >= walk->pixel) {
                result = try_step(walk, axis);
            }
        }
    }
    if (result != GOES_ON) {
        return result;
    }
    return walk->axes[X].frozen || walk->axes[Y].frozen ? VGAG3_COLL_RETURN_HALFSTOP
                                                        : VGAG3_COLL_RETURN_NOOP;
}

int walk(struct scene *scene, int tree, struct thing *mover, int factor)
{
    struct vg3_motion *motion = &mover->body->motion;
    /* By velocity, each of n ticks adds v/n, which is exact in a unit n times as fine. */
    const int fastest = abs(motion->vx) > abs(motion->vy) ? abs(motion->vx) : abs(motion->vy);
    const int64_t fineness = mover->by_velocity && fastest > 0 ? (fastest + 999) / 1000 : 1;
    const int ticks = mover->by_velocity ? (int)fineness : factor;
    if (!deltas_in_range(mover) ||
        !in_range(mover->body->rect, mover->by_velocity ? ticks : (factor + 9) / 10)) {
        return -1;
    }

    bool passed[MAX_THINGS] = {false};
    struct walk state = {
        .scene = scene,
        .entries = scene->entries[tree],
        .mover = mover,
        .rect = &mover->body->rect,
        .axes = {{.delta = &motion->vx, .remainder = motion->xremainder * fineness},
                 {.delta = &motion->vy, .remainder = motion->yremainder * fineness}},
        .pixel = 1000 * fineness,
        .passed = passed};
    const int result = run_ticks(&state, ticks);
    if (mover->alive) {
        motion->xremainder = (int32_t)(state.axes[X].remainder / fineness);
        motion->yremainder = (int32_t)(state.axes[Y].remainder / fineness);
    }
    return result;
}
