/* A camera's settings and state, kept in shared variables of the world. So saves, rewinding and
 * steps that run again all restore it. The core leaves these variables out of the hash. */
#ifndef VG3_HOST_CAMERA_RECORD_H
#define VG3_HOST_CAMERA_RECORD_H

#include "host/draw/view.h"

struct camera_state {
    struct fine_point centre; /* of the view */
    double zoom;
    struct fine_point target; /* the middle of what it follows */
    struct fine_point anchor; /* the middle of the dead zone */
    struct fine_point lead;   /* how far it looks ahead */
    unsigned int followed;    /* a checksum of what it follows; 0 until it has followed anything */
};

struct camera_record {
    struct vg3_camera settings;
    struct camera_state state;
};

/* Returns a bit for each view that has a record. */
unsigned int vg3_recorded_views(const struct vg3_ofunc *world);

void vg3_camera_record_read(const struct vg3_ofunc *world, int view, struct camera_record *record);

/* NULL removes the record. Without memory, the view is left with none. */
int vg3_camera_record_write(struct vg3_ofunc *world, int view, const struct camera_record *record);

/* Writes only the state, of a view that has a record. */
int vg3_camera_state_write(struct vg3_ofunc *world, int view, const struct camera_state *state);

#endif
