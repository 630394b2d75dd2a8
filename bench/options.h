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
    const char *compare; /* names separated by commas; NULL: all */
    const char *only;    /* only the rows whose name contains this; NULL: all */
    const char *chart;   /* where the SVG goes; NULL: nowhere */
};

extern struct options options;

int size_or(int usual);

/* The sizes at which a feature is timed: 100, 10,000 and 100,000, or as many as `--size` allows. */
enum { MAX_SIZES = 3 };
int feature_sizes(int sizes[MAX_SIZES]);

bool wants_implementation(const char *name);
bool wants_row(const char *name);

/* Each section prints its tables, and returns false if results that must agree do not. */
bool bench_moves(void);
bool bench_scaling(void);
bool bench_spawning(void);
bool bench_hard_shapes(void);
bool bench_hard_platforms(void); /* a part of those */
bool bench_hard_queries(void);
bool bench_queries(void);
bool bench_horde(void);
bool bench_tile_grids(void);
bool bench_events(void);
bool bench_components(void);
bool bench_snapshots(void);
bool bench_operations(void);

#endif
