#include "host/online/rollback_transfer.h"

#include "host/audio/music.h"
#include "host/base/host.h"
#include "host/game/slots.h"
#include "host/session/replay.h"

#define SOURCE "the server's game"

/* Each part is its kind (1), its size (4) and its bytes. */
enum part { PART_WORLD = 1, PART_EVENT, PART_SLOTS, PART_MUSIC };

static void put_part(struct buffer *out, enum part kind, struct span bytes)
{
    vg3_put_number(out, kind, 1);
    vg3_put_number(out, bytes.size, 4);
    vg3_buffer_add(out, bytes.bytes, bytes.size);
}

/* The music is outside the world, and whatever has named it does not run on the other machine. */
static int put_world(struct buffer *out, struct vg3_game *game)
{
    struct vg3_snapshot snapshot = {0};
    const int result = VG3_snapshot(game->ofstruct, &snapshot);
    put_part(out, PART_WORLD, (struct span){snapshot.bytes, .size = snapshot.size});
    VG3_snapshot_free(&snapshot);

    const struct music_choice music = vg3_music_named(game->host->music);
    const char *name = music.piece ? music.piece->name : "";
    vg3_put_number(out, PART_MUSIC, 1);
    vg3_put_number(out, strlen(name) + 2, 4);
    vg3_put_text(out, name);
    vg3_put_number(out, music.how.once != 0, 1);
    return result;
}

static int put_slots(struct buffer *out, const struct vg3_game *game)
{
    vg3_slots_update_list(game->host->slots);
    put_part(out, PART_SLOTS, vg3_slots_get_list(game->host->slots));
    return out->failed ? FAIL(NO_MEMORY) : 0;
}

static int fail_damaged(void)
{
    return FAIL(EBADMSG, SOURCE " has arrived damaged");
}

static int play_part(enum part kind, struct span bytes, struct vg3_game *game,
                     struct vg3_session *session)
{
    struct interlude interlude = {kind == PART_WORLD ? INTERLUDE_JUMP : INTERLUDE_SLOTS,
                                  .bytes = bytes};
    if (kind == PART_MUSIC) {
        const char *name = vg3_take_text(&bytes);
        VG3_music_with(game, name, &(struct vg3_music){.once = (int)vg3_take_number(&bytes, 1)});
        return 0;
    }
    if (kind == PART_EVENT) {
        interlude.kind = INTERLUDE_EVENT;
        interlude.event.kind = (int32_t)vg3_take_number(&bytes, 4);
        interlude.event.value = (int32_t)vg3_take_number(&bytes, 4);
    }
    return vg3_session_play(session, &interlude, SOURCE);
}

/* For a NULL game it only checks that the parts are whole. */
static int play_parts(struct span bytes, struct vg3_game *game, struct vg3_session *session)
{
    while (bytes.size > 0 && !bytes.failed) {
        const uint64_t kind = vg3_take_number(&bytes, 1);
        const struct span part = vg3_take_bytes(&bytes, (size_t)vg3_take_number(&bytes, 4));
        if (kind < PART_WORLD || kind > PART_MUSIC) {
            return fail_damaged();
        }
        if (game && play_part((enum part)kind, part, game, session) < 0) {
            return -1;
        }
    }
    return bytes.failed ? fail_damaged() : 0;
}

static int check_and_play(struct span bytes, struct vg3_game *game, struct vg3_session *session)
{
    return play_parts(bytes, NULL, NULL) < 0 ? -1 : play_parts(bytes, game, session);
}

int vg3_snapshot_write(struct buffer *out, struct vg3_game *game, uint64_t steps,
                       const struct step_input *last)
{
    vg3_put_number(out, steps, TRANSFER_HEAD_SIZE);
    vg3_put_number(out, last->seats, 1);
    vg3_buffer_add(out, last->of_seat, sizeof last->of_seat);
    put_part(out, PART_SLOTS, vg3_slots_get_list(game->host->slots));
    if (put_world(out, game) < 0) {
        return -1;
    }
    return out->failed ? FAIL(NO_MEMORY) : 0;
}

int vg3_snapshot_play(struct span bytes, struct vg3_game *game, struct vg3_session *session,
                      uint64_t *steps, struct step_input *last)
{
    *steps = vg3_take_number(&bytes, TRANSFER_HEAD_SIZE);
    last->seats = (unsigned int)vg3_take_number(&bytes, 1) % (1U << VGAG3_PLAYERS);
    const struct span seats = vg3_take_bytes(&bytes, sizeof last->of_seat);
    if (bytes.failed || bytes.size == 0 || *steps > UINT64_MAX / 2) {
        return fail_damaged();
    }
    memcpy(last->of_seat, seats.bytes, seats.size);
    return check_and_play(bytes, game, session);
}

int vg3_answer_write(struct buffer *out, struct vg3_game *game, uint64_t steps)
{
    vg3_put_number(out, steps, TRANSFER_HEAD_SIZE);
    const struct vg3_event *event;
    for (size_t i = 0; (event = vg3_slots_result(game->host->slots, i)); i++) {
        if (event->kind == VGAG3_EVENT_LOADED && event->value == 0) {
            /* The events are in it. */
            return put_world(out, game) < 0 ? -1 : put_slots(out, game);
        }
    }
    for (size_t i = 0; (event = vg3_slots_result(game->host->slots, i)); i++) {
        vg3_put_number(out, PART_EVENT, 1);
        vg3_put_number(out, 8, 4);
        vg3_put_number(out, (uint32_t)event->kind, 4);
        vg3_put_number(out, (uint32_t)event->value, 4);
    }
    return put_slots(out, game);
}

int vg3_answer_play(struct span bytes, struct vg3_game *game, struct vg3_session *session)
{
    vg3_take_number(&bytes, TRANSFER_HEAD_SIZE);
    return check_and_play(bytes, game, session);
}
