/* VG3_query_all: the query by type alone, which needs no tree. */
#include "core/query/query.h"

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

static void list_from_all(const struct query *query, const struct instance_list *list,
                          unsigned int *ids)
{
    size_t kept = 0;
    for (size_t at = 0; at < list->objects.count && kept < query->capacity; at++) {
        const struct vg3_ofunc_object *object = list->objects.items[at];
        if (object && list->ids.items[at] != query->except &&
            (!query->categories || query_wants_type(query, type_of(object)))) {
            ids[kept++] = list->ids.items[at];
        }
    }
}

int VG3_query_all(struct vg3_ofunc *ofstruct, const struct vg3_filter *filter, unsigned int *ids,
                  int capacity)
{
    struct query query = {.capacity = (size_t)capacity};
    if (!check_world(ofstruct)) {
        return -1;
    }
    if (!vg3_check_capacity("ids", ids, capacity) || !vg3_set_filter(&query, ofstruct, filter)) {
        return -1;
    }
    const struct type *const *types =
        query.only ? &query.only : (const struct type *const *)ofstruct->registry->types.items;
    const size_t type_count = query.only ? 1 : ofstruct->registry->types.count;
    const struct vg3_ofunc_object *excepted = find_listed(ofstruct, query.except);
    size_t total = 0;
    for (size_t at = 0; at < type_count; at++) {
        if (query_wants_type(&query, types[at])) {
            total += types[at]->instance_count - (excepted && type_of(excepted) == types[at]);
        }
    }
    if (query.only) {
        list_one_type(&query, ids, MIN(total, query.capacity));
    } else if (total >= ofstruct->instances->objects.count / 16) {
        /* Going through everyone is cheaper than sorting so many. */
        list_from_all(&query, ofstruct->instances, ids);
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
