/* Drawing.
 *
 * The host draws the instances in view, by draw level and then oldest first: each by its type's
 * `sprite` and then its `f_draw`, or with neither as a box. An instance without a rectangle is
 * always in view. Draw at VG3_rect_of(objp): the host shifts all that an instance draws to where it
 * is between two steps. Outside a drawing callback, drawing does nothing.
 *
 * Colours are 0xAARRGGBB. An alpha of 0 counts as opaque, so 0xRRGGBB will do. In a struct, 0 is
 * the field's default, and black is 0xff000000. */
#ifndef VG3OBJ_HOST_DRAW_H
#define VG3OBJ_HOST_DRAW_H

#include "../vg3obj/objects.h"
#include "camera.h"
#include "text.h"

VGAG3_BEGIN_API

struct vg3_game;

enum { VGAG3_FLIP_X = 1, VGAG3_FLIP_Y = 2 };

/* For VG3_animate, beside the flips. */
enum { VGAG3_ONCE = 4, VGAG3_RESTART = 8 };

/* How a frame fills the rectangle that it is drawn at. */
enum vg3_fit {
    VGAG3_CENTRED = 0, /* at its own size, on the rectangle's centre */
    VGAG3_STANDING,    /* at its own size, on the middle of the rectangle's bottom */
    VGAG3_STRETCHED,
    VGAG3_TILED /* repeated from the top left, and neither turned nor flipped */
};

/* A frame or an animation of a sprite sheet. Without a `tag`, the frames have one size, and count
 * from 0 along the rows. */
struct vg3_sprite {
    const char *picture; /* "hero" is hero.bmp or hero.png in a data folder */
    int width, height;   /* of a frame; 0: the picture's */
    int frame;
    int frames, period; /* loops over `frames` from `frame` on, each for `period` steps (0: 6) */
    enum vg3_fit fit;
    int scale;     /* of its own size; 0: 1 */
    int flip;      /* VGAG3_FLIP_X, VGAG3_FLIP_Y */
    int degrees;   /* clockwise about its centre */
    uint32_t tint; /* multiplies its colours and alpha; 0: none */
    int glow;      /* not 0: adds its light to what is behind it */
    int once;      /* not 0: plays once, and then stays on its last frame */
    /* Plays this tag of Aseprite's hero.json, or for "" all its frames. `width`, `height` and
     * `period` are then unused, and with `frames` of 1 it shows only the tag's `frame`. */
    const char *tag;
    uint64_t since; /* VG3_step_count when the animation began */
    VGAG3_RESERVED(6);
};

/* Draws a sprite at a rectangle. */
void VG3_draw_sprite(struct vg3_game *game, struct vg3_rect rect, const struct vg3_sprite *sprite);

/* Has an instance's declared sprite play a tag, with VGAG3_FLIP_X, VGAG3_FLIP_Y and VGAG3_ONCE in
 * `flags`. It starts anew if the tag is another than before, or with VGAG3_RESTART. NULL is the
 * sprite's own tag or frames. Returns for how many steps it has played. This is part of the world.
 */
int VG3_animate(struct vg3_game *game, struct vg3_ofunc_object *objp, const char *tag, int flags);

/* Returns how many steps a tag of a picture's sheet lasts with `once`. It reads only the JSON file,
 * also without a window, so a step may depend on it as on a level. */
int VG3_tag_steps(struct vg3_game *game, const char *picture, const char *tag);

/* Fills a rectangle. */
void VG3_draw_box(struct vg3_game *game, struct vg3_rect rect, uint32_t color);

/* Draws the outermost pixels of a rectangle. */
void VG3_draw_outline(struct vg3_game *game, struct vg3_rect rect, uint32_t color);

/* Fills the ellipse that fits a rectangle. */
void VG3_draw_disc(struct vg3_game *game, struct vg3_rect rect, uint32_t color);

/* Draws a line between two pixels. */
void VG3_draw_line(struct vg3_game *game, struct vg3_point from, struct vg3_point to,
                   uint32_t color);

/* Switches the rest of this callback to screen coordinates, or for 0 to those of the world. */
void VG3_draw_on_screen(struct vg3_game *game, int on_screen);

/* Returns a colour at `part` of `whole` of its opacity. */
uint32_t VG3_fade(uint32_t color, int part, int whole);

/* Makes a picture from rows of 0xAARRGGBB pixels, in which an alpha of 0 is transparent. It
 * replaces any picture of that name, whose file is then no longer watched. */
int VG3_picture_define(struct vg3_game *game, const char *name, int width, int height,
                       const uint32_t *pixels);

/* Returns a picture's 0xAARRGGBB pixels, row by row, and writes its size. They are valid until the
 * picture is defined again or the callback returns, and are no part of the world. */
const uint32_t *VG3_picture_pixels(struct vg3_game *game, const char *name, int *width,
                                   int *height);

/* Draws a frame, and copies its 0xAARRGGBB pixels, row by row, to `pixels` unless that is NULL. It
 * fails if a picture is missing or broken. It needs no window. */
int VG3_game_draw(struct vg3_game *game, uint32_t *pixels);

/* Draws a frame and writes it as a BMP file, or as PNG if `path` ends in .png, which takes a host
 * with SDL2_image. It needs no window. */
int VG3_game_screenshot(struct vg3_game *game, const char *path);

VGAG3_END_API

#endif
