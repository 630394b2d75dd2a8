/* The usual move of a walker, settled with no search: along a floor, or in the air above it.
 *
 * Each walker remembers a walkway among the partners that are at rest. The others are looked for in
 * its leaf. No result depends on what is remembered. */
#ifndef VG3_WALKWAY_H
#define VG3_WALKWAY_H

#include "core/motion/full_move.h"
#include "core/motion/walkway_search.h"

enum { MAX_RESTING = 16 };

/* It belongs to a position in the layer, and is true for whichever walker has that. */
struct known_walkway {
    struct walkway walkway;
    uint32_t epoch;
    uint32_t misses; /* moves in a row that it has not settled */
};

struct walkways {
    /* Rises when other types count as resting, which makes all walkways void. */
    uint32_t epoch;
    uint64_t rule_changes;
    /* The partners that are at rest, and the sum of their changes. */
    size_t resting_count;
    struct type_watch resting[MAX_RESTING];
    uint64_t resting_changes;
    /* Bits for the tags of the other partners, and of those that have changed since the review. */
    uint64_t moving_tags;
    bool has_moving_cells;
    uint64_t changes_by_tag[TAG_COUNT];
    size_t moves_left; /* until the next review */
    int32_t reach;
    size_t count;
    struct known_walkway known[];
};

/* As VG3_walk, for arguments that are valid, while no move is under way. */
int vg3_walk(void *vgame, struct entry *own, struct vg3_motion *motion);

#endif
