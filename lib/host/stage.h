/* The present level, and going from one to the next. */
#ifndef VG3_HOST_STAGE_H
#define VG3_HOST_STAGE_H

#include <vg3obj-host.h>

struct stage {
    struct vg3_level *level;             /* or NULL */
    char name[VGAG3_MAX_LEVEL_NAME + 1]; /* a copy of what the world says */
    char *first_path;                    /* of the level named "", or NULL */
};

/* Starts the level that VG3_game_goto asked for, if it did. */
int vg3_stage_advance(struct vg3_game *game);

/* Frees every instance. */
void vg3_stage_clear(struct vg3_game *game);

void vg3_stage_free(struct stage *stage);

#endif
