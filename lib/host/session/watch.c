#include "watch.h"

static struct stat status_of(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? status : (struct stat){0};
}

static bool same_time(struct timespec a, struct timespec b)
{
    return a.tv_sec == b.tv_sec && a.tv_nsec == b.tv_nsec;
}

/* The time of the status change also shows a copy that kept its original's modification time. */
static bool same_status(const struct stat *a, const struct stat *b)
{
    return a->st_ino == b->st_ino && a->st_size == b->st_size &&
           same_time(a->st_mtim, b->st_mtim) && same_time(a->st_ctim, b->st_ctim);
}

void vg3_watch_start(struct watch *watch, const char *path)
{
    watch->accepted = watch->seen = status_of(path);
}

bool vg3_watch_changed(struct watch *watch, const char *path)
{
    const struct stat now = status_of(path);
    const bool settled = same_status(&now, &watch->seen);
    watch->seen = now;
    if (!settled || same_status(&now, &watch->accepted)) {
        return false;
    }
    watch->accepted = now;
    return true;
}

bool vg3_same_file(const char *path1, const char *path2)
{
    const struct stat a = status_of(path1);
    const struct stat b = status_of(path2);
    return a.st_ino != 0 && a.st_ino == b.st_ino && a.st_dev == b.st_dev;
}
