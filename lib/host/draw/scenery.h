/* Drawing the tiles and pictures of a level. */
#ifndef VG3_HOST_SCENERY_H
#define VG3_HOST_SCENERY_H

#include "host/draw/batch.h"
#include "host/draw/scenery_view.h"

#include <vg3obj-host/level.h>

struct vg3_scenery;

/* The layers above the last visible one that spawns anything are in front of the instances. */
enum vg3_scenery_part { SCENERY_BEHIND, SCENERY_IN_FRONT };

/* Loads a level's pictures; a text level has none. Free it before the level and the batch's
 * renderer. */
struct vg3_scenery *vg3_scenery_new(const struct vg3_level *level, struct batch *batch);

/* Does nothing for NULL. */
void vg3_scenery_free(struct vg3_scenery *scenery);

/* Draws into the batch. Does nothing for NULL. */
void vg3_scenery_draw(struct vg3_scenery *scenery, const struct vg3_scenery_view *view,
                      enum vg3_scenery_part part);

#endif
