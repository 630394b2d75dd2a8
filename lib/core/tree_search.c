/* Searching all the homes of a tree's entries. */
#include "tree.h"

/* A type with no more entries than this is not worth an index search, which shows all types. */
enum { HANDFUL = 8 };

static bool is_wanted(const struct layer *layer, struct interest interest)
{
    return layer->entries.count > 0 &&
           (interest.mover ? pair_of(interest.mover, layer->type) != NULL
                           : !interest.only || interest.only == layer->type);
}

static bool scan(const struct layer *layer, const struct box *box, entry_visitor *visit,
                 void *context)
{
    const quad limits = quad_limits(quad_at(box));
    const struct box *boxes = layer->boxes.items;
    const size_t count = layer->entries.count;
#pragma GCC unroll 4
    for (size_t at = 0; at < count; at++) {
        if (UNLIKELY(!quad_any(quad_misses(&boxes[at], limits))) &&
            !visit(layer->entries.items[at], context)) {
            return false;
        }
    }
    return true;
}

void vg3_prepare_search(struct vg3_quadtree *tree, struct interest interest)
{
    for (struct layer *layer = tree->elsewhere, *next = NULL; layer; layer = next) {
        next = layer->next_elsewhere;
        if (layer->home == FLAT && is_wanted(layer, interest)) {
            vg3_layer_book_scan(layer);
        }
    }
}

bool vg3_scan_flat_layers(const struct vg3_quadtree *tree, const struct box *box,
                          struct interest interest, entry_visitor *visit, void *context)
{
    for (const struct layer *layer = tree->elsewhere; layer; layer = layer->next_elsewhere) {
        if (layer->home == FLAT && is_wanted(layer, interest) &&
            !scan(layer, box, visit, context)) {
            return false;
        }
    }
    return true;
}

static bool search_elsewhere(struct vg3_quadtree *tree, const struct box *box,
                             struct interest interest, entry_visitor *visit, void *context)
{
    const struct layer *layer = tree->elsewhere;
    while (layer && !(layer->home == APART && is_wanted(layer, interest))) {
        layer = layer->next_elsewhere;
    }
    uint32_t hint = 0;
    return (!layer || vg3_index_search(&tree->apart, box, &hint, visit, context)) &&
           vg3_scan_flat_layers(tree, box, interest, visit, context);
}

static bool may_look_elsewhere(const struct vg3_quadtree *tree, struct interest interest)
{
    const struct layer *layer = interest.mover ? known_layer(tree, interest.mover) : NULL;
    return !layer || layer->looks_elsewhere;
}

bool vg3_tree_search(struct vg3_quadtree *tree, const struct box *box, struct interest interest,
                     uint32_t *hint, entry_visitor *visit, void *context)
{
    const struct layer *only = interest.only ? known_layer(tree, interest.only) : NULL;
    if (interest.only && (!only || only->entries.count <= HANDFUL)) {
        for (size_t at = 0; only && at < only->entries.count; at++) {
            struct entry *entry = only->entries.items[at];
            if (box_overlaps(entry->box, *box) && !visit(entry, context)) {
                return false;
            }
        }
        return true;
    }
    if (tree->elsewhere && may_look_elsewhere(tree, interest)) {
        vg3_prepare_search(tree, interest);
        if (!search_elsewhere(tree, box, interest, visit, context)) {
            return false;
        }
    }
    return (only && only->home != SHARED) ||
           vg3_index_search(&tree->shared, box, hint, visit, context);
}
