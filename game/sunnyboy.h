/* The game: what its few files share. */
#ifndef GAME_SUNNYBOY_H
#define GAME_SUNNYBOY_H

#include "../objects/common.h"

enum { WIDTH = 480, HEIGHT = 270, MIDDLE = WIDTH / 2, BAR_HEIGHT = 13 };
enum { BONUS_SECONDS = 120, CHEER_STEPS = 5 * SECOND / 2 };

/* Saves hold these numbers. */
enum phase { PLAYING = 0, CLEARED = 2, GAME_OVER = 3 };

VGAG3_STRUCT(director,
             (int32_t, phase, clock), /* steps in this phase */
             (int32_t, played), /* steps in this level */
             (uint32_t, heroes[VGAG3_PLAYERS]), /* each player's sunnyboy, or 0 */
             (int32_t, waits[VGAG3_PLAYERS]), /* steps until a fallen one may come back */
             (struct vg3_rect, start));

/* Returns all that the host needs to run the game. */
struct vg3_config sunnyboy_config(void);

extern const struct vg3_menu sunnyboy_menus[];
extern const struct vg3_menu_style sunnyboy_menu_style;

static inline bool is_online(const struct vg3_game *game)
{
    return VG3_present(game, 0) == VGAG3_ONLINE;
}

/* Returns whether a player takes part, be it only to wait for a spare life. */
bool is_playing(const struct vg3_game *game, int player);

int count_players(const struct vg3_game *game);

static inline int time_bonus(const struct director *director)
{
    return 10 * (BONUS_SECONDS - director->played / SECOND);
}

static inline const char *level_text(const struct vg3_game *game, const char *name,
                                     const char *fallback)
{
    return VG3_property_text(VG3_game_info(game), name, fallback);
}

/* Saves the game for the title's "Continue", when this step is over. */
void save_progress(struct vg3_game *game);

/* The director's `f_draw`. */
void draw_hud(void *vgame, struct vg3_ofunc_object *self);

/* Draws centred text with a shadow. */
void draw_centred_text(struct vg3_game *game, int y, int scale, uint32_t color, const char *text);

/* Darkens a band across the screen, for text to stand on. */
void draw_band(struct vg3_game *game, int y, int height);

#endif
