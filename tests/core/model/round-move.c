#include "round-move.h"

#include <stdlib.h>

enum { GOES_ON = -2, LONGEST_SLIP = 64 };
enum { LEFT = 1, RIGHT = 2, TOP = 4, BOTTOM = 8 };

struct move {
    struct shaped_world *world;
    int32_t *velocity[2];
    int64_t remainder[2];
    bool frozen[2], passed[MOST_OBSTACLES];
    int blocked, blocked_inside; /* sides, since the last step */
};

static int axis_of(int side)
{
    return side >= TOP;
}

static int direction_of(int side)
{
    return side == LEFT || side == TOP ? 1 : -1;
}

static int side_struck(int axis, int64_t direction)
{
    return (axis ? TOP : LEFT) << (direction < 0);
}

static struct vg3_rect stepped(struct vg3_rect rect, int side)
{
    *(axis_of(side) ? &rect.y : &rect.x) += direction_of(side);
    return rect;
}

static bool overlaps(const struct shaped_world *world, struct vg3_rect rect, int number)
{
    return share_a_pixel((struct pixels){.rect = rect, .is_round = world->mover.is_round},
                         world->obstacles[number].pixels);
}

/* A slope counts as high as its highest column under the mover, and any other as its rectangle. */
static struct vg3_rect part_under(struct pixels pixels, struct vg3_rect mover)
{
    struct vg3_rect part = pixels.rect;
    while (pixels.slope.left + pixels.slope.right > 0 && part.h > 0 &&
           !share_a_pixel(pixels, (struct pixels){.rect = {mover.x, part.y, mover.w, 1}})) {
        part.y++;
        part.h--;
    }
    return part;
}

static int nearest_side_of(struct vg3_rect mover, struct pixels pixels)
{
    return nearest_side(mover, part_under(pixels, mover));
}

/* Returns the number of the widest and then oldest contact of a step, or -1. */
static int first_contact(const struct shaped_world *world, struct vg3_rect rect, int side,
                         const bool ignored[MOST_OBSTACLES])
{
    const struct vg3_rect next = stepped(rect, side);
    int best = -1;
    int64_t best_width = 0;
    for (int i = 0; i < world->count; i++) {
        const struct pixels pixels = world->obstacles[i].pixels;
        if (ignored[i] || !overlaps(world, next, i) ||
            (overlaps(world, rect, i) && nearest_side_of(rect, pixels) != side)) {
            continue;
        }
        const struct vg3_rect part = part_under(pixels, next);
        const int64_t width = axis_of(side) ? common_length(next.x, next.w, part.x, part.w)
                                            : common_length(next.y, next.h, part.y, part.h);
        if (width > best_width) {
            best = i;
            best_width = width;
        }
    }
    return best;
}

unsigned int model_blocker(const struct shaped_world *world, struct vg3_rect rect, int side)
{
    bool ignored[MOST_OBSTACLES] = {false};
    for (int i = 0; i < world->count; i++) {
        ignored[i] = world->obstacles[i].response == VGAG3_PASS;
    }
    const int first = first_contact(world, rect, side, ignored);
    return first < 0 ? 0 : world->obstacles[first].id;
}

bool model_fits(const struct shaped_world *world, struct vg3_rect rect)
{
    for (int i = 0; i < world->count; i++) {
        if (world->obstacles[i].response != VGAG3_PASS && overlaps(world, rect, i)) {
            return false;
        }
    }
    return true;
}

static bool heads_into(const struct move *move, int side)
{
    return *move->velocity[axis_of(side)] * direction_of(side) > 0;
}

static bool is_caught(const struct move *move, int axis)
{
    const int own = axis ? TOP | BOTTOM : LEFT | RIGHT;
    const int other = 15 - own;
    return (move->blocked & own) == own && (move->blocked_inside & own) &&
           ((move->blocked & other) == other || move->frozen[!axis] || *move->velocity[!axis] == 0);
}

static int block(struct move *move, int number, int side, bool inside)
{
    const bool bounces = move->world->obstacles[number].response == VGAG3_BOUNCE;
    if (bounces && heads_into(move, side)) {
        *move->velocity[axis_of(side)] *= -1;
    }
    move->remainder[axis_of(side)] = 0;
    move->frozen[axis_of(side)] |= !bounces;
    move->blocked |= side;
    move->blocked_inside |= inside ? side : 0;
    if (is_caught(move, 0) || is_caught(move, 1)) {
        return VGAG3_COLL_RETURN_CATCHED;
    }
    return move->frozen[0] && move->frozen[1] ? VGAG3_COLL_RETURN_FULLSTOP : GOES_ON;
}

/* Returns whether the obstacle is solid. */
static bool report(struct move *move, int number, int side, bool inside)
{
    const struct shaped_obstacle *obstacle = &move->world->obstacles[number];
    log_word("%u%c%d", obstacle->id, side_letter(side), inside);
    move->passed[number] = obstacle->response == VGAG3_PASS;
    return !move->passed[number];
}

/* Takes a step and returns -1, or returns the number of the obstacle that is in the way. */
static int try_step(struct move *move, int side)
{
    struct vg3_rect *rect = &move->world->mover.rect;
    for (int number; (number = first_contact(move->world, *rect, side, move->passed)) >= 0;) {
        if (report(move, number, side, overlaps(move->world, *rect, number))) {
            return number;
        }
    }
    *rect = stepped(*rect, side);
    move->blocked = move->blocked_inside = 0;
    return -1;
}

/* The ends of a shape's core on an axis, in half pixels: its centre if it is round. */
static int core_end(struct pixels pixels, int axis, int end)
{
    const int length = axis ? pixels.rect.h : pixels.rect.w;
    return 2 * (axis ? pixels.rect.y : pixels.rect.x) + length * (pixels.is_round ? 1 : 2 * end);
}

/* From the obstacle's core to the mover's, on an axis. */
static int64_t gap_on(struct pixels mover, struct pixels other, int axis)
{
    const int after = core_end(mover, axis, 0) - core_end(other, axis, 1);
    const int before = core_end(mover, axis, 1) - core_end(other, axis, 0);
    return after > 0 ? after : before < 0 ? before : 0;
}

static int64_t round_size_squared(struct pixels one, struct pixels other, int axis)
{
    const int64_t size = one.is_round * (axis ? one.rect.h : one.rect.w) +
                         other.is_round * (axis ? other.rect.h : other.rect.w);
    return size * size;
}

static int64_t delta_along(const struct move *move, int side)
{
    return (int64_t)*move->velocity[axis_of(side)] * direction_of(side);
}

/* The side that a slip round an obstacle would strike, or 0. */
static int side_of_slip(const struct move *move, int number, int side)
{
    const struct shaped_world *world = move->world;
    const struct pixels mover = world->mover;
    const struct pixels other = world->obstacles[number].pixels;
    const int axis = axis_of(side);
    if (world->obstacles[number].response != VGAG3_SLIDE || other.slope.left || other.slope.right ||
        !(other.is_round || mover.is_round) || overlaps(world, mover.rect, number) ||
        gap_on(mover, other, !axis) == 0 || delta_along(move, side) <= 0) {
        return 0;
    }
    const int aside = side_struck(!axis, gap_on(mover, other, !axis));
    const int64_t along_surface = delta_along(move, side) * llabs(gap_on(mover, other, !axis)) *
                                      round_size_squared(mover, other, axis) +
                                  delta_along(move, aside) * llabs(gap_on(mover, other, axis)) *
                                      round_size_squared(mover, other, !axis);
    return along_surface > 0 ? aside : 0;
}

static int length_of_slip(const struct move *move, int number, int side, int aside)
{
    struct vg3_rect rect = move->world->mover.rect;
    for (int steps = 1; steps <= LONGEST_SLIP && !model_blocker(move->world, rect, aside);
         steps++) {
        rect = stepped(rect, aside);
        if (!overlaps(move->world, stepped(rect, side), number)) {
            return model_blocker(move->world, rect, side) ? 0 : steps;
        }
    }
    return 0;
}

static int take_due_step(struct move *move, int axis, int64_t pixel)
{
    const int side = side_struck(axis, move->remainder[axis]);
    int number = try_step(move, side);
    const int aside = number < 0 ? 0 : side_of_slip(move, number, side);
    const int length = aside ? length_of_slip(move, number, side, aside) : 0;
    if (length > 0) {
        move->remainder[!axis] = heads_into(move, aside) ? move->remainder[!axis] : 0;
        const int steps = -2 * delta_along(move, aside) > delta_along(move, side) ? length : 1;
        for (int step = 0; step < steps; step++) {
            EXPECT_EQ(try_step(move, aside), -1);
        }
        if (steps < length) {
            move->remainder[axis] = 0;
            return GOES_ON;
        }
        EXPECT_EQ(number = try_step(move, side), -1);
    }
    if (number >= 0) {
        return block(move, number, side, overlaps(move->world, move->world->mover.rect, number));
    }
    move->remainder[axis] -= direction_of(side) * pixel;
    return GOES_ON;
}

static int report_start_overlaps(struct move *move)
{
    const struct shaped_world *world = move->world;
    int result = GOES_ON;
    for (int i = 0; i < world->count && result == GOES_ON; i++) {
        if (overlaps(world, world->mover.rect, i)) {
            const int nearest = nearest_side_of(world->mover.rect, world->obstacles[i].pixels);
            const int side = heads_into(move, nearest) ? nearest : 0;
            result = report(move, i, side, true) && side ? block(move, i, side, true) : GOES_ON;
        }
    }
    return result;
}

int model_round_move(struct shaped_world *world)
{
    struct vg3_motion *motion = &world->motion;
    const int fastest = abs(motion->vx) > abs(motion->vy) ? abs(motion->vx) : abs(motion->vy);
    const int64_t ticks = fastest > 0 ? (fastest + VGAG3_PIXEL - 1) / VGAG3_PIXEL : 1;
    struct move move = {world,
                        {&motion->vx, &motion->vy},
                        .remainder = {motion->xremainder * ticks, motion->yremainder * ticks}};
    int result = report_start_overlaps(&move);
    for (int tick = 0; tick < ticks && result == GOES_ON; tick++) {
        for (int axis = 0; axis < 2; axis++) {
            move.remainder[axis] += move.frozen[axis] ? 0 : *move.velocity[axis];
        }
        for (int axis = 0; axis < 2 && result == GOES_ON; axis++) {
            if (llabs(move.remainder[axis]) >= ticks * VGAG3_PIXEL) {
                result = take_due_step(&move, axis, ticks * VGAG3_PIXEL);
            }
        }
    }
    motion->xremainder = result == GOES_ON ? (int32_t)(move.remainder[0] / ticks) : 0;
    motion->yremainder = result == GOES_ON ? (int32_t)(move.remainder[1] / ticks) : 0;
    return result != GOES_ON                  ? result
           : move.frozen[0] || move.frozen[1] ? VGAG3_COLL_RETURN_HALFSTOP
                                              : VGAG3_COLL_RETURN_NOOP;
}
