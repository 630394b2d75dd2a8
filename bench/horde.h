/* A survivors game, as the library and as a hand-written grid play it.
 *
 * Foes follow a flow field through rooms to a hero who walks in a circle. They keep their distance,
 * slide along walls, look for the hero, and bite him. His bolts and orbs hurt each foe once as they
 * pass through it, and a foe that dies starts again elsewhere. */
#ifndef BENCH_HORDE_H
#define BENCH_HORDE_H

#include "measure.h"

#include <vgagames3.h>

enum { HORDE_TILE = 16, HORDE_ROOM = 16, FOE_KINDS = 12, FOE_HEALTH = 3, LARGEST_FOE = 12 };
enum { HERO_SIZE = 12, ORBS = 6, ORB_SIZE = 12, BOLT_SIZE = 5, BOLT_SPEED = 6000, BOLT_PERIOD = 2 };
enum { LOOK_PERIOD = 16, SIGHT = 240 };

struct arena {
    int side;        /* in tiles */
    uint16_t *walls; /* 1 for a wall, row by row */
    int foes;
};

/* What has happened in a game so far, and how it stands. */
struct tally {
    long kills, bites, sightings;
    struct vg3_rect *rects; /* room for each foe's */
};

static inline int foe_size(int number)
{
    static const int sizes[FOE_KINDS] = {7, 8, 8, 9, 9, 7, 10, 10, 10, 9, 11, LARGEST_FOE};
    return sizes[number % FOE_KINDS];
}

static inline int foe_speed(int number, bool sees_hero)
{
    return (500 + number % FOE_KINDS * 60) * (sees_hero ? 3 : 2) / 2;
}

/* A free place for a foe. */
struct vg3_point horde_start(const struct arena *arena, uint64_t *random);

/* The hero's top left corner, an orb's offset from him, and the velocity of a new bolt. */
struct vg3_point horde_hero_at(const struct arena *arena, int step);
struct vg3_point horde_orb_at(int orb, int step);
struct vg3_point horde_bolt_velocity(int step);

struct horde_player {
    void *(*start)(const struct arena *arena, uint64_t seed);
    void (*step)(void *game);
    void (*finish)(void *game, struct tally *tally); /* and frees it */
};

/* The library moves the foes, as boxes or as discs; each moves itself; or the grid plays. */
extern const struct horde_player horde_declared, horde_of_discs, horde_by_calls, horde_on_grid;

#endif
