/* The built-in font. */
#ifndef VG3_HOST_FONT_H
#define VG3_HOST_FONT_H

#include <vg3obj-host.h>

/* The layout of every font's picture. */
enum { FONT_COLUMNS = 16, FONT_ROWS = 6, FIRST_LETTER = 32 };

enum { LETTER_WIDTH = 6, LETTER_HEIGHT = 10 };

#define BUILT_IN_FONT "built-in font"

/* Makes the picture BUILT_IN_FONT, unless the game has it already. */
int vg3_font_define(struct vg3_game *game);

#endif
