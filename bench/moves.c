/* The time for one move in each scene, beside the baselines. */
#include "chart.h"
#include "implementation.h"
#include "options.h"
#include "table.h"

#include <math.h>
#include <stdio.h>

/* Each set of rules is played in two of the library's styles, and by both baselines. */
enum { FIRST_STYLE, SECOND_STYLE, GRID, CHIPMUNK, PLAYERS, STYLES = GRID };

static const struct implementation *const players[RULE_SETS][PLAYERS] = {
    {&manual_style, &managed_style, &grid_baselines[BY_DELTAS], &chipmunk_baselines[BY_DELTAS]},
    {&velocity_style, &declared_style, &grid_baselines[BY_VELOCITY],
     &chipmunk_baselines[BY_VELOCITY]}};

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
    const char *name;
    double ns[PLAYERS];
    double bytes; /* in the style that takes more */
    int compared; /* end states */
    bool agree;
};

static struct result play(const struct entry *entry, const struct scene *scene, enum rules rules)
{
    struct scene_run runs[PLAYERS] = {0};
    struct task tasks[PLAYERS] = {0};
    for (int i = 0; i < PLAYERS; i++) {
        if (wants_implementation(players[rules][i]->name)) {
            tasks[i] = run_start(&runs[i], players[rules][i], scene,
                                 i == GRID ? &entry->grid : &entry->chipmunk);
        }
    }
    measure(tasks, PLAYERS, options.rounds);

    struct result result = {entry->name, .agree = true};
    uint64_t last_checksum = 0;
    for (int i = 0; i < PLAYERS; i++) {
        result.ns[i] = tasks[i].ns;
        result.bytes = fmax(result.bytes, runs[i].bytes_per_object);
        if (runs[i].game) {
            uint64_t checksum = players[rules][i]->checksum(runs[i].game);
            result.agree &= result.compared++ == 0 || checksum == last_checksum;
            last_checksum = checksum;
        }
        run_stop(&runs[i]);
    }
    return result;
}

static void print_result(const struct result *result)
{
    const double *ns = result->ns;
    const char *states = result->compared < 2 ? "-" : result->agree ? "agree" : "DIFFER";
    table_row("%s|%s|%s|%s|%s|%s, %s|%s, %s|%s|%s", result->name, figure(ns[FIRST_STYLE]),
              figure(ns[SECOND_STYLE]), figure(ns[GRID]), figure(ns[CHIPMUNK]),
              figure(ns[GRID] / ns[FIRST_STYLE]), figure(ns[GRID] / ns[SECOND_STYLE]),
              figure(ns[CHIPMUNK] / ns[FIRST_STYLE]), figure(ns[CHIPMUNK] / ns[SECOND_STYLE]),
              figure(result->bytes), states);
}

#define OTHER_COLUMNS "|grid|Chipmunk|grid / each|Chipmunk / each|Bytes|End states"

/* Returns whether all end states agree. */
static bool print_results(const struct result *results, size_t count, enum rules rules)
{
    if (rules == BY_DELTAS) {
        table_begin("Moves by deltas, in ns", "Scene|manual|managed" OTHER_COLUMNS);
    } else {
        table_begin("Moves by velocity, in ns", "Scene|velocity|declared" OTHER_COLUMNS);
    }
    struct result mean = {"mean", .ns = {1, 1, 1, 1}, .agree = true};
    for (size_t row = 0; row < count; row++) {
        print_result(&results[row]);
        mean.agree &= results[row].agree;
        for (int i = 0; i < PLAYERS; i++) {
            mean.ns[i] *= pow(results[row].ns[i], 1 / (double)count);
        }
    }
    if (count > 1) {
        print_result(&mean);
    }
    table_end();
    return mean.agree;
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

static bool wants_rules(enum rules rules)
{
    return wants_implementation(players[rules][FIRST_STYLE]->name) ||
           wants_implementation(players[rules][SECOND_STYLE]->name);
}

static void tune_baselines(struct entry *entry, const struct scene *scene)
{
    for (int i = GRID; i < PLAYERS; i++) {
        if (wants_implementation(players[BY_DELTAS][i]->name)) {
            tune(players[BY_DELTAS][i], scene, i == GRID ? &entry->grid : &entry->chipmunk);
        }
    }
    print_settings(entry);
}

bool bench_moves(void)
{
    struct result results[RULE_SETS][COUNT(entries)] = {0};
    struct chart_row chart[COUNT(entries)];
    size_t count = 0;
    for (size_t i = 0; i < COUNT(entries); i++) {
        struct entry entry = entries[i];
        if (!wants_row(entry.name)) {
            continue;
        }
        struct scene *scene = scene_new(entry.layout, size_or(entry.size), options.seed);
        if (options.tune) {
            tune_baselines(&entry, scene);
        }
        for (enum rules rules = BY_DELTAS; rules < RULE_SETS; rules++) {
            if (wants_rules(rules)) {
                results[rules][count] = play(&entry, scene, rules);
            }
        }
        scene_free(scene);
        const double *ns = results[BY_VELOCITY][count].ns;
        chart[count++] = (struct chart_row){entry.name, {ns[SECOND_STYLE], ns[GRID], ns[CHIPMUNK]}};
    }
    bool agree = true;
    for (enum rules rules = BY_DELTAS; rules < RULE_SETS; rules++) {
        agree &= !wants_rules(rules) || print_results(results[rules], count, rules);
    }
    if (options.chart) {
        write_chart(options.chart, chart, count);
    }
    return agree;
}

bool bench_scaling(void)
{
    enum { SIZES = 5 };
    static const int sizes[SIZES] = {100, 1000, 10000, 100000, 1000000};
    double ns[SIZES][RULE_SETS * STYLES] = {0};
    struct scene *scenes[SIZES];
    int count = 0;
    for (; count < SIZES && sizes[count] <= size_or(sizes[SIZES - 1]); count++) {
        scenes[count] = scene_new(SWARM, sizes[count], options.seed);
    }
    for (int style = 0; style < RULE_SETS * STYLES; style++) {
        const struct implementation *player = players[style / STYLES][style % STYLES];
        if (!wants_implementation(player->name)) {
            continue;
        }
        struct scene_run runs[SIZES];
        struct task tasks[SIZES];
        for (int i = 0; i < count; i++) {
            tasks[i] = run_start(&runs[i], player, scenes[i], NULL);
        }
        measure(tasks, (size_t)count, options.rounds);
        for (int i = 0; i < count; i++) {
            ns[i][style] = tasks[i].ns;
            run_stop(&runs[i]);
        }
    }

    table_begin("A move in swarms of every size, in ns", "Balls|manual|managed|velocity|declared");
    for (int i = 0; i < count; i++) {
        table_row("%d|%s|%s|%s|%s", sizes[i], figure(ns[i][0]), figure(ns[i][1]), figure(ns[i][2]),
                  figure(ns[i][3]));
        scene_free(scenes[i]);
    }
    table_end();
    return true;
}
