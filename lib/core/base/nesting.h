/* How deep callbacks may lie inside each other. */
#ifndef VG3_NESTING_H
#define VG3_NESTING_H

#include <stdbool.h>

/* Below this depth, there is nothing to check. */
enum { SHALLOW_NESTING = 32 };

/* Whether there may be one more callback inside so many. Sets ELOOP if not. */
__attribute__((cold)) bool vg3_check_nesting(unsigned depth);

#endif
