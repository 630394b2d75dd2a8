/* Turning keys, gamepads and the mouse into a menu's commands. These controls are the same in every
 * game, so that no binding can lock a player out of the menus. */
#ifndef VG3_HOST_MENU_CONTROLS_H
#define VG3_HOST_MENU_CONTROLS_H

#include "host/menu/navigation.h"

#include <SDL.h>

/* All zero to start with. */
struct menu_controls {
    SDL_Scancode key;             /* the last that was pressed; only it repeats */
    bool is_key_used;             /* then the game does not get its repeats either */
    int sticks[VGAG3_PLAYERS][2]; /* -1, 0 or 1: how the left one is pushed, across and down */

    /* A direction that is held on a gamepad. */
    uint64_t repeat_at; /* in SDL's ticks; 0: none */
    enum menu_command repeated;
    int repeating_player;
};

/* Returns true if a menu has used the event, which the game must then not get. */
bool vg3_menu_controls_handle(struct menu_controls *controls, struct vg3_game *game,
                              const SDL_Event *event);

/* Call it in each frame. */
void vg3_menu_controls_repeat(struct menu_controls *controls, struct vg3_game *game);

#endif
