#include "host/assets/asset_table.h"

#include "host/base/allocate.h"

void *vg3_asset_table_find(const struct asset_table *table, const char *name)
{
    return name_map_find(&table->by_name, name);
}

void *vg3_asset_table_add(struct asset_table *table, const char *name)
{
    if (vg3_asset_table_find(table, name)) {
        return FAIL_NULL(EEXIST, "\"%s\" is in use; define it once, before it is used", name);
    }
    const size_t name_size = strlen(name) + 1;
    struct asset *asset = allocate_zeroed(table->asset_size + name_size);
    if (!asset) {
        return NULL;
    }
    asset->name = memcpy((char *)asset + table->asset_size, name, name_size);
    if (!name_map_add(&table->by_name, asset->name, asset)) {
        free(asset);
        return NULL;
    }
    return asset;
}

void *vg3_asset_table_find_or_add(struct asset_table *table, const char *name)
{
    void *asset = vg3_asset_table_find(table, name);
    return asset ? asset : vg3_asset_table_add(table, name);
}

void vg3_asset_table_each(const struct asset_table *table, void (*visit)(void *asset))
{
    for (size_t i = 0; i < table->by_name.entries.count; i++) {
        visit(table->by_name.entries.items[i].value);
    }
}

void vg3_asset_table_poll(struct asset_table *table, void (*reload)(void *asset, void *context),
                          void *context)
{
    for (size_t i = 0; i < table->by_name.entries.count; i++) {
        struct asset *asset = table->by_name.entries.items[i].value;
        if (asset->errnum) {
            asset->errnum = 0;
        } else if (asset->path && vg3_watch_changed(&asset->watch, asset->path)) {
            reload(asset, context);
        }
    }
}

static void free_asset(void *asset)
{
    free(((struct asset *)asset)->path);
    free(((struct asset *)asset)->error);
    free(asset);
}

void vg3_asset_table_free(struct asset_table *table, void (*release)(void *asset))
{
    vg3_asset_table_each(table, release);
    vg3_asset_table_each(table, free_asset);
    name_map_free(&table->by_name);
}
