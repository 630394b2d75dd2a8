/* The panel of the debug overlay that lists one instance's fields and components. */
#ifndef VG3_HOST_INSPECTOR_H
#define VG3_HOST_INSPECTOR_H

#include <vg3obj-host.h>

enum { PANEL_MARGIN = 4, HEADING_COLOR = 0x90c8ff };
static const uint32_t PANEL_COLOR = 0xc8000010;

/* Draws in screen coordinates. If the list does not fit, it starts at the value `*first`, which is
 * brought into range. */
void vg3_inspector_draw(struct vg3_game *game, const struct vg3_ofunc_object *objp, int *first);

#endif
