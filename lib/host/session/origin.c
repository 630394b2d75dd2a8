#include "origin.h"

#include "../fail.h"
#include "plugins.h"

#include <string.h>

static const char *name_of(const struct vg3_plugin *table)
{
    return table->name ? table->name : "";
}

void vg3_origin_write(struct chunk_writer *writer, uint64_t seed, const char *level,
                      const struct vg3_plugins *plugins)
{
    vg3_chunk_open(writer, "HEAD");
    vg3_put_number(&writer->out, seed, 8);
    vg3_put_text(&writer->out, level ? level : "");
    for (const struct plugin_file *file = plugins ? plugins->first : NULL; file;
         file = file->next) {
        if (file->requested) {
            const char *slash = strrchr(file->path, '/');
            vg3_put_text(&writer->out, name_of(file->module.table));
            vg3_put_text(&writer->out, slash ? slash + 1 : file->path);
        }
    }
    vg3_chunk_close(writer);
}

int vg3_origin_read(struct origin *origin, struct chunk_file *file, const char *path,
                    const struct format *format)
{
    if (file->unread.size == 0) {
        return vg3_fail_cut(path, format);
    }
    struct chunk head = vg3_take_chunk(&file->unread);
    origin->seed = vg3_take_number(&head.body, 8);
    origin->level = vg3_take_text(&head.body);
    origin->plugins = head.body;
    while (head.body.size > 0 && !head.body.failed) {
        vg3_take_text(&head.body);
        vg3_take_text(&head.body);
    }
    return vg3_chunk_is(&head, "HEAD") && !head.body.failed ? 0 : vg3_fail_damaged(path, format);
}

static bool is_present(const char *name, const struct vg3_plugins *plugins,
                       vg3_pluginfunc *const *linked)
{
    for (const struct plugin_file *file = plugins->first; file; file = file->next) {
        if (strcmp(name_of(file->module.table), name) == 0) {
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

/* It is never loaded unasked: opening a file from someone else must not run code. */
int vg3_origin_check(const struct origin *origin, const char *path,
                     const struct vg3_plugins *plugins, vg3_pluginfunc *const *linked)
{
    for (struct span rest = origin->plugins; rest.size > 0;) {
        const char *name = vg3_take_text(&rest);
        const char *file = vg3_take_text(&rest);
        if (!is_present(name, plugins, linked)) {
            return FAIL(ENOENT, "%s: it needs the plug-in \"%s\"; add --plugin %s", path, name,
                        file);
        }
    }
    return 0;
}
