/* A world's trees, and changing their entries. */
#ifndef VG3_TREE_H
#define VG3_TREE_H

#include "core/space/partner_map.h"
#include "core/space/selection.h"

/* What the trees must know of a move that is under way. */
struct active_move {
    struct layer *layer;
    struct vg3_ofunc_object *mover; /* NULL once it is unlisted */
    struct vg3_quadtree *tree;
    struct vg3_rect *rect;     /* where the mover is, for callbacks to read and change */
    struct active_move *outer; /* the move whose callback began this one */
    struct box area;           /* that it has searched for obstacles */
    bool needs_search;         /* a new one may have come into that area since */
};

/* What has become of the entries that are marked `is_watched`, for motion/held_rows.c. */
struct watch {
    ARRAY(uint32_t) changed; /* the ids of those that have moved or gone, and so lost the mark */
    bool is_lost;            /* more has changed than that tells */
};

struct space {
    struct active_move *moves;  /* the innermost one */
    struct vg3_quadtree *trees; /* oldest first; the first is the main tree */
    bool has_crowd;             /* in this pass, so a move must look for its cover */
    struct pool spare_entries;  /* for instances that are in more than one tree */
    struct watch watch;
};

static inline struct vg3_quadtree *main_tree(const struct vg3_ofunc *world)
{
    return world->space->trees;
}

/* The move of an instance that is moving. */
static inline struct active_move *move_of(const struct vg3_ofunc_object *object)
{
    struct active_move *move = world_of(object)->space->moves;
    while (move->mover != object) {
        move = move->outer;
    }
    return move;
}

static inline bool is_visible(const struct entry *entry)
{
    return (entry != entry->tree->removed) & !entry->item.is_hidden;
}

/* An instance's entry in a tree, hidden or not, or NULL. */
static inline struct entry *entry_in(const struct vg3_quadtree *tree,
                                     const struct vg3_ofunc_object *object)
{
    struct entry *entry = &instance_of(object)->entry;
    while (entry && UNLIKELY(entry->tree != tree)) {
        entry = entry->next;
    }
    return entry;
}

/* An instance's entry in a tree, which may be NULL, unless it has been removed. */
static inline struct entry *present_entry(const struct vg3_quadtree *tree,
                                          const struct vg3_ofunc_object *object)
{
    struct entry *entry = tree ? entry_in(tree, object) : NULL;
    return entry && entry != tree->removed ? entry : NULL;
}

/* Counts it as a change of its layers that an instance has got or lost a slope. */
static inline void note_new_shape(const struct instance *instance)
{
    for (const struct entry *entry = &instance->entry; entry; entry = entry->next) {
        if (entry->tree) {
            entry->layer->changes++;
        }
    }
}

/* Whether a tree is a world's, or can now become so; sets an error if not. */
bool vg3_check_tree(const struct vg3_ofunc *world, const struct vg3_quadtree *tree);
void vg3_join_tree(struct vg3_ofunc *world, struct vg3_quadtree *tree);
/* Inserts or replaces an entry. Only a new one can fail. */
int vg3_put_entry(struct vg3_quadtree *tree, struct vg3_ofunc_object *object, struct box box);
/* There must be room in the layer, and for a further entry if the instance is in another tree. */
void vg3_add_entry(struct layer *layer, struct vg3_ofunc_object *object, struct box box);
void vg3_leave_trees(struct vg3_ofunc_object *object);
/* Points the trees at the copy of an instance's entries that `object` holds. */
void vg3_relocate_entries(const struct vg3_ofunc_object *from, struct vg3_ofunc_object *object);
/* Empties a world's trees and detaches them from it. */
void vg3_release_trees(struct vg3_ofunc *world);
/* Tells the moves under way that an entry has come to its present box. */
void vg3_notify_moves(struct entry *entry);
/* The same, and tells the indexes that hold it too. */
void vg3_entry_moved(struct entry *entry);

/* For when the main tree, the grids or their types have changed. */
void vg3_link_grids(const struct vg3_ofunc *world);

/* For when types have begun or ceased to meet. */
void vg3_pairs_changed(struct vg3_ofunc *world);

ALWAYS_INLINE void move_entry(struct entry *entry, vec4 box)
{
    struct layer *layer = entry->layer;
    const bool keeps_slots = !vec4_any(other_nodes_mask(&entry->item, box));
    vec4_store(&entry->item.box, box);
    if (!layer->quadtree) {
        vec4_store(&layer->boxes.items[entry->in_layer], box);
    } else if (LIKELY(keeps_slots)) {
        unsigned at = 0;
        do {
            write_slot(layer->quadtree, entry->item.slots[at], box);
        } while (UNLIKELY(++at < entry->item.slot_count));
    } else {
        vg3_layer_relocate(entry);
    }
    const struct space *space = entry->tree->space;
    if (UNLIKELY(--layer->updates_left == 0)) {
        vg3_layer_review(layer);
        vg3_review_partner_map(layer);
    }
    if (UNLIKELY((uintptr_t)space->moves | (layer->is_indexed | entry->item.is_watched))) {
        vg3_entry_moved(entry);
    }
}

#endif
