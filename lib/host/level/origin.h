/* How a level knows its instances again, after the level has been edited.
 *
 * Each placement has an origin, which its instance keeps in the world. It is made only of what
 * stays the same when other parts of the level change:
 *
 *     an object of a Tiled map      its id
 *     a cell of a Tiled map         the layer's id, the cell, and which of the tile's shapes it is
 *     an object of a text level     its label, or else its type and place
 *
 * An instance that has travelled to another level has a foreign origin, which also tells the level
 * that it came from.
 *
 * Saves hold origins and keys, so the way in which they are made must never change. */
#ifndef VG3_ORIGIN_H
#define VG3_ORIGIN_H

#include "host/level/model.h"

/* These two return `key` with more mixed in. The result is above any id of Tiled's. Letter case
 * does not count. */
uint64_t vg3_key_add_number(uint64_t key, uint64_t number);
uint64_t vg3_key_add_text(uint64_t key, const char *text);

uint64_t vg3_key_add_point(uint64_t key, struct vg3_point point);

uint64_t vg3_origin_of(const struct placement *placement);

/* The foreign origin of an instance that no level made. */
#define HOMELESS (UINT64_C(1) << 62)

static inline bool is_foreign(uint64_t origin)
{
    return origin >> 62 == 1;
}

/* Returns the origin that holds in all levels, for one of the level with the key `room`. */
static inline uint64_t foreign_origin(uint64_t room, uint64_t origin)
{
    if (!origin || is_foreign(origin)) {
        return origin | HOMELESS;
    }
    return vg3_key_add_number(room, origin) >> 2 | HOMELESS;
}

/* Fills an empty table for vg3_find_origin. `free(table->slots)` releases it. */
int vg3_index_origins(struct hash_table *table, const struct vg3_level *level);

/* Returns the placement with that origin, or NULL. */
const struct placement *vg3_find_origin(const struct hash_table *table,
                                        const struct vg3_level *level, uint64_t origin);

/* Returns the number of PICTURE_COMPONENT, or -1. */
int vg3_picture_component(struct vg3_ofunc *world);

int vg3_attach_picture(struct vg3_ofunc_object *objp, int component, struct tile_picture picture);

#endif
