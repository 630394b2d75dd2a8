#include "host/plugins/plugin_file.h"

#include "host/base/allocate.h"
#include "host/files/whole_file.h"

static int read_table(struct plugin_code *code, const char *path)
{
    vg3_pluginfunc *entry;
    *(void **)&entry = vg3_library_symbol(code->library, "vg3_plugin_entry");
    if (!entry) {
        return FAIL(ENOEXEC, "%s: the entry symbol vg3_plugin_entry is missing; use VGAG3_PLUGIN",
                    path);
    }
    code->table = entry();
    if (!code->table) {
        return FAIL(ENOEXEC, "%s: vg3_plugin_entry returns no table", path);
    }
    if (code->table->abi != VGAG3_ABI) {
        return FAIL(ENOEXEC, "%s: the plug-in is built for ABI version %u, not %d; build it again",
                    path, code->table->abi, VGAG3_ABI);
    }
    return 0;
}

int vg3_plugin_code_load(struct plugin_code *code, const char *path)
{
    struct buffer file = {0};
    if (vg3_read_file(path, vg3_library_magic, &file) < 0) {
        return -1;
    }
    code->library = vg3_library_load(path, file.items, file.count);
    free(file.items);
    if (!code->library) {
        return -1;
    }
    if (read_table(code, path) < 0) {
        vg3_library_unload(code->library);
        return -1;
    }
    return 0;
}

struct plugin_file *vg3_plugin_file_open(const char *path)
{
    const size_t path_size = strlen(path) + 1;
    struct plugin_file *file = allocate_zeroed(sizeof *file + path_size);
    if (!file) {
        return NULL;
    }
    memcpy(file->path, path, path_size);
    vg3_watch_start(&file->watch, path);
    if (vg3_plugin_code_load(&file->code, path) < 0) {
        free(file);
        return NULL;
    }
    return file;
}

void vg3_plugin_file_close(struct plugin_file *file)
{
    vg3_library_unload(file->code.library);
    free(file->pairs);
    free(file->subscriptions);
    free(file);
}

int vg3_plugin_file_register(struct vg3_plugins *plugins, struct plugin_file *file,
                             const struct vg3_plugin *table, const struct vg3_plugin *replaced)
{
    if ((replaced ? VG3_plugin_replace(plugins->world, plugins->game, replaced, table, NULL)
                  : VG3_plugin_add(plugins->world, table)) < 0) {
        vg3_prefix_error(file->path);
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
