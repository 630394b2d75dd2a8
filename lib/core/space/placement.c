#include "core/space/placement.h"

int vg3_refuse_without_rect(const struct vg3_ofunc_object *object)
{
    return FAIL(EINVAL,
                "this \"%s\" is not in the main tree; spawn it with a size, or call VG3_place",
                type_of(object)->functions.oid);
}

/* The move of a listed instance in the main tree, or NULL. */
static struct active_move *main_move_of(const struct vg3_ofunc_object *object)
{
    struct active_move *move = instance_of(object)->is_moving ? move_of(object) : NULL;
    return move && move->tree == world_of(object)->space->trees ? move : NULL;
}

struct vg3_rect VG3_rect_of(const struct vg3_ofunc_object *objp)
{
    if (UNLIKELY(!objp || !is_listed(objp))) {
        return check_alive(objp) ? rect_of(instance_of(objp)->entry.item.box)
                                 : (struct vg3_rect){0};
    }
    const struct active_move *move = main_move_of(objp);
    if (UNLIKELY(move)) {
        return *move->rect;
    }
    const struct entry *entry = present_entry(world_of(objp)->space->trees, objp);
    return entry ? rect_of(entry->item.box) : (struct vg3_rect){0};
}

static int place(struct vg3_ofunc_object *objp, struct vg3_rect rect)
{
    if (!check_listed(objp)) {
        return -1;
    }
    if (!rect_is_valid(rect, 0)) {
        return vg3_refuse_rect("rect", rect);
    }
    const struct active_move *move = main_move_of(objp);
    if (move) {
        *move->rect = rect;
        return 0;
    }
    struct vg3_quadtree *tree = VG3_tree(world_of(objp));
    return tree ? vg3_put_entry(tree, objp, box_of(rect)) : -1;
}

void vg3_place_attached(const struct vg3_ofunc *world, struct attachment *record)
{
    struct vg3_ofunc_object *object = find_listed(world, record->id);
    const struct vg3_ofunc_object *parent = find_listed(world, record->parent);
    const struct vg3_rect rect = object ? VG3_rect_of(object) : (struct vg3_rect){0};
    const struct vg3_rect parents = parent ? VG3_rect_of(parent) : (struct vg3_rect){0};
    if (rect_is_valid(rect, 0) && rect_is_valid(parents, 0)) {
        record->target = vg3_attached_box(box_of(rect), box_of(parents), record->offset);
        place(object, rect_of(record->target));
    }
}

void vg3_place_attachments(const struct vg3_ofunc *world, uint32_t id)
{
    for (struct attachment *record = find_attachment(world->attachments, id);
         record && (record = vg3_next_attachment(world->attachments, record, id));) {
        vg3_place_attached(world, record);
    }
}

int VG3_place(struct vg3_ofunc_object *objp, struct vg3_rect rect)
{
    if (place(objp, rect) < 0) {
        return -1;
    }
    vg3_place_attachments(world_of(objp), id_of(objp));
    return 0;
}

bool vg3_check_slope(struct vg3_slope slope)
{
    const int least = MIN(slope.left, slope.right);
    const int most = MAX(slope.left, slope.right);
    if (least < -UINT16_MAX || most > UINT16_MAX || (least < 0 && most > 0)) {
        vg3_set_error(EINVAL,
                      "the slope's heights are %d and %d; keep both within 0..%d for a floor, or "
                      "-%d..0 for a ceiling",
                      slope.left, slope.right, UINT16_MAX, UINT16_MAX);
        return false;
    }
    return true;
}

int VG3_set_slope(struct vg3_ofunc_object *objp, struct vg3_slope slope)
{
    if (!check_listed(objp) || !vg3_check_slope(slope)) {
        return -1;
    }
    store_slope(instance_of(objp), slope);
    world_of(objp)->has_had_shapes |= is_sloped(instance_of(objp)->slope);
    note_new_shape(instance_of(objp));
    for (struct entry *entry = &instance_of(objp)->entry; entry; entry = entry->next) {
        if (entry->tree) {

            vg3_notify_moves(entry);
        }
    }
    return 0;
}

struct vg3_slope VG3_slope_of(const struct vg3_ofunc_object *objp)
{
    if (!check_alive(objp)) {
        return (struct vg3_slope){0};
    }
    const struct instance *instance = instance_of(objp);
    const int sign = instance->shape_kind == SHAPE_CEILING ? -1 : 1;
    return (struct vg3_slope){sign * instance->slope.left, sign * instance->slope.right};
}
