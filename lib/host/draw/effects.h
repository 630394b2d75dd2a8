/* Particles and screen shake. */
#ifndef VG3_HOST_EFFECTS_H
#define VG3_HOST_EFFECTS_H

#include <vg3obj-host.h>

struct effects;

struct effects *vg3_effects_new(void);
void vg3_effects_free(struct effects *effects);

void vg3_effects_begin_step(struct effects *effects);

/* Removes all particles, and stops the shake. */
void vg3_effects_clear(struct effects *effects);

/* Returns how far the shake moves the view in this step. */
struct vg3_point vg3_effects_shake_offset(const struct effects *effects);

void vg3_effects_set_shake_percent(struct effects *effects, int percent);

/* Draws the particles as they are at `phase`, from 0 to 1, of the last step. */
void vg3_effects_draw(const struct effects *effects, struct vg3_game *game, float phase);

#endif
