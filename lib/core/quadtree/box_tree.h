/* A binary tree of boxes, for the searches that a quadtree is bad at. It costs more to update, but
 * piles and long boxes do not slow it down, and it can tell the oldest of many equal boxes at once.
 *
 * Each leaf is one item. Its key is the bits of x, y, width and height, taken in turn from the top,
 * and then those of its id. An inner node parts its leaves at the first bit in which their keys
 * differ. So the tree depends only on what is in it, and never needs balancing. */
#ifndef VG3_BOX_TREE_H
#define VG3_BOX_TREE_H

#include "core/quadtree/quadtree_search.h"

enum { KEY_BITS = 5 * 32 };

struct box_node {
    struct box box;  /* around its leaves */
    uint32_t key[4]; /* of any leaf that has been under it, without the id */
    uint32_t least_id;
    uint32_t parent; /* of a free node, the next free one */
    union {
        uint32_t children[2];
        struct item *item;
    };
    uint32_t bit; /* that parts its children, from 1 for a key's last; 0 for a leaf */
};

/* All zero is an empty one. Node 0 stands for none. */
struct box_tree {
    ARRAY(struct box_node) nodes;
    uint32_t root, free_nodes;
};

/* Returns the item's leaf, or 0 without memory. Ids differ, and an item stays where it is. */
uint32_t vg3_box_tree_insert(struct box_tree *tree, struct item *item, uint32_t id);

/* Makes sure that inserting cannot fail while there are no more than `total` items. */
static inline bool box_tree_reserve(struct box_tree *tree, size_t total)
{
    return ARRAY_RESERVE(tree->nodes, 2 * total + 3);
}

/* For a leaf whose item has a new box. This and removing need no memory. */
void vg3_box_tree_update(struct box_tree *tree, uint32_t leaf);
void vg3_box_tree_remove(struct box_tree *tree, uint32_t leaf);

/* Visits each item that overlaps a box. Returns false if the visitor ended it. */
bool vg3_box_tree_search(const struct box_tree *tree, const struct box *box, item_visitor *visit,
                         void *context);

/* Empties it, and keeps its memory. */
static inline void box_tree_clear(struct box_tree *tree)
{
    tree->nodes.count = tree->root = tree->free_nodes = 0;
}

/* How good an item is: the lower the distance the better, and then the lower the id. */
struct score {
    int64_t distance;
    uint32_t id;
};

static inline bool score_is_better(struct score a, struct score b)
{
    return (a.distance < b.distance) | ((a.distance == b.distance) & (a.id < b.id));
}

/* Returns a distance that nothing within a box is nearer than. */
typedef int64_t box_distance(const struct box *box, void *context);

/* Visits each item that may be better than `*worst`, roughly the best first. The visitor may
 * improve `*worst`. */
ALWAYS_INLINE void box_tree_search_best(const struct box_tree *tree, box_distance *distance_of,
                                        const struct score *worst, item_visitor *visit,
                                        void *context)
{
    struct branch {
        struct score score;
        const struct box_node *node;
    } waiting[KEY_BITS + 1];
    const struct box_node *nodes = tree->nodes.items;
    size_t count = 0;
    if (tree->root) {
        waiting[count++] = (struct branch){{0, 0}, &nodes[tree->root]};
    }
    while (count > 0) {
        struct branch branch = waiting[--count];
        while (score_is_better(branch.score, *worst)) {
            if (!branch.node->bit) {
                visit(branch.node->item, context);
                break;
            }
            const struct box_node *first = &nodes[branch.node->children[0]];
            const struct box_node *second = &nodes[branch.node->children[1]];
            const struct branch one = {{distance_of(&first->box, context), first->least_id}, first};
            const struct branch other = {{distance_of(&second->box, context), second->least_id},
                                         second};
            const bool is_one_better = score_is_better(one.score, other.score);
            waiting[count++] = is_one_better ? other : one;
            branch = is_one_better ? one : other;
        }
    }
}

#endif
