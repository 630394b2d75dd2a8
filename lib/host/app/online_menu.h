/* The ready-made menu "online": hosting, joining, and what the connection is doing. It only notes
 * what the player wants, for online_play.c to carry out between frames. */
#ifndef VG3_HOST_ONLINE_MENU_H
#define VG3_HOST_ONLINE_MENU_H

#include "host/online/online_state.h"

#include <SDL.h>

enum online_wish { WISH_NONE, WISH_CONNECT, WISH_START_NOW, WISH_LEAVE };

struct online_menu;

struct online_menu *vg3_online_menu_new(struct vg3_game *game);
void vg3_online_menu_free(struct online_menu *menu);

/* Call it in each frame, with NULL while the game is a local one. The menu is open for as long as
 * no steps can run. */
void vg3_online_menu_follow(struct online_menu *menu, const struct online_state *state);

/* Opens it with a message that says why the game is a local one. */
void vg3_online_menu_report(struct online_menu *menu, const char *text);

/* Returns each wish once. For WISH_CONNECT it writes the options. */
enum online_wish vg3_online_menu_take_wish(struct online_menu *menu,
                                           struct online_options *options);

/* Returns true for an event that was typed into a field, and that nothing else must get. */
bool vg3_online_menu_handle(struct online_menu *menu, const SDL_Event *event);

#endif
