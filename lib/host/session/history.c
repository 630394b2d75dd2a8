#include "host/session/history.h"

#include "host/base/last_error.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { LEAST_TAIL = 1024 };

static void drop(struct history *history, size_t index)
{
    struct history_entry *entry = &history->entries[index];
    history->used -= entry->size;
    free(entry->bytes);
    if (entry->tail && --entry->tail->users == 0) {
        history->used -= entry->tail->size;
        free(entry->tail);
    }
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

static size_t common_end(const unsigned char *one_end, const unsigned char *other_end, size_t limit)
{
    size_t size = 0;
    while (limit - size >= LEAST_TAIL &&
           memcmp(one_end - size - LEAST_TAIL, other_end - size - LEAST_TAIL, LEAST_TAIL) == 0) {
        size += LEAST_TAIL;
    }
    return size;
}

/* Returns the tail for the snapshot in `scratch`: the last entry's, or a new one of what it has in
 * common with that entry's end, or NULL. */
static struct history_tail *find_tail(struct history *history)
{
    if (history->count == 0) {
        return NULL;
    }
    const struct history_entry *last = &history->entries[history->count - 1];
    const unsigned char *end = history->scratch.bytes + history->scratch.size;
    const size_t limit = history->scratch.size - 1;
    struct history_tail *tail = last->tail;
    const size_t shared = tail ? tail->size : 0;
    if (tail && common_end(end, tail->bytes + shared, MIN(limit, shared)) < shared) {
        return NULL;
    }
    const size_t size = shared + common_end(end - shared, last->bytes + last->size,
                                            MIN(limit - shared, last->size));
    if (size <= shared + shared / 4) {
        return tail;
    }
    if ((tail = malloc(sizeof *tail + size))) {
        *tail = (struct history_tail){.size = size};
        memcpy(tail->bytes, end - size, size);
        history->used += size;
    }
    return tail;
}

static bool add_entry(struct history *history)
{
    struct history_entry entry = {.time = history->now, .tail = find_tail(history)};
    entry.size = history->scratch.size - (entry.tail ? entry.tail->size : 0);
    entry.bytes = malloc(entry.size);
    if (entry.tail) {
        entry.tail->users++;
    }
    if (entry.bytes) {
        memcpy(entry.bytes, history->scratch.bytes, entry.size);
    }
    history->entries[history->count++] = entry;
    history->used += entry.size;
    return entry.bytes != NULL;
}

static int restore_entry(const struct history_entry *entry, struct vg3_ofunc *world, void *vgame)
{
    if (!entry->tail) {
        return VG3_restore(world, vgame, entry->bytes, entry->size);
    }
    unsigned char *whole = malloc(entry->size + entry->tail->size);
    if (!whole) {
        return FAIL(NO_MEMORY);
    }
    memcpy(whole, entry->bytes, entry->size);
    memcpy(whole + entry->size, entry->tail->bytes, entry->tail->size);
    const int result = VG3_restore(world, vgame, whole, entry->size + entry->tail->size);
    free(whole);
    return result;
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
        if (!add_entry(history)) {
            vg3_history_forget(history);
            return FAIL(NO_MEMORY);
        }
    }
    while (history->used > history->budget && history->count > 2) {
        drop(history, least_needed(history));
    }
    history->now++;
    return 0;
}

static int enter_last_entry(struct history *history, struct vg3_ofunc *world, void *vgame,
                            int (*accept)(void *vgame))
{
    if ((accept && VG3_snapshot(world, &history->scratch) < 0) ||
        restore_entry(&history->entries[history->count - 1], world, vgame) < 0) {
        return -1;
    }
    if (!accept || accept(vgame) == 0) {
        return 0;
    }
    const struct saved_error error = vg3_save_error();
    if (VG3_restore(world, vgame, history->scratch.bytes, history->scratch.size) == 0) {
        vg3_restore_error(&error);
    }
    return -1;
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
