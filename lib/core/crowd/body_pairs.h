/* The overlaps within a small set, worked out once for each pair of bodies. */
#ifndef VG3_BODY_PAIRS_H
#define VG3_BODY_PAIRS_H

#include "core/crowd/bodies.h"

/* A body that lies near a pile, or has the centre of another, gets at least this on one side. Its
 * overlaps must then be found one by one. */
enum { UNSURE_OVERLAP = 2 * SMALL_AREA };

/* Fills in the `overlaps` of a set that `is_small`. */
void vg3_add_up_pairs(const struct body_set *set);

#endif
