/* What keys, gamepads, scripts and the mouse do to the menu on top. */
#ifndef VG3_HOST_NAVIGATION_COMMANDS_H
#define VG3_HOST_NAVIGATION_COMMANDS_H

#include "host/menu/navigation_state.h"

/* Returns whether the player may steer the menu, and notes whose input the messages go with. */
bool vg3_navigation_take_control(struct navigation *navigation, const struct top *top, int player);

/* A row of -1 leaves the selection as it is. */
void vg3_navigation_select(struct navigation *navigation, struct top *top, int row);

/* These act on the selected row. */
void vg3_navigation_confirm(struct navigation *navigation, const struct top *top);
void vg3_navigation_put_setting(struct navigation *navigation, const struct top *top, int value);

/* Returns false if the menu cannot be left. */
bool vg3_navigation_go_back(struct navigation *navigation, const struct top *top);

#endif
