/* Setting the thread's last error from inside the library. */
#ifndef VG3_ERROR_H
#define VG3_ERROR_H

#include "common/macros.h"

/* Long enough for a message that names two paths. */
enum { ERROR_TEXT_SIZE = 2048 };

__attribute__((cold, format(printf, 2, 3))) void vg3_set_error(int errnum, const char *format, ...);

/* Changes with each error, to tell whether a callback has set one. */
unsigned vg3_error_count(void);

/* Sets the error and returns -1. */
#define FAIL(...) (vg3_set_error(__VA_ARGS__), -1)
/* Sets the error and returns NULL. */
#define FAIL_NULL(...) (vg3_set_error(__VA_ARGS__), NULL)

#define IS_DEAD(id)                                                                                \
    ENOENT, "there is no instance with id %u; check with VG3_ofunc_objlist_find_id", id

#endif
