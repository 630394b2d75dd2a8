#include "core/motion/rides.h"

struct ride_key {
    const struct rides *rides;
    uint32_t id;
    struct vg3_point way;
};

static uint32_t hash_of(uint32_t id, struct vg3_point way)
{
    return hash_number(id) + hash_number((uint64_t)hash_number((uint32_t)way.x) + (uint32_t)way.y);
}

static bool has_key(uint32_t position, const void *ride_key)
{
    const struct ride_key *key = ride_key;
    const struct ride *ride = &key->rides->all.items[position];
    return ride->id == key->id && ride->way.x == key->way.x && ride->way.y == key->way.y;
}

struct ride *vg3_find_ride(const struct rides *rides, uint32_t id, struct vg3_point way)
{
    const struct ride_key key = {rides, id, way};
    const uint32_t at = hash_table_find(&rides->by_key, hash_of(id, way), has_key, &key);
    return at == NOT_FOUND ? NULL : &rides->all.items[at];
}

struct ride *vg3_add_ride(struct rides *rides, struct ride ride)
{
    if (!ARRAY_ROOM(rides->all) || !hash_table_reserve(&rides->by_key, rides->all.count + 1)) {
        return NULL;
    }
    hash_table_add(&rides->by_key, hash_of(ride.id, ride.way), rides->all.count);
    ARRAY_PUSH(rides->all, ride);
    return &rides->all.items[rides->all.count - 1];
}

void vg3_forget_rides(struct rides *rides)
{
    hash_table_restart(&rides->by_key, rides->all.count);
    rides->all.count = 0;
}
