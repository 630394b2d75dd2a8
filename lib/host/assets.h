/* Finding files by name, and telling of those that fail. */
#ifndef VG3_HOST_ASSETS_H
#define VG3_HOST_ASSETS_H

#include "shelf.h"

#include <stdbool.h>
#include <stddef.h>
#include <vg3obj-host.h>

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

/* Keeps the last error as the reason why an asset, which may be NULL, is unusable, and
 * reports it if that is news. */
void vg3_assets_blame(struct assets *assets, struct asset *asset);

/* Has each asset that failed tried again at its next use, as its file may have come since. */
void vg3_assets_retry(struct assets *assets);

/* Prints the last error, if the main loop runs. */
void vg3_report(const struct assets *assets);

#endif
