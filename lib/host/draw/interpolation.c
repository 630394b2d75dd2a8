#include "host/draw/interpolation.h"

#include "host/base/allocate.h"

struct interpolation {
    int overhang;
    int reach;               /* of the last frame; no less than the overhang */
    struct seen_list before; /* what was in view before the last step */
    struct seen_list now;    /* what the last frame found */
    /* Until the world steps, `now` can become `before` with no second search. */
    bool is_now_reusable;
    uint64_t step_of_now;
    int behind;
};

struct interpolation *vg3_interpolation_new(int overhang)
{
    struct interpolation *interpolation = allocate_zeroed(sizeof *interpolation);
    if (interpolation) {
        interpolation->overhang = interpolation->reach = overhang;
    }
    return interpolation;
}

void vg3_interpolation_free(struct interpolation *interpolation)
{
    if (interpolation) {
        free(interpolation->before.items);
        free(interpolation->now.items);
        free(interpolation);
    }
}

void vg3_interpolation_remember(struct interpolation *interpolation, struct vg3_ofunc *world,
                                struct vg3_rect view)
{
    if (interpolation->is_now_reusable && interpolation->step_of_now == VG3_step_count(world)) {
        const struct seen_list spare = interpolation->before;
        interpolation->before = interpolation->now;
        interpolation->now = spare;
    } else {
        /* An instance for which there is no memory is drawn where it is. */
        vg3_find_near_view(&interpolation->before, world, view,
                           interpolation->reach + LONGEST_SMOOTH_MOVE);
    }
    interpolation->is_now_reusable = false;
}

void vg3_interpolation_forget(struct interpolation *interpolation)
{
    interpolation->before.count = 0;
    interpolation->is_now_reusable = false;
}

void vg3_interpolation_set_behind(struct interpolation *interpolation, int behind)
{
    interpolation->behind = behind;
}

bool vg3_interpolation_find_in_view(struct interpolation *interpolation, struct vg3_ofunc *world,
                                    struct vg3_rect view, int reach)
{
    const bool is_between_steps = interpolation->behind > 0;
    interpolation->reach = MAX(reach, interpolation->overhang);
    interpolation->is_now_reusable = is_between_steps; /* else its margin is too narrow */
    interpolation->step_of_now = VG3_step_count(world);
    return vg3_find_near_view(&interpolation->now, world, view,
                              interpolation->reach + (is_between_steps ? LONGEST_SMOOTH_MOVE : 0));
}

const struct seen_list *vg3_interpolation_in_view(const struct interpolation *interpolation)
{
    return &interpolation->now;
}

static inline int remaining(int distance, int behind)
{
    const int half = distance < 0 ? -WHOLE_STEP / 2 : WHOLE_STEP / 2;
    return (distance * behind + half) / WHOLE_STEP;
}

int vg3_interpolation_remaining(const struct interpolation *interpolation, int distance)
{
    return remaining(distance, interpolation->behind);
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
    const struct seen_list before = interpolation->before;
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

struct vg3_rect vg3_interpolation_rect(const struct interpolation *interpolation, unsigned int id,
                                       struct vg3_rect rect)
{
    const struct vg3_seen *before =
        interpolation->behind && interpolation->before.count
            ? bsearch(&id, interpolation->before.items, interpolation->before.count, sizeof *before,
                      compare_id_with_seen)
            : NULL;
    struct vg3_point move;
    if (before && find_move(&before->rect, &rect, &move)) {
        rect.x -= remaining(move.x, interpolation->behind);
        rect.y -= remaining(move.y, interpolation->behind);
    }
    return rect;
}
