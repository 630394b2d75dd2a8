#include "history.h"

#include "../fail.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static void drop(struct history *history, size_t index)
{
    struct moment *moment = &history->moments[index];
    history->used -= moment->size;
    free(moment->bytes);
    history->count--;
    memmove(moment, moment + 1, (history->count - index) * sizeof *moment);
}

void vg3_history_forget(struct history *history)
{
    while (history->count > 0) {
        drop(history, history->count - 1);
    }
    VG3_snapshot_free(&history->scratch);
}

/* Spaces moments so that HISTORY_STEPS of them, at the last one's size, fit the budget. */
static bool is_due(const struct history *history)
{
    if (history->count == 0) {
        return true;
    }
    const struct moment *last = &history->moments[history->count - 1];
    const uint64_t gap = history->now - last->time;
    return gap >= HISTORY_STEPS || gap * history->budget >= (uint64_t)last->size * HISTORY_STEPS;
}

/* Gives the moment, neither first nor last, whose loss leaves the shortest gap. */
static size_t least_missed(const struct history *history)
{
    const struct moment *moments = history->moments;
    size_t best = 1;
    for (size_t i = 2; i + 1 < history->count; i++) {
        if (moments[i + 1].time - moments[i - 1].time <
            moments[best + 1].time - moments[best - 1].time) {
            best = i;
        }
    }
    return best;
}

int vg3_history_remember(struct history *history, struct vg3_ofunc *world)
{
    while (history->count > 1 && history->now + 1 - history->moments[1].time >= HISTORY_STEPS) {
        drop(history, 0);
    }
    if (is_due(history)) {
        if (VG3_snapshot(world, &history->scratch) < 0) {
            vg3_history_forget(history);
            return -1;
        }
        const struct moment moment = {history->now, malloc(history->scratch.size),
                                      history->scratch.size};
        if (!moment.bytes) {
            vg3_history_forget(history);
            return FAIL(NO_MEMORY);
        }
        memcpy(moment.bytes, history->scratch.bytes, moment.size);
        history->moments[history->count++] = moment;
        history->used += moment.size;
    }
    while (history->used > history->budget && history->count > 2) {
        drop(history, least_missed(history));
    }
    history->now++;
    return 0;
}

int vg3_history_go_back(struct history *history, struct vg3_ofunc *world, void *vgame)
{
    if (history->count == 0) {
        return 0;
    }
    const struct moment *last = &history->moments[history->count - 1];
    if (--history->now > last->time) {
        return 0;
    }
    if (VG3_restore(world, vgame, last->bytes, last->size) < 0) {
        vg3_history_forget(history);
        return -1;
    }
    drop(history, history->count - 1);
    return 1;
}
