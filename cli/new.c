#include "new.h"

#include "cli/templates.h" /* made from the files in template/ */

#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <vgagames3.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define CONTENT(array) (const char *)(array), sizeof(array)

enum { PATH_SIZE = 3 * VGAG3_OID_SIZE };

static const char usage[] = "Usage: vg3obj new [--game] NAME\n";
static const char placeholder[] = "@NAME@";

struct file {
    const char *path;
    const char *bytes; /* NULL: a folder */
    size_t size;
};

static const struct file plugin_files[] = {
    {.path = "@NAME@"},
    {"@NAME@/@NAME@.c", CONTENT(plugin_type_c_in)},
    {"@NAME@/test_@NAME@.c", CONTENT(plugin_test_c_in)},
    {"@NAME@/@NAME@.level", CONTENT(plugin_level_in)},
    {"@NAME@/Makefile", CONTENT(plugin_makefile_in)},
    {"@NAME@/.gitignore", CONTENT(plugin_gitignore_in)},
    {0},
};

static const struct file game_files[] = {
    {.path = "@NAME@"},
    {"@NAME@/main.c", CONTENT(game_main_c_in)},
    {"@NAME@/game.c", CONTENT(game_game_c_in)},
    {"@NAME@/game.h", CONTENT(game_game_h_in)},
    {"@NAME@/objects.c", CONTENT(game_objects_c_in)},
    {"@NAME@/test_game.c", CONTENT(game_test_game_c_in)},
    {"@NAME@/Makefile", CONTENT(game_makefile_in)},
    {"@NAME@/.gitignore", CONTENT(game_gitignore_in)},
    {.path = "@NAME@/assets"},
    {"@NAME@/assets/title.level", CONTENT(game_assets_title_level)},
    {"@NAME@/assets/meadow.level", CONTENT(game_assets_meadow_level)},
    {"@NAME@/assets/sprites.bmp", CONTENT(game_assets_sprites_bmp)},
    {"@NAME@/assets/sprites.json", CONTENT(game_assets_sprites_json)},
    {"@NAME@/assets/coin.wav", CONTENT(game_assets_coin_wav)},
    {0},
};

/* The name goes into C source, a Makefile and a level, and must be a plain word in each. */
static const char *problem_with_type(const char *name)
{
    if (strspn(name, LETTERS) == 0 || name[strspn(name, LETTERS "0123456789_")] != '\0') {
        return "start with a letter, and use only A-Z, a-z, 0-9 and _";
    }
    if (strcasecmp(name, "wall") == 0) {
        return "it is taken by the type that the new one bounces off";
    }
    return strcmp(name, "entry") == 0 ? "it is taken by the symbol vg3_plugin_entry" : NULL;
}

/* A game's name is also that of its program, and so a target of its Makefile. */
static const char *problem_with_game(const char *name)
{
    static const char *const taken[] = {
        "all",      "always",  "assets", "build",      "check",    "clean",       "GNUmakefile",
        "Makefile", "notices", "run",    "ship-linux", "ship-web", "ship-windows"};
    if (strspn(name, LETTERS "0123456789") == 0 ||
        name[strspn(name, LETTERS "0123456789_-")] != '\0') {
        return "start with a letter or a digit, and use only A-Z, a-z, 0-9, _ and -";
    }
    for (size_t i = 0; i < VGAG3_COUNT(taken); i++) {
        if (strcasecmp(name, taken[i]) == 0) {
            return "it is taken by a file or a target of the game's Makefile";
        }
    }
    return NULL;
}

/* Writes `bytes` with the name filled in, and closes the stream. */
static bool fill_in(FILE *stream, const char *bytes, size_t size, const char *name)
{
    if (!stream) {
        return false;
    }
    const size_t gap = strlen(placeholder);
    for (size_t at = 0; at < size;) {
        const bool is_gap = size - at >= gap && memcmp(bytes + at, placeholder, gap) == 0;
        fwrite(is_gap ? name : bytes + at, 1, is_gap ? strlen(name) : 1, stream);
        at += is_gap ? gap : 1;
    }
    const bool written = !ferror(stream);
    return fclose(stream) == 0 && written;
}

/* Makes these files, or none of them. */
static bool make_files(const struct file *file, const char *name)
{
    if (!file->path) {
        return true;
    }
    char path[PATH_SIZE] = "";
    const bool has_path =
        fill_in(fmemopen(path, sizeof path, "w"), file->path, strlen(file->path), name);
    if (!has_path || (!file->bytes && mkdir(path, 0777) < 0)) {
        fprintf(stderr, "vg3obj: %s: cannot make the folder: %s\n", path,
                errno == EEXIST ? "it exists already" : strerror(errno));
        return false;
    }
    if (file->bytes && !fill_in(fopen(path, "wx"), file->bytes, file->size, name)) {
        fprintf(stderr, "vg3obj: %s: cannot write: %s\n", path, strerror(errno));
    } else if (make_files(file + 1, name)) {
        return true;
    }
    remove(path);
    return false;
}

int new_command(int argc, char **argv)
{
    if (argc == 2 && (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0)) {
        printf("%sMakes the folder NAME, with a type of that name, a level, a test and a "
               "Makefile.\n\n"
               "  --game  make a whole game, with menus and assets, that can be shipped\n",
               usage);
        return EXIT_SUCCESS;
    }
    const bool is_game = argc == 3 && (!strcmp(argv[1], "--game") || !strcmp(argv[2], "--game"));
    const char *name = argv[is_game && !strcmp(argv[1], "--game") ? 2 : 1];
    if (argc != 2 + is_game || name[0] == '-') {
        fputs(usage, stderr);
        return 2;
    }
    const char *problem = is_game ? problem_with_game(name) : problem_with_type(name);
    if (problem || strlen(name) >= VGAG3_OID_SIZE) {
        fprintf(stderr, "vg3obj: \"%s\" is no valid %s name: %s\n", name, is_game ? "game" : "type",
                problem ? problem : "use at most 64 characters");
        return EXIT_FAILURE;
    }
    if (!make_files(is_game ? game_files : plugin_files, name)) {
        return EXIT_FAILURE;
    }
    if (is_game) {
        printf("Made the game %s. To play it:\n\n", name);
    } else {
        printf("Made %s/%s.c, with a level and a test. To see it move:\n\n", name, name);
    }
    printf("    cd %s && make run\n", name);
    return EXIT_SUCCESS;
}
