/* Roots, lengths and angles in integers, the same on every platform. An angle is in 1/1000 degree,
 * and may be any int: 0 is right, and 90 * VGAG3_DEGREE is down. */
#ifndef VG3OBJ_MATHS_H
#define VG3OBJ_MATHS_H

#include "base.h"

VGAG3_BEGIN_API

/* One degree, in the unit of angles. */
enum { VGAG3_DEGREE = 1000 };

/* Returns the square root, rounded down. EINVAL for a value below 0. */
int64_t VG3_sqrt(int64_t value);

/* Returns the length of a vector, rounded down. */
int64_t VG3_length(int x, int y);

/* Returns the middle pixel of a rectangle; of two, the right or the lower one. */
struct vg3_point VG3_centre(struct vg3_rect rect);

/* Returns `size` times the sine of an angle, rounded to the nearest, and a half away from 0. A
 * `size` of INT_MIN counts as -INT_MAX. */
int VG3_sin(int angle, int size);

/* Returns `size` times the cosine of an angle, rounded as by VG3_sin. */
int VG3_cos(int angle, int size);

/* Returns the nearest angle, 0..359999, at which a vector points; 0 if it has no length. */
int VG3_angle(int x, int y);

VGAG3_END_API

#endif
