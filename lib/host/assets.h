/* Finding files by name, and keeping what was loaded from them. */
#ifndef VG3_HOST_ASSETS_H
#define VG3_HOST_ASSETS_H

#include <stdbool.h>
#include <stddef.h>
#include <vg3obj-host.h>

/* The first member of each picture and sound. */
struct asset {
    struct asset *next;
    char *name;
    int errnum;  /* not 0: it could not be loaded, and is not tried again */
    char *error; /* why, or NULL */
};

enum { SHELF_CHAINS = 256 };

struct shelf {
    struct asset *chains[SHELF_CHAINS];
};

struct assets {
    char **folders; /* each ends with a slash; the last is searched first */
    size_t folder_count;
    struct shelf pictures, sounds, music;
    const char *program; /* not NULL: the main loop runs, and failures are printed */
    bool failed;
};

/* Sets the folders that every game has. */
int vg3_assets_init(struct vg3_game *game);
void vg3_assets_free(struct assets *assets);

/* Looks in the folders for `name` with each of the `endings`, which NULL ends, or with its own.
 * `path` has room for PATH_MAX bytes. */
int vg3_assets_find(const struct assets *assets, const char *name, const char *const *endings,
                    char *path);

/* Keeps the last error as the reason why an asset, which may be NULL, is unusable. */
void vg3_assets_blame(struct assets *assets, struct asset *asset);

/* Prints the last error, if the main loop runs. */
void vg3_report(const struct assets *assets);

struct asset *vg3_shelf_find(const struct shelf *shelf, const char *name);

/* Adds a zeroed struct of `size` bytes that starts with an asset. EEXIST if the name is taken. */
struct asset *vg3_shelf_add(struct shelf *shelf, const char *name, size_t size);

void vg3_shelf_each(struct shelf *shelf, void (*visit)(struct asset *asset));

#endif
