/* Particles and screen shake. Call these in a step; they are no part of the world, and have random
 * numbers of their own. */
#ifndef VG3OBJ_HOST_EFFECTS_H
#define VG3OBJ_HOST_EFFECTS_H

#include "../vg3obj/base.h"

VGAG3_BEGIN_API

struct vg3_game;

/* Past this many, a new particle takes the place of the oldest. */
enum { VGAG3_MAX_PARTICLES = 4096 };

/* Small squares that fly apart, slow down and fade. */
struct vg3_burst {
    int count;           /* 0: 12 */
    uint32_t color;      /* 0: white */
    uint32_t end_color;  /* that they turn to; 0: the same */
    int speed;           /* the highest, in 1/1000 pixel a step; 0: 2000 */
    int degrees, spread; /* they fly within `spread` degrees of that angle; 0: all round */
    int gravity;         /* in 1/1000 pixel a step, each step */
    int steps;           /* the longest life; 0: 30 */
    int size;            /* in pixels; 0: 2 */
    VGAG3_RESERVED(6);
};

/* Throws particles from random places in a rectangle. They are drawn over the world. */
void VG3_particles(struct vg3_game *game, struct vg3_rect from, const struct vg3_burst *burst);

/* Shakes the view by up to so many pixels, dying away within half a second. */
void VG3_shake(struct vg3_game *game, int pixels);

VGAG3_END_API

#endif
