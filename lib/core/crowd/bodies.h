/* Bodies of about one size, packed and sorted by cell, and how much they cover of another.
 *
 * A body belongs to the cell of its centre. A cell is as high as the tallest body, and half as wide
 * as the widest. Each cell has a slot in a table, and those of a row lie side by side. Where the
 * bodies are too far apart for that, cells share slots. */
#ifndef VG3_BODIES_H
#define VG3_BODIES_H

#include "common/array.h"
#include "core/base/vec8.h"

/* What follows from a body's size. */
struct sizing {
    uint16_t margin[2]; /* on each side */
    uint16_t scale[2];  /* of a small room: the high and the low half of WHOLE * 2^16 / its area */
};

struct crowd_body {
    struct box box;    /* its room: its rectangle with a margin */
    uint32_t position; /* of its cover */
    uint32_t slot;     /* once it is in a set */
    struct sizing sizing;
};

/* The unit of shares: of a body's room, or of its speed. */
enum { WHOLE = 128 };

/* How much of a body's room the others cover. */
struct cover {
    int16_t shares[2][2]; /* by axis and side, as in struct overlaps */
};

/* Each share of a buried body. No other's is as high. */
enum { BURIED = 1000 };

/* Up to this side and area, the overlaps of a room fit in lanes. */
enum { SMALL_SIDE = 64, SMALL_AREA = SMALL_SIDE * SMALL_SIDE };

/* The pixels of a body's room that others overlap, by the sides on which their centres lie. */
struct overlaps {
    uint32_t sides[2][2]; /* by axis: towards lower coordinates, and towards higher ones */
};

/* A body is buried if it is covered this many times over. One with the same centre counts so. */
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

/* A sixth of a body's side on each side is its room, so that it makes way before it overlaps. */
static inline uint16_t margin_of(uint32_t side)
{
    return (uint16_t)((side + 4) / 6);
}

static inline bool is_buried(const struct overlaps *overlaps, struct box room)
{
    const uint32_t(*sides)[2] = overlaps->sides;
    return sides[X][0] + sides[X][1] + sides[Y][0] + sides[Y][1] >= BURIED_COVER * body_area(room);
}

/* What is known of some bodies before they are sorted. */
struct extent {
    struct box corners; /* holds the top left pixels of their rectangles */
    uint32_t largest[2];
};

/* A small room as ~left, ~top, right + 1, bottom + 1. Two rooms overlap if each one's first two
 * numbers, added to the other's last two, are not below 0. */
struct edges {
    int16_t numbers[4];
};

/* A set has room for so many more bodies, so that whole vectors can be read and written. */
enum { SPARE_BODIES = 20 };

/* The `slot_mask` of a set whose cells share no slots. */
enum { OWN_SLOTS = INT32_MAX };

struct body_set {
    ARRAY(struct crowd_body) bodies; /* by slot */
    ARRAY(struct overlaps) overlaps; /* as `bodies` */
    ARRAY(uint32_t) starts;          /* where each slot's bodies begin, and where the last end */
    ARRAY(struct edges) edges;       /* as `bodies`; only body_pairs.c fills these two */
    ARRAY(uint32_t) low_bytes;       /* of those edges */
    struct box bounds;               /* holds the bodies, and the cells next to theirs */
    uint32_t largest[2];
    uint32_t cells_per_pixel[2]; /* times 2^32 */
    uint32_t row_stride, slot_mask;
    bool is_small; /* in extent and in each body, so that 16 bits are enough */
};

/* Fills a set with `count` bodies, at least one. Sets ENOMEM where it returns false. */
bool vg3_sort_bodies(struct body_set *set, struct crowd_body *bodies, size_t count,
                     const struct extent *extent);

/* Finds what a set's bodies cover of each other, or unless `gives_way` nothing. `covers` are by
 * position. */
void vg3_find_own_covers(const struct body_set *set, bool gives_way, struct cover *covers);

/* Then adds what another set's cover. `is_one_sided` says that the others do not give way in turn.
 */
void vg3_add_covers(const struct body_set *set, const struct body_set *others, bool is_one_sided,
                    struct cover *covers);

void vg3_body_set_free(struct body_set *set);

/* The column or row of a point within the bounds, which is given as the sum of two pixels. */
static inline uint32_t cell_in_set(const struct body_set *set, enum axis axis, int32_t low,
                                   int32_t high)
{
    const uint32_t halves = (uint32_t)low + (uint32_t)high - 2 * (uint32_t)set->bounds.lo[axis];
    return (uint32_t)((uint64_t)halves * set->cells_per_pixel[axis] >> 33);
}

static inline uint32_t cell_of_body(const struct body_set *set, enum axis axis,
                                    const struct box *room)
{
    return cell_in_set(set, axis, room->lo[axis], room->hi[axis]);
}

static inline uint32_t slot_in_set(const struct body_set *set, uint32_t column, uint32_t row)
{
    return (column + row * set->row_stride) & set->slot_mask;
}

#endif
