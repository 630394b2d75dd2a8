#include "host/assets/assets.h"

#include "common/name_map.h"
#include "host/base/allocate.h"
#include "host/base/arena.h"
#include "host/files/input_guard.h"
#include "host/files/letter_case.h"
#include "host/files/paths.h"
#include "host/platform/file_system.h"

struct assets {
    ARRAY(char *) folders;    /* each ends with a slash; the last is searched first */
    const char *program;      /* NULL: failures are not printed */
    struct name_map warnings; /* those that were printed */
    struct arena warning_texts;
    bool failed, is_confined;
};

static int add_folder(struct assets *assets, const char *folder)
{
    const size_t length = strlen(folder);
    char slashed[PATH_SIZE + 2];
    snprintf(slashed, sizeof slashed, "%s%s", length > 0 ? folder : ".",
             length > 0 && is_separator(folder[length - 1]) ? "" : "/");
    for (size_t i = 0; i < assets->folders.count; i++) {
        if (strcmp(assets->folders.items[i], slashed) == 0) {
            return 0;
        }
    }
    char *copy = ARRAY_ROOM(assets->folders) ? duplicate_text(slashed) : NULL;
    if (!copy) {
        return -1;
    }
    ARRAY_PUSH(assets->folders, copy);
    return 0;
}

static int add_standard_folders(struct assets *assets, const char *data)
{
    char folder[PATH_SIZE];
    if (vg3_installed_path(folder, PKGDATADIR) < 0 || add_folder(assets, folder) < 0 ||
        vg3_path_beside_program(folder, data ? data : "") < 0 || add_folder(assets, folder) < 0) {
        return -1;
    }
    const char *chosen = getenv("VG3OBJ_DATA");
    return chosen && chosen[0] ? add_folder(assets, chosen) : 0;
}

struct assets *vg3_assets_new(const char *data)
{
    struct assets *assets = allocate_zeroed(sizeof *assets);
    if (assets && add_standard_folders(assets, data) < 0) {
        vg3_assets_free(assets);
        return NULL;
    }
    return assets;
}

void vg3_assets_free(struct assets *assets)
{
    if (!assets) {
        return;
    }
    for (size_t i = 0; i < assets->folders.count; i++) {
        free(assets->folders.items[i]);
    }
    free(assets->folders.items);
    name_map_free(&assets->warnings);
    vg3_arena_free(&assets->warning_texts);
    free(assets);
}

int vg3_assets_search_beside(struct assets *assets, const char *file)
{
    char folder[PATH_SIZE];
    return vg3_path_beside(folder, file, "") < 0 ? -1 : add_folder(assets, folder);
}

void vg3_assets_confine(struct assets *assets, bool is_confined)
{
    assets->is_confined = is_confined;
}

static bool leaves_its_folder(const char *path)
{
    int depth = 0;
    while (*path && depth >= 0) {
        const size_t length = strcspn(path, "/\\");
        const size_t dots = strspn(path, ".");
        /* Windows ignores spaces at the end of a name. */
        if (strspn(path, ". ") < length) {
            depth++;
        } else if (dots > 1) {
            depth--;
        }
        path += length + (path[length] != '\0');
    }
    return depth < 0;
}

static bool may_open(const struct assets *assets, const char *path)
{
    for (size_t i = 0; assets->is_confined && i < assets->folders.count; i++) {
        const char *folder = assets->folders.items[i];
        if (strncmp(path, folder, strlen(folder)) == 0 &&
            !leaves_its_folder(path + strlen(folder))) {
            return true;
        }
    }
    return !assets->is_confined;
}

static bool try_path(const struct assets *assets, char path[PATH_SIZE], const char *folder,
                     const char *name, const char *ending)
{
    folder = vg3_path_is_absolute(name) ? "" : folder;
    if (snprintf(path, PATH_SIZE, "%s%s%s", folder, name, ending) >= PATH_SIZE ||
        !may_open(assets, path) || vg3_file_status(path).kind != KIND_FILE) {
        return false;
    }
    vg3_input_guard_note_read(path);
    return true;
}

static bool explain_letter_case(char text[MESSAGE_SIZE], const struct assets *assets,
                                const char *name, const char *const *endings)
{
    for (size_t i = assets->folders.count; i-- > 0;) {
        for (const char *const *ending = endings; *ending; ending++) {
            char path[PATH_SIZE];
            if (snprintf(path, sizeof path, "%s%s%s", assets->folders.items[i], name, *ending) <
                    PATH_SIZE &&
                vg3_explain_letter_case(text, path)) {
                return true;
            }
        }
    }
    return false;
}

static int fail_not_found(const struct assets *assets, const char *name, const char *const *endings)
{
    static const char *const no_ending[] = {"", NULL};
    endings = strchr(vg3_path_file_name(name), '.') ? no_ending : endings;
    const char *ending = endings[0];
    if (assets->is_confined && (vg3_path_is_absolute(name) || leaves_its_folder(name))) {
        return FAIL(ENOENT, "%s%s: no such file within the game's folders", name, ending);
    }
    char cause[MESSAGE_SIZE];
    if (explain_letter_case(cause, assets, name, endings)) {
        return FAIL(ENOENT, "%s: %s", name, cause);
    }
    char tried[MESSAGE_SIZE] = "";
    for (size_t i = assets->folders.count; i-- > 0 && !vg3_path_is_absolute(name);) {
        const size_t used = strlen(tried);
        snprintf(tried + used, sizeof tried - used, "%s%s%s%s", used ? ", " : "; looked for ",
                 assets->folders.items[i], name, ending);
    }
    return FAIL(ENOENT, "%s%s: no such file%s", name, ending, tried);
}

int vg3_assets_find(const struct assets *assets, const char *name, const char *const *endings,
                    char path[PATH_SIZE])
{
    for (size_t i = assets->folders.count; i-- > 0;) {
        const char *folder = assets->folders.items[i];
        for (const char *const *ending = endings; *ending; ending++) {
            if (try_path(assets, path, folder, name, *ending)) {
                return 0;
            }
        }
        /* A file needs an ending, so that the program "rocks" is not taken for the picture. */
        if (strchr(name, '.') && try_path(assets, path, folder, name, "")) {
            return 0;
        }
    }
    return fail_not_found(assets, name, endings);
}

int vg3_assets_find_watched(const struct assets *assets, struct asset *asset,
                            const char *const *endings, char path[PATH_SIZE])
{
    char *copy =
        vg3_assets_find(assets, asset->name, endings, path) < 0 ? NULL : duplicate_text(path);
    if (!copy) {
        return -1;
    }
    free(asset->path);
    asset->path = copy;
    vg3_watch_start(&asset->watch, path);
    return 0;
}

void vg3_assets_print_failures(struct assets *assets, const char *program)
{
    assets->program = program;
}

bool vg3_assets_are_failures_printed(const struct assets *assets)
{
    return assets->program != NULL;
}

void vg3_assets_report_failure(struct assets *assets, struct asset *asset)
{
    const struct saved_error error = vg3_save_error();
    const bool is_repeat = asset && asset->error && strcmp(asset->error, error.text) == 0;
    if (assets->program && !is_repeat) {
        vg3_print_error(assets->program);
    }
    assets->failed = true;
    if (asset) {
        asset->errnum = error.errnum;
        free(asset->error);
        asset->error = duplicate_text(error.text);
    }
}

void vg3_assets_warn(struct assets *assets, const char *text)
{
    if (!assets->program || name_map_find(&assets->warnings, text)) {
        return;
    }
    fprintf(stderr, "%s: warning: %s\n", assets->program, text);
    char *copy = vg3_arena_copy(&assets->warning_texts, text, strlen(text));
    if (copy) { /* else it may be printed again */
        name_map_add(&assets->warnings, copy, copy);
    }
}

bool vg3_assets_have_failed(const struct assets *assets)
{
    return assets->failed;
}
