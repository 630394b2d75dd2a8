/* --check-rollback: each step of a local game first runs as an online guess would, and is rolled
 * back. If it then comes out differently, something outside the world has decided it. */
#ifndef VG3_HOST_ROLLBACK_CHECK_H
#define VG3_HOST_ROLLBACK_CHECK_H

#include <vg3obj-host.h>

struct rollback_check;

struct rollback_check *vg3_rollback_check_new(void);
void vg3_rollback_check_free(struct rollback_check *check);

/* In place of VG3_game_step. A difference is EILSEQ, and names the step, instance and field. */
int vg3_rollback_check_step(struct rollback_check *check, struct vg3_game *game,
                            const struct vg3_input *input);

#endif
