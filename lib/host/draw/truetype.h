/* A game's TrueType fonts, on SDL2_ttf: loading them by name, and measuring and drawing single
 * characters. Each is measured in whole pixels at the size that the game asks for, so a text wraps
 * alike in any window, but drawn at the size that it has on the display. */
#ifndef VG3_HOST_TRUETYPE_H
#define VG3_HOST_TRUETYPE_H

#include "host/assets/assets.h"
#include "host/draw/canvas.h"

enum { MAX_FONT_SIZE = 256, MAX_FALLBACKS = 7 };

struct fonts;
struct truetype;

/* A font at one size. The line has room for its fallbacks too. */
struct face {
    struct fonts *fonts;
    struct truetype *font;
    int size, ascent, line_height;
    int fallback_count;
    struct truetype *fallbacks[MAX_FALLBACKS];
};

struct fonts *vg3_fonts_new(struct assets *assets, struct canvas *canvas);
void vg3_fonts_free(struct fonts *fonts);

/* Reloads the fonts whose files have changed, and lets those that failed be tried again. */
void vg3_fonts_poll(struct fonts *fonts);

/* Call it before the renderer goes. */
void vg3_fonts_drop_textures(struct fonts *fonts);

/* `names` has ", " before each fallback. It loads each font the first time. One that cannot be used
 * is left out, and within a frame noted as its error. Returns false if none is left. */
bool vg3_fonts_get(struct fonts *fonts, const char *names, int size, struct face *face);

/* Returns how far a character moves the pen. */
int vg3_face_advance(const struct face *face, uint32_t code);

/* Returns what to add to the pen between two characters. */
int vg3_face_kerning(const struct face *face, uint32_t previous, uint32_t code);

/* Draws a character in the colour of `paint`. `cell` is its advance by the height of a line, both
 * times `scale`. */
void vg3_face_draw(const struct face *face, struct paint *paint, uint32_t code, struct area cell,
                   int scale);

#endif
