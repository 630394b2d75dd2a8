#include "host/level/tmx_edges.h"

/* doc/tiled.md states these. */
enum { STEP = 2, MAX_STEPS = 256 };

bool vg3_tmx_needs_edges(struct shape shape)
{
    if (shape.kind == SHAPE_ELLIPSE || shape.kind == SHAPE_CAPSULE || shape.count < 2) {
        return false;
    }
    double twice_area = 0;
    for (size_t index = 0; index < shape.count; index++) {
        const struct vector a = shape.points[index];
        const struct vector b = shape.points[(index + 1) % shape.count];
        twice_area += (a.x - b.x) * (a.y + b.y - 2 * shape.points[0].y);
    }
    const struct box bounds = vg3_tmx_bounds(shape);
    const double missing = bounds.w * bounds.h - fabs(twice_area) / 2;
    /* Points that were drawn without snapping may miss their edge by a little. */
    return shape.kind == SHAPE_POLYLINE || missing > (bounds.w + bounds.h) / 2;
}

static struct vg3_point point_along(struct reader *reader, struct vector from, struct vector to,
                                    double share)
{
    return (struct vg3_point){vg3_read_pixels(reader, from.x + (to.x - from.x) * share),
                              vg3_read_pixels(reader, from.y + (to.y - from.y) * share)};
}

static void place_edge(struct reader *reader, struct blueprint *blueprint, struct vector from,
                       struct vector to)
{
    const double rise = fmin(fabs(to.x - from.x), fabs(to.y - from.y));
    const int steps = (int)fmax(1, fmin(ceil(rise / STEP), MAX_STEPS));
    for (int step = 0; step < steps; step++) {
        const struct vg3_point a = point_along(reader, from, to, (double)step / steps);
        const struct vg3_point b = point_along(reader, from, to, (step + 1.0) / steps);
        const struct vg3_rect rect = {MIN(a.x, b.x), MIN(a.y, b.y), MAX(abs(b.x - a.x), 1),
                                      MAX(abs(b.y - a.y), 1)};
        vg3_read_place(reader, blueprint, rect)->line = blueprint->location.line;
    }
}

void vg3_tmx_place_edges(struct reader *reader, struct blueprint *blueprint, struct shape shape)
{
    blueprint->is_for_lines = true;
    blueprint->point_count = 0;
    for (size_t index = 0; index + (shape.kind == SHAPE_POLYLINE) < shape.count; index++) {
        place_edge(reader, blueprint, shape.points[index], shape.points[(index + 1) % shape.count]);
    }
}
