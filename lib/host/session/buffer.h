/* Growing bytes, whole files in memory, and errors that name a file. */
#ifndef VG3_BUFFER_H
#define VG3_BUFFER_H

#include <stdbool.h>
#include <stddef.h>

enum { MAX_FILE_SIZE = 1 << 30 };

/* Starts as all zero; the owner frees `bytes`. */
struct buffer {
    unsigned char *bytes;
    size_t size, capacity;
    bool failed; /* something did not fit, and all after it was dropped */
};

void vg3_buffer_add(struct buffer *buffer, const void *bytes, size_t size);

/* Fills an empty buffer, or leaves it empty. It stops early if the file does not start with
 * `magic`, so that a huge file of another kind is refused quickly. */
int vg3_read_file(const char *path, struct buffer *file, const char *magic);

/* Sets the error "PATH: WHAT: the text of errno", and gives -1. */
int vg3_fail_file(const char *path, const char *what);

/* Puts "PATH: " before the last error, and gives -1. */
int vg3_blame(const char *path);

#endif
