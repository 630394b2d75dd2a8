/* Queries by area, and by type alone. */
#include "query.h"

static bool set_filter(struct query *query, struct vg3_ofunc *world,
                       const struct vg3_filter *filter)
{
    if (!filter) {
        return true;
    }
    query->categories = filter->categories;
    query->except = filter->except;
    return !filter->oid || !world || (query->only = type_named(world, "filter->oid", filter->oid));
}

static bool check_room(const char *name, const void *results, int capacity)
{
    if (UNLIKELY(capacity < 0 || (capacity > 0 && !results))) {
        vg3_set_error(EINVAL, "capacity is %d; pass the length of the array %s, or 0 without one",
                      capacity, name);
        return false;
    }
    return true;
}

bool vg3_begin_query(struct query *query, struct vg3_quadtree *tree,
                     const struct vg3_filter *filter, struct vg3_hit *hits, int capacity)
{
    if (UNLIKELY(!tree)) {
        vg3_set_error(IS_NULL("qdtr"));
        return false;
    }
    *query = (struct query){.tree = tree, .hits = hits, .capacity = (size_t)capacity};
    if (!check_room("hits", hits, capacity) || !set_filter(query, tree->world, filter)) {
        return false;
    }
    struct layer *layer = query->only ? known_layer(tree, query->only) : NULL;
    (*(layer ? &layer->queries : &tree->queries))++;
    return true;
}

/* The usual few results are put in order before any is written, by counting for each how many are
 * older. That takes more steps than a sort, but no branch that could be mispredicted. */
enum { FEW = 64 };

struct haul {
    struct query query;
    size_t count;
    const struct entry *entries[FEW];
    int32_t ages[FEW + 4];
};

static void offer_by_age(struct query *query, const struct entry *entry)
{
    query_offer(query, (struct vg3_hit){.id = entry->id, .rect = rect_of(entry->box)});
}

static void spill(struct haul *haul)
{
    while (haul->count > 0) {
        offer_by_age(&haul->query, haul->entries[--haul->count]);
    }
}

ALWAYS_INLINE bool haul_in_any(struct entry *entry, void *context)
{
    struct haul *haul = context;
    if (UNLIKELY(haul->count == FEW)) {
        spill(haul);
    }
    haul->entries[haul->count] = entry;
    haul->ages[haul->count++] = (int32_t)(entry->id ^ 0x80000000U);
    return true;
}

static bool haul_in_wanted(struct entry *entry, void *context)
{
    struct haul *haul = context;
    haul_in_any(entry, haul);
    haul->count -= !query_wants(&haul->query, entry);
    return true;
}

static void write_by_age(struct haul *haul)
{
    const size_t count = haul->count;
    quad_store(&haul->ages[count], (quad){0} + INT32_MAX);
    int32_t ranks[FEW];
    for (size_t first = 0; first < count; first += 4) {
        const quad ages = quad_at(&haul->ages[first]);
        quad older = {0};
        for (size_t other = 0; other < count; other += 4) {
            const quad others = quad_at(&haul->ages[other]);
            older -= (others < ages) + (SHUFFLED(others, 1, 2, 3, 0) < ages) +
                     (SHUFFLED(others, 2, 3, 0, 1) < ages) + (SHUFFLED(others, 3, 0, 1, 2) < ages);
        }
        quad_store(&ranks[first], older);
    }
    for (size_t at = 0; at < count; at++) {
        struct vg3_hit *hit = &haul->query.hits[ranks[at]];
        *hit = (struct vg3_hit){.id = haul->entries[at]->id};
        quad_store_rect(&hit->rect, quad_at(&haul->entries[at]->box));
    }
}

int VG3_query_rect(struct vg3_quadtree *qdtr, struct vg3_rect rect, const struct vg3_filter *filter,
                   struct vg3_hit *hits, int capacity)
{
    struct haul haul;
    struct query *query = &haul.query;
    if (!rect_is_valid(rect, 0)) {
        return vg3_refuse_rect("rect", rect);
    }
    if (!vg3_begin_query(query, qdtr, filter, hits, capacity)) {
        return -1;
    }
    haul.count = 0;
    const struct box box = box_of(rect);
    if (!filter && qdtr->world && !qdtr->world->moves && !qdtr->removed && !qdtr->elsewhere) {
        index_search(&qdtr->shared, &box, &query->hint, haul_in_any, &haul);
    } else {
        query_search(query, box, haul_in_wanted, &haul);
    }
    if (LIKELY(query->found == 0 && haul.count <= query->capacity)) {
        write_by_age(&haul);
        return (int)haul.count;
    }
    spill(&haul);
    hits_sort(hits, query_kept(query));
    return (int)query->found;
}

static bool offer_by_height(struct entry *entry, void *query)
{
    if (query_wants(query, entry)) {
        const uint64_t height = (uint64_t)draw_rank(entry->object) << 32 | entry->id;
        query_offer(query, (struct vg3_hit){.id = entry->id,
                                            .rect = rect_of(entry->box),
                                            .distance = (int64_t)(height ^ INT64_MAX)});
    }
    return true;
}

int VG3_query_point(struct vg3_quadtree *qdtr, struct vg3_point point,
                    const struct vg3_filter *filter, struct vg3_hit *hits, int capacity)
{
    struct query query;
    if (!check_point("point", point) || !vg3_begin_query(&query, qdtr, filter, hits, capacity)) {
        return -1;
    }
    query_search(&query, (struct box){{point.x, point.y}, {point.x, point.y}}, offer_by_height,
                 &query);
    hits_sort(hits, query_kept(&query));
    for (size_t at = 0; at < query_kept(&query); at++) {
        hits[at].distance = 0;
    }
    return (int)query.found;
}

static bool id_is_before(const unsigned int *a, const unsigned int *b)
{
    return *a < *b;
}

DEFINE_HEAP(ids, unsigned int, id_is_before)

/* Adds a type's oldest to the oldest so far, which are a heap once there are `capacity` of them. */
static size_t add_oldest(const struct query *query, const struct type *type, unsigned int *ids,
                         size_t kept)
{
    for (const struct vg3_ofunc_object *object = type->oldest; object;
         object = instance_of(object)->newer) {
        const uint32_t id = id_of(object);
        if (id == query->except) {
            continue;
        }
        if (kept < query->capacity) {
            ids[kept++] = id;
            if (kept == query->capacity) {
                ids_heapify(ids, kept);
            }
        } else if (kept > 0 && id < ids[0]) {
            ids[0] = id;
            ids_sink(ids, kept, 0);
        } else {
            break;
        }
    }
    return kept;
}

static void list_one_type(const struct query *query, unsigned int *ids, size_t count)
{
    for (const struct vg3_ofunc_object *object = query->only->oldest; count > 0;
         object = instance_of(object)->newer) {
        if (id_of(object) != query->except) {
            *ids++ = id_of(object);
            count--;
        }
    }
}

static void list_from_roster(const struct query *query, const struct roster *roster,
                             unsigned int *ids)
{
    size_t kept = 0;
    for (size_t at = 0; at < roster->objects.count && kept < query->capacity; at++) {
        const struct vg3_ofunc_object *object = roster->objects.items[at];
        if (object && roster->ids.items[at] != query->except &&
            (!query->categories || query_wants_type(query, type_of(object)))) {
            ids[kept++] = roster->ids.items[at];
        }
    }
}

int VG3_query_all(struct vg3_ofunc *ofstruct, const struct vg3_filter *filter, unsigned int *ids,
                  int capacity)
{
    struct query query = {.capacity = (size_t)capacity};
    if (!ofstruct) {
        return FAIL(IS_NULL("ofstruct"));
    }
    if (!check_room("ids", ids, capacity) || !set_filter(&query, ofstruct, filter)) {
        return -1;
    }
    const struct type *const *types =
        query.only ? &query.only : (const struct type *const *)ofstruct->registry.types.items;
    const size_t type_count = query.only ? 1 : ofstruct->registry.types.count;
    const struct vg3_ofunc_object *excepted = find_listed(ofstruct, query.except);
    size_t total = 0;
    for (size_t at = 0; at < type_count; at++) {
        if (query_wants_type(&query, types[at])) {
            total += types[at]->population - (excepted && type_of(excepted) == types[at]);
        }
    }
    if (query.only) {
        list_one_type(&query, ids, MIN(total, query.capacity));
    } else if (total >= ofstruct->roster.objects.count / 16) {
        /* Going through everyone is cheaper than sorting so many. */
        list_from_roster(&query, &ofstruct->roster, ids);
    } else {
        size_t kept = 0;
        for (size_t at = 0; at < type_count; at++) {
            kept = query_wants_type(&query, types[at]) ? add_oldest(&query, types[at], ids, kept)
                                                       : kept;
        }
        ids_sort(ids, kept);
    }
    return (int)total;
}
