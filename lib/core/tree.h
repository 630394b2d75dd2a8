/* What a game sees as one quadtree: its entries, in a layer for each type.
 *
 * Each layer lives where it costs least, and moves when that changes (layer.c). No result depends
 * on where that is. */
#ifndef VG3_TREE_H
#define VG3_TREE_H

#include "index_search.h"
#include "world.h"

enum home {
    SHARED, /* in the index that all movers search */
    APART,  /* in an index of types that ignore each other, such as shots */
    FLAT    /* in a plain array: cheapest to update, and the refuge when memory runs out */
};

struct layer {
    struct index *index; /* NULL if it is flat */
    struct type *type;
    struct vg3_quadtree *tree;
    enum home home;
    bool looks_elsewhere; /* it has partners that are not shared */

    bool is_self_contained;  /* it is shared, and so are all its partners */
    size_t updates_left;     /* until its home is reviewed */
    uint64_t moves;          /* or other looks for its partners; each update counts as one */
    ARRAY(struct box) boxes; /* as `entries`; up to date only while it is flat */
    ARRAY(struct entry *) entries;

    uint64_t queries; /* for this type alone */
    /* Since the last review. */
    size_t review_period;
    uint64_t earlier_looks, scanned;
    uint64_t strangers, stranger_limit; /* its own entries that its movers met in vain */

    struct layer *next_elsewhere;
    size_t restored_count; /* only while a snapshot is being restored */
};

struct vg3_quadtree {
    struct vg3_ofunc *world;
    /* The entry that was removed last is only hidden, as its instance is likely to come back. */
    struct entry *removed;
    struct index shared, apart;
    ARRAY(struct layer *) layers; /* by the type's number, or NULL */
    struct layer *elsewhere;      /* those that are not shared */
    uint64_t queries;             /* for any type */
    struct vg3_quadtree *next;
    bool is_worlds_own;
};

static inline bool is_visible(const struct entry *entry)
{
    return (entry != entry->tree->removed) & !entry->moving;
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

/* layer.c */

struct layer *vg3_add_layer(struct vg3_quadtree *tree, struct type *type);
void vg3_layer_free(struct layer *layer);
/* Puts an entry, or a new box of one, where its layer lives. Neither can fail. */
void vg3_layer_place(struct entry *entry, uint32_t hint);
void vg3_layer_relocate(struct entry *entry);
void vg3_layer_review(struct layer *layer);
/* Counts a scan of a flat layer, which may make it move into an index instead. */
void vg3_layer_book_scan(struct layer *layer);
/* For a layer that is past its limit of strangers, which may make it move apart. */
void vg3_layer_weigh_strangers(struct layer *layer);
void vg3_pairs_changed(struct vg3_ofunc *world);

/* Makes room for `total` entries, or sets ENOMEM and gives false. */
static inline bool layer_reserve(struct layer *layer, size_t total)
{
    return ARRAY_RESERVE(layer->entries, total) && ARRAY_RESERVE(layer->boxes, total);
}

/* The layer of a type, or NULL if there is none yet. */
static inline struct layer *known_layer(const struct vg3_quadtree *tree, const struct type *type)
{
    return type->number < tree->layers.count ? tree->layers.items[type->number] : NULL;
}

/* The layer of a type. Making it may set ENOMEM and give NULL. */
static inline struct layer *layer_of(struct vg3_quadtree *tree, struct type *type)
{
    struct layer *layer = known_layer(tree, type);
    return LIKELY(layer) ? layer : vg3_add_layer(tree, type);
}

/* tree.c */

/* Whether a tree is a world's, or can now become so; sets an error if not. */
bool vg3_check_tree(const struct vg3_ofunc *world, const struct vg3_quadtree *tree);
void vg3_join_tree(struct vg3_ofunc *world, struct vg3_quadtree *tree);
/* Inserts or replaces an entry. Only a new one can fail. */
int vg3_put(struct vg3_quadtree *tree, struct vg3_ofunc_object *object, struct box box);
/* There must be room in the layer, and for a further entry if the instance is in another tree. */
void vg3_add_entry(struct layer *layer, struct vg3_ofunc_object *object, struct box box);
void vg3_leave_trees(struct vg3_ofunc_object *object);
/* Points the trees at the copy of an instance's entries that `object` holds. */
void vg3_transplant_entries(const struct vg3_ofunc_object *from, struct vg3_ofunc_object *object);
/* Empties a world's trees and parts them from it. */
void vg3_abandon_trees(struct vg3_ofunc *world);
/* Tells the moves under way that an entry has come to its present box. */
void vg3_tell_moves(struct entry *entry);

/* Ends each change of an entry's box. */
ALWAYS_INLINE void entry_moved(struct entry *entry, struct layer *layer,
                               const struct vg3_ofunc *world)
{
    if (UNLIKELY(--layer->updates_left == 0)) {
        vg3_layer_review(layer);
    }
    if (UNLIKELY(world->moves)) {
        vg3_tell_moves(entry);
    }
}

ALWAYS_INLINE void move_entry(struct entry *entry, quad box)
{
    struct layer *layer = entry->layer;
    const bool keeps_places = !quad_any(leaves_places(entry, box));
    quad_store(&entry->box, box);
    if (!layer->index) {
        quad_store(&layer->boxes.items[entry->in_layer], box);
    } else if (LIKELY(keeps_places)) {
        unsigned at = 0;
        do {
            write_place(layer->index, entry->places[at], box);
        } while (UNLIKELY(++at < entry->place_count));
    } else {
        vg3_layer_relocate(entry);
    }
    entry_moved(entry, layer, entry->tree->world);
}

/* tree_search.c */

/* Which entries a search wants. It may be shown others too. */
struct interest {
    const struct type *mover; /* the partners of this type, or else */
    const struct type *only;  /* this type, or else any */
};

/* Visits the entries that overlap a box, hidden ones too. Gives false if the visitor ended it. */
bool vg3_tree_search(struct vg3_quadtree *tree, const struct box *box, struct interest interest,
                     uint32_t *hint, entry_visitor *visit, void *context);

/* Whether the buckets of an entry's own places hold every partner that overlaps a box. */
ALWAYS_INLINE bool places_cover(const struct entry *own, quad box)
{
    if (!own->layer->is_self_contained || quad_any(leaves_places(own, box))) {
        return false;
    }
    const struct index *index = &own->tree->shared;
    return has_whole_cell(index, own->places[0] / LANE_COUNT) &
           has_whole_cell(index, own->places[own->place_count / 2] / LANE_COUNT) &
           has_whole_cell(index, own->places[(own->place_count - 1) / 2] / LANE_COUNT) &
           has_whole_cell(index, own->places[own->place_count - 1] / LANE_COUNT);
}

/* A search for the partners of a type near an instance's entry, which may be NULL and may be left
 * out. It starts where that entry is, and mostly needs nothing else. */
ALWAYS_INLINE bool search_near_entry(struct vg3_quadtree *tree, struct entry *own,
                                     const struct type *type, quad box, entry_visitor *visit,
                                     void *context)
{
    const struct index *index = &tree->shared;
    uint32_t no_hint = 0;
    if (LIKELY(own)) {
        const bool is_covered = places_cover(own, box);
        if (LIKELY(is_covered ||
                   (has_whole_cell(index, own->hint) && !own->layer->looks_elsewhere &&
                    !quad_any(leaves_cell(&index->buckets[own->hint], box))))) {
            own->hint = is_covered ? own->places[0] / LANE_COUNT : own->hint;
            unsigned at = 0;
            do {
                const uint32_t place = own->places[at];
                if (!search_bucket(index, is_covered ? place / LANE_COUNT : own->hint, box,
                                   is_covered ? set_of_place(place) : 0, visit, context)) {
                    return false;
                }
            } while (is_covered && ++at < own->place_count);
            return true;
        }
    }
    const struct box area = box_of_quad(box);
    return vg3_tree_search(tree, &area, (struct interest){.mover = type},
                           own ? &own->hint : &no_hint, visit, context);
}

/* The parts of a search, for a search that goes through the indexes in its own way. */
void vg3_prepare_search(struct vg3_quadtree *tree, struct interest interest);
bool vg3_scan_flat_layers(const struct vg3_quadtree *tree, const struct box *box,
                          struct interest interest, entry_visitor *visit, void *context);

#endif
