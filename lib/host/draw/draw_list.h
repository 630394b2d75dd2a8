/* The instances that a frame shows, by draw level and then oldest first, and calling their
 * `f_draw`. */
#ifndef VG3_HOST_DRAW_LIST_H
#define VG3_HOST_DRAW_LIST_H

#include "host/draw/canvas.h"
#include "host/draw/hit_list.h"
#include "host/draw/interpolation.h"

struct draw_list;

/* `overhang` is the config's. */
struct draw_list *vg3_draw_list_new(struct vg3_game *game, struct canvas *canvas,
                                    const struct interpolation *interpolation, int overhang);
void vg3_draw_list_free(struct draw_list *list);

/* Finds and sorts the instances of the frame that has just begun. */
void vg3_draw_list_fill(struct draw_list *list);

/* Draws those that are not drawn yet, up to and including a draw level. */
void vg3_draw_list_draw_through(struct draw_list *list, int last_level);

size_t vg3_draw_list_count(const struct draw_list *list);

/* Returns what the tree found in view, hidden instances too. */
const struct hit_list *vg3_draw_list_in_view(const struct draw_list *list);

#endif
