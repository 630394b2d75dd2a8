#include "host/files/input_guard.h"

#include "host/base/last_error.h"
#include "host/platform/file_system.h"

static _Thread_local struct file_status watched;
static _Thread_local bool was_read;

void vg3_input_guard_watch(const char *output)
{
    watched = output ? vg3_file_status(output) : (struct file_status){0};
    was_read = false;
}

static bool is_watched(const char *path)
{
    return watched.kind == KIND_FILE && is_same_file(watched, vg3_file_status(path));
}

void vg3_input_guard_note_read(const char *path)
{
    was_read = was_read || is_watched(path);
}

int vg3_input_guard_check(const char *path)
{
    return was_read && is_watched(path)
               ? FAIL(EINVAL, "%s: the game reads this file; write to another", path)
               : 0;
}
