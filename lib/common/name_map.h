/* Maps names to pointers, and owns neither. All zero is an empty one. */
#ifndef VG3_COMMON_NAME_MAP_H
#define VG3_COMMON_NAME_MAP_H

#include "common/hash_table.h"

struct name_entry {
    const char *name;
    void *value;
};

struct name_map {
    ARRAY(struct name_entry) entries; /* oldest first, until one is removed */
    struct hash_table table;
    size_t longest; /* no name is longer */
};

/* Names are short, so a loop beats a call to strcmp. It reads no further than `known` is long. */
static inline bool is_named(const char *known, const char *name)
{
    while (*known && *known == *name) {
        known++;
        name++;
    }
    return *known == *name;
}

/* Reads no further than the map's longest name, so `name` may lack its terminator. */
static inline uint32_t name_map_hash(const struct name_map *map, const char *name)
{
    uint64_t hash = 0;
    for (size_t at = 0; at < map->longest && name[at]; at++) {
        hash = hash * 257 + (unsigned char)name[at];
    }
    return hash_number(hash);
}

struct name_key {
    const struct name_map *map;
    const char *name;
};

static inline bool name_map_matches(uint32_t position, const void *name_key)
{
    const struct name_key *key = name_key;
    return is_named(key->map->entries.items[position].name, key->name);
}

static inline uint32_t name_map_position(const struct name_map *map, const char *name)
{
    const struct name_key key = {map, name};
    return hash_table_find(&map->table, name_map_hash(map, name), name_map_matches, &key);
}

/* Returns the value of a name, or NULL. */
static inline void *name_map_find(const struct name_map *map, const char *name)
{
    const uint32_t position = name_map_position(map, name);
    return position == NOT_FOUND ? NULL : map->entries.items[position].value;
}

/* Adds a name that is new and that outlives its entry, or sets ENOMEM and returns false. */
static inline bool name_map_add(struct name_map *map, const char *name, void *value)
{
    if (!ARRAY_ROOM(map->entries) || !hash_table_reserve(&map->table, map->entries.count + 1)) {
        return false;
    }
    const size_t length = strlen(name);
    map->longest = MAX(map->longest, length);
    hash_table_add(&map->table, name_map_hash(map, name), map->entries.count);
    ARRAY_PUSH(map->entries, (struct name_entry){name, value});
    return true;
}

/* Removes a name that is in the map. The newest entry takes its position. */
static inline void name_map_remove(struct name_map *map, const char *name)
{
    const uint32_t position = name_map_position(map, name);
    ASSUME(position != NOT_FOUND);
    const struct name_entry last = map->entries.items[--map->entries.count];
    hash_table_remove(&map->table, name_map_hash(map, name), position);
    if (position != map->entries.count) {
        hash_table_move(&map->table, name_map_hash(map, last.name), map->entries.count, position);
        map->entries.items[position] = last;
    }
}

/* Gives back the memory of names that were removed. It cannot fail. */
static inline void name_map_shrink(struct name_map *map)
{
    while (map->table.size / 8 > map->entries.count + 1) {
        map->table.size /= 2;
    }
    map->entries.capacity = map->entries.count;
    array_shrink(&map->entries.items, map->entries.capacity, sizeof *map->entries.items);
    array_shrink(&map->table.slots, map->table.size, sizeof *map->table.slots);
    hash_table_clear(&map->table);
    for (size_t at = 0; at < map->entries.count; at++) {
        hash_table_add(&map->table, name_map_hash(map, map->entries.items[at].name), at);
    }
}

static inline void name_map_free(struct name_map *map)
{
    free(map->entries.items);
    free(map->table.slots);
    *map = (struct name_map){0};
}

#endif
