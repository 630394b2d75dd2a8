/* Integer and rectangle arithmetic. */
#ifndef BENCH_RECT_H
#define BENCH_RECT_H

#include <stdbool.h>
#include <vgagames3.h>

static inline int min(int a, int b)
{
    return a < b ? a : b;
}

static inline int max(int a, int b)
{
    return a > b ? a : b;
}

/* One branch rather than four, as each of the four would be hard to predict. */
static inline bool overlap(struct vg3_rect a, struct vg3_rect b)
{
    return ((a.x - b.x - b.w) & (b.x - a.x - a.w) & (a.y - b.y - b.h) & (b.y - a.y - a.h)) < 0;
}

static inline bool contains(struct vg3_rect outer, struct vg3_rect inner)
{
    return ((inner.x - outer.x) | (outer.x + outer.w - inner.x - inner.w) | (inner.y - outer.y) |
            (outer.y + outer.h - inner.y - inner.h)) >= 0;
}

#endif
