#include "host/platform/file_system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

static uint64_t nanoseconds(struct timespec time)
{
    return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

struct file_status vg3_file_status(const char *path)
{
    struct stat status;
    if (stat(path, &status) < 0) {
        return (struct file_status){0};
    }
    return (struct file_status){
        .kind = S_ISREG(status.st_mode)   ? KIND_FILE
                : S_ISDIR(status.st_mode) ? KIND_FOLDER
                                          : KIND_PIPE_OR_DEVICE,
        .size = (uint64_t)status.st_size,
        .disk = status.st_dev,
        .id = status.st_ino,
        .name_count = status.st_nlink,
        .modified = nanoseconds(status.st_mtim),
        .touched = nanoseconds(status.st_ctim),
    };
}

/* realpath alone fails for a file that does not exist yet, and for a link to one. */
int vg3_file_target(char target[PATH_SIZE], const char *path)
{
    char next[2 * PATH_SIZE];
    if (snprintf(next, sizeof next, "%s%s", path[0] == '/' ? "" : "./", path) >= PATH_SIZE) {
        return ENAMETOOLONG;
    }
    for (int links = 0; links < MAX_LINKS; links++) {
        char folder[PATH_SIZE];
        char *name = strrchr(next, '/') + 1;
        name[-1] = '\0';
        if (!realpath(*next ? next : "/", folder)) {
            return errno;
        }
        if (snprintf(target, PATH_SIZE, "%s/%s", folder[1] ? folder : "", name) >= PATH_SIZE) {
            return ENAMETOOLONG;
        }
        char link[PATH_SIZE] = "";
        if (readlink(target, link, sizeof link - 1) < 0) {
            return errno == EINVAL || errno == ENOENT ? 0 : errno;
        }
        snprintf(next, sizeof next, "%s/%s", link[0] == '/' ? "" : folder, link);
    }
    return ELOOP;
}

/* The mode "e" keeps the file from programs that the game starts. */
FILE *vg3_file_open(const char *path)
{
    return fopen(path, "rbe");
}

FILE *vg3_file_create(const char *path)
{
    return fopen(path, "wbe");
}

int vg3_file_sync(FILE *stream)
{
    /* EINVAL is a pipe, which has nothing to sync. */
    return fsync(fileno(stream)) < 0 && errno != EINVAL ? errno : 0;
}

/* Closes the file after a failure too. */
static int write_and_close(int file, const char *bytes, size_t size, bool sync)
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

/* `old` is NULL if there is no such file yet. */
static int write_and_rename(const char *path, const struct stat *old, const void *bytes,
                            size_t size)
{
    char temporary[PATH_MAX + 32];
    snprintf(temporary, sizeof temporary, "%s.%ld.tmp", path, (long)getpid());
    unlink(temporary);
    const int file = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0) {
        return errno;
    }
    if (old) {
        fchmod(file, old->st_mode & 0777);
    }
    int error = write_and_close(file, bytes, size, true);
    if (!error && rename(temporary, path) < 0) {
        error = errno;
    }
    if (error) {
        unlink(temporary);
    }
    return error;
}

int vg3_file_replace(const char *path, const void *bytes, size_t size)
{
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (!exists || S_ISREG(old.st_mode)) {
        /* A link stays a link: it is its target that is replaced. */
        char target[PATH_SIZE];
        const int error = vg3_file_target(target, path);
        return error ? error : write_and_rename(target, exists ? &old : NULL, bytes, size);
    }
    /* A pipe or a device is written to, never replaced. */
    const int file = open(path, O_WRONLY | O_CLOEXEC);
    return file < 0 ? errno : write_and_close(file, bytes, size, false);
}

int vg3_file_check_writable(const char *path)
{
    return access(path, W_OK) < 0 ? errno : 0;
}

int vg3_folder_each(const char *folder, int (*visit)(const char *name, void *context),
                    void *context)
{
    DIR *listing = opendir(folder);
    if (!listing) {
        return errno;
    }
    int error = 0;
    const struct dirent *entry;
    do {
        errno = 0;
        entry = readdir(listing);
        error = entry ? visit(entry->d_name, context) : errno;
    } while (entry && !error);
    closedir(listing);
    return error;
}
