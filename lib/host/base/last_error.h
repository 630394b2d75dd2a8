/* Setting, keeping and printing the thread's last error, which VG3_errmsg returns. */
#ifndef VG3_HOST_LAST_ERROR_H
#define VG3_HOST_LAST_ERROR_H

#include "common/macros.h"

enum { MESSAGE_SIZE = 1024 };

__attribute__((cold, format(printf, 2, 3))) void vg3_host_error(int errnum, const char *format,
                                                                ...);

/* Sets the error and returns -1. */
#define FAIL(...) (vg3_host_error(__VA_ARGS__), -1)
/* Sets the error and returns NULL. */
#define FAIL_NULL(...) (vg3_host_error(__VA_ARGS__), NULL)

/* Sets the error "PATH: WHAT: the system's text for `errnum`", and returns -1. */
int vg3_fail_file(int errnum, const char *path, const char *what);

/* Puts "PATH: " before the last error, and returns -1. */
int vg3_prefix_error(const char *path);

/* Writes "PROGRAM: the last error" to stderr. */
void vg3_print_error(const char *program);

/* A copy of the last error, which cleaning up after a failure might overwrite. */
struct saved_error {
    int errnum;
    char text[MESSAGE_SIZE];
};

struct saved_error vg3_save_error(void);
void vg3_restore_error(const struct saved_error *error);

#endif
