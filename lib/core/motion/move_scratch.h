/* The memory that moves work in. It is kept in the world, so that a steady step allocates
 * nothing. */
#ifndef VG3_MOVE_SCRATCH_H
#define VG3_MOVE_SCRATCH_H

#include "common/hash_table.h"
#include "core/space/tree.h"

/* An entry that a mover may meet, as it was when it was found. */
struct obstacle {
    struct shape shape;
    uint32_t id;                     /* 0 once it is passed or known to be gone */
    struct vg3_ofunc_object *object; /* to be trusted until a callback has run */
    const struct pair *pair;
    uint64_t rank; /* for sorting */
};

/* What a move must put back in an instance that it has passed. */
struct passed {
    uint32_t id;
    uint16_t outer_depth;
};

/* What a body stood on before it was pushed or carried sideways. */
enum footing { IN_THE_AIR, ON_LEVEL_GROUND, ON_A_SLOPE };

/* One of the instances that a pixel of pushing or carrying moves. */
struct pushed {
    struct entry *entry;
    size_t pusher;    /* the position of the one that has it in the way */
    bool needs_check; /* it may have to climb, or have more in its way than is listed */
    bool has_sunk;
    enum footing footing;
};

/* See held_rows.c. */
struct held_rows {
    ARRAY(struct held) bodies;
    struct hash_table by_key;
    const struct vg3_quadtree *tree;
    size_t replaced; /* the bodies that a newer one has replaced in the table */
};

/* See rides.h. */
struct rides {
    ARRAY(struct ride) all;
    struct hash_table by_key;
};

struct move_scratch {
    /* Stacks that nested moves share. */
    ARRAY(struct obstacle) obstacles;
    ARRAY(struct passed) passed;
    ARRAY(uint32_t) shifted; /* the ids of those that a solid's move has shifted */
    /* For one push, during which no other move can begin. */
    ARRAY(struct pushed) pushed, riders, raised;
    ARRAY(struct pushed) laggards; /* for the end of a solid's move, likewise */
    /* These last for a round: see round.h. */
    struct held_rows held_rows;
    struct rides rides;
};

static inline void move_scratch_free(struct move_scratch *scratch)
{
    free(scratch->obstacles.items);
    free(scratch->passed.items);
    free(scratch->shifted.items);
    free(scratch->pushed.items);
    free(scratch->riders.items);
    free(scratch->raised.items);
    free(scratch->laggards.items);
    free(scratch->held_rows.bodies.items);
    free(scratch->held_rows.by_key.slots);
    free(scratch->rides.all.items);
    free(scratch->rides.by_key.slots);
}

#endif
