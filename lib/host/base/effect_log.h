/* The sounds, particles and shakes that the last steps have played, so that a step that runs again
 * plays only those that are new. A corrected step often causes the same effect a little earlier,
 * later or further on, and that counts as played too. */
#ifndef VG3_HOST_EFFECT_LOG_H
#define VG3_HOST_EFFECT_LOG_H

#include <stdbool.h>
#include <stdint.h>
#include <vg3obj/base.h>

/* No step further back than this may run again. */
enum { LONGEST_ROLLBACK = 56 };

enum effect_kind { EFFECT_SOUND, EFFECT_SOUND_STOP, EFFECT_BURST, EFFECT_SHAKE, EFFECT_CLEAR };

struct effect {
    enum effect_kind kind;
    const char *name; /* or NULL */
    uint32_t look;    /* what else tells two of a kind apart */
    struct vg3_point place;
};

struct effect_log;

struct effect_log *vg3_effect_log_new(void);
void vg3_effect_log_free(struct effect_log *log);

/* Call it before each run of a step. Steps come in order, apart from rollbacks. */
void vg3_effect_log_begin_step(struct effect_log *log, uint64_t step);

/* The steps from that one on will run again. Until the next begins, no effect is new. */
void vg3_effect_log_roll_back(struct effect_log *log, uint64_t step);

/* Returns false if an earlier run has played the effect. */
bool vg3_effect_log_add(struct effect_log *log, struct effect effect);

#endif
