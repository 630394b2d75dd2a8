/* Moving attachments to their parents. */
#ifndef VG3_FOLLOW_H
#define VG3_FOLLOW_H

#include "core/base/world_parts.h"

enum follow {
    FOLLOW_ALL,    /* each makes a move, even by nothing */
    FOLLOW_CHANGED /* only those whose targets have changed since that */
};

/* Moves attachments, and frees those whose parents are gone. */
void vg3_follow_parents(struct vg3_ofunc *world, void *vgame, enum follow which);

#endif
