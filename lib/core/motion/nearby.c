#include "core/motion/nearby.h"

ALWAYS_INLINE const struct obstacle *find_blocker(struct move *move, struct box box, int side,
                                                  enum blocker_kind kind)
{
    const vec4 next = vec4_of(box) + vec4_step(side);
    if (!search_nearby(move, next)) {
        return NULL;
    }
    const struct move_scratch *scratch = move->scratch;
    struct blocker_search search = {.mover = move->active.layer->type,
                                    .from.box = box,
                                    .side = side,
                                    .kind = kind,
                                    .follows_slopes = move->plan.mode == MODE_WALK};
    const struct obstacle *first = NULL;
    for (size_t at = move->first_obstacle; at < scratch->obstacles.count; at++) {
        struct obstacle *obstacle = &scratch->obstacles.items[at];
        if (is_obstacle_in(move, obstacle, next) &&
            offer_blocker(&search, obstacle->pair, &obstacle->shape, obstacle->id)) {
            first = obstacle;
        }
    }
    return first;
}

const struct obstacle *vg3_nearby_blocker(struct move *move, struct box box, int side,
                                          enum blocker_kind kind)
{
    return find_blocker(move, box, side, kind);
}

const struct obstacle *vg3_nearby_solid(struct move *move, struct box box, int side)
{
    return find_blocker(move, box, side, SOLIDS);
}

/* The steps aside, at least one, before which a blocker of a step from a box is sure to stay so. */
static int64_t steps_past(const struct obstacle *blocker, struct box box, int aside)
{
    const struct shape *shape = &blocker->shape;
    if (is_sloped(shape->slope) || shape->kind != SHAPE_FLOOR || box_overlaps(shape->box, box)) {
        return 1;
    }
    /* Only the middle of a round mover is sure to reach as far as any other part. */
    const int64_t unsure = shape->is_mover_round ? (int64_t)box_depth(box, box, aside) / 2 + 1 : 0;
    return MAX(1, (int64_t)box_depth(box, shape->box, opposite(aside)) + 1 - unsure);
}

int vg3_detour_length(struct move *move, int side, enum blocker_kind kind, int aside,
                      enum blocker_kind aside_kind, int limit)
{
    const enum axis axis = axis_of(aside);
    int64_t length = 1;
    while (length <= limit) {
        const int32_t offset = (int32_t)length * direction_of(aside);
        const struct box box =
            box_shifted(move->box, axis == X ? offset : 0, axis == Y ? offset : 0);
        const struct obstacle *blocker = vg3_nearby_blocker(move, box, side, kind);
        if (!blocker) {
            break;
        }
        length += steps_past(blocker, box, aside);
    }
    struct box box = move->box;
    for (int steps = 0; steps < length; steps++, box = box_stepped(box, aside)) {
        if (length > limit || vg3_nearby_blocker(move, box, aside, aside_kind)) {
            return 0;
        }
    }
    return (int)length;
}
