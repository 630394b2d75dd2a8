#include "host/draw/interpolation.h"

#include "host/base/allocate.h"
#include "host/draw/fractions.h"

/* What was in a view at one moment. */
struct sighting {
    struct seen_list list;
    ARRAY(struct fraction) fractions; /* of each, if the interpolation has fractions */
};

struct view_history {
    struct sighting before; /* before the last step */
    struct sighting now;    /* what the last frame found */
    /* Until the world steps, `now` can become `before` with no second search. */
    bool is_now_reusable;
    uint64_t step_of_now;
};

struct interpolation {
    int overhang;
    int reach; /* of the last frame; no less than the overhang */
    int behind;
    bool has_fractions;
    struct view_history views[VGAG3_VIEWS];
    struct view_history *view; /* the selected one */
    double scale;
};

struct interpolation *vg3_interpolation_new(int overhang, bool has_fractions)
{
    struct interpolation *interpolation = allocate_zeroed(sizeof *interpolation);
    if (interpolation) {
        interpolation->overhang = interpolation->reach = overhang;
        interpolation->has_fractions = has_fractions;
        vg3_interpolation_select(interpolation, 0, 1);
    }
    return interpolation;
}

void vg3_interpolation_free(struct interpolation *interpolation)
{
    for (int number = 0; interpolation && number < VGAG3_VIEWS; number++) {
        const struct view_history *view = &interpolation->views[number];
        free(view->before.list.items);
        free(view->before.fractions.items);
        free(view->now.list.items);
        free(view->now.fractions.items);
    }
    free(interpolation);
}

void vg3_interpolation_select(struct interpolation *interpolation, int view, double scale)
{
    interpolation->view = &interpolation->views[view];
    interpolation->scale = scale;
}

static bool look(const struct interpolation *interpolation, struct sighting *sighting,
                 struct vg3_ofunc *world, struct vg3_rect area, int margin)
{
    const bool is_complete = vg3_find_near_view(&sighting->list, world, area, margin);
    if (interpolation->has_fractions && sighting->list.count > 0) {
        if (!ARRAY_RESERVE(sighting->fractions, sighting->list.count)) {
            sighting->list.count = 0;
            return false;
        }
        vg3_find_fractions(world, &sighting->list, sighting->fractions.items);
    }
    return is_complete;
}

void vg3_interpolation_remember(struct interpolation *interpolation, struct vg3_ofunc *world,
                                struct vg3_rect view)
{
    struct view_history *history = interpolation->view;
    if (view.w == 0) {
        history->before.list.count = 0;
    } else if (history->is_now_reusable && history->step_of_now == VG3_step_count(world)) {
        const struct sighting spare = history->before;
        history->before = history->now;
        history->now = spare;
    } else {
        /* An instance for which there is no memory is drawn where it is. */
        look(interpolation, &history->before, world, view,
             interpolation->reach + LONGEST_SMOOTH_MOVE);
    }
    history->is_now_reusable = false;
}

void vg3_interpolation_forget(struct interpolation *interpolation)
{
    for (int number = 0; number < VGAG3_VIEWS; number++) {
        interpolation->views[number].before.list.count = 0;
        interpolation->views[number].is_now_reusable = false;
    }
}

void vg3_interpolation_set_behind(struct interpolation *interpolation, int behind)
{
    interpolation->behind = behind;
}

double vg3_interpolation_behind(const struct interpolation *interpolation)
{
    return (double)interpolation->behind / WHOLE_STEP;
}

bool vg3_interpolation_has_fractions(const struct interpolation *interpolation)
{
    return interpolation->has_fractions;
}

bool vg3_interpolation_find_in_view(struct interpolation *interpolation, struct vg3_ofunc *world,
                                    struct vg3_rect view, int reach)
{
    struct view_history *history = interpolation->view;
    const bool is_between_steps = interpolation->behind > 0;
    interpolation->reach = MAX(reach, interpolation->overhang);
    history->is_now_reusable = is_between_steps; /* else its margin is too narrow */
    history->step_of_now = VG3_step_count(world);
    const int furthest_shift = (is_between_steps ? LONGEST_SMOOTH_MOVE : 0) +
                               (interpolation->has_fractions ? LARGEST_FRACTION : 0);
    return look(interpolation, &history->now, world, view, interpolation->reach + furthest_shift);
}

const struct seen_list *vg3_interpolation_in_view(const struct interpolation *interpolation)
{
    return &interpolation->view->now.list;
}

static inline int remaining(int distance, int behind)
{
    const int half = distance < 0 ? -WHOLE_STEP / 2 : WHOLE_STEP / 2;
    return (distance * behind + half) / WHOLE_STEP;
}

/* Returns the move of the edge that moved less, so that crouching or growing does not count. */
static int64_t move_of(int from, int from_length, int to, int to_length)
{
    const int64_t near_edge = (int64_t)to - from;
    const int64_t far_edge = near_edge + to_length - from_length;
    if (LIKELY(to_length == from_length)) {
        return near_edge;
    }
    if ((near_edge < 0) != (far_edge < 0)) {
        return 0;
    }
    return llabs(near_edge) < llabs(far_edge) ? near_edge : far_edge;
}

/* Returns false for a teleport, and if either is no rectangle. */
ALWAYS_INLINE bool find_move(const struct vg3_rect *from, const struct vg3_rect *to,
                             struct vg3_point *move)
{
    const int64_t across = move_of(from->x, from->w, to->x, to->w);
    const int64_t down = move_of(from->y, from->h, to->y, to->h);
    *move = (struct vg3_point){(int)across, (int)down};
    return across >= -LONGEST_SMOOTH_MOVE && across <= LONGEST_SMOOTH_MOVE &&
           down >= -LONGEST_SMOOTH_MOVE && down <= LONGEST_SMOOTH_MOVE && from->w && to->w;
}

/* Both lists are in order of id, so one pass through them pairs them. */
void vg3_interpolation_find_lags(const struct interpolation *interpolation,
                                 const struct seen_list *list, struct lag *lags)
{
    int16_t by_move[2 * LONGEST_SMOOTH_MOVE + 1];
    for (int move = -LONGEST_SMOOTH_MOVE; move <= LONGEST_SMOOTH_MOVE; move++) {
        by_move[move + LONGEST_SMOOTH_MOVE] = (int16_t)remaining(move, interpolation->behind);
    }
    const struct seen_list now = *list;
    const struct seen_list before = interpolation->view->before.list;
    size_t next = 0; /* in `before` */
    for (size_t at = 0; at < now.count; at++) {
        while (next < before.count && UNLIKELY(before.items[next].id < now.items[at].id)) {
            next++;
        }
        struct vg3_point move;
        if (LIKELY(next < before.count && before.items[next].id == now.items[at].id &&
                   find_move(&before.items[next++].rect, &now.items[at].rect, &move))) {
            lags[at] = (struct lag){by_move[move.x + LONGEST_SMOOTH_MOVE],
                                    by_move[move.y + LONGEST_SMOOTH_MOVE]};
        } else {
            lags[at] = (struct lag){0, 0};
        }
    }
}

static int compare_id_with_seen(const void *id, const void *seen)
{
    const unsigned int wanted = *(const unsigned int *)id;
    const unsigned int found = ((const struct vg3_seen *)seen)->id;
    return (wanted > found) - (wanted < found);
}

static const struct vg3_seen *find_before(const struct interpolation *interpolation,
                                          unsigned int id)
{
    const struct seen_list *list = &interpolation->view->before.list;
    return interpolation->behind && list->count
               ? bsearch(&id, list->items, list->count, sizeof *list->items, compare_id_with_seen)
               : NULL;
}

struct vg3_rect vg3_interpolation_rect(const struct interpolation *interpolation, unsigned int id,
                                       struct vg3_rect rect)
{
    const struct vg3_seen *before = find_before(interpolation, id);
    struct vg3_point move;
    if (before && find_move(&before->rect, &rect, &move)) {
        rect.x -= remaining(move.x, interpolation->behind);
        rect.y -= remaining(move.y, interpolation->behind);
    }
    return rect;
}

/* Rounds a place on the axis along which a mover is faster, by sliding it along its way, and only
 * then on the other. So both step at the same moment. */
static void round_along(double *fast, double *slow, double fast_speed, double slow_speed,
                        double scale)
{
    const double rounded = round_to_scale(*fast, scale);
    *slow = round_to_scale(
        *slow + (fast_speed != 0 ? (rounded - *fast) * slow_speed / fast_speed : 0), scale);
    *fast = rounded;
}

/* `before` may be NULL. */
static struct fine_point fine_shift(const struct interpolation *interpolation,
                                    const struct vg3_seen *before, const struct vg3_rect *rect,
                                    struct fraction now)
{
    const struct sighting *earlier = &interpolation->view->before;
    struct fine_point place = {rect->x + (double)now.x / VGAG3_PIXEL,
                               rect->y + (double)now.y / VGAG3_PIXEL};
    struct vg3_point move;
    if (before && find_move(&before->rect, rect, &move)) {
        const struct fraction *old = &earlier->fractions.items[before - earlier->list.items];
        const double behind = vg3_interpolation_behind(interpolation);
        place.x -= (move.x + (double)(now.x - old->x) / VGAG3_PIXEL) * behind;
        place.y -= (move.y + (double)(now.y - old->y) / VGAG3_PIXEL) * behind;
    }
    if (place.x == rect->x && place.y == rect->y && !now.vx && !now.vy) {
        return (struct fine_point){0, 0}; /* rounding would part it from its neighbours */
    }
    if (abs(now.vx) >= abs(now.vy)) {
        round_along(&place.x, &place.y, now.vx, now.vy, interpolation->scale);
    } else {
        round_along(&place.y, &place.x, now.vy, now.vx, interpolation->scale);
    }
    return (struct fine_point){place.x - rect->x, place.y - rect->y};
}

struct fine_point vg3_interpolation_fraction(const struct interpolation *interpolation,
                                             const struct vg3_ofunc_object *objp)
{
    const struct fraction now = vg3_fraction_of(interpolation->has_fractions ? objp : NULL);
    return (struct fine_point){(double)now.x / VGAG3_PIXEL, (double)now.y / VGAG3_PIXEL};
}

struct fine_point vg3_interpolation_shift(const struct interpolation *interpolation,
                                          const struct vg3_ofunc_object *objp)
{
    const struct vg3_rect rect = VG3_rect_of(objp);
    if (interpolation->has_fractions) {
        return fine_shift(interpolation, find_before(interpolation, objp->instanceid), &rect,
                          vg3_fraction_of(objp));
    }
    const struct vg3_rect drawn = vg3_interpolation_rect(interpolation, objp->instanceid, rect);
    return (struct fine_point){drawn.x - rect.x, drawn.y - rect.y};
}

void vg3_interpolation_find_shifts(const struct interpolation *interpolation,
                                   struct fine_point *shifts)
{
    const struct sighting *now = &interpolation->view->now;
    const struct seen_list *before = &interpolation->view->before.list;
    size_t next = 0; /* in `before` */
    for (size_t at = 0; at < now->list.count; at++) {
        const struct vg3_seen *seen = &now->list.items[at];
        while (next < before->count && before->items[next].id < seen->id) {
            next++;
        }
        const bool was_seen = next < before->count && before->items[next].id == seen->id;
        shifts[at] = fine_shift(interpolation, was_seen ? &before->items[next] : NULL, &seen->rect,
                                now->fractions.items[at]);
    }
}
