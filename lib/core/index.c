/* Changing the quadtree: placing entries, splitting and merging nodes. */
#include "index_search.h"

#include <stdlib.h>

enum {
    MIN_LEVEL = 3,
    FIRST_ROOT_LEVEL = 8,
    /* Above this level a lane unit is over 8 pixels and near misses abound, so leaves hold less. */
    SHARP_LEVEL = 11,
    MAX_BUCKETS = UINT32_MAX / LANE_COUNT
};

static unsigned leaf_capacity(const struct node *node)
{
    return node->level <= SHARP_LEVEL ? LANE_COUNT : LANE_COUNT / 2;
}

static bool reserve_buckets(struct index *index, uint32_t count)
{
    if (LIKELY(index->buckets_in_use + count <= index->bucket_capacity)) {
        return true;
    }
    const size_t capacity = (size_t)index->bucket_capacity + index->bucket_capacity / 2 + count;
    const size_t groups_size = GROUP_COUNT * sizeof(struct lane_group);
    const size_t entries_size = LANE_COUNT * sizeof(void *);
    const size_t size = groups_size + sizeof(struct bucket) + entries_size;
    char *memory = capacity <= MAX_BUCKETS ? calloc(capacity + 1, size) : NULL;
    if (!memory) {
        return false;
    }
    vg3_advise_random_access(memory, capacity * size);
    struct lane_group *groups = (struct lane_group *)(memory + -(uintptr_t)memory % sizeof *groups);
    struct bucket *buckets = (struct bucket *)(groups + capacity * GROUP_COUNT);
    struct entry **entries = (struct entry **)(buckets + capacity);
    if (index->bucket_memory) {
        memcpy(entries, index->entries, index->buckets_made * entries_size);
        memcpy(groups, index->groups, index->buckets_made * groups_size);
        memcpy(buckets, index->buckets, index->buckets_made * sizeof *buckets);
        free(index->bucket_memory);
    }
    index->bucket_memory = memory;
    index->groups = groups;
    index->buckets = buckets;
    index->entries = entries;
    index->bucket_capacity = (uint32_t)capacity;
    return true;
}

/* The first block of nodes is node 0, the root, and two that stay unused. */
enum { ROOT = 1 };

bool vg3_index_init(struct index *index)
{
    *index = (struct index){0};
    if (!ARRAY_RESERVE(index->nodes, 4) || !reserve_buckets(index, 2)) {
        vg3_index_free(index);
        return false;
    }
    vg3_index_clear(index);
    return true;
}

void vg3_index_clear(struct index *index)
{
    index->nodes.count = 4;
    memset(index->nodes.items, 0, 4 * sizeof(struct node));
    memset(index->filled_inner_nodes, 0, sizeof index->filled_inner_nodes);
    index->root = index->free_nodes = index->free_buckets = index->top_level = 0;
    index->buckets_made = index->buckets_in_use = 1;
}

void vg3_index_free(struct index *index)
{
    free(index->nodes.items);

    free(index->bucket_memory);
    *index = (struct index){0};
}

static struct node cell_at(uint32_t x, uint32_t y, unsigned level, uint32_t parent)
{
    const uint32_t mask = (uint32_t)(UINT64_MAX << level);
    return (struct node){.corner = {x & mask, y & mask}, .parent = parent, .level = (uint8_t)level};
}

static unsigned first_count(const struct index *index, const struct node *node)
{
    return index->buckets[node->bucket].count;
}

static bool is_chained(const struct index *index, const struct node *node)
{
    return index->buckets[node->bucket].next != 0;
}

static void count_filled_inner_node(struct index *index, const struct node *node, int change)
{
    index->filled_inner_nodes[node->level] += (uint32_t)change;
    index->top_level = MAX(index->top_level, node->level);
    while (index->top_level > 0 && index->filled_inner_nodes[index->top_level] == 0) {
        index->top_level--;
    }
}

/* No move from such a cell can reach the limits, and the limits do not cut it. */
static bool is_inland(const struct node *node)
{
    return !quad_any(quad_near_limits(quad_of(vg3_node_box(node))));
}

static void mark_if_lone(struct index *index, const struct node *node)
{
    if (node->bucket && !node->children && !is_chained(index, node) && is_inland(node)) {
        index->buckets[node->bucket].lone_level = node->level;
    }
}

static void push_bucket(struct index *index, struct node *node)
{
    uint32_t number = index->free_buckets;
    if (number) {
        index->free_buckets = index->buckets[number].next;
    } else {
        number = index->buckets_made++;
    }
    index->buckets_in_use++;
    const struct box cell = vg3_node_box(node);
    const int32_t outside = (int32_t)(UINT64_MAX << node->level);
    index->buckets[number] =
        (struct bucket){.origin = {cell.lo[X], cell.lo[Y], cell.lo[X], cell.lo[Y]},
                        .outside = {outside, outside, outside, outside},
                        .shift = MAX(node->level, 8U) - 8,
                        .node = (uint32_t)(node - index->nodes.items),
                        .next = node->bucket};
    if (node->children && !node->bucket) {
        count_filled_inner_node(index, node, 1);
    }
    index->buckets[node->bucket].lone_level = 0;
    node->bucket = number;
    mark_if_lone(index, node);
}

static void pop_bucket(struct index *index, struct node *node)
{
    const uint32_t number = node->bucket;
    node->bucket = index->buckets[number].next;
    index->buckets[number].next = index->free_buckets;
    index->buckets[number].lone_level = 0;
    index->free_buckets = number;
    index->buckets_in_use--;
    mark_if_lone(index, node);
    if (node->children && !node->bucket) {
        count_filled_inner_node(index, node, -1);
    }
}

ALWAYS_INLINE void occupy(struct index *index, uint32_t place, struct entry *entry)
{
    index->entries[place] = entry;
    write_place(index, place, quad_at(&entry->box));
    entry->places[entry->place_count++] = place;
}

/* Adds an entry to one node. There must be a bucket to spare. */
ALWAYS_INLINE void link_entry(struct index *index, struct node *node, struct entry *entry)
{
    if (UNLIKELY(first_count(index, node) % LANE_COUNT == 0)) {
        push_bucket(index, node);
    }
    struct bucket *bucket = &index->buckets[node->bucket];
    const unsigned lane = first_lane(~bucket->used);
    bucket->used |= bucket->used + 1;
    bucket->count++;
    entry->fine_level = MIN(entry->fine_level, node->level);
    occupy(index, node->bucket * LANE_COUNT + lane, entry);
}

/* Frees a place in a node's first bucket, once its entry has given it up. */
static inline void free_place(struct index *index, uint32_t place)
{
    struct bucket *bucket = &index->buckets[place / LANE_COUNT];
    bucket->used &= ~set_of_place(place);
    if (UNLIKELY(--bucket->count == 0)) {
        pop_bucket(index, &index->nodes.items[bucket->node]);
    }
}

/* Takes any entry out of a node's first bucket. */
static struct entry *vacate_any(struct index *index, const struct node *node)
{
    const uint32_t place =
        node->bucket * LANE_COUNT + first_lane(index->buckets[node->bucket].used);
    struct entry *entry = index->entries[place];
    unsigned at = --entry->place_count;
    while (entry->places[at] != place) {
        at--;
    }
    entry->places[at] = entry->places[entry->place_count];
    free_place(index, place);
    return entry;
}

/* Turns an empty leaf into an inner node. There must be room for four more nodes. */
static void add_children(struct index *index, uint32_t number)
{
    struct node *nodes = index->nodes.items;
    uint32_t first = index->free_nodes;
    if (first) {
        index->free_nodes = nodes[first].children;
    } else {
        first = (uint32_t)index->nodes.count;
        index->nodes.count += 4;
    }
    struct node *node = &nodes[number];
    const unsigned level = node->level - 1U;
    for (uint32_t child = 0; child < 4; child++) {
        nodes[first + child] = cell_at(node->corner[X] | (child & 1) << level,
                                       node->corner[Y] | (child >> 1) << level, level, number);
    }
    node->children = first;
}

static bool reserve_children(struct index *index)
{
    return index->free_nodes || ARRAY_RESERVE(index->nodes, index->nodes.count + 4);
}

static bool fits_in_children(const struct node *node, struct box box)
{
    const uint32_t extent = (uint32_t)MAX(box.hi[X] - box.lo[X], box.hi[Y] - box.lo[Y]);
    return extent >> (node->level - 1) == 0;
}

static bool place_under(struct index *index, uint32_t number, struct entry *entry);

static bool split(struct index *index, uint32_t number)
{
    if (!reserve_children(index) || !reserve_buckets(index, 5)) {
        return false;
    }
    struct entry *entries[LANE_COUNT];
    unsigned count = 0;
    while (index->nodes.items[number].bucket) {
        entries[count++] = vacate_any(index, &index->nodes.items[number]);
    }
    add_children(index, number);
    /* No child gets more than the leaf had, so this neither splits nor fails. */
    while (count > 0) {
        place_under(index, number, entries[--count]);
    }
    return true;
}

/* Gives an entry its places within a node that it overlaps. */
static bool place_under(struct index *index, uint32_t number, struct entry *entry)
{
    struct node *node = &index->nodes.items[number];
    if (UNLIKELY(first_count(index, node) == leaf_capacity(node)) && !node->children &&
        node->level > MIN_LEVEL) {
        if (!split(index, number)) {
            return false;
        }
        node = &index->nodes.items[number];
    }
    if (!node->children || !fits_in_children(node, entry->box)) {
        if (UNLIKELY(first_count(index, node) % LANE_COUNT == 0) && !reserve_buckets(index, 1)) {
            return false;
        }
        link_entry(index, node, entry);
        return true;
    }
    const uint32_t first = node->children;
    for (unsigned rest = children_overlapping(node, entry->box); rest; rest &= rest - 1) {
        if (!place_under(index, first + (uint32_t)__builtin_ctz(rest), entry)) {
            return false;
        }
    }
    return true;
}

/* The same, without a call for a leaf that has room. */
static inline bool place_quickly(struct index *index, uint32_t number, struct entry *entry)
{
    struct node *node = &index->nodes.items[number];
    if (LIKELY(!node->children && first_count(index, node) - 1 < leaf_capacity(node) - 1)) {
        link_entry(index, node, entry);
        return true;
    }
    return place_under(index, number, entry);
}

/* Doubles the root's side. What was the root becomes one of its children. */
static bool grow_root(struct index *index)
{
    if (!reserve_children(index)) {
        return false;
    }
    struct node *nodes = index->nodes.items;
    struct node old = nodes[ROOT];
    nodes[ROOT] = cell_at(old.corner[X], old.corner[Y], old.level + 1U, 0);
    add_children(index, ROOT);
    const uint32_t number = nodes[ROOT].children + (old.corner[X] >> old.level & 1) +
                            2 * (old.corner[Y] >> old.level & 1);
    old.parent = ROOT;
    nodes[number] = old;
    for (uint32_t bucket = old.bucket; bucket; bucket = index->buckets[bucket].next) {
        index->buckets[bucket].node = number;
    }
    for (uint32_t child = 0; old.children && child < 4; child++) {
        nodes[old.children + child].parent = number;
    }
    return true;
}

static bool extend_root(struct index *index, struct box box)
{
    if (!index->root) {
        index->root = ROOT;
        index->nodes.items[ROOT] =
            cell_at(cell_coordinate(box.lo[X]), cell_coordinate(box.lo[Y]), FIRST_ROOT_LEVEL, 0);
    }
    while (!node_contains(&index->nodes.items[ROOT], box)) {
        if (!grow_root(index)) {
            return false;
        }
    }
    return true;
}

bool vg3_index_insert(struct index *index, struct entry *entry, uint32_t hint)
{
    entry->fine_level = MAX_LEVEL - 1;
    const uint32_t number = node_around(index, entry->box, hint);
    return (LIKELY(number > ROOT) || extend_root(index, entry->box)) &&
           place_quickly(index, MAX(number, ROOT), entry);
}

static bool is_worth_merging(const struct index *index, const struct node *node,
                             enum merge_limit limit)
{
    unsigned total = first_count(index, node);
    bool is_simple = !is_chained(index, node);
    for (uint32_t at = 0; at < 4; at++) {
        const struct node *child = &index->nodes.items[node->children + at];
        total += first_count(index, child);
        is_simple &= !child->children & !is_chained(index, child);
    }
    return is_simple && total <= limit * leaf_capacity(node) / LANE_COUNT;
}

/* Needs no memory: if there are entries, a bucket comes free. */
static void merge(struct index *index, struct node *node)
{
    struct node *children = &index->nodes.items[node->children];
    struct entry *entries[LANE_COUNT];
    unsigned count = 0;
    for (unsigned at = 0; at <= 4; at++) {
        struct node *source = at < 4 ? &children[at] : node;
        while (source->bucket) {
            struct entry *entry = vacate_any(index, source);
            unsigned known = 0;
            while (known < count && entries[known] != entry) {
                known++;
            }
            entries[known] = entry;
            count += known == count;
        }
    }
    memset(children, 0, 4 * sizeof *children);
    children->children = index->free_nodes;
    index->free_nodes = node->children;
    node->children = 0;
    while (count > 0) {
        link_entry(index, node, entries[--count]);
    }
}

/* Merges upwards from a node that has lost an entry. An earlier merge may have freed it. */
static void shrink_from(struct index *index, struct node *node, enum merge_limit limit)
{
    if (node->level == 0) {
        return;
    }
    struct node *nodes = index->nodes.items;
    for (node = node->children ? node : &nodes[node->parent];
         node->children && is_worth_merging(index, node, limit); node = &nodes[node->parent]) {
        merge(index, node);
    }
    if (!nodes[ROOT].children && !nodes[ROOT].bucket) {
        nodes[ROOT] = (struct node){0};
        index->root = 0;
    }
}

void vg3_index_remove(struct index *index, struct entry *entry, enum merge_limit limit)
{
    struct node *thinned[MAX_PLACES];
    unsigned thinned_count = 0;
    while (entry->place_count > 0) {
        const uint32_t place = entry->places[--entry->place_count];
        const struct bucket *bucket = &index->buckets[place / LANE_COUNT];
        struct node *node = &index->nodes.items[bucket->node];
        if (LIKELY(bucket->lone_level) || place / LANE_COUNT == node->bucket) {
            free_place(index, place);
        } else {
            occupy(index, place, vacate_any(index, node));
        }
        /* Four siblings that can merge have one among them with at most a quarter of the limit. */
        if (UNLIKELY(bucket->count <= limit / 4)) {
            thinned[thinned_count++] = node;
        }
    }
    while (thinned_count > 0) {
        shrink_from(index, thinned[--thinned_count], limit);
    }
}
