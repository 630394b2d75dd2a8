#include "host/platform/file_system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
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

bool vg3_file_is_same_target(const char *target1, const char *target2)
{
    return strcmp(target1, target2) == 0;
}

/* The mode "e" keeps the file from programs that the game starts. */
FILE *vg3_file_open(const char *path)
{
    return fopen(path, "rbe");
}

FILE *vg3_file_append(const char *path)
{
    return fopen(path, "abe");
}

int vg3_file_remove(const char *path)
{
    return unlink(path) < 0 ? errno : 0;
}

int vg3_file_sync(FILE *stream)
{
    /* EINVAL is a pipe, which has nothing to sync. */
    return fsync(fileno(stream)) < 0 && errno != EINVAL ? errno : 0;
}

/* A desktop's log is a socket, or a file that is appended to. */
bool vg3_file_has_reader(FILE *stream)
{
    const int file = fileno(stream);
    struct stat status;
    if (fstat(file, &status) < 0) {
        return false;
    }
    return isatty(file) || S_ISFIFO(status.st_mode) ||
           (S_ISREG(status.st_mode) && !(fcntl(file, F_GETFL) & O_APPEND));
}

static int write_all(int file, const char *bytes, size_t size)
{
    while (size > 0) {
        const ssize_t written = write(file, bytes, size);
        if (written >= 0) {
            bytes += written;
            size -= (size_t)written;
        } else if (errno != EINTR) {
            return errno;
        }
    }
    return 0;
}

/* Returns a new file that is locked until it is closed, or -1. One that is there and not locked was
 * left by a writer that was killed. */
static int create_temporary(const char *path)
{
    for (;;) {
        int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        const bool is_new = file >= 0;
        if (!is_new) {
            if (errno != EEXIST) {
                return -1;
            }
            file = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
        }
        if (file < 0) {
            if (errno != ENOENT) {
                return -1;
            }
            continue;
        }
        while (flock(file, LOCK_EX) < 0 && errno == EINTR) {
        }
        /* Whoever had the lock before may have renamed or deleted it. */
        struct stat opened;
        struct stat named;
        const bool is_there =
            fstat(file, &opened) == 0 && lstat(path, &named) == 0 && opened.st_ino == named.st_ino;
        if (is_there && is_new) {
            return file;
        }
        const int error = is_there ? vg3_file_remove(path) : 0;
        close(file);
        if (error) {
            errno = error;
            return -1;
        }
    }
}

/* Without this, a power cut could bring the old file back. The new one is in place either way. */
static void sync_folder_of(const char *path)
{
    char name[PATH_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)(vg3_path_file_name(path) - path), path);
    const int folder = open(name, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

/* `old` is NULL if there is no such file yet. */
static int write_and_rename(const char *path, const struct stat *old, const void *bytes,
                            size_t size)
{
    char temporary[PATH_MAX + 32];
    snprintf(temporary, sizeof temporary, "%s.vg3-tmp", path);
    const int file = create_temporary(temporary);
    if (file < 0) {
        return errno;
    }
    if (old) {
        fchmod(file, old->st_mode & 0777);
    }
    int error = write_all(file, bytes, size);
    if (!error && (fsync(file) < 0 || rename(temporary, path) < 0)) {
        error = errno;
    }
    if (error) {
        unlink(temporary);
    } else {
        sync_folder_of(path);
    }
    close(file);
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
    if (file < 0) {
        return errno;
    }
    const int error = write_all(file, bytes, size);
    return close(file) < 0 && !error ? errno : error;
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
