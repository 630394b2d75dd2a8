/* The queries by brute force: every entry, and for a sweep every pixel of the way. */
#ifndef TESTS_SEARCH_H
#define TESTS_SEARCH_H

#include "../support/fixture.h"

/* The entries that a tree should show, oldest first. */
struct known_entry {
    const struct vg3_ofunc_object *objp;
    struct vg3_rect rect;
};

struct view {
    struct vg3_quadtree *tree;
    const struct known_entry *known_entries;
    int count;
};

/* Makes one query of a random kind, filter and capacity at `rect`, reaching up to `reach` pixels,
 * and fails the test unless it agrees with the view. */
void check_random_query(struct view view, struct dice *dice, struct vg3_rect rect, int reach);

/* The same with a given filter, which may be NULL. */
void check_any_query(struct view view, struct dice *dice, struct vg3_rect rect, int reach,
                     const struct vg3_filter *filter);

/* A box of 1 by 1 is also tried as a ray. */
void check_sweep(struct view view, struct vg3_rect box, struct vg3_point offset,
                 const struct vg3_filter *filter, int capacity);

#endif
