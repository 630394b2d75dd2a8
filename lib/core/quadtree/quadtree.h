/* The quadtree: it finds the items that overlap a box, in no particular order. It knows only boxes.
 *
 * A node is a square cell. An item lies in the leaves that it overlaps, but never in a cell
 * narrower than itself: then it stays in the inner node above. So it is in at most four nodes,
 * which do not overlap, and each of its pixels belongs to exactly one of them.
 *
 * A node keeps its items in buckets of 64 slots, as boxes rounded outwards to 1/256 of the cell.
 * A leaf splits rather than take a second bucket. Only inner nodes and the smallest leaves have
 * chains of them, in which all but the first are full. */
#ifndef VG3_QUADTREE_H
#define VG3_QUADTREE_H

#include "common/array.h"
#include "core/quadtree/lanes.h"

enum { MAX_SLOTS = 4, MAX_LEVEL = 32, TAG_COUNT = 64 };

/* Its owner allocates it, and does not move it while it is in a quadtree. */
struct item {
    struct box box;
    uint32_t slots[MAX_SLOTS]; /* bucket * LANE_COUNT + lane */
    uint8_t slot_count;
    uint8_t lowest_level; /* none of its nodes has a lower one */
    bool is_hidden;       /* for its owner, in what would be padding; searches still find it */
    bool is_watched : 1;  /* for its owner too */
    uint8_t tag : 6;      /* by which a search can leave it out without reading it */
};

/* Node 0 and bucket 0 stand for none. Node 0 and free nodes contain no pixel, and a free bucket
 * still names some node, so a search may start from any bucket that was ever in use. */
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
    /* Its node's level if it is the single bucket of a leaf that is far from the limits; else 0. */
    uint8_t single_level;
};

struct quadtree {
    ARRAY(struct node) nodes;
    struct bucket *buckets;
    struct lane_group *groups; /* GROUP_COUNT for each bucket */
    struct item **items;       /* LANE_COUNT for each bucket */
    uint8_t *tags;             /* likewise, but in the order of the bits of a set of lanes */
    uint32_t root;
    uint8_t top_level; /* the highest of an inner node with items, or 0 */

    uint32_t free_nodes; /* blocks of four, linked through `children` */
    uint32_t free_buckets;
    uint32_t buckets_made, buckets_in_use, bucket_capacity;
    void *bucket_memory;
    uint32_t filled_inner_nodes[MAX_LEVEL + 1];
};

/* Cell coordinates are pixels plus this. It puts pixel 0, 0 a third of the way into each large
 * cell, so that no border of huge cells cuts through a game. Tiles of up to 256 pixels stay
 * aligned. */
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
ALWAYS_INLINE vec4 outside_cell_mask(const struct bucket *bucket, vec4 box)
{
    return (vec4)((unsigned_vec4)box - (unsigned_vec4)vec4_load(bucket->origin)) &
           vec4_load(bucket->outside);
}

/* A box within a bucket's cell, in lane units. */
ALWAYS_INLINE vec4 to_lane_units(const struct bucket *bucket, vec4 box)
{
    return (box - vec4_load(bucket->origin)) >> bucket->shift;
}

/* Any box in lane units, clamped to a bucket's cell. */
ALWAYS_INLINE vec4 to_clamped_lane_units(const struct bucket *bucket, vec4 box)
{
    const vec4 units = to_lane_units(bucket, box);
    return ((units & ~(units >> 31)) | (units > 255)) & 255;
}

/* Returns the set of a bucket's lanes that overlap a box in lane units. */
ALWAYS_INLINE uint64_t bucket_lanes(const struct quadtree *quadtree, size_t number, vec4 units)
{
    return lanes_overlapping(&quadtree->groups[number * GROUP_COUNT], units) &
           quadtree->buckets[number].used;
}

/* Returns the set of a bucket's lanes that may overlap a box. */
ALWAYS_INLINE uint64_t bucket_candidates(const struct quadtree *quadtree, size_t number, vec4 box)
{
    return bucket_lanes(quadtree, number, to_clamped_lane_units(&quadtree->buckets[number], box));
}

static inline struct item *bucket_item(const struct quadtree *quadtree, uint32_t number,
                                       uint64_t lanes)
{
    return quadtree->items[(size_t)number * LANE_COUNT + first_lane(lanes)];
}

/* Removes the first of a set of lanes, if there is one. Returns that lane if its item's tag is one
 * of `tags`, and otherwise an empty set. It does not branch. */
ALWAYS_INLINE uint64_t take_lane_if_tagged(const struct quadtree *quadtree, size_t number,
                                           uint64_t *lanes, uint64_t tags)
{
    const size_t bit = (size_t)__builtin_ctzll(*lanes | UINT64_C(1) << 63);
    const uint64_t first = *lanes & -*lanes;
    *lanes ^= first;
    return first & -(tags >> quadtree->tags[number * LANE_COUNT + bit] % TAG_COUNT & 1);
}

/* Leaves out of a set of lanes those of the first two whose items have none of `tags`. More are
 * rare, and a loop would cost a mispredicted branch. */
ALWAYS_INLINE uint64_t lanes_with_tags(const struct quadtree *quadtree, size_t number,
                                       uint64_t lanes, uint64_t tags)
{
    const uint64_t first = take_lane_if_tagged(quadtree, number, &lanes, tags);
    const uint64_t second = take_lane_if_tagged(quadtree, number, &lanes, tags);
    return first | second | lanes;
}

ALWAYS_INLINE void write_slot(const struct quadtree *quadtree, uint32_t slot, vec4 box)
{
    lanes_set(quadtree->groups, slot,
              to_clamped_lane_units(&quadtree->buckets[slot / LANE_COUNT], box));
}

/* Whether a bucket is sure to have every item that overlaps its cell. */
static inline bool holds_all_in_cell(const struct quadtree *quadtree, uint32_t number)
{
    return quadtree->buckets[number].single_level > quadtree->top_level;
}

/* Has bits set unless a box reaches the same nodes as an item's. */
ALWAYS_INLINE vec4 other_nodes_mask(const struct item *item, vec4 box)
{
    const vec4 bias = (vec4){0} + CELL_BIAS;
    return (vec4)((unsigned_vec4)(vec4_sum(vec4_load(&item->box), bias) ^ vec4_sum(box, bias)) >>
                  item->lowest_level);
}

/* The set that holds only a slot's lane. */
static inline uint64_t lane_set_of(uint32_t slot)
{
    return UINT64_C(1) << bit_of_lane(slot % LANE_COUNT);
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

/* The smallest node that contains a box, or the root, looking from `start_bucket`. */
ALWAYS_INLINE uint32_t node_around(const struct quadtree *quadtree, struct box box,
                                   uint32_t start_bucket)
{
    const struct node *nodes = quadtree->nodes.items;
    uint32_t number = quadtree->buckets[start_bucket].node;
    while (number && !node_contains(&nodes[number], box)) {
        number = nodes[number].parent;
    }
    if (!number) {
        number = quadtree->root;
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

/* The pixels of a node that are within the limits. */
struct box vg3_node_box(const struct node *node);

bool vg3_quadtree_init(struct quadtree *quadtree);
void vg3_quadtree_clear(struct quadtree *quadtree);
void vg3_quadtree_free(struct quadtree *quadtree);

/* Adds an item, looking for its nodes from `start_bucket`. Without memory it returns false, and the
 * item must be removed again. */
bool vg3_quadtree_insert(struct quadtree *quadtree, struct item *item, uint32_t start_bucket);

/* Four leaves merge when they have at most so many items between them. That is early after a move,
 * as large leaves have fewer borders to cross, and late after a removal, as a spawn often follows.
 */
enum merge_limit { AFTER_MOVE = LANE_COUNT * 13 / 16, AFTER_REMOVAL = LANE_COUNT * 3 / 8 };

void vg3_quadtree_remove(struct quadtree *quadtree, struct item *item, enum merge_limit limit);

#endif
