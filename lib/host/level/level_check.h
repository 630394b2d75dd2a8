/* Checking a level against a world's types. */
#ifndef VG3_HOST_LEVEL_CHECK_H
#define VG3_HOST_LEVEL_CHECK_H

#include "host/level/describe.h"
#include "host/level/mistakes.h"

/* Finds all that is amiss and adds it to `mistakes`, or for NULL fails at the first. Returns -1 if
 * it has stopped early. */
int vg3_check_strictly(const struct vg3_level *level, struct vg3_ofunc *world,
                       struct mistakes *mistakes);

/* Fails for what keeps a level from running, and adds warnings for the rest: a map's unknown
 * classes and properties. On success `describer` is open and has the types. */
int vg3_check_for_running(struct describer *describer, struct vg3_level *level,
                          struct vg3_ofunc *world);

/* The same with no describer. */
int vg3_level_can_run(struct vg3_level *level, struct vg3_ofunc *world);

#endif
