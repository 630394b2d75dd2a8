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

int vg3_detour_length(struct move *move, int side, enum blocker_kind kind, int aside,
                      enum blocker_kind aside_kind, int limit)
{
    struct box box = move->box;
    for (int steps = 1; steps <= limit && !vg3_nearby_blocker(move, box, aside, aside_kind);
         steps++) {
        box = box_stepped(box, aside);
        if (!vg3_nearby_blocker(move, box, side, kind)) {
            return steps;
        }
    }
    return 0;
}
