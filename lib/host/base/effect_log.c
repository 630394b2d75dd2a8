#include "host/base/effect_log.h"

#include "host/base/allocate.h"

#include <SDL.h>

/* How far apart two effects may be and still count as one. */
enum { NEAR_STEPS = 6, NEAR_PIXELS = 48 };

/* A step's effects past this many are played only when it first runs. */
enum { EFFECTS_PER_STEP = 128 };

enum { KEPT_STEPS = LONGEST_ROLLBACK + NEAR_STEPS + 2 };

struct played {
    uint32_t key;
    struct vg3_point place;
    /* The number of steps up to the one that stands for it, or 0 while none does. */
    uint64_t claimed_by;
};

struct step_effects {
    struct played played[EFFECTS_PER_STEP];
    int count, unclaimed;
};

struct effect_log {
    struct step_effects steps[KEPT_STEPS]; /* a ring */
    uint64_t step, steps_begun;
    bool is_repeat, is_rolling_back;
};

struct effect_log *vg3_effect_log_new(void)
{
    return allocate_zeroed(sizeof(struct effect_log));
}

void vg3_effect_log_free(struct effect_log *log)
{
    free(log);
}

void vg3_effect_log_begin_step(struct effect_log *log, uint64_t step)
{
    log->step = step;
    log->is_rolling_back = false;
    log->is_repeat = step < log->steps_begun;
    if (!log->is_repeat) {
        struct step_effects *own = &log->steps[step % KEPT_STEPS];
        own->count = own->unclaimed = 0;
        log->steps_begun = step + 1;
    }
}

void vg3_effect_log_roll_back(struct effect_log *log, uint64_t step)
{
    log->is_rolling_back = true;
    for (uint64_t at = step - MIN(step, NEAR_STEPS); at < log->steps_begun; at++) {
        struct step_effects *effects = &log->steps[at % KEPT_STEPS];
        for (int i = 0; i < effects->count; i++) {
            if (effects->played[i].claimed_by > step) {
                effects->played[i].claimed_by = 0;
                effects->unclaimed++;
            }
        }
    }
}

static bool is_near(struct vg3_point first, struct vg3_point second)
{
    return llabs((int64_t)first.x - second.x) <= NEAR_PIXELS &&
           llabs((int64_t)first.y - second.y) <= NEAR_PIXELS;
}

/* A step below 0 wraps round, and so has not begun. */
static bool claim(struct effect_log *log, uint64_t step, const struct played *wanted)
{
    struct step_effects *effects = &log->steps[step % KEPT_STEPS];
    for (int i = 0; step < log->steps_begun && effects->unclaimed > 0 && i < effects->count; i++) {
        struct played *played = &effects->played[i];
        if (!played->claimed_by && played->key == wanted->key &&
            is_near(played->place, wanted->place)) {
            played->claimed_by = wanted->claimed_by;
            effects->unclaimed--;
            return true;
        }
    }
    return false;
}

bool vg3_effect_log_add(struct effect_log *log, struct effect effect)
{
    if (log->is_rolling_back) {
        return false;
    }
    const char *name = effect.name ? effect.name : "";
    const struct played wanted = {SDL_crc32(effect.look, name, strlen(name)) + effect.kind,
                                  effect.place, .claimed_by = log->step + 1};
    for (uint64_t apart = 0; apart <= NEAR_STEPS; apart++) {
        if (claim(log, log->step - apart, &wanted) ||
            (apart > 0 && claim(log, log->step + apart, &wanted))) {
            return false;
        }
    }
    struct step_effects *own = &log->steps[log->step % KEPT_STEPS];
    if (own->count == EFFECTS_PER_STEP) {
        return !log->is_repeat;
    }
    own->played[own->count++] = wanted;
    return true;
}
