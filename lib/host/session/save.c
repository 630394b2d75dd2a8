#include "host/session/save.h"

#include "host/base/last_error.h"
#include "host/files/whole_file.h"

#include <stdlib.h>
#include <vg3obj-host/session.h>

int vg3_save_write(const char *path, struct vg3_ofunc *world, uint64_t seed, const char *level,
                   const struct vg3_plugins *plugins)
{
    struct vg3_snapshot snapshot = {0};
    if (VG3_snapshot(world, &snapshot) < 0) {
        VG3_snapshot_free(&snapshot);
        return vg3_prefix_error(path);
    }
    struct chunk_writer writer;
    vg3_writer_start(&writer, &vg3_save_format);
    vg3_head_write(&writer, seed, level, plugins);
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

int vg3_save_apply(const struct save *save, struct vg3_ofunc *world, void *vgame)
{
    return VG3_restore(world, vgame, save->world.bytes, save->world.size) < 0
               ? vg3_prefix_error(save->path)
               : 0;
}

void vg3_save_free(struct save *save)
{
    free(save->file.all.items);
    *save = (struct save){0};
}

int VG3_save(struct vg3_ofunc *ofstruct, const char *path)
{
    if (!ofstruct || !path) {
        return FAIL(IS_NULL(ofstruct ? "path" : "ofstruct"));
    }
    return vg3_save_write(path, ofstruct, 0, NULL, NULL);
}

int VG3_load(struct vg3_ofunc *ofstruct, void *vgame, const char *path)
{
    if (!ofstruct || !path) {
        return FAIL(IS_NULL(ofstruct ? "path" : "ofstruct"));
    }
    struct save save;
    const int result = vg3_save_read(&save, path) < 0 ? -1 : vg3_save_apply(&save, ofstruct, vgame);
    vg3_save_free(&save);
    return result;
}
