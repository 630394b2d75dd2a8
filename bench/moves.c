/* The time for one move in each scene, beside the baselines. */
#include "chart.h"
#include "implementation.h"
#include "options.h"
#include "table.h"

#include <math.h>
#include <stdio.h>

enum { MANUAL, MANAGED, VELOCITY, GRID, CHIPMUNK, IMPLEMENTATIONS, STYLES = GRID };

static const struct implementation *const implementations[IMPLEMENTATIONS] = {
    &manual_style, &managed_style, &velocity_style, &grid_baseline, &chipmunk_baseline};

/* The baselines' settings are the best that `--tune` has found, and where its next search starts.
 */
static const struct entry {
    const char *name;
    enum layout layout;
    int size;
    struct tuning grid, chipmunk;
} entries[] = {
    {"swarm-1k", SWARM, 1000, {{48, 0, 0, 0, 1}}, {{64, 0, 0, 32, 4}}},
    {"swarm-10k", SWARM, 10000, {{48, 0, 0, 0, 1}}, {{64, 0, 0, 16, 4}}},
    {"swarm-100k", SWARM, 100000, {{32, 0, 0, 0, 1}}, {{48, 0, 0, 16, 4}}},
    {"islands", ISLANDS, 10000, {{48, 0, 0, 0, 2}}, {{48, 0, 0, 32, 4}}},
    {"mixed", MIXED, 10000, {{256, 0, 0, 0, 1}}, {{256, 0, 0, 64, 4}}},
    {"bullets", BULLETS, 10000, {{96, 0, 0, 0, 1}}, {{96, 0, 0, 0, 8}}},
    {"idle", IDLE, 100000, {{64, 0, 0, 0, 1}}, {{48, 0, 0, 32, 4}}},
    {"churn", CHURN, 10000, {{48, 0, 0, 0, 1}}, {{64, 0, 0, 32, 4}}},
    {"walkers", WALKERS, 10000, {{64, 0, 0, 0, 1}}, {{64, 0, 0, 8, 4}}},
    {"turrets", TURRETS, 10000, {{128, 0, 0, 0, 1}}, {{128, 0, 1, 128, 4}}},
    {"types", TYPES, 10000, {{64, 0, 0, 0, 1}}, {{64, 0, 0, 16, 4}}},
};

struct result {
    struct entry entry;
    double ns[IMPLEMENTATIONS];
    double bytes; /* in the style that takes most */
    int compared; /* end states */
    bool agree;
};

static void play(struct result *result)
{
    struct entry *entry = &result->entry;
    struct scene *scene = scene_new(entry->layout, size_or(entry->size), options.seed);
    struct scene_run runs[IMPLEMENTATIONS] = {0};
    struct task tasks[IMPLEMENTATIONS] = {0};
    for (int i = 0; i < IMPLEMENTATIONS; i++) {
        struct tuning *tuning = i == GRID ? &entry->grid : &entry->chipmunk;
        if (wants_implementation(implementations[i]->name)) {
            if (options.tune && i >= STYLES) {
                tune(implementations[i], scene, tuning);
            }
            tasks[i] = run_start(&runs[i], implementations[i], scene, tuning);
        }
    }
    measure(tasks, IMPLEMENTATIONS, options.rounds);

    uint64_t last_checksum = 0;
    result->agree = true;
    for (int i = 0; i < IMPLEMENTATIONS; i++) {
        result->ns[i] = tasks[i].ns;
        result->bytes = fmax(result->bytes, runs[i].bytes_per_object);
        if (runs[i].game && implementations[i]->checksum) {
            uint64_t checksum = implementations[i]->checksum(runs[i].game);
            result->agree &= result->compared++ == 0 || checksum == last_checksum;
            last_checksum = checksum;
        }
        run_stop(&runs[i]);
    }
    scene_free(scene);
}

static void print_result(const char *name, const double *ns, const char *bytes, const char *states)
{
    table_row("%s|%s|%s|%s|%s|%s|%s|%s|%s|%s", name, figure(ns[MANUAL]), figure(ns[MANAGED]),
              figure(ns[VELOCITY]), figure(ns[GRID]), figure(ns[CHIPMUNK]),
              figure(ns[GRID] / ns[MANUAL]), figure(ns[CHIPMUNK] / ns[MANUAL]), bytes, states);
}

static void print_means(const struct result *results, size_t count)
{
    double means[IMPLEMENTATIONS];
    for (int i = 0; i < IMPLEMENTATIONS; i++) {
        means[i] = 1;
        for (size_t row = 0; row < count; row++) {
            means[i] *= pow(results[row].ns[i], 1 / (double)count);
        }
    }
    print_result("mean", means, "", "");
}

static const char *layering(const struct tuning *tuning)
{
    static const char *const texts[2][2] = {{"", ", shots scanned"},
                                            {", walls apart", ", walls apart, shots scanned"}};
    return texts[tuning->settings[WALLS_APART]][tuning->settings[SCAN_SHOTS]];
}

/* To stderr, as the settings are for `entries` above and not for the page of results. */
static void print_settings(const struct entry *entry)
{
    const int *grid = entry->grid.settings, *chipmunk = entry->chipmunk.settings;
    char index[64] = "box tree";
    if (chipmunk[CELL_SIZE] > 0) {
        snprintf(index, sizeof index, "hash, cell %d, slots x%d", chipmunk[CELL_SIZE],
                 chipmunk[TABLE_SIZE]);
    }
    fprintf(stderr, "Tuned for %s. Grid: cell %d, width x%d%s. Chipmunk: %s, padding %d%s.\n",
            entry->name, grid[CELL_SIZE], grid[TABLE_SIZE], layering(&entry->grid), index,
            chipmunk[PADDING], layering(&entry->chipmunk));
}

bool bench_moves(void)
{
    struct result results[COUNT(entries)] = {0};
    struct chart_row chart[COUNT(entries)];
    size_t count = 0;
    bool agree = true;
    table_begin("Moves, in ns", "Scene|manual|managed|velocity|grid|Chipmunk|grid / manual|"
                                "Chipmunk / manual|Bytes|End states");
    for (size_t i = 0; i < COUNT(entries); i++) {
        if (!wants_row(entries[i].name)) {
            continue;
        }
        struct result *result = &results[count];
        result->entry = entries[i];
        play(result);
        if (options.tune) {
            print_settings(&result->entry);
        }
        const char *states = result->compared < 2 ? "-" : result->agree ? "agree" : "DIFFER";
        print_result(entries[i].name, result->ns, figure(result->bytes), states);
        chart[count++] = (struct chart_row){
            entries[i].name, {result->ns[MANUAL], result->ns[GRID], result->ns[CHIPMUNK]}};
        agree &= result->agree;
    }
    if (count > 1) {
        print_means(results, count);
    }
    table_end();
    if (options.chart) {
        write_chart(options.chart, chart, count);
    }
    return agree;
}

bool bench_scaling(void)
{
    enum { SIZES = 5 };
    static const int sizes[SIZES] = {100, 1000, 10000, 100000, 1000000};
    double ns[SIZES][STYLES] = {0};
    struct scene *scenes[SIZES];
    int count = 0;
    for (; count < SIZES && sizes[count] <= size_or(sizes[SIZES - 1]); count++) {
        scenes[count] = scene_new(SWARM, sizes[count], options.seed);
    }
    for (int style = 0; style < STYLES; style++) {
        if (!wants_implementation(implementations[style]->name)) {
            continue;
        }
        struct scene_run runs[SIZES];
        struct task tasks[SIZES];
        for (int i = 0; i < count; i++) {
            tasks[i] = run_start(&runs[i], implementations[style], scenes[i], NULL);
        }
        measure(tasks, (size_t)count, options.rounds);
        for (int i = 0; i < count; i++) {
            ns[i][style] = tasks[i].ns;
            run_stop(&runs[i]);
        }
    }

    table_begin("A move in swarms of every size, in ns", "Balls|manual|managed|velocity");
    for (int i = 0; i < count; i++) {
        table_row("%d|%s|%s|%s", sizes[i], figure(ns[i][MANUAL]), figure(ns[i][MANAGED]),
                  figure(ns[i][VELOCITY]));
        scene_free(scenes[i]);
    }
    table_end();
    return true;
}
