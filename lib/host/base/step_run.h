/* Online, a step may run more than once, and runs on several machines. Every call by which a step
 * reaches outside the world asks here first. In a local game all of this is zero. */
#ifndef VG3_HOST_STEP_RUN_H
#define VG3_HOST_STEP_RUN_H

#include "host/base/effect_log.h"

struct step_run {
    /* Other machines run it too, so it must not learn anything of this one. */
    bool is_shared;
    /* It may be rolled back, so it must not do what cannot be undone, such as saving or quitting.
     */
    bool is_guess;
    /* It has run before, so time does not pass for particles and music. */
    bool is_repeat;
    /* A menu's item is being carried out that a player on another machine chose. */
    bool is_others_choice;
    /* NULL: each sound and burst of particles is new. */
    struct effect_log *effects;
};

/* Returns whether a step may change this machine's bindings or settings. */
static inline bool may_change_machine(const struct step_run *run)
{
    return !run->is_guess && !run->is_others_choice;
}

/* Returns whether an effect is to be played. It is known by its name and by where it is. */
static inline bool is_new_effect(const struct step_run *run, struct effect effect)
{
    return !run->effects || vg3_effect_log_add(run->effects, effect);
}

#endif
