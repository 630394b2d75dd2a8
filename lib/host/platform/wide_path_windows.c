#include "host/platform/wide_path_windows.h"

#include <errno.h>
#include <wchar.h>

#define DEVICE_PREFIX L"\\\\.\\"
#define LONG_PREFIX L"\\\\?\\"
#define SHARE_PREFIX L"\\\\"
#define LONG_SHARE_PREFIX LONG_PREFIX L"UNC\\"

/* Returns what follows `prefix`, or NULL if `text` does not start with it. */
static const wchar_t *after(const wchar_t *prefix, const wchar_t *text)
{
    return wcsncmp(text, prefix, wcslen(prefix)) == 0 ? text + wcslen(prefix) : NULL;
}

int vg3_widen_path(struct wide_path *wide, const char *path)
{
    wchar_t given[PATH_SIZE];
    wchar_t full[PATH_SIZE];
    if (!*path) {
        return ENOENT;
    }
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given, PATH_SIZE)) {
        return vg3_windows_errno();
    }
    const DWORD length = GetFullPathNameW(given, PATH_SIZE, full, NULL);
    if (length == 0 || length >= PATH_SIZE) {
        return length ? ENAMETOOLONG : vg3_windows_errno();
    }
    wide->is_device = after(DEVICE_PREFIX, full) != NULL;
    const wchar_t *share = after(SHARE_PREFIX, full);
    if (wide->is_device || after(LONG_PREFIX, full)) {
        wcscpy(wide->text, full);
    } else {
        wcscat(wcscpy(wide->text, share ? LONG_SHARE_PREFIX : LONG_PREFIX), share ? share : full);
    }
    return 0;
}

int vg3_narrow_path(char path[PATH_SIZE], const wchar_t *wide)
{
    const wchar_t *share = after(LONG_SHARE_PREFIX, wide);
    const wchar_t *local = after(LONG_PREFIX, wide);
    const int used = (int)strlen(strcpy(path, share ? "//" : ""));
    if (!WideCharToMultiByte(CP_UTF8, 0, share ? share : (local ? local : wide), -1, path + used,
                             PATH_SIZE - used, NULL, NULL)) {
        return vg3_windows_errno();
    }
    for (char *slash = path; (slash = strchr(slash, '\\'));) {
        *slash = '/';
    }
    return 0;
}

HANDLE vg3_open_for_status(const struct wide_path *path)
{
    return CreateFileW(path->text, FILE_READ_ATTRIBUTES,
                       FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, OPEN_EXISTING,
                       FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

int vg3_windows_errno(void)
{
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        return ENOENT;
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME:
        return EINVAL;
    case ERROR_NO_UNICODE_TRANSLATION:
        return EILSEQ;
    case ERROR_FILENAME_EXCED_RANGE:
    case ERROR_INSUFFICIENT_BUFFER:
        return ENAMETOOLONG;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_ACCESS_DENIED:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
        return EBUSY;
    case ERROR_WRITE_PROTECT:
        return EROFS;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
        return ENOMEM;
    case ERROR_TOO_MANY_OPEN_FILES:
        return EMFILE;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
        return EPIPE;
    default:
        return EIO;
    }
}
