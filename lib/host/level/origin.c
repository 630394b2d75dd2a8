#include "host/level/origin.h"

#include "host/base/ascii.h"

uint64_t vg3_key_add_number(uint64_t key, uint64_t number)
{
    key = (key ^ key >> 31) * UINT64_C(0x9e3779b97f4a7c15) + number;
    key = (key ^ key >> 29) * UINT64_C(0xbf58476d1ce4e5b9);
    return (key ^ key >> 32) | UINT64_C(1) << 63;
}

uint64_t vg3_key_add_text(uint64_t key, const char *text)
{
    do {
        key = vg3_key_add_number(key, (unsigned char)ascii_lower(*text));
    } while (*text++);
    return key;
}

uint64_t vg3_key_add_point(uint64_t key, struct vg3_point point)
{
    return vg3_key_add_number(key, (uint64_t)(uint32_t)point.y << 32 | (uint32_t)point.x);
}

uint64_t vg3_origin_of(const struct placement *placement)
{
    const struct blueprint *blueprint = placement->blueprint;
    if (blueprint->is_for_lines) {
        return vg3_key_add_point(blueprint->key,
                                 (struct vg3_point){placement->rect.x, placement->rect.y});
    }
    return blueprint->is_in_grid ? vg3_key_add_point(blueprint->key, placement->cell)
                                 : blueprint->key;
}

int vg3_index_origins(struct hash_table *table, const struct vg3_level *level)
{
    size_t count = 0;
    for (size_t index = 0; index < level->placements.count; index++) {
        count += !level->placements.items[index].blueprint->grid;
    }
    if (!hash_table_reserve(table, count + 1)) {
        return vg3_level_no_memory(level->files.items[0]);
    }
    for (size_t index = 0; index < level->placements.count; index++) {
        const struct placement *placement = &level->placements.items[index];
        if (!placement->blueprint->grid) {
            hash_table_add(table, hash_number(vg3_origin_of(placement)), index);
        }
    }
    return 0;
}

struct wanted {
    const struct placement *placements;
    uint64_t origin;
};

static bool has_origin(uint32_t index, const void *key)
{
    const struct wanted *wanted = key;
    return vg3_origin_of(&wanted->placements[index]) == wanted->origin;
}

const struct placement *vg3_find_origin(const struct hash_table *table,
                                        const struct vg3_level *level, uint64_t origin)
{
    const struct wanted wanted = {level->placements.items, origin};
    const uint32_t index = hash_table_find(table, hash_number(origin), has_origin, &wanted);
    return index == NOT_FOUND ? NULL : &level->placements.items[index];
}

int vg3_picture_component(struct vg3_ofunc *world)
{
    return VGAG3_COMPONENT(world, PICTURE_COMPONENT, struct tile_picture);
}

int vg3_attach_picture(struct vg3_ofunc_object *objp, int component, struct tile_picture picture)
{
    struct tile_picture *attached = component < 0 ? NULL : VG3_attach(objp, component);
    if (!attached) {
        return -1;
    }
    *attached = picture;
    return 0;
}
