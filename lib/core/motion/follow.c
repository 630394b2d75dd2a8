#include "core/motion/follow.h"

#include "core/objects/attachments.h"
#include "core/space/placement.h"

static void follow_parent(struct vg3_ofunc *world, void *vgame, uint32_t id, enum follow which)
{
    struct attachment *record = find_attachment(world->attachments, id);
    struct vg3_ofunc_object *object = record && record->parent ? find_listed(world, id) : NULL;
    if (!object) {
        return;
    }
    const struct vg3_ofunc_object *parent = find_listed(world, record->parent);
    if (!parent) {
        VG3_free(vgame, object);
        return;
    }
    const struct entry *own = present_entry(main_tree(world), object);
    const struct entry *leader = present_entry(main_tree(world), parent);
    if (!own || !leader) {
        return;
    }
    const struct box target = vg3_attached_box(own->item.box, leader->item.box, record->offset);
    if (which == FOLLOW_CHANGED && memcmp(&target, &record->target, sizeof target) == 0) {
        return;
    }
    record->target = target;
    const int32_t x = target.lo[X] - own->item.box.lo[X];
    const int32_t y = target.lo[Y] - own->item.box.lo[Y];
    const int32_t pixels = MAX(abs(x), abs(y));
    if (pixels <= VGAG3_MAX_VELOCITY / VGAG3_PIXEL &&
        rect_is_valid(rect_of(own->item.box), pixels)) {
        VG3_move(vgame, object, &(struct vg3_motion){.vx = x * VGAG3_PIXEL, .vy = y * VGAG3_PIXEL});
    } else {
        VG3_place(object, rect_of(target));
    }
}

void vg3_follow_parents(struct vg3_ofunc *world, void *vgame, enum follow which)
{
    /* Callbacks may attach and detach, but nothing orders anew before this loop has ended. */
    vg3_order_attachments(world->attachments);
    for (size_t at = 0; at < world->attachments->order.count; at++) {
        follow_parent(world, vgame, world->attachments->order.items[at], which);
    }
}

/* Whether an id is `top`, or hangs on it through any number of parents. */
static bool hangs_on(const struct attachments *attachments, uint32_t id, uint32_t top)
{
    const bool may_hang = first_attached(attachments, top);
    for (const struct attachment *record = NULL;
         may_hang && id != top && (record = find_attachment(attachments, id));) {
        id = record->parent;
    }
    return id == top;
}

int VG3_attach_to(struct vg3_ofunc_object *objp, unsigned int parent, struct vg3_point offset)
{
    if (!check_listed(objp) || !check_unlocked(world_of(objp))) {
        return -1;
    }
    struct vg3_ofunc *world = world_of(objp);
    struct attachments *attachments = world->attachments;
    const uint32_t id = id_of(objp);
    if (!parent) {
        vg3_remove_attachment(attachments, id);
        return 0;
    }
    struct attachment *record = find_attachment(attachments, id);
    if (record && record->parent == parent) {
        record->offset = offset;
        return 0;
    }
    const struct vg3_ofunc_object *leader = find_listed(world, parent);
    if (!leader || instance_of(leader)->is_dying) {
        return FAIL(IS_DEAD(parent));
    }
    if (!present_entry(main_tree(world), objp) || find_listed(world, id) != objp) {
        return vg3_refuse_without_rect(objp);
    }
    if (hangs_on(attachments, parent, id)) {
        return FAIL(EINVAL, "this \"%s\" would hang on itself; detach the parent from it first",
                    objp->oid);
    }
    if (!vg3_reserve_attachment(attachments)) {
        return -1;
    }
    vg3_remove_attachment(attachments, id);
    vg3_add_attachment(attachments, id, parent, offset);
    vg3_place_attached(world, find_attachment(attachments, id));
    vg3_place_attachments(world, id);
    return 0;
}

unsigned int VG3_attached_to(const struct vg3_ofunc_object *objp)
{
    const struct attachment *record =
        check_alive(objp) ? find_attachment(world_of(objp)->attachments, id_of(objp)) : NULL;
    return record ? record->parent : 0;
}
