/* Searching the quadtree. The inline forms are for callers whose visitor should be inlined too. */
#ifndef VG3_INDEX_SEARCH_H
#define VG3_INDEX_SEARCH_H

#include "index.h"

/* Is called for each entry found, and ends the search by giving false. It changes no tree. */
typedef bool entry_visitor(struct entry *entry, void *context);

/* The pixels of a node that are within the limits. */
struct box vg3_node_box(const struct node *node);

/* The smallest node that contains a box, or the root, looking from the bucket `hint`. */
uint32_t vg3_index_node_around(const struct index *index, const struct box *box, uint32_t hint);

/* Visits each entry that overlaps a box once, and renews the hint. Gives false if the visitor ended
 * it. */
bool vg3_index_search(const struct index *index, const struct box *box, uint32_t *hint,
                      entry_visitor *visit, void *context);

/* Visits each entry within a distance of a point once, roughly the nearest first. The visitor may
 * shrink `*reach`, the square of that distance, and `*box`, which holds that circle. */
void vg3_index_search_near(const struct index *index, struct vg3_point point, const int64_t *reach,
                           const struct box *box, entry_visitor *visit, void *context);

/* Visits the entries of a bucket that overlap a box, which overlaps its cell. Of an entry's places,
 * the one that reports it holds the top left pixel that it shares with the box. */
ALWAYS_INLINE bool search_bucket(const struct index *index, uint32_t number, quad box,
                                 uint64_t ignored, entry_visitor *visit, void *context)
{
    const quad origin = quad_at(index->buckets[number].origin);
    const quad begins_earlier = (origin > box) & (quad){-1, -1, 0, 0};
    const quad limits = quad_limits(box);
    for (uint64_t lanes = bucket_candidates(index, number, box) & ~ignored; lanes;
         lanes &= lanes - 1) {
        struct entry *entry = bucket_entry(index, number, lanes);
        const quad is_anothers = begins_earlier & (origin > quad_at(&entry->box));
        if (!quad_any(quad_misses(&entry->box, limits) | is_anothers) && !visit(entry, context)) {
            return false;
        }
    }
    return true;
}

ALWAYS_INLINE uint32_t node_around(const struct index *index, struct box box, uint32_t hint)
{
    const struct node *nodes = index->nodes.items;
    uint32_t number = index->buckets[hint].node;
    while (number && !node_contains(&nodes[number], box)) {
        number = nodes[number].parent;
    }
    if (!number) {
        number = index->root;
        if (!node_contains(&nodes[number], box)) {
            return number;
        }
    }
    /* The next bit of each coordinate picks a child, as long as both corners agree on it. */
    const uint32_t x = cell_coordinate(box.lo[X]);
    const uint32_t y = cell_coordinate(box.lo[Y]);
    const uint32_t spread = (x ^ cell_coordinate(box.hi[X])) | (y ^ cell_coordinate(box.hi[Y]));
    uint32_t bit = (uint32_t)((UINT64_C(1) << nodes[number].level) >> 1);
    for (uint32_t children = 0; (children = nodes[number].children) && spread < bit; bit >>= 1) {
        number = children + ((x & bit) != 0) + 2U * ((y & bit) != 0);
    }
    return number;
}

ALWAYS_INLINE bool index_search(const struct index *index, const struct box *box, uint32_t *hint,
                                entry_visitor *visit, void *context)
{
    const struct node *nodes = index->nodes.items;
    const uint32_t start = node_around(index, *box, *hint);
    if (start == index->root && (!start || !box_overlaps(vg3_node_box(&nodes[start]), *box))) {
        return true;
    }
    /* Three siblings wait at each level, and the ancestors that may hold large entries. */
    uint32_t waiting[4 * MAX_LEVEL];
    size_t count = 0;
    for (uint32_t number = start; nodes[number].level < index->top_level;) {
        number = nodes[number].parent;
        waiting[count] = number;
        count += nodes[number].bucket != 0;
    }
    const size_t ancestors = count;
    waiting[count++] = start;
    const quad edges = quad_at(box);
    do {
        const struct node *node = &nodes[waiting[--count]];
        for (uint32_t bucket = node->bucket; bucket; bucket = index->buckets[bucket].next) {
            *hint = count >= ancestors ? bucket : *hint;
            if (!search_bucket(index, bucket, edges, 0, visit, context)) {
                return false;
            }
        }
        if (node->children && count >= ancestors) {
            const unsigned overlapping = children_overlapping(node, *box);
#pragma GCC unroll 4
            for (uint32_t child = 0; child < 4; child++) {
                waiting[count] = node->children + child;
                count += overlapping >> child & 1;
            }
        }
    } while (count > 0);
    return true;
}

#endif
