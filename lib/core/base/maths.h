/* Integer maths, which is the same on every platform. */
#ifndef VG3_MATHS_H
#define VG3_MATHS_H

#include <stdint.h>

/* The square root, rounded down. */
int64_t vg3_square_root(int64_t value);

#endif
