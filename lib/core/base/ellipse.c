/* Offsets from a centre are in half pixels here, so that they are whole numbers. */
#include "core/base/ellipse.h"

#include "core/base/wide.h"

#include <stdlib.h>

/* Whether a^2 + b^2 < c^2, for an `a` and a `b` that are at most `c`. */
static bool is_shorter(uint64_t a, uint64_t b, uint64_t c)
{
    if (LIKELY(c <= INT32_MAX)) {
        return a * a + b * b < c * c;
    }
    return wide_is_less(wide_sum(wide_product(a, a), wide_product(b, b)), wide_product(c, c));
}

static int64_t size_of(const struct box *box, enum axis axis)
{
    return (int64_t)box->hi[axis] - box->lo[axis] + 1;
}

static int64_t centre_of(const struct box *box, enum axis axis)
{
    return (int64_t)box->lo[axis] + box->hi[axis];
}

/* From an ellipse's centre to that of the nearest column or row of an area. */
static int64_t least_offset(const struct box *ellipse, const struct box *area, enum axis axis)
{
    const int64_t centre = centre_of(ellipse, axis);
    const int64_t before = 2 * (int64_t)area->lo[axis] - centre;
    const int64_t after = centre - 2 * (int64_t)area->hi[axis];
    return MAX(MAX(before, after), centre & 1);
}

bool vg3_ellipse_overlaps(const struct box *ellipse, const struct box *area)
{
    const int64_t width = size_of(ellipse, X);
    const int64_t height = size_of(ellipse, Y);
    const int64_t x = least_offset(ellipse, area, X);
    const int64_t y = least_offset(ellipse, area, Y);
    return x < width && y < height &&
           (x <= 1 ||
            is_shorter((uint64_t)(x * height), (uint64_t)(y * width), (uint64_t)(width * height)));
}

int64_t vg3_small_ellipse_distance(const struct box *ellipse, struct vg3_point point)
{
    const struct box pixel = box_of_pixel(point);
    const int64_t width = size_of(ellipse, X);
    const int64_t height = size_of(ellipse, Y);
    const int64_t point_x = least_offset(ellipse, &pixel, X);
    const int64_t point_y = least_offset(ellipse, &pixel, Y);
    const int64_t last_y = MIN(point_y, height - 1);
    int64_t least = INT64_MAX;
    /* Along the edge from the middle row outwards, with no branch that could be mispredicted. */
    for (int64_t x = MIN(point_x, width - 1), y = last_y & 1; y <= last_y;) {
        const bool is_inside = (x <= 1) | (x * x * height * height + y * y * width * width <
                                           width * width * height * height);
        const int64_t columns = (point_x - x) >> 1;
        const int64_t rows = (point_y - y) >> 1;
        least = MIN(least, (columns * columns + rows * rows) | (INT64_MAX & (is_inside - 1LL)));
        y += 2LL * is_inside;
        x -= 2LL * !is_inside;
    }
    return least;
}

enum verdict vg3_ellipses_verdict(const struct box *one, const struct box *other)
{
    /* Discs that reach this far into each other hold a whole pixel between them. */
    enum { SURE_DEPTH = 3 };
    if (!box_overlaps(*one, *other)) {
        return APART;
    }
    if (size_of(one, X) != size_of(one, Y) || size_of(other, X) != size_of(other, Y)) {
        return TOO_CLOSE_TO_TELL;
    }
    const uint64_t reach = (uint64_t)(size_of(one, X) + size_of(other, X));
    const uint64_t x = (uint64_t)llabs(centre_of(one, X) - centre_of(other, X));
    const uint64_t y = (uint64_t)llabs(centre_of(one, Y) - centre_of(other, Y));
    if (!is_shorter(x, y, reach)) {
        return APART;
    }
    return MAX(x, y) + SURE_DEPTH < reach && is_shorter(x, y, reach - SURE_DEPTH)
               ? OVERLAPPING
               : TOO_CLOSE_TO_TELL;
}
