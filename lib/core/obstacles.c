/* Finding the obstacles near a move, and keeping them up to date. */
#include <stdlib.h>

#include "stepper.h"

static inline bool gather_one(struct entry *entry, void *context)
{
    struct move *move = context;
    const struct pair *pair = obstacle_pair(entry, move->mover);
    if (pair && instance_of(entry->object)->passed_at_depth != move->depth) {
        struct vg3_ofunc *world = move->world;
        if (!ARRAY_ROOM(world->obstacles)) {
            move->is_out_of_memory = true;
            return false;
        }
        ARRAY_PUSH(world->obstacles,
                   (struct obstacle){shape_of(entry), entry->id, entry->object, pair, 0});
    }
    move->layer->strangers +=
        type_of(entry->object) == move->layer->type && !pair && entry->object != move->mover;
    return ++move->seen <= move->seen_limit;
}

ALWAYS_INLINE bool gather(struct move *move, struct entry *own, quad area, size_t limit)
{
    const size_t seen_before = move->seen;
    move->seen = 0;
    move->seen_limit = limit;
    move->is_stale = !search_near_entry(move->tree, own, move->layer->type, area, gather_one, move);
    if (UNLIKELY(move->layer->strangers > move->layer->stranger_limit)) {
        vg3_layer_weigh_strangers(move->layer);
    }
    move->seen = move->is_stale ? seen_before : move->seen;
    move->are_fresh = true;
    quad_store(&move->area, area);
    return !move->is_stale;
}

bool vg3_gather(struct move *move, const struct box *area, size_t limit)
{
    move->world->obstacles.count = move->first_obstacle;
    move->layer->moves++;
    return gather(move, entry_in(move->tree, move->mover), quad_at(area), limit);
}

/* A search leaves the hint at one of the leaves on the way, and the next move needs the last. */
ALWAYS_INLINE void renew_hint(struct entry *own)
{
    const struct index *index = &own->tree->shared;
    if (own->layer->home != SHARED &&
        quad_any(leaves_cell(&index->buckets[own->hint], quad_at(&own->box)))) {
        own->hint = index->nodes.items[vg3_index_node_around(index, &own->box, own->hint)].bucket;
    }
}

enum survey vg3_survey(struct move *move, struct entry *own, int32_t x, int32_t y, enum gait gait)
{
    enum { SURVEY_LIMIT = 256 };
    struct vg3_ofunc *world = move->layer->tree->world;
    move->world = world;
    move->tree = move->layer->tree;
    move->first_obstacle = world->obstacles.count;
    move->depth = (uint16_t)(world->depth + 1);
    move->seen = 0;
    move->is_stale = true;
    move->is_out_of_memory = false;
    if (UNLIKELY(gait == SHOVE || MAX(abs(x), abs(y)) > FIRST_REACH)) {
        quad_store(&move->area, quad_at(&move->box));
        return NEEDS_STEPPER;
    }
    const quad offset = quad_twice(x, y);
    const quad path = quad_swept(quad_at(&move->box), offset) + path_margin(gait);
    if (!gather(move, own, path, SURVEY_LIMIT) || world->obstacles.count > move->first_obstacle) {
        return NEEDS_STEPPER;
    }
    if (LIKELY(own)) {
        move_entry(own, quad_at(&move->box) + offset);
        renew_hint(own);
    } else {
        move->layer->moves++;
    }
    return ARRIVED;
}

bool vg3_refresh(const struct move *move, struct obstacle *obstacle)
{
    obstacle->object = find_listed(move->world, obstacle->id);
    const struct entry *entry = obstacle->object ? entry_in(move->tree, obstacle->object) : NULL;
    if (!entry || !obstacle_pair(entry, move->mover)) {
        obstacle->id = 0;
        return false;
    }
    obstacle->shape = shape_of(entry);
    return true;
}
