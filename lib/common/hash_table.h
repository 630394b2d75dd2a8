/* The one hash table. It finds positions in an array that its user keeps, so it needs to know
 * nothing of keys or items, and their order is the array's. All zero is an empty one, and
 * `free(table.slots)` releases it.
 *
 * It probes linearly, and at least half of its slots are always empty. */
#ifndef VG3_COMMON_HASH_TABLE_H
#define VG3_COMMON_HASH_TABLE_H

#include "common/array.h"

struct hash_slot {
    uint32_t hash;
    uint32_t number; /* the item's position plus 1, or 0 in an empty slot */
};

struct hash_table {
    struct hash_slot *slots;
    size_t size; /* a power of two, or 0 */
};

#define NOT_FOUND UINT32_MAX

static inline uint32_t hash_number(uint64_t key)
{
    return (uint32_t)((key ^ key >> 32) * UINT64_C(0x9e3779b97f4a7c15) >> 32);
}

/* Returns the position of the item with that hash for which `matches` is true, or NOT_FOUND. */
ALWAYS_INLINE uint32_t hash_table_find(const struct hash_table *table, uint32_t hash,
                                       bool (*matches)(uint32_t position, const void *key),
                                       const void *key)
{
    for (size_t at = hash; table->size > 0; at++) {
        const struct hash_slot slot = table->slots[at & (table->size - 1)];
        if (!slot.number) {
            break;
        }
        if (slot.hash == hash && matches(slot.number - 1, key)) {
            return slot.number - 1;
        }
    }
    return NOT_FOUND;
}

/* The slot that holds `number`, which for 0 is the first empty one. */
static inline struct hash_slot *hash_table_slot(const struct hash_table *table, uint32_t hash,
                                                uint32_t number)
{
    size_t at = hash;
    while (table->slots[at & (table->size - 1)].number != number) {
        at++;
    }
    return &table->slots[at & (table->size - 1)];
}

/* There must be room. */
static inline void hash_table_add(struct hash_table *table, uint32_t hash, size_t position)
{
    *hash_table_slot(table, hash, 0) = (struct hash_slot){hash, (uint32_t)position + 1};
}

/* Gives a table the fewest slots that hold `total` items, which are no fewer than it has. Without
 * memory it sets ENOMEM and returns false. */
NEVER_INLINE bool hash_table_resize(struct hash_table *table, size_t total)
{
    struct hash_table resized = {.size = 16};
    while (resized.size / 2 < total && resized.size <= INT32_MAX) {
        resized.size *= 2;
    }
    if (resized.size / 2 < total || !(resized.slots = calloc(resized.size, sizeof *table->slots))) {
        VG3_seterror(NO_MEMORY);
        return false;
    }
    for (size_t at = 0; at < table->size; at++) {
        if (table->slots[at].number) {
            *hash_table_slot(&resized, table->slots[at].hash, 0) = table->slots[at];
        }
    }
    free(table->slots);
    *table = resized;
    return true;
}

/* Makes room for `total` items, or sets ENOMEM and returns false. */
static inline bool hash_table_reserve(struct hash_table *table, size_t total)
{
    return LIKELY(total <= table->size / 2) || hash_table_resize(table, total);
}

/* For an item that has moved in the array, or has been replaced by one with the same key. */
static inline void hash_table_move(struct hash_table *table, uint32_t hash, size_t from, size_t to)
{
    hash_table_slot(table, hash, (uint32_t)from + 1)->number = (uint32_t)to + 1;
}

static inline void hash_table_remove(struct hash_table *table, uint32_t hash, size_t position)
{
    struct hash_slot *slot = hash_table_slot(table, hash, (uint32_t)position + 1);
    slot->number = 0;
    /* The gap would hide the items that were probed past it, so they are added again. */
    for (size_t at = (size_t)(slot - table->slots) + 1;
         (slot = &table->slots[at & (table->size - 1)])->number; at++) {
        const struct hash_slot moved = *slot;
        slot->number = 0;
        *hash_table_slot(table, moved.hash, 0) = moved;
    }
}

static inline void hash_table_clear(struct hash_table *table)
{
    if (table->size > 0) {
        memset(table->slots, 0, table->size * sizeof *table->slots);
    }
}

/* Clears a table of `count` items that is filled anew in each step. After a burst it shrinks again,
 * so that clearing stays cheap. */
static inline void hash_table_restart(struct hash_table *table, size_t count)
{
    if (count > 0) {
        table->size /= table->size / 64 > MAX(count, 16) ? 2 : 1;
        hash_table_clear(table);
    }
}

#endif
