/* The rule of a crowd, written out for one body at a time, which is compared with each other. */
#ifndef TESTS_MODEL_CROWD_H
#define TESTS_MODEL_CROWD_H

#include "../support/fixture.h"

enum { MODEL_BURIED = 1000 };

/* What the others overlap of one body. */
struct model_overlaps {
    int64_t sides[2][2];
    bool has_same_centre;
};

/* In 1/128 of its room, by axis and side; or each MODEL_BURIED. */
struct model_cover {
    int shares[2][2];
};

/* `is_firm` says that the other does not give way in turn. */
void model_add_overlap(struct model_overlaps *overlaps, struct vg3_rect own, struct vg3_rect other,
                       bool is_firm);

struct model_cover model_cover(const struct model_overlaps *overlaps, struct vg3_rect own);

/* A body's first VG3_move of a step, in a world that has no crowd pairs. */
int model_crowd_move(void *vgame, struct vg3_ofunc_object *objp, struct vg3_motion *motion,
                     struct model_cover cover);

#endif
