#include "host/plugins/installed.h"

#include "host/base/allocate.h"
#include "host/files/paths.h"
#include "host/files/whole_file.h"
#include "host/plugins/plugin_file.h"

static void find_folder(char folder[PATH_SIZE])
{
    const char *chosen = getenv("VG3OBJ_PLUGINS");
    if (chosen && *chosen) {
        snprintf(folder, PATH_SIZE, "%s", chosen);
    } else if (vg3_installed_path(folder, PKGLIBDIR) < 0) {
        folder[0] = '\0';
    }
}

static bool is_library_name(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot && strcmp(dot, vg3_library_ending) == 0;
}

bool vg3_installed_find(const char *name, char path[PATH_SIZE])
{
    char folder[PATH_SIZE];
    find_folder(folder);
    const int length = snprintf(path, PATH_SIZE, "%s/%s%s", folder, name,
                                is_library_name(name) ? "" : vg3_library_ending);
    return length < PATH_SIZE && vg3_file_status(path).kind != KIND_MISSING;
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

bool vg3_installed_has_type(const struct vg3_plugins *plugins, const char *oid)
{
    for (const struct plugin_file *file = plugins->first; file; file = file->next) {
        if (!file->requested && has_type(&file->registered, oid)) {
            return true;
        }
    }
    return false;
}

static bool is_side(const char *oid, uint32_t categories, const char *other_oid,
                    uint32_t other_categories)
{
    return categories == other_categories && strcmp(oid, other_oid) == 0;
}

static bool has_same_sides(const struct vg3_ofunc_objobjfunc *a,
                           const struct vg3_ofunc_objobjfunc *b)
{
    return (is_side(a->oid1, a->categories1, b->oid1, b->categories1) &&
            is_side(a->oid2, a->categories2, b->oid2, b->categories2)) ||
           (is_side(a->oid1, a->categories1, b->oid2, b->categories2) &&
            is_side(a->oid2, a->categories2, b->oid1, b->categories1));
}

/* Whether a table has a pair of a plug-in of that family. */
static bool has_pair(const struct vg3_plugin *table, const struct vg3_ofunc_objobjfunc *pair,
                     const char *family)
{
    if ((pair->categories1 || pair->categories2) &&
        strcmp(table->family ? table->family : "", family ? family : "") != 0) {
        return false;
    }
    for (size_t i = 0; i < table->pair_count; i++) {
        if (has_same_sides(&table->pairs[i], pair)) {
            return true;
        }
    }
    return false;
}

/* What overrides an installed plug-in: all that the user has registered, and a table that is about
 * to be registered. */
struct overriders {
    const struct vg3_plugins *plugins;
    const struct vg3_plugin *incoming;
};

static bool overrides_type(struct overriders user, const char *oid)
{
    if (!oid || !*oid) {
        return false; /* a side that has categories */
    }
    if (has_type(user.incoming, oid)) {
        return true;
    }
    for (const struct plugin_file *file = user.plugins->first; file; file = file->next) {
        if (file->installed &&
            has_type(file->requested ? file->code.table : &file->registered, oid)) {
            return false;
        }
    }
    return VG3_ofunc_get_objfunc(user.plugins->world, oid) != NULL;
}

/* A user's type also overrides the installed pairs of its name, which would misread its state. */
static bool overrides_pair(struct overriders user, const struct vg3_ofunc_objobjfunc *pair,
                           const char *family)
{
    for (const struct plugin_file *file = user.plugins->first; file; file = file->next) {
        if (file->requested && has_pair(file->code.table, pair, family)) {
            return true;
        }
    }
    return has_pair(user.incoming, pair, family) || overrides_type(user, pair->oid1) ||
           overrides_type(user, pair->oid2);
}

/* Takes what is overridden out of `file->registered`, to the ends of its arrays. Returns whether
 * there was any. */
static bool drop_overridden(struct plugin_file *file, struct overriders user)
{
    const struct vg3_plugin before = file->registered;
    struct vg3_plugin *rest = &file->registered;
    rest->pair_count = rest->subscription_count = 0;
    for (size_t i = 0; i < before.type_count; i++) {
        if (overrides_type(user, before.types[i].oid)) {
            rest->type_count = 0;
            return true;
        }
    }
    for (size_t i = 0; i < before.pair_count; i++) {
        const struct vg3_ofunc_objobjfunc pair = file->pairs[i];
        if (!overrides_pair(user, &pair, before.family)) {
            file->pairs[i] = file->pairs[rest->pair_count];
            file->pairs[rest->pair_count++] = pair;
        }
    }
    for (size_t i = 0; i < before.subscription_count; i++) {
        const struct vg3_subscription subscription = before.subscriptions[i];
        if (!overrides_type(user, subscription.oid1) && !overrides_type(user, subscription.oid2)) {
            file->subscriptions[i] = file->subscriptions[rest->subscription_count];
            file->subscriptions[rest->subscription_count++] = subscription;
        }
    }
    return rest->pair_count < before.pair_count ||
           rest->subscription_count < before.subscription_count;
}

int vg3_installed_drop_overridden(struct vg3_plugins *plugins, void *vgame,
                                  const struct vg3_plugin *incoming)
{
    for (struct plugin_file *file = plugins->first; file; file = file->next) {
        file->before_drop = file->registered;
    }
    for (struct plugin_file *file = plugins->first; file; file = file->next) {
        if (!file->requested && drop_overridden(file, (struct overriders){plugins, incoming}) &&
            VG3_plugin_replace(plugins->world, vgame, &file->registered, &file->registered, NULL) <
                0) {
            return -1;
        }
    }
    return 0;
}

void vg3_installed_undo_drop(struct vg3_plugins *plugins, void *vgame)
{
    const struct saved_error error = vg3_save_error();
    for (struct plugin_file *file = plugins->first; file; file = file->next) {
        struct vg3_plugin *table = &file->registered;
        if (table->type_count < file->before_drop.type_count ||
            table->pair_count < file->before_drop.pair_count ||
            table->subscription_count < file->before_drop.subscription_count) {
            *table = file->before_drop;
            VG3_plugin_replace(plugins->world, vgame, table, table, NULL);
        }
    }
    vg3_restore_error(&error);
}

static int load_installed(struct vg3_plugins *plugins, const char *path)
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
    file->registered = *file->code.table;
    file->pairs = calloc(file->registered.pair_count + 1, sizeof *file->pairs);
    file->subscriptions =
        calloc(file->registered.subscription_count + 1, sizeof *file->subscriptions);
    if (!file->pairs || !file->subscriptions) {
        vg3_plugin_file_close(file);
        return FAIL(NO_MEMORY);
    }
    for (size_t i = 0; i < file->registered.pair_count; i++) {
        file->pairs[i] = file->registered.pairs[i];
    }
    for (size_t i = 0; i < file->registered.subscription_count; i++) {
        file->subscriptions[i] = file->registered.subscriptions[i];
    }
    file->registered.pairs = file->pairs;
    file->registered.subscriptions = file->subscriptions;
    drop_overridden(file, (struct overriders){plugins, &(struct vg3_plugin){0}});
    return vg3_plugin_file_register(plugins, file, &file->registered, NULL);
}

struct file_names {
    ARRAY(char *);
};

static int add_if_library(const char *name, void *file_names)
{
    struct file_names *names = file_names;
    if (!is_library_name(name)) {
        return 0;
    }
    char *copy = ARRAY_ROOM(*names) ? duplicate_text(name) : NULL;
    if (!copy) {
        return ENOMEM;
    }
    ARRAY_PUSH(*names, copy);
    return 0;
}

static int compare_names(const void *first, const void *second)
{
    return strcmp(*(char *const *)first, *(char *const *)second);
}

/* The order of loading decides that of `f_manage`, so it must not depend on the disk or locale. */
static int list_libraries(const char *folder, struct file_names *names)
{
    const int error = vg3_folder_each(folder, add_if_library, names);
    if (error && error != ENOENT) {
        return vg3_fail_file(error, folder, "cannot list the installed plug-ins");
    }
    if (names->count > 1) {
        qsort(names->items, names->count, sizeof(char *), compare_names);
    }
    return 0;
}

int VG3_plugins_load_installed(struct vg3_plugins *plugins)
{
    if (!plugins) {
        return FAIL(IS_NULL("plugins"));
    }
    char folder[PATH_SIZE];
    find_folder(folder);
    struct file_names names = {0};
    int result = list_libraries(folder, &names);
    for (size_t i = 0; i < names.count; i++) {
        char path[2 * PATH_SIZE];
        snprintf(path, sizeof path, "%s/%s", folder, names.items[i]);
        result = result < 0 ? result : load_installed(plugins, path);
        free(names.items[i]);
    }
    free(names.items);
    return result;
}
