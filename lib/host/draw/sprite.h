/* Drawing a frame of a sprite sheet, in two parts, so that many instances can share the first. */
#ifndef VG3_HOST_SPRITE_H
#define VG3_HOST_SPRITE_H

#include "host/draw/pictures.h"

/* Returns a sprite that lasts until the next call. It notes an error of the frame if the picture is
 * missing, or lacks the sprite's frame. */
const struct ready_sprite *vg3_prepare_sprite(struct vg3_game *game,
                                              const struct vg3_sprite *sprite);

/* Returns no less than how far a type's sprite reaches outside the rectangle that it is drawn at.
 */
int vg3_sprite_reach(struct vg3_game *game, const struct vg3_ofunc_objfunc *type);

/* Is only for draw_ready_sprite. */
void vg3_draw_special_sprite(struct canvas *canvas, const struct ready_sprite *ready,
                             const struct area *area);

/* Returns where a sprite goes at its own size, without what was trimmed. */
ALWAYS_INLINE struct area own_area(const struct ready_sprite *ready, struct area area)
{
    const int64_t spare = area.h - ready->height;
    return (struct area){area.x + (area.w - ready->width) / 2 + ready->part.x,
                         area.y + (ready->fit == VGAG3_STANDING ? spare : spare / 2) +
                             ready->part.y,
                         ready->part.w, ready->part.h};
}

ALWAYS_INLINE void draw_ready_sprite(struct canvas *canvas, const struct ready_sprite *ready,
                                     struct vg3_rect rect)
{
    const struct area area = canvas_to_screen(canvas, rect);
    if (LIKELY(ready->is_plain)) {
        canvas_copy(canvas, &ready->paint, own_area(ready, area));
    } else {
        vg3_draw_special_sprite(canvas, ready, &(struct area){area.x, area.y, area.w, area.h});
    }
}

#endif
