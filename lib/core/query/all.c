/* VG3_query_all: the query by type alone, which needs no tree. */
#include "core/query/query.h"

static bool id_is_before(const unsigned int *a, const unsigned int *b)
{
    return *a < *b;
}

DEFINE_HEAP(ids, unsigned int, id_is_before)

/* Adds an id to the oldest so far, which are a heap once there are `capacity` of them. Returns
 * false if it is too young. */
static bool offer_id(const struct query *query, uint32_t id, unsigned int *ids, size_t *kept)
{
    if (id == query->except) {
        return true;
    }
    if (*kept < query->capacity) {
        ids[(*kept)++] = id;
        if (*kept == query->capacity) {
            ids_heapify(ids, *kept);
        }
        return true;
    }
    if (*kept == 0 || id > ids[0]) {
        return false;
    }
    ids[0] = id;
    ids_sink(ids, *kept, 0);
    return true;
}

static size_t add_oldest(const struct query *query, const struct type *type, unsigned int *ids,
                         size_t kept)
{
    const struct vg3_ofunc_object *object = type->oldest;
    while (object && offer_id(query, id_of(object), ids, &kept)) {
        object = instance_of(object)->newer;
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

/* Adds the cells to the `total` instances, whose oldest are in `ids`. Returns the new total. */
static size_t add_cells(const struct query *query, const struct vg3_ofunc *world, unsigned int *ids,
                        size_t total)
{
    size_t kept = MIN(total, query->capacity);
    struct entry excepted;
    total -= vg3_cell_entry(world, query->except, &excepted) &&
             query_wants_type(query, type_of(excepted.object));
    if (kept == query->capacity) {
        ids_heapify(ids, kept);
    }
    bool has_room = query->capacity > 0;
    for (size_t number = 0; number < grid_count(world->grids); number++) {
        const struct grid *grid = grid_at(world->grids, number);
        size_t left = 0;
        for (size_t at = 1; at < grid->view.kind_count; at++) {
            const struct cell_kind *kind = &grid->kinds[at];
            left += kind->count > 0 && query_wants_type(query, kind_type(kind)) ? kind->count : 0;
        }
        total += left;
        for (uint32_t at = 0; left > 0 && has_room; at++) {
            if (grid->cells[at] &&
                query_wants_type(query, kind_type(&grid->kinds[grid->cells[at]]))) {
                has_room = offer_id(query, grid->view.first_id + at, ids, &kept);
                left--;
            }
        }
    }
    ids_sort(ids, kept);
    return total;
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
    if (UNLIKELY(grid_count(ofstruct->grids) > 0) &&
        (!query.only || cell_type_of(query.only)->cells > 0)) {
        total = add_cells(&query, ofstruct, ids, total);
    }
    return (int)MIN(total, INT32_MAX);
}
