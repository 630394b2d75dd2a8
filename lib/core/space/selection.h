/* Giving a selection an index of its own while that pays, and keeping the indexes up to date.
 *
 * A search of the layers also finds what it does not want: a crowd of other types, or a whole pile
 * when it wants only the nearest. Each selection counts that waste. Once it has cost more than
 * building and updating an index of the selected entries would have, the selection gets one. Now
 * and then it tries the layers again, and it loses the index if they have become as good, or if the
 * entries change too often for so few searches. No result depends on any of this. */
#ifndef VG3_SELECTION_H
#define VG3_SELECTION_H

#include "core/space/layer.h"

/* Decides whether a selection has an index. No search of that tree may be under way. */
void vg3_review_selection(struct selection *selection);

/* Is called before each search. Returns whether that is to use the index. */
static inline bool selection_uses_index(struct selection *selection)
{
    if (UNLIKELY(selection->waste > selection->waste_limit || --selection->searches_left == 0)) {
        vg3_review_selection(selection);
    }
    return selection->state == INDEXED;
}

/* For after a search that may not have asked whether to use the index. */
static inline void review_if_wasteful(struct selection *selection)
{
    if (UNLIKELY(selection->waste > selection->waste_limit)) {
        vg3_review_selection(selection);
    }
}

/* For each entry that a search for a layer's partners finds, and that is none. */
static inline void count_useless_find(struct layer *layer, const struct entry *entry)
{
    layer->partners.waste++;
    layer->own_finds += entry->layer == layer;
}

/* Brings `count` up to date. Returns how often the selected entries have ever changed. */
uint64_t vg3_count_selection(struct selection *selection);

/* The selection of the types that have one of some categories. It lasts until the next call. */
struct selection *vg3_select_categories(struct vg3_quadtree *tree, uint32_t categories,
                                        enum purpose purpose);

/* For the last entry of a layer, which is new; for one that has a new box; and for one whose place
 * the layer's last is about to take. None can fail. */
void vg3_index_new_entry(struct entry *entry);
void vg3_index_moved_entry(const struct entry *entry);
void vg3_unindex_entry(const struct entry *entry);

/* For when it may have changed which types a selection has, or where their entries lie. */
void vg3_drop_indexes(struct vg3_quadtree *tree);
/* Frees a tree's indexes and sets up its selections. It is new, or about to lose its layers. */
void vg3_forget_selections(struct vg3_quadtree *tree);

#endif
