/* One step of one pixel: its contacts, in the order of doc/moves.md. It is inlined into the
 * stepper, as every collision goes through it. */
#ifndef VG3_PIXEL_STEP_H
#define VG3_PIXEL_STEP_H

#include "core/motion/collision.h"
#include "core/motion/obstacles.h"

/* Sorts obstacles for a step that strikes `side`, or for side 0 oldest first. */
void vg3_sort_obstacles(const struct move *move, struct obstacle *obstacles, size_t count,
                        int side);

/* Brings the obstacles that overlap a box to the front, in the order of their reports: those of a
 * step that strikes `side`, or for side 0 those of the start. Returns where they end. */
ALWAYS_INLINE size_t sort_touching(const struct move *move, vec4 box, int side)
{
    const struct move_scratch *scratch = move->scratch;
    struct obstacle *obstacles = scratch->obstacles.items;
    size_t end = move->first_obstacle;
    for (size_t at = end; at < scratch->obstacles.count; at++) {
        if (vec4_overlaps(&obstacles[at].shape.box, box) && obstacles[at].id) {
            if (UNLIKELY(at != end)) {
                const struct obstacle other = obstacles[end];
                obstacles[end] = obstacles[at];
                obstacles[at] = other;
            }
            end++;
        }
    }
    if (UNLIKELY(end - move->first_obstacle > 1)) {
        vg3_sort_obstacles(move, obstacles + move->first_obstacle, end - move->first_obstacle,
                           side);
    }
    return end;
}

ALWAYS_INLINE enum meeting meeting_with(const struct move *move, struct obstacle *obstacle,
                                        int side)
{
    if (LIKELY(move->are_obstacles_current && are_boxes(&obstacle->shape) &&
               !vec4_overlaps(&obstacle->shape.box, vec4_load(&move->box)))) {
        return CONTACT;
    }
    return move->are_obstacles_current || vg3_refresh_obstacle(move, obstacle)
               ? shape_contact(&obstacle->shape, &move->box, side)
               : NO_CONTACT;
}

ALWAYS_INLINE void take_step(struct move *move, int side)
{
    vec4_store(&move->box, vec4_load(&move->box) + vec4_step(side));
    move->blocked = move->blocked_inside = 0;
}

/* Reports the contacts of a step that are left, and takes it unless one of them blocks it. */
ALWAYS_INLINE int finish_step(struct move *move, int side, bool *is_taken)
{
    const vec4 next = vec4_load(&move->box) + vec4_step(side);
    *is_taken = false;
    do {
        if (UNLIKELY(!has_searched(move, next))) {
            const struct box area = box_of_vec4(next);
            if (!vg3_find_obstacles(move, &area, SIZE_MAX)) {
                return -1;
            }
        }
        const size_t end = sort_touching(move, next, side);
        for (size_t at = move->first_obstacle; at < end && !move->active.needs_search; at++) {
            const enum meeting meeting =
                meeting_with(move, &move->scratch->obstacles.items[at], side);
            if (meeting != NO_CONTACT) {
                bool is_blocked = false;
                const int result =
                    vg3_report_collision(move, at, side, meeting == CONTACT_INSIDE, &is_blocked);
                if (result != GOING_ON || is_blocked) {
                    return result;
                }
            }
        }
    } while (move->active.needs_search);
    take_step(move, side);
    *is_taken = true;
    return GOING_ON;
}

/* The same for a new step. */
ALWAYS_INLINE int attempt_step(struct move *move, int side, bool *is_taken)
{
    move->may_push = true;
    return finish_step(move, side, is_taken);
}

/* These two are not inlined. */
int vg3_finish_step(struct move *move, int side, bool *is_taken);
int vg3_attempt_step(struct move *move, int side, bool *is_taken);

#endif
