/* Probes and fits, and placing instances by them. */
#include "solids.h"

bool vg3_search_around(struct body body, struct box area, entry_visitor *visit, void *context)
{
    struct entry *own = entry_in(body.tree, body.object);
    if (own) {
        own->layer->moves++;
    }
    return search_near_entry(body.tree, own, type_of(body.object), quad_of(area), visit, context);
}

struct blocker_search {
    struct body body;
    int side;
    entry_visitor *visit;
    void *context;
};

static bool is_in_the_way(const struct entry *entry, const struct body *body, int side)
{
    const struct pair *pair = obstacle_pair(entry, body->object);
    const struct type *type = type_of(entry->object);
    const struct shape own = {body->box, instance_of(body->object)->slope};
    const struct shape shape = shape_of(entry);
    /* What can ride on a slope meets the slope, whichever of the two takes the step. */
    if (UNLIKELY(is_sloped(own.slope)) && type->functions.movable && !is_sloped(shape.slope)) {
        return blocks(pair, type, &own, &shape.box, opposite(side));
    }
    return blocks(pair, type_of(body->object), &shape, &body->box, side);
}

static bool visit_if_blocker(struct entry *entry, void *context)
{
    const struct blocker_search *search = context;
    return !is_in_the_way(entry, &search->body, search->side) ||
           search->visit(entry, search->context);
}

bool vg3_visit_blockers(struct body body, int side, entry_visitor *visit, void *context)
{
    struct blocker_search search = {body, side, visit, context};
    return vg3_search_around(body, box_stepped(body.box, side), visit_if_blocker, &search);
}

struct first_blocker {
    struct box box;
    int side;
    uint64_t rank;
    struct entry *entry;
};

static bool keep_first(struct entry *entry, void *context)
{
    struct first_blocker *first = context;
    const uint64_t rank = contact_rank(shape_of(entry), entry->id, first->box, first->side);
    if (rank < first->rank) {
        first->rank = rank;
        first->entry = entry;
    }
    return true;
}

struct entry *vg3_blocker(struct body body, int side)
{
    struct first_blocker first = {body.box, side, UINT64_MAX, NULL};
    vg3_visit_blockers(body, side, keep_first, &first);
    return first.entry;
}

struct intruder_search {
    struct body body;
    struct entry *found;
};

static bool stop_at_intruder(struct entry *entry, void *context)
{
    struct intruder_search *search = context;
    const struct pair *pair = obstacle_pair(entry, search->body.object);
    if (pair && is_always_solid(pair) && shape_overlaps(shape_of(entry), search->body.box)) {
        search->found = entry;
    }
    return !search->found;
}

struct entry *vg3_intruder(struct body body)
{
    struct intruder_search search = {body, NULL};
    vg3_search_around(body, body.box, stop_at_intruder, &search);
    return search.found;
}

/* The move of a listed instance in the main tree, or NULL. */
static struct move *main_move_of(const struct vg3_ofunc_object *object)
{
    struct move *move = instance_of(object)->is_moving ? move_of(object) : NULL;
    return move && move->tree == world_of(object)->trees ? move : NULL;
}

struct vg3_rect VG3_rect_of(const struct vg3_ofunc_object *objp)
{
    if (!check_listed(objp)) {
        return (struct vg3_rect){0};
    }
    const struct move *move = main_move_of(objp);
    if (UNLIKELY(move)) {
        return *move->plan.rect;
    }
    const struct entry *entry = present_entry(world_of(objp)->trees, objp);
    return entry ? rect_of(entry->box) : (struct vg3_rect){0};
}

bool vg3_find_body(const struct vg3_ofunc_object *object, struct body *body)
{
    if (!check_listed(object)) {
        return false;
    }
    const struct vg3_rect rect = VG3_rect_of(object);
    if (!world_of(object)->trees || !rect_is_valid(rect, 0)) {
        vg3_refuse_placeless(object);
        return false;
    }
    *body = (struct body){world_of(object)->trees, object, box_of(rect)};
    return true;
}

int VG3_fits(const struct vg3_ofunc_object *objp, struct vg3_rect rect)
{
    if (!check_listed(objp)) {
        return -1;
    }
    if (!rect_is_valid(rect, 0)) {
        return vg3_refuse_rect("rect", rect);
    }
    struct vg3_quadtree *tree = world_of(objp)->trees;
    return !tree || !vg3_intruder((struct body){tree, objp, box_of(rect)});
}

int VG3_place(struct vg3_ofunc_object *objp, struct vg3_rect rect)
{
    if (!check_listed(objp)) {
        return -1;
    }
    if (!rect_is_valid(rect, 0)) {
        return vg3_refuse_rect("rect", rect);
    }
    const struct move *move = main_move_of(objp);
    if (move) {
        *move->plan.rect = rect;
        return 0;
    }
    struct vg3_quadtree *tree = VG3_tree(world_of(objp));
    return tree ? vg3_put(tree, objp, box_of(rect)) : -1;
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
    const struct entry *blocker =
        vg3_find_body(objp, &body) ? vg3_blocker(body, opposite(side)) : NULL;
    return blocker ? blocker->id : 0;
}

struct footing {
    const struct type *type;
    bool has_platform;
};

static bool is_one_way(struct entry *entry, void *context)
{
    struct footing *footing = context;
    footing->has_platform = true;
    return !is_always_solid(pair_of(footing->type, type_of(entry->object)));
}

int VG3_drop_through(struct vg3_ofunc_object *objp)
{
    struct body body;
    if (!vg3_find_body(objp, &body)) {
        return -1;
    }
    struct footing footing = {type_of(objp), false};
    if (!vg3_visit_blockers(body, VGAG3_COLLSIDE_TOP, is_one_way, &footing) ||
        !footing.has_platform) {
        return 0;
    }
    return VG3_place(objp, rect_of(box_stepped(body.box, VGAG3_COLLSIDE_TOP))) < 0 ? -1 : 1;
}

bool vg3_check_slope(struct vg3_slope slope)
{
    if ((unsigned)(slope.left | slope.right) > UINT16_MAX) {
        vg3_set_error(EINVAL, "the slope's heights are %d and %d; keep each within 0..%d",
                      slope.left, slope.right, UINT16_MAX);
        return false;
    }
    return true;
}

int VG3_set_slope(struct vg3_ofunc_object *objp, struct vg3_slope slope)
{
    if (!check_listed(objp) || !vg3_check_slope(slope)) {
        return -1;
    }
    instance_of(objp)->slope = (struct slope){(uint16_t)slope.left, (uint16_t)slope.right};
    for (struct entry *entry = &instance_of(objp)->entry; entry; entry = entry->next) {
        if (entry->tree) {
            vg3_tell_moves(entry);
        }
    }
    return 0;
}

struct vg3_slope VG3_slope_of(const struct vg3_ofunc_object *objp)
{
    const struct slope slope = check_listed(objp) ? instance_of(objp)->slope : (struct slope){0};
    return (struct vg3_slope){slope.left, slope.right};
}
