/* The ellipse that fits a box, as VG3_draw_disc fills it: the pixels whose centres lie within it,
 * and the middle one or two of each row. */
#ifndef VG3_ELLIPSE_H
#define VG3_ELLIPSE_H

#include "core/base/box.h"

/* Whether the ellipse of a box has a pixel in an area. */
bool vg3_ellipse_overlaps(const struct box *ellipse, const struct box *area);

/* Up to this width and height, following an ellipse's edge is the quickest way to its distance. */
enum { SMALL_ELLIPSE = 1024 };

/* The square of the distance from a point to the nearest pixel of a small ellipse. */
int64_t vg3_small_ellipse_distance(const struct box *ellipse, struct vg3_point point);

enum verdict { APART, OVERLAPPING, TOO_CLOSE_TO_TELL };

/* Settles most cases of whether two ellipses share a pixel, from their centres alone. */
enum verdict vg3_ellipses_verdict(const struct box *one, const struct box *other);

#endif
