#include "core/crowd/crowd.h"

#include "core/events/timers.h"
#include "core/space/tree.h"

static bool gives_way(const struct type *type, const struct type *other)
{
    const struct pair *pair = known_pair(type, other);
    return pair && (pair->functions.response == VGAG3_CROWD ||
                    (pair->functions.response == VGAG3_GIVE_WAY && pair->first == type));
}

static bool has_crowd_pair(const struct registry *registry, const struct type *type)
{
    for (size_t at = 0; at < type->pairs.count; at++) {
        const struct type *other = registry->types.items[at];
        if (gives_way(type, other) || gives_way(other, type)) {
            return true;
        }
    }
    return false;
}

static bool behave_alike(const struct crowd *crowd, const struct type *a, const struct type *b)
{
    for (size_t at = 0; at < crowd->types.count; at++) {
        const struct type *other = crowd->types.items[at].type;
        if (gives_way(a, other) != gives_way(b, other) ||
            gives_way(other, a) != gives_way(other, b)) {
            return false;
        }
    }
    return true;
}

static bool group_types(struct crowd *crowd, const struct registry *registry)
{
    crowd->types.count = 0;
    for (size_t at = 0; at < registry->types.count; at++) {
        if (has_crowd_pair(registry, registry->types.items[at])) {
            if (!ARRAY_ROOM(crowd->types)) {
                return false;
            }
            ARRAY_PUSH(crowd->types, (struct crowd_type){registry->types.items[at], 0});
        }
    }
    struct crowd_type *types = crowd->types.items;
    for (size_t at = 0; at < crowd->types.count; at++) {
        size_t first = 0;
        while (first < at && (types[first].group != first ||
                              !behave_alike(crowd, types[first].type, types[at].type))) {
            first++;
        }
        types[at].group = first;
    }
    crowd->are_types_current = true;
    return true;
}

/* A body's longer side is above 2^(class - 1), and at most 2^class. */
enum { SIZE_CLASSES = 14 };

static inline int size_class(struct box box)
{
    const uint32_t longer = (uint32_t)((box.hi[X] - box.lo[X]) | (box.hi[Y] - box.lo[Y]));
    return 31 - __builtin_clz(2 * longer + 1);
}

/* The bodies of one group that are in no set yet. */
struct unsorted {
    struct crowd_body *bodies;
    size_t count;
    size_t by_class[SIZE_CLASSES];
};

/* A sixth of a body's side on each side is its room, so that it makes way before it overlaps. */
static inline struct crowd_body body_of(struct box box, uint32_t position)
{
    const uint16_t x = (uint16_t)((body_side(box, X) + 4) / 6);
    const uint16_t y = (uint16_t)((body_side(box, Y) + 4) / 6);
    return (struct crowd_body){
        {{box.lo[X] - x, box.lo[Y] - y}, {box.hi[X] + x, box.hi[Y] + y}}, position, {x, y}};
}

/* Rooms must lie within the limits too, or their distances would overflow. */
static inline bool can_be_in_crowd(const struct box *box)
{
    return MAX(body_side(*box, X), body_side(*box, Y)) <= MAX_BODY_SIDE &&
           (LIKELY(!vec4_any(vec4_near_limits(vec4_load(box)))) ||
            rect_is_valid(rect_of(*box), MAX_BODY_SIDE));
}

static void gather_layer(struct unsorted *unsorted, const struct layer *layer,
                         uint32_t first_position)
{
    enum { FETCH_AHEAD = 16 };
    struct entry *const *entries = layer->entries.items;
    const size_t count = layer->entries.count;
    for (size_t at = 0; at < count; at++) {
        const struct entry *ahead = entries[MIN(at + FETCH_AHEAD, count - 1)];
        __builtin_prefetch(ahead);
        __builtin_prefetch(&ahead->next);
        const struct entry *entry = entries[at];
        if (entry != layer->tree->removed && can_be_in_crowd(&entry->item.box)) {
            const struct crowd_body body =
                body_of(entry->item.box, instance_of(entry->object)->position - first_position);
            unsorted->by_class[size_class(body.box)]++;
            unsorted->bodies[unsorted->count++] = body;
        }
    }
}

/* Takes the most common size class to the front, with each neighbouring one that is not rare, as
 * the largest body sets the size of the cells. Returns how many those are. */
static size_t take_similar(struct unsorted *unsorted)
{
    enum { RARE = 8 };
    size_t *by_class = unsorted->by_class;
    int common = 0;
    for (int size = 1; size < SIZE_CLASSES; size++) {
        common = by_class[size] > by_class[common] ? size : common;
    }
    const int least = MAX(common - 1, 0);
    const int most =
        common + (common + 1 < SIZE_CLASSES && by_class[common + 1] * RARE > by_class[common]);
    size_t count = 0;
    for (int size = least; size <= most; size++) {
        count += by_class[size];
        by_class[size] = 0;
    }
    for (size_t at = 0, taken = 0; taken < count && count < unsorted->count; at++) {
        const struct crowd_body body = unsorted->bodies[at];
        if (size_class(body.box) >= least && size_class(body.box) <= most) {
            unsorted->bodies[at] = unsorted->bodies[taken];
            unsorted->bodies[taken++] = body;
        }
    }
    return count;
}

static bool sort_group(struct crowd *crowd, const struct vg3_quadtree *tree, size_t group)
{
    struct unsorted unsorted = {.bodies = crowd->unsorted.items};
    for (size_t at = group; at < crowd->types.count; at++) {
        const struct layer *layer = known_layer(tree, crowd->types.items[at].type);
        if (layer && crowd->types.items[at].group == group) {
            gather_layer(&unsorted, layer, crowd->first_position);
        }
    }
    while (unsorted.count > 0) {
        if (crowd->set_count == crowd->sets.count) {
            if (!ARRAY_ROOM(crowd->sets)) {
                return false;
            }
            ARRAY_PUSH(crowd->sets, (struct crowd_set){0});
        }
        struct crowd_set *set = &crowd->sets.items[crowd->set_count++];
        const size_t count = take_similar(&unsorted);
        set->type = crowd->types.items[group].type;
        if (!vg3_sort_bodies(&set->bodies, unsorted.bodies, count)) {
            return false;
        }
        unsorted.bodies += count;
        unsorted.count -= count;
    }
    return true;
}

static void cover_sets(struct crowd *crowd)
{
    for (size_t i = 0; i < crowd->set_count; i++) {
        for (size_t j = 0; j < crowd->set_count; j++) {
            /* Its own set comes first, so that a pile is buried before it searches others. */
            const struct crowd_set *set = &crowd->sets.items[i];
            const struct crowd_set *others = &crowd->sets.items[(i + j) % crowd->set_count];
            if (gives_way(set->type, others->type)) {
                vg3_add_covers(&set->bodies, &others->bodies, !gives_way(others->type, set->type),
                               crowd->covers.items);
            }
        }
    }
}

bool vg3_find_covers(struct vg3_ofunc *world)
{
    struct crowd *crowd = world->crowd;
    const struct vg3_quadtree *tree = main_tree(world);
    if (!crowd->are_types_current && !group_types(crowd, world->registry)) {
        return false;
    }
    size_t total = 0;
    uint32_t first = UINT32_MAX;
    uint32_t last = 0;
    for (size_t at = 0; at < crowd->types.count; at++) {
        const struct type *type = crowd->types.items[at].type;
        if (type->oldest) {
            total += type->instance_count;
            first = MIN(first, instance_of(type->oldest)->position);
            last = MAX(last, instance_of(type->newest)->position);
        }
    }
    if (total == 0 || !tree) {
        return true;
    }
    const size_t span = (size_t)(last - first) + 1;
    if (!ARRAY_RESERVE(crowd->unsorted, total) || !ARRAY_RESERVE(crowd->covers, span)) {
        return false;
    }
    crowd->first_position = first;
    crowd->set_count = 0;
    for (size_t at = 0; at < crowd->types.count; at++) {
        if (crowd->types.items[at].group == at && !sort_group(crowd, tree, at)) {
            return false;
        }
    }
    memset(crowd->covers.items, 0, span * sizeof *crowd->covers.items);
    crowd->covers.count = span;
    crowd->step = world->clock->step_count;
    world->space->has_crowd = true;
    cover_sets(crowd);
    return true;
}

void vg3_crowd_free(struct crowd *crowd)
{
    for (size_t at = 0; at < crowd->sets.count; at++) {
        vg3_body_set_free(&crowd->sets.items[at].bodies);
    }
    free(crowd->sets.items);
    free(crowd->unsorted.items);
    free(crowd->types.items);
    free(crowd->covers.items);
}
