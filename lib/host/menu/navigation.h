/* This machine's way through the menus: the pause menu, submenus, the selected row and scrolling.
 * None of it is in the world, which only hears of it through the messages in a step's input. */
#ifndef VG3_HOST_NAVIGATION_H
#define VG3_HOST_NAVIGATION_H

#include "host/menu/local_menu.h"

enum menu_pointing { POINTER_MOVES, POINTER_PRESSES, POINTER_DRAGS };

struct navigation;

/* `config` must last as long as the result does. */
struct navigation *vg3_navigation_new(struct vg3_game *game, const struct vg3_config *config);
void vg3_navigation_free(struct navigation *navigation);

/* Has the world's menus ignore this machine's players, as in a replay. */
void vg3_navigation_watch_only(struct navigation *navigation);

/* Opens or closes the pause menu; it does not open over a title screen. Whoever runs the steps must
 * wait while it is open. */
void vg3_navigation_set_paused(struct navigation *navigation, bool paused);
bool vg3_navigation_is_paused(const struct navigation *navigation);

bool vg3_navigation_is_on_top(struct navigation *navigation, const struct vg3_menu *menu);

/* Opens a menu in place of the pause menu, unless it is on top. Selects `row`, unless that is -1.
 */
void vg3_navigation_show(struct navigation *navigation, const struct vg3_menu *menu, int row);

/* If the menu is on top, closes it and all that this machine has opened on the way there. A menu of
 * the world below it goes back to its first row. */
void vg3_navigation_hide(struct navigation *navigation, const struct vg3_menu *menu);

/* Returns whether the pause menu or one of the world is open. */
bool vg3_navigation_is_shown(const struct navigation *navigation);

/* Returns true after the player has chosen a link to "quit". */
bool vg3_navigation_has_quit(const struct navigation *navigation);

/* `player` is the one whose gamepad it is, or VGAG3_ANY_PLAYER for the keyboard and the mouse.
 * These return false if no menu had a use for it. */
bool vg3_navigation_command(struct navigation *navigation, int player, enum menu_command command);
bool vg3_navigation_point(struct navigation *navigation, struct vg3_point point,
                          enum menu_pointing pointing);
bool vg3_navigation_scroll(struct navigation *navigation, int rows);

/* Writes the next step's `menu` words. */
void vg3_navigation_take_messages(struct navigation *navigation, struct vg3_input *input);

/* Draws the menu that is on top, if there is one. */
void vg3_navigation_draw(struct vg3_game *game);

#endif
