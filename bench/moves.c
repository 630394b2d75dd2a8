/* The time for one move in each scene, beside the peers. */
#include "chart.h"
#include "contender.h"
#include "options.h"
#include "table.h"

#include <math.h>
#include <stdio.h>

enum { MANUAL, MANAGED, VELOCITY, GRID, CHIPMUNK, CONTENDERS, STYLES = GRID };

static const struct contender *const contenders[CONTENDERS] = {
    &manual_style, &managed_style, &velocity_style, &grid_peer, &chipmunk_peer};

/* The peers' settings are the best that `--tune` has found, and where its next search starts. */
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

enum { MAIN_SCENES = 7 };

struct result {
    struct entry entry;
    double ns[CONTENDERS];
    double bytes; /* in the style that takes most */
    int compared; /* end states */
    bool agree;
};

static void play(struct result *result)
{
    struct entry *entry = &result->entry;
    struct scene *scene = scene_new(entry->layout, size_or(entry->size), options.seed);
    struct match matches[CONTENDERS] = {0};
    struct task tasks[CONTENDERS] = {0};
    for (int i = 0; i < CONTENDERS; i++) {
        struct tuning *tuning = i == GRID ? &entry->grid : &entry->chipmunk;
        if (wants_contender(contenders[i]->name)) {
            if (options.tune && i >= STYLES) {
                tune(contenders[i], scene, tuning);
            }
            tasks[i] = match_start(&matches[i], contenders[i], scene, tuning);
        }
    }
    measure(tasks, CONTENDERS, options.rounds);

    uint64_t last_checksum = 0;
    result->agree = true;
    for (int i = 0; i < CONTENDERS; i++) {
        result->ns[i] = tasks[i].ns;
        result->bytes = fmax(result->bytes, matches[i].bytes_per_object);
        if (matches[i].game && contenders[i]->checksum) {
            uint64_t checksum = contenders[i]->checksum(matches[i].game);
            result->agree &= result->compared++ == 0 || checksum == last_checksum;
            last_checksum = checksum;
        }
        match_stop(&matches[i]);
    }
    scene_free(scene);
}

static void print_result(const char *name, const double *ns, const char *bytes, const char *states)
{
    table_row("%s|%s|%s|%s|%s|%s|%s|%s|%s|%s", name, figure(ns[MANUAL]), figure(ns[MANAGED]),
              figure(ns[VELOCITY]), figure(ns[GRID]), figure(ns[CHIPMUNK]),
              figure(ns[GRID] / ns[MANUAL]), figure(ns[CHIPMUNK] / ns[MANUAL]), bytes, states);
}

static void geometric_means(const struct result *results, size_t count, double *means)
{
    for (int i = 0; i < CONTENDERS; i++) {
        means[i] = 1;
        for (size_t row = 0; row < count; row++) {
            means[i] *= pow(results[row].ns[i], 1 / (double)count);
        }
    }
}

static void state_targets(const struct result *results, size_t count)
{
    double main_means[CONTENDERS] = {0}, means[CONTENDERS], most_bytes = 0;
    geometric_means(results, count, means);
    if (count == COUNT(entries)) {
        geometric_means(results, MAIN_SCENES, main_means);
        print_result("mean of first 7", main_means, "", "");
    }
    if (count > 1) {
        print_result("mean of all", means, "", "");
    }
    for (int style = 0; style < STYLES; style++) {
        const char *name = contenders[style]->name;
        const struct result *worst = results;
        for (const struct result *result = results; result < results + count; result++) {
            most_bytes = fmax(most_bytes, result->bytes);
            if (result->ns[CHIPMUNK] / result->ns[style] < worst->ns[CHIPMUNK] / worst->ns[style]) {
                worst = result;
            }
        }
        target_at_least(label("Chipmunk / %s, worst scene (%s)", name, worst->entry.name), 2,
                        worst->ns[CHIPMUNK] / worst->ns[style]);
        target_at_least(label("Chipmunk / %s, mean of first 7", name), 6,
                        main_means[CHIPMUNK] / main_means[style]);
        target_at_least(label("grid / %s, mean of first 7", name), 2,
                        main_means[GRID] / main_means[style]);
    }
    target_at_least("manual / managed, mean of all", 1, means[MANUAL] / means[MANAGED]);
    target_at_least("manual / velocity, mean of all", 1, means[MANUAL] / means[VELOCITY]);
    target_at_most("bytes for an object, worst scene", 160, most_bytes);
}

static const char *layering(const struct tuning *tuning)
{
    static const char *const texts[2][2] = {{"", ", shots scanned"},
                                            {", walls apart", ", walls apart, shots scanned"}};
    return texts[tuning->knobs[WALLS_APART]][tuning->knobs[SCAN_SHOTS]];
}

static void print_settings(const struct result *results, size_t count)
{
    table_begin("The peers' best settings", "Scene|Grid|Chipmunk");
    for (size_t i = 0; i < count; i++) {
        const struct entry *entry = &results[i].entry;
        const int *grid = entry->grid.knobs, *chipmunk = entry->chipmunk.knobs;
        char index[64] = "box tree";
        if (chipmunk[CELL_SIZE] > 0) {
            snprintf(index, sizeof index, "hash, cell %d, slots x%d", chipmunk[CELL_SIZE],
                     chipmunk[TABLE_SIZE]);
        }
        table_row("%s|cell %d, width x%d%s|%s, padding %d%s", entry->name, grid[CELL_SIZE],
                  grid[TABLE_SIZE], layering(&entry->grid), index, chipmunk[PADDING],
                  layering(&entry->chipmunk));
    }
    table_end();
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
        const char *states = result->compared < 2 ? "-" : result->agree ? "agree" : "DIFFER";
        print_result(entries[i].name, result->ns, figure(result->bytes), states);
        chart[count++] = (struct chart_row){
            entries[i].name, {result->ns[MANUAL], result->ns[GRID], result->ns[CHIPMUNK]}};
        agree &= result->agree;
    }
    if (count > 0) {
        state_targets(results, count);
    }
    table_end();
    if (options.tune) {
        print_settings(results, count);
    }
    if (options.chart) {
        write_chart(options.chart, chart, count);
    }
    return agree;
}

bool bench_scaling(void)
{
    enum { HUNDRED, THOUSAND, TEN_THOUSAND, MILLION = 4, SIZES };
    static const int sizes[SIZES] = {100, 1000, 10000, 100000, 1000000};
    double ns[SIZES][STYLES] = {0};
    struct scene *scenes[SIZES];
    int count = 0;
    for (; count < SIZES && sizes[count] <= size_or(sizes[MILLION]); count++) {
        scenes[count] = scene_new(SWARM, sizes[count], options.seed);
    }
    for (int style = 0; style < STYLES; style++) {
        if (!wants_contender(contenders[style]->name)) {
            continue;
        }
        struct match matches[SIZES];
        struct task tasks[SIZES];
        for (int i = 0; i < count; i++) {
            tasks[i] = match_start(&matches[i], contenders[style], scenes[i], NULL);
        }
        measure(tasks, (size_t)count, options.rounds);
        for (int i = 0; i < count; i++) {
            ns[i][style] = tasks[i].ns;
            match_stop(&matches[i]);
        }
    }

    table_begin("A move in swarms of every size, in ns", "Balls|manual|managed|velocity");
    for (int i = 0; i < count; i++) {
        table_row("%d|%s|%s|%s", sizes[i], figure(ns[i][MANUAL]), figure(ns[i][MANAGED]),
                  figure(ns[i][VELOCITY]));
        scene_free(scenes[i]);
    }
    for (int style = 0; style < STYLES; style++) {
        target_at_most(label("1,000,000 balls / 10,000, %s", contenders[style]->name), 2,
                       ns[MILLION][style] / ns[TEN_THOUSAND][style]);
        target_at_most(label("100 balls / 1,000, %s", contenders[style]->name), 1,
                       ns[HUNDRED][style] / ns[THOUSAND][style]);
    }
    table_end();
    return true;
}
