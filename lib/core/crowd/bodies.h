/* Bodies of about one size, packed and sorted by cell, and how much they cover of another.
 *
 * A body belongs to the cell of its top left pixel, and a row of cells is as high as the tallest
 * body. The cells of the endless plane share a table, in which those of a row lie side by side. */
#ifndef VG3_BODIES_H
#define VG3_BODIES_H

#include "common/array.h"
#include "core/base/box.h"

struct crowd_body {
    struct box box;     /* its room: its rectangle with a margin */
    uint32_t position;  /* of its cover */
    uint16_t margin[2]; /* on each side */
};

/* The pixels of a body's room that others overlap, by the sides on which their centres lie. */
struct cover {
    uint32_t sides[2][2]; /* by axis: towards lower coordinates, and towards higher ones */
    uint16_t size[2];     /* of its room */
    bool is_buried;       /* if set, `sides` mean nothing */
    bool has_moved;
};

/* A body is buried if another has the same centre, or if it is covered this many times over. */
enum { BURIED_COVER = 6 };

/* A body that is wider or higher is in no crowd. */
enum { MAX_BODY_SIDE = 4096 };

static inline uint32_t body_side(struct box box, enum axis axis)
{
    return (uint32_t)(box.hi[axis] - box.lo[axis]) + 1;
}

static inline uint32_t body_area(struct box box)
{
    return body_side(box, X) * body_side(box, Y);
}

struct body_set {
    ARRAY(struct crowd_body) bodies; /* by slot */
    ARRAY(uint32_t) slots;           /* of the bodies before they are sorted */
    ARRAY(uint32_t) starts;          /* where each slot's bodies begin, and where the last end */
    ARRAY(int16_t) edges; /* if `is_small`: all left edges, then top, right and bottom ones */
    struct box bounds;
    uint32_t largest[2];
    uint32_t cells_per_pixel[2]; /* times 2^32 */
    uint32_t row_stride, slot_mask;
    bool is_small; /* in extent and in each body, so that 16 bits are enough */
};

/* Fills a set with `count` bodies, at least one. Sets ENOMEM where it returns false. */
bool vg3_sort_bodies(struct body_set *set, const struct crowd_body *bodies, size_t count);

/* Adds to `covers`, which are by position, what the bodies of `others` cover of those of `set`. The
 * two may be one set. `is_one_sided` says that the others do not give way in turn. */
void vg3_add_covers(const struct body_set *set, const struct body_set *others, bool is_one_sided,
                    struct cover *covers);

void vg3_body_set_free(struct body_set *set);

/* Columns and rows count from the top left of the set's bounds. A pixel before them counts as 0. */
static inline uint32_t cell_in_set(const struct body_set *set, enum axis axis, int64_t pixel)
{
    const uint64_t offset = (uint64_t)MAX(pixel - set->bounds.lo[axis], 0);
    return (uint32_t)(offset * set->cells_per_pixel[axis] >> 32);
}

static inline uint32_t slot_in_set(const struct body_set *set, uint32_t column, uint32_t row)
{
    return (column + row * set->row_stride) & set->slot_mask;
}

static inline uint32_t slot_of(const struct body_set *set, struct box box)
{
    return slot_in_set(set, cell_in_set(set, X, box.lo[X]), cell_in_set(set, Y, box.lo[Y]));
}

/* The length of each of the four runs of `edges`. A vector may be read from its last body on. */
enum { EDGE_LANES = 8 };

static inline size_t edge_run(const struct body_set *set)
{
    return set->bodies.count + EDGE_LANES;
}

#endif
