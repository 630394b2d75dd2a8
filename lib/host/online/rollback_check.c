#include "host/online/rollback_check.h"

#include "host/base/allocate.h"
#include "host/base/host.h"
#include "host/game/restore_point.h"

#include <inttypes.h>

struct rollback_check {
    uint64_t steps;
    struct restore_point point;
    struct effect_log *effects;
    struct vg3_snapshot first_run;
};

struct rollback_check *vg3_rollback_check_new(void)
{
    struct rollback_check *check = allocate_zeroed(sizeof *check);
    if (check && !(check->effects = vg3_effect_log_new())) {
        free(check);
        return NULL;
    }
    return check;
}

void vg3_rollback_check_free(struct rollback_check *check)
{
    if (check) {
        vg3_restore_point_free(&check->point);
        vg3_effect_log_free(check->effects);
        VG3_snapshot_free(&check->first_run);
        free(check);
    }
}

static int run(const struct rollback_check *check, struct vg3_game *game,
               const struct vg3_input *input, bool is_first)
{
    vg3_effect_log_begin_step(check->effects, check->steps);
    /* Only the first hides this machine, so a step that reads the best score differs too. */
    game->host->run = (struct step_run){.is_shared = is_first,
                                        .is_guess = is_first,
                                        .is_repeat = !is_first,
                                        .effects = check->effects};
    const int result = VG3_game_step(game, input);
    game->host->run = (struct step_run){0};
    vg3_music_play_named(game->host->music);
    return result;
}

static int fail_differing(const struct rollback_check *check, struct vg3_ofunc *world)
{
    char what[MESSAGE_SIZE / 2] = "";
    struct vg3_ofunc *first = VG3_snapshot_open(check->first_run.bytes, check->first_run.size);
    const bool is_known = first && VG3_compare(world, first, what, sizeof what) == 1;
    VG3_ofunc_free(first);
    return FAIL(EILSEQ,
                "frame %" PRIu64 " differs when it runs again: %s%sit depends on something outside "
                "the world, such as a C global, a kept pointer, rand or the best score",
                check->steps, is_known ? what : "", is_known ? "; " : "");
}

int vg3_rollback_check_step(struct rollback_check *check, struct vg3_game *game,
                            const struct vg3_input *input)
{
    struct vg3_digest first;
    struct vg3_digest second;
    if (vg3_restore_point_take(&check->point, game) < 0) {
        return -1;
    }
    run(check, game, input, true); /* if it fails, the second will */
    if (VG3_digest(game->ofstruct, &first) < 0 ||
        VG3_snapshot(game->ofstruct, &check->first_run) < 0 ||
        vg3_restore_point_return(&check->point, game, check->effects, check->steps) < 0) {
        return -1;
    }
    const int result = run(check, game, input, false);
    check->steps++;
    if (result < 0 || VG3_digest(game->ofstruct, &second) < 0) {
        return -1;
    }
    return first.hash == second.hash ? 0 : fail_differing(check, game->ofstruct);
}
