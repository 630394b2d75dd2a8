#include "host/online/rollback_digests.h"

#include "host/base/allocate.h"
#include "host/base/host.h"
#include "host/game/game.h"
#include "host/session/recorder.h"

#include <inttypes.h>

/* Another machine's digest may come so many steps late, or early. */
enum { KEPT_STEPS = 128 };

/* A step may bring a digest and a jump. */
enum { MOMENTS = 2 * KEPT_STEPS + 2 };

enum { SMALL_WORLD = 1024, LONGEST_PERIOD = 64 };

/* A settled world, kept to name the field that differs and to start a recording from. */
struct moment {
    struct step_digest own; /* after a jump, its hash is 0 */
    struct vg3_checkpoint *world;
    struct step_input last;
};

struct digest_log {
    struct vg3_game *game;
    struct vg3_session *session;
    const struct input_table *inputs;

    struct moment moments[MOMENTS]; /* a ring */
    uint64_t first, end, taken;     /* positions in it, which only grow */
    struct step_digest others[VGAG3_PLAYERS][KEPT_STEPS];
    uint64_t agreed[VGAG3_PLAYERS]; /* the most steps after which that seat had the same world */

    struct step_digest difference; /* the earliest of another machine's; its hash is 0 for none */
    int differing_seat;
};

struct digest_log *vg3_digest_log_new(struct vg3_game *game, struct vg3_session *session,
                                      const struct input_table *inputs)
{
    struct digest_log *log = allocate_zeroed(sizeof *log);
    if (log) {
        log->game = game;
        log->session = session;
        log->inputs = inputs;
    }
    return log;
}

static struct moment *moment_at(struct digest_log *log, uint64_t position)
{
    return &log->moments[position % MOMENTS];
}

void vg3_digest_log_free(struct digest_log *log)
{
    for (; log && log->first < log->end; log->first++) {
        VG3_checkpoint_free(moment_at(log, log->first)->world);
    }
    free(log);
}

bool vg3_digest_log_has_difference(const struct digest_log *log)
{
    return log->difference.digest.hash != 0;
}

static void compare(struct digest_log *log, const struct step_digest *own, int seat)
{
    const struct step_digest *other = &log->others[seat][own->steps % KEPT_STEPS];
    if (other->steps != own->steps || !other->digest.hash || !own->digest.hash) {
        return;
    }
    if (other->digest.hash == own->digest.hash) {
        log->agreed[seat] = MAX(log->agreed[seat], own->steps);
    } else if (!vg3_digest_log_has_difference(log) || own->steps < log->difference.steps) {
        log->difference = *other;
        log->differing_seat = seat;
    }
}

static int add_moment(struct digest_log *log, struct step_digest own, const struct step_input *last)
{
    struct vg3_checkpoint *spent = NULL;
    while (log->first < log->end &&
           moment_at(log, log->first)->own.steps + KEPT_STEPS < own.steps) {
        VG3_checkpoint_free(spent);
        spent = moment_at(log, log->first++)->world;
    }
    struct vg3_checkpoint *world = VG3_checkpoint(log->game->ofstruct, spent);
    if (!world) {
        return -1;
    }
    *moment_at(log, log->end++) = (struct moment){own, world, *last};
    for (int seat = 0; seat < VGAG3_PLAYERS; seat++) {
        compare(log, &own, seat);
    }
    return 0;
}

/* A digest takes longer than a step. Periods are powers of two, so that machines whose worlds
 * differ in size still have steps in common. */
static uint64_t period_of(struct vg3_ofunc *world)
{
    uint64_t period = 1;
    for (int count = VG3_query_all(world, NULL, NULL, 0);
         count > SMALL_WORLD && period < LONGEST_PERIOD; count /= 2) {
        period *= 4;
    }
    return period;
}

int vg3_digest_log_after_step(struct digest_log *log, uint64_t steps, const struct step_input *last)
{
    struct step_digest own = {.steps = steps};
    if (steps % period_of(log->game->ofstruct) != 0) {
        return 0;
    }
    return VG3_digest(log->game->ofstruct, &own.digest) < 0 ? -1 : add_moment(log, own, last);
}

int vg3_digest_log_after_jump(struct digest_log *log, uint64_t steps, const struct step_input *last)
{
    return add_moment(log, (struct step_digest){.steps = steps}, last);
}

bool vg3_digest_log_take(struct digest_log *log, struct step_digest *digest)
{
    for (log->taken = MAX(log->taken, log->first); log->taken < log->end;) {
        *digest = moment_at(log, log->taken++)->own;
        if (digest->digest.hash) {
            return true;
        }
    }
    return false;
}

/* Returns `end` if there is no digest for those steps. */
static uint64_t find_moment(struct digest_log *log, uint64_t steps)
{
    for (uint64_t at = log->end; at > log->first && moment_at(log, at - 1)->own.steps >= steps;
         at--) {
        const struct step_digest *own = &moment_at(log, at - 1)->own;
        if (own->steps == steps && own->digest.hash) {
            return at - 1;
        }
    }
    return log->end;
}

void vg3_digest_log_give(struct digest_log *log, int seat, const struct step_digest *digest)
{
    struct step_digest *other = &log->others[seat][digest->steps % KEPT_STEPS];
    *other = *digest;
    other->digest.is_quick = 0;
    const uint64_t found = find_moment(log, digest->steps);
    if (found < log->end) {
        compare(log, &moment_at(log, found)->own, seat);
    }
}

static int return_to(struct digest_log *log, uint64_t position)
{
    return VG3_roll_back(log->game->ofstruct, log->game, moment_at(log, position)->world);
}

/* The recording ends with this machine's world and then the other's digest. So its replay departs
 * from one of them, whichever of the two the steps lead to. */
static int record_until(struct digest_log *log, uint64_t last, const char *path)
{
    uint64_t first = last;
    while (first > log->first && moment_at(log, first)->own.digest.hash) {
        first--;
    }
    struct recorder recorder = {0};
    vg3_recorder_note_jump(&recorder, false);
    int result =
        return_to(log, first) < 0 ? -1 : vg3_session_start_recorder(log->session, &recorder, path);
    struct step_input packed = moment_at(log, first)->last;
    for (uint64_t step = moment_at(log, first)->own.steps;
         result == 0 && step < log->difference.steps; step++) {
        struct vg3_input input;
        vg3_input_table_advance(log->inputs, step, &packed);
        vg3_step_input_unpack(&packed, vg3_game_config(log->game), &input);
        result = vg3_recorder_add_past_step(&recorder, &input);
    }
    if (result == 0 && (result = return_to(log, last)) == 0) {
        vg3_recorder_after_step(&recorder);
        result = vg3_recorder_finish(&recorder, &log->difference.digest);
    }
    vg3_recorder_free(&recorder);
    return result;
}

static int make_path(const struct vg3_host *host, char path[PATH_SIZE])
{
    char prefix[PATH_SIZE];
    if (vg3_saving_preference_prefix(host->saving, prefix) < 0) {
        return -1;
    }
    return snprintf(path, PATH_SIZE, "%sdifference-%d.play", prefix, host->seat + 1) < PATH_SIZE
               ? 0
               : FAIL(ENAMETOOLONG, "%.200s: the path is too long", prefix);
}

int vg3_digest_log_report(struct digest_log *log)
{
    const uint64_t steps = log->difference.steps;
    const uint64_t agreed = log->agreed[log->differing_seat];
    const uint64_t found = find_moment(log, steps);
    char when[64];
    if (agreed + 1 < steps) {
        snprintf(when, sizeof when, "between steps %" PRIu64 " and %" PRIu64, agreed + 1, steps);
    } else {
        snprintf(when, sizeof when, "at step %" PRIu64, steps);
    }
    char what[MESSAGE_SIZE / 4] = "";
    char path[PATH_SIZE];
    if (found < log->end && return_to(log, found) == 0) {
        VG3_digest_check(log->game->ofstruct, &log->difference.digest, what, sizeof what);
    }
    const bool is_recorded = found < log->end && make_path(log->game->host, path) == 0 &&
                             record_until(log, found, path) == 0;
    return FAIL(EILSEQ,
                "the world departs from that of player %d %s: %s%sthe game depends on something "
                "outside the world, which --check-rollback may find; %s%s",
                log->differing_seat + 1, when, what, *what ? "; " : "",
                is_recorded ? "to see it, --replay " : "no recording is left: ",
                is_recorded ? path : vg3_save_error().text);
}
