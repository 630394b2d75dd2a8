/* An empty working folder for each test, and whole files in it. */
#ifndef TESTS_SESSION_SCRATCH_H
#define TESTS_SESSION_SCRATCH_H

#include <stddef.h>

struct bytes {
    unsigned char *data; /* to free */
    size_t size;
};

void enter_scratch(void);
void leave_scratch(void);

/* As enter_scratch. Games then find their assets there, and make their preference folders there. */
void enter_game_scratch(void);

struct bytes read_bytes(const char *path);

/* Writes in place, as `cp` does. Each call gives the file another time, however quick they are. */
void write_bytes(const char *path, const void *data, size_t size);

void write_text(const char *path, const char *text);

int count_entries(const char *folder);

/* Asserts that the last error names the file and contains `cause`. */
void assert_error(const char *file, const char *cause);

#endif
