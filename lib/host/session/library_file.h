/* Telling whether the bytes of a shared library are all there. */
#ifndef VG3_LIBRARY_FILE_H
#define VG3_LIBRARY_FILE_H

#include <stddef.h>

/* Gives what is wrong, as the end of a sentence about the file, or NULL. */
const char *vg3_library_fault(const unsigned char *bytes, size_t size);

#endif
