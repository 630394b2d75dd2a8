/* All that the server tells the other machines besides input: the state from which a joiner starts,
 * and its answers to the steps that use slots. Both are a count of settled steps, and then the same
 * things that a recording has between two steps. So the others follow the server as a replay does.
 */
#ifndef VG3_HOST_ROLLBACK_TRANSFER_H
#define VG3_HOST_ROLLBACK_TRANSFER_H

#include "host/online/rollback_inputs.h"
#include "host/saves/chunks.h"
#include "host/session/session.h"

/* Each starts with the count, in so many bytes. An answer with nothing else says that no step up to
 * there has one that is still to come. */
enum { TRANSFER_HEAD_SIZE = 8 };

/* `last` is the input of the last settled step. */
int vg3_snapshot_write(struct buffer *out, struct vg3_game *game, uint64_t steps,
                       const struct step_input *last);

/* The world is as it was after a failure. */
int vg3_snapshot_play(struct span bytes, struct vg3_game *game, struct vg3_session *session,
                      uint64_t *steps, struct step_input *last);

/* Call it when the slots have been served. */
int vg3_answer_write(struct buffer *out, struct vg3_game *game, uint64_t steps);
int vg3_answer_play(struct span bytes, struct vg3_game *game, struct vg3_session *session);

#endif
