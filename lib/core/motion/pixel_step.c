#include "core/motion/pixel_step.h"

#include "common/heap.h"

static bool ranks_before(const struct obstacle *a, const struct obstacle *b)
{
    return a->rank < b->rank;
}

DEFINE_HEAP(obstacles, struct obstacle, ranks_before)

void vg3_sort_obstacles(const struct move *move, struct obstacle *obstacles, size_t count, int side)
{
    for (size_t at = 0; at < count; at++) {
        obstacles[at].rank =
            side ? contact_rank(obstacles[at].shape, obstacles[at].id, move->box, side)
                 : obstacles[at].id;
    }
    obstacles_sort(obstacles, count);
}

int vg3_finish_step(struct move *move, int side, bool *is_taken)
{
    return finish_step(move, side, is_taken);
}

int vg3_attempt_step(struct move *move, int side, bool *is_taken)
{
    move->may_push = true;
    return vg3_finish_step(move, side, is_taken);
}
