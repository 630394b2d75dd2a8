/* What the command line asked for, and the sections that it can choose from. */
#ifndef BENCH_OPTIONS_H
#define BENCH_OPTIONS_H

#include <stdbool.h>
#include <stdint.h>

struct options {
    uint64_t seed;
    int size; /* in place of each scene's or section's largest size; 0: none */
    int rounds;
    int work; /* about so many moves or calls in one timed round */
    bool tune;
    const char *contenders; /* names parted by commas; NULL: all */
    const char *only;       /* only the rows whose name contains this; NULL: all */
    const char *chart;      /* where the SVG goes; NULL: nowhere */
};

extern struct options options;

int size_or(int usual);
bool wants_contender(const char *name);
bool wants_row(const char *name);

/* Each section prints its tables, and gives false if results that must agree do not. */
bool bench_moves(void);
bool bench_scaling(void);

#endif
