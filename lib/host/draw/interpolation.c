#include "host/draw/interpolation.h"

#include "host/base/allocate.h"
#include "host/draw/hit_list.h"

struct interpolation {
    int overhang;
    struct hit_list before; /* what was in view before the last step */
    int behind;
};

struct interpolation *vg3_interpolation_new(int overhang)
{
    struct interpolation *interpolation = allocate_zeroed(sizeof *interpolation);
    if (interpolation) {
        interpolation->overhang = overhang;
    }
    return interpolation;
}

void vg3_interpolation_free(struct interpolation *interpolation)
{
    if (interpolation) {
        free(interpolation->before.items);
        free(interpolation);
    }
}

void vg3_interpolation_remember(struct interpolation *interpolation, struct vg3_quadtree *tree,
                                struct vg3_rect view)
{
    /* An instance for which there is no memory is drawn where it is. */
    vg3_find_near_view(&interpolation->before, tree, view,
                       interpolation->overhang + LONGEST_SMOOTH_MOVE);
}

void vg3_interpolation_forget(struct interpolation *interpolation)
{
    interpolation->before.count = 0;
}

void vg3_interpolation_set_behind(struct interpolation *interpolation, int behind)
{
    interpolation->behind = behind;
}

int vg3_interpolation_behind(const struct interpolation *interpolation)
{
    return interpolation->behind;
}

int vg3_interpolation_remaining(const struct interpolation *interpolation, int distance)
{
    const int half = distance < 0 ? -WHOLE_STEP / 2 : WHOLE_STEP / 2;
    return (distance * interpolation->behind + half) / WHOLE_STEP;
}

/* Returns the move of the edge that moved less, so that crouching or growing does not count. */
static int64_t move_of(int from, int from_length, int to, int to_length)
{
    const int64_t near_edge = (int64_t)to - from;
    const int64_t far_edge = near_edge + to_length - from_length;
    if ((near_edge < 0) != (far_edge < 0)) {
        return 0;
    }
    return llabs(near_edge) < llabs(far_edge) ? near_edge : far_edge;
}

static int compare_id_with_hit(const void *id, const void *hit)
{
    const unsigned int wanted = *(const unsigned int *)id;
    const unsigned int found = ((const struct vg3_hit *)hit)->id;
    return (wanted > found) - (wanted < found);
}

struct vg3_point vg3_interpolation_lag(const struct interpolation *interpolation,
                                       const struct vg3_ofunc_object *objp)
{
    const struct vg3_hit *before =
        interpolation->behind && interpolation->before.count
            ? bsearch(&objp->instanceid, interpolation->before.items, interpolation->before.count,
                      sizeof *before, compare_id_with_hit)
            : NULL;
    if (before) {
        const struct vg3_rect now = VG3_rect_of(objp);
        const int64_t across = move_of(before->rect.x, before->rect.w, now.x, now.w);
        const int64_t down = move_of(before->rect.y, before->rect.h, now.y, now.h);
        if (llabs(across) <= LONGEST_SMOOTH_MOVE && llabs(down) <= LONGEST_SMOOTH_MOVE) {
            return (struct vg3_point){vg3_interpolation_remaining(interpolation, (int)across),
                                      vg3_interpolation_remaining(interpolation, (int)down)};
        }
    }
    return (struct vg3_point){0, 0};
}

struct vg3_rect vg3_interpolation_rect(const struct interpolation *interpolation,
                                       const struct vg3_ofunc_object *objp)
{
    const struct vg3_rect rect = VG3_rect_of(objp);
    const struct vg3_point lag = vg3_interpolation_lag(interpolation, objp);
    return (struct vg3_rect){rect.x - lag.x, rect.y - lag.y, rect.w, rect.h};
}
