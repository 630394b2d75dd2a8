/* Loading the plug-in files that a user names, and loading them again when they change. */
#include "plugins.h"

#include "../fail.h"
#include "buffer.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct vg3_plugins *VG3_plugins_new(struct vg3_ofunc *ofstruct)
{
    if (!ofstruct) {
        return FAIL_NULL(IS_NULL("ofstruct"));
    }
    struct vg3_plugins *plugins = calloc(1, sizeof *plugins);
    if (!plugins) {
        return FAIL_NULL(NO_MEMORY);
    }
    plugins->world = ofstruct;
    return plugins;
}

void VG3_plugins_free(struct vg3_plugins *plugins)
{
    while (plugins && plugins->first) {
        struct plugin_file *file = plugins->first;
        plugins->first = file->next;
        vg3_plugin_file_close(file);
    }
    free(plugins);
}

struct plugin_file *vg3_plugin_file_open(const char *path)
{
    const size_t path_size = strlen(path) + 1;
    struct plugin_file *file = calloc(1, sizeof *file + path_size);
    if (!file) {
        return FAIL_NULL(NO_MEMORY);
    }
    memcpy(file->path, path, path_size);
    vg3_watch_start(&file->watch, path);
    if (vg3_module_open(&file->module, path) < 0) {
        free(file);
        return NULL;
    }
    return file;
}

void vg3_plugin_file_close(struct plugin_file *file)
{
    vg3_module_close(&file->module);
    free(file->pairs);
    free(file->subscriptions);
    free(file);
}

int vg3_plugins_adopt(struct vg3_plugins *plugins, struct plugin_file *file,
                      const struct vg3_plugin *table)
{
    if (VG3_plugin_add(plugins->world, table) < 0) {
        vg3_blame(file->path);
        vg3_plugin_file_close(file);
        return -1;
    }
    struct plugin_file **end = &plugins->first;
    while (*end) {
        end = &(*end)->next;
    }
    *end = file;
    return 0;
}

int VG3_plugins_load(struct vg3_plugins *plugins, const char *file_or_name)
{
    if (!plugins || !file_or_name) {
        return FAIL(IS_NULL(plugins ? "file_or_name" : "plugins"));
    }
    const char *slash = strrchr(file_or_name, '/');
    char installed[PATH_MAX];
    const bool has_namesake =
        vg3_find_installed(slash ? slash + 1 : file_or_name, installed, sizeof installed);
    struct stat status;
    const bool is_file = stat(file_or_name, &status) == 0 && !S_ISDIR(status.st_mode);
    /* "NAME.so" always means a file: if it is not built yet, another is not to stand in for it. */
    const bool by_name = has_namesake && !is_file && !strpbrk(file_or_name, "/.");

    struct plugin_file *file = vg3_plugin_file_open(by_name ? installed : file_or_name);
    if (!file) {
        return -1;
    }
    file->requested = true;
    file->installed = has_namesake && vg3_same_file(file->path, installed);
    return vg3_plugins_adopt(plugins, file, file->module.table);
}

/* Registers the user's files in a spare world, with `fresh` as that of `changed`: nothing must
 * give way to a table that is then refused. */
static int try_out(const struct vg3_plugins *plugins, const struct plugin_file *changed,
                   const struct vg3_plugin *fresh)
{
    struct vg3_ofunc *spare = VG3_ofunc_new();
    int result = spare ? 0 : -1;
    for (const struct plugin_file *file = plugins->first; file && result == 0; file = file->next) {
        if (file->requested) {
            result = VG3_plugin_add(spare, file == changed ? fresh : file->module.table);
        }
    }
    VG3_ofunc_free(spare);
    return result;
}

static int reload(struct vg3_plugins *plugins, struct plugin_file *file, void *vgame,
                  void (*respawn)(void *, unsigned int, const struct vg3_spawn *))
{
    struct module fresh;
    if (vg3_module_open(&fresh, file->path) < 0) {
        return -1;
    }
    if (try_out(plugins, file, fresh.table) < 0 ||
        (!file->installed && vg3_installed_give_way(plugins, vgame, fresh.table) < 0) ||
        VG3_plugin_replace(plugins->world, vgame, file->module.table, fresh.table, respawn) < 0) {
        vg3_module_close(&fresh);
        return vg3_blame(file->path);
    }
    vg3_module_close(&file->module);
    file->module = fresh;
    return 1;
}

int VG3_plugins_reload(struct vg3_plugins *plugins, void *vgame,
                       void (*respawn)(void *vgame, unsigned int old_id,
                                       const struct vg3_spawn *spawn),
                       const char **file)
{
    if (!plugins) {
        return FAIL(IS_NULL("plugins"));
    }
    /* A round looks at each file once: two looks in an instant would not show that it is at rest.
     */
    struct plugin_file *next = plugins->resume ? plugins->resume->next : plugins->first;
    while (next && !(next->requested && vg3_watch_changed(&next->watch, next->path))) {
        next = next->next;
    }
    plugins->resume = next;
    if (!next) {
        return 0;
    }
    if (file) {
        *file = next->path;
    }
    return reload(plugins, next, vgame, respawn);
}
