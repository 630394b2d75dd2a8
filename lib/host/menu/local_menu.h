/* A menu whose rows act on this machine alone, with no word to the world. A later layer owns it. */
#ifndef VG3_HOST_LOCAL_MENU_H
#define VG3_HOST_LOCAL_MENU_H

#include <stdbool.h>
#include <vg3obj-host.h>

enum menu_command { MENU_UP, MENU_DOWN, MENU_LEFT, MENU_RIGHT, MENU_CONFIRM, MENU_BACK };

struct local_menu {
    struct vg3_menu menu;
    /* Gets each command first, with the number of the selected local row or else -1. Returns
     * whether it has used it. */
    bool (*f_command)(void *context, int number, enum menu_command command);
    void *context;
};

#endif
