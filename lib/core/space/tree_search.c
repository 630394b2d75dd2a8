#include "core/space/tree_search.h"

#include "core/space/flat_search.h"

static bool is_wanted(const struct layer *layer, const struct selection *selection)
{
    return layer->entries.count > 0 && selects(selection, layer->type);
}

/* Before a search, moves the flat arrays whose scans have cost too much into the shared quadtree.
 */
static void review_scans(struct selection *selection)
{
    struct layer *next = NULL;
    for (struct layer *layer = selection->tree->unshared; layer; layer = next) {
        next = layer->next_unshared;
        if (!is_wanted(layer, selection)) {
            selection->waste++;
        } else if (layer->storage == FLAT_ARRAY) {
            vg3_layer_review_scans(layer);
        }
    }
}

static bool scan_flat_layers(const struct selection *selection, const struct box *box,
                             item_visitor *visit, void *context)
{
    for (struct layer *layer = selection->tree->unshared; layer; layer = layer->next_unshared) {
        if (layer->storage == FLAT_ARRAY && is_wanted(layer, selection) &&
            !vg3_search_flat(layer, box, visit, context)) {
            return false;
        }
    }
    return true;
}

static bool wants_separate(const struct selection *selection)
{
    const struct layer *layer = selection->tree->unshared;
    while (layer && !(layer->storage == SEPARATE_QUADTREE && is_wanted(layer, selection))) {
        layer = layer->next_unshared;
    }
    return layer != NULL;
}

static bool wants_shared(const struct selection *selection)
{
    return !selection->only ||
           known_layer(selection->tree, selection->only)->storage == SHARED_QUADTREE;
}

static bool may_want_unshared(const struct selection *selection)
{
    return selection->tree->unshared &&
           (!selection->mover ||
            known_layer(selection->tree, selection->mover)->has_unshared_partners);
}

static bool add_to_list(struct item *item, void *context)
{
    struct item_list *list = context;
    list->items[list->count] = item;
    return ++list->count <= MAX_LISTED;
}

ALWAYS_INLINE bool search_quadtree(struct selection *selection, const struct quadtree *quadtree,
                                   const struct box *box, uint32_t *start_bucket,
                                   item_visitor *visit, void *context)
{
    return visit == add_to_list
               ? vg3_quadtree_list(quadtree, box, start_bucket, &selection->waste, context)
               : vg3_quadtree_search(quadtree, box, start_bucket, &selection->waste, visit,
                                     context);
}

ALWAYS_INLINE bool search_layers(struct selection *selection, const struct box *box,
                                 uint32_t *start_bucket, item_visitor *visit, void *context)
{
    const struct vg3_quadtree *tree = selection->tree;
    if (may_want_unshared(selection)) {
        review_scans(selection);
        uint32_t no_bucket = 0;
        if ((wants_separate(selection) &&
             !search_quadtree(selection, &tree->separate, box, &no_bucket, visit, context)) ||
            !scan_flat_layers(selection, box, visit, context)) {
            return false;
        }
        if (!wants_shared(selection)) {
            return true;
        }
    }
    return search_quadtree(selection, &tree->shared, box, start_bucket, visit, context);
}

bool vg3_search_layers(struct selection *selection, const struct box *box, uint32_t *start_bucket,
                       item_visitor *visit, void *context)
{
    return search_layers(selection, box, start_bucket, visit, context);
}

bool vg3_list_layers(struct selection *selection, const struct box *box, uint32_t *start_bucket,
                     struct item_list *list)
{
    list->count = 0;
    return search_layers(selection, box, start_bucket, add_to_list, list);
}

void vg3_search_layers_near(struct selection *selection, struct vg3_point point,
                            const int64_t *reach, const struct box *box, item_visitor *visit,
                            void *context)
{
    const struct vg3_quadtree *tree = selection->tree;
    review_scans(selection);
    if ((!wants_shared(selection) ||
         vg3_quadtree_search_near(&tree->shared, point, reach, box, visit, context)) &&
        (!wants_separate(selection) ||
         vg3_quadtree_search_near(&tree->separate, point, reach, box, visit, context))) {
        scan_flat_layers(selection, box, visit, context);
    }
}

bool vg3_scan_selection(const struct selection *selection, const struct box *box,
                        item_visitor *visit, void *context)
{
    const struct vg3_quadtree *tree = selection->tree;
    const size_t first = selection->only ? selection->only->number : 0;
    const size_t end = selection->only ? first + 1 : tree->layers.count;
    for (size_t number = first; number < end; number++) {
        const struct layer *layer = tree->layers.items[number];
        const size_t count = layer && selects(selection, layer->type) ? layer->entries.count : 0;
        for (size_t at = 0; at < count; at++) {
            struct item *item = &layer->entries.items[at]->item;
            if (vec4_overlaps(&item->box, vec4_load(box)) && !visit(item, context)) {
                return false;
            }
        }
    }
    return true;
}

bool vg3_search_partners(struct vg3_quadtree *tree, const struct type *type, const struct box *box,
                         uint32_t *start_bucket, item_visitor *visit, void *context)
{
    struct layer *layer = known_layer(tree, type);
    return search_selection(LIKELY(layer) ? &layer->partners : &tree->everything[FOR_ALL], box,
                            start_bucket, visit, context);
}
