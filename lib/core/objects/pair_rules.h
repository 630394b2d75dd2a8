/* Registering pairs, by name and by category. */
#ifndef VG3_PAIR_RULES_H
#define VG3_PAIR_RULES_H

#include "core/objects/pairs.h"

/* Checks the pairs of a change whose types are staged, and allocates all that they need. Sets an
 * error where it returns false. */
bool vg3_check_pairs(const struct registration *change);

/* Makes a change that has been checked. */
void vg3_define_pairs(const struct registration *change);

#endif
