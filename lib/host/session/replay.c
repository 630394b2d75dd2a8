#include "host/session/replay.h"

#include "host/base/last_error.h"

#include <inttypes.h>
#include <stdlib.h>

enum { HASH_SIZE = 8, INPUT_SIZE = 56 };
_Static_assert(offsetof(struct vg3_input, reserved) == INPUT_SIZE,
               "a new field of the input needs a new format version");

static bool is_jump(const struct chunk *chunk)
{
    return vg3_chunk_is(chunk, "JUMP") || vg3_chunk_is(chunk, "CODE");
}

static bool is_well_formed(const struct chunk *chunk)
{
    const size_t size = chunk->body.size;
    if (vg3_chunk_is(chunk, "STEP")) {
        return size == HASH_SIZE || size == HASH_SIZE + INPUT_SIZE;
    }
    return vg3_chunk_is(chunk, "DONE") ? size == HASH_SIZE : is_jump(chunk) && size > HASH_SIZE;
}

int vg3_replay_read(struct replay *replay, const char *path)
{
    const struct format *format = &vg3_recording_format;
    *replay = (struct replay){.path = path};
    if (vg3_chunk_file_read(&replay->file, path, format) < 0 ||
        vg3_head_read(&replay->head, &replay->file, path, format) < 0) {
        return -1;
    }
    uint64_t frames = 0;
    for (struct span rest = replay->file.unread; rest.size > 0;) {
        const struct chunk chunk = vg3_take_chunk(&rest);
        if (replay->finished || !is_well_formed(&chunk)) {
            return vg3_fail_damaged(path, format);
        }
        frames += vg3_chunk_is(&chunk, "STEP");
        replay->code_reloaded_at = vg3_chunk_is(&chunk, "CODE") ? frames : replay->code_reloaded_at;
        replay->finished = vg3_chunk_is(&chunk, "DONE");
    }
    return replay->finished && replay->file.truncated ? vg3_fail_damaged(path, format) : 0;
}

static int fail_diverged(const struct replay *replay)
{
    const char *cause = "the code has changed, or depends on something outside the world";
    const char *level = "";
    if (replay->frame == 0) {
        cause = *replay->head.level ? "the types have changed, or the level is not as it was in "
                                    : "the types or the level have changed";
        level = replay->head.level;
    } else if (replay->frame <= replay->code_reloaded_at) {
        cause = "this part was played before a plug-in was reloaded";
    }
    return FAIL(EILSEQ, "%s: the replay departs from the recording at frame %" PRIu64 ": %s%s",
                replay->path, replay->frame, cause, level);
}

int vg3_replay_follow(struct replay *replay, struct vg3_ofunc *world, void *vgame)
{
    int jumped = 0;
    while (replay->file.unread.size > 0) {
        struct span rest = replay->file.unread;
        struct chunk chunk = vg3_take_chunk(&rest);
        const uint64_t hash = vg3_take_number(&chunk.body, HASH_SIZE);
        if (hash != 0 && hash != VG3_hash(world)) {
            return fail_diverged(replay);
        }
        if (!is_jump(&chunk)) {
            break;
        }
        if (VG3_restore(world, vgame, chunk.body.bytes, chunk.body.size) < 0) {
            return vg3_prefix_error(replay->path);
        }
        replay->file.unread = rest;
        jumped = 1;
    }
    return jumped;
}

static void take_input(struct span *span, struct vg3_input *input)
{
    for (int player = 0; player < VGAG3_PLAYERS; player++) {
        input->held[player] = (uint32_t)vg3_take_number(span, 4);
        input->pressed[player] = (uint32_t)vg3_take_number(span, 4);
        input->released[player] = (uint32_t)vg3_take_number(span, 4);
    }
    input->pointer_x = (int32_t)(uint32_t)vg3_take_number(span, 4);
    input->pointer_y = (int32_t)(uint32_t)vg3_take_number(span, 4);
}

bool vg3_replay_next(struct replay *replay, struct vg3_input *input)
{
    struct chunk chunk = vg3_take_chunk(&replay->file.unread);
    if (!vg3_chunk_is(&chunk, "STEP")) {
        return false;
    }
    vg3_take_number(&chunk.body, HASH_SIZE);
    if (chunk.body.size > 0) {
        take_input(&chunk.body, &replay->input);
    }
    *input = replay->input;
    replay->frame++;
    return true;
}

void vg3_replay_free(struct replay *replay)
{
    free(replay->file.all.items);
    *replay = (struct replay){0};
}
