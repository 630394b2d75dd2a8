#include "host/saves/level_place.h"

#include "host/base/last_error.h"
#include "host/files/paths.h"
#include "host/files/whole_file.h"
#include "host/platform/file_system.h"

#include <SDL.h>

enum { FROM_FILE, FROM_GAME, AS_GIVEN, PLACE_COUNT };

/* Writes the absolute folder of a file, which need not exist. */
static bool folder_of(char folder[PATH_SIZE], const char *file)
{
    char beside[PATH_SIZE];
    return vg3_path_beside(beside, file, ".") == 0 && vg3_path_resolve(folder, beside);
}

static bool folder_of_game(char folder[PATH_SIZE], const char *plugin)
{
    char program[PATH_SIZE];
    if (plugin && vg3_file_status(plugin).kind == KIND_FILE) {
        return folder_of(folder, plugin);
    }
    return vg3_path_of_program(program) && folder_of(folder, program);
}

static bool join(char path[PATH_SIZE], const char *folder, const char *name)
{
    const bool is_absolute = vg3_path_is_absolute(name);
    return snprintf(path, PATH_SIZE, "%s%s%s", is_absolute ? "" : folder,
                    is_absolute || !*vg3_path_file_name(folder) ? "" : "/", name) < PATH_SIZE;
}

/* A link to the level is kept, since its assets lie beside the link. */
static bool make_absolute(char path[PATH_SIZE], const char *level)
{
    char folder[PATH_SIZE];
    return folder_of(folder, level) && join(path, folder, vg3_path_file_name(level));
}

/* Returns 0 or an errno value. */
static int checksum_of(const char *path, uint32_t *checksum)
{
    struct buffer content = {0};
    const int error = vg3_file_status(path).kind == KIND_FILE
                          ? vg3_try_read_file(path, "", MAX_BUFFER_SIZE, &content)
                          : ENOENT;
    *checksum = SDL_crc32(0, content.items, content.count);
    free(content.items);
    return error;
}

int vg3_level_place_make(struct level_place *place, struct level_paths *paths, const char *level,
                         const char *file, const char *plugin)
{
    level = level ? level : "";
    *place = (struct level_place){.as_given = level, .from_file = level, .from_game = level};
    char absolute[PATH_SIZE];
    char folder[PATH_SIZE];
    if (!*level || !make_absolute(absolute, level)) {
        return 0;
    }
    if (folder_of(folder, file)) {
        vg3_path_relative(paths->from_file, folder, absolute);
        place->from_file = paths->from_file;
    }
    if (folder_of_game(folder, plugin)) {
        vg3_path_relative(paths->from_game, folder, absolute);
        place->from_game = paths->from_game;
    }
    const int error = checksum_of(level, &place->checksum);
    place->has_checksum = error == 0;
    return error == ENOMEM ? FAIL(NO_MEMORY) : 0;
}

/* Leaves a path empty if there is no such file. */
static void list_candidates(char paths[PLACE_COUNT][PATH_SIZE], const struct level_place *place,
                            const char *file, const char *plugin)
{
    const char *const names[] = {place->from_file, place->from_game, place->as_given};
    for (int at = 0; at < PLACE_COUNT; at++) {
        char folder[PATH_SIZE] = ".";
        char path[PATH_SIZE];
        const bool is_named = (at != FROM_FILE || folder_of(folder, file)) &&
                              (at != FROM_GAME || folder_of_game(folder, plugin)) &&
                              join(path, folder, names[at]);
        if (!is_named || vg3_file_status(path).kind != KIND_FILE ||
            !make_absolute(paths[at], path)) {
            paths[at][0] = '\0';
        }
    }
}

/* Messages are clearer with the path that the user knows. */
static void choose(char path[PATH_SIZE], const struct level_place *place, const char *found,
                   const char *as_given_now)
{
    SDL_strlcpy(path, strcmp(found, as_given_now) == 0 ? place->as_given : found, PATH_SIZE);
}

int vg3_level_place_find(char path[PATH_SIZE], const struct level_place *place, const char *file,
                         const char *plugin)
{
    char paths[PLACE_COUNT][PATH_SIZE];
    list_candidates(paths, place, file, plugin);
    for (int at = 0; place->has_checksum && at < PLACE_COUNT; at++) {
        uint32_t checksum;
        const int error = checksum_of(paths[at], &checksum);
        if (error == ENOMEM) {
            return FAIL(NO_MEMORY);
        }
        if (!error && checksum == place->checksum) {
            choose(path, place, paths[at], paths[AS_GIVEN]);
            return 0;
        }
    }
    /* Without a checksum, the path as given may be all that is known. */
    for (int at = 0; at < (place->has_checksum ? AS_GIVEN : PLACE_COUNT); at++) {
        if (paths[at][0]) {
            choose(path, place, paths[at], paths[AS_GIVEN]);
            return place->has_checksum || strcmp(paths[FROM_FILE], paths[AS_GIVEN]) != 0;
        }
    }
    return FAIL(ENOENT, "%s: %s %s; name the level on the command line", file,
                paths[AS_GIVEN][0] ? "its level is not where it was, and differs from this folder's"
                                   : "cannot find its level",
                place->as_given);
}
