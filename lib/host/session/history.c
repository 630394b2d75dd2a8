#include "host/session/history.h"

#include "host/base/last_error.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static void drop(struct history *history, size_t index)
{
    struct history_entry *entry = &history->entries[index];
    history->used -= entry->size;
    free(entry->bytes);
    history->count--;
    memmove(entry, entry + 1, (history->count - index) * sizeof *entry);
}

void vg3_history_forget(struct history *history)
{
    while (history->count > 0) {
        drop(history, history->count - 1);
    }
    VG3_snapshot_free(&history->scratch);
}

/* Entries are spaced so that HISTORY_STEPS of them, at the last one's size, fit the budget. */
static bool is_due(const struct history *history)
{
    if (history->count == 0) {
        return true;
    }
    const struct history_entry *last = &history->entries[history->count - 1];
    const uint64_t gap = history->now - last->time;
    return gap >= HISTORY_STEPS || gap * history->budget >= (uint64_t)last->size * HISTORY_STEPS;
}

/* Returns the entry, neither first nor last, whose loss leaves the shortest gap. */
static size_t least_needed(const struct history *history)
{
    const struct history_entry *entries = history->entries;
    size_t best = 1;
    for (size_t i = 2; i + 1 < history->count; i++) {
        if (entries[i + 1].time - entries[i - 1].time <
            entries[best + 1].time - entries[best - 1].time) {
            best = i;
        }
    }
    return best;
}

int vg3_history_remember(struct history *history, struct vg3_ofunc *world)
{
    while (history->count > 1 && history->now + 1 - history->entries[1].time >= HISTORY_STEPS) {
        drop(history, 0);
    }
    if (is_due(history)) {
        if (VG3_snapshot(world, &history->scratch) < 0) {
            vg3_history_forget(history);
            return -1;
        }
        const struct history_entry entry = {history->now, malloc(history->scratch.size),
                                            history->scratch.size};
        if (!entry.bytes) {
            vg3_history_forget(history);
            return FAIL(NO_MEMORY);
        }
        memcpy(entry.bytes, history->scratch.bytes, entry.size);
        history->entries[history->count++] = entry;
        history->used += entry.size;
    }
    while (history->used > history->budget && history->count > 2) {
        drop(history, least_needed(history));
    }
    history->now++;
    return 0;
}

int vg3_history_go_back(struct history *history, struct vg3_ofunc *world, void *vgame)
{
    if (history->count == 0) {
        return 0;
    }
    const struct history_entry *last = &history->entries[history->count - 1];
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
