/* The length of the shortest way from each spot to the nearest target, by Dijkstra's search.
 *
 * The search goes only as far as it has been asked about, and on from there when it is asked about
 * more. It always takes the same steps in the same order, so no answer depends on earlier ones. */
#ifndef VG3_FLOW_FIELD_H
#define VG3_FLOW_FIELD_H

#include "core/paths/path_map.h"

/* The lengths of a step between spots; 17/12 is close to the root of 2. */
enum { STRAIGHT_LENGTH = 12, DIAGONAL_LENGTH = 17 };

#define UNREACHED UINT32_MAX

struct flow {
    uint32_t inverse_length; /* ~length, so that zeroed memory is UNREACHED */
    unsigned direction : 3;  /* to the next spot */
    unsigned seed : 29;      /* the position, in `seeds`, of where the way ends */
};

enum { WHOLE_HEADING = 1 << 14 };

struct spot_heading {
    int16_t along[2]; /* the velocity of movers in the spot, at a speed of WHOLE_HEADING */
    uint16_t bits;    /* the spot's, so that one read gives both; 0 until it is worked out */
    uint16_t mark;    /* see struct chaser_kinds */
};

/* A spot from which a target can be reached directly. */
struct seed {
    uint32_t spot, target;
};

struct seeds {
    struct seed *items;
    size_t count, capacity;
};

struct target {
    uint32_t id; /* for sorting */
    struct box box;
};

/* Spots that wait for the search, in the order of their lengths. */
struct spot_queue {
    uint32_t *spots; /* there is room for all, as none comes twice */
    size_t next, count;
};

struct flow_field {
    struct path_map *map;
    struct flow *flows;
    struct flow *padded_flows;     /* those, with room to read the neighbours of any spot */
    struct spot_heading *headings; /* chase.c works them out */
    /* Those reached by a straight step or as a seed, and by a diagonal one. Each queue is in order
     * by itself, so the search needs no heap. */
    struct spot_queue straight, diagonal;
    uint32_t settled; /* no length up to this one can change any more */
    /* Round the outlying targets, which no free spot overlaps, as far as a last leg can begin. */
    struct box near_outlying;
    uint64_t edition; /* the map's, when the search began */
    struct seeds seeds, new_seeds;
    ARRAY(struct target) targets;
};

/* Sets ENOMEM where it returns false. */
bool vg3_flow_field_init(struct flow_field *field, struct path_map *map);
void vg3_flow_field_free(struct flow_field *field);

/* For when the targets or the map may have changed. The search begins anew only if the map or the
 * seeds have. Sets ENOMEM where it returns false. */
bool vg3_seed_flow_field(struct flow_field *field);

/* Searches until a spot is settled, or all that are no longer than `limit`. */
void vg3_extend_flow_field(struct flow_field *field, uint32_t spot, uint32_t limit);

/* A spot's length so far. It is final if it is no more than that of a settled spot. */
static inline uint32_t length_so_far(const struct flow_field *field, uint32_t spot)
{
    return ~field->flows[spot].inverse_length;
}

/* The length of the way from a free spot, or UNREACHED if that is more than `limit`. */
static inline uint32_t length_from(struct flow_field *field, uint32_t spot, uint32_t limit)
{
    if (UNLIKELY(MIN(length_so_far(field, spot), limit) > field->settled)) {
        vg3_extend_flow_field(field, spot, limit);
    }
    return length_so_far(field, spot) <= limit ? length_so_far(field, spot) : UNREACHED;
}

/* The target at the end of a settled spot's way. */
static inline struct box target_from(const struct flow_field *field, uint32_t spot)
{
    return field->targets.items[field->seeds.items[field->flows[spot].seed].target].box;
}

/* A box, shifted by the least that makes it overlap a target. */
static inline struct box box_reaching(struct box box, struct box target)
{
    return box_shifted(box, MAX(target.lo[X] - box.hi[X], MIN(0, target.hi[X] - box.lo[X])),
                       MAX(target.lo[Y] - box.hi[Y], MIN(0, target.hi[Y] - box.lo[Y])));
}

#endif
