#include "files.h"
#include "host.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static int add_folder(struct assets *assets, const char *folder)
{
    const size_t length = strlen(folder);
    char slashed[PATH_MAX + 2];
    snprintf(slashed, sizeof slashed, "%s%s", length > 0 ? folder : ".",
             length > 0 && folder[length - 1] == '/' ? "" : "/");
    for (size_t i = 0; i < assets->folder_count; i++) {
        if (strcmp(assets->folders[i], slashed) == 0) {
            return 0;
        }
    }
    char **folders = realloc(assets->folders, (assets->folder_count + 1) * sizeof *folders);
    if (!folders) {
        return FAIL(NO_MEMORY);
    }
    assets->folders = folders;
    folders[assets->folder_count] = strdup(slashed);
    if (!folders[assets->folder_count]) {
        return FAIL(NO_MEMORY);
    }
    assets->folder_count++;
    return 0;
}

int vg3_game_search_beside(struct vg3_game *game, const char *file)
{
    char folder[PATH_MAX];
    return vg3_path_beside(folder, file, "") < 0 ? -1 : add_folder(&game->host->assets, folder);
}

int vg3_assets_init(struct vg3_game *game)
{
    struct assets *assets = &game->host->assets;
    const char *data = game->host->config.data;
    char folder[PATH_MAX];
    if (vg3_installed_path(folder, PKGDATADIR) < 0 || add_folder(assets, folder) < 0 ||
        vg3_path_beside_program(folder, data ? data : "") < 0 || add_folder(assets, folder) < 0) {
        return -1;
    }
    const char *chosen = getenv("VG3OBJ_DATA");
    return chosen && chosen[0] ? add_folder(assets, chosen) : 0;
}

void vg3_assets_free(struct assets *assets)
{
    for (size_t i = 0; i < assets->folder_count; i++) {
        free(assets->folders[i]);
    }
    free(assets->folders);
    vg3_shelf_free(&assets->pictures);
    vg3_shelf_free(&assets->sounds);
    vg3_shelf_free(&assets->music);
}

static bool is_file(char *path, const char *folder, const char *name, const char *ending)
{
    struct stat status;
    return snprintf(path, PATH_MAX, "%s%s%s", name[0] == '/' ? "" : folder, name, ending) <
               PATH_MAX &&
           stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static int not_found(const struct assets *assets, const char *name, const char *ending)
{
    const char *dot = strrchr(name, '.');
    if (dot && !strchr(dot, '/')) {
        ending = "";
    }
    char tried[MESSAGE_SIZE] = "";
    for (size_t i = assets->folder_count; i-- > 0 && name[0] != '/';) {
        const size_t used = strlen(tried);
        snprintf(tried + used, sizeof tried - used, "%s%s%s%s", used ? ", " : "; looked for ",
                 assets->folders[i], name, ending);
    }
    return FAIL(ENOENT, "%s%s: no such file%s", name, ending, tried);
}

int vg3_assets_find(const struct assets *assets, const char *name, const char *const *endings,
                    char *path)
{
    /* A file needs an ending, so that the program "rocks" is not taken for the picture. */
    for (size_t i = assets->folder_count; i-- > 0;) {
        for (const char *const *ending = endings; *ending; ending++) {
            if (is_file(path, assets->folders[i], name, *ending)) {
                return 0;
            }
        }
        if (strchr(name, '.') && is_file(path, assets->folders[i], name, "")) {
            return 0;
        }
    }
    return not_found(assets, name, endings[0]);
}

void vg3_report(const struct assets *assets)
{
    if (assets->program) {
        char text[MESSAGE_SIZE];
        VG3_errmsg(text, sizeof text);
        fprintf(stderr, "%s: %s\n", assets->program, text);
    }
}

void vg3_assets_blame(struct assets *assets, struct asset *asset)
{
    char text[MESSAGE_SIZE];
    const int errnum = VG3_errmsg(text, sizeof text);
    if (!asset || !asset->error || strcmp(asset->error, text) != 0) {
        vg3_report(assets);
    }
    assets->failed = true;
    if (asset) {
        asset->errnum = errnum;
        free(asset->error);
        asset->error = strdup(text);
    }
}

static void forgive(struct asset *asset)
{
    asset->errnum = 0;
}

void vg3_assets_retry(struct assets *assets)
{
    vg3_shelf_each(&assets->pictures, forgive);
    vg3_shelf_each(&assets->sounds, forgive);
    vg3_shelf_each(&assets->music, forgive);
}
