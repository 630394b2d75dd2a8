/* Turning keys, mouse, gamepads and scripts into each step's input. */
#ifndef VG3_HOST_DEVICES_H
#define VG3_HOST_DEVICES_H

#include <SDL.h>
#include <stdbool.h>
#include <vg3obj-host.h>

struct devices;

/* Binds the actions to their controls. NULL stands for the default actions. */
struct devices *vg3_devices_new(const struct vg3_action *actions);
void vg3_devices_free(struct devices *devices);

/* Returns the bit of an action in `struct vg3_input`, or 0 if the game has no such action. */
uint32_t vg3_devices_action_bit(const struct devices *devices, const char *action);

/* Takes in an event, in which the mouse is in the pixels of the view. Returns true if it was about
 * a control that the game has bound. */
bool vg3_devices_handle(struct devices *devices, const SDL_Event *event);

/* Writes the input of the next step, for a view whose top left is at `view`. It leaves the reserved
 * words alone, as clearing them would take as long as an empty step. */
void vg3_devices_take_input(struct devices *devices, struct vg3_point view,
                            struct vg3_input *input);

/* Forgets the actions that were pressed and released again since the last step. */
void vg3_devices_forget_taps(struct devices *devices);

/* Call it before SDL's gamepads are shut down. */
void vg3_devices_close_pads(struct devices *devices);

#endif
