#include "check.h"

#include "report.h"

#include <getopt.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <vg3obj-host/level.h>
#include <vg3obj-host/session.h>

static const char USAGE[] =
    "Usage: vg3obj check [--list] [--plugin FILE]... LEVEL\n"
    "Find the mistakes in a text level or a Tiled map, without running it.\n"
    "\n"
    "  --list         print TYPE X Y W H for each object; needs no types\n"
    "  --plugin FILE  know this plug-in's types, as well as the installed ones\n";

struct request {
    const char *path;
    const char **plugins;
    int plugin_count;
    bool list;
};

static int check_types(const struct vg3_level *level, const struct request *request)
{
    struct vg3_ofunc *world = VG3_ofunc_new();
    struct vg3_plugins *plugins = world ? VG3_plugins_new(world) : NULL;
    bool ok = plugins;
    for (int index = 0; ok && index < request->plugin_count; index++) {
        ok = VG3_plugins_load(plugins, request->plugins[index]) == 0;
    }
    ok = ok && VG3_plugins_load_installed(plugins) == 0 && VG3_level_check(level, world) == 0 &&
         VG3_plugins_check(plugins) == 0;
    const int status = ok ? EXIT_SUCCESS : report_last_error();
    VG3_ofunc_free(world);
    VG3_plugins_free(plugins);
    return status;
}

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

static int check_level(const struct request *request)
{
    struct vg3_level *level = VG3_level_read(request->path);
    if (!level) {
        return report_last_error();
    }
    const char *warning;
    for (size_t index = 0; (warning = VG3_level_warning(level, index)); index++) {
        (void)fprintf(stderr, "vg3obj: warning: %s\n", warning);
    }
    int status = EXIT_SUCCESS;
    if (!request->list || request->plugin_count > 0) {
        status = check_types(level, request);
    }
    if (status == EXIT_SUCCESS && request->list) {
        status = list_objects(level);
    }
    VG3_level_free(level);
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
        case 'h':
            return fputs(USAGE, stdout) < 0 ? EXIT_FAILURE : EXIT_SUCCESS;
        default:
            return wrong_usage(option == ':' ? "a file must follow " : "unknown option ",
                               argv[optind - 1]);
        }
    }
    if (argc - optind != 1) {
        return wrong_usage("name one level", "");
    }
    request->path = argv[optind];
    return check_level(request);
}

int check_command(int argc, char **argv)
{
    struct request request = {.plugins = calloc((size_t)argc, sizeof *request.plugins)};
    if (!request.plugins) {
        perror("vg3obj");
        return EXIT_FAILURE;
    }
    const int status = parse_and_check(argc, argv, &request);
    free(request.plugins);
    return status;
}
