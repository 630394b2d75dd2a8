/* What a game sees as one tree: its entries, in a layer for each type.
 *
 * Each layer is stored where it costs least, and changes its storage when that changes. No result
 * depends on where that is. */
#ifndef VG3_LAYER_H
#define VG3_LAYER_H

#include "core/objects/instance_list.h"
#include "core/quadtree/bitmap.h"
#include "core/quadtree/box_tree.h"
#include "core/quadtree/sorted_boxes.h"

enum selection_state {
    NOT_INDEXED,
    INDEXED,
    ON_TRIAL /* the index is kept up to date, but searches go through the layers */
};

/* Whether a search wants all that is in an area, or only the best. Each has its own selections, as
 * an index may pay for one and not for the other. */
enum purpose { FOR_ALL, FOR_BEST, PURPOSES };

/* The entries of a tree that a search wants, by their types. selection.h has the rest. */
struct selection {
    struct vg3_quadtree *tree;
    const struct type *mover; /* if set, the types that have a pair with it */
    const struct type *only;  /* if set, this type */
    uint32_t categories;      /* if set, the types that have one of these */
    enum purpose purpose;     /* is set only with `categories` */
    enum selection_state state;
    size_t count;     /* of its entries, when they were last counted */
    uint64_t queries; /* ever; a mover's searches are counted by its layer */

    /* Since the state began. Passing a limit brings a review. */
    int64_t waste, waste_limit;
    uint64_t searches_left, updates;
    uint64_t earlier_searches, earlier_changes;

    struct selection *holder; /* of its index: itself, or another that has the same types */
    struct box_tree index;
    uint64_t saving; /* the waste of a search without it */
    bool was_ever_indexed;
    struct selection *next_ever_indexed;
};

static inline bool selects(const struct selection *selection, const struct type *type)
{
    return selection->mover ? pair_of(selection->mover, type) != NULL
           : selection->only
               ? selection->only == type
               : !selection->categories || (selection->categories & type->functions.categories);
}

/* Where the entries of one layer are in the index of one selection. */
struct index_part {
    struct selection *selection;
    ARRAY(uint32_t) leaves; /* as the layer's `entries` */
    bool is_used;
    struct index_part *next; /* of that layer */
};

/* Where a layer's partners are. partner_map.h has the rest. */
struct partner_map {
    /* A note is the bucket of the shared quadtree where a search last ended. */
    struct bitmap bitmap;
    uint32_t way;          /* the side of the ways that its cells suit */
    uint64_t windows_left; /* that changes may mark before a review */
    uint8_t share_without; /* of the moves that had to search before there was a map, in 16ths */
    uint8_t failures;      /* each doubles the wait for the next try */
    /* Since it was last made, dropped or found not to pay. */
    uint64_t earlier_moves, earlier_changes;
    uint64_t ways[32];  /* that were searched, by the highest bit of their side */
    struct layer *next; /* that has a map */
};

/* The searches of a flat array since its last change. flat_search.h has the rest. */
struct search_burst {
    uint64_t changes; /* of the layer, when it began */
    uint64_t searches;
    bool follows_long_one, is_sorted;
};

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
    /* Partners are the types that it has a pair with. An index, of them or with its own entries,
     * counts as an unshared partner, as the quick ways of moving know only the shared quadtree. */
    bool has_unshared_partners;
    bool is_all_shared;   /* it is in the shared quadtree, and has no unshared partner */
    bool is_mostly_alone; /* that, and its ways are seldom near types that it ignores */
    bool is_among_others; /* they often are */
    bool is_indexed;      /* one of its `index_parts` is used, or it is on a partner's map */
    bool has_map;
    bool has_had_entries;
    bool meets_cells; /* it has a pair with the type of a grid's kind */
    /* An entry with so many slots cannot move freely: 2 if all is shared, and 0 if it meets cells.
     */
    uint8_t slot_limit;
    /* A bit for the tag of each type that may be a partner. It has all bits if testing them would
     * save nothing. */
    uint64_t partner_tags;
    /* Its movers have mostly had the same entries near as before, so those are worth fetching. */
    bool keeps_neighbours;
    size_t same_neighbours, ignored_neighbours; /* moves since the last review */
    size_t updates_left;                        /* until its storage is reviewed */
    uint64_t moves;          /* or other searches for its partners; each update counts as one */
    ARRAY(struct box) boxes; /* as `entries`; up to date only while it is a flat array */
    ARRAY(struct entry *) entries;
    struct partner_map map;
    struct search_burst burst;
    struct sorted_boxes sorted;
    /* Reviews until it next tries a flat array that it expects to be sorted, and that wait. */
    uint32_t reviews_to_wait, trial_wait;
    struct walkways *walkways; /* see motion/walkway.h; one block from malloc, or NULL */

    struct selection partners, alone[PURPOSES];
    struct index_part *index_parts;
    uint64_t changes; /* new and dropped entries, and updates before the last review */
    /* Since the last review. */
    size_t review_period;
    uint64_t earlier_searches, scanned;
    uint64_t own_finds, own_find_limit; /* its entries, found in vain by its own movers */

    struct layer *next_unshared;
    size_t restored_count; /* only while a snapshot is being restored */
};

enum { MAX_CATEGORY_SELECTIONS = 64 };

/* As WORLD_TAG. */
enum { TREE_TAG = 0x54334757 };

/* The public handle. It is not itself a quadtree: it has two, and flat arrays. */
struct vg3_quadtree {
    uintptr_t tag;
    struct vg3_ofunc *world;
    struct space *space; /* its world's */
    /* The entry that was removed last is only hidden, as its instance is likely to come back. */
    struct entry *removed;
    const struct grids *grids;    /* its world's, if that has any and this is the main tree */
    const struct grid *only_grid; /* NULL unless there is exactly one */
    struct quadtree shared, separate;
    ARRAY(struct layer *) layers; /* by the type's number, or NULL */
    struct layer *unshared;       /* the first of those that are not in the shared quadtree */
    struct layer *with_maps;      /* the first of those that have a map of their partners */
    struct vg3_quadtree *next;
    bool is_owned_by_world;

    struct selection *ever_indexed; /* the first of those that have had an index */
    struct selection everything[PURPOSES];
    size_t category_selections_made; /* when there is no room, a new one replaces the oldest */
    struct selection by_categories[MAX_CATEGORY_SELECTIONS];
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
/* Moves a flat array into the shared quadtree if its scans have cost more than that would have. */
void vg3_layer_review_scans(struct layer *layer);
/* Moves a layer to the separate quadtree if its own finds call for that. Returns whether it did. */
bool vg3_layer_review_own_finds(struct layer *layer);
/* Works out anew whether a layer has unshared partners. */
void vg3_find_unshared_partners(struct layer *layer);
/* Works out anew whether a layer is indexed, and what follows from that. */
void vg3_find_indexes(struct layer *layer);
/* Sets the grids that count as part of a tree, which may be NULL. */
void vg3_give_grids(struct vg3_quadtree *tree, const struct grids *grids);
/* Works out anew which layers are unshared, and which have such partners. */
void vg3_relink_layers(struct vg3_quadtree *tree);

/* What the quadtree knows of an entry's type. Several types may have the same. */
static inline unsigned tag_of(const struct type *type)
{
    return type->number % TAG_COUNT;
}

static inline size_t category_selection_count(const struct vg3_quadtree *tree)
{
    return MIN(tree->category_selections_made, MAX_CATEGORY_SELECTIONS);
}

static inline uint64_t layer_updates_in_period(const struct layer *layer)
{
    return layer->review_period - layer->updates_left;
}

/* How often its entries have ever come, gone or moved. */
static inline uint64_t layer_changes(const struct layer *layer)
{
    return layer->changes + layer_updates_in_period(layer);
}

/* How often a layer has ever searched for its partners. */
static inline uint64_t layer_searches(const struct layer *layer)
{
    return layer->moves + layer_updates_in_period(layer);
}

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
