/* An instance's rectangle and slope in the main tree. */
#ifndef VG3_PLACEMENT_H
#define VG3_PLACEMENT_H

#include "core/objects/attachments.h"
#include "core/space/tree.h"

/* For an instance that is not in the main tree. Sets EINVAL and returns -1. */
__attribute__((cold)) int vg3_refuse_without_rect(const struct vg3_ofunc_object *object);

/* Whether a slope's heights are in range; sets EINVAL if not. */
bool vg3_check_slope(struct vg3_slope slope);

/* These put one attachment, and all that hang on an id, at their offsets. They call no callback. */
void vg3_place_attached(const struct vg3_ofunc *world, struct attachment *record);
void vg3_place_attachments(const struct vg3_ofunc *world, uint32_t id);

#endif
