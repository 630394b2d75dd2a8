/* The instances that a frame shows, by draw level and then oldest first, and drawing each by its
 * sprite and its `f_draw`. */
#ifndef VG3_HOST_DRAW_LIST_H
#define VG3_HOST_DRAW_LIST_H

#include <stddef.h>
#include <vg3obj-host.h>

struct draw_list;

struct draw_list *vg3_draw_list_new(struct vg3_game *game);
void vg3_draw_list_free(struct draw_list *list);

/* Finds and sorts the instances of the view that the canvas has just entered. */
void vg3_draw_list_fill(struct draw_list *list);

enum drawn_types { WORLD_TYPES = 1, SCREEN_TYPES = 2, ALL_TYPES = 3 };

/* Draws those that are not drawn yet, up to and including a draw level. */
void vg3_draw_list_draw_through(struct draw_list *list, int last_level, enum drawn_types types);

/* Counts those above a draw level as not drawn yet. */
void vg3_draw_list_go_back(struct draw_list *list, int last_level);

size_t vg3_draw_list_count(const struct draw_list *list);

#endif
