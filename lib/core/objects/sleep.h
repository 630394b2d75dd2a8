/* Which instances can sleep: those that the library neither moves nor calls by itself. See `wake`
 * in instance_list.h. */
#ifndef VG3_SLEEP_H
#define VG3_SLEEP_H

#include "core/objects/instance_list.h"

/* Returns about how many instances could sleep. It must come before vg3_can_sleep. */
size_t vg3_count_possible_sleepers(const struct vg3_ofunc *world);

bool vg3_can_sleep(const struct vg3_ofunc_object *object);

#endif
