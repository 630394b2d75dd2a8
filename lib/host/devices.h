/* Turning keys, mouse, gamepads and scripts into each step's input. */
#ifndef VG3_HOST_DEVICES_H
#define VG3_HOST_DEVICES_H

#include <SDL.h>
#include <stdbool.h>
#include <vg3obj-host.h>

/* Everything that can be down has one number: keys, then mouse buttons, then each player's pad. */
enum {
    FIRST_MOUSE_BUTTON = SDL_NUM_SCANCODES,
    MOUSE_BUTTONS = 8,
    FIRST_PAD = FIRST_MOUSE_BUTTON + MOUSE_BUTTONS,
    PAD_CONTROLS = SDL_CONTROLLER_BUTTON_MAX + 2 * SDL_CONTROLLER_AXIS_MAX,
    CONTROLS = FIRST_PAD + VGAG3_PLAYERS * PAD_CONTROLS
};

struct devices {
    const struct vg3_action *actions;
    int action_count;
    uint32_t bound[CONTROLS][VGAG3_PLAYERS]; /* the actions that each control sets off */
    bool down[CONTROLS];
    SDL_GameController *pads[VGAG3_PLAYERS];

    uint32_t scripted[VGAG3_PLAYERS];
    uint32_t holding[VGAG3_PLAYERS]; /* now */
    uint32_t pressed[VGAG3_PLAYERS]; /* since the last step */
    uint32_t held[VGAG3_PLAYERS];    /* in the last step */

    struct vg3_point pointer; /* in the view; in the world if it is scripted */
    bool pointer_scripted;
};

/* NULL gives the default actions. */
int vg3_devices_bind(struct devices *devices, const struct vg3_action *actions);

/* Takes in an event, in which the mouse is in the pixels of the view. Gives true if it was about a
 * control that the game has bound. */
bool vg3_devices_notice(struct devices *devices, const SDL_Event *event);

/* Works out what is held, after `scripted` or `down` has changed. */
void vg3_devices_update(struct devices *devices);

/* Gives the input of the next step, for a view whose top left is at `view`. */
struct vg3_input vg3_devices_take(struct devices *devices, struct vg3_point view);

/* Lets go of the gamepads. */
void vg3_devices_free(struct devices *devices);

#endif
