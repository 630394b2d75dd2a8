#include "core/query/query.h"

enum { HANDFUL = 8 }; /* a type with no more entries is not worth a search */

bool vg3_set_filter(struct query *query, struct vg3_ofunc *world, const struct vg3_filter *filter)
{
    if (!filter) {
        return true;
    }
    query->categories = filter->categories;
    query->except = filter->except;
    query->by_rect = filter->by_rect;
    query->is_round = filter->round;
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

static struct selection *selection_for(const struct query *query, enum purpose purpose)
{
    struct vg3_quadtree *tree = query->tree;
    if (query->only) {
        struct layer *layer = known_layer(tree, query->only);
        return layer && query_wants_type(query, query->only) ? &layer->alone[purpose] : NULL;
    }
    return query->categories ? vg3_select_categories(tree, query->categories, purpose)
                             : &tree->everything[purpose];
}

static void choose_way(struct query *query, enum purpose purpose)
{
    struct selection *selection = query->selection = selection_for(query, purpose);
    query->way = BY_SCAN;
    query->seen_limit = SIZE_MAX;
    if (!selection) {
        return;
    }
    selection->queries++;
    if (query->only && known_layer(query->tree, query->only)->entries.count <= HANDFUL) {
        return;
    }
    choose_index_or_layers(query);
}

void vg3_restart_query(struct query *query)
{
    struct selection *selection = query->selection;
    vg3_count_selection(selection);
    if (cost_of_scan(selection) > 2 * query->seen_limit) {
        query->seen_limit = cost_of_scan(selection);
    } else {
        selection->waste += (int64_t)(query->seen + cost_of_scan(selection));
        query->way = BY_SCAN;
        query->seen_limit = SIZE_MAX;
    }
    query->seen = query->found = 0;
}

bool vg3_begin_any_query(struct query *query, enum purpose purpose, struct vg3_quadtree *tree,
                         const struct vg3_filter *filter, struct vg3_hit *hits, int capacity)
{
    if (!check_is_tree(tree)) {
        return false;
    }
    clear_query(query, tree, hits, capacity);
    if (!vg3_check_capacity("hits", hits, capacity) ||
        !vg3_set_filter(query, tree->world, filter)) {
        return false;
    }
    choose_way(query, purpose);
    return true;
}

uint32_t vg3_wanted_cell_types(const struct query *query)
{
    if (query->only || !query->categories) {
        return query->only ? type_bit(query->only) : UINT32_MAX;
    }
    const struct grids *grids = query->tree->world->grids;
    uint32_t types = 0;
    for (size_t at = 0; at < grids->by_type.count; at++) {
        const struct cell_type *cells = grids->by_type.items[at];
        types |= cells && query_wants_type(query, cells->type) ? type_bit(cells->type) : 0;
    }
    return types;
}

void vg3_search_wanted_cells(const struct query *query, const struct box *box, item_visitor *visit,
                             void *context)
{
    vg3_search_cell_types(query->tree, vg3_wanted_cell_types(query), box, visit, context);
}
