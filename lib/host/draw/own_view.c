#include "host/draw/own_view.h"

#include "common/macros.h"

static struct vg3_rect rect_around(struct vg3_rect first, struct vg3_rect second)
{
    const int left = MIN(first.x, second.x);
    const int top = MIN(first.y, second.y);
    return (struct vg3_rect){left, top, MAX(first.x + first.w, second.x + second.w) - left,
                             MAX(first.y + first.h, second.y + second.h) - top};
}

/* Returns the first view that is only for some players, one of whom is in `players`, or -1. */
static int main_view_of(const struct vg3_camera *const all[VGAG3_VIEWS], unsigned int players)
{
    for (int number = 0; number < VGAG3_VIEWS; number++) {
        if (all[number] && !all[number]->minimap && all[number]->players & players) {
            return number;
        }
    }
    return -1;
}

static bool is_others(const struct vg3_camera *camera, int seat)
{
    return camera && camera->players && !(camera->players >> seat & 1);
}

bool vg3_own_view_fit(const struct vg3_camera *const all[VGAG3_VIEWS], int seat, int number,
                      struct vg3_camera *fitted)
{
    /* A player who has no view watches the first who has one. */
    const int own = main_view_of(all, 1U << seat);
    const int shown = own >= 0 ? own : main_view_of(all, ~0U);
    if (number != shown) {
        return !is_others(all[number], seat) || (number == 0 && shown < 0);
    }
    for (int other = 0; other < VGAG3_VIEWS; other++) {
        if (is_others(all[other], seat) && !all[other]->minimap) {
            fitted->screen = rect_around(fitted->screen, all[other]->screen);
        }
    }
    fitted->players = 0; /* so that the pointer goes by it */
    return true;
}
