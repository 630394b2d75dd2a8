/* Searching a tree, wherever its layers are stored. */
#ifndef VG3_TREE_SEARCH_H
#define VG3_TREE_SEARCH_H

#include "core/space/grid_search.h"

/* Each of these searches visits the entries of a selection that overlap a box, hidden ones too, and
 * returns false if the visitor ended it. The visitor must still filter, as others may be visited,
 * and must not begin another search. */

/* Through the quadtrees and flat arrays, looking from `*start_bucket` of the shared quadtree. */
bool vg3_search_layers(struct selection *selection, const struct box *box, uint32_t *start_bucket,
                       item_visitor *visit, void *context);

/* The same, but fills a list instead. Returns false if they are too many. */
bool vg3_list_layers(struct selection *selection, const struct box *box, uint32_t *start_bucket,
                     struct item_list *list);

/* Through all the selected entries. The visitor may shrink the box. */
bool vg3_scan_selection(const struct selection *selection, const struct box *box,
                        item_visitor *visit, void *context);

/* Through the selection's index if it has one, and otherwise through the layers. */
static inline bool search_selection(struct selection *selection, const struct box *box,
                                    uint32_t *start_bucket, item_visitor *visit, void *context)
{
    return UNLIKELY(selection_uses_index(selection))
               ? vg3_box_tree_search(&selection->holder->index, box, visit, context)
               : vg3_search_layers(selection, box, start_bucket, visit, context);
}

/* The same, for the partners of a type. */
bool vg3_search_partners(struct vg3_quadtree *tree, const struct type *type, const struct box *box,
                         uint32_t *start_bucket, item_visitor *visit, void *context);

/* Whether the buckets of an entry's own slots hold every partner that overlaps a box. */
ALWAYS_INLINE bool own_buckets_cover(const struct entry *own, vec4 box)
{
    if (!own->layer->is_all_shared || vec4_any(other_nodes_mask(&own->item, box))) {
        return false;
    }
    const struct quadtree *quadtree = &own->tree->shared;
    return holds_all_in_cell(quadtree, own->item.slots[0] / LANE_COUNT) &
           holds_all_in_cell(quadtree, own->item.slots[own->item.slot_count / 2] / LANE_COUNT) &
           holds_all_in_cell(quadtree,
                             own->item.slots[(own->item.slot_count - 1) / 2] / LANE_COUNT) &
           holds_all_in_cell(quadtree, own->item.slots[own->item.slot_count - 1] / LANE_COUNT);
}

/* A search for the partners of a type near an instance's entry, which may be NULL. That entry
 * itself may or may not be visited. It starts where that entry is, and mostly needs nothing else.
 * Unlike the others, it visits cells too.
 */
ALWAYS_INLINE bool search_near_entry(struct vg3_quadtree *tree, struct entry *own,
                                     const struct type *type, vec4 box, item_visitor *visit,
                                     void *context)
{
    const struct quadtree *quadtree = &tree->shared;
    uint32_t no_bucket = 0;
    if (UNLIKELY(tree->grids) && (!own || own->layer->meets_cells)) {
        const struct box cells = box_of_vec4(box);
        if (!vg3_search_cells(tree, type, &cells, visit, context)) {
            return false;
        }
    }
    if (LIKELY(own)) {
        const bool is_covered = own_buckets_cover(own, box);
        if (LIKELY(is_covered ||
                   (holds_all_in_cell(quadtree, own->last_bucket) &&
                    !own->layer->has_unshared_partners &&
                    !vec4_any(outside_cell_mask(&quadtree->buckets[own->last_bucket], box))))) {
            own->last_bucket = is_covered ? own->item.slots[0] / LANE_COUNT : own->last_bucket;
            unsigned at = 0;
            do {
                const uint32_t place = own->item.slots[at];
                if (!search_bucket(quadtree, is_covered ? place / LANE_COUNT : own->last_bucket,
                                   box, is_covered ? lane_set_of(place) : 0, visit, context)) {
                    return false;
                }
            } while (is_covered && ++at < own->item.slot_count);
            return true;
        }
    }
    const struct box area = box_of_vec4(box);
    return vg3_search_partners(tree, type, &area, own ? &own->last_bucket : &no_bucket, visit,
                               context);
}

/* Through the layers, for what is within a distance of a point: see vg3_quadtree_search_near. */
void vg3_search_layers_near(struct selection *selection, struct vg3_point point,
                            const int64_t *reach, const struct box *box, item_visitor *visit,
                            void *context);

#endif
