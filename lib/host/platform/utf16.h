/* Converting UTF-16 text. */
#ifndef VG3_HOST_UTF16_H
#define VG3_HOST_UTF16_H

#include <stddef.h>

/* Converts `size` bytes that start with a byte order mark. `*utf8_size` is the room in `utf8`, and
 * becomes the size of the result. Returns 0, EILSEQ for damaged text, or ENOTSUP if the system has
 * no converter. */
int vg3_utf16_to_utf8(const char *utf16, size_t size, char *utf8, size_t *utf8_size);

#endif
