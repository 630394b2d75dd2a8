#include "core/space/cell_objects.h"

struct stand_in_key {
    const struct grids *grids;
    uint32_t id;
};

static bool has_id(uint32_t position, const void *stand_in_key)
{
    const struct stand_in_key *key = stand_in_key;
    return id_of(key->grids->stand_ins.items[position].object) == key->id;
}

struct vg3_ofunc_object *vg3_known_stand_in(const struct vg3_ofunc *world, uint32_t id)
{
    const struct stand_in_key key = {world->grids, id};
    const uint32_t position =
        hash_table_find(&key.grids->stand_ins_by_id, hash_number(id), has_id, &key);
    return position == NOT_FOUND ? NULL : key.grids->stand_ins.items[position].object;
}

struct vg3_ofunc_object *vg3_stand_in(const struct vg3_ofunc *world, uint32_t id)
{
    struct grids *grids = world->grids;
    struct vg3_ofunc_object *object = vg3_known_stand_in(world, id);
    struct entry entry;
    if (object || !vg3_cell_entry(world, id, &entry)) {
        return object;
    }
    struct type *type = type_of(entry.object);
    const size_t position = grids->stand_ins.count;
    if (!ARRAY_ROOM(grids->stand_ins) ||
        !hash_table_reserve(&grids->stand_ins_by_id, position + 1) ||
        !vg3_pool_reserve(&type->pool, 1)) {
        return NULL;
    }
    object = vg3_take_instance(&type->pool, &type->functions);
    object->instanceid = id;
    object->subid = entry.object->subid;
    *instance_of(object) = *instance_of(entry.object);
    instance_of(object)->is_cell = true;
    instance_of(object)->entry = entry;
    instance_of(object)->position = (uint32_t)position;
    hash_table_add(&grids->stand_ins_by_id, hash_number(id), position);
    ARRAY_PUSH(grids->stand_ins, (struct cell_object){object, &type->pool});
    return object;
}

void vg3_end_stand_in(struct vg3_ofunc_object *object)
{
    struct instance *instance = instance_of(object);
    hash_table_remove(&world_of(object)->grids->stand_ins_by_id, hash_number(id_of(object)),
                      instance->position);
    *instance = (struct instance){0};
}

void vg3_release_stand_ins(struct grids *grids)
{
    for (size_t at = 0; at < grids->stand_ins.count; at++) {
        const struct cell_object stand_in = grids->stand_ins.items[at];
        if (instance_of(stand_in.object)->is_cell) {
            vg3_end_stand_in(stand_in.object);
        }
        vg3_pool_release(stand_in.pool, stand_in.object);
    }
    grids->stand_ins.count = 0;
}

struct vg3_ofunc_object *VG3_ofunc_objlist_find_id(struct vg3_ofunc *ofstruct,
                                                   unsigned int instanceid)
{
    if (!check_world(ofstruct)) {
        return NULL;
    }
    struct vg3_ofunc_object *object = find_object(ofstruct, instanceid);
    return object && !instance_of(object)->is_dying ? wake(object) : NULL;
}
