/* Probes and fits, and placing instances by them. */
#include "core/motion/blockers.h"

int VG3_fits(const struct vg3_ofunc_object *objp, struct vg3_rect rect)
{
    if (!check_listed(objp)) {
        return -1;
    }
    if (!rect_is_valid(rect, 0)) {
        return vg3_refuse_rect("rect", rect);
    }
    struct vg3_quadtree *tree = world_of(objp)->space->trees;
    struct shape solid;
    return !tree || !vg3_overlaps_solid((struct body){tree, objp, box_of(rect), false}, &solid);
}

int VG3_try_place(struct vg3_ofunc_object *objp, struct vg3_rect rect)
{
    const int fits = VG3_fits(objp, rect);
    return fits > 0 && VG3_place(objp, rect) < 0 ? -1 : fits;
}

unsigned int VG3_probe(const struct vg3_ofunc_object *objp, int side)
{
    if (side < VGAG3_COLLSIDE_LEFT || side > VGAG3_COLLSIDE_BOTTOM || (side & (side - 1))) {
        vg3_set_error(EINVAL, "side is %d; pass exactly one of VGAG3_COLLSIDE_*", side);
        return 0;
    }
    struct body body;
    return vg3_find_body(objp, &body) ? vg3_blocker(body, opposite(side), SOLIDS).id : 0;
}

struct ground_search {
    const struct type *type;
    bool has_platform;
};

static bool is_one_way(struct item *item, void *context)
{
    struct entry *entry = entry_of(item);
    struct ground_search *search = context;
    search->has_platform = true;
    return !is_always_solid(pair_of(search->type, type_of(entry->object)));
}

int VG3_drop_through(struct vg3_ofunc_object *objp)
{
    struct body body;
    if (!vg3_find_body(objp, &body)) {
        return -1;
    }
    struct ground_search search = {type_of(objp), false};
    if (!vg3_visit_blockers(body, VGAG3_COLLSIDE_TOP, is_one_way, &search) ||
        !search.has_platform) {
        return 0;
    }
    return VG3_place(objp, rect_of(box_stepped(body.box, VGAG3_COLLSIDE_TOP))) < 0 ? -1 : 1;
}
