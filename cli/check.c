#include "check.h"

#include "report.h"

#include <getopt.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vg3obj-host/level.h>
#include <vg3obj-host/session.h>

static const char USAGE[] =
    "Usage: vg3obj check [--list] [--plugin FILE]... [--rule TYPE=WHAT]... LEVEL\n"
    "Find the mistakes in a text level or a Tiled map, without running it.\n"
    "\n"
    "  --list            print TYPE X Y W H for each object; needs no types\n"
    "  --plugin FILE     know this plug-in's types, as well as the installed ones\n"
    "  --rule TYPE=WHAT  give a type to part of a Tiled map, as for vg3obj run\n";

struct request {
    const char *path;
    const char **plugins;
    int plugin_count;
    char *rules; /* has room for all arguments */
    size_t rules_length;
    bool list;
};

static void print_object(const struct vg3_spawn *spawn, void *context)
{
    (void)context;
    const struct vg3_rect rect = spawn->rect;
    printf("%s %d %d %d %d\n", *spawn->oid ? spawn->oid : "-", rect.x, rect.y, rect.w, rect.h);
}

static int list_objects(const struct vg3_level *level)
{
    return VG3_level_each(level, print_object, NULL) != 0 ? report_last_error() : finish_output();
}

static void print_mistake(const char *text, void *count)
{
    (void)fprintf(stderr, "vg3obj: %s\n", text);
    ++*(int *)count;
}

/* A list needs no types, but rules do. With only those, a class that has none is no mistake. */
static int check_level(const struct request *request, struct vg3_ofunc *world)
{
    const bool checks_types = !request->list || request->plugin_count > 0;
    int mistakes = 0;
    const struct vg3_level_options options = {.map_rules = request->rules,
                                              .ofstruct = world,
                                              .f_mistake =
                                                  checks_types || !world ? print_mistake : NULL,
                                              .context = &mistakes};
    struct vg3_level *level = VG3_level_read_with(request->path, &options);
    if (!level) {
        return mistakes > 0 ? EXIT_FAILURE : report_last_error();
    }
    const char *warning;
    for (size_t index = 0; (warning = VG3_level_warning(level, index)); index++) {
        (void)fprintf(stderr, "vg3obj: warning: %s\n", warning);
    }
    const int status = request->list ? list_objects(level) : EXIT_SUCCESS;
    VG3_level_free(level);
    return status;
}

static int check_with_types(const struct request *request)
{
    struct vg3_ofunc *world = VG3_ofunc_new();
    struct vg3_plugins *plugins = world ? VG3_plugins_new(world) : NULL;
    bool ok = plugins;
    for (int index = 0; ok && index < request->plugin_count; index++) {
        ok = VG3_plugins_load(plugins, request->plugins[index]) == 0;
    }
    ok = ok && VG3_plugins_load_installed(plugins) == 0;
    int status = ok && VG3_plugins_check(plugins) == 0 ? EXIT_SUCCESS : report_last_error();
    if (ok && check_level(request, world) != EXIT_SUCCESS) {
        status = EXIT_FAILURE;
    }
    VG3_ofunc_free(world);
    VG3_plugins_free(plugins);
    return status;
}

static int wrong_usage(const char *problem, const char *argument)
{
    (void)fprintf(stderr, "vg3obj check: %s%s\n%s", problem, argument, USAGE);
    return EXIT_USAGE;
}

static int parse_and_check(int argc, char **argv, struct request *request)
{
    static const struct option options[] = {{"list", no_argument, NULL, 'l'},
                                            {"plugin", required_argument, NULL, 'p'},
                                            {"rule", required_argument, NULL, 'r'},
                                            {"help", no_argument, NULL, 'h'},
                                            {0}};
    int option;
    while ((option = getopt_long(argc, argv, ":h", options, NULL)) != -1) {
        switch (option) {
        case 'l':
            request->list = true;
            break;
        case 'p':
            request->plugins[request->plugin_count++] = optarg;
            break;
        case 'r':
            request->rules_length += (size_t)snprintf(request->rules + request->rules_length,
                                                      strlen(optarg) + 2, "%s;", optarg);
            break;
        case 'h':
            return fputs(USAGE, stdout) < 0 ? EXIT_FAILURE : EXIT_SUCCESS;
        default:
            return wrong_usage(option == ':' ? "a value must follow " : "unknown option ",
                               argv[optind - 1]);
        }
    }
    if (argc - optind != 1) {
        return wrong_usage("name one level", "");
    }
    request->path = argv[optind];
    return request->list && request->plugin_count == 0 && !*request->rules
               ? check_level(request, NULL)
               : check_with_types(request);
}

int check_command(int argc, char **argv)
{
    size_t room = 1;
    for (int index = 0; index < argc; index++) {
        room += strlen(argv[index]) + 1;
    }
    struct request request = {.plugins = calloc((size_t)argc, sizeof *request.plugins),
                              .rules = calloc(room, 1)};
    int status = EXIT_FAILURE;
    if (request.plugins && request.rules) {
        status = parse_and_check(argc, argv, &request);
    } else {
        perror("vg3obj");
    }
    free(request.plugins);
    free(request.rules);
    return status;
}
