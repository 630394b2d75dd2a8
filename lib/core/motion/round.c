#include "core/motion/round.h"

#include "core/motion/held_rows.h"
#include "core/motion/rides.h"

void vg3_end_round(struct vg3_ofunc *world)
{
    vg3_forget_held_rows(world);
    vg3_forget_rides(&world->move_scratch->rides);
}
