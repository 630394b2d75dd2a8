/* Turning keys, mouse, gamepads and scripts into each step's input. */
#ifndef VG3_HOST_DEVICES_H
#define VG3_HOST_DEVICES_H

#include "host/input/bindings.h"
#include "host/input/pointers.h"

struct devices;

/* The config has its defaults filled in. */
struct devices *vg3_devices_new(const struct vg3_config *config);
void vg3_devices_free(struct devices *devices);

/* Takes in an event, in which the mouse is in the pixels of the screen. Returns true if it was
 * about a key or a button that the game has bound, or a control that VG3_bind_next has taken. */
bool vg3_devices_handle(struct devices *devices, const SDL_Event *event);

/* Writes the input of the next step. It leaves the reserved words alone, as clearing them would
 * take as long as an empty step. */
void vg3_devices_take_input(struct devices *devices, const struct pointer_mapping *mapping,
                            struct vg3_input *input);

/* Returns a bit for each action that is down now, and was not only tapped. */
uint32_t vg3_devices_holding(const struct devices *devices, int player);

/* Forgets the actions that were pressed and released again since the last step. */
void vg3_devices_forget_taps(struct devices *devices);

/* Returns the player who has that gamepad, or -1. */
int vg3_devices_pad_player(const struct devices *devices, SDL_JoystickID pad);

/* Call it before SDL's gamepads are shut down. */
void vg3_devices_close_pads(struct devices *devices);

/* The rest is for the public calls of this folder. */

struct bindings *vg3_devices_bindings(struct devices *devices);
struct pointers *vg3_devices_pointers(struct devices *devices);

/* Call it after the bindings have changed. */
void vg3_devices_rebound(struct devices *devices);

/* Has the next press be bound to a set, whose device may be ALL. NULL ends the wait. */
void vg3_devices_wait_for_press(struct devices *devices, const struct binding_set *set);
bool vg3_devices_is_waiting(const struct devices *devices);

/* Returns the device on which a player last pressed something that is bound. */
enum vg3_device vg3_devices_last_used(const struct devices *devices, int player);

/* Returns a control's label, which is kept until the devices are freed. */
const char *vg3_devices_label(struct devices *devices, int player, int control);

/* Presses or releases a control. `player` has the gamepad, and means nothing for a key. Returns as
 * vg3_devices_handle does. */
bool vg3_devices_press(struct devices *devices, int player, int control, bool down);

/* Sets the strength with which a script pushes an action. */
void vg3_devices_script(struct devices *devices, int player, int action, int strength);

#endif
