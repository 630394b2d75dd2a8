#include "shelf.h"

#include "fail.h"

#include <stdlib.h>
#include <string.h>

static size_t chain_of(const char *name)
{
    size_t hash = 0;
    for (; *name; name++) {
        hash = hash * 31 + (unsigned char)*name;
    }
    return hash % SHELF_CHAINS;
}

struct asset *vg3_shelf_find(const struct shelf *shelf, const char *name)
{
    struct asset *asset = shelf->chains[chain_of(name)];
    while (asset && strcmp(asset->name, name) != 0) {
        asset = asset->next;
    }
    return asset;
}

struct asset *vg3_shelf_add(struct shelf *shelf, const char *name, size_t size)
{
    if (vg3_shelf_find(shelf, name)) {
        return FAIL_NULL(EEXIST, "\"%s\" is in use; define it once, before it is used", name);
    }
    const size_t name_size = strlen(name) + 1;
    struct asset *asset = calloc(1, size + name_size);
    if (!asset) {
        return FAIL_NULL(NO_MEMORY);
    }
    struct asset **chain = &shelf->chains[chain_of(name)];
    asset->name = memcpy((char *)asset + size, name, name_size);
    asset->next = *chain;
    *chain = asset;
    return asset;
}

void vg3_shelf_each(struct shelf *shelf, void (*visit)(struct asset *asset))
{
    for (size_t i = 0; i < SHELF_CHAINS; i++) {
        for (struct asset *asset = shelf->chains[i]; asset; asset = asset->next) {
            visit(asset);
        }
    }
}

void vg3_shelf_free(struct shelf *shelf)
{
    for (size_t i = 0; i < SHELF_CHAINS; i++) {
        while (shelf->chains[i]) {
            struct asset *asset = shelf->chains[i];
            shelf->chains[i] = asset->next;
            free(asset->error);
            free(asset);
        }
    }
}
