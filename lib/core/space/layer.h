/* What a game sees as one tree: its entries, in a layer for each type.
 *
 * Each layer is stored where it costs least, and changes its storage when that changes. No result
 * depends on where that is. */
#ifndef VG3_LAYER_H
#define VG3_LAYER_H

#include "core/objects/instance_list.h"

enum storage {
    SHARED_QUADTREE,   /* the one that all movers search */
    SEPARATE_QUADTREE, /* one for types that ignore each other, such as shots */
    FLAT_ARRAY         /* cheapest to update, and what is left when memory runs out */
};

struct layer {
    struct quadtree *quadtree; /* NULL if it is a flat array */
    struct type *type;
    struct vg3_quadtree *tree;
    enum storage storage;
    bool has_unshared_partners; /* partners are the types that it has a pair with */
    bool is_all_shared;         /* it is in the shared quadtree, and so are all its partners */
    size_t updates_left;        /* until its storage is reviewed */
    uint64_t moves;             /* or other searches for its partners; each update counts as one */
    ARRAY(struct box) boxes;    /* as `entries`; up to date only while it is a flat array */
    ARRAY(struct entry *) entries;

    uint64_t queries; /* for this type alone */
    /* Since the last review. */
    size_t review_period;
    uint64_t earlier_searches, scanned;
    uint64_t useless_finds, useless_find_limit; /* its own entries, found by its own movers */

    struct layer *next_unshared;
    size_t restored_count; /* only while a snapshot is being restored */
};

/* As WORLD_TAG. */
enum { TREE_TAG = 0x54334757 };

/* The public handle. It is not itself a quadtree: it has two, and flat arrays. */
struct vg3_quadtree {
    uintptr_t tag;
    struct vg3_ofunc *world;
    struct space *space; /* its world's */
    /* The entry that was removed last is only hidden, as its instance is likely to come back. */
    struct entry *removed;
    struct quadtree shared, separate;
    ARRAY(struct layer *) layers; /* by the type's number, or NULL */
    struct layer *unshared;       /* the first of those that are not in the shared quadtree */
    uint64_t queries;             /* for any type */
    struct vg3_quadtree *next;
    bool is_owned_by_world;
};

/* Sets EINVAL where it returns false. */
static inline bool check_is_tree(const struct vg3_quadtree *tree)
{
    if (LIKELY(tree && tree->tag == TREE_TAG)) {
        return true;
    }
    vg3_set_error(EINVAL, "qdtr is %s; pass VG3_tree(world) or game->qdtr",
                  tree ? "not a tree" : "NULL");
    return false;
}

struct layer *vg3_add_layer(struct vg3_quadtree *tree, struct type *type);
void vg3_layer_free(struct layer *layer);
/* These two store a new entry, and one whose box has left its nodes. Neither can fail. */
void vg3_layer_place(struct entry *entry, uint32_t start_bucket);
void vg3_layer_relocate(struct entry *entry);
/* Chooses the storage anew, once `updates_left` is 0. */
void vg3_layer_review(struct layer *layer);
/* Counts a scan of a flat array, which may move the layer into the shared quadtree. */
void vg3_layer_count_scan(struct layer *layer);
/* For a layer that is past its limit of useless finds, which may move it to the separate one. */
void vg3_layer_review_useless_finds(struct layer *layer);
/* Works out anew which layers are unshared, and which have such partners. */
void vg3_relink_layers(struct vg3_quadtree *tree);

/* Makes room for `total` entries, or sets ENOMEM and returns false. */
static inline bool layer_reserve(struct layer *layer, size_t total)
{
    return ARRAY_RESERVE(layer->entries, total) && ARRAY_RESERVE(layer->boxes, total);
}

/* The layer of a type, or NULL if there is none yet. */
static inline struct layer *known_layer(const struct vg3_quadtree *tree, const struct type *type)
{
    return type->number < tree->layers.count ? tree->layers.items[type->number] : NULL;
}

/* The layer of a type. Making it may set ENOMEM and return NULL. */
static inline struct layer *layer_of(struct vg3_quadtree *tree, struct type *type)
{
    struct layer *layer = known_layer(tree, type);
    return LIKELY(layer) ? layer : vg3_add_layer(tree, type);
}

#endif
