/* The plug-ins that come with the project: where they are, and how they give way to a user's. */
#include "../fail.h"
#include "../files.h"
#include "buffer.h"
#include "plugins.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void find_folder(char folder[PATH_MAX])
{
    const char *chosen = getenv("VG3OBJ_PLUGINS");
    if (chosen && *chosen) {
        snprintf(folder, PATH_MAX, "%s", chosen);
    } else if (vg3_installed_path(folder, PKGLIBDIR) < 0) {
        folder[0] = '\0';
    }
}

static bool is_library_name(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot && strcmp(dot, ".so") == 0;
}

bool vg3_find_installed(const char *name, char *path, size_t size)
{
    char folder[PATH_MAX];
    find_folder(folder);
    const int length =
        snprintf(path, size, "%s/%s%s", folder, name, is_library_name(name) ? "" : ".so");
    return (size_t)length < size && access(path, F_OK) == 0;
}

static bool has_type(const struct vg3_plugin *table, const char *oid)
{
    for (size_t i = 0; i < table->type_count; i++) {
        if (strcmp(table->types[i].oid, oid) == 0) {
            return true;
        }
    }
    return false;
}

/* An installed pair would read the state of a user's type as that of its installed namesake. */
static bool is_users_type(const struct vg3_plugins *plugins, const char *oid)
{
    for (const struct plugin_file *file = plugins->first; file; file = file->next) {
        if (file->installed && has_type(file->module.table, oid)) {
            return false;
        }
    }
    return VG3_ofunc_get_objfunc(plugins->world, oid) != NULL;
}

static bool joins(const struct vg3_ofunc_objobjfunc *pair, const char *oid1, const char *oid2)
{
    return strcmp(pair->oid1, oid1) == 0 && strcmp(pair->oid2, oid2) == 0;
}

static bool is_requested_pair(const struct vg3_plugins *plugins, const char *oid1, const char *oid2)
{
    for (const struct plugin_file *file = plugins->first; file; file = file->next) {
        const struct vg3_plugin *table = file->module.table;
        for (size_t i = 0; file->requested && i < table->pair_count; i++) {
            if (joins(&table->pairs[i], oid1, oid2) || joins(&table->pairs[i], oid2, oid1)) {
                return true;
            }
        }
    }
    return false;
}

/* Fills in what is left of a file's table once the user's types and pairs have had their way. */
static int find_remainder(const struct vg3_plugins *plugins, struct plugin_file *file)
{
    const struct vg3_plugin *table = file->module.table;
    struct vg3_plugin *rest = &file->remainder;
    *rest = *table;
    rest->pairs = file->pairs = calloc(table->pair_count + 1, sizeof *file->pairs);
    rest->subscriptions = file->subscriptions =
        calloc(table->subscription_count + 1, sizeof *file->subscriptions);
    if (!file->pairs || !file->subscriptions) {
        return FAIL(NO_MEMORY);
    }
    rest->pair_count = rest->subscription_count = 0;
    for (size_t i = 0; i < table->pair_count; i++) {
        const struct vg3_ofunc_objobjfunc *pair = &table->pairs[i];
        if (!is_users_type(plugins, pair->oid1) && !is_users_type(plugins, pair->oid2) &&
            !is_requested_pair(plugins, pair->oid1, pair->oid2)) {
            file->pairs[rest->pair_count++] = *pair;
        }
    }
    for (size_t i = 0; i < table->subscription_count; i++) {
        const struct vg3_subscription *wish = &table->subscriptions[i];
        if (!wish->oid1 || !wish->oid2 ||
            (!is_users_type(plugins, wish->oid1) && !is_users_type(plugins, wish->oid2))) {
            file->subscriptions[rest->subscription_count++] = *wish;
        }
    }
    return 0;
}

static bool clashes(const struct vg3_plugins *plugins, const struct vg3_plugin *table)
{
    for (size_t i = 0; i < table->type_count; i++) {
        if (VG3_ofunc_get_objfunc(plugins->world, table->types[i].oid)) {
            return true;
        }
    }
    return false;
}

static int offer(struct vg3_plugins *plugins, const char *path)
{
    for (const struct plugin_file *file = plugins->first; file; file = file->next) {
        if (file->installed && vg3_same_file(file->path, path)) {
            return 0;
        }
    }
    struct plugin_file *file = vg3_plugin_file_open(path);
    if (!file) {
        return -1;
    }
    file->installed = true;
    const bool unwanted = clashes(plugins, file->module.table);
    if (unwanted || find_remainder(plugins, file) < 0) {
        vg3_plugin_file_close(file);
        return unwanted ? 0 : -1;
    }
    return vg3_plugins_adopt(plugins, file, &file->remainder);
}

static int is_library(const struct dirent *entry)
{
    return is_library_name(entry->d_name);
}

/* The order decides that of `f_manage`, so unlike alphasort it does not depend on the locale. */
static int by_name(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

int VG3_plugins_load_installed(struct vg3_plugins *plugins)
{
    if (!plugins) {
        return FAIL(IS_NULL("plugins"));
    }
    char folder[PATH_MAX];
    find_folder(folder);
    struct dirent **entries;
    const int count = scandir(folder, &entries, is_library, by_name);
    if (count < 0) {
        return errno == ENOENT ? 0 : vg3_fail_file(folder, "cannot list the installed plug-ins");
    }
    int result = 0;
    for (int i = 0; i < count; i++) {
        char path[PATH_MAX + sizeof entries[i]->d_name];
        snprintf(path, sizeof path, "%s/%s", folder, entries[i]->d_name);
        result = result < 0 ? result : offer(plugins, path);
        free(entries[i]);
    }
    free(entries);
    return result;
}
