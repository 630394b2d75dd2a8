#include "core/paths/walls.h"

#include "core/objects/responses.h"
#include "core/space/tree_search.h"

void vg3_find_walls(struct type_set *walls, const struct type *mover, const struct type *target,
                    uint32_t categories)
{
    const struct registry *registry = mover->world->registry;
    *walls = (struct type_set){0};
    for (size_t at = 0; at < registry->registered.count; at++) {
        const struct type *type = registry->registered.items[at];
        const struct pair *pair = pair_of(mover, type);
        const bool rests =
            !type->functions.f_run && !type->functions.moves && !type->functions.movable;
        if (pair && is_solid_response(pair->functions.response) && type != mover &&
            type != target && (rests || (type->functions.categories & categories))) {
            walls->words[type->number / 64] |= UINT64_C(1) << type->number % 64;
        }
    }
}

struct wall_search {
    const struct type_set *walls;
    item_visitor *visit;
    void *context;
};

static bool visit_if_wall(struct item *item, void *context)
{
    const struct entry *entry = entry_of(item);
    const struct wall_search *search = context;
    return !has_type(search->walls, entry->layer->type) || entry == entry->tree->removed ||
           search->visit(item, search->context);
}

bool vg3_search_walls(struct vg3_quadtree *tree, const struct type_set *walls, struct box box,
                      item_visitor *visit, void *context)
{
    struct wall_search search = {walls, visit, context};
    uint32_t start_bucket = 0;
    /* Most often all walls are cells, and a search of the tree would only find a crowd. */
    for (size_t at = 0; at < tree->layers.count; at++) {
        const struct layer *layer = tree->layers.items[at];
        if (layer && layer->entries.count > 0 && has_type(walls, layer->type)) {
            tree->everything[FOR_ALL].queries++;
            if (!search_selection(&tree->everything[FOR_ALL], &box, &start_bucket, visit_if_wall,
                                  &search)) {
                return false;
            }
            break;
        }
    }
    return vg3_search_cells(tree, NULL, &box, visit_if_wall, &search);
}

static bool is_overlapped(struct item *item, void *box)
{
    return box_overlaps(item->box, *(const struct box *)box);
}

bool vg3_meets_no_wall(struct vg3_quadtree *tree, const struct type_set *walls, struct box from,
                       struct box to)
{
    return vg3_search_walls(tree, walls, box_union(from, to), is_overlapped, &from);
}
