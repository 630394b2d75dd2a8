/* A bar chart of the time for a move, as SVG. */
#ifndef BENCH_CHART_H
#define BENCH_CHART_H

#include <stddef.h>

enum { CHART_SERIES = 3 };

struct chart_row {
    const char *name;
    double ns[CHART_SERIES]; /* the library, the grid, Chipmunk */
};

void write_chart(const char *path, const struct chart_row *rows, size_t count);

#endif
