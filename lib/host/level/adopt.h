/* Bringing a world from a version 1 save or recording up to date, as those hold no origins. */
#ifndef VG3_ADOPT_H
#define VG3_ADOPT_H

#include "host/level/model.h"

/* Works out which placement each instance came from, and gives it that origin and picture. The
 * level may have been edited since. */
int vg3_level_adopt(const struct vg3_level *level, struct vg3_ofunc *world);

#endif
