/* The built-in font. */
#ifndef VG3_HOST_FONT_H
#define VG3_HOST_FONT_H

#include <vg3obj-host.h>

/* The layout of a font's picture. The last letter stands for all that it lacks. The built-in one
 * has more rows. */
enum { FONT_COLUMNS = 16, FONT_ROWS = 6, FIRST_LETTER = 32, LAST_LETTER = 127 };

enum { LETTER_WIDTH = 6, LETTER_HEIGHT = 10 };

/* Its cells reach this far above the line, for the accents of tall letters. */
enum { ACCENT_HEADROOM = 2 };

#define BUILT_IN_FONT "built-in font"

/* Makes the picture BUILT_IN_FONT, unless the game has it already. */
int vg3_font_define(struct vg3_game *game);

/* Returns which cell of that picture shows a character beyond ASCII. */
int vg3_font_cell(uint32_t code);

#endif
