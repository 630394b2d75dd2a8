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

/* For a slope that is in range. */
static inline void store_slope(struct instance *instance, struct vg3_slope slope)
{
    instance->slope = (struct slope){(uint16_t)abs(slope.left), (uint16_t)abs(slope.right)};
    instance->shape_kind = SHAPE_FLOOR;
    if (slope.left < 0 || slope.right < 0) {
        instance->shape_kind = SHAPE_CEILING;
    }
}

#endif
