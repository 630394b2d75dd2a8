/* Smooth motion on any display. A frame shows a moment between the last two steps, so each instance
 * is drawn a part of its last move behind its rectangle. */
#ifndef VG3_HOST_INTERPOLATION_H
#define VG3_HOST_INTERPOLATION_H

#include "host/draw/seen_list.h"
#include "host/draw/view.h"

/* The time between two steps has this many units. */
enum { WHOLE_STEP = 1024 };

/* A move of more pixels than this in one step is a teleport, and is not interpolated. */
enum { LONGEST_SMOOTH_MOVE = 64 };

struct interpolation;

/* `overhang` is the config's. `has_fractions`: movers are drawn between whole pixels. */
struct interpolation *vg3_interpolation_new(int overhang, bool has_fractions);
void vg3_interpolation_free(struct interpolation *interpolation);

/* Chooses the view that the calls below are about, and the target's pixels for one of its world. */
void vg3_interpolation_select(struct interpolation *interpolation, int view, double scale);

/* Notes where the instances in view are. Call it before a step whose result will be drawn, with an
 * empty rectangle for a view that does not exist. */
void vg3_interpolation_remember(struct interpolation *interpolation, struct vg3_ofunc *world,
                                struct vg3_rect view);

/* Has the next frames show the instances where they are, as after a load or a rewind. */
void vg3_interpolation_forget(struct interpolation *interpolation);

/* How far this frame is behind the world, from 0 to WHOLE_STEP. */
void vg3_interpolation_set_behind(struct interpolation *interpolation, int behind);

/* Finds what may show in this frame, if nothing is drawn further than `reach` or the overhang
 * outside its rectangle. Returns false if there is no memory for all of it. */
bool vg3_interpolation_find_in_view(struct interpolation *interpolation, struct vg3_ofunc *world,
                                    struct vg3_rect view, int reach);

/* Returns what that has found. It lasts until the frame ends. */
const struct seen_list *vg3_interpolation_in_view(const struct interpolation *interpolation);

/* How far behind its rectangle an instance is in this frame. */
struct lag {
    int16_t x, y;
};

/* Writes the lag of each one in a list. */
void vg3_interpolation_find_lags(const struct interpolation *interpolation,
                                 const struct seen_list *list, struct lag *lags);

/* Returns the part of the last step that is not yet covered in this frame, from 0 to 1. */
double vg3_interpolation_behind(const struct interpolation *interpolation);

bool vg3_interpolation_has_fractions(const struct interpolation *interpolation);

/* These two return how far from its rectangle an instance is: after the last step, and as it is
 * drawn in this frame. */
struct fine_point vg3_interpolation_fraction(const struct interpolation *interpolation,
                                             const struct vg3_ofunc_object *objp);
struct fine_point vg3_interpolation_shift(const struct interpolation *interpolation,
                                          const struct vg3_ofunc_object *objp);

/* Writes that shift for each one in view. It is only for an interpolation with fractions. */
void vg3_interpolation_find_shifts(const struct interpolation *interpolation,
                                   struct fine_point *shifts);

/* Returns where the instance with an id and a rectangle is in this frame. */
struct vg3_rect vg3_interpolation_rect(const struct interpolation *interpolation, unsigned int id,
                                       struct vg3_rect rect);

#endif
