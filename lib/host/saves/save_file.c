#include "host/saves/save_file.h"

#include "host/base/last_error.h"
#include "host/files/whole_file.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <vg3obj-host/session.h>

int vg3_save_write(const char *path, struct vg3_ofunc *world, const struct head_chunk *head,
                   const struct vg3_plugins *plugins)
{
    struct vg3_snapshot snapshot = {0};
    if (VG3_snapshot(world, &snapshot) < 0) {
        VG3_snapshot_free(&snapshot);
        return vg3_prefix_error(path);
    }
    struct chunk_writer writer;
    vg3_writer_start(&writer, &vg3_save_format);
    vg3_head_write(&writer, head, plugins);
    vg3_chunk_open(&writer, "WRLD");
    vg3_buffer_add(&writer.out, snapshot.bytes, snapshot.size);
    vg3_chunk_close(&writer);
    VG3_snapshot_free(&snapshot);

    const int result = vg3_writer_check(&writer, path) < 0
                           ? -1
                           : vg3_write_file(path, writer.out.items, writer.out.count);
    free(writer.out.items);
    return result;
}

int vg3_save_read(struct save *save, const char *path)
{
    const struct format *format = &vg3_save_format;
    *save = (struct save){.path = path};
    if (vg3_chunk_file_read(&save->file, path, format) < 0 ||
        vg3_head_read(&save->head, &save->file, path, format) < 0) {
        return -1;
    }
    if (save->file.unread.size == 0) {
        return vg3_fail_truncated(path, format);
    }
    const struct chunk world = vg3_take_chunk(&save->file.unread);
    if (!vg3_chunk_is(&world, "WRLD") || save->file.unread.size > 0 || save->file.truncated) {
        return vg3_fail_damaged(path, format);
    }
    save->world = world.body;
    return 0;
}

void vg3_save_free(struct save *save)
{
    free(save->file.all.items);
    *save = (struct save){0};
}

__attribute__((format(printf, 3, 4))) static void append(char *text, size_t size,
                                                         const char *format, ...)
{
    const size_t used = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + used, size - used, format, arguments);
    va_end(arguments);
}

static void describe_head(const struct head_chunk *head, char *text, size_t size)
{
    snprintf(text, size, "seed %" PRIu64 "\n", head->seed);
    if (*head->level.as_given) {
        append(text, size, "level %s\n", head->level.as_given);
    }
    for (struct span rest = head->plugins; rest.size > 0 && strlen(text) + 1 < size;) {
        const char *name = vg3_take_text(&rest);
        append(text, size, "plug-in %s %s\n", name, vg3_take_text(&rest));
    }
}

struct vg3_ofunc *VG3_save_open(const char *path, char *head, size_t size)
{
    if (!path || (!head && size > 0)) {
        return FAIL_NULL(IS_NULL(path ? "head" : "path"));
    }
    struct save save;
    struct vg3_ofunc *world = NULL;
    if (vg3_save_read(&save, path) == 0) {
        world = VG3_snapshot_open(save.world.bytes, save.world.size);
        if (!world) {
            vg3_prefix_error(path);
        } else if (size > 0) {
            describe_head(&save.head, head, size);
        }
    }
    vg3_save_free(&save);
    return world;
}
