/* Text: drawing, wrapping and measuring it.
 *
 * Text is UTF-8, made as by printf, and cut after the last whole character within VGAG3_MAX_TEXT
 * bytes. "\n" starts a line. A bad byte, or a character that the font lacks, shows as a box. */
#ifndef VG3OBJ_HOST_TEXT_H
#define VG3OBJ_HOST_TEXT_H

#include "../vg3obj/base.h"

VGAG3_BEGIN_API

struct vg3_game;

enum { VGAG3_MAX_TEXT = 8191 };

/* Which part of each line lies at the text's `x`. */
enum vg3_align { VGAG3_ALIGN_LEFT = 0, VGAG3_ALIGN_CENTRE, VGAG3_ALIGN_RIGHT };

/* How text looks. NULL or all zero: white, in the built-in font of 6 by 10 pixels a letter. */
struct vg3_text {
    const char *font; /* a picture of 16 by 6 equal cells, with the characters 32..127 */
    uint32_t color;   /* 0: white */
    uint32_t shadow;  /* 0: none */
    int scale;        /* 0: 1 */
    enum vg3_align align;
    /* Not 0: `font` is a .ttf or .otf file, at this size in pixels, up to 256. Or it lists up to 8,
     * as "latin, japanese", and each character comes from the first that has it. */
    int size;
    int width;      /* not 0: lines are wrapped to this many pixels */
    int spacing;    /* pixels to add between lines */
    int typewriter; /* not 0: only the first `typed` characters show, each in its final place */
    int typed;
    VGAG3_RESERVED(6);
};

/* The room that a whole text takes, whatever its `typed`. */
struct vg3_text_size {
    int width, height; /* in pixels, without the shadow */
    int lines;
    int characters; /* with spaces and "\n": the `typed` that shows them all */
    VGAG3_RESERVED(2);
};

/* Draws text with its top at `y`. */
VGAG3_PRINTF(5, 6)
void VG3_draw_text(struct vg3_game *game, int x, int y, const struct vg3_text *style,
                   const char *format, ...);

/* Measures text as VG3_draw_text would lay it out, also outside drawing. A step may depend on
 * `characters`. With a font from a file the rest can differ between machines, so use it only for
 * drawing. */
VGAG3_PRINTF(3, 4)
struct vg3_text_size VG3_measure_text(struct vg3_game *game, const struct vg3_text *style,
                                      const char *format, ...);

VGAG3_END_API

#endif
