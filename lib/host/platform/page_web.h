/* The calls into a game's web page. They are JavaScript, in build-aux/kit/web/library.js. */
#ifndef VG3_HOST_PAGE_WEB_H
#define VG3_HOST_PAGE_WEB_H

#include <stdbool.h>

/* Has the page call `frame` for each animation frame, and `suspend` when it is hidden or left. It
 * leaves by a JavaScript exception, so the callers' stack frames stay as they are. */
_Noreturn void vg3_page_run(void (*frame)(void), void (*suspend)(void));

/* Stops those calls, and tells the player that the game has ended. */
void vg3_page_end(int exit_status);

/* Returns whether the player has asked the page to end the game. */
bool vg3_page_wants_quit(void);

/* The canvas's size on the display, in the display's own pixels. */
int vg3_page_width(void);
int vg3_page_height(void);

bool vg3_page_is_full_screen(void);
void vg3_page_set_full_screen(bool full);

#endif
