/* The quadtree proper: it finds the entries that overlap a box, in no particular order.
 *
 * A node is a square cell. An entry lies in the leaves that it overlaps, but never in a cell
 * narrower than itself: then it stays in the inner node above. So it has at most four places,
 * which do not overlap, and each of its pixels belongs to exactly one of them.
 *
 * A node keeps its entries in buckets of 64 lanes, as boxes rounded outwards to 1/256 of the cell.
 * A leaf splits rather than take a second bucket. Only inner nodes and the smallest leaves have
 * chains of them, in which all but the first are full. */
#ifndef VG3_INDEX_H
#define VG3_INDEX_H

#include "lanes.h"

enum { MAX_PLACES = 4, MAX_LEVEL = 32 };

/* One instance in one tree. */
struct entry {
    struct box box;
    struct vg3_quadtree *tree; /* NULL if the entry is not in use */
    struct layer *layer;
    struct vg3_ofunc_object *object;
    uint32_t id;
    uint32_t hint;      /* the node of the shared index where its last search began */
    uint32_t in_layer;  /* its position there */
    uint8_t moving;     /* hidden for the length of its move */
    uint8_t fine_level; /* no place is in a lower level */
    uint8_t place_count;
    uint32_t places[MAX_PLACES]; /* bucket * LANE_COUNT + lane */
    struct entry *next;          /* the instance's entries in other trees */
};

/* Node 0 and bucket 0 stand for none. Node 0 and free nodes contain no pixel, so any node number
 * that was ever in use is a harmless hint. */
struct node {
    uint64_t used;      /* the lanes of its first bucket */
    uint32_t corner[2]; /* in cell coordinates */
    uint32_t children;  /* the first of four */
    uint32_t parent;
    uint32_t bucket;
    uint8_t level; /* its side is 2^level */
    uint8_t shift; /* from pixels to lane units */
    uint8_t count; /* of its first bucket */
    bool chained;
};

struct bucket_link {
    uint32_t node, next;
};

struct index {
    ARRAY(struct node) nodes;
    struct lanes *lanes;       /* one for each bucket */
    struct entry **entries;    /* one for each lane */
    struct bucket_link *links; /* one for each bucket */
    uint32_t root;
    uint8_t top_level; /* the highest of an inner node with entries, or 0 */

    uint32_t free_nodes; /* blocks of four, linked through `children` */
    uint32_t free_buckets;
    uint32_t buckets_made, buckets_in_use, bucket_capacity;
    void *bucket_memory;
    uint32_t filled_inner_nodes[MAX_LEVEL + 1];
};

/* Is called for each entry found, and ends the search by giving false. It changes no tree. */
typedef bool entry_visitor(struct entry *entry, void *context);

/* Cell coordinates put the origin at a third of each large cell, so that games, which gather
 * around it, straddle no great border. Tiles of up to 256 pixels stay aligned. */
#define CELL_BIAS 0x55555500U

static inline uint32_t cell_coordinate(int32_t pixel)
{
    return (uint32_t)pixel + CELL_BIAS;
}

static inline bool node_contains(const struct node *node, struct box box)
{
    const uint64_t outside = (cell_coordinate(box.lo[X]) ^ node->corner[X]) |
                             (cell_coordinate(box.hi[X]) ^ node->corner[X]) |
                             (cell_coordinate(box.lo[Y]) ^ node->corner[Y]) |
                             (cell_coordinate(box.hi[Y]) ^ node->corner[Y]);
    return outside >> node->level == 0;
}

/* A box that overlaps a node, in that node's lane units. */
static inline struct small_box node_small_box(const struct node *node, struct box box)
{
    struct small_box small;
#pragma GCC unroll 2
    for (int axis = X; axis <= Y; axis++) {
        const uint32_t corner = node->corner[axis];
        small.lo[axis] = (MAX(cell_coordinate(box.lo[axis]), corner) - corner) >> node->shift;
        small.hi[axis] = MIN((cell_coordinate(box.hi[axis]) - corner) >> node->shift, 255);
    }
    return small;
}

/* Gives the lanes of a node's first bucket that may overlap a box. */
ALWAYS_INLINE uint64_t node_candidates(const struct index *index, const struct node *node,
                                       struct box box)
{
    return lanes_overlapping(&index->lanes[node->bucket], node_small_box(node, box)) & node->used;
}

static inline struct entry *bucket_entry(const struct index *index, uint32_t bucket, uint64_t lanes)
{
    return index->entries[(size_t)bucket * LANE_COUNT + (unsigned)__builtin_ctzll(lanes)];
}

static inline struct node *node_of_place(const struct index *index, uint32_t place)
{
    return &index->nodes.items[index->links[place / LANE_COUNT].node];
}

/* Whether two boxes reach the same cells of a level, and so the same nodes from there upwards. */
static inline bool in_same_cells(struct box a, struct box b, unsigned level)
{
    const uint64_t changed = (cell_coordinate(a.lo[X]) ^ cell_coordinate(b.lo[X])) |
                             (cell_coordinate(a.lo[Y]) ^ cell_coordinate(b.lo[Y])) |
                             (cell_coordinate(a.hi[X]) ^ cell_coordinate(b.hi[X])) |
                             (cell_coordinate(a.hi[Y]) ^ cell_coordinate(b.hi[Y]));
    return changed >> level == 0;
}

/* Rewrites an entry's lanes if a new box leaves it in the same nodes. */
ALWAYS_INLINE bool index_update_in_place(struct index *index, const struct entry *entry,
                                         struct box box)
{
    if (UNLIKELY(!in_same_cells(entry->box, box, entry->fine_level))) {
        return false;
    }
    unsigned at = 0;
    do {
        const uint32_t place = entry->places[at];
        lanes_set(&index->lanes[place / LANE_COUNT], place % LANE_COUNT,
                  node_small_box(node_of_place(index, place), box));
    } while (UNLIKELY(++at < entry->place_count));
    return true;
}

/* The children that a box overlaps, a bit for each. The box overlaps their parent. */
static inline unsigned children_overlapping(const struct node *node, struct box box)
{
    const uint32_t half = UINT32_C(1) << (node->level - 1);
    const uint32_t x = node->corner[X] + half;
    const uint32_t y = node->corner[Y] + half;
    const unsigned columns =
        (cell_coordinate(box.lo[X]) < x) * 5U | (cell_coordinate(box.hi[X]) >= x) * 10U;
    const unsigned rows =
        (cell_coordinate(box.lo[Y]) < y) * 3U | (cell_coordinate(box.hi[Y]) >= y) * 12U;
    return columns & rows;
}

/* index.c */

bool vg3_index_init(struct index *index);
void vg3_index_clear(struct index *index);
void vg3_index_free(struct index *index);

/* Gives an entry its places, looking from the node `hint`. Without memory it gives false, and the
 * entry must be removed again. */
bool vg3_index_insert(struct index *index, struct entry *entry, uint32_t hint);
void vg3_index_remove(struct index *index, struct entry *entry);

/* index_search.c */

/* The pixels of a node that are within the limits. */
struct box vg3_node_box(const struct node *node);

/* The smallest node that contains a box, or the root, looking from the node `hint`. */
uint32_t vg3_index_node_around(const struct index *index, struct box box, uint32_t hint);

/* Visits each entry that overlaps a box once. Gives false if the visitor ended it. */
bool vg3_index_search(const struct index *index, struct box box, uint32_t *hint,
                      entry_visitor *visit, void *context);

/* Visits each entry within a distance of a point once, roughly the nearest first. The visitor may
 * shrink `*reach`, the square of that distance, and `*box`, which holds that circle. */
void vg3_index_search_near(const struct index *index, struct vg3_point point, const int64_t *reach,
                           const struct box *box, entry_visitor *visit, void *context);

#endif
