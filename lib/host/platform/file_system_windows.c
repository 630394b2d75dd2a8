#include "host/platform/file_system.h"

#include "host/platform/clock.h"
#include "host/platform/wide_path_windows.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <wchar.h>

enum { BUSY_MILLISECONDS = 2000, RETRY_MILLISECONDS = 10, MAX_WRITE = 1 << 24 };
enum { SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

static uint64_t nanoseconds(LARGE_INTEGER time)
{
    const int64_t start_of_1970 = 116444736000000000; /* in 100 ns since 1601 */
    return time.QuadPart > start_of_1970 ? (uint64_t)(time.QuadPart - start_of_1970) * 100 : 0;
}

static int read_status(const struct wide_path *path, struct file_status *status)
{
    /* Opening a named pipe would connect to it. */
    if (path->is_device) {
        status->kind = KIND_PIPE_OR_DEVICE;
        return 0;
    }
    HANDLE file = vg3_open_for_status(path);
    if (file == INVALID_HANDLE_VALUE) {
        return vg3_windows_errno();
    }
    BY_HANDLE_FILE_INFORMATION about;
    FILE_BASIC_INFO times;
    int error = 0;
    if (GetFileInformationByHandle(file, &about) &&
        GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times)) {
        *status = (struct file_status){
            .kind = about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? KIND_FOLDER : KIND_FILE,
            .size = (uint64_t)about.nFileSizeHigh << 32 | about.nFileSizeLow,
            .disk = about.dwVolumeSerialNumber,
            .id = (uint64_t)about.nFileIndexHigh << 32 | about.nFileIndexLow,
            .name_count = about.nNumberOfLinks,
            .modified = nanoseconds(times.LastWriteTime),
            .touched = nanoseconds(times.ChangeTime),
        };
    } else {
        error = vg3_windows_errno();
    }
    CloseHandle(file);
    return error;
}

struct file_status vg3_file_status(const char *path)
{
    struct wide_path wide;
    struct file_status status = {0};
    const int error = vg3_widen_path(&wide, path);
    errno = error ? error : read_status(&wide, &status);
    return status;
}

int vg3_file_target(char target[PATH_SIZE], const char *path)
{
    if (vg3_path_resolve(target, path)) {
        return 0;
    }
    struct wide_path wide;
    char full[PATH_SIZE];
    int error = vg3_widen_path(&wide, path);
    if (error || (error = vg3_narrow_path(full, wide.text))) {
        return error;
    }
    const char *name = vg3_path_file_name(full);
    if (strpbrk(name, PATH_FORBIDDEN)) {
        return EINVAL;
    }
    char folder[PATH_SIZE];
    snprintf(folder, sizeof folder, "%.*s", (int)(name - full), full);
    if (!vg3_path_resolve(target, folder)) {
        return vg3_windows_errno();
    }
    const size_t used = strlen(target) - is_separator(target[strlen(target) - 1]);
    const size_t room = PATH_SIZE - used;
    return (size_t)snprintf(target + used, room, "/%s", name) < room ? 0 : ENAMETOOLONG;
}

bool vg3_file_is_same_target(const char *target1, const char *target2)
{
    struct wide_path first;
    struct wide_path second;
    return vg3_widen_path(&first, target1) == 0 && vg3_widen_path(&second, target2) == 0 &&
           CompareStringOrdinal(first.text, -1, second.text, -1, TRUE) == CSTR_EQUAL;
}

/* Virus scanners, indexers and backup programs hold a new file for a moment. After a failed call,
 * this sleeps and returns true if that may be the cause and the time is not up. `*deadline` starts
 * as 0. To a rename or a delete, a file that is held is one to which access is denied. */
static bool wait_while_busy(uint64_t *deadline, bool may_be_denied)
{
    const int error = vg3_windows_errno();
    if (error != EBUSY && !(error == EACCES && may_be_denied)) {
        return false;
    }
    const uint64_t now = vg3_clock_milliseconds();
    *deadline = *deadline ? *deadline : now + BUSY_MILLISECONDS;
    if (now >= *deadline) {
        return false;
    }
    Sleep(RETRY_MILLISECONDS);
    return true;
}

static HANDLE open_file(const struct wide_path *path, DWORD access, DWORD sharing, DWORD creation)
{
    HANDLE file;
    uint64_t deadline = 0;
    do {
        file = CreateFileW(path->text, access, sharing, NULL,
                           path->is_device ? OPEN_EXISTING : creation, FILE_ATTRIBUTE_NORMAL, NULL);
    } while (file == INVALID_HANDLE_VALUE && wait_while_busy(&deadline, false));
    return file;
}

static FILE *open_stream(const char *path, bool appends)
{
    struct wide_path wide;
    errno = vg3_widen_path(&wide, path);
    if (errno) {
        return NULL;
    }
    HANDLE file = appends ? open_file(&wide, GENERIC_WRITE, SHARE_ALL, OPEN_ALWAYS)
                          : open_file(&wide, GENERIC_READ, SHARE_ALL, OPEN_EXISTING);
    if (file == INVALID_HANDLE_VALUE) {
        const int error = vg3_windows_errno();
        errno = vg3_file_status(path).kind == KIND_FOLDER ? EISDIR : error;
        return NULL;
    }
    const int descriptor = _open_osfhandle((intptr_t)file, appends ? _O_APPEND : _O_RDONLY);
    if (descriptor < 0) {
        CloseHandle(file);
        return NULL;
    }
    FILE *stream = _fdopen(descriptor, appends ? "ab" : "rb");
    if (!stream) {
        _close(descriptor);
    }
    return stream;
}

FILE *vg3_file_open(const char *path)
{
    return open_stream(path, false);
}

FILE *vg3_file_append(const char *path)
{
    return open_stream(path, true);
}

static bool is_read_only(const struct wide_path *path)
{
    const DWORD attributes = GetFileAttributesW(path->text);
    return attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_READONLY;
}

int vg3_file_remove(const char *path)
{
    struct wide_path wide;
    const int error = vg3_widen_path(&wide, path);
    if (error || is_read_only(&wide)) {
        return error ? error : EACCES;
    }
    for (uint64_t deadline = 0; !DeleteFileW(wide.text);) {
        if (!wait_while_busy(&deadline, true)) {
            return vg3_windows_errno();
        }
    }
    return 0;
}

static HANDLE handle_of(FILE *stream)
{
    return _fileno(stream) < 0 ? INVALID_HANDLE_VALUE : (HANDLE)_get_osfhandle(_fileno(stream));
}

static int sync_file(HANDLE file)
{
    return GetFileType(file) != FILE_TYPE_DISK || FlushFileBuffers(file) ? 0 : vg3_windows_errno();
}

int vg3_file_sync(FILE *stream)
{
    return sync_file(handle_of(stream));
}

bool vg3_file_has_reader(FILE *stream)
{
    HANDLE file = handle_of(stream);
    const DWORD type = GetFileType(file);
    DWORD console_mode;
    return type == FILE_TYPE_PIPE || type == FILE_TYPE_DISK || GetConsoleMode(file, &console_mode);
}

static int write_and_sync(HANDLE file, const char *bytes, size_t size)
{
    for (DWORD written; size > 0; bytes += written, size -= written) {
        if (!WriteFile(file, bytes, size < MAX_WRITE ? (DWORD)size : MAX_WRITE, &written, NULL)) {
            return vg3_windows_errno();
        }
    }
    return sync_file(file);
}

/* The temporary file stays open until it has its name, which keeps other writers waiting. One that
 * was left by a writer that was killed is written over. */
static int write_and_rename(const struct wide_path *path, const void *bytes, size_t size)
{
    struct wide_path temporary = *path;
    wcscat(temporary.text, L".vg3-tmp");
    HANDLE file =
        open_file(&temporary, GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE, CREATE_ALWAYS);
    if (file == INVALID_HANDLE_VALUE) {
        return vg3_windows_errno();
    }
    int error = write_and_sync(file, bytes, size);
    const DWORD flags = MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH;
    for (uint64_t deadline = 0; !error && !MoveFileExW(temporary.text, path->text, flags);) {
        error = wait_while_busy(&deadline, true) ? 0 : vg3_windows_errno();
    }
    if (error) {
        DeleteFileW(temporary.text);
    }
    CloseHandle(file);
    return error;
}

static int write_to_device(const struct wide_path *path, const void *bytes, size_t size)
{
    HANDLE file = open_file(path, GENERIC_WRITE, SHARE_ALL, OPEN_EXISTING);
    if (file == INVALID_HANDLE_VALUE) {
        return vg3_windows_errno();
    }
    const int error = write_and_sync(file, bytes, size);
    CloseHandle(file);
    return error;
}

int vg3_file_replace(const char *path, const void *bytes, size_t size)
{
    struct wide_path wide;
    int error = vg3_widen_path(&wide, path);
    if (error || wide.is_device) {
        return error ? error : write_to_device(&wide, bytes, size);
    }
    if (vg3_file_status(path).kind == KIND_FOLDER) {
        return EISDIR;
    }
    /* A link stays a link: it is its target that is replaced. */
    char target[PATH_SIZE];
    if ((error = vg3_file_target(target, path)) || (error = vg3_widen_path(&wide, target))) {
        return error;
    }
    return is_read_only(&wide) ? EACCES : write_and_rename(&wide, bytes, size);
}

int vg3_file_check_writable(const char *path)
{
    struct wide_path wide;
    const int error = vg3_widen_path(&wide, path);
    if (error || wide.is_device) {
        return error;
    }
    /* For a folder this is the right to add a file. */
    HANDLE file = CreateFileW(wide.text, FILE_WRITE_DATA, SHARE_ALL, NULL, OPEN_EXISTING,
                              FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        return vg3_windows_errno() == EBUSY ? 0 : vg3_windows_errno();
    }
    CloseHandle(file);
    return 0;
}

int vg3_folder_each(const char *folder, int (*visit)(const char *name, void *context),
                    void *context)
{
    struct wide_path pattern;
    int error = vg3_widen_path(&pattern, folder);
    if (error) {
        return error;
    }
    wcscat(pattern.text, pattern.text[wcslen(pattern.text) - 1] == L'\\' ? L"*" : L"\\*");
    WIN32_FIND_DATAW entry;
    HANDLE listing = FindFirstFileW(pattern.text, &entry);
    if (listing == INVALID_HANDLE_VALUE) {
        return vg3_windows_errno();
    }
    do {
        char name[PATH_SIZE];
        error = vg3_narrow_path(name, entry.cFileName);
        error = error ? error : visit(name, context);
    } while (!error && FindNextFileW(listing, &entry));
    if (!error && GetLastError() != ERROR_NO_MORE_FILES) {
        error = vg3_windows_errno();
    }
    FindClose(listing);
    return error;
}
