/* What the library must know of each ready-made response. motion/collision.c carries them out. */
#ifndef VG3_RESPONSES_H
#define VG3_RESPONSES_H

#include <stdbool.h>
#include <vgagames3.h>

static inline bool is_response(enum vg3_response response)
{
    return (unsigned)response <= VGAG3_DESTROY_BOTH;
}

/* Whether it blocks from every side, as probes, fits and pushing see it. */
static inline bool is_solid_response(enum vg3_response response)
{
    return response == VGAG3_CUSTOM || response == VGAG3_BOUNCE || response == VGAG3_SLIDE ||
           response == VGAG3_STOP || response == VGAG3_PUSH;
}

/* Whether it is sure to move or free no other instance. */
static inline bool changes_only_mover(enum vg3_response response)
{
    return response == VGAG3_BOUNCE || response == VGAG3_SLIDE || response == VGAG3_STOP ||
           response == VGAG3_PASS || response == VGAG3_ONE_WAY;
}

#endif
