/* The players' gamepads, and how far their sticks and triggers are pushed. */
#ifndef VG3_HOST_PADS_H
#define VG3_HOST_PADS_H

#include "host/input/controls.h"

/* All zero: nobody has one. */
struct pads {
    SDL_GameController *of_player[VGAG3_PLAYERS];
    int16_t axes[VGAG3_PLAYERS][SDL_CONTROLLER_AXIS_MAX]; /* as SDL reports them */
};

/* Each pad that has no player goes to the first player who has no pad. */
void vg3_pads_assign(struct pads *pads);

void vg3_pads_close(struct pads *pads, int player);

/* Returns the player with that pad, or -1. */
int vg3_pads_player(const struct pads *pads, SDL_JoystickID instance);

/* Returns an axis as -VGAG3_FULL..VGAG3_FULL, for a dead zone in the same unit. */
int vg3_pads_axis(const struct pads *pads, int player, int axis, int dead_zone);

#endif
