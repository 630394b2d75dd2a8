/* Scenes as plain data, and the bits of game logic that every implementation shares. */
#ifndef BENCH_SCENE_H
#define BENCH_SCENE_H

#include "rect.h"

/* Where two kinds meet, the later of their behaviours says what happens. */
enum behaviour {
    WALL,   /* stands still */
    BALL,   /* bounces */
    WALKER, /* falls, turns round at what is beside it, and now and then jumps */
    SHOT,   /* stops, and is put back where it began */
    SPARK   /* is freed by a contact or by old age, and spawned again after the frame */
};

enum { MAX_KINDS = 32, MAX_DELTA = 100, GRAVITY = 10, TILE = 32 };

struct kind {
    char name[VGAG3_OID_SIZE];
    enum behaviour behaviour;
    uint32_t meets; /* a bit for each kind that it has a pair with */
};

/* By deltas, things move as in VG3_move_object_check_collision. By velocity they move as in
 * VG3_move and VG3_walk, all walkers fall alike, and an old spark is freed once all have moved. */
enum rules { BY_DELTAS, BY_VELOCITY, RULE_SETS };

enum {
    WALKERS_FACTOR = 40,
    WEIGHT = GRAVITY * WALKERS_FACTOR,
    TOP_SPEED = MAX_DELTA * WALKERS_FACTOR
};

/* The state of one thing. By velocity, the deltas are that. */
struct mover {
    struct vg3_rect rect;
    int xdelta, ydelta, xremainder, yremainder;
    short factor;
    short timer;    /* a spark's frames to live; a walker's landings until it jumps */
    uint32_t thing; /* its place in the scene */
};

struct thing {
    struct mover start;
    int kind;
};

struct scene {
    struct kind kinds[MAX_KINDS];
    int kind_count;
    struct thing *things;
    uint32_t thing_count, mover_count;
    struct vg3_rect *search_areas; /* searched after each frame */
    int search_count;
    int side;   /* of one room, whose inside starts at 0, 0 if it is the only one */
    int extent; /* the side of a square as large as all rooms */
};

enum layout { SWARM, ISLANDS, MIXED, BULLETS, IDLE, CHURN, WALKERS, TURRETS, TYPES };

struct scene *scene_new(enum layout layout, int size, uint64_t seed);
void scene_free(struct scene *scene);

/* A checksum is the sum of these, so the order of the movers does not matter. */
uint64_t mover_checksum(const struct mover *mover);

static inline enum behaviour behaviour_of(const struct scene *scene, uint32_t thing)
{
    return scene->kinds[scene->things[thing].kind].behaviour;
}

static inline struct mover start_of(const struct thing *thing, enum rules rules)
{
    struct mover start = thing->start;
    if (rules == BY_VELOCITY) {
        start.xdelta *= start.factor;
        start.ydelta *= start.factor;
    }
    return start;
}

static inline void fall(struct mover *walker, enum rules rules)
{
    walker->ydelta = rules == BY_DELTAS ? min(walker->ydelta + GRAVITY, MAX_DELTA)
                                        : min(walker->ydelta + WEIGHT, TOP_SPEED);
}

static inline void land(const struct scene *scene, struct mover *walker, enum rules rules)
{
    if (--walker->timer == 0) {
        walker->timer = scene->things[walker->thing].start.timer;
        walker->ydelta = rules == BY_DELTAS ? -MAX_DELTA : -TOP_SPEED;
    }
}

#endif
