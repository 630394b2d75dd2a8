/* Where a menu's panel and rows lie on the screen, and the host's way of drawing them. */
#ifndef VG3_HOST_LAYOUT_H
#define VG3_HOST_LAYOUT_H

#include <stdbool.h>
#include <vg3obj-host.h>

/* Which rows are in view. */
struct scroll {
    int first, last;
    bool follows; /* the next drawing brings the selected row into view */
};

/* Returns the characters of a text row, and 0 for any other. */
int vg3_row_text_length(const struct vg3_menu_row *row);

/* Lays out a page on a screen of that size, corrects `scroll`, and draws. */
void vg3_page_draw(struct vg3_game *game, struct vg3_menu_page *page,
                   const struct vg3_menu_style *style, struct vg3_point screen,
                   struct scroll *scroll);

#endif
