/* Between the host's UTF-8 paths and errno values, and those of Windows. Each function that returns
 * an int returns 0, or an errno value. */
#ifndef VG3_HOST_WIDE_PATH_WINDOWS_H
#define VG3_HOST_WIDE_PATH_WINDOWS_H

#include "host/platform/system_paths.h"

#include <windows.h>

/* Absolute, and in the form that has no limit of 260 characters. */
struct wide_path {
    wchar_t text[PATH_SIZE + 32]; /* with room for an ending */
    bool is_device;               /* such as NUL or a named pipe */
};

int vg3_widen_path(struct wide_path *wide, const char *path);

/* Writes the usual form of a path or a name, with forward slashes. */
int vg3_narrow_path(char path[PATH_SIZE], const wchar_t *wide);

/* Opens a file or a folder only to ask about it, which is in no other program's way. */
HANDLE vg3_open_for_status(const struct wide_path *path);

/* Returns the errno value for GetLastError. */
int vg3_windows_errno(void);

#endif
