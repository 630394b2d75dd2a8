/* Particles, screen shake, and the random numbers for looks. */
#ifndef VG3_HOST_EFFECTS_H
#define VG3_HOST_EFFECTS_H

#include <vg3obj-host.h>

/* Its place is worked out from its age when it is drawn, so a step costs nothing. */
struct particle {
    uint64_t born;
    struct vg3_point from;
    float vx, vy, gravity;
    uint32_t color, end_color;
    int life, size;
};

struct effects {
    uint64_t now; /* steps so far; unlike the world's count, it never goes back */
    uint64_t random;
    struct particle particles[VGAG3_MAX_PARTICLES];
    size_t thrown;
    float shake;
    struct vg3_point jolt; /* of the view in this step */
};

/* Gives a number from 0 up to but not including 1. */
float vg3_effects_random(struct effects *effects);

void vg3_effects_age(struct effects *effects);
void vg3_effects_clear(struct effects *effects);
void vg3_effects_draw(struct vg3_game *game);

#endif
