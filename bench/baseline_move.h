/* The move rules for the baselines. Like the library, they search once for the whole way and skip
 * to the tick of first impact. Unlike it they check no arguments, answer without callbacks, and
 * leave out the rules that no scene reaches: blocks from inside, portals, being caught, slopes and
 * climbing.
 *
 * `unit` is a pixel in the remainders. By deltas it is a constant, which the compiler folds in. */
#ifndef BENCH_BASELINE_MOVE_H
#define BENCH_BASELINE_MOVE_H

#include "baseline_world.h"

#include <limits.h>
#include <stdlib.h>

enum { PIXEL = 1000, GOES_ON = -1 };

static inline void advance_freely(struct mover *mover, int ticks, int unit)
{
    int x = mover->xremainder + mover->xdelta * ticks;
    int y = mover->yremainder + mover->ydelta * ticks;
    mover->rect.x += x / unit;
    mover->rect.y += y / unit;
    mover->xremainder = x % unit;
    mover->yremainder = y % unit;
}

static inline struct search search_way(const struct baseline *baseline, const struct body *body,
                                       int ticks, int unit, bool walks)
{
    const struct mover *mover = &body->mover;
    int dx = (mover->xremainder + mover->xdelta * ticks) / unit;
    int dy = (mover->yremainder + mover->ydelta * ticks) / unit;
    struct search search = {.rect = {mover->rect.x + min(dx, 0), mover->rect.y + min(dy, 0),
                                     mover->rect.w + abs(dx), mover->rect.h + abs(dy) + walks},
                            .kinds = baseline->scene->kinds[body->kind].meets,
                            .except = body,
                            .found = baseline->found};
    search_layers(baseline, baseline->looks_in[body->kind], &search);
    return search;
}

/* The ticks in which a mover overlaps an obstacle on one axis, or first ceases to. */
struct window {
    int first, last;
};

static inline struct window axis_window(int start, int size, int other_start, int other_size,
                                        int delta, int remainder, int unit)
{
    int enter = other_start - start - size + 1, leave = other_start + other_size - start;
    if (delta == 0) {
        return (struct window){0, enter <= 0 && leave > 0 ? INT_MAX : -1};
    }
    if (delta < 0) {
        int mirrored_enter = 1 - leave;
        leave = 1 - enter;
        enter = mirrored_enter;
        delta = -delta;
        remainder = -remainder;
    }
    return (struct window){enter <= 0 ? 0 : (enter * unit - remainder + delta - 1) / delta,
                           leave <= 0 ? -1 : (leave * unit - remainder + delta - 1) / delta};
}

/* No step before this tick, counted from 1, has a contact. Nor does one that `follows_ground` reach
 * or leave its ground before. */
static inline int first_impact(const struct mover *mover, const struct search *near, int unit,
                               bool follows_ground)
{
    int earliest = INT_MAX, leaves_ground = 0;
    for (int i = 0; i < near->count; i++) {
        struct vg3_rect own = mover->rect, other = near->found[i]->mover.rect;
        struct window x =
            axis_window(own.x, own.w, other.x, other.w, mover->xdelta, mover->xremainder, unit);
        if (follows_ground && own.y + own.h == other.y) {
            leaves_ground = x.first == 0 ? max(leaves_ground, x.last) : leaves_ground;
        }
        own.h += follows_ground && (own.y + own.h != other.y || (x.first > 0 && !leaves_ground));
        struct window y =
            axis_window(own.y, own.h, other.y, other.h, mover->ydelta, mover->yremainder, unit);
        int tick = max(1, max(x.first, y.first));
        if (near->found[i]->alive && tick <= min(x.last, y.last)) {
            earliest = min(earliest, tick);
        }
    }
    return leaves_ground ? min(earliest, leaves_ground) : earliest;
}

static inline bool has_ground(const struct mover *mover, const struct search *near)
{
    struct vg3_rect below = mover->rect;
    below.y++;
    for (int i = 0; i < near->count; i++) {
        if (overlap(below, near->found[i]->mover.rect)) {
            return true;
        }
    }
    return false;
}

enum contact_order { OLDEST, WIDEST_ALONG_X, WIDEST_ALONG_Y };

static inline struct body *first_contact(const struct search *near, struct vg3_rect rect,
                                         enum contact_order order)
{
    struct body *first = NULL;
    int widest = 0;
    for (int i = 0; i < near->count; i++) {
        struct body *other = near->found[i];
        struct vg3_rect at = other->mover.rect;
        if (!other->alive || !overlap(rect, at)) {
            continue;
        }
        int width = order == WIDEST_ALONG_X ? min(rect.x + rect.w, at.x + at.w) - max(rect.x, at.x)
                    : order == WIDEST_ALONG_Y
                        ? min(rect.y + rect.h, at.y + at.h) - max(rect.y, at.y)
                        : 0;
        if (!first || width > widest ||
            (width == widest && other->spawn_number < first->spawn_number)) {
            first = other;
            widest = width;
        }
    }
    return first;
}

/* Frees the sparks that meet at `rect`. Returns what blocks there, which is the body itself if it
 * has died, or NULL. */
static inline struct body *meet(struct baseline *baseline, struct body *body,
                                const struct search *near, struct vg3_rect rect,
                                enum contact_order order)
{
    struct body *other;
    while ((other = first_contact(near, rect, order)) && other->behaviour == SPARK) {
        kill_body(baseline, other);
    }
    if (other && body->behaviour == SPARK) {
        kill_body(baseline, body);
        return body;
    }
    return other;
}

/* Takes the step that is due on one axis, if any. Returns GOES_ON, or the answer of a block. */
static inline int step(struct baseline *baseline, struct body *body, const struct search *near,
                       bool vertical, int unit)
{
    struct mover *mover = &body->mover;
    int *remainder = vertical ? &mover->yremainder : &mover->xremainder;
    int *delta = vertical ? &mover->ydelta : &mover->xdelta;
    int direction = *remainder / unit;
    if (direction == 0) {
        return GOES_ON;
    }
    struct vg3_rect next = mover->rect;
    *(vertical ? &next.y : &next.x) += direction;
    if (!meet(baseline, body, near, next, vertical ? WIDEST_ALONG_X : WIDEST_ALONG_Y)) {
        mover->rect = next;
        *remainder -= direction * unit;
        return GOES_ON;
    }
    if (body->behaviour == SPARK) {
        return VGAG3_COLL_RETURN_DEAD;
    }
    if (body->behaviour == SHOT) {
        mover->xremainder = mover->yremainder = 0;
        return VGAG3_COLL_RETURN_HIT;
    }
    *remainder = 0;
    if (body->behaviour == WALKER && vertical) {
        *delta = 0;
        return VGAG3_COLL_RETURN_HALFSTOP;
    }
    *delta = -*delta;
    return VGAG3_COLL_RETURN_CONTINUE;
}

static int move_among_obstacles(struct baseline *baseline, struct body *body, struct search near,
                                int ticks, int unit, bool walks)
{
    struct mover *mover = &body->mover;
    if (meet(baseline, body, &near, mover->rect, OLDEST) == body) {
        return VGAG3_COLL_RETURN_DEAD;
    }
    int result = VGAG3_COLL_RETURN_NOOP;
    for (int impact;
         (impact = first_impact(mover, &near, unit, walks && mover->ydelta >= 0)) <= ticks;) {
        advance_freely(mover, impact - 1, unit);
        ticks -= impact;
        mover->xremainder += mover->xdelta;
        mover->yremainder += mover->ydelta;
        bool turned = false;
#pragma GCC unroll 2
        for (int vertical = 0; vertical <= 1; vertical++) {
            bool had_ground = walks && !vertical && mover->ydelta >= 0 &&
                              abs(mover->xremainder) >= unit && has_ground(mover, &near);
            int answer = step(baseline, body, &near, vertical, unit);
            if (answer == VGAG3_COLL_RETURN_DEAD || answer == VGAG3_COLL_RETURN_HIT) {
                return answer;
            }
            bool drops = had_ground && !has_ground(mover, &near);
            mover->rect.y += drops;
            turned |= answer == VGAG3_COLL_RETURN_CONTINUE || drops;
            result = answer == VGAG3_COLL_RETURN_HALFSTOP ? answer : result;
        }
        if (turned) {
            near = search_way(baseline, body, ticks, unit, walks);
        }
    }
    advance_freely(mover, ticks, unit);

    return result;
}

static inline int move_body(struct baseline *baseline, struct body *body, enum rules rules)
{
    struct mover *mover = &body->mover;
    int factor = rules == BY_DELTAS ? mover->factor : 1;
    bool walks = rules == BY_VELOCITY && body->behaviour == WALKER;
    struct search near = search_way(baseline, body, factor, PIXEL, walks);
    if (near.count == 0) {
        advance_freely(mover, factor, PIXEL);
        return VGAG3_COLL_RETURN_NOOP;
    }
    if (rules == BY_DELTAS) {
        return move_among_obstacles(baseline, body, near, factor, PIXEL, false);
    }
    /* As many ticks as pixels, in a unit that is finer by that number. */
    int ticks = max(1, (max(abs(mover->xdelta), abs(mover->ydelta)) + PIXEL - 1) / PIXEL);
    mover->xremainder *= ticks;
    mover->yremainder *= ticks;
    int result = walks ? move_among_obstacles(baseline, body, near, ticks, ticks * PIXEL, true)
                       : move_among_obstacles(baseline, body, near, ticks, ticks * PIXEL, false);
    mover->xremainder /= ticks;
    mover->yremainder /= ticks;
    return result;
}

#endif
