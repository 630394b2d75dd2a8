/* The game: what its few files share. */
#ifndef GAME_SUNNYBOY_H
#define GAME_SUNNYBOY_H

#include "../objects/common.h"

enum { WIDTH = 480, HEIGHT = 270, MIDDLE = WIDTH / 2 };

/* Returns all that the host needs to run the game. */
struct vg3_config sunnyboy_config(void);

/* Draws centred text with a shadow. */
void draw_centred_text(struct vg3_game *game, int y, int scale, uint32_t color, const char *text);

/* Darkens a band across the screen, for text to stand on. */
void draw_band(struct vg3_game *game, int y, int height);

/* Draws the pause screen. */
void draw_pause(struct vg3_game *game);

#endif
