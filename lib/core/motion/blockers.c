#include "core/motion/blockers.h"

#include "core/space/placement.h"

bool vg3_search_around(struct body body, struct box area, item_visitor *visit, void *context)
{
    struct entry *own = entry_in(body.tree, body.object);
    if (own) {
        own->layer->moves++;
    }
    return search_near_entry(body.tree, own, type_of(body.object), vec4_of(area), visit, context);
}

bool vg3_ramp_holds(const struct shape *shape, const struct box *box, int side)
{
    const struct slope slope = shape->slope;
    if (has_round(shape) && !is_sloped(slope)) {
        return axis_of(side) == X &&
               !shape_overlaps(*shape, box_shifted(*box, direction_of(side), -STEEPEST_SLOPE));
    }
    const int low_end = slope.left < slope.right ? VGAG3_COLLSIDE_LEFT : VGAG3_COLLSIDE_RIGHT;
    return is_floor_slope(shape) && slope.left != slope.right && side == low_end &&
           (box->hi[Y] <= shape->box.hi[Y] - MIN(slope.left, slope.right) ||
            box->hi[Y] - STEEPEST_SLOPE < shape_under(*shape, box_stepped(*box, side)).lo[Y]);
}

static struct blocker_search search_of(struct body body, int side, enum blocker_kind kind)
{
    return (struct blocker_search){.mover = type_of(body.object),
                                   .from = shape_at(body.object, body.box),
                                   .side = side,
                                   .kind = kind,
                                   .follows_slopes = body.follows_slopes};
}

bool vg3_is_in_way(struct body body, int side, struct body other)
{
    const struct blocker_search search = search_of(body, side, SOLIDS);
    const struct pair *pair = pair_of(search.mover, type_of(other.object));
    const struct shape shape = shape_for(body.object, other.object, other.box);
    return pair && is_blocker(&search, pair, &shape);
}

struct tree_blockers {
    struct blocker_search search;
    const struct vg3_ofunc_object *mover;
    item_visitor *visit; /* gets every blocker; if NULL, only the first is kept */
    void *context;
    struct vg3_ofunc_object *first;
};

static bool offer_entry(struct item *item, void *context)
{
    const struct entry *entry = entry_of(item);
    struct tree_blockers *blockers = context;
    const struct pair *pair = obstacle_pair(entry, blockers->mover);
    if (!pair) {
        return true;
    }
    const struct shape shape = shape_for(blockers->mover, entry->object, item->box);
    if (blockers->visit) {
        return !is_blocker(&blockers->search, pair, &shape) ||
               blockers->visit(item, blockers->context);
    }
    if (offer_blocker(&blockers->search, pair, &shape, entry->id)) {
        blockers->first = entry->object;
    }
    return true;
}

bool vg3_visit_blockers(struct body body, int side, item_visitor *visit, void *context)
{
    struct tree_blockers blockers = {search_of(body, side, SOLIDS), body.object, visit, context,
                                     NULL};
    return vg3_search_around(body, box_stepped(body.box, side), offer_entry, &blockers);
}

struct obstacle vg3_blocker(struct body body, int side, enum blocker_kind kind)
{
    struct tree_blockers blockers = {.search = search_of(body, side, kind), .mover = body.object};
    vg3_search_around(body, box_stepped(body.box, side), offer_entry, &blockers);
    return (struct obstacle){
        .shape = blockers.search.first, .id = blockers.search.first_id, .object = blockers.first};
}

struct overlap_search {
    struct body body;
    struct shape *found;
};

static bool stop_at_solid(struct item *item, void *context)
{
    struct entry *entry = entry_of(item);
    struct overlap_search *search = context;
    const struct pair *pair = obstacle_pair(entry, search->body.object);
    if (pair && is_always_solid(pair)) {
        *search->found = shape_for(search->body.object, entry->object, item->box);
        return !shape_overlaps(*search->found, search->body.box);
    }
    return true;
}

bool vg3_overlaps_solid(struct body body, struct shape *solid)
{
    struct overlap_search search = {body, solid};
    return !vg3_search_around(body, body.box, stop_at_solid, &search);
}

bool vg3_find_body(const struct vg3_ofunc_object *object, struct body *body)
{
    if (!check_listed(object)) {
        return false;
    }
    const struct vg3_rect rect = VG3_rect_of(object);
    if (!world_of(object)->space->trees || !rect_is_valid(rect, 0)) {
        vg3_refuse_without_rect(object);
        return false;
    }
    *body = (struct body){world_of(object)->space->trees, object, box_of(rect), false};
    return true;
}
