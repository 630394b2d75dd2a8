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
    uint32_t hint;      /* a bucket of the shared index that is likely to be where it is */
    uint32_t in_layer;  /* its position there */
    uint8_t moving;     /* hidden for the length of its move */
    uint8_t fine_level; /* no place is in a lower level */
    uint8_t place_count;

    uint32_t places[MAX_PLACES]; /* bucket * LANE_COUNT + lane */
    struct entry *next;          /* the instance's entries in other trees */
};

/* Node 0 and bucket 0 stand for none. Node 0 and free nodes contain no pixel, and a free bucket
 * still names some node, so any bucket that was ever in use is a harmless hint. */
struct node {
    uint32_t corner[2]; /* in cell coordinates */
    uint32_t children;  /* the first of four */
    uint32_t parent;
    uint32_t bucket; /* its first */
    uint8_t level;   /* its side is 2^level */
};

/* Holds all that a move needs besides the lanes, so that it need not look at a node. */
struct bucket {
    _Alignas(64) int32_t origin[4]; /* its cell's first pixel: x, y, x, y */
    int32_t outside[4];             /* the bits that an offset within the cell does not have */
    uint64_t used;                  /* the set of its lanes */
    uint32_t shift;                 /* from pixels to lane units */
    uint32_t node, next;
    uint8_t count;
    /* Its node's level if that is a leaf with no other bucket, far from the limits; else 0. */
    uint8_t lone_level;
};

struct index {
    ARRAY(struct node) nodes;
    struct bucket *buckets;
    struct lane_group *groups; /* GROUP_COUNT for each bucket */
    struct entry **entries;    /* LANE_COUNT for each bucket */
    uint32_t root;
    uint8_t top_level; /* the highest of an inner node with entries, or 0 */

    uint32_t free_nodes; /* blocks of four, linked through `children` */
    uint32_t free_buckets;
    uint32_t buckets_made, buckets_in_use, bucket_capacity;
    void *bucket_memory;
    uint32_t filled_inner_nodes[MAX_LEVEL + 1];
};

/* Cell coordinates put the origin at a third of each large cell, so that games, which gather
 * around it, straddle no great border. Tiles of up to 256 pixels stay aligned. */
enum { CELL_BIAS = 0x55555500 };

static inline uint32_t cell_coordinate(int32_t pixel)
{
    return (uint32_t)pixel + (uint32_t)CELL_BIAS;
}

static inline bool node_contains(const struct node *node, struct box box)
{
    const uint64_t outside = (cell_coordinate(box.lo[X]) ^ node->corner[X]) |
                             (cell_coordinate(box.hi[X]) ^ node->corner[X]) |
                             (cell_coordinate(box.lo[Y]) ^ node->corner[Y]) |
                             (cell_coordinate(box.hi[Y]) ^ node->corner[Y]);
    return outside >> node->level == 0;
}

/* Has bits set unless a bucket's cell contains a box. */
ALWAYS_INLINE quad leaves_cell(const struct bucket *bucket, quad box)
{
    return (quad)((unsigned_quad)box - (unsigned_quad)quad_at(bucket->origin)) &
           quad_at(bucket->outside);
}

/* A box within a bucket's cell, in lane units. */
ALWAYS_INLINE quad inner_box(const struct bucket *bucket, quad box)
{
    return (box - quad_at(bucket->origin)) >> bucket->shift;
}

/* Any box in lane units, cut to fit. */
ALWAYS_INLINE quad small_box(const struct bucket *bucket, quad box)
{
    const quad units = inner_box(bucket, box);
    return ((units & ~(units >> 31)) | (units > 255)) & 255;
}

/* Gives the set of a bucket's lanes that overlap a box in lane units. */
ALWAYS_INLINE uint64_t bucket_lanes(const struct index *index, size_t number, quad units)
{
    return lanes_overlapping(&index->groups[number * GROUP_COUNT], units) &
           index->buckets[number].used;
}

/* Gives the set of a bucket's lanes that may overlap a box. */
ALWAYS_INLINE uint64_t bucket_candidates(const struct index *index, size_t number, quad box)
{
    return bucket_lanes(index, number, small_box(&index->buckets[number], box));
}

static inline struct entry *bucket_entry(const struct index *index, uint32_t number, uint64_t lanes)
{
    return index->entries[(size_t)number * LANE_COUNT + first_lane(lanes)];
}

ALWAYS_INLINE void write_place(const struct index *index, uint32_t place, quad box)
{
    lanes_set(index->groups, place, small_box(&index->buckets[place / LANE_COUNT], box));
}

/* Whether a bucket is sure to have every entry that overlaps its cell. */
static inline bool has_whole_cell(const struct index *index, uint32_t number)
{
    return index->buckets[number].lone_level > index->top_level;
}

/* Has bits set unless a box reaches the same nodes as an entry's. */
ALWAYS_INLINE quad leaves_places(const struct entry *entry, quad box)
{
    const quad bias = (quad){0} + CELL_BIAS;
    return (quad)((unsigned_quad)(quad_sum(quad_at(&entry->box), bias) ^ quad_sum(box, bias)) >>
                  entry->fine_level);
}

static inline uint64_t set_of_place(uint32_t place)
{
    return UINT64_C(1) << bit_of_lane(place % LANE_COUNT);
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

bool vg3_index_init(struct index *index);
void vg3_index_clear(struct index *index);
void vg3_index_free(struct index *index);

/* Gives an entry its places, looking from the bucket `hint`. Without memory it gives false, and the
 * entry must be removed again. */
bool vg3_index_insert(struct index *index, struct entry *entry, uint32_t hint);
/* Four leaves merge when they have at most so many places between them. Large leaves have fewer
 * borders to cross, so movers merge them early. What is freed tends to be spawned again. */
enum merge_limit { AFTER_MOVE = LANE_COUNT * 13 / 16, AFTER_REMOVAL = LANE_COUNT * 3 / 8 };

void vg3_index_remove(struct index *index, struct entry *entry, enum merge_limit limit);

#endif
