#include "implementation.h"

#include "options.h"

#include <math.h>

enum { WARM_UP_FRAMES = 2, TUNING_ROUNDS = 3 };

/* Brings the game back into the caches, as the frame before would have in a game. */
static void play_frame(void *context)
{
    const struct scene_run *run = context;
    run->implementation->frame(run->game);
}

static void play_round(void *context)
{
    const struct scene_run *run = context;
    for (int frame = 0; frame < run->frames; frame++) {
        run->implementation->frame(run->game);
    }
}

struct task run_start(struct scene_run *run, const struct implementation *implementation,
                      const struct scene *scene, const struct tuning *tuning)
{
    double heap_before = heap_bytes();
    *run = (struct scene_run){.implementation = implementation,
                              .game = implementation->start(scene, tuning),
                              .frames = max(1, options.work / (int)scene->mover_count)};
    for (int frame = 0; frame < WARM_UP_FRAMES; frame++) {
        play_frame(run);
    }
    if (implementation->own_bytes) {
        double grown = heap_bytes() - heap_before;
        run->bytes_per_object =
            (grown - implementation->own_bytes(run->game)) / scene->thing_count +
            sizeof(struct vg3_ofunc_object){0}.library;
    }
    return (struct task){.prepare = play_frame,
                         .run = play_round,
                         .context = run,
                         .operations = (double)run->frames * scene->mover_count};
}

void run_stop(struct scene_run *run)
{
    if (run->game) {
        run->implementation->stop(run->game);
    }
}

/* Returns the time for a move. Settings that start far slower than `to_beat` get one round only. */
static double trial(const struct implementation *baseline, const struct scene *scene,
                    const struct tuning *tuning, double to_beat)
{
    struct scene_run run;
    run_start(&run, baseline, scene, tuning);
    run.frames = max(1, run.frames / 4);
    struct task task = {NULL, play_round, &run, (double)run.frames * scene->mover_count, 0};
    double best = INFINITY;
    for (int round = 0; round < TUNING_ROUNDS && (round == 0 || best < 1.3 * to_beat); round++) {
        measure(&task, 1, 1);
        best = fmin(best, task.ns);
    }
    run_stop(&run);
    return best;
}

/* A search tries the values next to the present one, and Chipmunk's other kind of index. */
static const struct {
    int count, values[12];
} choices[SETTINGS] = {
    [CELL_SIZE] = {12, {0, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512}},
    [WALLS_APART] = {2, {0, 1}},
    [SCAN_SHOTS] = {2, {0, 1}},
    [PADDING] = {8, {0, 4, 8, 16, 32, 64, 128, 256}},
    [TABLE_SIZE] = {5, {1, 2, 4, 8, 16}},
};

static bool is_worth_trying(const struct implementation *baseline, const struct scene *scene,
                            const struct tuning *tuning, enum setting setting, int choice)
{
    const int *values = choices[setting].values, now = tuning->settings[setting];
    if (values[choice] == now || (setting == SCAN_SHOTS && scene->search_count == 0)) {
        return false;
    }
    if (baseline == &grid_baselines[BY_DELTAS] &&
        (setting == PADDING || (setting == CELL_SIZE && values[choice] == 0) ||
         (setting == TABLE_SIZE && values[choice] > 4))) {
        return false;
    }
    return (setting == CELL_SIZE && (now == 0 || values[choice] == 0)) ||
           (choice > 0 && values[choice - 1] == now) ||
           (choice + 1 < choices[setting].count && values[choice + 1] == now);
}

void tune(const struct implementation *baseline, const struct scene *scene, struct tuning *tuning)
{
    const double clear_gain = 0.97;
    for (bool improved = true; improved;) {
        improved = false;
        double best = trial(baseline, scene, tuning, INFINITY);
        for (enum setting setting = 0; setting < SETTINGS; setting++) {
            for (int choice = 0; choice < choices[setting].count; choice++) {
                if (!is_worth_trying(baseline, scene, tuning, setting, choice)) {
                    continue;
                }
                struct tuning other = *tuning;
                other.settings[setting] = choices[setting].values[choice];
                double ns = trial(baseline, scene, &other, best);
                /* The present settings get a second chance, so that one slow trial does not replace
                 * them. */
                if (ns < clear_gain * best &&
                    ns < clear_gain * trial(baseline, scene, tuning, ns)) {
                    best = ns;
                    *tuning = other;
                    improved = true;
                }
            }
        }
    }
}
