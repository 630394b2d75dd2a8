#include "host/session/recorder.h"

#include "host/base/last_error.h"
#include "host/platform/file_system.h"
#include "host/session/head_chunk.h"

static const char cannot_write[] = "cannot write the recording";

void vg3_recorder_free(struct recorder *recorder)
{
    if (recorder->path) {
        fclose(recorder->stream);
    }
    free(recorder->writer.out.items);
    *recorder = (struct recorder){0};
}

static int fail_and_stop(struct recorder *recorder)
{
    vg3_recorder_free(recorder);
    return -1;
}

static int flush(struct recorder *recorder)
{
    struct buffer *out = &recorder->writer.out;
    if (vg3_writer_check(&recorder->writer, recorder->path) < 0) {
        return fail_and_stop(recorder);
    }
    if (fwrite(out->items, 1, out->count, recorder->stream) != out->count ||
        fflush(recorder->stream) != 0) {
        vg3_fail_file(errno, recorder->path, cannot_write);
        return fail_and_stop(recorder);
    }
    out->count = 0;
    return 0;
}

/* Each chunk starts with the hash that a replay must have when it gets there. */
static void open_chunk(struct recorder *recorder, const char *tag)
{
    vg3_chunk_open(&recorder->writer, tag);
    vg3_put_number(&recorder->writer.out, recorder->hash, 8);
}

/* A jump is written only before the next step, so that a rewind of many frames makes one chunk. */
static int put_any_jump(struct recorder *recorder)
{
    if (!recorder->jumped) {
        return 0;
    }
    struct vg3_snapshot snapshot = {0};
    if (VG3_snapshot(recorder->world, &snapshot) < 0) {
        VG3_snapshot_free(&snapshot);
        vg3_prefix_error(recorder->path);
        return fail_and_stop(recorder);
    }
    open_chunk(recorder, recorder->code_reloaded ? "CODE" : "JUMP");
    vg3_buffer_add(&recorder->writer.out, snapshot.bytes, snapshot.size);
    vg3_chunk_close(&recorder->writer);
    VG3_snapshot_free(&snapshot);
    recorder->hash = VG3_hash(recorder->world);
    recorder->jumped = recorder->code_reloaded = false;
    return 0;
}

int vg3_recorder_start(struct recorder *recorder, const char *path, struct vg3_ofunc *world,
                       uint64_t seed, const char *level, const struct vg3_plugins *plugins)
{
    const bool jumped = recorder->jumped;
    FILE *stream = vg3_file_create(path);
    if (!stream) {
        return vg3_fail_file(errno, path, cannot_write);
    }
    *recorder = (struct recorder){.path = path,
                                  .stream = stream,
                                  .world = world,
                                  .hash = jumped ? 0 : VG3_hash(world),
                                  .jumped = jumped};
    vg3_writer_start(&recorder->writer, &vg3_recording_format);
    vg3_head_write(&recorder->writer, seed, level, plugins);
    return put_any_jump(recorder) < 0 ? -1 : flush(recorder);
}

static void put_input(struct buffer *out, const struct vg3_input *input)
{
    for (int player = 0; player < VGAG3_PLAYERS; player++) {
        vg3_put_number(out, input->held[player], 4);
        vg3_put_number(out, input->pressed[player], 4);
        vg3_put_number(out, input->released[player], 4);
    }
    vg3_put_number(out, (uint32_t)input->pointer_x, 4);
    vg3_put_number(out, (uint32_t)input->pointer_y, 4);
}

int vg3_recorder_before_step(struct recorder *recorder, const struct vg3_input *input)
{
    if (!recorder->path) {
        return 0;
    }
    if (put_any_jump(recorder) < 0) {
        return -1;
    }
    open_chunk(recorder, "STEP");
    if (memcmp(input, &recorder->input, offsetof(struct vg3_input, reserved)) != 0) {
        put_input(&recorder->writer.out, input);
        recorder->input = *input;
    }
    vg3_chunk_close(&recorder->writer);
    return flush(recorder);
}

void vg3_recorder_after_step(struct recorder *recorder)
{
    if (recorder->path) {
        recorder->hash = VG3_hash(recorder->world);
    }
}

void vg3_recorder_note_jump(struct recorder *recorder, bool code_reloaded)
{
    recorder->jumped = true;
    recorder->code_reloaded |= code_reloaded;
}

int vg3_recorder_finish(struct recorder *recorder)
{
    if (!recorder->path) {
        return 0;
    }
    if (put_any_jump(recorder) < 0) {
        return -1;
    }
    open_chunk(recorder, "DONE");
    vg3_chunk_close(&recorder->writer);
    if (flush(recorder) < 0) {
        return -1;
    }
    /* A network disk may report only now that it is full. */
    const int error = vg3_file_sync(recorder->stream);
    const int result = error ? vg3_fail_file(error, recorder->path, cannot_write) : 0;
    vg3_recorder_free(recorder);
    return result;
}
