/* vg3obj, the command for game makers. */
#include "check.h"
#include "new.h"
#include "show.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vg3obj-host.h>

static const char usage[] =
    "Usage: vg3obj new NAME                  start a plug-in in the folder NAME\n"
    "       vg3obj new --game NAME           start a whole game there\n"
    "       vg3obj run [OPTION]... LEVEL     play a level with the types of plug-ins\n"
    "       vg3obj check [OPTION]... LEVEL   find a level's mistakes without running it\n"
    "       vg3obj show FILE                 print a save as text\n"
    "Each command lists its options for --help. See also `man vg3obj`.\n";

static int run_command(int argc, char **argv)
{
    return VG3_game_main(&(struct vg3_config){.name = "vg3obj", .level_operand = 1}, argc, argv);
}

static int help_command(int argc, char **argv)
{
    (void)argc;
    (void)argv;
    return fputs(usage, stdout) < 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}

static int version_command(int argc, char **argv)
{
    (void)argc;
    (void)argv;
    return puts(PACKAGE_STRING) < 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}

static const struct {
    const char *name;
    int (*run)(int argc, char **argv);
} commands[] = {
    {"new", new_command},   {"run", run_command},           {"check", check_command},
    {"show", show_command}, {"help", help_command},         {"--help", help_command},
    {"-h", help_command},   {"--version", version_command},
};

int main(int argc, char **argv)
{
    if (argc > 1) {
        for (size_t i = 0; i < VGAG3_COUNT(commands); i++) {
            if (strcmp(argv[1], commands[i].name) == 0) {
                return commands[i].run(argc - 1, argv + 1);
            }
        }
        fprintf(stderr, "vg3obj: unknown command \"%s\"\n", argv[1]);
    }
    fputs(usage, stderr);
    return 2;
}
