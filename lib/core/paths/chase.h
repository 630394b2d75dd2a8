/* What chasers that move in blocks share with VG3_chase. */
#ifndef VG3_CHASE_H
#define VG3_CHASE_H

#include "core/paths/flow_field.h"

/* Up to this length of its way, a mover heads for its target's centre. */
enum { NEAR_LENGTH = 3 * STRAIGHT_LENGTH };

/* Further away, all movers in a spot head the same way, unless that would take them out of the free
 * spots. This works that out for a settled spot, and keeps it in the field. */
struct spot_heading vg3_work_out_heading(const struct flow_field *field, uint32_t index);

#endif
