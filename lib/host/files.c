#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for dladdr */
#include "files.h"

#include "fail.h"

#include <SDL.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define THIS_PROGRAM "/proc/self/exe"

static int join(char *path, const char *folder, size_t folder_length, const char *name)
{
    if (folder_length + strlen(name) >= PATH_MAX) {
        return FAIL(ENAMETOOLONG, "%.200s: the path is too long", name);
    }
    memmove(path + folder_length, name, strlen(name) + 1);
    memmove(path, folder, folder_length);
    return 0;
}

int vg3_path_beside(char *path, const char *neighbour, const char *name)
{
    const char *slash = name[0] == '/' ? NULL : strrchr(neighbour, '/');
    return join(path, neighbour, slash ? (size_t)(slash + 1 - neighbour) : 0, name);
}

int vg3_path_beside_program(char *path, const char *name)
{
    char program[PATH_MAX];
    return vg3_path_beside(path, realpath(THIS_PROGRAM, program) ? program : "", name);
}

/* Gives 0 or an errno value, and closes the file either way. */
static int write_and_close(int file, const char *bytes, size_t size, int sync)
{
    int error = 0;
    while (size > 0 && !error) {
        const ssize_t written = write(file, bytes, size);
        if (written >= 0) {
            bytes += written;
            size -= (size_t)written;
        } else if (errno != EINTR) {
            error = errno;
        }
    }
    if (!error && sync && fsync(file) < 0) {
        error = errno;
    }
    return close(file) < 0 && !error ? errno : error;
}

/* Gives 0 or an errno value. `old` is NULL if there is no such file yet. */
static int replace_file(const char *path, const struct stat *old, const void *bytes, size_t size)
{
    char draft[PATH_MAX + 32];
    snprintf(draft, sizeof draft, "%s.%ld.tmp", path, (long)getpid());
    unlink(draft);
    const int file = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0) {
        return errno;
    }
    if (old) {
        fchmod(file, old->st_mode & 0777);
    }
    int error = write_and_close(file, bytes, size, 1);
    if (!error && rename(draft, path) < 0) {
        error = errno;
    }
    if (error) {
        unlink(draft);
    }
    return error;
}

int vg3_write_file(const char *path, const void *bytes, size_t size)
{
    struct stat old;
    char target[PATH_MAX];
    int error = 0;
    if (strlen(path) >= PATH_MAX) {
        error = ENAMETOOLONG;
    } else if (stat(path, &old) < 0) {
        error = replace_file(path, NULL, bytes, size);
    } else if (S_ISREG(old.st_mode)) {
        /* A link stays a link. */
        error = replace_file(realpath(path, target) ? target : path, &old, bytes, size);
    } else {
        /* A pipe or a device is written to, never replaced. */
        const int file = open(path, O_WRONLY | O_CLOEXEC);
        error = file < 0 ? errno : write_and_close(file, bytes, size, 0);
    }
    return error ? FAIL(error, "%s: cannot write: %s", path, strerror(error)) : 0;
}

int vg3_preference_path(char *path, const char *game_name, const char *level, const char *name)
{
    char marked[NAME_MAX];
    if (level) {
        level = realpath(level, path) ? path : level;
        snprintf(marked, sizeof marked, "%08" PRIx32 "-%s", SDL_crc32(0, level, strlen(level)),
                 name);
        name = marked;
    }
    char *folder = SDL_GetPrefPath("", game_name);
    if (!folder) {
        return FAIL(EIO, "there is no preference folder: %s", SDL_GetError());
    }
    const int result = join(path, folder, strlen(folder), name);
    SDL_free(folder);
    return result;
}

/* Writes the way from the folder `from` to `to`; both are absolute. */
static void relative_path(char *path, const char *from, const char *to)
{
    for (;;) {
        from += strspn(from, "/");
        to += strspn(to, "/");
        const size_t length = strcspn(from, "/");
        if (length == 0 || length != strcspn(to, "/") || memcmp(from, to, length) != 0) {
            break;
        }
        from += length;
        to += length;
    }
    path[0] = '\0';
    while (*from) {
        SDL_strlcat(path, "../", PATH_MAX);
        from += strcspn(from, "/");
        from += strspn(from, "/");
    }
    SDL_strlcat(path, to, PATH_MAX);
}

/* Looks for `configured` from `file`, which `configure` meant to be in `home`. */
static int found_from(char *path, const char *file, const char *home, const char *configured)
{
    char real_file[PATH_MAX];
    char way[PATH_MAX];
    char candidate[PATH_MAX];
    relative_path(way, home, configured);
    return realpath(file, real_file) && vg3_path_beside(candidate, real_file, way) == 0 &&
           realpath(candidate, path);
}

int vg3_installed_path(char *path, const char *configured)
{
    static const char in_this_library = 0;
    Dl_info library;
    if ((dladdr(&in_this_library, &library) &&
         found_from(path, library.dli_fname, LIBDIR, configured)) ||
        found_from(path, THIS_PROGRAM, BINDIR, configured)) {
        return 0;
    }
    return join(path, "", 0, configured);
}
