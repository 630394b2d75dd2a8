/* The names of a level's files start with a key, which is the CRC-32 of the path that the level had
 * at first. The file KEY-level-path says where it was last seen, so that the key is found again
 * after a move. */
#include "host/files/preferences.h"

#include "host/base/last_error.h"
#include "host/files/paths.h"
#include "host/files/whole_file.h"
#include "host/platform/file_system.h"

#include <SDL.h>
#include <inttypes.h>

#define RECORD_NAME "level-path"

enum { KEY_DIGITS = 8, RECORD_SIZE = PATH_SIZE + 64 };

/* What a record and a level can have in common, from the weakest sign to the strongest. */
enum { SAME_CONTENT = 1, SAME_PATH = 2, SAME_FOLDER = 4 };

struct search {
    const char *preferences;
    /* The level: */
    char path[PATH_SIZE];
    uint64_t disk, folder_id;
    uint32_t checksum;
    /* The best record so far: */
    uint32_t key;
    int likeness;
    bool is_current;
};

static int key_path(char path[PATH_SIZE], const char *preferences, uint32_t key, const char *name)
{
    return snprintf(path, PATH_SIZE, "%s%08" PRIx32 "-%s", preferences, key, name) < PATH_SIZE
               ? 0
               : FAIL(ENAMETOOLONG, "%.200s: the path is too long", name);
}

static size_t format_record(char text[RECORD_SIZE], const struct search *search)
{
    return (size_t)snprintf(text, RECORD_SIZE, "%" PRIu64 " %" PRIu64 " %" PRIu32 " %s",
                            search->disk, search->folder_id, search->checksum, search->path);
}

static int likeness_of(const struct search *search, char *record)
{
    const uint64_t disk = strtoull(record, &record, 10);
    const uint64_t folder_id = strtoull(record, &record, 10);
    const uint64_t checksum = strtoull(record, &record, 10);
    const char *path = record + (*record == ' ');
    if (strcmp(vg3_path_file_name(path), vg3_path_file_name(search->path)) != 0) {
        return 0;
    }
    /* Another disk gives the folder a new id. While the old level is there, this one is a copy. */
    const bool has_moved =
        checksum == search->checksum && vg3_file_status(path).kind == KIND_MISSING;
    return (disk == search->disk && folder_id == search->folder_id ? SAME_FOLDER : 0) |
           (strcmp(path, search->path) == 0 ? SAME_PATH : 0) | (has_moved ? SAME_CONTENT : 0);
}

static int consider_record(const char *name, void *context)
{
    struct search *search = context;
    char *end;
    const uint32_t key = (uint32_t)strtoul(name, &end, 16);
    char path[PATH_SIZE];
    struct buffer record = {0};
    if (end != name + KEY_DIGITS || strcmp(end, "-" RECORD_NAME) != 0 ||
        key_path(path, search->preferences, key, RECORD_NAME) < 0) {
        return 0;
    }
    const int error = vg3_try_read_file(path, "", RECORD_SIZE, &record);
    const int likeness = error ? 0 : likeness_of(search, (char *)record.items);
    if (likeness > search->likeness ||
        (likeness && likeness == search->likeness && key < search->key)) {
        char current[RECORD_SIZE];
        format_record(current, search);
        search->key = key;
        search->likeness = likeness;
        search->is_current = strcmp(current, (char *)record.items) == 0;
    }
    free(record.items);
    return error == ENOMEM ? error : 0;
}

static void describe_level(struct search *search)
{
    char folder[PATH_SIZE];
    vg3_path_beside(folder, search->path, "");
    const struct file_status status = vg3_file_status(folder);
    search->disk = status.disk;
    search->folder_id = status.id;
    struct buffer content = {0};
    if (vg3_try_read_file(search->path, "", MAX_BUFFER_SIZE, &content) == 0) {
        search->checksum = SDL_crc32(0, content.items, content.count);
        free(content.items);
    }
}

static int level_path(char path[PATH_SIZE], const char *preferences, const char *level,
                      const char *name)
{
    struct search search = {.preferences = preferences};
    if (!vg3_path_resolve(search.path, level) || vg3_file_status(level).kind != KIND_FILE) {
        return key_path(path, preferences, SDL_crc32(0, level, strlen(level)), name);
    }
    describe_level(&search);
    search.key = SDL_crc32(0, search.path, strlen(search.path));
    const int error = vg3_folder_each(preferences, consider_record, &search);
    if (error) {
        return vg3_fail_file(error, preferences, "cannot list the folder");
    }
    /* A game that was at this path before may have taken its key along. */
    for (;; search.key++) {
        if (key_path(path, preferences, search.key, RECORD_NAME) < 0) {
            return -1;
        }
        if (search.likeness || vg3_file_status(path).kind == KIND_MISSING) {
            break;
        }
    }
    if (!search.is_current) {
        /* On a full disk the files can still be read, so a failure here is none. */
        char record[RECORD_SIZE];
        vg3_file_replace(path, record, format_record(record, &search));
    }
    return key_path(path, preferences, search.key, name);
}

int vg3_preference_path(char path[PATH_SIZE], const char *game_name, const char *level,
                        const char *name)
{
    char folder_name[PATH_SIZE];
    SDL_strlcpy(folder_name, game_name, sizeof folder_name);
    for (char *next = folder_name; (next = strpbrk(next, PATH_FORBIDDEN));) {
        *next = '_';
    }
    char *folder = SDL_GetPrefPath("", folder_name);
    if (!folder) {
        return FAIL(EIO, "there is no preference folder: %s", SDL_GetError());
    }
    const int result =
        level ? level_path(path, folder, level, name) : vg3_path_beside(path, folder, name);
    SDL_free(folder);
    return result;
}
