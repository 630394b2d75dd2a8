/* The debug overlay: cells, boxes, contacts, each type's count and time, and one instance. */
#ifndef VG3_HOST_OVERLAY_H
#define VG3_HOST_OVERLAY_H

#include <stdbool.h>
#include <vg3obj-host.h>

struct overlay {
    struct measures *measures; /* NULL while it is hidden */
    unsigned int chosen;       /* the id of the instance that was clicked, or 0 */
};

void vg3_overlay_toggle(struct vg3_game *game);

/* Chooses the topmost instance at a pixel of the view. */
void vg3_overlay_choose(struct vg3_game *game, struct vg3_point pixel);

void vg3_overlay_begin_step(struct overlay *overlay);
void vg3_overlay_draw(struct vg3_game *game);
void vg3_overlay_free(struct overlay *overlay);

#endif
