/* Checking that a shared library is complete, before the loader sees it. */
#ifndef VG3_HOST_ELF_CHECK_LINUX_H
#define VG3_HOST_ELF_CHECK_LINUX_H

#include <stddef.h>

/* Returns what is wrong, as the end of a sentence about the file, or NULL. */
const char *vg3_elf_fault(const unsigned char *bytes, size_t size);

#endif
