/* Setting the thread's last error from inside the host. */
#ifndef VG3_HOST_FAIL_H
#define VG3_HOST_FAIL_H

#include <errno.h>

enum { MESSAGE_SIZE = 1024 };

__attribute__((cold, format(printf, 2, 3))) void vg3_host_error(int errnum, const char *format,
                                                                ...);

/* Sets the error and gives -1. */
#define FAIL(...) (vg3_host_error(__VA_ARGS__), -1)
/* Sets the error and gives NULL. */
#define FAIL_NULL(...) (vg3_host_error(__VA_ARGS__), NULL)

#define NO_MEMORY ENOMEM, "out of memory; free some memory and try again"
#define IS_NULL(name) EINVAL, "%s is NULL; pass a valid pointer", name

#endif
