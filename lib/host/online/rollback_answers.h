/* The server's answers to the steps that use slots, while they wait to be sent or played. */
#ifndef VG3_HOST_ROLLBACK_ANSWERS_H
#define VG3_HOST_ROLLBACK_ANSWERS_H

#include "host/online/rollback_transfer.h"

/* All zero is an empty one. Below, `steps` is how many are settled. */
struct answers {
    ARRAY(struct buffer); /* in the order of their steps */
    size_t size;          /* of all their bytes */
    struct buffer taken;
    uint64_t answered; /* the steps up to which they have come */
    bool is_needed;    /* the last settled step has used a slot, and its answer is still to play */
};

void vg3_answers_free(struct answers *answers);

/* On the server, after each settled step. */
int vg3_answers_write(struct answers *answers, struct vg3_game *game, uint64_t steps,
                      bool has_used_slots);
bool vg3_answers_take(struct answers *answers, struct span *answer);

/* On another machine. */
int vg3_answers_give(struct answers *answers, struct span answer);
bool vg3_answers_are_due(const struct answers *answers, uint64_t steps);

/* Plays the one that is due. It fails if only one of the two machines has used a slot. */
int vg3_answers_play(struct answers *answers, struct vg3_game *game, struct vg3_session *session,
                     uint64_t steps);

#endif
