#include "host/platform/library_cache_linux.h"

#include "host/platform/file_system.h"

#include <SDL.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_COPIES = 128, MAX_BYTES = 256 << 20 };

bool vg3_library_is_loaded(const char *path)
{
    void *handle = dlopen(path, RTLD_LAZY | RTLD_NOLOAD);
    if (handle) {
        dlclose(handle);
    }
    return handle != NULL;
}

/* Whoever else could write there could have the game run their code. */
static bool is_own_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid() &&
           !(status.st_mode & (S_IWGRP | S_IWOTH));
}

static bool make_folder(char folder[PATH_SIZE])
{
    const char *cache = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    if (cache && cache[0] == '/') {
        snprintf(folder, PATH_SIZE, "%s", cache);
    } else if (home && is_own_folder(home)) {
        snprintf(folder, PATH_SIZE, "%s/.cache", home);
    } else {
        return false;
    }
    mkdir(folder, S_IRWXU);
    if (!is_own_folder(folder) || SDL_strlcat(folder, "/vg3obj-plugins", PATH_SIZE) >= PATH_SIZE) {
        return false;
    }
    mkdir(folder, S_IRWXU);
    return is_own_folder(folder);
}

static bool has_bytes(const char *path, const unsigned char *bytes, size_t size)
{
    FILE *file = vg3_file_open(path);
    unsigned char block[BUFSIZ];
    size_t same = 0;
    size_t count = 0;
    while (file && (count = fread(block, 1, sizeof block, file)) > 0 && count <= size - same &&
           memcmp(block, bytes + same, count) == 0) {
        same += count;
    }
    return file && fclose(file) == 0 && count == 0 && same == size;
}

/* A file is never written in place, as another game may be running from it. */
static bool write_copy(const char *copy, const unsigned char *bytes, size_t size)
{
    char temporary[PATH_SIZE + 8];
    snprintf(temporary, sizeof temporary, "%s.XXXXXX", copy);
    const int file = mkstemp(temporary);
    if (file < 0) {
        return false;
    }
    const bool is_whole = write(file, bytes, size) == (ssize_t)size;
    const bool is_written = close(file) == 0 && is_whole && rename(temporary, copy) == 0;
    if (!is_written) {
        unlink(temporary);
    }
    return is_written;
}

struct contents {
    const char *folder;
    uint64_t count, bytes, oldest_time;
    char oldest[PATH_SIZE];
};

static int count_copy(const char *name, void *context)
{
    struct contents *contents = context;
    char path[PATH_SIZE];
    const struct file_status status =
        snprintf(path, sizeof path, "%s/%s", contents->folder, name) < PATH_SIZE
            ? vg3_file_status(path)
            : (struct file_status){0};
    if (status.kind == KIND_FILE) {
        contents->bytes += status.size;
        if (contents->count++ == 0 || status.modified < contents->oldest_time) {
            contents->oldest_time = status.modified;
            memcpy(contents->oldest, path, sizeof path);
        }
    }
    return 0;
}

/* Removes the copies that were used least recently. */
static void make_room(const char *folder, size_t size)
{
    for (bool is_full = true; is_full;) {
        struct contents contents = {.folder = folder};
        vg3_folder_each(folder, count_copy, &contents);
        is_full = (contents.count >= MAX_COPIES || contents.bytes + size > MAX_BYTES) &&
                  unlink(contents.oldest) == 0;
    }
}

/* It only tells builds apart, and SDL_crc32 would take a second for a large one. */
static uint32_t checksum_of(const unsigned char *bytes, size_t size)
{
    uint32_t sum = 0;
    for (size_t at = 0; at < size; at++) {
        sum = sum * 33 + bytes[at];
    }
    return sum;
}

bool vg3_library_cache(char copy[PATH_SIZE], const char *path, const unsigned char *bytes,
                       size_t size)
{
    char folder[PATH_SIZE];
    if (size > MAX_BYTES || !make_folder(folder)) {
        return false;
    }
    const unsigned int checksum = checksum_of(bytes, size);
    int number = 0;
    do { /* each load has static variables of its own */
        if (snprintf(copy, PATH_SIZE, "%s/%08x-%d-%.64s", folder, checksum, number++,
                     vg3_path_file_name(path)) >= PATH_SIZE) {
            return false;
        }
    } while (vg3_library_is_loaded(copy));
    if (has_bytes(copy, bytes, size)) {
        return utimensat(AT_FDCWD, copy, NULL, 0) == 0;
    }
    make_room(folder, size);
    return write_copy(copy, bytes, size);
}
