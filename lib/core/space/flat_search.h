/* Searching a layer that is a flat array. Once several searches have come with no change between
 * them, as when turrets look for shots, the array is sorted for those that follow. */
#ifndef VG3_FLAT_SEARCH_H
#define VG3_FLAT_SEARCH_H

#include "core/quadtree/quadtree_search.h"
#include "core/space/layer.h"

/* Visits the entries that overlap a box, and adds what that cost to the layer's `scanned`. The
 * visitor may shrink the box. Returns false if it ended the search. */
bool vg3_search_flat(struct layer *layer, const struct box *box, item_visitor *visit,
                     void *context);

#endif
