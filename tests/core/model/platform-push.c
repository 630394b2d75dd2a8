/* Pushing and carrying, word for word. Nothing is remembered but the rides of a round. */
#include "platform.h"

#include <stdlib.h>

/* One pixel of pushing. It is copied to try something out. */
struct push {
    struct level *level;
    struct round *round; /* NULL unless it is for a solid that has a way to go */
    int mover, side, goal;
    int row[MAX_PIECES], pusher[MAX_PIECES], count; /* `pusher` is by piece */
    bool is_listed[MAX_PIECES];
};

struct attempt {
    struct push push;
    struct vg3_rect rects[MAX_PIECES];
};

static void remember(const struct push *push, struct attempt *attempt)
{
    attempt->push = *push;
    for (int at = 0; at < push->level->count; at++) {
        attempt->rects[at] = push->level->pieces[at].rect;
    }
}

static void undo(struct push *push, const struct attempt *attempt)
{
    *push = attempt->push;
    for (int at = 0; at < push->level->count; at++) {
        push->level->pieces[at].rect = attempt->rects[at];
    }
}

static struct vg3_rect *rect_of(const struct push *push, int piece)
{
    return &push->level->pieces[piece].rect;
}

static bool is_movable(const struct push *push, int piece)
{
    return is_body(&push->level->pieces[piece]);
}

/* A mover that slopes has a body in its way if the body would have the slope in its own. */
static bool is_in_way(const struct push *push, int piece, struct vg3_rect rect, int side, int other)
{
    const struct piece *mover = &push->level->pieces[piece];
    return mover->slope.left || mover->slope.right
               ? is_movable(push, other) &&
                     is_solid_to(push->level, other, *rect_of(push, other), reverse_of(side), piece)
               : is_solid_to(push->level, piece, rect, side, other);
}

enum sort { FIXED, FIXED_SLOPE, ALL_BUT_THE_MOVER, ALL };

static int first_in_way(const struct push *push, int piece, struct vg3_rect rect, int side,
                        enum sort sort)
{
    int first = NONE;
    for (int other = 0; other < push->level->count; other++) {
        if ((other != push->mover || sort == ALL) &&
            (sort > FIXED_SLOPE || !is_movable(push, other)) &&
            (sort != FIXED_SLOPE || is_floor(&push->level->pieces[other])) &&
            is_in_way(push, piece, rect, side, other) &&
            comes_before(push->level, rect, side, other, first)) {
            first = other;
        }
    }
    return first;
}

static bool is_slope(const struct push *push, int piece)
{
    return piece != NONE && is_floor(&push->level->pieces[piece]);
}

/* Returns -1 if the body is stuck. */
static int climb_of(const struct push *push, int body)
{
    const struct vg3_rect rect = *rect_of(push, body);
    const bool may_climb = is_sideways(push->side) &&
                           (first_in_way(push, body, rect, push->side, FIXED_SLOPE) != NONE ||
                            is_slope(push, first_in_way(push, body, rect, GO_DOWN, FIXED)));
    for (int height = 0; height <= (may_climb ? STEEPEST : 0); height++) {
        if (first_in_way(push, body, stepped(rect, GO_UP, height), push->side, FIXED) == NONE) {
            return height;
        }
        if (first_in_way(push, body, stepped(rect, GO_UP, height), GO_UP, FIXED) != NONE) {
            break;
        }
    }
    return -1;
}

static void list(struct push *push, int body, int pusher)
{
    push->row[push->count++] = body;
    push->pusher[body] = pusher;
    push->is_listed[body] = true;
}

static bool is_unlisted_body(const struct push *push, int piece)
{
    return is_movable(push, piece) && piece != push->mover && !push->is_listed[piece];
}

/* Returns whether there were any. */
static bool list_in_way(struct push *push, int piece, int height)
{
    const int count = push->count;
    for (int other = 0; other < push->level->count; other++) {
        if (is_unlisted_body(push, other) &&
            is_in_way(push, piece, stepped(*rect_of(push, piece), GO_UP, height), push->side,
                      other)) {
            list(push, other, piece == push->mover ? NONE : piece);
        }
    }
    return push->count > count;
}

/* Lifts a body and all in its way by a pixel. If it fails, the caller must undo what it did. */
static bool lift(struct push *push, int body, bool is_lifted[MAX_PIECES])
{
    const struct vg3_rect rect = *rect_of(push, body);
    is_lifted[body] = true;
    for (int other = 0; other < push->level->count; other++) {
        if (!is_lifted[other] && is_in_way(push, body, rect, GO_UP, other) &&
            (!is_movable(push, other) || other == push->mover || !lift(push, other, is_lifted))) {
            return false;
        }
    }
    rect_of(push, body)->y--;
    return true;
}

static bool raise_by(struct push *push, int body, int height)
{
    bool can = true;
    for (; height > 0 && can; height--) {
        can = lift(push, body, (bool[MAX_PIECES]){false});
    }
    return can;
}

/* Returns a body that is stuck, or NONE. */
static int list_all_ahead(struct push *push, int first)
{
    for (int at = first; at < push->count; at++) {
        const int height = climb_of(push, push->row[at]);
        if (height < 0) {
            return push->row[at];
        }
        list_in_way(push, push->row[at], 0);
        list_in_way(push, push->row[at], height);
    }
    return NONE;
}

static int complete_row(struct push *push, int first)
{
    const int stuck = list_all_ahead(push, first);
    for (int at = first; at < push->count && stuck == NONE; at++) {
        const int body = push->row[at];
        const int height = climb_of(push, body);
        if (height == 0) {
            list_in_way(push, body, 0);
            continue;
        }
        struct attempt before;
        remember(push, &before);
        if (height < 0 || !raise_by(push, body, height)) {
            return body;
        }
        for (int other = 0; other < push->level->count && push->mover != NONE; other++) {
            if (is_unlisted_body(push, other) && rect_of(push, other)->y < before.rects[other].y &&
                is_in_way(push, push->mover, *rect_of(push, push->mover), push->side, other)) {
                list(push, other, NONE);
            }
        }
        list_in_way(push, body, 0);
        at = -1;
    }
    return stuck;
}

static struct ride *find_ride(struct round *round, int piece)
{
    for (struct ride *ride = round->rides; ride < round->rides + round->count; ride++) {
        if (ride->piece == piece && ride->way.x == round->way.x && ride->way.y == round->way.y) {
            return ride;
        }
    }
    return NULL;
}

static struct ride *add_ride(struct round *round, int piece, int ground)
{
    EXPECT(round->count < COUNT(round->rides));
    round->rides[round->count] = (struct ride){round->way, piece, round->solid, ground, {0, 0}};
    return &round->rides[round->count++];
}

static int ground_of(const struct push *push, int body, int depth)
{
    return first_in_way(push, body, stepped(*rect_of(push, body), GO_DOWN, depth), GO_DOWN, ALL);
}

static struct ride *ride_of(const struct push *push, int body)
{
    struct ride *ride = push->round ? find_ride(push->round, body) : NULL;
    return push->round && !ride ? add_ride(push->round, body, ground_of(push, body, 0)) : ride;
}

static bool stands_on(const struct push *push, int body, int carrier)
{
    return is_unlisted_body(push, body) &&
           is_in_way(push, body, *rect_of(push, body), GO_DOWN, carrier);
}

static bool rides_on(const struct push *push, int body, int carrier)
{
    if (!stands_on(push, body, carrier)) {
        return false;
    }
    const struct ride *ride = ride_of(push, body);
    if (push->round && (ride->first_solid != push->round->solid || push->mover == NONE) &&
        (ride->shifted[!is_sideways(push->side)] - push->goal) * sign_of(push->side) >= 0) {
        return false;
    }
    const int ground = first_in_way(push, body, *rect_of(push, body), GO_DOWN, ALL_BUT_THE_MOVER);
    return comes_before(push->level, *rect_of(push, body), GO_DOWN, carrier, ground) ||
           push->is_listed[ground];
}

static void list_riders(struct push *push, int carrier)
{
    bool stood_on_it[MAX_PIECES] = {false};
    for (int body = 0; body < push->level->count; body++) {
        stood_on_it[body] = stands_on(push, body, carrier);
    }
    for (int body = 0; body < push->level->count; body++) {
        if (stood_on_it[body] && rides_on(push, body, carrier)) {
            struct attempt before;
            remember(push, &before);
            list(push, body, NONE);
            if (complete_row(push, push->count - 1) != NONE) {
                undo(push, &before);
            }
        }
    }
}

/* `stood_on` is by piece. The mover has taken its step. */
static void follow_slopes_down(struct push *push, const int *stood_on)
{
    bool has_sunk[MAX_PIECES] = {false};
    for (int left = push->count; left > 0; left--) {
        int body = NONE;
        for (int other = 0; other < push->level->count; other++) {
            const struct vg3_rect *rect = rect_of(push, other);
            if (push->is_listed[other] &&
                (body == NONE ||
                 rect->y + rect->h > rect_of(push, body)->y + rect_of(push, body)->h)) {
                body = other;
            }
        }
        push->is_listed[body] = false;
        int depth = 0;
        while (depth <= STEEPEST && ground_of(push, body, depth) == NONE) {
            depth++;
        }
        if (stood_on[body] != NONE && depth > 0 && depth <= STEEPEST) {
            const int ground = ground_of(push, body, depth);
            has_sunk[body] =
                is_slope(push, stood_on[body]) || is_slope(push, ground) || has_sunk[ground];
            rect_of(push, body)->y += has_sunk[body] ? depth : 0;
        }
    }
}

static void note_shift(struct round *round, struct ride *ride, int side)
{
    ride->shifted[!is_sideways(side)] += sign_of(side);
    for (int at = round->shifted_seen; at < round->shifted_count; at++) {
        if (round->shifted[at] == ride->piece) {
            return;
        }
    }
    EXPECT(round->shifted_count < COUNT(round->shifted));
    round->shifted[round->shifted_count++] = ride->piece;
}

static void shift_with_riders(struct push *push, bool mover_carries)
{
    if (push->side != GO_UP && mover_carries) {
        list_riders(push, push->mover);
    }
    for (int at = 0; at < push->count && push->side != GO_UP; at++) {
        list_riders(push, push->row[at]);
    }
    int stood_on[MAX_PIECES] = {0};
    for (int at = 0; at < push->count; at++) {
        stood_on[push->row[at]] = ground_of(push, push->row[at], 0);
        if (push->round) {
            note_shift(push->round, ride_of(push, push->row[at]), push->side);
        }
    }
    for (int at = 0; at < push->count; at++) {
        *rect_of(push, push->row[at]) = stepped(*rect_of(push, push->row[at]), push->side, 1);
    }
    if (is_sideways(push->side)) {
        struct vg3_rect none = {0};
        struct vg3_rect *mover = push->mover == NONE ? &none : rect_of(push, push->mover);
        *mover = stepped(*mover, push->side, 1);
        follow_slopes_down(push, stood_on);
        *mover = stepped(*mover, push->side, -1);
    }
}

/* Returns the one that is stuck, having undone all but the list, or NONE. */
static int move_row(struct push *push, const struct attempt *before, bool mover_carries)
{
    const int stuck = complete_row(push, 0);
    if (stuck == NONE) {
        shift_with_riders(push, mover_carries);
    } else {
        undo(&(struct push){0}, before);
    }
    return stuck;
}

bool model_push(struct level *level, int mover, int side, bool carries)
{
    struct push push = {level, .mover = mover, .side = side};
    struct attempt before;
    remember(&push, &before);
    return first_in_way(&push, mover, *rect_of(&push, mover), side, FIXED) == NONE &&
           list_in_way(&push, mover, 0) && move_row(&push, &before, carries) == NONE;
}

void model_carry(struct level *level, int mover, struct vg3_rect from, int side)
{
    struct push push = {level, .mover = mover, .side = side};
    *rect_of(&push, mover) = from;
    shift_with_riders(&push, true);
    *rect_of(&push, mover) = stepped(from, side, 1);
}

void model_begin_solid(struct round *round, int solid, struct vg3_point way)
{
    round->solid = solid;
    round->way = way;
    round->shifted_count = round->shifted_seen = 0;
    add_ride(round, solid, NONE);
}

static int height_to_clear(const struct push *push, int body)
{
    struct vg3_rect *rect = rect_of(push, body);
    const int y = rect->y;
    while (is_in_way(push, push->mover, *rect_of(push, push->mover), push->side, body)) {
        rect->y--;
    }
    const int height = y - rect->y;
    rect->y = y;
    return height;
}

static void slide_under(struct push *push, int body)
{
    const int height = height_to_clear(push, body);
    struct attempt before;
    remember(push, &before);
    list(push, body, NONE);
    const bool is_held = list_all_ahead(push, 0) != NONE;
    undo(push, &before);
    if (is_held && height <= STEEPEST && !raise_by(push, body, height)) {
        undo(push, &before);
    }
}

static void put_back_on_top(struct push *push, int body)
{
    struct round *round = push->round;
    const struct ride *ride = find_ride(round, body);
    const int height = height_to_clear(push, body);
    struct attempt before;
    remember(push, &before);
    if (ride && ride->first_solid != round->solid &&
        height <= (round->way.y > 0 ? round->way.y : ride->shifted[1]) -
                      find_ride(round, round->solid)->shifted[1] &&
        !raise_by(push, body, height)) {
        undo(push, &before);
    }
    for (int other = 0; other < push->level->count; other++) {
        if (rect_of(push, other)->y != before.rects[other].y) {
            ride_of(push, other)->shifted[1] += rect_of(push, other)->y - before.rects[other].y;
        }
    }
}

static void for_each_in_way(struct push *push, void (*act)(struct push *push, int body))
{
    struct push in_way = *push;
    list_in_way(&in_way, push->mover, 0);
    for (int at = 0; at < in_way.count; at++) {
        act(push, in_way.row[at]);
    }
}

bool model_push_for_solid(struct level *level, struct round *round, int side)
{
    int *shifted = &find_ride(round, round->solid)->shifted[!is_sideways(side)];
    struct push push = {level, round->way.x || round->way.y ? round : NULL, round->solid, side,
                        .goal = *shifted + sign_of(side)};
    if (is_sideways(side) && round->way.y != 0) {
        for_each_in_way(&push, put_back_on_top);
    }
    struct attempt before;
    remember(&push, &before);
    if (is_sideways(side) && is_slope(&push, push.mover)) {
        for_each_in_way(&push, slide_under);
    }
    list_in_way(&push, push.mover, 0);
    const int stuck = move_row(&push, &before, true);
    for (int body = stuck; body != NONE; body = push.pusher[body]) {
        level->pieces[body].crushes++;
    }
    *shifted = stuck == NONE ? push.goal : *shifted;
    return stuck == NONE;
}

/* Returns the side of a body's next step on an axis, or 0 if it does not lag there. */
static int lag_of(struct round *round, int body, int axis)
{
    const struct ride *ride = find_ride(round, body);
    const struct ride *ground = ride ? find_ride(round, ride->ground) : NULL;
    const int way = axis ? round->way.y : round->way.x;
    return ground && (ride->first_solid != round->solid || ground->first_solid != round->solid) &&
                   (ground->shifted[axis] - ride->shifted[axis]) * way > 0
               ? (axis ? GO_DOWN : GO_RIGHT) * (way > 0 ? 1 : 2)
               : 0;
}

static bool take_up_pixel(struct level *level, struct round *round, int body, int axis)
{
    const int side = lag_of(round, body, axis);
    if (!side) {
        return false;
    }
    struct push push = {level, round, NONE, side,
                        .goal = find_ride(round, body)->shifted[axis] + sign_of(side)};
    struct attempt before;
    remember(&push, &before);
    list(&push, body, NONE);
    return move_row(&push, &before, false) == NONE;
}

static void catch_up_around(struct level *level, struct round *round, int piece)
{
    const struct ride *ride = find_ride(round, piece);
    EXPECT(ride);
    const int *shifted = ride->shifted;
    const struct vg3_rect now = level->pieces[piece].rect;
    const int x = (int)smaller(now.x, now.x - shifted[0]);
    const int y = (int)smaller(now.y, now.y - shifted[1]);
    const struct vg3_rect area = {x - 1, y - 1, now.w + abs(shifted[0]) + 2,
                                  now.h + abs(shifted[1]) + 2};
    bool lags[MAX_PIECES] = {false};
    for (int body = 0; body < level->count; body++) {
        lags[body] = is_body(&level->pieces[body]) && has_pair(level, piece, body) &&
                     overlap(area, level->pieces[body].rect) &&
                     (lag_of(round, body, 0) || lag_of(round, body, 1));
    }
    for (int body = 0; body < level->count; body++) {
        while (lags[body] &&
               (take_up_pixel(level, round, body, 1) || take_up_pixel(level, round, body, 0))) {
        }
    }
}

void model_end_solid(struct level *level, struct round *round)
{
    catch_up_around(level, round, round->solid);
    while (round->shifted_seen < round->shifted_count) {
        catch_up_around(level, round, round->shifted[round->shifted_seen++]);
    }
}
