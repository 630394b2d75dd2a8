/* A clock for headless runs too. SDL's would start a part of SDL, which they do not shut down. */
#ifndef VG3_HOST_CLOCK_H
#define VG3_HOST_CLOCK_H

#include <stdint.h>

/* Returns the time since some fixed moment. It never goes back. */
uint64_t vg3_clock_milliseconds(void);

#endif
