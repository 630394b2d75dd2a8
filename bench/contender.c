#include "contender.h"

#include "options.h"

#include <math.h>

enum { WARM_UP_FRAMES = 2, TUNING_ROUNDS = 3 };

/* Brings the match back into the caches, as the frame before would have in a game. */
static void play_frame(void *context)
{
    const struct match *match = context;
    match->contender->frame(match->game);
}

static void play_round(void *context)
{
    const struct match *match = context;
    for (int frame = 0; frame < match->frames; frame++) {
        match->contender->frame(match->game);
    }
}

struct task match_start(struct match *match, const struct contender *contender,
                        const struct scene *scene, const struct tuning *tuning)
{
    double heap_before = heap_bytes();
    *match = (struct match){.contender = contender,
                            .game = contender->start(scene, tuning),
                            .frames = max(1, options.work / (int)scene->mover_count)};
    for (int frame = 0; frame < WARM_UP_FRAMES; frame++) {
        play_frame(match);
    }
    if (contender->own_bytes) {
        double grown = heap_bytes() - heap_before;
        match->bytes_per_object = (grown - contender->own_bytes(match->game)) / scene->thing_count;
    }
    return (struct task){.prepare = play_frame,
                         .run = play_round,
                         .context = match,
                         .operations = (double)match->frames * scene->mover_count};
}

void match_stop(struct match *match)
{
    if (match->game) {
        match->contender->stop(match->game);
    }
}

/* Gives the time for a move. Settings that start far slower than `to_beat` get one round only. */
static double trial(const struct contender *peer, const struct scene *scene,
                    const struct tuning *tuning, double to_beat)
{
    struct match match;
    match_start(&match, peer, scene, tuning);
    match.frames = max(1, match.frames / 4);
    struct task task = {NULL, play_round, &match, (double)match.frames * scene->mover_count, 0};
    double best = INFINITY;
    for (int round = 0; round < TUNING_ROUNDS && (round == 0 || best < 1.3 * to_beat); round++) {
        measure(&task, 1, 1);
        best = fmin(best, task.ns);
    }
    match_stop(&match);
    return best;
}

/* A search tries the values next to the present one, and Chipmunk's other kind of index. */
static const struct {
    int count, values[12];
} choices[KNOBS] = {
    [CELL_SIZE] = {12, {0, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512}},
    [WALLS_APART] = {2, {0, 1}},
    [SCAN_SHOTS] = {2, {0, 1}},
    [PADDING] = {8, {0, 4, 8, 16, 32, 64, 128, 256}},
    [TABLE_SIZE] = {5, {1, 2, 4, 8, 16}},
};

static bool is_worth_trying(const struct contender *peer, const struct scene *scene,
                            const struct tuning *tuning, enum knob knob, int choice)
{
    const int *values = choices[knob].values, now = tuning->knobs[knob];
    if (values[choice] == now || (knob == SCAN_SHOTS && scene->sight_count == 0)) {
        return false;
    }
    if (peer == &grid_peer && (knob == PADDING || (knob == CELL_SIZE && values[choice] == 0) ||
                               (knob == TABLE_SIZE && values[choice] > 4))) {
        return false;
    }
    return (knob == CELL_SIZE && (now == 0 || values[choice] == 0)) ||
           (choice > 0 && values[choice - 1] == now) ||
           (choice + 1 < choices[knob].count && values[choice + 1] == now);
}

void tune(const struct contender *peer, const struct scene *scene, struct tuning *tuning)
{
    const double clear_gain = 0.97;
    for (bool improved = true; improved;) {
        improved = false;
        double best = trial(peer, scene, tuning, INFINITY);
        for (enum knob knob = 0; knob < KNOBS; knob++) {
            for (int choice = 0; choice < choices[knob].count; choice++) {
                if (!is_worth_trying(peer, scene, tuning, knob, choice)) {
                    continue;
                }
                struct tuning other = *tuning;
                other.knobs[knob] = choices[knob].values[choice];
                double ns = trial(peer, scene, &other, best);
                /* The present settings get a second chance, lest one slow trial unseat them. */
                if (ns < clear_gain * best && ns < clear_gain * trial(peer, scene, tuning, ns)) {
                    best = ns;
                    *tuning = other;
                    improved = true;
                }
            }
        }
    }
}
