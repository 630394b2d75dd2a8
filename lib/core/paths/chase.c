/* VG3_chase: turning a flow field into a velocity.
 *
 * Each velocity keeps the mover in free spots, whichever axis steps first, and takes it only to
 * spots with a shorter way. So it never meets a wall, and never goes round in a circle. */
#include "core/base/maths.h"
#include "core/paths/route.h"
#include "core/space/placement.h"

struct offset {
    int32_t x, y;
};

static struct offset offset_between(struct box from, struct box to)
{
    return (struct offset){to.lo[X] - from.lo[X], to.lo[Y] - from.lo[Y]};
}

/* From the mover's centre to the target's. */
static struct offset offset_to_centre(struct box mover, struct box target)
{
    return (struct offset){
        (int32_t)(((int64_t)target.lo[X] + target.hi[X] - mover.lo[X] - mover.hi[X]) / 2),
        (int32_t)(((int64_t)target.lo[Y] + target.hi[Y] - mover.lo[Y] - mover.hi[Y]) / 2)};
}

/* Sets a velocity along an offset, which with `stops` does not go past its end. */
static inline void head_along(struct vg3_motion *motion, struct offset offset, int speed,
                              bool stops)
{
    /* In 1/1000 pixel where that fits, and rounded up, so that the speed is never too high. */
    const int64_t square = (int64_t)offset.x * offset.x + (int64_t)offset.y * offset.y;
    const int64_t scale = LIKELY(square < INT64_C(1) << 40) ? VGAG3_PIXEL : 1;
    const int64_t length = square ? vg3_square_root(square * scale * scale - 1) + 1 : 1;
    if (stops && length * (VGAG3_PIXEL / scale) <= speed) {
        motion->vx = offset.x * VGAG3_PIXEL;
        motion->vy = offset.y * VGAG3_PIXEL;
        return;
    }
    motion->vx = (int32_t)(offset.x * scale * speed / length);
    motion->vy = (int32_t)(offset.y * scale * speed / length);
    /* At the least speeds, both could round to 0. */
    if (UNLIKELY(!(motion->vx | motion->vy)) && square) {
        const bool is_level = abs(offset.x) >= abs(offset.y);
        *(is_level ? &motion->vx : &motion->vy) =
            (is_level ? offset.x : offset.y) < 0 ? -speed : speed;
    }
}

/* Where VG3_move takes the mover if nothing is in its way. */
static struct box after_move(struct box mover, const struct vg3_motion *motion)
{
    return box_shifted(mover, (motion->xremainder + motion->vx) / VGAG3_PIXEL,
                       (motion->yremainder + motion->vy) / VGAG3_PIXEL);
}

static bool is_free_way(const struct route *route, struct box end)
{
    return vg3_is_in_free_spots(route->field->map, box_union(route->mover, end));
}

/* Whether a move is free, and ends in the same spot or in one with a shorter way. */
static bool is_progress(const struct route *route, const struct vg3_motion *motion)
{
    const struct path_map *map = route->field->map;
    const struct box end = after_move(route->mover, motion);
    if (!is_free_way(route, end)) {
        return false;
    }
    const uint32_t index = spot_index(map, cell_of_pixel(map->grid, X, end.lo[X]),
                                      cell_of_pixel(map->grid, Y, end.lo[Y]));
    return index == route->index || length_so_far(route->field, index) < route->length;
}

/* -1, 0 or 1: where an offset leads from the mover's spot on an axis. */
static inline int32_t side_of_spot(const struct route *route, enum axis axis, int32_t offset)
{
    const struct grid *grid = route->field->map->grid;
    const int64_t pixel =
        (int64_t)route->mover.lo[axis] + offset - pixel_of_cell(grid, axis, route->spot[axis]);
    return (pixel >= cell_side(grid, axis)) - (pixel < 0);
}

/* In the open, a mover heads straight for its target if each spot on that side has a shorter way.
 * With the field's eight directions alone, a crowd would form lanes. */
static inline bool head_straight(const struct route *route, struct vg3_motion *motion,
                                 struct box target, int speed)
{
    const struct flow_field *field = route->field;
    const struct grid *grid = field->map->grid;
    if ((field->map->spots[route->index] & ALL_EXITS) != ALL_EXITS) {
        return false;
    }
    const struct offset offset = offset_to_centre(route->mover, target);
    const uint32_t x = (uint32_t)side_of_spot(route, X, offset.x);
    const uint32_t y = (uint32_t)(side_of_spot(route, Y, offset.y) * grid->view.columns);
    if ((x && length_so_far(field, route->index + x) >= route->length) |
        (y && length_so_far(field, route->index + y) >= route->length) |
        (length_so_far(field, route->index + x + y) >= route->length)) {
        return false;
    }
    head_along(motion, offset, speed, true);
    /* A slow mover cannot get past the neighbouring spots, which are all free. One that stays on
     * their right or bottom edge may reach into the next ones. */
    const int32_t safe_speed = MIN(cell_side(grid, X), cell_side(grid, Y)) * VGAG3_PIXEL;
    const struct box end = after_move(route->mover, motion);
    if (LIKELY(speed <= safe_speed &&
               end.hi[X] < pixel_of_cell(grid, X, route->spot[X] + field->map->span[X] + 1) &&
               end.hi[Y] < pixel_of_cell(grid, Y, route->spot[Y] + field->map->span[Y] + 1))) {
        return true;
    }
    return is_progress(route, motion);
}

static void follow_field(const struct route *route, struct vg3_motion *motion, int speed)
{
    const struct path_map *map = route->field->map;
    const struct box mover = route->mover;
    const int8_t *step = direction_steps[route->field->flows[route->index].direction];
    const struct offset one_cell = {step[X] * cell_side(map->grid, X),
                                    step[Y] * cell_side(map->grid, Y)};
    struct box next = box_shifted(mover, one_cell.x, one_cell.y);
    bool is_free = is_free_way(route, next);
    if (!is_free) {
        next = box_inside(mover, spot_box(map, route->spot[X] + step[X], route->spot[Y] + step[Y]));
        is_free = is_free_way(route, next);
    }
    if (is_free) {
        head_along(motion, offset_between(mover, next), speed, false);
        if (is_progress(route, motion)) {
            return;
        }
        next = box_inside(mover, spot_box(map, route->spot[X] + step[X], route->spot[Y] + step[Y]));
        is_free = is_free_way(route, next);
    }
    if (!is_free) {
        /* It juts out of its spot, and would catch on a corner. */
        const struct offset back =
            offset_between(mover, box_inside(mover, spot_box(map, route->spot[X], route->spot[Y])));
        next = box_shifted(mover, step[X] > 0 ? 0 : back.x, step[Y] > 0 ? 0 : back.y);
    }
    head_along(motion, offset_between(mover, next), speed, true);
}

/* A mover that overlaps its target goes on to its centre, unless a wall is in the way. */
static void close_in(const struct route *route, struct vg3_motion *motion, struct box target,
                     int speed)
{
    const struct path_map *map = route->field->map;
    head_along(motion, offset_to_centre(route->mover, target), speed, true);
    const struct box end = after_move(route->mover, motion);
    if (!is_free_way(route, end) && !vg3_meets_no_wall(map->tree, &map->walls, route->mover, end)) {
        motion->vx = motion->vy = 0;
    }
}

static int steer(const struct route *route, struct vg3_motion *motion, int speed)
{
    const struct path_map *map = route->field->map;
    const struct box target = target_from(route->field, route->index);
    if (UNLIKELY(box_overlaps(route->mover, target))) {
        close_in(route, motion, target, speed);
        return VGAG3_ARRIVED;
    }
    if (LIKELY(route->length > 0 && !route->is_astray)) {
        if (!head_straight(route, motion, target, speed)) {
            follow_field(route, motion, speed);
        }
        return VGAG3_ON_THE_WAY;
    }
    const struct box spot = spot_box(map, route->spot[X], route->spot[Y]);
    const struct box next = route->length == 0 ? vg3_last_leg(map, route->mover, spot, target)
                                               : box_inside(route->mover, spot);
    head_along(motion, offset_between(route->mover, next), speed, true);
    return VGAG3_ON_THE_WAY;
}

int VG3_chase(const struct vg3_ofunc_object *objp, struct vg3_motion *motion,
              const struct vg3_goal *goal, int speed)
{
    if (!check_listed(objp)) {
        return -1;
    }
    if (UNLIKELY(!motion)) {
        return FAIL(IS_NULL("motion"));
    }
    if (UNLIKELY((unsigned)speed > VGAG3_MAX_VELOCITY)) {
        return FAIL(EINVAL, "speed is %d; keep it within 0..%d", speed, VGAG3_MAX_VELOCITY);
    }
    if (UNLIKELY(MAX(llabs(motion->xremainder), llabs(motion->yremainder)) >= VGAG3_PIXEL)) {
        return FAIL(EINVAL, "a remainder of the motion is out of range; leave both to the library");
    }
    const struct vg3_rect rect = VG3_rect_of(objp);
    if (UNLIKELY(rect.w < 1)) {
        return vg3_refuse_without_rect(objp);
    }
    struct route route;
    if (!vg3_begin_route(&route, type_of(objp), box_of(rect), goal)) {
        return -1;
    }
    if (route.length == UNREACHED) {
        motion->vx = motion->vy = 0;
        return VGAG3_NO_WAY;
    }
    return steer(&route, motion, speed);
}
