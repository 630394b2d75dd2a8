/* A round is the time for which moves remember earlier ones. No snapshot holds what they remember,
 * so a round ends before and after each pass, and at each snapshot and restore. */
#ifndef VG3_ROUND_H
#define VG3_ROUND_H

#include <vgagames3.h>

void vg3_end_round(struct vg3_ofunc *world);

#endif
