#include "new.h"

#include "cli/templates.h" /* made from the files in template/ */

#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>
#include <vgagames3.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

enum { PATH_SIZE = 3 * VGAG3_OID_SIZE };

static const char usage[] = "Usage: vg3obj new NAME\n";
static const char placeholder[] = "@NAME@";

static const struct file {
    const char *path, *text;
} files[] = {
    {"@NAME@/@NAME@.c", type_template},        {"@NAME@/test_@NAME@.c", test_template},
    {"@NAME@/@NAME@.level", level_template},   {"@NAME@/Makefile", makefile_template},
    {"@NAME@/.gitignore", gitignore_template},
};

/* The name goes into C source, a Makefile and a level, and must be a plain word in each. */
static const char *problem_with(const char *name)
{
    if (strspn(name, LETTERS) == 0 || name[strspn(name, LETTERS "0123456789_")] != '\0') {
        return "start with a letter, and use only A-Z, a-z, 0-9 and _";
    }
    if (strlen(name) >= VGAG3_OID_SIZE) {
        return "use at most 64 characters";
    }
    if (strcasecmp(name, "wall") == 0) {
        return "it is taken by the type that the new one bounces off";
    }
    return strcmp(name, "entry") == 0 ? "it is taken by the symbol vg3_plugin_entry" : NULL;
}

/* Writes `text` with the name filled in, and closes the stream. */
static bool fill_in(FILE *stream, const char *text, const char *name)
{
    if (!stream) {
        return false;
    }
    for (const char *gap; (gap = strstr(text, placeholder)); text = gap + strlen(placeholder)) {
        fprintf(stream, "%.*s%s", (int)(gap - text), text, name);
    }
    const bool written = fputs(text, stream) >= 0 && !ferror(stream);
    return fclose(stream) == 0 && written;
}

/* Makes all the files or none. */
static bool make_files(const char *name)
{
    char paths[VGAG3_COUNT(files)][PATH_SIZE] = {{0}};
    for (size_t i = 0; i < VGAG3_COUNT(files); i++) {
        if (!fill_in(fmemopen(paths[i], PATH_SIZE, "w"), files[i].path, name) ||
            !fill_in(fopen(paths[i], "wx"), files[i].text, name)) {
            fprintf(stderr, "vg3obj: %s: cannot write: %s\n", paths[i], strerror(errno));
            for (size_t made = 0; made <= i; made++) {
                unlink(paths[made]);
            }
            return false;
        }
    }
    return true;
}

int new_command(int argc, char **argv)
{
    if (argc == 2 && (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0)) {
        printf("%sMakes the folder NAME, with a type of that name, a level, a test and a "
               "Makefile.\n",
               usage);
        return EXIT_SUCCESS;
    }
    if (argc != 2 || argv[1][0] == '-') {
        fputs(usage, stderr);
        return 2;
    }
    const char *name = argv[1];
    const char *problem = problem_with(name);
    if (problem) {
        fprintf(stderr, "vg3obj: \"%s\" is no valid type name: %s\n", name, problem);
        return EXIT_FAILURE;
    }
    if (mkdir(name, 0777) < 0) {
        fprintf(stderr, "vg3obj: %s: cannot make the folder: %s\n", name,
                errno == EEXIST ? "it exists already" : strerror(errno));
        return EXIT_FAILURE;
    }
    if (!make_files(name)) {
        rmdir(name);
        return EXIT_FAILURE;
    }
    printf("Made %s/%s.c, with a level and a test. To see it move:\n\n    cd %s && make run\n",
           name, name, name);
    return EXIT_SUCCESS;
}
