/* Rays and swept boxes.
 *
 * The way has as many ticks as its longer axis has pixels, and in each tick x steps before y.
 * The moment of a step is 2t - 1 for x and 2t for y;
 * moment 0 is the start. The way is searched in stretches, from the front. */
#include "core/base/maths.h"
#include "core/base/step_timing.h"
#include "core/query/query.h"

enum { FIRST_STRETCH = 48, LEAST_STRETCH = 16, BUSY_STRETCH = 6 };

#define NEVER INT64_MAX

struct sweep {
    struct query query;
    struct box box;
    int64_t length[2];
    int direction[2];
    int64_t ticks;
    int64_t first_moment, last_moment; /* of this stretch */
    struct box searched;               /* the stretch before */
    size_t seen;                       /* entries that were not in that one too */
};

ALWAYS_INLINE int64_t moment_of_step(const struct sweep *sweep, enum axis axis, int64_t step)
{
    /* Which case it is cannot be predicted, so all are worked out. */
    const int64_t length = sweep->length[axis];
    const int64_t tick =
        tick_of_step((struct step_timing){0, MAX(length, 1), sweep->ticks}, MAX(step, 1));
    const int64_t moment = (int64_t)(2 * (uint64_t)tick - (axis == X));
    return (moment & -(int64_t)(step > 0) & NEVER) | (NEVER & -(int64_t)(step > length));
}

static struct box box_at(const struct sweep *sweep, int64_t moment)
{
    const struct step_timing x = {0, sweep->length[X] * sweep->direction[X], sweep->ticks};
    const struct step_timing y = {0, sweep->length[Y] * sweep->direction[Y], sweep->ticks};
    return box_shifted(sweep->box, pixels_after(x, (moment + 1) / 2), pixels_after(y, moment / 2));
}

static bool offer_if_met(struct item *item, void *context)
{
    struct entry *entry = entry_of(item);
    struct sweep *sweep = context;
    sweep->seen += !box_overlaps(entry->item.box, sweep->searched);
    int64_t enter = 0;
    int64_t leave = NEVER;
#pragma GCC unroll 2
    for (enum axis axis = X; axis <= Y; axis++) {
        /* Going backwards, the two depths are swapped. */
        const int64_t ahead = (int64_t)entry->item.box.hi[axis] - sweep->box.lo[axis];
        const int64_t behind = (int64_t)sweep->box.hi[axis] - entry->item.box.lo[axis];
        const int64_t swap = (ahead ^ behind) & sweep->direction[axis] >> 1;
        const int64_t reached = moment_of_step(sweep, axis, -(behind ^ swap));
        const int64_t cleared = moment_of_step(sweep, axis, (ahead ^ swap) + 1);
        enter = MAX(enter, reached);
        leave = MIN(leave, cleared);
    }
    if (((enter < leave) & (enter >= sweep->first_moment) & (enter <= sweep->last_moment)) &&
        query_wants(&sweep->query, entry)) {
        query_offer(
            &sweep->query,
            (struct vg3_hit){.id = entry->id, .rect = rect_of(entry->item.box), .distance = enter});
    }
    return true;
}

static void describe(const struct sweep *sweep, struct vg3_hit *hit)
{
    const int64_t moment = hit->distance;
    const enum axis axis = moment % 2 ? X : Y;
    const struct box before = box_at(sweep, MAX(moment - 1, 0));
    hit->side = moment > 0 ? side_struck(axis, sweep->direction[axis] > 0) : 0;
    hit->at = (struct vg3_point){before.lo[X], before.lo[Y]};
    hit->distance = vg3_square_root(
        distance_squared(hit->at, (struct vg3_point){sweep->box.lo[X], sweep->box.lo[Y]}));
}

/* Both ends of the way are within the limits. */
static int sweep_box(struct vg3_quadtree *tree, struct box box, int64_t x, int64_t y,
                     const struct vg3_filter *filter, struct vg3_hit *hits, int capacity)
{
    struct sweep sweep = {.box = box,
                          .searched = box,
                          .length = {llabs(x), llabs(y)},
                          .direction = {x < 0 ? -1 : 1, y < 0 ? -1 : 1},
                          .ticks = MAX(1, MAX(llabs(x), llabs(y)))};
    struct query *query = &sweep.query;
    if (!vg3_begin_query(query, tree, filter, hits, capacity)) {
        return -1;
    }
    /* Stretches much shorter than the box would see the same entries again and again. */
    const int64_t least = MAX(LEAST_STRETCH, MIN(box.hi[X] - box.lo[X], box.hi[Y] - box.lo[Y]));
    int64_t stretch = MAX(least, FIRST_STRETCH);
    for (int64_t tick = 0; tick < sweep.ticks && query->found < query->capacity;) {
        const int64_t end = MIN(tick + stretch, sweep.ticks);
        sweep.last_moment = 2 * end;
        sweep.seen = 0;
        const struct box last = box_at(&sweep, 2 * end);
        query_search(query, box_union(box, last), offer_if_met, &sweep);
        sweep.searched = box_union(box, last);
        stretch = sweep.seen > BUSY_STRETCH ? MAX(least, stretch / 2)
                  : sweep.seen <= 1         ? 2 * stretch
                                            : stretch;
        box = last;
        sweep.first_moment = 2 * end + 1;
        tick = end;
    }
    hits_sort(hits, query_kept(query));
    for (size_t at = 0; at < query_kept(query); at++) {
        describe(&sweep, &hits[at]);
    }
    return (int)query_kept(query);
}

int VG3_query_sweep(struct vg3_quadtree *qdtr, struct vg3_rect box, struct vg3_point offset,
                    const struct vg3_filter *filter, struct vg3_hit *hits, int capacity)
{
    struct vg3_rect end = box;
    if (!rect_is_valid(box, 0) || __builtin_add_overflow(box.x, offset.x, &end.x) ||
        __builtin_add_overflow(box.y, offset.y, &end.y) || !rect_is_valid(end, 0)) {
        return vg3_refuse_rect("box", box);
    }
    return sweep_box(qdtr, box_of(box), offset.x, offset.y, filter, hits, capacity);
}

int VG3_query_ray(struct vg3_quadtree *qdtr, struct vg3_point from, struct vg3_point target,
                  const struct vg3_filter *filter, struct vg3_hit *hits, int capacity)
{
    if (!check_point("from", from) || !check_point("target", target)) {
        return -1;
    }
    return sweep_box(qdtr, box_around(from, 0), (int64_t)target.x - from.x,
                     (int64_t)target.y - from.y, filter, hits, capacity);
}
