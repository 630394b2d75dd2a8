#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for nftw */
#include "scratch.h"

#include <check.h>
#include <dirent.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <vgagames3.h>

static char scratch[64];

void enter_scratch(void)
{
    snprintf(scratch, sizeof scratch, "/tmp/vg3obj-test-XXXXXX");
    ck_assert(mkdtemp(scratch) && chdir(scratch) == 0);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

void leave_scratch(void)
{
    ck_assert(chdir("/") == 0 && nftw(scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS) == 0);
}

struct bytes read_bytes(const char *path)
{
    struct stat status;
    const int file = open(path, O_RDONLY);
    ck_assert_msg(file >= 0 && fstat(file, &status) == 0, "cannot open %s", path);
    const struct bytes bytes = {malloc((size_t)status.st_size + 1), (size_t)status.st_size};
    ck_assert_int_eq(read(file, bytes.data, bytes.size), status.st_size);
    close(file);
    return bytes;
}

void write_bytes(const char *path, const void *data, size_t size)
{
    static time_t clock;
    const struct timespec times[2] = {{.tv_nsec = UTIME_OMIT}, {.tv_sec = ++clock}};
    const int file = open(path, O_WRONLY | O_CREAT, 0666);
    ck_assert(file >= 0 && write(file, data, size) == (ssize_t)size);
    ck_assert(ftruncate(file, (off_t)size) == 0 && futimens(file, times) == 0);
    close(file);
}

int count_entries(const char *folder)
{
    DIR *listing = opendir(folder);
    ck_assert_ptr_nonnull(listing);
    int count = -2;
    while (readdir(listing)) {
        count++;
    }
    closedir(listing);
    return count;
}

void assert_error(const char *file, const char *cause)
{
    char text[1024];
    VG3_errmsg(text, sizeof text);
    ck_assert_msg(strstr(text, file) && strstr(text, cause) && !strstr(text, "/proc/"),
                  "expected \"%s\" and \"%s\" in: %s", file, cause, text);
}

void write_text(const char *path, const char *text)
{
    write_bytes(path, text, strlen(text));
}

void enter_game_scratch(void)
{
    enter_scratch();
    char *here = getcwd(NULL, 0);
    ck_assert(here && setenv("XDG_DATA_HOME", here, 1) == 0 && setenv("VG3OBJ_DATA", here, 1) == 0);
    free(here);
}
