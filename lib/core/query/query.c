#include "core/query/query.h"

bool vg3_set_filter(struct query *query, struct vg3_ofunc *world, const struct vg3_filter *filter)
{
    if (!filter) {
        return true;
    }
    query->categories = filter->categories;
    query->except = filter->except;
    return !filter->oid || !world || (query->only = type_named(world, "filter->oid", filter->oid));
}

bool vg3_check_capacity(const char *name, const void *results, int capacity)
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
    if (!check_is_tree(tree)) {
        return false;
    }
    *query = (struct query){.tree = tree, .hits = hits, .capacity = (size_t)capacity};
    if (!vg3_check_capacity("hits", hits, capacity) ||
        !vg3_set_filter(query, tree->world, filter)) {
        return false;
    }
    struct layer *layer = query->only ? known_layer(tree, query->only) : NULL;
    (*(layer ? &layer->queries : &tree->queries))++;
    return true;
}
