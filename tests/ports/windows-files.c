/* What only Windows does to files and paths. It runs in an empty folder. */
#include "host/files/paths.h"
#include "host/files/preferences.h"
#include "host/files/whole_file.h"
#include "host/platform/file_system.h"
#include "host/platform/utf16.h"

#include <assert.h>
#include <windows.h>

static bool holds(const char *path, const char *text)
{
    struct buffer file = {0};
    const bool is_equal =
        vg3_read_file(path, "", &file) == 0 && strcmp((char *)file.items, text) == 0;
    free(file.items);
    return is_equal;
}

static int put(const char *path, const char *text)
{
    return vg3_file_replace(path, text, strlen(text));
}

static DWORD WINAPI close_soon(void *file)
{
    Sleep(200);
    return CloseHandle(file) ? 0 : 1;
}

/* As a virus scanner does. */
static HANDLE hold(const wchar_t *path)
{
    HANDLE file = CreateFileW(path, GENERIC_READ, 0, NULL, OPEN_EXISTING, 0, NULL);
    assert(file != INVALID_HANDLE_VALUE);
    return file;
}

static void hold_for_a_moment(const wchar_t *path)
{
    assert(CloseHandle(CreateThread(NULL, 0, close_soon, hold(path), 0, NULL)));
}

static void test_held_files(void)
{
    assert(put("held", "one") == 0);
    hold_for_a_moment(L"held");
    assert(put("held", "two") == 0);
    hold_for_a_moment(L"held");
    assert(holds("held", "two"));

    HANDLE file = hold(L"held");
    assert(put("held", "three") != 0);
    CloseHandle(file);
    assert(holds("held", "two") && vg3_file_status("held.vg3-tmp").kind == KIND_MISSING);

    assert(put("held.vg3-tmp", "left by a writer that was killed") == 0);
    assert(put("held", "four") == 0 && holds("held", "four"));
    hold_for_a_moment(L"held");
    assert(vg3_file_remove("held") == 0);
    assert(vg3_file_status("held").kind == KIND_MISSING && errno == ENOENT);
}

static int find_name(const char *name, void *wanted)
{
    return strcmp(name, wanted) == 0 ? EEXIST : 0;
}

static void test_names(void)
{
    char name[PATH_SIZE] = "";
    while (strlen(name) < 245) {
        strcat(name, "Az");
    }
    assert(CreateDirectoryW(L"a folder \u00e9\u65e5", NULL));
    char path[2 * PATH_SIZE];
    snprintf(path, sizeof path, "a folder é日\\%s", name); /* past 260 characters */
    assert(put(path, "a\r\n\x1a\n") == 0 && holds(path, "a\r\n\x1a\n"));
    assert(vg3_same_file("a folder é日", "./A FOLDER É日"));
    assert(vg3_folder_each(".", find_name, "a folder é日") == EEXIST);
    assert(vg3_folder_each("a folder é日/", find_name, name) == EEXIST);

    char target[PATH_SIZE];
    assert(vg3_file_target(target, "New") == 0 && vg3_file_target(name, ".\\nEW") == 0);
    assert(vg3_file_is_same_target(target, name));
    assert(put("ab:c", "") == EINVAL && put("a?", "") == EINVAL);
    assert(put("a folder é日", "") == EISDIR && put("none/a", "") == ENOENT);
    assert(put("NUL", "x") == 0 && vg3_file_status("nul").kind == KIND_PIPE_OR_DEVICE);

    assert(vg3_preference_path(target, "Who? Me: é", NULL, "a") == 0 && put(target, "") == 0);
    assert(strstr(target, "Who_ Me_ é"));
}

static void test_paths(void)
{
    const char *const beside[][3] = {{"C:\\a\\b.tmx", "c", "C:\\a\\c"},
                                     {"C:b.tmx", "c", "C:c"},
                                     {"a\\b.tmx", "D:/c", "D:/c"},
                                     {"a/b.tmx", "\\\\pc\\share\\c", "\\\\pc\\share\\c"}};
    const char *const relative[][3] = {{"C:/a/b", "C:/a/c/d", "../c/d"},
                                       {"C:/", "C:/d", "d"},
                                       {"C:/a", "D:/a/d", "D:/a/d"},
                                       {"//pc/one/a", "//pc/two/a", "//pc/two/a"}};
    for (size_t at = 0; at < 4; at++) {
        char path[PATH_SIZE];
        assert(vg3_path_beside(path, beside[at][0], beside[at][1]) == 0);
        assert(strcmp(path, beside[at][2]) == 0);
        vg3_path_relative(path, relative[at][0], relative[at][1]);
        assert(strcmp(path, relative[at][2]) == 0);
    }
}

static void test_utf16(void)
{
    char text[16] = "";
    size_t size = sizeof text;
    assert(vg3_utf16_to_utf8("\xfe\xff\0\xe9\xd8\x3d\xde\0", 8, text, &size) == 0);
    assert(size == 6 && strcmp(text, "é\xf0\x9f\x98\x80") == 0);
    assert(vg3_utf16_to_utf8("\xff\xfe\x3d\xd8", 4, text, &size) == EILSEQ);
}

int main(int argc, char **argv)
{
    _set_error_mode(_OUT_TO_STDERR);
    assert(argc == 2 && strcmp(argv[1], "é 日") == 0);
    test_held_files();
    test_names();
    test_paths();
    test_utf16();
    return 0;
}
