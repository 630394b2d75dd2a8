/* Reading, writing and comparing whole files. */
#ifndef VG3_HOST_WHOLE_FILE_H
#define VG3_HOST_WHOLE_FILE_H

#include "host/base/buffer.h"

/* Reads a file or a pipe into an empty buffer, and puts a zero byte after it. If the file does not
 * start with `magic`, which may be "", only that many bytes are read: so a huge file of another
 * kind is refused quickly.
 *
 * Returns 0, or an errno value with the buffer empty. Past `limit` bytes that is EFBIG. */
int vg3_try_read_file(const char *path, const char *magic, size_t limit, struct buffer *file);

/* The same with a limit of 1 GiB, but a failure sets the last error and returns -1. */
int vg3_read_file(const char *path, const char *magic, struct buffer *file);

/* Replaces a file atomically, or sets the last error and returns -1. */
int vg3_write_file(const char *path, const void *bytes, size_t size);

/* Returns whether both paths lead to one existing file. */
bool vg3_same_file(const char *path1, const char *path2);

#endif
