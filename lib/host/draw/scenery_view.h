/* What one frame of a level's scenery depends on. */
#ifndef VG3_SCENERY_VIEW_H
#define VG3_SCENERY_VIEW_H

#include "host/draw/interpolation.h"

struct vg3_scenery_view {
    struct vg3_rect camera;       /* the world pixels in view; its corner is drawn at 0,0 */
    struct fine_point off_centre; /* from the middle of that to the exact middle of the view */
    uint64_t milliseconds;        /* of game time, for animated tiles */
    /* A tile with a class shows its picture where its instance is, while that lives. */
    struct vg3_ofunc *world;
    const struct interpolation *interpolation; /* NULL: instances are drawn where they are */
};

#endif
