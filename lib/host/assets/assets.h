/* Finding a game's files by name, and reporting those that cannot be loaded. */
#ifndef VG3_HOST_ASSETS_H
#define VG3_HOST_ASSETS_H

#include "host/assets/asset_table.h"
#include "host/platform/system_paths.h"

struct assets;

/* Starts with the folders that every game has. `data` is the config's, and may be NULL. */
struct assets *vg3_assets_new(const char *data);
void vg3_assets_free(struct assets *assets);

/* Adds the folder of a file, such as a plug-in, and searches it before all earlier ones. */
int vg3_assets_search_beside(struct assets *assets, const char *file);

/* Looks in the folders for `name` with each of the `endings`, which NULL ends, or with its own. */
int vg3_assets_find(const struct assets *assets, const char *name, const char *const *endings,
                    char path[PATH_SIZE]);

/* The same for an asset's name. vg3_asset_table_poll then watches the file. */
int vg3_assets_find_watched(const struct assets *assets, struct asset *asset,
                            const char *const *endings, char path[PATH_SIZE]);

/* Has failures printed from now on, after the program's name. Only VG3_game_main prints. */
void vg3_assets_print_failures(struct assets *assets, const char *program);
bool vg3_assets_are_failures_printed(const struct assets *assets);

/* Takes the last error as the reason why an asset, which may be NULL, cannot be used. It is not
 * printed again if the asset's last failure was the same. */
void vg3_assets_report_failure(struct assets *assets, struct asset *asset);

/* Prints a warning, if failures are printed and it has not been before. */
void vg3_assets_warn(struct assets *assets, const char *text);

bool vg3_assets_have_failed(const struct assets *assets);

/* Has nothing outside the folders be found, for when names may come from another machine. */
void vg3_assets_confine(struct assets *assets, bool is_confined);

#endif
