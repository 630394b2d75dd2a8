/* Rays and swept boxes.
 *
 * The way has as many ticks as its longer axis has pixels. In each tick one axis steps first, at
 * the moment 2t - 1, and the other second, at 2t; moment 0 is the start. As in a move, x is first,
 * and each step comes as late as it can. A ray that goes up takes the steps of the opposite ray
 * backwards, so that sight is mutual: y is first, and each step comes as early as it can. */
#include "core/base/maths.h"
#include "core/base/step_timing.h"
#include "core/query/query.h"

enum {
    LONGEST_LINE = 1 << 28,
    FIRST_STRETCH = 96,
    LEAST_STRETCH = 16,
    BUSY_STRETCH = 10,
    SHORT_STRETCH_COST = 4 /* of a stretch that a crowd has kept short, in entries seen in vain */
};

#define NEVER INT64_MAX

/* An edge of a box is named by its offset in the struct, so that picking one takes no branch. */
static size_t edge_of(enum axis axis, bool is_high)
{
    return is_high * offsetof(struct box, hi) + axis * sizeof(int32_t);
}

ALWAYS_INLINE int64_t edge_at(const struct box *box, size_t edge)
{
    return *(const int32_t *)((const char *)box + edge);
}

/* The way as a straight line, which rules out most boxes cheaply. */
struct line {
    int64_t offset[2];    /* 0 if products with it could overflow */
    size_t corners[2][2]; /* for `aside`: by side, their edges */
    int64_t least, most;  /* of `aside`, for the pixels of the way */
    /* On the longer axis: the edge that is met first, the swept box's front, and 2 or -2. */
    size_t near_edge;
    int64_t front, forwards;
};

struct sweep {
    struct query query;
    struct box box;
    int64_t length[2];
    int direction[2];
    int64_t ticks;
    struct line line;
    enum axis first_axis;
    int64_t head_start; /* the remainder of both axes at the start */

    /* What is first met in these moments counts. They end at the worst hit, once there are enough.
     */
    int64_t first_moment;
    struct score last;
    struct box area;     /* that is being searched */
    struct box searched; /* the stretch before */
    size_t new_entries;  /* that were not in that one too */
};

/* From the first moment of something until the first one after it. */
struct moments {
    int64_t enter, leave;
};

ALWAYS_INLINE int64_t moment_of_step(const struct sweep *sweep, enum axis axis, int64_t step)
{
    /* Which case it is cannot be predicted, so all are worked out. */
    const int64_t length = sweep->length[axis];
    const int64_t tick = tick_of_step(
        (struct step_timing){sweep->head_start, MAX(length, 1), sweep->ticks}, MAX(step, 1));
    const int64_t moment = (int64_t)(2 * (uint64_t)tick - (axis == sweep->first_axis));
    return (moment & -(int64_t)(step > 0) & NEVER) | (NEVER & -(int64_t)(step > length));
}

ALWAYS_INLINE int32_t offset_at(const struct sweep *sweep, enum axis axis, int64_t moment)
{
    const struct step_timing timing = {sweep->head_start, sweep->length[axis], sweep->ticks};
    return sweep->direction[axis] *
           pixels_after(timing, (moment + (axis == sweep->first_axis)) >> 1);
}

ALWAYS_INLINE struct box box_at(const struct sweep *sweep, int64_t moment)
{
    return box_shifted(sweep->box, offset_at(sweep, X, moment), offset_at(sweep, Y, moment));
}

/* When the swept box overlaps another. It never does unless `enter` is before `leave`. */
ALWAYS_INLINE struct moments moments_in(const struct sweep *sweep, const struct box *box)
{
    struct moments moments = {0, NEVER};
#pragma GCC unroll 2
    for (enum axis axis = X; axis <= Y; axis++) {
        /* Going backwards, the two depths are swapped. */
        const int64_t ahead = (int64_t)box->hi[axis] - sweep->box.lo[axis];
        const int64_t behind = (int64_t)sweep->box.hi[axis] - box->lo[axis];
        const int64_t swap = (ahead ^ behind) & sweep->direction[axis] >> 1;
        const int64_t reached = moment_of_step(sweep, axis, -(behind ^ swap));
        const int64_t cleared = moment_of_step(sweep, axis, (ahead ^ swap) + 1);
        moments.enter = MAX(moments.enter, reached);
        moments.leave = MIN(moments.leave, cleared);
    }
    return moments;
}

ALWAYS_INLINE int64_t moment_of_box(const struct box *box, void *context)
{
    const struct sweep *sweep = context;
    if (!vec4_overlaps(box, vec4_load(&sweep->area))) {
        return NEVER;
    }
    const struct moments moments = moments_in(sweep, box);
    return moments.enter < moments.leave ? moments.enter : NEVER;
}

/* The earliest moment from `first` to `last` in which the swept box overlaps a shape, or NEVER. */
static int64_t moment_of_shape(const struct sweep *sweep, const struct shape *shape, int64_t first,
                               int64_t last)
{
    if (first == last) {
        return shape_overlaps(*shape, box_at(sweep, first)) ? first : NEVER;
    }
    if (!may_meet(*shape, box_union(box_at(sweep, first), box_at(sweep, last)))) {
        return NEVER;
    }
    const int64_t middle = first + (last - first) / 2;
    const int64_t early = moment_of_shape(sweep, shape, first, middle);
    return early != NEVER ? early : moment_of_shape(sweep, shape, middle + 1, last);
}

static bool offer_if_met(struct item *item, void *context)
{
    struct entry *entry = entry_of(item);
    struct sweep *sweep = context;
    struct query *query = &sweep->query;
    const struct moments moments = moments_in(sweep, &item->box);
    /* An entry counts in the stretch in which its box is reached, however late its shape is. */
    if (!((moments.enter < moments.leave) & (moments.enter >= sweep->first_moment) &
          (moments.enter <= sweep->last.distance)) ||
        !query_wants(query, entry)) {
        return query_goes_on(query);
    }
    int64_t moment = moments.enter;
    if (!query_sees_box(query, entry)) {
        const struct shape shape = query_shape(query, entry);
        moment = moment_of_shape(sweep, &shape, moment, MIN(moments.leave - 1, 2 * sweep->ticks));
    }
    if (moment != NEVER) {
        query_offer(query, entry, moment);
        if (query->found >= query->capacity && query->hits->distance <= sweep->last.distance) {
            sweep->last = (struct score){query->hits->distance, query->hits->id};
        }
    }
    return query_goes_on(query);
}

/* How far to one side of the way's line a corner of a box is, times the line's length. Side 0 takes
 * the corner for which that is least, and side 1 the opposite one. */
ALWAYS_INLINE int64_t aside(const struct line *line, const struct box *box, size_t side)
{
    return edge_at(box, line->corners[side][X]) * line->offset[Y] -
           edge_at(box, line->corners[side][Y]) * line->offset[X];
}

/* Is called once `direction` and `length` are known. */
static void set_line(struct sweep *sweep)
{
    struct line *line = &sweep->line;
    const bool is_right = sweep->direction[X] > 0, is_down = sweep->direction[Y] > 0;
    const bool is_short = sweep->ticks < LONGEST_LINE;
    line->offset[X] = is_short ? sweep->direction[X] * sweep->length[X] : 0;
    line->offset[Y] = is_short ? sweep->direction[Y] * sweep->length[Y] : 0;
    line->corners[0][X] = edge_of(X, !is_down);
    line->corners[0][Y] = edge_of(Y, is_right);
    line->corners[1][X] = edge_of(X, is_down);
    line->corners[1][Y] = edge_of(Y, !is_right);
    /* The steps stay within 2 pixels of the line. */
    const int64_t margin = 2 * (sweep->length[X] + sweep->length[Y]);
    line->least = aside(line, &sweep->box, 0) - margin;
    line->most = aside(line, &sweep->box, 1) + margin;
    const enum axis longer = sweep->length[X] < sweep->length[Y] ? Y : X;
    line->near_edge = edge_of(longer, sweep->direction[longer] < 0);
    line->forwards = 2 * (int64_t)sweep->direction[longer];
    line->front = edge_at(&sweep->box, edge_of(longer, sweep->direction[longer] > 0));
}

/* A moment before which a box is not met. It takes no division, unlike the exact one. */
ALWAYS_INLINE int64_t earliest_moment(const struct box *box, void *context)
{
    const struct line *line = &((const struct sweep *)context)->line;
    const bool is_off = (aside(line, box, 0) > line->most) | (aside(line, box, 1) < line->least);
    const int64_t moment = (edge_at(box, line->near_edge) - line->front) * line->forwards - 1;
    return moment + ((int64_t)is_off << 40);
}

static bool count_and_offer(struct item *item, void *context)
{
    struct sweep *sweep = context;
    sweep->new_entries += !box_overlaps(item->box, sweep->searched);
    return offer_if_met(item, sweep);
}

/* Searches `area`. Returns false if the query has given up. */
static bool search_stretch(struct sweep *sweep)
{
    struct query *query = &sweep->query;
    struct item_list list;
    sweep->new_entries = 0;
    if (!query_list(query, &sweep->area, &list)) {
        return query_search(query, &sweep->area, count_and_offer, sweep);
    }
    visit_best_first(query, &list, earliest_moment, &sweep->last.distance, offer_if_met, sweep);
    for (size_t at = 0; query->found < query->capacity && at < list.count; at++) {
        sweep->new_entries += !vec4_overlaps(&list.items[at]->box, vec4_load(&sweep->searched));
    }
    return query->seen <= query->seen_limit;
}

/* Searches the way from the front, in stretches that grow in empty space and shrink in a crowd. */
static void search_stretches(struct sweep *sweep)
{
    struct query *query = &sweep->query;
    const struct box box = sweep->box;
    vec4 done = {0}; /* the offset after the last stretch */
    /* Stretches much shorter than the box would see the same entries again and again. */
    const int64_t least = MAX(LEAST_STRETCH, MIN(box.hi[X] - box.lo[X], box.hi[Y] - box.lo[Y]));
    int64_t stretch = MAX(least, FIRST_STRETCH);
    set_line(sweep);
    for (int64_t tick = 0; tick < sweep->ticks;) {
        tick = MIN(tick + stretch, sweep->ticks);
        sweep->last = (struct score){2 * tick, UINT32_MAX};
        const vec4 offset =
            vec4_offset(offset_at(sweep, X, 2 * tick), offset_at(sweep, Y, 2 * tick));
        vec4_store(&sweep->area, vec4_swept(vec4_of(box) + done, offset - done));
        if (!search_stretch(sweep) ||
            (query->found >= query->capacity && query->hits->distance <= 2 * tick)) {
            return;
        }
        sweep->searched = sweep->area;
        query->selection->waste += sweep->new_entries > 1 ? SHORT_STRETCH_COST : 0;
        stretch = sweep->new_entries > BUSY_STRETCH ? MAX(least, stretch / 2)
                  : sweep->new_entries <= 1         ? 2 * stretch
                                                    : stretch;
        done = offset;
        sweep->first_moment = 2 * tick + 1;
    }
}

static void search_way(struct sweep *sweep)
{
    struct query *query = &sweep->query;
    sweep->first_moment = 0;
    sweep->searched = sweep->box;
    if (!query->selection) {
        return;
    }
    if (query->way == THROUGH_LAYERS) {
        search_stretches(sweep);
        return;
    }
    sweep->last = (struct score){2 * sweep->ticks, UINT32_MAX};
    sweep->area = box_union(sweep->box, box_at(sweep, 2 * sweep->ticks));
    if (query->way == THROUGH_INDEX) {
        box_tree_search_best(&query->selection->holder->index, moment_of_box, &sweep->last,
                             offer_if_met, sweep);
    } else {
        query_search(query, &sweep->area, offer_if_met, sweep);
    }
}

/* Offers the cells of a row from one column to another, in the order of the way. */
static __attribute__((noinline)) void search_row(struct sweep *sweep, const struct grid *grid,
                                                 int32_t row, int32_t left, int32_t right)
{
    const uint16_t *kinds = &grid->cells[(size_t)row * (size_t)grid->view.columns];
    const bool is_rightwards = sweep->direction[X] > 0;
    for (int32_t column = is_rightwards ? left : right; left <= column && column <= right;
         column += sweep->direction[X]) {
        if (!kinds[column]) {
            continue;
        }
        struct entry entry;
        fill_cell_entry(&entry, grid, column, row);
        if (is_rightwards ? entry.item.box.lo[X] > sweep->area.hi[X]
                          : entry.item.box.hi[X] < sweep->area.lo[X]) {
            return;
        }
        const int64_t before = sweep->last.distance;
        offer_if_met(&entry.item, sweep);
        if (sweep->last.distance < before) {
            sweep->area = box_union(sweep->box, box_at(sweep, sweep->last.distance));
        }
    }
}

/* How many steps down or up the way takes within `area`. */
static int64_t steps_in_area(const struct sweep *sweep)
{
    return (int64_t)sweep->area.hi[Y] - sweep->area.lo[Y] - (sweep->box.hi[Y] - sweep->box.lo[Y]);
}

/* Goes through a grid row by row, and in each only through the cells near the way. `area` shrinks
 * to the way up to the worst hit. */
ALWAYS_INLINE void search_grid(struct sweep *sweep, const struct grid *grid, bool is_rightwards)
{
    enum { FRACTION = 30 };
    const struct box box = sweep->box;
    const struct box reach = box_common(grid->box, sweep->area);
    const bool is_down = sweep->direction[Y] > 0;
    const int32_t height = cell_side(grid, Y);
    /* The pixels along for one down or up, rounded down. */
    const uint64_t slope =
        ((uint64_t)sweep->length[X] << FRACTION) / (uint64_t)MAX(sweep->length[Y], 1);
    int32_t row = cell_of_pixel(grid, Y, is_down ? reach.lo[Y] : reach.hi[Y]);
    /* The steps down or up between which the box is in the row. If y steps first, x lags by one. */
    const int64_t lag = sweep->first_axis == Y;
    int64_t first = (is_down ? (int64_t)pixel_of_cell(grid, Y, row) - box.hi[Y]
                             : (int64_t)box.lo[Y] - pixel_of_cell(grid, Y, row + 1) + 1) -
                    lag;
    const int64_t stay = (int64_t)height + box.hi[Y] - box.lo[Y];
    int64_t last = MIN(steps_in_area(sweep) - lag,
                       first + (int64_t)(is_down ? grid->view.rows - 1 - row : row) * height);
    for (; first <= last; first += height, row += sweep->direction[Y]) {
        const uint64_t end = (uint64_t)MIN(first + stay, sweep->length[Y] + 1);
        const int64_t near = (int64_t)((uint64_t)MAX(first, 0) * slope >> FRACTION) - 1;
        const int64_t far = (int64_t)(end * (slope + 1) >> FRACTION) + 2;
        const int64_t left = MAX(box.lo[X] + (is_rightwards ? near : -far), reach.lo[X]);
        const int64_t right = MIN(box.hi[X] + (is_rightwards ? far : -near), reach.hi[X]);
        if (UNLIKELY(left > right)) {
            continue;
        }
        const int32_t from = cell_of_pixel(grid, X, (int32_t)left);
        const int32_t to = cell_of_pixel(grid, X, (int32_t)right);
        if (!are_cells_empty(&grid->cells[row * grid->view.columns + from], (size_t)(to - from))) {
            search_row(sweep, grid, row, from, to);
            last = MIN(last, steps_in_area(sweep) - lag);
        }
    }
}

static bool search_grid_item(struct item *item, void *context)
{
    struct sweep *sweep = context;
    /* The area shrinks with each hit. */
    if (box_overlaps(item->box, sweep->area)) {
        sweep->direction[X] > 0 ? search_grid(sweep, grid_of_item(item), true)
                                : search_grid(sweep, grid_of_item(item), false);
    }
    return true;
}

static __attribute__((noinline)) void search_cells(struct sweep *sweep)
{
    const struct query *query = &sweep->query;
    sweep->first_moment = 0;
    sweep->last.distance =
        query->found >= query->capacity ? query->hits->distance : 2 * sweep->ticks;
    sweep->area = box_union(sweep->box, box_at(sweep, sweep->last.distance));
    visit_grids(query->tree, &sweep->area, search_grid_item, sweep);
}

static void describe(const struct sweep *sweep, struct vg3_hit *hit)
{
    const int64_t moment = hit->distance;
    const enum axis axis = moment % 2 ? sweep->first_axis : across(sweep->first_axis);
    const struct box before = box_at(sweep, MAX(moment - 1, 0));
    hit->side = moment > 0 ? side_struck(axis, sweep->direction[axis] > 0) : 0;
    hit->at = (struct vg3_point){before.lo[X], before.lo[Y]};
    hit->distance = vg3_square_root(
        distance_squared(hit->at, (struct vg3_point){sweep->box.lo[X], sweep->box.lo[Y]}));
}

/* For a sweep whose query has begun. Both ends of the way are within the limits. */
static int sweep_box(struct sweep *sweep, struct box box, int64_t x, int64_t y, bool is_backwards)
{
    struct query *query = &sweep->query;
    if (query->capacity == 0) {
        return 0;
    }
    sweep->box = box;
    sweep->length[X] = llabs(x);
    sweep->length[Y] = llabs(y);
    sweep->direction[X] = x < 0 ? -1 : 1;
    sweep->direction[Y] = y < 0 ? -1 : 1;
    sweep->ticks = MAX(1, MAX(llabs(x), llabs(y)));
    sweep->first_axis = is_backwards ? Y : X;
    sweep->head_start = is_backwards ? sweep->ticks - 1 : 0;
    do {
        search_way(sweep);
    } while (query_must_repeat(query, query_kept(query)));
    if (query_wants_cells(query)) {
        search_cells(sweep);
    }
    hits_sort(query->hits, query_kept(query));
    for (size_t at = 0; at < query_kept(query); at++) {
        describe(sweep, &query->hits[at]);
    }
    return (int)query_kept(query);
}

int VG3_query_sweep(struct vg3_quadtree *qdtr, struct vg3_rect box, struct vg3_point offset,
                    const struct vg3_filter *filter, struct vg3_hit *hits, int capacity)
{
    struct sweep sweep;
    struct vg3_rect end = box;
    if (!rect_is_valid(box, 0) || __builtin_add_overflow(box.x, offset.x, &end.x) ||
        __builtin_add_overflow(box.y, offset.y, &end.y) || !rect_is_valid(end, 0)) {
        return vg3_refuse_rect("box", box);
    }
    if (!begin_query(&sweep.query, FOR_BEST, qdtr, filter, hits, capacity)) {
        return -1;
    }
    return sweep_box(&sweep, box_of(box), offset.x, offset.y, false);
}

int VG3_query_ray(struct vg3_quadtree *qdtr, struct vg3_point from, struct vg3_point target,
                  const struct vg3_filter *filter, struct vg3_hit *hits, int capacity)
{
    struct sweep sweep;
    if (!check_point("from", from) || !check_point("target", target) ||
        !begin_query(&sweep.query, FOR_BEST, qdtr, filter, hits, capacity)) {
        return -1;
    }
    return sweep_box(&sweep, box_of_pixel(from), (int64_t)target.x - from.x,
                     (int64_t)target.y - from.y, target.y < from.y);
}
