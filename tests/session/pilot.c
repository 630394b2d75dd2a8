/* A type that input steers. The environment makes it misbehave, as a faulty game would:
 * PILOT_SCRIPT presses keys, PILOT_CRASH=STEP kills the process, PILOT_STRAY=STEP changes the
 * world. The kept files of each format version depend on its ordinary behaviour. */
#include <signal.h>
#include <stdlib.h>
#include <vg3obj-host.h>

static int is_at(const struct vg3_game *game, const char *variable)
{
    const char *step = getenv(variable);
    return step && strtoull(step, NULL, 10) == VG3_step_count(game->ofstruct) + 1;
}

static void run(void *vgame, struct vg3_ofunc_object *self)
{
    struct vg3_game *game = vgame;
    struct vg3_motion *motion = self->ostruct;
    motion->vx = 700 * VG3_axis(game, 0, "left", "right");
    VG3_move(game, self, motion);
    VG3_var_add(game->ofstruct, "taps", VG3_pressed(game, 0, "right"));

    if (getenv("PILOT_SCRIPT")) {
        VG3_script_hold(game, 0, "right", VG3_step_count(game->ofstruct) % 20 < 7);
    }
    if (is_at(game, "PILOT_CRASH")) {
        raise(SIGKILL);
    }
    if (is_at(game, "PILOT_STRAY")) {
        VG3_var_set(game->ofstruct, "stray", 1);
    }
}

static const struct vg3_ofunc_objfunc types[] = {{
    .oid = "pilot",
    .width = 8,
    .height = 8,
    .state_size = sizeof(struct vg3_motion),
    .f_run = run,
}};

VGAG3_PLUGIN(pilot, VGAG3_TYPES(types))
