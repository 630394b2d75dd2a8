/* The debug overlay: cells, boxes, contacts, each type's count and time, and one instance. */
#ifndef VG3_HOST_OVERLAY_H
#define VG3_HOST_OVERLAY_H

#include <stdbool.h>
#include <vg3obj-host.h>

struct overlay;

/* It starts hidden, and measures nothing while it is. */
struct overlay *vg3_overlay_new(struct vg3_game *game);
void vg3_overlay_free(struct overlay *overlay);

void vg3_overlay_toggle(struct overlay *overlay);
bool vg3_overlay_is_shown(const struct overlay *overlay);

/* Selects the topmost instance at a pixel of the screen. */
void vg3_overlay_select(struct overlay *overlay, struct vg3_point pixel);

/* Moves down the list of the selected instance's values. */
void vg3_overlay_scroll(struct overlay *overlay, int notches);

void vg3_overlay_begin_step(struct overlay *overlay);
void vg3_overlay_draw(struct overlay *overlay);

#endif
