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
    struct box corners; /* holds the top left pixel of each rectangle */
    size_t by_class[SIZE_CLASSES];
    uint32_t largest[SIZE_CLASSES][2];
};

/* Gathers the entries of a layer from `at` on that have the size of that one and lie among the
 * corners so far, as mostly all do. Returns where it ended. */
static size_t gather_one_size(struct unsorted *unsorted, const struct layer *layer, size_t at,
                              const struct crowd *crowd)
{
    enum { FETCH_AHEAD = 32 };
    struct entry *const *entries = layer->entries.items;
    const size_t count = layer->entries.count;
    const struct box first = entries[at]->item.box;
    const struct box corner = box_of_vec4(vec4_corner(vec4_of(first)));
    /* A set's bounds must lie within the limits too, or distances in it would overflow. */
    if (MAX(body_side(first, X), body_side(first, Y)) > MAX_BODY_SIDE ||
        entries[at] == layer->tree->removed || !rect_is_valid(rect_of(corner), 5 * MAX_BODY_SIDE)) {
        return at + 1;
    }
    const uint16_t x = margin_of(body_side(first, X));
    const uint16_t y = margin_of(body_side(first, Y));
    const vec4 margins = {-x, -y, x, y};
    const uint32_t scale =
        ((uint32_t)WHOLE << 16) / body_area(box_of_vec4(vec4_of(first) + margins));
    const struct sizing sizing = {{x, y}, {(uint16_t)(scale >> 16), (uint16_t)scale}};
    unsorted->corners = box_union(unsorted->corners, corner);
    const vec4 size = vec4_corner_and_reach(vec4_of(first));
    const vec4 corners = vec4_of(unsorted->corners);
    const struct vec4_range alike =
        vec4_range_of(MIXED(corners, size, 0, 1, 6, 7), MIXED(corners, size, 2, 3, 6, 7));
    const struct entry *removed = layer->tree->removed;
    const uint32_t first_position = crowd->first_position;
    bool *const is_unmoved = crowd->is_unmoved.items;
    struct crowd_body *const begin = unsorted->bodies + unsorted->count;
    struct crowd_body *body = begin;
    vec4 box = vec4_of(first);
    const struct entry *entry = entries[at];
    do {
        if (LIKELY(at + FETCH_AHEAD < count)) {
            __builtin_prefetch(entries[at + FETCH_AHEAD]);
            __builtin_prefetch(&entries[at + FETCH_AHEAD]->in_layer);
            __builtin_prefetch(&entries[at + FETCH_AHEAD]->next + 1);
        }
        const uint32_t position = instance_of(entry->object)->position - first_position;
        vec4_store(&body->box, box + margins);
        body->position = position;
        memcpy(&body++->sizing, &sizing, sizeof sizing);
        is_unmoved[position] = true;
        if (UNLIKELY(++at == count || (entry = entries[at]) == removed)) {
            break;
        }
        box = vec4_load(&entry->item.box);
    } while (LIKELY(!vec4_any_true(vec4_outside(vec4_corner_and_reach(box), alike))));
    uint32_t *largest = unsorted->largest[size_class(begin->box)];
    largest[X] = MAX(largest[X], body_side(begin->box, X));
    largest[Y] = MAX(largest[Y], body_side(begin->box, Y));
    unsorted->by_class[size_class(begin->box)] += (size_t)(body - begin);
    unsorted->count += (size_t)(body - begin);
    return at;
}

/* Takes the most common size class to the front, with each neighbouring one that is not rare, as
 * the largest body sets the size of the cells. Returns how many those are. */
static size_t take_similar(struct unsorted *unsorted, struct extent *extent)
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
    *extent = (struct extent){.corners = unsorted->corners};
    for (int size = least; size <= most; size++) {
        for (enum axis axis = X; axis <= Y && by_class[size] > 0; axis++) {
            extent->largest[axis] = MAX(extent->largest[axis], unsorted->largest[size][axis]);
        }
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
    struct unsorted unsorted = {.bodies = crowd->unsorted.items,
                                .corners = {{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}}};
    for (size_t at = group; at < crowd->types.count; at++) {
        const struct layer *layer = known_layer(tree, crowd->types.items[at].type);
        const size_t count =
            layer && crowd->types.items[at].group == group ? layer->entries.count : 0;
        for (size_t next = 0; next < count;) {
            next = gather_one_size(&unsorted, layer, next, crowd);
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
        struct extent extent;
        const size_t count = take_similar(&unsorted, &extent);
        set->type = crowd->types.items[group].type;
        if (!vg3_sort_bodies(&set->bodies, unsorted.bodies, count, &extent)) {
            return false;
        }
        unsorted.bodies += count;
        unsorted.count -= count;
    }
    return true;
}

static void cover_sets(struct crowd *crowd)
{
    const struct crowd_set *const end = crowd->sets.items + crowd->set_count;
    for (const struct crowd_set *set = crowd->sets.items; set < end; set++) {
        /* Its own set comes first, so that a pile is buried before it searches others. */
        vg3_find_own_covers(&set->bodies, gives_way(set->type, set->type), crowd->covers.items);
        for (const struct crowd_set *others = crowd->sets.items; others < end; others++) {
            if (others != set && gives_way(set->type, others->type)) {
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
    if (!ARRAY_RESERVE(crowd->unsorted, total) || !ARRAY_RESERVE(crowd->covers, span) ||
        !ARRAY_RESERVE(crowd->is_unmoved, span)) {
        return false;
    }
    crowd->first_position = first;
    crowd->set_count = 0;
    memset(crowd->is_unmoved.items, 0, span * sizeof *crowd->is_unmoved.items);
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
    free(crowd->is_unmoved.items);
}
