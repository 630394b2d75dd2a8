#include "host/online/rollback_answers.h"

#include "host/base/last_error.h"

#include <inttypes.h>

enum { MAX_ANSWERS = 2 * INPUT_WINDOW, MAX_BYTES = 256 << 20 };

/* The server says so often that it has no answer, so that nobody waits for one in vain. */
enum { EMPTY_ANSWER_PERIOD = 16 };

void vg3_answers_free(struct answers *answers)
{
    for (size_t at = 0; at < answers->count; at++) {
        free(answers->items[at].items);
    }
    free(answers->items);
    free(answers->taken.items);
}

/* Takes over the bytes, after a failure too. */
static int push(struct answers *answers, struct buffer answer)
{
    const bool is_full = answers->count == MAX_ANSWERS ||
                         (answers->count > 0 && answers->size + answer.count > MAX_BYTES);
    if (is_full || answer.failed || !ARRAY_ROOM(*answers)) {
        free(answer.items);
        return is_full ? FAIL(ENOBUFS, "too many of the server's saves and loads are waiting")
                       : FAIL(NO_MEMORY);
    }
    answers->size += answer.count;
    ARRAY_PUSH(*answers, answer);
    return 0;
}

int vg3_answers_write(struct answers *answers, struct vg3_game *game, uint64_t steps,
                      bool has_used_slots)
{
    struct buffer answer = {0};
    if (!has_used_slots) {
        if (steps % EMPTY_ANSWER_PERIOD != 0) {
            return 0;
        }
        vg3_put_number(&answer, steps, TRANSFER_HEAD_SIZE);
    } else if (vg3_answer_write(&answer, game, steps) < 0) {
        free(answer.items);
        return -1;
    }
    return push(answers, answer);
}

static struct span span_of(const struct buffer *buffer)
{
    return (struct span){buffer->items, .size = buffer->count};
}

bool vg3_answers_take(struct answers *answers, struct span *answer)
{
    if (answers->count == 0) {
        return false;
    }
    free(answers->taken.items);
    answers->taken = answers->items[0];
    answers->size -= answers->taken.count;
    ARRAY_SHIFT(*answers, 1);
    *answer = span_of(&answers->taken);
    return true;
}

int vg3_answers_give(struct answers *answers, struct span answer)
{
    struct span rest = answer;
    const uint64_t steps = vg3_take_number(&rest, TRANSFER_HEAD_SIZE);
    if (rest.failed) {
        return FAIL(EBADMSG, "an answer about slots has arrived damaged");
    }
    if (steps <= answers->answered) {
        return 0; /* the snapshot has it */
    }
    answers->answered = steps;
    if (rest.size == 0) {
        return 0;
    }
    struct buffer copy = {0};
    vg3_buffer_add(&copy, answer.bytes, answer.size);
    return push(answers, copy);
}

/* Returns UINT64_MAX if none is waiting. */
static uint64_t steps_of_next(const struct answers *answers)
{
    if (answers->count == 0) {
        return UINT64_MAX;
    }
    struct span bytes = span_of(&answers->items[0]);
    return vg3_take_number(&bytes, TRANSFER_HEAD_SIZE);
}

bool vg3_answers_are_due(const struct answers *answers, uint64_t steps)
{
    return answers->is_needed ? answers->answered >= steps : steps_of_next(answers) <= steps;
}

int vg3_answers_play(struct answers *answers, struct vg3_game *game, struct vg3_session *session,
                     uint64_t steps)
{
    const uint64_t next = steps_of_next(answers);
    struct span answer;
    if (!answers->is_needed || next != steps || !vg3_answers_take(answers, &answer)) {
        return FAIL(EILSEQ,
                    "at step %" PRIu64 ", only %s uses a slot; the game depends on something "
                    "outside the world, which --check-rollback may find",
                    MIN(steps, next), next > steps ? "this machine" : "the server");
    }
    answers->is_needed = false;
    return vg3_answer_play(answer, game, session);
}
