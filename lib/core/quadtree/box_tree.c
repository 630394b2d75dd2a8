#include "core/quadtree/box_tree.h"

enum { ID_BITS = 32 };

static void set_box(struct box_node *leaf)
{
    const struct box box = leaf->box = leaf->item->box;
    leaf->key[0] = cell_coordinate(box.lo[X]);
    leaf->key[1] = cell_coordinate(box.lo[Y]);
    leaf->key[2] = (uint32_t)(box.hi[X] - box.lo[X]);
    leaf->key[3] = (uint32_t)(box.hi[Y] - box.lo[Y]);
}

/* The first bit in which two keys differ, counted as `bit` of a node is; 0 if they are equal. */
static inline uint32_t first_difference(const struct box_node *a, const struct box_node *b)
{
    const unsigned_vec4 bits = (unsigned_vec4)(vec4_load(a->key) ^ vec4_load(b->key));
    const uint32_t any = bits[0] | bits[1] | bits[2] | bits[3];
    if (!any) {
        const uint32_t id_bits = a->least_id ^ b->least_id;
        return id_bits ? ID_BITS - (uint32_t)__builtin_clz(id_bits) : 0;
    }
    const uint32_t place = 31 - (uint32_t)__builtin_clz(any);
    const uint32_t field = bits[3] >> place ? 3 : bits[2] >> place ? 2 : bits[1] >> place;
    return ID_BITS + 1 + 4 * place + field;
}

static inline unsigned key_bit(const struct box_node *leaf, uint32_t bit)
{
    const uint32_t above_id = bit - ID_BITS - 1;
    return (bit > ID_BITS ? leaf->key[above_id % 4] >> above_id / 4 : leaf->least_id >> (bit - 1)) &
           1;
}

/* Whether a leaf's key agrees with those under an inner node in all that they have in common. */
static inline bool belongs_under(const struct box_node *leaf, const struct box_node *node)
{
    return first_difference(leaf, node) <= node->bit;
}

/* Makes a node and those above it fit their children. */
static void refit(struct box_node *nodes, uint32_t number)
{
    for (; number; number = nodes[number].parent) {
        struct box_node *node = &nodes[number];
        const struct box_node *first = &nodes[node->children[0]];
        const struct box_node *second = &nodes[node->children[1]];
        const vec4 box = vec4_of(box_union(first->box, second->box));
        const uint32_t least_id = MIN(first->least_id, second->least_id);
        if (!vec4_any(box ^ vec4_load(&node->box)) && least_id == node->least_id) {
            return;
        }
        vec4_store(&node->box, box);
        node->least_id = least_id;
    }
}

/* Puts one node in the place of another under that one's parent. */
static void replace(struct box_tree *tree, uint32_t old, uint32_t number)
{
    struct box_node *nodes = tree->nodes.items;
    const uint32_t parent = nodes[number].parent = nodes[old].parent;
    *(parent ? &nodes[parent].children[nodes[parent].children[1] == old] : &tree->root) = number;
}

/* There must be one to spare. */
static uint32_t take_node(struct box_tree *tree)
{
    const uint32_t number = tree->free_nodes;
    if (!number) {
        return (uint32_t)tree->nodes.count++;
    }
    tree->free_nodes = tree->nodes.items[number].parent;
    return number;
}

static void release_node(struct box_tree *tree, uint32_t number)
{
    tree->nodes.items[number].parent = tree->free_nodes;
    tree->free_nodes = number;
}

/* Hangs a leaf into the tree, looking for its place from the node `start`, which is 0 only if the
 * tree is empty. */
static void attach(struct box_tree *tree, uint32_t number, uint32_t start)
{
    struct box_node *nodes = tree->nodes.items;
    struct box_node *leaf = &nodes[number];
    if (!start) {
        leaf->parent = 0;
        tree->root = number;
        return;
    }
    uint32_t sibling = start;
    while (nodes[sibling].parent && !belongs_under(leaf, &nodes[nodes[sibling].parent])) {
        sibling = nodes[sibling].parent;
    }
    sibling = nodes[sibling].parent ? nodes[sibling].parent : sibling;
    while (belongs_under(leaf, &nodes[sibling])) {
        sibling = nodes[sibling].children[key_bit(leaf, nodes[sibling].bit)];
    }
    const uint32_t parent = take_node(tree);
    nodes[parent] = nodes[sibling];
    replace(tree, sibling, parent);
    nodes[parent].bit = first_difference(leaf, &nodes[sibling]);
    const unsigned side = key_bit(leaf, nodes[parent].bit);
    nodes[parent].children[side] = number;
    nodes[parent].children[!side] = sibling;
    leaf->parent = nodes[sibling].parent = parent;
    refit(nodes, parent);
}

/* Takes a leaf out of the tree. Returns the node that was its sibling, or 0. */
static uint32_t detach(struct box_tree *tree, uint32_t number)
{
    struct box_node *nodes = tree->nodes.items;
    const uint32_t parent = nodes[number].parent;
    if (!parent) {
        return tree->root = 0;
    }
    const uint32_t sibling = nodes[parent].children[nodes[parent].children[0] == number];
    replace(tree, parent, sibling);
    release_node(tree, parent);
    refit(nodes, nodes[sibling].parent);
    return sibling;
}

uint32_t vg3_box_tree_insert(struct box_tree *tree, struct item *item, uint32_t id)
{
    const size_t count = MAX(tree->nodes.count, 1);
    if (!ARRAY_RESERVE(tree->nodes, count + 2)) {
        return 0;
    }
    tree->nodes.count = count;
    const uint32_t leaf = take_node(tree);
    tree->nodes.items[leaf] = (struct box_node){.least_id = id, .item = item};
    set_box(&tree->nodes.items[leaf]);
    attach(tree, leaf, tree->root);
    return leaf;
}

void vg3_box_tree_update(struct box_tree *tree, uint32_t leaf)
{
    struct box_node *nodes = tree->nodes.items;
    const struct box_node old = nodes[leaf];
    set_box(&nodes[leaf]);
    if (!old.parent || first_difference(&old, &nodes[leaf]) < nodes[old.parent].bit) {
        refit(nodes, old.parent);
    } else {
        attach(tree, leaf, detach(tree, leaf));
    }
}

void vg3_box_tree_remove(struct box_tree *tree, uint32_t leaf)
{
    detach(tree, leaf);
    release_node(tree, leaf);
}

bool vg3_box_tree_search(const struct box_tree *tree, const struct box *box, item_visitor *visit,
                         void *context)
{
    const struct box_node *nodes = tree->nodes.items;
    const vec4 edges = vec4_load(box);
    uint32_t waiting[KEY_BITS + 2];
    waiting[0] = tree->root;
    for (size_t count = tree->root && vec4_overlaps(&nodes[tree->root].box, edges); count > 0;) {
        const struct box_node *node = &nodes[waiting[--count]];
        if (!node->bit) {
            if (!visit(node->item, context)) {
                return false;
            }
            continue;
        }
#pragma GCC unroll 2
        for (size_t side = 0; side < 2; side++) {
            waiting[count] = node->children[side];
            count += vec4_overlaps(&nodes[node->children[side]].box, edges);
        }
    }
    return true;
}
