#include "host/session/recorder.h"

#include "host/files/whole_file.h"
#include "host/input/share.h"
#include "host/platform/file_system.h"

/* Samples add so many bytes to a step at most, not counting the first and the last. */
enum { SAMPLE_BYTES_PER_STEP = 32, MIN_SAMPLE_INTERVAL = 60, MAX_SAMPLE_SIZE = 1 << 20 };

_Static_assert(SHARE_SIZE <= UINT8_MAX, "a position in a share is stored in one byte");

static const char cannot_write[] = "cannot write the recording";

void vg3_recorder_free(struct recorder *recorder)
{
    if (recorder->stream) {
        fclose(recorder->stream);
    }
    free(recorder->writer.out.items);
    *recorder = (struct recorder){0};
}

static bool is_running(const struct recorder *recorder)
{
    return recorder->path && !recorder->failure.errnum;
}

/* Keeps the last error for take_failure. Nothing is written after it. */
static void note_failure(struct recorder *recorder)
{
    recorder->failure = vg3_save_error();
}

static int take_failure(struct recorder *recorder)
{
    if (!recorder->failure.errnum) {
        return 0;
    }
    vg3_restore_error(&recorder->failure);
    vg3_recorder_free(recorder);
    return -1;
}

static void flush(struct recorder *recorder)
{
    struct buffer *out = &recorder->writer.out;
    if (!is_running(recorder)) {
        return;
    }
    if (vg3_writer_check(&recorder->writer, recorder->path) < 0) {
        note_failure(recorder);
    } else if (out->count > 0 &&
               (fwrite(out->items, 1, out->count, recorder->stream) != out->count ||
                fflush(recorder->stream) != 0)) {
        vg3_fail_file(errno, recorder->path, cannot_write);
        note_failure(recorder);
    }
    out->count = 0;
}

/* Without memory for a digest, that one check is left out. */
static void take_digest(struct recorder *recorder)
{
    recorder->digest = (struct vg3_digest){0};
    VG3_quick_digest(recorder->world, &recorder->digest);
}

/* The chunk starts with the digest that a replay must have when it gets there. */
static void open_chunk(struct recorder *recorder, const char *tag)
{
    struct buffer *out = &recorder->writer.out;
    vg3_chunk_open(&recorder->writer, tag);
    vg3_put_number(out, recorder->digest.hash, 8);
    vg3_put_number(out, recorder->digest.by_instance, 4);
    vg3_put_number(out, recorder->digest.by_field, 4);
}

static void put_snapshot(struct recorder *recorder, const char *tag,
                         const struct vg3_snapshot *snapshot)
{
    open_chunk(recorder, tag);
    vg3_buffer_add(&recorder->writer.out, snapshot->bytes, snapshot->size);
    vg3_chunk_close(&recorder->writer);
}

/* A jump is written only when something follows it, so that a rewind of many frames makes one
 * chunk. */
static void put_any_jump(struct recorder *recorder)
{
    if (!recorder->jumped || !is_running(recorder)) {
        return;
    }
    struct vg3_snapshot snapshot = {0};
    if (VG3_snapshot(recorder->world, &snapshot) < 0) {
        vg3_prefix_error(recorder->path);
        note_failure(recorder);
    } else {
        put_snapshot(recorder, recorder->code_reloaded ? "CODE" : "JUMP", &snapshot);
        take_digest(recorder);
        recorder->jumped = recorder->code_reloaded = false;
    }
    VG3_snapshot_free(&snapshot);
}

/* A world that is too large, or cannot be saved, is recorded without samples. */
static void put_sample(struct recorder *recorder)
{
    struct vg3_snapshot snapshot = {0};
    const bool is_taken = VG3_snapshot(recorder->world, &snapshot) == 0;
    if (is_taken && snapshot.size <= MAX_SAMPLE_SIZE) {
        put_snapshot(recorder, "SNAP", &snapshot);
    }
    recorder->steps_since_sample = 0;
    recorder->sample_interval =
        MAX(snapshot.size / SAMPLE_BYTES_PER_STEP, (size_t)MIN_SAMPLE_INTERVAL);
    VG3_snapshot_free(&snapshot);
}

static void put_slots(struct recorder *recorder, struct span list)
{
    vg3_chunk_open(&recorder->writer, recorder->is_in_step ? "READ" : "LIST");
    vg3_buffer_add(&recorder->writer.out, list.bytes, list.size);
    vg3_chunk_close(&recorder->writer);
}

/* An old file is replaced only by a whole start. A pipe is opened once, or its reader would stop.
 */
static int open_file(struct recorder *recorder)
{
    const char *path = recorder->path;
    struct buffer *out = &recorder->writer.out;
    if (vg3_writer_check(&recorder->writer, path) < 0) {
        return -1;
    }
    if (vg3_file_status(path).kind != KIND_PIPE_OR_DEVICE) {
        if (vg3_write_file(path, out->items, out->count) < 0) {
            return -1;
        }
        out->count = 0;
    }
    recorder->stream = vg3_file_append(path);
    return recorder->stream ? 0 : vg3_fail_file(errno, path, cannot_write);
}

int vg3_recorder_start(struct recorder *recorder, const struct recording_start *start)
{
    *recorder = (struct recorder){.path = start->path,
                                  .world = start->world,
                                  .jumped = recorder->jumped,
                                  .is_in_step = true, /* the game's start counts as one */
                                  .sample_interval = MIN_SAMPLE_INTERVAL};
    vg3_writer_start(&recorder->writer, &vg3_recording_format);
    vg3_head_write(&recorder->writer, start->head, start->plugins);
    if (start->slot_list.size > 0) {
        put_slots(recorder, start->slot_list);
    }
    recorder->is_in_step = false;
    if (recorder->jumped) {
        put_any_jump(recorder);
    } else {
        take_digest(recorder);
        put_sample(recorder);
    }
    if (is_running(recorder) && open_file(recorder) < 0) {
        note_failure(recorder);
    }
    flush(recorder);
    return take_failure(recorder);
}

static void put_changed_share(struct recorder *recorder, const struct vg3_input *input, int player)
{
    uint8_t before[SHARE_SIZE];
    uint8_t now[SHARE_SIZE];
    vg3_share_pack(&recorder->input, player, before);
    vg3_share_pack(input, player, now);
    uint8_t changes[2 * SHARE_SIZE];
    size_t size = 0;
    for (size_t at = 0; at < SHARE_SIZE; at++) {
        if (now[at] != before[at]) {
            changes[size++] = (uint8_t)at;
            changes[size++] = now[at];
        }
    }
    if (size > 0) {
        vg3_put_number(&recorder->writer.out, (uint64_t)player, 1);
        vg3_put_number(&recorder->writer.out, size / 2, 1);
        vg3_buffer_add(&recorder->writer.out, changes, size);
    }
}

static void put_changed_input(struct recorder *recorder, const struct vg3_input *input)
{
    if (memcmp(&recorder->input, input, offsetof(struct vg3_input, reserved)) != 0) {
        for (int player = 0; player < VGAG3_PLAYERS; player++) {
            put_changed_share(recorder, input, player);
        }
        recorder->input = *input;
    }
}

int vg3_recorder_before_step(struct recorder *recorder, const struct vg3_input *input)
{
    if (!recorder->path) {
        return 0;
    }
    put_any_jump(recorder);
    open_chunk(recorder, "STEP");
    put_changed_input(recorder, input);
    vg3_chunk_close(&recorder->writer);
    flush(recorder);
    recorder->is_in_step = true;
    return take_failure(recorder);
}

int vg3_recorder_add_past_step(struct recorder *recorder, const struct vg3_input *input)
{
    recorder->digest = (struct vg3_digest){0};
    return vg3_recorder_before_step(recorder, input);
}

void vg3_recorder_after_step(struct recorder *recorder)
{
    if (is_running(recorder)) {
        recorder->is_in_step = false;
        take_digest(recorder);
        if (++recorder->steps_since_sample >= recorder->sample_interval) {
            put_sample(recorder);
        }
    }
}

void vg3_recorder_note_jump(struct recorder *recorder, bool code_reloaded)
{
    recorder->jumped = true;
    recorder->code_reloaded |= code_reloaded;
}

int vg3_recorder_publish(struct recorder *recorder, struct vg3_ofunc *world,
                         const struct vg3_event *event)
{
    put_any_jump(recorder);
    if (VG3_publish(world, event) < 0) {
        return -1;
    }
    if (is_running(recorder)) {
        open_chunk(recorder, "TELL");
        vg3_put_number(&recorder->writer.out, (uint32_t)event->kind, 4);
        vg3_put_number(&recorder->writer.out, (uint64_t)event->value, 8);
        vg3_chunk_close(&recorder->writer);
        take_digest(recorder);
    }
    return 0;
}

void vg3_recorder_note_slots(struct recorder *recorder, struct span list)
{
    if (is_running(recorder)) {
        put_slots(recorder, list);
        flush(recorder); /* the step may crash on what it has read */
    }
}

int vg3_recorder_finish(struct recorder *recorder, const struct vg3_digest *expected)
{
    if (!recorder->path) {
        return 0;
    }
    if (recorder->steps_since_sample > 0 && !recorder->jumped) {
        put_sample(recorder);
    }
    put_any_jump(recorder);
    recorder->digest = expected ? *expected : (struct vg3_digest){0};
    if (!expected) {
        VG3_digest(recorder->world, &recorder->digest);
    }
    open_chunk(recorder, "DONE");
    vg3_chunk_close(&recorder->writer);
    flush(recorder);
    /* A network disk may report only now that it is full. */
    const int error = is_running(recorder) ? vg3_file_sync(recorder->stream) : 0;
    if (error) {
        vg3_fail_file(error, recorder->path, cannot_write);
        note_failure(recorder);
    }
    if (take_failure(recorder) < 0) {
        return -1;
    }
    vg3_recorder_free(recorder);
    return 0;
}
