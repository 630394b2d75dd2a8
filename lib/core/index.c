/* Changing the quadtree: placing entries, splitting and merging nodes. */
#include "index.h"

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

/* Far enough under the capacity that no entry can split and merge a node by going to and fro. */
static unsigned merge_limit(const struct node *node)
{
    return leaf_capacity(node) * 3 / 8;
}

static bool reserve_buckets(struct index *index, uint32_t count)
{
    if (LIKELY(index->buckets_in_use + count <= index->bucket_capacity)) {
        return true;
    }
    const size_t capacity = (size_t)index->bucket_capacity + index->bucket_capacity / 2 + count;
    const size_t entries_size = LANE_COUNT * sizeof(void *);
    const size_t bucket_size = sizeof(struct lanes) + entries_size + sizeof(struct bucket_link);
    char *memory = capacity <= MAX_BUCKETS ? calloc(capacity + 1, bucket_size) : NULL;
    if (!memory) {
        return false;
    }
    struct lanes *lanes = (struct lanes *)(memory + -(uintptr_t)memory % _Alignof(struct lanes));
    struct entry **entries = (struct entry **)(lanes + capacity);
    struct bucket_link *links = (struct bucket_link *)(entries + capacity * LANE_COUNT);
    if (index->bucket_memory) {
        memcpy(lanes, index->lanes, index->buckets_made * sizeof *lanes);
        memcpy(entries, index->entries, index->buckets_made * entries_size);
        memcpy(links, index->links, index->buckets_made * sizeof *links);
        free(index->bucket_memory);
    }
    index->bucket_memory = memory;
    index->lanes = lanes;
    index->entries = entries;
    index->links = links;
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
    return (struct node){.corner = {x & mask, y & mask},
                         .parent = parent,
                         .level = (uint8_t)level,
                         .shift = (uint8_t)(MAX(level, 8) - 8)};
}

static void count_filled_inner_node(struct index *index, const struct node *node, int change)
{
    index->filled_inner_nodes[node->level] += (uint32_t)change;
    index->top_level = MAX(index->top_level, node->level);
    while (index->top_level > 0 && index->filled_inner_nodes[index->top_level] == 0) {
        index->top_level--;
    }
}

static void push_bucket(struct index *index, struct node *node)
{
    uint32_t bucket = index->free_buckets;
    if (bucket) {
        index->free_buckets = index->links[bucket].next;
    } else {
        bucket = index->buckets_made++;
    }
    index->buckets_in_use++;
    index->links[bucket] =
        (struct bucket_link){(uint32_t)(node - index->nodes.items), node->bucket};
    if (node->children && !node->bucket) {
        count_filled_inner_node(index, node, 1);
    }
    node->chained = node->bucket != 0;
    node->bucket = bucket;
    node->used = 0;
    node->count = 0;
}

static void pop_bucket(struct index *index, struct node *node)
{
    const uint32_t bucket = node->bucket;
    node->bucket = index->links[bucket].next;
    index->links[bucket].next = index->free_buckets;
    index->free_buckets = bucket;
    index->buckets_in_use--;
    if (node->bucket) {
        node->chained = index->links[node->bucket].next != 0;
        node->used = UINT64_MAX;
        node->count = LANE_COUNT;
    } else if (node->children) {
        count_filled_inner_node(index, node, -1);
    }
}

static inline void occupy(struct index *index, const struct node *node, uint32_t place,
                          struct entry *entry)
{
    index->entries[place] = entry;
    lanes_set(&index->lanes[place / LANE_COUNT], place % LANE_COUNT,
              node_small_box(node, entry->box));
    entry->places[entry->place_count++] = place;
}

/* Adds an entry to one node. There must be a bucket to spare. */
static inline void link_entry(struct index *index, struct node *node, struct entry *entry)
{
    if (UNLIKELY(node->count % LANE_COUNT == 0)) {
        push_bucket(index, node);
    }
    const unsigned lane = (unsigned)__builtin_ctzll(~node->used);
    node->used |= UINT64_C(1) << lane;
    node->count++;
    entry->fine_level = MIN(entry->fine_level, node->level);
    occupy(index, node, node->bucket * LANE_COUNT + lane, entry);
}

/* Takes a lane of a node's first bucket from the entry that has it. */
static inline struct entry *vacate(struct index *index, struct node *node, unsigned lane)
{
    const uint32_t place = node->bucket * LANE_COUNT + lane;
    struct entry *entry = index->entries[place];
    unsigned at = --entry->place_count;
    while (entry->places[at] != place) {
        at--;
    }
    entry->places[at] = entry->places[entry->place_count];
    node->used &= ~(UINT64_C(1) << lane);
    if (UNLIKELY(--node->count == 0)) {
        pop_bucket(index, node);
    }
    return entry;
}

static struct entry *vacate_any(struct index *index, struct node *node)
{
    return vacate(index, node, (unsigned)__builtin_ctzll(node->used));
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
    while (index->nodes.items[number].count > 0) {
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
    if (UNLIKELY(node->count == leaf_capacity(node)) && !node->children &&
        node->level > MIN_LEVEL) {
        if (!split(index, number)) {
            return false;
        }
        node = &index->nodes.items[number];
    }
    if (!node->children || !fits_in_children(node, entry->box)) {
        if (UNLIKELY(node->count % LANE_COUNT == 0) && !reserve_buckets(index, 1)) {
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
    for (uint32_t bucket = old.bucket; bucket; bucket = index->links[bucket].next) {
        index->links[bucket].node = number;
    }
    for (uint32_t child = 0; old.children && child < 4; child++) {
        nodes[old.children + child].parent = number;
    }
    return true;
}

bool vg3_index_insert(struct index *index, struct entry *entry, uint32_t hint)
{
    entry->fine_level = MAX_LEVEL;
    if (UNLIKELY(!index->root)) {
        index->root = ROOT;
        index->nodes.items[ROOT] = cell_at(cell_coordinate(entry->box.lo[X]),
                                           cell_coordinate(entry->box.lo[Y]), FIRST_ROOT_LEVEL, 0);
    }
    while (UNLIKELY(!node_contains(&index->nodes.items[ROOT], entry->box))) {
        if (!grow_root(index)) {
            return false;
        }
    }
    return place_under(index, vg3_index_node_around(index, entry->box, hint), entry);
}

static bool is_worth_merging(const struct index *index, const struct node *node)
{
    unsigned total = node->count;
    bool is_simple = !node->chained;
    for (uint32_t at = 0; at < 4; at++) {
        const struct node *child = &index->nodes.items[node->children + at];
        total += child->count;
        is_simple &= !child->children & !child->chained;
    }
    return is_simple && total <= merge_limit(node);
}

/* Needs no memory: if there are entries, a bucket comes free. */
static void merge(struct index *index, struct node *node)
{
    struct node *children = &index->nodes.items[node->children];
    struct entry *entries[LANE_COUNT];
    unsigned count = 0;
    for (unsigned at = 0; at <= 4; at++) {
        struct node *source = at < 4 ? &children[at] : node;
        while (source->count > 0) {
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
static void shrink_from(struct index *index, struct node *node)
{
    if (node->level == 0) {
        return;
    }
    struct node *nodes = index->nodes.items;
    for (node = node->children ? node : &nodes[node->parent];
         node->children && is_worth_merging(index, node); node = &nodes[node->parent]) {
        merge(index, node);
    }
    if (!nodes[ROOT].children && nodes[ROOT].count == 0) {
        nodes[ROOT] = (struct node){0};
        index->root = 0;
    }
}

void vg3_index_remove(struct index *index, struct entry *entry)
{
    struct node *thinned[MAX_PLACES];
    unsigned thinned_count = 0;
    while (entry->place_count > 0) {
        const uint32_t place = entry->places[entry->place_count - 1];
        struct node *node = node_of_place(index, place);
        if (LIKELY(place / LANE_COUNT == node->bucket)) {
            vacate(index, node, place % LANE_COUNT);
        } else {
            entry->place_count--;
            occupy(index, node, place, vacate_any(index, node));
        }
        /* Four siblings that can merge have one among them with at most a quarter of the limit. */
        if (UNLIKELY(node->count <= merge_limit(node) / 4)) {
            thinned[thinned_count++] = node;
        }
    }
    while (thinned_count > 0) {
        shrink_from(index, thinned[--thinned_count]);
    }
}
