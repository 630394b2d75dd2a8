/* What the library must know of each ready-made response. motion/collision.c carries them out. */
#ifndef VG3_RESPONSES_H
#define VG3_RESPONSES_H

#include <stdbool.h>
#include <vgagames3.h>

static inline bool is_response(enum vg3_response response)
{
    return (unsigned)response <= VGAG3_TURN;
}

/* Whether a move must carry it out, even without an f_collision. */
static inline bool is_answer_to_move(enum vg3_response response)
{
    return response != VGAG3_CUSTOM && response != VGAG3_CROWD && response != VGAG3_GIVE_WAY;
}

/* Whether it matters which of the two is the first. */
static inline bool depends_on_order(enum vg3_response response)
{
    return response == VGAG3_ONE_WAY || response == VGAG3_PUSH || response == VGAG3_DESTROY_FIRST ||
           response == VGAG3_DESTROY_SECOND || response == VGAG3_GIVE_WAY;
}

/* Whether it blocks from every side, as probes, fits and pushing see it. */
static inline bool is_solid_response(enum vg3_response response)
{
    return response == VGAG3_CUSTOM || response == VGAG3_BOUNCE || response == VGAG3_SLIDE ||
           response == VGAG3_STOP || response == VGAG3_PUSH || response == VGAG3_TURN;
}

/* Whether it is sure to move or free no other instance. */
static inline bool changes_only_mover(enum vg3_response response)
{
    return response == VGAG3_BOUNCE || response == VGAG3_SLIDE || response == VGAG3_STOP ||
           response == VGAG3_PASS || response == VGAG3_ONE_WAY || response == VGAG3_CROWD ||
           response == VGAG3_GIVE_WAY || response == VGAG3_TURN;
}

#endif
