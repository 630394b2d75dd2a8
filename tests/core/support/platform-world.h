/* The types of a platform game. Ids count up from 1 in the order of spawning.
 *
 *   hero   walks under gravity, pushes crates, is carried      wall   solid
 *   crate  falls, is pushed and carried                        ledge  one-way
 *   lift   a moving solid                                      coin   passed through */
#ifndef TESTS_PLATFORM_WORLD_H
#define TESTS_PLATFORM_WORLD_H

#include "fixture.h"

struct actor {
    struct vg3_motion motion;
    int32_t gravity, result; /* of its last move */
};

/* A crush goes to the log. */
struct vg3_ofunc *new_platform_world(void);

struct actor *actor_of(const struct vg3_ofunc_object *objp);

/* Spawns an instance under gravity. */
struct vg3_ofunc_object *drop(struct vg3_ofunc *world, const char *oid, struct vg3_rect rect);

struct vg3_ofunc_object *put_slope(struct vg3_ofunc *world, struct vg3_rect rect, int left,
                                   int right);

/* In pixels a step. */
void set_speed(const struct vg3_ofunc_object *objp, int vx, int vy);

unsigned int ground_of(const struct vg3_ofunc_object *objp);

#endif
