/* What a block of chasers needs to know of their types. It holds until the game is next called. */
#ifndef VG3_CHASER_KINDS_H
#define VG3_CHASER_KINDS_H

#include "core/paths/path_cache.h"

enum { KIND_COUNT = 64 };

/* With so many bits after the point, a pixel's cell is exact for each grid that blocks are used
 * for. */
enum { CELL_FRACTION_BITS = 42 };

/* What each lane needs of its kind. */
struct kind_facts {
    int16_t cell[2];    /* its sides */
    uint16_t spot_mask; /* the bits of a spot that hold for it */
    int16_t is_round;   /* all bits set, or none */
};

/* A type, at the span of the first of its instances that came. */
struct chaser_kind {
    /* Added to a chaser's numbers, these make each of them start at 0. Those of its place are its
     * vec4_corner_and_reach; those of its state are the last four. */
    vec4 place_bias, state_bias;
    vec4 place_limits; /* of a vec4_range from 0 */
    const struct type *type;
    struct flow_field *field; /* NULL if it is left to the public calls */
    const struct spot_heading *headings;
    const uint16_t *spots;
    uint64_t cells_per_pixel[2];
    uint32_t columns;
    uint32_t limit; /* of its way; UNREACHED only if its field has no outlying targets either */
    struct kind_facts facts;
};

struct chaser_kinds {
    struct chaser_kind by_number[KIND_COUNT]; /* of the type; the first to come keeps its place */
    /* This number is written to the heading of each spot from which a step may reach a partner that
     * is no wall. A new number unmarks them all; when it wraps around, a stale mark only costs
     * time. */
    uint16_t mark;
    struct marked {
        const struct type *partner;
        const struct flow_field *field;
    } marked[KIND_COUNT];
    uint64_t dropped_fields; /* those of the path cache, when these were found */
    size_t chaser_count;     /* that they serve */
    size_t cost;             /* of finding them, in chasers that could have been moved instead */
};

void vg3_forget_kinds(struct chaser_kinds *kinds, const struct vg3_ofunc *world);

/* Fills in the kind of an entry, whose place is free. */
void vg3_find_kind(struct chaser_kinds *kinds, const struct entry *entry);

static inline struct chaser_kind *place_of_kind(struct chaser_kinds *kinds, const struct type *type)
{
    return &kinds->by_number[type->number % KIND_COUNT];
}

#endif
