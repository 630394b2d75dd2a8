/* Loading the plug-in files that a user names, and loading them again when they change. */
#include "host/plugins/plugins.h"

#include "host/base/allocate.h"
#include "host/files/whole_file.h"
#include "host/plugins/installed.h"
#include "host/plugins/plugin_file.h"
#include "host/plugins/swap.h"

struct vg3_plugins *VG3_plugins_new(struct vg3_ofunc *ofstruct)
{
    if (!ofstruct) {
        return FAIL_NULL(IS_NULL("ofstruct"));
    }
    struct vg3_plugins *plugins = allocate_zeroed(sizeof *plugins);
    if (plugins) {
        plugins->world = ofstruct;
    }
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

static const char *name_of(const struct vg3_plugin *table)
{
    return table->name ? table->name : "";
}

void vg3_plugins_set_linked(struct vg3_plugins *plugins, void *vgame, vg3_pluginfunc *const *linked)
{
    plugins->game = vgame;
    plugins->linked = linked;
}

/* Returns the linked-in table of that name, unless a file has taken its place already. */
static const struct vg3_plugin *find_linked(const struct vg3_plugins *plugins, const char *name)
{
    for (vg3_pluginfunc *const *linked = plugins->linked; *name && linked && *linked; linked++) {
        if (strcmp(name_of((*linked)()), name) == 0 && !vg3_plugins_has(plugins, NULL, name)) {
            return (*linked)();
        }
    }
    return NULL;
}

int VG3_plugins_load(struct vg3_plugins *plugins, const char *file_or_name)
{
    if (!plugins || !file_or_name) {
        return FAIL(IS_NULL(plugins ? "file_or_name" : "plugins"));
    }
    char installed[PATH_SIZE];
    const bool is_installed_name = vg3_installed_find(vg3_path_file_name(file_or_name), installed);
    const enum file_kind kind = vg3_file_status(file_or_name).kind;
    const bool is_file = kind != KIND_MISSING && kind != KIND_FOLDER;
    /* "NAME.so" always means a file: if it is not built yet, the installed one is not loaded
     * instead. */
    const bool by_name = is_installed_name && !is_file && !strpbrk(file_or_name, "/.");

    struct plugin_file *file = vg3_plugin_file_open(by_name ? installed : file_or_name);
    if (!file) {
        return -1;
    }
    file->requested = true;
    file->installed = is_installed_name && vg3_same_file(file->path, installed);
    return vg3_plugin_file_register(plugins, file, file->code.table,
                                    find_linked(plugins, name_of(file->code.table)));
}

/* Registers the user's files in a spare world, with `fresh` as the table of `changed`. Otherwise
 * installed types could be dropped for a table that is then refused. */
static int check_in_spare_world(const struct vg3_plugins *plugins,
                                const struct plugin_file *changed, const struct vg3_plugin *fresh)
{
    struct vg3_ofunc *spare = VG3_ofunc_new();
    int result = spare ? 0 : -1;
    for (const struct plugin_file *file = plugins->first; file && result == 0; file = file->next) {
        if (file->requested) {
            result = VG3_plugin_add(spare, file == changed ? fresh : file->code.table);
        }
    }
    VG3_ofunc_free(spare);
    return result;
}

struct old_instance {
    unsigned int id;
    struct vg3_spawn spawn;
};

/* The instances of installed types that a new table takes over. */
struct taken_over {
    ARRAY(struct old_instance);
};

static int add_instances(struct taken_over *list, struct vg3_ofunc *world, const char *oid)
{
    const struct vg3_filter filter = {.oid = oid};
    const int count = VG3_query_all(world, &filter, NULL, 0);
    unsigned int *ids = count < 0 ? NULL : allocate_zeroed(((size_t)count + 1) * sizeof *ids);
    const bool has_ids = ids && ARRAY_RESERVE(*list, list->count + (size_t)count + 1) &&
                         VG3_query_all(world, &filter, ids, count) == count;
    for (int i = 0; has_ids && i < count; i++) {
        const struct vg3_ofunc_object *objp = VG3_ofunc_objlist_find_id(world, ids[i]);
        const struct vg3_spawn spawn = {.oid = oid,
                                        .rect = VG3_rect_of(objp),
                                        .parent = VG3_parent(objp),
                                        .slope = VG3_slope_of(objp),
                                        .origin = VG3_origin(objp)};
        ARRAY_PUSH(*list, (struct old_instance){ids[i], spawn});
    }
    free(ids);
    return has_ids ? 0 : -1;
}

/* Swaps the tables. The installed plug-ins give way first, so their instances are spawned again,
 * after a failure too. */
static int replace(struct vg3_plugins *plugins, const struct plugin_file *file,
                   const struct vg3_plugin *fresh, void *vgame, respawn_function *respawn)
{
    struct vg3_ofunc *world = plugins->world;
    struct taken_over taken = {0};
    for (size_t i = 0; i < fresh->type_count; i++) {
        const char *oid = fresh->types[i].oid;
        if (vg3_installed_has_type(plugins, oid) && add_instances(&taken, world, oid) < 0) {
            free(taken.items);
            return -1;
        }
    }
    const bool ok =
        (file->installed || vg3_installed_drop_overridden(plugins, vgame, fresh) == 0) &&
        vg3_swap_tables(world, vgame, file->code.table, fresh, respawn) == 0;
    const struct saved_error outcome = vg3_save_error();
    if (!ok && !file->installed) {
        vg3_installed_undo_drop(plugins, vgame);
    }
    for (size_t i = 0; i < taken.count; i++) {
        if (VG3_ofunc_objlist_find_id(world, taken.items[i].id)) {
            continue;
        }
        if (respawn) {
            respawn(vgame, taken.items[i].id, &taken.items[i].spawn);
        } else {
            VG3_spawn(vgame, world, &taken.items[i].spawn);
        }
    }
    free(taken.items);
    vg3_restore_error(&outcome);
    return ok ? 0 : -1;
}

static int reload(struct vg3_plugins *plugins, struct plugin_file *file, void *vgame,
                  respawn_function *respawn)
{
    struct plugin_code fresh;
    if (vg3_plugin_code_load(&fresh, file->path) < 0) {
        return -1;
    }
    if (check_in_spare_world(plugins, file, fresh.table) < 0 ||
        replace(plugins, file, fresh.table, vgame, respawn) < 0) {
        vg3_library_unload(fresh.library);
        return vg3_prefix_error(file->path);
    }
    vg3_library_unload(file->code.library);
    file->code = fresh;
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
    /* Repeated calls check each file once. Two checks in the same instant would take a file that is
     * still being written for finished. */
    struct plugin_file *next =
        plugins->last_reloaded ? plugins->last_reloaded->next : plugins->first;
    while (next && !(next->requested && vg3_watch_changed(&next->watch, next->path))) {
        next = next->next;
    }
    plugins->last_reloaded = next;
    if (!next) {
        return 0;
    }
    if (file) {
        *file = next->path;
    }
    return reload(plugins, next, vgame, respawn);
}

void vg3_plugins_each_requested(const struct vg3_plugins *plugins,
                                void (*visit)(const char *name, const char *file_name,
                                              void *context),
                                void *context)
{
    for (const struct plugin_file *file = plugins->first; file; file = file->next) {
        if (file->requested) {
            visit(name_of(file->code.table), vg3_path_file_name(file->path), context);
        }
    }
}

bool vg3_plugins_has(const struct vg3_plugins *plugins, vg3_pluginfunc *const *linked,
                     const char *name)
{
    for (const struct plugin_file *file = plugins ? plugins->first : NULL; file;
         file = file->next) {
        if (strcmp(name_of(file->code.table), name) == 0) {
            return true;
        }
    }
    for (; linked && *linked; linked++) {
        if (strcmp(name_of((*linked)()), name) == 0) {
            return true;
        }
    }
    return false;
}
