#include "host/files/watch.h"

void vg3_watch_start(struct watch *watch, const char *path)
{
    watch->reported = watch->last_seen = vg3_file_status(path);
}

bool vg3_watch_changed(struct watch *watch, const char *path)
{
    const struct file_status now = vg3_file_status(path);
    const bool is_being_written = !is_same_version(&now, &watch->last_seen);
    watch->last_seen = now;
    if (is_being_written || is_same_version(&now, &watch->reported)) {
        return false;
    }
    watch->reported = now;
    return true;
}
