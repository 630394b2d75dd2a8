/* The pictures, sounds or pieces of music of a game, by name. */
#ifndef VG3_HOST_ASSET_TABLE_H
#define VG3_HOST_ASSET_TABLE_H

#include "common/name_map.h"
#include "host/files/watch.h"

/* The first member of each picture, sound and piece of music. */
struct asset {
    const char *name;
    int errnum;  /* not 0: loading failed, and is not tried again before vg3_asset_table_poll */
    char *error; /* the text of the last failure, or NULL */
    char *path;  /* of the file that is watched, or NULL */
    struct watch watch;
};

/* Start with all zero but `asset_size`. */
struct asset_table {
    size_t asset_size; /* of the struct that starts with an asset */
    struct name_map by_name;
};

/* Returns the asset of that name, or NULL. */
void *vg3_asset_table_find(const struct asset_table *table, const char *name);

/* Adds a zeroed asset and returns it. EEXIST if the name is taken. */
void *vg3_asset_table_add(struct asset_table *table, const char *name);

void *vg3_asset_table_find_or_add(struct asset_table *table, const char *name);

void vg3_asset_table_each(const struct asset_table *table, void (*visit)(void *asset));

/* Lets each asset that failed be loaded at its next use, and calls `reload` for each other whose
 * file has changed. */
void vg3_asset_table_poll(struct asset_table *table, void (*reload)(void *asset, void *context),
                          void *context);

/* `release` frees what an asset holds. */
void vg3_asset_table_free(struct asset_table *table, void (*release)(void *asset));

#endif
