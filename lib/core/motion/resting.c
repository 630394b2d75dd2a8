#include "core/motion/resting.h"

#include "core/crowd/steering.h"
#include "core/space/tree.h"

/* There is no remainder to keep a fraction in, so it counts as a whole pixel. */
static int32_t whole_pixels(int64_t velocity)
{
    const int64_t away = velocity < 0 ? 1 - VGAG3_PIXEL : VGAG3_PIXEL - 1;
    return (int32_t)((velocity + away) / VGAG3_PIXEL * VGAG3_PIXEL);
}

/* The first from `at` on that has not moved, or `count`. */
static size_t next_resting(const struct crowd *crowd, size_t at, size_t count)
{
    const bool *found = at < count ? memchr(crowd->is_unmoved.items + at, true, count - at) : NULL;
    return found ? (size_t)(found - crowd->is_unmoved.items) : count;
}

void vg3_push_resting_bodies(struct vg3_ofunc *world, void *vgame)
{
    struct crowd *crowd = world->crowd;
    const size_t count = crowd->covers.count;
    crowd->covers.count = 0;
    world->space->has_crowd = false;
    for (size_t at = next_resting(crowd, 0, count); at < count;
         at = next_resting(crowd, at + 1, count)) {
        if (!is_covered(&crowd->covers.items[at])) {
            continue;
        }
        /* An instance that the game has allocated keeps its place itself. */
        struct vg3_ofunc_object *object =
            world->instances->objects.items[crowd->first_position + at];
        if (!object || !instance_of(object)->is_pooled ||
            !present_entry(main_tree(world), object)) {
            continue;
        }
        const struct velocity push =
            vg3_steer(crowd, object, box_of(VG3_rect_of(object)), (struct velocity){0}, false);
        /* Each moves in half of the steps, as neighbours that all move at once overshoot. */
        if ((push.along[X] | push.along[Y]) && mix(id_of(object) ^ crowd->step << 32) % 2) {
            VG3_move(vgame, object,
                     &(struct vg3_motion){.vx = whole_pixels(push.along[X]),
                                          .vy = whole_pixels(push.along[Y])});
        }
    }
}
