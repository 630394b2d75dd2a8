#include "host/session/head_chunk.h"

#include "host/base/last_error.h"
#include "host/plugins/plugins.h"

static void put_plugin(const char *name, const char *file_name, void *out)
{
    vg3_put_text(out, name);
    vg3_put_text(out, file_name);
}

void vg3_head_write(struct chunk_writer *writer, uint64_t seed, const char *level,
                    const struct vg3_plugins *plugins)
{
    vg3_chunk_open(writer, "HEAD");
    vg3_put_number(&writer->out, seed, 8);
    vg3_put_text(&writer->out, level ? level : "");
    if (plugins) {
        vg3_plugins_each_requested(plugins, put_plugin, &writer->out);
    }
    vg3_chunk_close(writer);
}

int vg3_head_read(struct head_chunk *head, struct chunk_file *file, const char *path,
                  const struct format *format)
{
    if (file->unread.size == 0) {
        return vg3_fail_truncated(path, format);
    }
    struct chunk chunk = vg3_take_chunk(&file->unread);
    head->seed = vg3_take_number(&chunk.body, 8);
    head->level = vg3_take_text(&chunk.body);
    head->plugins = chunk.body;
    while (chunk.body.size > 0 && !chunk.body.failed) {
        vg3_take_text(&chunk.body);
        vg3_take_text(&chunk.body);
    }
    return vg3_chunk_is(&chunk, "HEAD") && !chunk.body.failed ? 0 : vg3_fail_damaged(path, format);
}

/* A missing plug-in is not loaded here: opening a file from someone else must not run code. */
int vg3_head_check_plugins(const struct head_chunk *head, const char *path,
                           const struct vg3_plugins *plugins, vg3_pluginfunc *const *linked)
{
    for (struct span rest = head->plugins; rest.size > 0;) {
        const char *name = vg3_take_text(&rest);
        const char *file = vg3_take_text(&rest);
        if (!vg3_plugins_has(plugins, linked, name)) {
            return FAIL(ENOENT, "%s: it needs the plug-in \"%s\"; add --plugin %s", path, name,
                        file);
        }
    }
    return 0;
}
