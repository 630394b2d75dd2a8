#include "core/events/timer_index.h"

struct group_key {
    const struct timer_index *index;
    uint32_t id;
    int32_t tag;
};

static uint32_t hash_of(uint32_t id, int32_t tag)
{
    return hash_number((uint64_t)id << 32 | (uint32_t)tag);
}

static bool has_key(uint32_t position, const void *group_key)
{
    const struct group_key *key = group_key;
    const struct timer_group *group = &key->index->groups.items[position];
    return group->id == key->id && group->tag == key->tag;
}

struct timer_group *vg3_timer_group_find(const struct timer_index *index, uint32_t id, int32_t tag)
{
    const struct group_key key = {index, id, tag};
    const uint32_t position = hash_table_find(&index->table, hash_of(id, tag), has_key, &key);
    return position == NOT_FOUND ? NULL : &index->groups.items[position];
}

struct timer_group *vg3_timer_group(struct timer_index *index, uint32_t id, int32_t tag)
{
    struct timer_group *group = vg3_timer_group_find(index, id, tag);
    if (group || !ARRAY_ROOM(index->groups) ||
        !hash_table_reserve(&index->table, index->groups.count + 1)) {
        return group;
    }
    hash_table_add(&index->table, hash_of(id, tag), index->groups.count);
    ARRAY_PUSH(index->groups, (struct timer_group){.id = id, .tag = tag});
    return &index->groups.items[index->groups.count - 1];
}

void vg3_timer_group_remove(struct timer_index *index, struct timer_group *group)
{
    const size_t position = (size_t)(group - index->groups.items);
    hash_table_remove(&index->table, hash_of(group->id, group->tag), position);
    if (position != --index->groups.count) {
        *group = index->groups.items[index->groups.count];
        hash_table_move(&index->table, hash_of(group->id, group->tag), index->groups.count,
                        position);
    }
}
