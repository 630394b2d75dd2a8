/* SipHash-2-4, a keyed hash that cannot be run backwards. */
#ifndef VG3_HOST_SIPHASH_H
#define VG3_HOST_SIPHASH_H

#include <stddef.h>
#include <stdint.h>

/* The message is `count` words, each of which stands for eight bytes with the lowest first. */
uint64_t vg3_siphash(const uint64_t key[2], const uint64_t *words, size_t count);

#endif
