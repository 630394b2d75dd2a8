#include "host/platform/system_paths.h"

#include "host/platform/wide_path_windows.h"

bool vg3_path_resolve(char resolved[PATH_SIZE], const char *path)
{
    struct wide_path wide;
    HANDLE file = vg3_widen_path(&wide, path) ? INVALID_HANDLE_VALUE : vg3_open_for_status(&wide);
    if (file == INVALID_HANDLE_VALUE) {
        return false;
    }
    wchar_t final[PATH_SIZE];
    const DWORD length = GetFinalPathNameByHandleW(file, final, PATH_SIZE, FILE_NAME_NORMALIZED);
    CloseHandle(file);
    /* The drivers of some RAM disks and encrypted folders cannot tell the final path. */
    return vg3_narrow_path(resolved, length > 0 && length < PATH_SIZE ? final : wide.text) == 0;
}

bool vg3_path_of_program(char path[PATH_SIZE])
{
    wchar_t wide[PATH_SIZE];
    char as_started[PATH_SIZE];
    const DWORD length = GetModuleFileNameW(NULL, wide, PATH_SIZE);
    return length > 0 && length < PATH_SIZE && vg3_narrow_path(as_started, wide) == 0 &&
           vg3_path_resolve(path, as_started);
}

/* The host is always linked in. */
bool vg3_path_of_host_library(char path[PATH_SIZE])
{
    return vg3_path_of_program(path);
}
