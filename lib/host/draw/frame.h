/* Drawing one frame: its layers, from the background up to the HUD. */
#ifndef VG3_HOST_FRAME_H
#define VG3_HOST_FRAME_H

#include "host/draw/view.h"

#include <SDL.h>
#include <vg3obj-host.h>

struct frame;

/* `config` must last as long as the frame does. `draw_menu` draws over the HUD. */
struct frame *vg3_frame_new(struct vg3_game *game, const struct vg3_config *config,
                            void (*draw_menu)(struct vg3_game *game));
void vg3_frame_free(struct frame *frame);

/* Sets the level whose background and scenery are drawn, or NULL. Call it before the old level is
 * freed. */
void vg3_frame_set_level(struct frame *frame, const struct vg3_level *level);

/* Call it before a level is freed. */
void vg3_frame_forget_level(struct frame *frame, const struct vg3_level *level);

/* Draws with a window's renderer from now on, and drops all textures. Call it again when that has
 * lost its textures, and with NULL before it is destroyed. */
void vg3_frame_set_renderer(struct frame *frame, SDL_Renderer *renderer);

/* Notes where all that is in the views is. Call it before a step whose result will be drawn. */
void vg3_frame_remember(struct frame *frame);

/* Draws the game, `behind` the world by a part of WHOLE_STEP. The caller may draw more on top, in
 * screen coordinates, before it ends the frame. */
void vg3_frame_begin(struct frame *frame, int behind);

/* Has the caller draw in the world of one of the canvas's views, or for NULL on the whole screen.
 */
void vg3_frame_enter(struct frame *frame, const struct view *view);

/* Fails if something could not be drawn. */
int vg3_frame_end(struct frame *frame);

#endif
