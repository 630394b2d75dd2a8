/* The vg3obj core: object types, instances, the quadtree and everything built on them.
 *
 * A call that fails returns -1 or NULL, changes nothing, and leaves its reason for VG3_errmsg.
 * A world belongs to one thread at a time; two worlds share nothing. */
#ifndef VGAGAMES3_H
#define VGAGAMES3_H

#include "vg3obj/base.h"
#include "vg3obj/collision.h"
#include "vg3obj/components.h"
#include "vg3obj/debug.h"
#include "vg3obj/events.h"
#include "vg3obj/fields.h"
#include "vg3obj/grid.h"
#include "vg3obj/inspect.h"
#include "vg3obj/maths.h"
#include "vg3obj/motion.h"
#include "vg3obj/objects.h"
#include "vg3obj/paths.h"
#include "vg3obj/plugin.h"
#include "vg3obj/query.h"
#include "vg3obj/snapshot.h"
#include "vg3obj/spawn.h"
#include "vg3obj/world.h"

#endif
