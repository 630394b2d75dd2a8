/* The menus that are open in the world, and what a step does with them. */
#ifndef VG3_HOST_WORLD_MENUS_H
#define VG3_HOST_WORLD_MENUS_H

#include <stdbool.h>
#include <vg3obj-host.h>

struct open_menu {
    const struct vg3_menu *menu; /* NULL: none is open */
    int player;                  /* or VGAG3_ANY_PLAYER */
    int row;                     /* the selected one, as far as the world has been told */
};

/* Returns the one that is shown: that for any player, or else that of the first who has one. */
struct open_menu vg3_world_menu_shown(const struct vg3_game *game);

/* A title screen is no game to pause, and "Save" there would overwrite the player's. */
bool vg3_world_shows_title(const struct vg3_game *game);

/* Returns the first player who has paused an online game in this step, or -1. */
int vg3_pausing_player(const struct vg3_game *game);

/* Returns whether a player may steer a menu that is open for `owner`. Online, the server's player
 * stands in for one who is not there. */
bool vg3_menu_obeys(const struct vg3_game *game, int owner, int player);

/* Returns whether a menu or a player's pause stops the world. */
bool vg3_world_is_stopped(const struct vg3_game *game);

/* Carries out the messages of this step's input, and runs the shown menu's `f_step`. Returns 1 if
 * the world stands still in this step, 0 if it runs, or -1. */
int vg3_world_menus_step(struct vg3_game *game);

void vg3_world_menus_close(struct vg3_game *game);

#endif
