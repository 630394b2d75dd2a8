#include "host/session/replay.h"

#include "host/base/last_error.h"
#include "host/input/share.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { EVENT_SIZE = 12, OLD_HASH_SIZE = 8, OLD_INPUT_SIZE = 56 };

static bool is_jump(const struct chunk *chunk)
{
    return vg3_chunk_is(chunk, "JUMP") || vg3_chunk_is(chunk, "CODE");
}

static bool is_slot_list(const struct chunk *chunk)
{
    return vg3_chunk_is(chunk, "LIST") || vg3_chunk_is(chunk, "READ");
}

/* The hashes of version 1 were made in another way, so they are returned as 0. */
static struct vg3_digest take_digest(const struct replay *replay, struct chunk *chunk)
{
    struct vg3_digest digest = {0};
    if (replay->file.version == 1) {
        vg3_take_bytes(&chunk->body, OLD_HASH_SIZE);
    } else if (!is_slot_list(chunk)) {
        digest.hash = vg3_take_number(&chunk->body, 8);
        digest.by_instance = (uint32_t)vg3_take_number(&chunk->body, 4);
        digest.by_field = (uint32_t)vg3_take_number(&chunk->body, 4);
        digest.is_quick = !vg3_chunk_is(chunk, "DONE");
    }
    return digest;
}

enum changes_result { CHANGES_APPLIED, CHANGES_DAMAGED, CHANGES_UNKNOWN };

/* Applies the rest of a step's chunk to the last step's input. For NULL it only checks them. */
static enum changes_result apply_changes(struct span changes, struct vg3_input *input)
{
    bool is_known = true;
    while (changes.size > 0 && !changes.failed) {
        const int player = (int)vg3_take_number(&changes, 1);
        uint8_t share[SHARE_SIZE];
        is_known = is_known && player < VGAG3_PLAYERS;
        if (input && is_known) {
            vg3_share_pack(input, player, share);
        }
        for (uint64_t count = vg3_take_number(&changes, 1); count > 0; count--) {
            const uint64_t position = vg3_take_number(&changes, 1);
            is_known = is_known && position < SHARE_SIZE;
            share[is_known ? position : 0] = (uint8_t)vg3_take_number(&changes, 1);
        }
        if (input && is_known) {
            vg3_share_unpack(input, player, share);
        }
    }
    if (changes.failed) {
        return CHANGES_DAMAGED;
    }
    return is_known ? CHANGES_APPLIED : CHANGES_UNKNOWN;
}

/* The digest has been taken off the chunk. */
static bool is_well_formed(const struct replay *replay, const struct chunk *chunk)
{
    const bool is_old = replay->file.version == 1;
    const size_t size = chunk->body.size;
    if (chunk->body.failed) {
        return false;
    }
    if (vg3_chunk_is(chunk, "STEP")) {
        return is_old ? size == 0 || size == OLD_INPUT_SIZE
                      : apply_changes(chunk->body, NULL) != CHANGES_DAMAGED;
    }
    if (vg3_chunk_is(chunk, "DONE")) {
        return size == 0;
    }
    if (is_jump(chunk)) {
        return size > 0;
    }
    return !is_old &&
           (vg3_chunk_is(chunk, "TELL") ? size == EVENT_SIZE
                                        : vg3_chunk_is(chunk, "SNAP") || is_slot_list(chunk));
}

static bool has_unknown_input(const struct replay *replay, const struct chunk *chunk)
{
    return replay->file.version > 1 && vg3_chunk_is(chunk, "STEP") &&
           apply_changes(chunk->body, NULL) == CHANGES_UNKNOWN;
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
    bool is_in_step = true;
    for (struct span rest = replay->file.unread; rest.size > 0;) {
        struct chunk chunk = vg3_take_chunk(&rest);
        take_digest(replay, &chunk);
        if (replay->finished || !is_well_formed(replay, &chunk) ||
            (vg3_chunk_is(&chunk, "READ") && !is_in_step)) {
            return vg3_fail_damaged(path, format);
        }
        if (has_unknown_input(replay, &chunk)) {
            return FAIL(
                ENOTSUP,
                "%s: the recording has input that only a later release knows; update vg3obj", path);
        }
        is_in_step = vg3_chunk_is(&chunk, "STEP");
        frames += is_in_step;
        replay->code_reloaded_at = vg3_chunk_is(&chunk, "CODE") ? frames : replay->code_reloaded_at;
        replay->finished = vg3_chunk_is(&chunk, "DONE");
    }
    return replay->finished && replay->file.truncated ? vg3_fail_damaged(path, format) : 0;
}

/* `difference` is what differs in the world as it is now, or "". */
static int fail_departed(struct replay *replay, const char *difference)
{
    const uint64_t frame = replay->departed_at;
    const char *cause = "the code has changed, or depends on something outside the world";
    const char *level = "";
    if (frame == 0) {
        level = replay->head.level.as_given;
        cause = *level ? "the types have changed, or the level is not as it was in "
                       : "the types or the level have changed";
    } else if (frame <= replay->code_reloaded_at) {
        cause = "this part was played before a plug-in was reloaded";
    }
    char when[48] = "";
    if (*difference && replay->frame != frame) {
        snprintf(when, sizeof when, "by frame %" PRIu64 ", ", replay->frame);
    }
    replay->has_departed = false;
    return FAIL(EILSEQ,
                "%s: the replay departs from the recording at frame %" PRIu64 ": %s%s%s%s%s",
                replay->path, frame, when, difference, *difference ? "; " : "", cause, level);
}

static int fail_with_sample(struct replay *replay, struct vg3_ofunc *world, struct span sample)
{
    char difference[MESSAGE_SIZE / 2];
    struct vg3_ofunc *recorded = VG3_snapshot_open(sample.bytes, sample.size);
    const bool is_known =
        recorded && VG3_compare(world, recorded, difference, sizeof difference) == 1;
    VG3_ofunc_free(recorded);
    return fail_departed(replay, is_known ? difference : "");
}

/* A jump would wipe out the difference. */
static bool is_sample_ahead(struct span rest)
{
    while (rest.size > 0) {
        const struct chunk chunk = vg3_take_chunk(&rest);
        if (is_jump(&chunk) || vg3_chunk_is(&chunk, "SNAP")) {
            return !is_jump(&chunk);
        }
    }
    return false;
}

static int check_world(struct replay *replay, struct vg3_ofunc *world, struct chunk *chunk)
{
    const struct vg3_digest digest = take_digest(replay, chunk);
    const bool is_sample = vg3_chunk_is(chunk, "SNAP");
    if (digest.hash != 0 && !replay->has_departed) {
        char difference[MESSAGE_SIZE / 2];
        const int result = VG3_digest_check(world, &digest, difference, sizeof difference);
        if (result <= 0) {
            return result;
        }
        replay->has_departed = true;
        replay->departed_at = replay->frame;
        if (!is_sample && (*difference || !is_sample_ahead(replay->file.unread))) {
            return fail_departed(replay, difference);
        }
    }
    return replay->has_departed && is_sample ? fail_with_sample(replay, world, chunk->body) : 0;
}

int vg3_replay_check(struct replay *replay, struct vg3_ofunc *world)
{
    struct span rest = replay->file.unread;
    struct chunk chunk = vg3_take_chunk(&rest);
    return check_world(replay, world, &chunk);
}

int vg3_replay_follow(struct replay *replay, struct vg3_ofunc *world, struct interlude *interlude)
{
    while (replay->file.unread.size > 0) {
        struct span rest = replay->file.unread;
        struct chunk chunk = vg3_take_chunk(&rest);
        if (check_world(replay, world, &chunk) < 0) {
            return -1;
        }
        if (vg3_chunk_is(&chunk, "STEP") || vg3_chunk_is(&chunk, "DONE")) {
            break;
        }
        replay->file.unread = rest;
        if (vg3_chunk_is(&chunk, "TELL")) {
            *interlude = (struct interlude){.kind = INTERLUDE_EVENT};
            interlude->event.kind = (int32_t)vg3_take_number(&chunk.body, 4);
            interlude->event.value = (int64_t)vg3_take_number(&chunk.body, 8);
            return 1;
        }
        if (!vg3_chunk_is(&chunk, "SNAP")) {
            *interlude = (struct interlude){
                .kind = is_jump(&chunk) ? INTERLUDE_JUMP : INTERLUDE_SLOTS, .bytes = chunk.body};
            return 1;
        }
    }
    return 0;
}

static void take_old_input(struct span *span, struct vg3_input *input)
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
    take_digest(replay, &chunk);
    if (replay->file.version > 1) {
        apply_changes(chunk.body, &replay->input);
    } else if (chunk.body.size > 0) {
        take_old_input(&chunk.body, &replay->input);
    }
    *input = replay->input;
    replay->frame++;
    return true;
}

bool vg3_replay_slots(struct replay *replay, struct span *list)
{
    struct span rest = replay->file.unread;
    const struct chunk chunk = vg3_take_chunk(&rest);
    if (!vg3_chunk_is(&chunk, "READ")) {
        return false;
    }
    replay->file.unread = rest;
    *list = chunk.body;
    return true;
}

int vg3_replay_finish(struct replay *replay)
{
    return replay->has_departed ? fail_departed(replay, "") : 0;
}

void vg3_replay_free(struct replay *replay)
{
    free(replay->file.all.items);
    *replay = (struct replay){0};
}
