/* Where a view is on the screen and in the world at one moment. */
#ifndef VG3_HOST_VIEW_H
#define VG3_HOST_VIEW_H

#include <math.h>
#include <stdbool.h>
#include <vg3obj-host.h>

/* A place or a distance in pixels, with fractions. */
struct fine_point {
    double x, y;
};

struct view {
    int number;
    struct vg3_rect screen;
    struct fine_point corner; /* of the world, at the top left of `screen` */
    double zoom;
    unsigned int players; /* as in struct vg3_camera */
    bool is_minimap;
};

/* Rounds to a multiple of 1 / `scale`. The bias keeps rounding errors from deciding a tie. */
static inline double round_to_scale(double value, double scale)
{
    return floor(value * scale + 0.5004) / scale;
}

/* Returns the pixels of the world that a view shows, wholly or in part. */
static inline struct vg3_rect area_of_view(const struct view *view)
{
    const int left = (int)floor(view->corner.x);
    const int top = (int)floor(view->corner.y);
    return (struct vg3_rect){left, top,
                             (int)ceil(view->corner.x - left + view->screen.w / view->zoom),
                             (int)ceil(view->corner.y - top + view->screen.h / view->zoom)};
}

#endif
