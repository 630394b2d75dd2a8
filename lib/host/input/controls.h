/* Everything that can be pressed or pushed has a number, a name in lists, and a label. */
#ifndef VG3_HOST_CONTROLS_H
#define VG3_HOST_CONTROLS_H

#include <SDL.h>
#include <stdbool.h>
#include <vg3obj-host.h>

/* A key's number is its scancode. A gamepad's numbers are the same for each player. */
enum {
    FIRST_MOUSE_BUTTON = SDL_NUM_SCANCODES, /* SDL_BUTTON_LEFT; the others follow as in SDL */
    WHEEL_UP = FIRST_MOUSE_BUTTON + SDL_BUTTON_X2,
    WHEEL_DOWN,
    FIRST_PAD_BUTTON,
    FIRST_PAD_AXIS = FIRST_PAD_BUTTON + SDL_CONTROLLER_BUTTON_MAX,
    CONTROLS = FIRST_PAD_AXIS + 2 * SDL_CONTROLLER_AXIS_MAX
};

enum { CONTROL_NAME_SIZE = 32 };

static inline int axis_control(int axis, bool negative)
{
    return FIRST_PAD_AXIS + 2 * axis + negative;
}

static inline enum vg3_device device_of(int control)
{
    return control < FIRST_PAD_BUTTON ? VGAG3_KEYS : VGAG3_PAD;
}

static inline bool is_on_mouse(int control)
{
    return control >= FIRST_MOUSE_BUTTON && control < FIRST_PAD_BUTTON;
}

/* Returns the number of the control with that name in a list, or sets the error and returns -1. */
int vg3_control_named(enum vg3_device device, const char *name);

/* Writes a name that vg3_control_named knows, whatever the keyboard's layout. */
void vg3_control_list_name(int control, char name[CONTROL_NAME_SIZE]);

/* Writes what a player would call it, on this keyboard layout or that type of gamepad. */
void vg3_control_label(int control, SDL_GameControllerType type, char label[CONTROL_NAME_SIZE]);

/* Returns the symbol that a key stands for among the host's own keys, on any layout. */
SDL_Keycode vg3_host_key(const SDL_Keysym *key);

#endif
