/* The benchmark's command line. doc/benchmark.md describes the scenes, the baselines and the
 * method. */
#include "measure.h"
#include "options.h"

#include <errno.h>
#include <getopt.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct options options = {.seed = 1, .rounds = 9, .work = 200000};

static const struct section {
    const char *name;
    bool (*run)(void);
    bool only_if_named;
} sections[] = {
    {"moves", bench_moves, false},
    {"scaling", bench_scaling, false},
    {"spawning", bench_spawning, false},
    {"hard-shapes", bench_hard_shapes, false},
    {"hard-queries", bench_hard_queries, false},
    {"queries", bench_queries, false},
    {"horde", bench_horde, false},
    {"events", bench_events, false},
    {"grids", bench_tile_grids, false},
    {"components", bench_components, false},
    {"snapshots", bench_snapshots, false},
    {"operations", bench_operations, true},
};

int size_or(int usual)
{
    return options.size ? options.size : usual;
}

int feature_sizes(int sizes[MAX_SIZES])
{
    int count = 0, largest = size_or(100000);
    for (int size = 100; size < largest && count < MAX_SIZES - 1; size *= 100) {
        sizes[count++] = size;
    }
    sizes[count] = largest;
    return count + 1;
}

bool wants_implementation(const char *name)
{
    return !options.compare || strstr(options.compare, name);
}

bool wants_row(const char *name)
{
    return !options.only || strstr(name, options.only);
}

static _Noreturn void usage(int status)
{
    FILE *out = status ? stderr : stdout;
    fputs("Usage: bench [OPTION]... [SECTION]...\n"
          "  -o, --only TEXT        only the scenes or rows whose name contains TEXT\n"
          "  -c, --compare LIST     some of manual,managed,velocity,declared,grid,chipmunk\n"
          "  -s, --seed N           (1)\n"
          "  -n, --size N           objects, in place of the usual largest size; 100 or more\n"
          "  -r, --rounds N         timed rounds, of which the median counts (9)\n"
          "  -w, --work N           moves or calls in a round (200000)\n"
          "  -t, --tune             first search for the grid's and Chipmunk's best settings\n"
          "      --chart FILE       draw the moves as SVG\n"
          "Sections (by default all but the last):",
          out);
    for (size_t i = 0; i < COUNT(sections); i++) {
        fprintf(out, " %s", sections[i].name);
    }
    fputs("\nThe exit status is 1 if results that must agree do not.\n", out);
    exit(status);
}

static int number_in(const char *text, int low, int high)
{
    char *end;
    errno = 0;
    long number = strtol(text, &end, 10);
    if (errno || end == text || *end || number < low || number > high) {
        fprintf(stderr, "bench: '%s' is not a number from %d to %d\n", text, low, high);
        exit(2);
    }
    return (int)number;
}

static void read_options(int argc, char **argv)
{
    static const struct option names[] = {
        {"only", required_argument, NULL, 'o'},   {"compare", required_argument, NULL, 'c'},
        {"seed", required_argument, NULL, 's'},   {"size", required_argument, NULL, 'n'},
        {"rounds", required_argument, NULL, 'r'}, {"work", required_argument, NULL, 'w'},
        {"tune", no_argument, NULL, 't'},         {"chart", required_argument, NULL, 'C'},
        {"help", no_argument, NULL, 'h'},         {0},
    };
    for (int option; (option = getopt_long(argc, argv, "o:c:s:n:r:w:th", names, NULL)) != -1;) {
        switch (option) {
        case 'o':
            options.only = optarg;
            break;
        case 'c':
            options.compare = optarg;
            break;
        case 's':
            options.seed = (uint64_t)number_in(optarg, 0, INT_MAX);
            break;
        case 'n':
            options.size = number_in(optarg, 100, 10000000);
            break;
        case 'r':
            options.rounds = number_in(optarg, 1, MAX_ROUNDS);
            break;
        case 'w':
            options.work = number_in(optarg, 100, 100000000);
            break;
        case 't':
            options.tune = true;
            break;
        case 'C':
            options.chart = optarg;
            break;
        default:
            usage(option == 'h' ? 0 : 2);
        }
    }
}

static size_t section_named(const char *name)
{
    for (size_t i = 0; i < COUNT(sections); i++) {
        if (strcmp(sections[i].name, name) == 0) {
            return i;
        }
    }
    fprintf(stderr, "bench: there is no section '%s'\n", name);
    usage(2);
}

int main(int argc, char **argv)
{
    read_options(argc, argv);
    bool named[COUNT(sections)] = {false};
    for (int i = optind; i < argc; i++) {
        named[section_named(argv[i])] = true;
    }
    int status = 0;
    for (size_t i = 0; i < COUNT(sections); i++) {
        if ((optind == argc ? !sections[i].only_if_named : named[i]) && !sections[i].run()) {
            fprintf(stderr, "bench: results in '%s' do not agree\n", sections[i].name);
            status = 1;
        }
    }
    return status;
}
