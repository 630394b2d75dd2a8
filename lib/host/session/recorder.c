#include "recorder.h"

#include "origin.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char cannot_write[] = "cannot write the recording";

void vg3_recorder_free(struct recorder *recorder)
{
    if (recorder->path) {
        fclose(recorder->stream);
    }
    free(recorder->writer.out.bytes);
    *recorder = (struct recorder){0};
}

static int give_up(struct recorder *recorder)
{
    vg3_recorder_free(recorder);
    return -1;
}

static int flush(struct recorder *recorder)
{
    struct buffer *out = &recorder->writer.out;
    if (vg3_writer_check(&recorder->writer, recorder->path) < 0) {
        return give_up(recorder);
    }
    if (fwrite(out->bytes, 1, out->size, recorder->stream) != out->size ||
        fflush(recorder->stream) != 0) {
        vg3_fail_file(recorder->path, cannot_write);
        return give_up(recorder);
    }
    out->size = 0;
    return 0;
}

/* Each chunk starts with the hash that a replay must have when it gets there. */
static void open_chunk(struct recorder *recorder, const char *tag)
{
    vg3_chunk_open(&recorder->writer, tag);
    vg3_put_number(&recorder->writer.out, recorder->hash, 8);
}

/* It is written late, so that a rewind of many frames is one jump. */
static int put_any_jump(struct recorder *recorder)
{
    if (!recorder->jumped) {
        return 0;
    }
    struct vg3_snapshot snapshot = {0};
    if (VG3_snapshot(recorder->world, &snapshot) < 0) {
        VG3_snapshot_free(&snapshot);
        vg3_blame(recorder->path);
        return give_up(recorder);
    }
    open_chunk(recorder, recorder->recoded ? "CODE" : "JUMP");
    vg3_buffer_add(&recorder->writer.out, snapshot.bytes, snapshot.size);
    vg3_chunk_close(&recorder->writer);
    VG3_snapshot_free(&snapshot);
    recorder->hash = VG3_hash(recorder->world);
    recorder->jumped = recorder->recoded = false;
    return 0;
}

int vg3_recorder_start(struct recorder *recorder, const char *path, struct vg3_ofunc *world,
                       uint64_t seed, const char *level, const struct vg3_plugins *plugins,
                       bool jumped)
{
    FILE *stream = fopen(path, "wbe");
    if (!stream) {
        return vg3_fail_file(path, cannot_write);
    }
    *recorder = (struct recorder){.path = path,
                                  .stream = stream,
                                  .world = world,
                                  .hash = jumped ? 0 : VG3_hash(world),
                                  .jumped = jumped};
    vg3_writer_start(&recorder->writer, &vg3_recording_format);
    vg3_origin_write(&recorder->writer, seed, level, plugins);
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
    if (memcmp(input, &recorder->input, sizeof *input) != 0) {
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
    /* A network disk may tell only now that it is full. A pipe has nothing to sync. */
    const bool failed = fsync(fileno(recorder->stream)) < 0 && errno != EINVAL;
    const int result = failed ? vg3_fail_file(recorder->path, cannot_write) : 0;
    vg3_recorder_free(recorder);
    return result;
}
