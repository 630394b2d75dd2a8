/* VG3_chase: turning a flow field into a velocity.
 *
 * Each velocity keeps the mover in free spots, whichever axis steps first, and takes it only to
 * spots with a shorter way. So it never meets a wall, and never goes round in a circle. */
#include "core/paths/chase.h"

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

/* For a direction that goes n/32 as far on one axis as on the other: the longer axis's share of the
 * speed, in 1/65536 and rounded down. */
static const uint32_t longer_shares[33] = {
    65536, 65504, 65408, 65249, 65029, 64750, 64413, 64022, 63579, 63088, 62552,
    61976, 61363, 60716, 60041, 59340, 58617, 57875, 57119, 56351, 55574, 54791,
    54004, 53216, 52428, 51643, 50863, 50088, 49320, 48561, 47810, 47070, 46340};

/* Sets a velocity along an offset, which with `stops` does not go past its end. It is up to 2%
 * too slow, and so needs no square root. */
ALWAYS_INLINE void head_along(struct vg3_motion *motion, struct offset offset, int speed,
                              bool stops)
{
    const int64_t longer = MAX(1, MAX(llabs(offset.x), llabs(offset.y)));
    const int64_t shorter = MIN(llabs(offset.x), llabs(offset.y));
    const int64_t share = longer_shares[(32 * shorter + longer - 1) / longer];
    int64_t along = speed * share >> 16;
    along = stops ? MIN(along, longer * VGAG3_PIXEL) : along;
    motion->vx = (int32_t)(offset.x * along / longer);
    motion->vy = (int32_t)(offset.y * along / longer);
}

/* How far VG3_move takes the mover if nothing is in its way. */
ALWAYS_INLINE struct offset free_offset(const struct vg3_motion *motion)
{
    return (struct offset){(motion->xremainder + motion->vx) / VGAG3_PIXEL,
                           (motion->yremainder + motion->vy) / VGAG3_PIXEL};
}

/* -1, 0 or 1: to which side of the mover's spot an offset leads on an axis. */
ALWAYS_INLINE int32_t side_of_spot(const struct route *route, enum axis axis, int32_t offset)
{
    return (offset >= cell_side(route->map->grid, axis) - route->inset[axis]) -
           (offset < -route->inset[axis]);
}

static bool is_far_progress(const struct route *route, struct offset offset)
{
    const struct path_map *map = route->map;
    const struct box end = box_shifted(route->mover, offset.x, offset.y);
    if (!vg3_is_in_free_spots(route->map, box_union(route->mover, end))) {
        return false;
    }
    const uint32_t index = spot_index(map, cell_of_pixel(map->grid, X, end.lo[X]),
                                      cell_of_pixel(map->grid, Y, end.lo[Y]));
    return index == route->index || length_so_far(route->field, index) < route->length;
}

/* Whether a move is free, and ends in the same spot or in one with a shorter way. */
static bool is_progress(const struct route *route, struct offset offset)
{
    const struct grid *grid = route->map->grid;
    const int32_t x = route->inset[X] + offset.x;
    const int32_t y = route->inset[Y] + offset.y;
    if (UNLIKELY((x < -cell_side(grid, X)) | (x > route->slack[X] + cell_side(grid, X)) |
                 (y < -cell_side(grid, Y)) | (y > route->slack[Y] + cell_side(grid, Y)))) {
        return is_far_progress(route, offset);
    }
    const uint32_t step = (uint32_t)(side_of_spot(route, X, offset.x) +
                                     side_of_spot(route, Y, offset.y) * grid->view.columns);
    return has_exits_for(route, offset.x, offset.y) &&
           ((step == 0) | (length_so_far(route->field, route->index + step) < route->length));
}

/* In the open, a mover heads straight for its target if each spot on that side has a shorter way.
 * With the field's eight directions alone, a crowd would form lanes. */
ALWAYS_INLINE bool may_head_straight(const struct flow_field *field, uint32_t index, int32_t x_side,
                                     int32_t y_side)
{
    const uint32_t length = length_so_far(field, index);
    /* Only a spot in the open is sure to have neighbours. Any other is compared with itself. */
    const bool is_open = (field->map->spots[index] & ALL_EXITS) == ALL_EXITS;
    const uint32_t x = (uint32_t)x_side * is_open;
    const uint32_t y = (uint32_t)(y_side * field->map->grid->view.columns) * is_open;
    return (!x | (length_so_far(field, index + x) < length)) &
           (!y | (length_so_far(field, index + y) < length)) &
           (length_so_far(field, index + x + y) < length);
}

static struct offset direction_of_field(const struct flow_field *field, uint32_t index)
{
    const int8_t *step = direction_steps[field->flows[index].direction];
    return (struct offset){step[X], step[Y]};
}

static int32_t sign(int32_t number)
{
    return (number > 0) - (number < 0);
}

struct spot_heading vg3_work_out_heading(const struct flow_field *field, uint32_t index)
{
    const struct path_map *map = field->map;
    const uint32_t columns = (uint32_t)map->grid->view.columns;
    const uint32_t seed = field->seeds.items[field->flows[index].seed].spot;
    const struct offset to_seed = {
        ((int32_t)(seed % columns) - (int32_t)(index % columns)) * cell_side(map->grid, X),
        ((int32_t)(seed / columns) - (int32_t)(index / columns)) * cell_side(map->grid, Y)};
    /* Which of the two it takes cannot be predicted. */
    const struct offset choices[] = {direction_of_field(field, index), to_seed};
    const bool is_straight = may_head_straight(field, index, sign(to_seed.x), sign(to_seed.y));
    struct vg3_motion unit;
    head_along(&unit, choices[is_straight], WHOLE_HEADING, false);
    return field->headings[index] = (struct spot_heading){{(int16_t)unit.vx, (int16_t)unit.vy},
                                                          map->spots[index],
                                                          field->headings[index].mark};
}

/* Goes to the next spot and no further; or first wholly into its own, if the mover juts out of that
 * and would catch on a corner. */
static void edge_along(const struct route *route, struct vg3_motion *motion, struct offset step,
                       int speed)
{
    const struct path_map *map = route->map;
    const struct box mover = route->mover;
    struct offset offset = offset_between(
        mover, box_inside(mover, spot_box(map, route->spot[X] + step.x, route->spot[Y] + step.y)));
    if (!has_exits_for(route, offset.x, offset.y)) {
        offset.x = step.x > 0 ? 0 : MIN(0, route->slack[X] - route->inset[X]);
        offset.y = step.y > 0 ? 0 : MIN(0, route->slack[Y] - route->inset[Y]);
    }
    head_along(motion, offset, speed, true);
}

static void follow_field(const struct route *route, struct vg3_motion *motion, int speed)
{
    const struct offset step = direction_of_field(route->field, route->index);
    head_along(motion, step, speed, false);
    if (!is_progress(route, free_offset(motion))) {
        edge_along(route, motion, step, speed);
    }
}

ALWAYS_INLINE void steer_from_afar(const struct route *route, struct vg3_motion *motion, int speed)
{
    const struct grid *grid = route->map->grid;
    struct spot_heading heading = route->field->headings[route->index];
    if (UNLIKELY(!heading.bits)) {
        heading = vg3_work_out_heading(route->field, route->index);
    }
    motion->vx = (int32_t)((int64_t)heading.along[X] * speed / WHOLE_HEADING);
    motion->vy = (int32_t)((int64_t)heading.along[Y] * speed / WHOLE_HEADING);
    /* Most are in the open, and too slow to get past the spots next to their own. */
    const int32_t room = MIN(cell_side(grid, X) - MAX(0, route->inset[X] - route->slack[X]),
                             cell_side(grid, Y) - MAX(0, route->inset[Y] - route->slack[Y]));
    if ((route->exits != ALL_EXITS || speed > room * VGAG3_PIXEL) &&
        !is_progress(route, free_offset(motion))) {
        follow_field(route, motion, speed);
    }
}

static void steer_from_near(const struct route *route, struct vg3_motion *motion, struct box target,
                            int speed)
{
    const struct offset to_target = offset_to_centre(route->mover, target);
    head_along(motion, to_target, speed, true);
    if (!may_head_straight(route->field, route->index, side_of_spot(route, X, to_target.x),
                           side_of_spot(route, Y, to_target.y)) ||
        !is_progress(route, free_offset(motion))) {
        follow_field(route, motion, speed);
    }
}

/* A mover that overlaps its target goes on to its centre, unless a wall is in the way. */
static void close_in(const struct route *route, struct vg3_motion *motion, struct box target,
                     int speed)
{
    const struct path_map *map = route->map;
    head_along(motion, offset_to_centre(route->mover, target), speed, true);
    const struct offset offset = free_offset(motion);
    const struct box end = box_shifted(route->mover, offset.x, offset.y);
    if (!vg3_is_in_free_spots(route->map, box_union(route->mover, end)) &&
        !vg3_meets_no_wall(map->tree, &map->walls, route->mover, end)) {
        motion->vx = motion->vy = 0;
    }
}

static __attribute__((noinline)) int steer(const struct route *route, struct vg3_motion *motion,
                                           int speed)
{
    const struct path_map *map = route->map;
    const struct box target = target_from(route->field, route->index);
    if (box_overlaps(route->mover, target)) {
        close_in(route, motion, target, speed);
        return VGAG3_ARRIVED;
    }
    if (route->length > 0 && !route->is_astray) {
        steer_from_near(route, motion, target, speed);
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
    if (!begin_route(&route, type_of(objp), box_of(rect), goal)) {
        return -1;
    }
    if (route.length == UNREACHED) {
        motion->vx = motion->vy = 0;
        return VGAG3_NO_WAY;
    }
    if (UNLIKELY(route.length <= NEAR_LENGTH || route.is_astray)) {
        return steer(&route, motion, speed);
    }
    steer_from_afar(&route, motion, speed);
    return VGAG3_ON_THE_WAY;
}
