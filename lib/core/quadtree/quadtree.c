/* Changing the quadtree: placing items, splitting and merging nodes. */
#include "core/quadtree/quadtree.h"

#include "core/base/pages.h"

enum {
    MIN_LEVEL = 3,
    FIRST_ROOT_LEVEL = 8,
    /* Above this level a lane unit is over 8 pixels and many boxes only seem to overlap, so leaves
       hold less. */
    SHARP_LEVEL = 11,
    MAX_BUCKETS = UINT32_MAX / LANE_COUNT
};

struct box vg3_node_box(const struct node *node)
{
    struct box box;
    for (int axis = X; axis <= Y; axis++) {
        const int64_t first = (int64_t)node->corner[axis] - CELL_BIAS;
        box.lo[axis] = clamp_pixel(first);
        box.hi[axis] = clamp_pixel(first + (INT64_C(1) << node->level) - 1);
    }
    return box;
}

static unsigned leaf_capacity(const struct node *node)
{
    return node->level <= SHARP_LEVEL ? LANE_COUNT : LANE_COUNT / 2;
}

static bool reserve_buckets(struct quadtree *quadtree, uint32_t count)
{
    if (LIKELY(quadtree->buckets_in_use + count <= quadtree->bucket_capacity)) {
        return true;
    }
    const size_t capacity =
        (size_t)quadtree->bucket_capacity + quadtree->bucket_capacity / 2 + count;
    const size_t groups_size = GROUP_COUNT * sizeof(struct lane_group);
    const size_t items_size = LANE_COUNT * sizeof(void *);
    const size_t size = groups_size + sizeof(struct bucket) + items_size + LANE_COUNT;
    char *memory = capacity <= MAX_BUCKETS ? calloc(capacity + 1, size) : NULL;
    if (!memory) {
        return false;
    }
    vg3_advise_random_access(memory, capacity * size);
    struct lane_group *groups = (struct lane_group *)(memory + -(uintptr_t)memory % sizeof *groups);
    struct bucket *buckets = (struct bucket *)(groups + capacity * GROUP_COUNT);
    struct item **items = (struct item **)(buckets + capacity);
    uint8_t *tags = (uint8_t *)(items + capacity * LANE_COUNT);
    if (quadtree->bucket_memory) {
        memcpy(tags, quadtree->tags, (size_t)quadtree->buckets_made * LANE_COUNT);
        memcpy(items, quadtree->items, quadtree->buckets_made * items_size);
        memcpy(groups, quadtree->groups, quadtree->buckets_made * groups_size);
        memcpy(buckets, quadtree->buckets, quadtree->buckets_made * sizeof *buckets);
        free(quadtree->bucket_memory);
    }
    quadtree->bucket_memory = memory;
    quadtree->groups = groups;
    quadtree->buckets = buckets;
    quadtree->items = items;
    quadtree->tags = tags;
    quadtree->bucket_capacity = (uint32_t)capacity;
    return true;
}

/* The first block of nodes is node 0, the root, and two that stay unused. */
enum { ROOT = 1 };

bool vg3_quadtree_init(struct quadtree *quadtree)
{
    *quadtree = (struct quadtree){0};
    if (!ARRAY_RESERVE(quadtree->nodes, 4) || !reserve_buckets(quadtree, 2)) {
        vg3_quadtree_free(quadtree);
        return false;
    }
    vg3_quadtree_clear(quadtree);
    return true;
}

void vg3_quadtree_clear(struct quadtree *quadtree)
{
    quadtree->nodes.count = 4;
    memset(quadtree->nodes.items, 0, 4 * sizeof(struct node));
    memset(quadtree->filled_inner_nodes, 0, sizeof quadtree->filled_inner_nodes);
    quadtree->root = quadtree->free_nodes = quadtree->free_buckets = quadtree->top_level = 0;
    quadtree->buckets_made = quadtree->buckets_in_use = 1;
}

void vg3_quadtree_free(struct quadtree *quadtree)
{
    free(quadtree->nodes.items);
    free(quadtree->bucket_memory);
    *quadtree = (struct quadtree){0};
}

static struct node cell_at(uint32_t x, uint32_t y, unsigned level, uint32_t parent)
{
    const uint32_t mask = (uint32_t)(UINT64_MAX << level);
    return (struct node){.corner = {x & mask, y & mask}, .parent = parent, .level = (uint8_t)level};
}

static unsigned first_count(const struct quadtree *quadtree, const struct node *node)
{
    return quadtree->buckets[node->bucket].count;
}

static bool is_chained(const struct quadtree *quadtree, const struct node *node)
{
    return quadtree->buckets[node->bucket].next != 0;
}

static void count_filled_inner_node(struct quadtree *quadtree, const struct node *node, int change)
{
    quadtree->filled_inner_nodes[node->level] += (uint32_t)change;
    quadtree->top_level = MAX(quadtree->top_level, node->level);
    while (quadtree->top_level > 0 && quadtree->filled_inner_nodes[quadtree->top_level] == 0) {
        quadtree->top_level--;
    }
}

/* No move from such a cell can reach the limits, and the limits do not cut it. */
static bool is_far_from_limits(const struct node *node)
{
    return !vec4_any(vec4_near_limits(vec4_of(vg3_node_box(node))));
}

static void mark_if_single(struct quadtree *quadtree, const struct node *node)
{
    if (node->bucket && !node->children && !is_chained(quadtree, node) &&
        is_far_from_limits(node)) {
        quadtree->buckets[node->bucket].single_level = node->level;
    }
}

static void push_bucket(struct quadtree *quadtree, struct node *node)
{
    uint32_t number = quadtree->free_buckets;
    if (number) {
        quadtree->free_buckets = quadtree->buckets[number].next;
    } else {
        number = quadtree->buckets_made++;
    }
    quadtree->buckets_in_use++;
    const struct box cell = vg3_node_box(node);
    const int32_t outside = (int32_t)(UINT64_MAX << node->level);
    quadtree->buckets[number] =
        (struct bucket){.origin = {cell.lo[X], cell.lo[Y], cell.lo[X], cell.lo[Y]},
                        .outside = {outside, outside, outside, outside},
                        .shift = MAX(node->level, 8U) - 8,
                        .node = (uint32_t)(node - quadtree->nodes.items),
                        .next = node->bucket};
    if (node->children && !node->bucket) {
        count_filled_inner_node(quadtree, node, 1);
    }
    quadtree->buckets[node->bucket].single_level = 0;
    node->bucket = number;
    mark_if_single(quadtree, node);
}

static void pop_bucket(struct quadtree *quadtree, struct node *node)
{
    const uint32_t number = node->bucket;
    node->bucket = quadtree->buckets[number].next;
    quadtree->buckets[number].next = quadtree->free_buckets;
    quadtree->buckets[number].single_level = 0;
    quadtree->free_buckets = number;
    quadtree->buckets_in_use--;
    mark_if_single(quadtree, node);
    if (node->children && !node->bucket) {
        count_filled_inner_node(quadtree, node, -1);
    }
}

ALWAYS_INLINE void fill_slot(struct quadtree *quadtree, uint32_t slot, struct item *item)
{
    quadtree->items[slot] = item;
    quadtree->tags[slot - slot % LANE_COUNT + bit_of_lane(slot % LANE_COUNT)] = item->tag;
    write_slot(quadtree, slot, vec4_load(&item->box));
    item->slots[item->slot_count++] = slot;
}

/* Adds an item to one node. There must be a bucket to spare. */
ALWAYS_INLINE void add_to_node(struct quadtree *quadtree, struct node *node, struct item *item)
{
    if (UNLIKELY(first_count(quadtree, node) % LANE_COUNT == 0)) {
        push_bucket(quadtree, node);
    }
    struct bucket *bucket = &quadtree->buckets[node->bucket];
    const unsigned lane = first_lane(~bucket->used);
    bucket->used |= bucket->used + 1;
    bucket->count++;
    item->lowest_level = MIN(item->lowest_level, node->level);
    fill_slot(quadtree, node->bucket * LANE_COUNT + lane, item);
}

/* Frees a slot in a node's first bucket, once its item no longer lists it. */
static inline void free_slot(struct quadtree *quadtree, uint32_t slot)
{
    struct bucket *bucket = &quadtree->buckets[slot / LANE_COUNT];
    bucket->used &= ~lane_set_of(slot);
    if (UNLIKELY(--bucket->count == 0)) {
        pop_bucket(quadtree, &quadtree->nodes.items[bucket->node]);
    }
}

/* Takes any item out of a node's first bucket. */
static struct item *take_any_item(struct quadtree *quadtree, const struct node *node)
{
    const uint32_t slot =
        node->bucket * LANE_COUNT + first_lane(quadtree->buckets[node->bucket].used);
    struct item *item = quadtree->items[slot];
    unsigned at = --item->slot_count;
    while (item->slots[at] != slot) {
        at--;
    }
    item->slots[at] = item->slots[item->slot_count];
    free_slot(quadtree, slot);
    return item;
}

/* Turns an empty leaf into an inner node. There must be room for four more nodes. */
static void add_children(struct quadtree *quadtree, uint32_t number)
{
    struct node *nodes = quadtree->nodes.items;
    uint32_t first = quadtree->free_nodes;
    if (first) {
        quadtree->free_nodes = nodes[first].children;
    } else {
        first = (uint32_t)quadtree->nodes.count;
        quadtree->nodes.count += 4;
    }
    struct node *node = &nodes[number];
    const unsigned level = node->level - 1U;
    for (uint32_t child = 0; child < 4; child++) {
        nodes[first + child] = cell_at(node->corner[X] | (child & 1) << level,
                                       node->corner[Y] | (child >> 1) << level, level, number);
    }
    node->children = first;
}

static bool reserve_children(struct quadtree *quadtree)
{
    return quadtree->free_nodes || ARRAY_RESERVE(quadtree->nodes, quadtree->nodes.count + 4);
}

static bool fits_in_children(const struct node *node, struct box box)
{
    const uint32_t extent = (uint32_t)MAX(box.hi[X] - box.lo[X], box.hi[Y] - box.lo[Y]);
    return extent >> (node->level - 1) == 0;
}

static bool place_under(struct quadtree *quadtree, uint32_t number, struct item *item);

static bool split(struct quadtree *quadtree, uint32_t number)
{
    if (!reserve_children(quadtree) || !reserve_buckets(quadtree, 5)) {
        return false;
    }
    struct item *items[LANE_COUNT];
    unsigned count = 0;
    while (quadtree->nodes.items[number].bucket) {
        items[count++] = take_any_item(quadtree, &quadtree->nodes.items[number]);
    }
    add_children(quadtree, number);
    /* No child gets more than the leaf had, so this neither splits nor fails. */
    while (count > 0) {
        place_under(quadtree, number, items[--count]);
    }
    return true;
}

/* Adds an item to a node that it overlaps, or to those below it. */
static bool place_under(struct quadtree *quadtree, uint32_t number, struct item *item)
{
    struct node *node = &quadtree->nodes.items[number];
    if (UNLIKELY(first_count(quadtree, node) == leaf_capacity(node)) && !node->children &&
        node->level > MIN_LEVEL) {
        if (!split(quadtree, number)) {
            return false;
        }
        node = &quadtree->nodes.items[number];
    }
    if (!node->children || !fits_in_children(node, item->box)) {
        if (UNLIKELY(first_count(quadtree, node) % LANE_COUNT == 0) &&
            !reserve_buckets(quadtree, 1)) {
            return false;
        }
        add_to_node(quadtree, node, item);
        return true;
    }
    const uint32_t first = node->children;
    for (unsigned rest = children_overlapping(node, item->box); rest; rest &= rest - 1) {
        if (!place_under(quadtree, first + (uint32_t)__builtin_ctz(rest), item)) {
            return false;
        }
    }
    return true;
}

/* The same, without a call for a leaf that has room. */
static inline bool place_quickly(struct quadtree *quadtree, uint32_t number, struct item *item)
{
    struct node *node = &quadtree->nodes.items[number];
    if (LIKELY(!node->children && first_count(quadtree, node) - 1 < leaf_capacity(node) - 1)) {
        add_to_node(quadtree, node, item);
        return true;
    }
    return place_under(quadtree, number, item);
}

/* Doubles the root's side. What was the root becomes one of its children. */
static bool grow_root(struct quadtree *quadtree)
{
    if (!reserve_children(quadtree)) {
        return false;
    }
    struct node *nodes = quadtree->nodes.items;
    struct node old = nodes[ROOT];
    nodes[ROOT] = cell_at(old.corner[X], old.corner[Y], old.level + 1U, 0);
    add_children(quadtree, ROOT);
    const uint32_t number = nodes[ROOT].children + (old.corner[X] >> old.level & 1) +
                            2 * (old.corner[Y] >> old.level & 1);
    old.parent = ROOT;
    nodes[number] = old;
    for (uint32_t bucket = old.bucket; bucket; bucket = quadtree->buckets[bucket].next) {
        quadtree->buckets[bucket].node = number;
    }
    for (uint32_t child = 0; old.children && child < 4; child++) {
        nodes[old.children + child].parent = number;
    }
    return true;
}

static bool extend_root(struct quadtree *quadtree, struct box box)
{
    if (!quadtree->root) {
        quadtree->root = ROOT;
        quadtree->nodes.items[ROOT] =
            cell_at(cell_coordinate(box.lo[X]), cell_coordinate(box.lo[Y]), FIRST_ROOT_LEVEL, 0);
    }
    while (!node_contains(&quadtree->nodes.items[ROOT], box)) {
        if (!grow_root(quadtree)) {
            return false;
        }
    }
    return true;
}

bool vg3_quadtree_insert(struct quadtree *quadtree, struct item *item, uint32_t start_bucket)
{
    item->lowest_level = MAX_LEVEL - 1;
    const uint32_t number = node_around(quadtree, item->box, start_bucket);
    return (LIKELY(number > ROOT) || extend_root(quadtree, item->box)) &&
           place_quickly(quadtree, MAX(number, ROOT), item);
}

static bool is_worth_merging(const struct quadtree *quadtree, const struct node *node,
                             enum merge_limit limit)
{
    unsigned total = first_count(quadtree, node);
    bool is_simple = !is_chained(quadtree, node);
    for (uint32_t at = 0; at < 4; at++) {
        const struct node *child = &quadtree->nodes.items[node->children + at];
        total += first_count(quadtree, child);
        is_simple &= !child->children & !is_chained(quadtree, child);
    }
    return is_simple && total <= limit * leaf_capacity(node) / LANE_COUNT;
}

/* Needs no memory: if there are items, a bucket comes free. */
static void merge(struct quadtree *quadtree, struct node *node)
{
    struct node *children = &quadtree->nodes.items[node->children];
    struct item *items[LANE_COUNT];
    unsigned count = 0;
    for (unsigned at = 0; at <= 4; at++) {
        struct node *source = at < 4 ? &children[at] : node;
        while (source->bucket) {
            struct item *item = take_any_item(quadtree, source);
            unsigned known = 0;
            while (known < count && items[known] != item) {
                known++;
            }
            items[known] = item;
            count += known == count;
        }
    }
    memset(children, 0, 4 * sizeof *children);
    children->children = quadtree->free_nodes;
    quadtree->free_nodes = node->children;
    node->children = 0;
    while (count > 0) {
        add_to_node(quadtree, node, items[--count]);
    }
}

/* Merges upwards from a node that has lost an item. An earlier merge may have freed it. */
static void shrink_from(struct quadtree *quadtree, struct node *node, enum merge_limit limit)
{
    if (node->level == 0) {
        return;
    }
    struct node *nodes = quadtree->nodes.items;
    for (node = node->children ? node : &nodes[node->parent];
         node->children && is_worth_merging(quadtree, node, limit); node = &nodes[node->parent]) {
        merge(quadtree, node);
    }
    if (!nodes[ROOT].children && !nodes[ROOT].bucket) {
        nodes[ROOT] = (struct node){0};
        quadtree->root = 0;
    }
}

void vg3_quadtree_remove(struct quadtree *quadtree, struct item *item, enum merge_limit limit)
{
    struct node *thinned[MAX_SLOTS];
    unsigned thinned_count = 0;
    while (item->slot_count > 0) {
        const uint32_t slot = item->slots[--item->slot_count];
        const struct bucket *bucket = &quadtree->buckets[slot / LANE_COUNT];
        struct node *node = &quadtree->nodes.items[bucket->node];
        if (LIKELY(bucket->single_level) || slot / LANE_COUNT == node->bucket) {
            free_slot(quadtree, slot);
        } else {
            fill_slot(quadtree, slot, take_any_item(quadtree, node));
        }
        /* Four siblings that can merge have one among them with at most a quarter of the limit. */
        if (UNLIKELY(bucket->count <= limit / 4)) {
            thinned[thinned_count++] = node;
        }
    }
    while (thinned_count > 0) {
        shrink_from(quadtree, thinned[--thinned_count], limit);
    }
}
