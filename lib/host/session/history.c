#include "host/session/history.h"

#include "host/base/last_error.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* A world that does not fit at every second step has thousands of instances. Copying those to new
 * memory costs more than a step, so it is done only so often. */
enum { LARGE_WORLD_SPACING = 20 };

static struct vg3_checkpoint *take_out(struct history *history, size_t index)
{
    struct history_entry *entry = &history->entries[index];
    struct vg3_checkpoint *checkpoint = entry->checkpoint;
    history->used -= VG3_checkpoint_size(checkpoint);
    history->count--;
    memmove(entry, entry + 1, (history->count - index) * sizeof *entry);
    return checkpoint;
}

static void drop(struct history *history, size_t index)
{
    VG3_checkpoint_free(take_out(history, index));
}

void vg3_history_forget(struct history *history)
{
    while (history->count > 0) {
        drop(history, history->count - 1);
    }
}

/* One large entry does not count, as it may hold what the next ones will share. */
static size_t usual_size(const struct history *history)
{
    return MIN(history->sizes[0], history->sizes[1]);
}

/* Entries are spaced so that HISTORY_STEPS of them fit the budget. */
static bool is_due(const struct history *history)
{
    const uint64_t needed = (uint64_t)usual_size(history) * HISTORY_STEPS;
    if (history->count == 0) {
        return true;
    }
    const uint64_t gap = history->now - history->entries[history->count - 1].time;
    const uint64_t least = needed > 2 * (uint64_t)history->budget ? LARGE_WORLD_SPACING : 0;
    return gap >= HISTORY_STEPS || (gap >= least && gap * history->budget >= needed);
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

static bool is_first_too_old(const struct history *history)
{
    return history->count > 1 && history->now + 1 - history->entries[1].time >= HISTORY_STEPS;
}

/* Takes out an entry that the next one would displace, or returns NULL. */
static struct vg3_checkpoint *take_spent(struct history *history)
{
    if (is_first_too_old(history)) {
        return take_out(history, 0);
    }
    return history->count > 2 && history->used + usual_size(history) > history->budget
               ? take_out(history, least_needed(history))
               : NULL;
}

static bool add_entry(struct history *history, struct vg3_ofunc *world)
{
    struct vg3_checkpoint *checkpoint = VG3_checkpoint(world, take_spent(history));
    if (!checkpoint) {
        return false;
    }
    history->entries[history->count++] = (struct history_entry){history->now, checkpoint};
    history->sizes[0] = history->sizes[1];
    history->sizes[1] = VG3_checkpoint_size(checkpoint);
    history->used += history->sizes[1];
    while (is_first_too_old(history)) {
        drop(history, 0);
    }
    while (history->used > history->budget && history->count > 2) {
        drop(history, least_needed(history));
    }
    return true;
}

int vg3_history_remember(struct history *history, struct vg3_ofunc *world)
{
    if (is_due(history) && !add_entry(history, world)) {
        vg3_history_forget(history);
        return -1;
    }
    history->now++;
    return 0;
}

/* Skips the entries that may have missed a change. */
static int roll_back(struct history *history, struct vg3_ofunc *world, void *vgame)
{
    while (VG3_roll_back(world, vgame, history->entries[history->count - 1].checkpoint) < 0) {
        if (VG3_errmsg(NULL, 0) != EILSEQ || history->count == 1) {
            return -1;
        }
        drop(history, history->count - 1);
    }
    history->now = history->entries[history->count - 1].time;
    return 0;
}

static int enter_last_entry(struct history *history, struct vg3_ofunc *world, void *vgame,
                            int (*accept)(void *vgame))
{
    struct vg3_snapshot before = {0};
    int result = accept && VG3_snapshot(world, &before) < 0 ? -1 : roll_back(history, world, vgame);
    if (result == 0 && accept && (result = accept(vgame)) != 0) {
        const struct saved_error error = vg3_save_error();
        if (VG3_restore(world, vgame, before.bytes, before.size) == 0) {
            vg3_restore_error(&error);
        }
    }
    VG3_snapshot_free(&before);
    return result == 0 ? 0 : -1;
}

int vg3_history_go_back(struct history *history, struct vg3_ofunc *world, void *vgame,
                        int (*accept)(void *vgame))
{
    if (history->count == 0) {
        return 0;
    }
    const struct history_entry *last = &history->entries[history->count - 1];
    if (--history->now > last->time) {
        return 0;
    }
    if (enter_last_entry(history, world, vgame, accept) < 0) {
        vg3_history_forget(history);
        return -1;
    }
    drop(history, history->count - 1);
    return 1;
}
