/* The menus that every game has: "pause", "options" and "controls". */
#ifndef VG3_HOST_HOST_MENUS_H
#define VG3_HOST_HOST_MENUS_H

#include "host/menu/rows.h"

/* Returns the game's menu of that name, or else the host's, or NULL and sets the error. */
const struct vg3_menu *vg3_menu_find(const struct rows *rows, const char *name);

#endif
