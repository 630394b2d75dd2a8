/* Comparing the settled world with the other machines', and saying where they differ. */
#ifndef VG3_HOST_ROLLBACK_DIGESTS_H
#define VG3_HOST_ROLLBACK_DIGESTS_H

#include "host/online/rollback_inputs.h"
#include "host/session/session.h"

/* The digest of the world after so many settled steps. A small world has one for each step, and a
 * large one for every 64th. */
struct step_digest {
    uint64_t steps;
    struct vg3_digest digest;
};

struct digest_log;

/* The arguments must last as long as the result does. */
struct digest_log *vg3_digest_log_new(struct vg3_game *game, struct vg3_session *session,
                                      const struct input_table *inputs);
void vg3_digest_log_free(struct digest_log *log);

/* Call it after each settled step, with that step's input. It takes a digest if one is due. */
int vg3_digest_log_after_step(struct digest_log *log, uint64_t steps,
                              const struct step_input *last);

/* Call it when anything but a step has changed the settled world, and at the start. */
int vg3_digest_log_after_jump(struct digest_log *log, uint64_t steps,
                              const struct step_input *last);

bool vg3_digest_log_take(struct digest_log *log, struct step_digest *digest);
void vg3_digest_log_give(struct digest_log *log, int seat, const struct step_digest *digest);

bool vg3_digest_log_has_difference(const struct digest_log *log);

/* Writes a recording of the difference, sets the error and returns -1. It leaves the world at an
 * earlier step. */
int vg3_digest_log_report(struct digest_log *log);

#endif
