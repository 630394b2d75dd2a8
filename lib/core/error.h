/* Setting the thread's last error from inside the library. */
#ifndef VG3_ERROR_H
#define VG3_ERROR_H

#include <errno.h>

__attribute__((cold, format(printf, 2, 3))) void vg3_set_error(int errnum, const char *format, ...);

/* Sets the error and gives -1. */
#define FAIL(errnum, ...) (vg3_set_error(errnum, __VA_ARGS__), -1)
/* Sets the error and gives NULL. */
#define FAIL_NULL(errnum, ...) (vg3_set_error(errnum, __VA_ARGS__), NULL)

#define NO_MEMORY ENOMEM, "out of memory; free some instances or memory and try again"
#define IS_NULL(name) EINVAL, "%s is NULL; pass a valid pointer", name

#endif
