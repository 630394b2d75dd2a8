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

static bool joins(const struct vg3_ofunc_objobjfunc *pair, const char *oid1, const char *oid2)
{
    return strcmp(pair->oid1, oid1) == 0 && strcmp(pair->oid2, oid2) == 0;
}

static bool has_pair(const struct vg3_plugin *table, const struct vg3_ofunc_objobjfunc *pair)
{
    for (size_t i = 0; i < table->pair_count; i++) {
        if (joins(&table->pairs[i], pair->oid1, pair->oid2) ||
            joins(&table->pairs[i], pair->oid2, pair->oid1)) {
            return true;
        }
    }
    return false;
}

/* What an installed plug-in gives way to: all that is there, and a table that is about to be. */
struct claims {
    const struct vg3_plugins *plugins;
    const struct vg3_plugin *incoming;
};

static bool claims_type(struct claims claims, const char *oid)
{
    if (has_type(claims.incoming, oid)) {
        return true;
    }
    for (const struct plugin_file *file = claims.plugins->first; file; file = file->next) {
        if (file->installed &&
            has_type(file->requested ? file->module.table : &file->remainder, oid)) {
            return false;
        }
    }
    return VG3_ofunc_get_objfunc(claims.plugins->world, oid) != NULL;
}

/* An installed pair would read the state of a user's type as that of its installed namesake. */
static bool claims_pair(struct claims claims, const struct vg3_ofunc_objobjfunc *pair)
{
    for (const struct plugin_file *file = claims.plugins->first; file; file = file->next) {
        if (file->requested && has_pair(file->module.table, pair)) {
            return true;
        }
    }
    return has_pair(claims.incoming, pair) || claims_type(claims, pair->oid1) ||
           claims_type(claims, pair->oid2);
}

/* Takes what is claimed out of a file's remainder. Gives whether there was any. */
static bool give_way(struct plugin_file *file, struct claims claims)
{
    const struct vg3_plugin before = file->remainder;
    struct vg3_plugin *rest = &file->remainder;
    rest->pair_count = rest->subscription_count = 0;
    for (size_t i = 0; i < before.type_count; i++) {
        if (claims_type(claims, before.types[i].oid)) {
            rest->type_count = 0;
            return true;
        }
    }
    for (size_t i = 0; i < before.pair_count; i++) {
        if (!claims_pair(claims, &before.pairs[i])) {
            file->pairs[rest->pair_count++] = before.pairs[i];
        }
    }
    for (size_t i = 0; i < before.subscription_count; i++) {
        const struct vg3_subscription wish = before.subscriptions[i];
        if (!wish.oid1 || !wish.oid2 ||
            (!claims_type(claims, wish.oid1) && !claims_type(claims, wish.oid2))) {
            file->subscriptions[rest->subscription_count++] = wish;
        }
    }
    rest->pairs = file->pairs;
    rest->subscriptions = file->subscriptions;
    return rest->pair_count < before.pair_count ||
           rest->subscription_count < before.subscription_count;
}

int vg3_installed_give_way(struct vg3_plugins *plugins, void *vgame,
                           const struct vg3_plugin *incoming)
{
    for (struct plugin_file *file = plugins->first; file; file = file->next) {
        if (!file->requested && give_way(file, (struct claims){plugins, incoming}) &&
            VG3_plugin_replace(plugins->world, vgame, &file->remainder, &file->remainder, NULL) <
                0) {
            return -1;
        }
    }
    return 0;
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
    file->remainder = *file->module.table;
    file->pairs = calloc(file->remainder.pair_count + 1, sizeof *file->pairs);
    file->subscriptions =
        calloc(file->remainder.subscription_count + 1, sizeof *file->subscriptions);
    if (!file->pairs || !file->subscriptions) {
        vg3_plugin_file_close(file);
        return FAIL(NO_MEMORY);
    }
    give_way(file, (struct claims){plugins, &(struct vg3_plugin){0}});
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
