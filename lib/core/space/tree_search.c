#include "core/space/tree_search.h"

/* A type with no more entries than this is not worth a quadtree search, which finds all types. */
enum { HANDFUL = 8 };

static bool is_wanted(const struct layer *layer, struct wanted wanted)
{
    return layer->entries.count > 0 && (wanted.mover ? pair_of(wanted.mover, layer->type) != NULL
                                                     : !wanted.only || wanted.only == layer->type);
}

static bool scan(const struct layer *layer, const struct box *box, item_visitor *visit,
                 void *context)
{
    const vec4 limits = vec4_limits(vec4_load(box));
    const struct box *boxes = layer->boxes.items;
    const size_t count = layer->entries.count;
#pragma GCC unroll 4
    for (size_t at = 0; at < count; at++) {
        if (UNLIKELY(!vec4_any(vec4_misses(&boxes[at], limits))) &&
            !visit(&layer->entries.items[at]->item, context)) {
            return false;
        }
    }
    return true;
}

void vg3_prepare_search(struct vg3_quadtree *tree, struct wanted wanted)
{
    for (struct layer *layer = tree->unshared, *next = NULL; layer; layer = next) {
        next = layer->next_unshared;
        if (layer->storage == FLAT_ARRAY && is_wanted(layer, wanted)) {
            vg3_layer_count_scan(layer);
        }
    }
}

bool vg3_scan_flat_layers(const struct vg3_quadtree *tree, const struct box *box,
                          struct wanted wanted, item_visitor *visit, void *context)
{
    for (const struct layer *layer = tree->unshared; layer; layer = layer->next_unshared) {
        if (layer->storage == FLAT_ARRAY && is_wanted(layer, wanted) &&
            !scan(layer, box, visit, context)) {
            return false;
        }
    }
    return true;
}

static bool search_unshared(struct vg3_quadtree *tree, const struct box *box, struct wanted wanted,
                            item_visitor *visit, void *context)
{
    const struct layer *layer = tree->unshared;
    while (layer && !(layer->storage == SEPARATE_QUADTREE && is_wanted(layer, wanted))) {
        layer = layer->next_unshared;
    }
    uint32_t start_bucket = 0;
    return (!layer || vg3_quadtree_search(&tree->separate, box, &start_bucket, visit, context)) &&
           vg3_scan_flat_layers(tree, box, wanted, visit, context);
}

static bool may_want_unshared(const struct vg3_quadtree *tree, struct wanted wanted)
{
    const struct layer *layer = wanted.mover ? known_layer(tree, wanted.mover) : NULL;
    return !layer || layer->has_unshared_partners;
}

bool vg3_tree_search(struct vg3_quadtree *tree, const struct box *box, struct wanted wanted,
                     uint32_t *start_bucket, item_visitor *visit, void *context)
{
    const struct layer *only = wanted.only ? known_layer(tree, wanted.only) : NULL;
    if (wanted.only && (!only || only->entries.count <= HANDFUL)) {
        for (size_t at = 0; only && at < only->entries.count; at++) {
            struct entry *entry = only->entries.items[at];
            if (box_overlaps(entry->item.box, *box) && !visit(&entry->item, context)) {
                return false;
            }
        }
        return true;
    }
    if (tree->unshared && may_want_unshared(tree, wanted)) {
        vg3_prepare_search(tree, wanted);
        if (!search_unshared(tree, box, wanted, visit, context)) {
            return false;
        }
    }
    return (only && only->storage != SHARED_QUADTREE) ||
           vg3_quadtree_search(&tree->shared, box, start_bucket, visit, context);
}
