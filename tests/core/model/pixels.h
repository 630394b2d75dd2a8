/* A shape as a set of pixels, straight from the manual's definitions. */
#ifndef TESTS_PIXELS_H
#define TESTS_PIXELS_H

#include "../support/fixture.h"

/* The width and height up to which this works out an ellipse. */
enum { LARGEST_ELLIPSE = 40000 };

struct pixels {
    struct vg3_rect rect;
    struct vg3_slope slope;
    bool is_round;
};

/* Those of an instance if it were at `rect`. */
struct pixels pixels_of(const struct vg3_ofunc_object *objp, struct vg3_rect rect);

bool is_whole(struct pixels pixels);
bool has_pixel(struct pixels pixels, int x, int y);
bool share_a_pixel(struct pixels one, struct pixels other);

#endif
