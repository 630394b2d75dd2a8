/* Smooth motion on any display. A frame shows a moment between the last two steps, so each instance
 * is drawn a part of its last move behind its rectangle. */
#ifndef VG3_HOST_INTERPOLATION_H
#define VG3_HOST_INTERPOLATION_H

#include "host/draw/seen_list.h"

/* The time between two steps has this many units. */
enum { WHOLE_STEP = 1024 };

/* A move of more pixels than this in one step is a teleport, and is not interpolated. */
enum { LONGEST_SMOOTH_MOVE = 64 };

struct interpolation;

/* `overhang` is the config's. */
struct interpolation *vg3_interpolation_new(int overhang);
void vg3_interpolation_free(struct interpolation *interpolation);

/* Notes where the instances in view are. Call it before a step whose result will be drawn. */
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

/* Returns how much of the last step's `distance` is not yet covered in this frame. */
int vg3_interpolation_remaining(const struct interpolation *interpolation, int distance);

/* Returns where the instance with an id and a rectangle is in this frame. */
struct vg3_rect vg3_interpolation_rect(const struct interpolation *interpolation, unsigned int id,
                                       struct vg3_rect rect);

#endif
