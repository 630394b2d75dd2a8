/* A game with scripted players and no network code. These variables steer it:
 *
 * LOCAL=N   plays N players on this machine, with the input that N seats would give
 * LATE=N    the --delay that those seats would have
 * PACE=N    takes at least N milliseconds for a step
 * CROWD=N   adds so many instances, for a large snapshot
 * MOUSE=1   moves the pointer in every step
 * STRAY=N   breaks the rule in step N, by letting this variable decide
 * RULES=N   is another build */
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unistd.h>
#include <vg3obj-host.h>

VGAG3_STRUCT(runner, (struct vg3_motion, motion), (int32_t, player), (uint32_t, seen));
VGAG3_STRUCT(rock, (int32_t, grain[4]));

static int variable(const char *name)
{
    const char *text = getenv(name);
    return text ? (int)strtol(text, NULL, 10) : 0;
}

static void runner_run(void *vgame, struct vg3_ofunc_object *objp)
{
    struct vg3_game *game = vgame;
    struct runner *runner = objp->ostruct;
    const int player = runner->player;
    const struct vg3_point pointer = VG3_pointer_of(game, player).world;
    runner->motion.vx = 2 * VGAG3_PIXEL * VG3_axis(game, player, "left", "right");
    runner->motion.vy = 2 * VGAG3_PIXEL * VG3_axis(game, player, "up", "down");
    VG3_move(game, objp, &runner->motion);
    /* Any input that is lost or late changes all later hashes. */
    runner->seen = runner->seen * 31 + (uint32_t)(runner->motion.vx + 3 * runner->motion.vy +
                                                  pointer.x + 5 * pointer.y);
    if (VG3_pressed(game, player, "fire")) {
        runner->seen += (uint32_t)VG3_random(game->ofstruct, 1, 1000);
    }
    if (VG3_step_count(game->ofstruct) + 1 == (uint64_t)variable("STRAY")) {
        runner->seen++;
    }
}

static const struct vg3_ofunc_objfunc types[] = {
    {.oid = "runner", VGAG3_STATE(struct runner), .width = 16, .height = 16, .f_run = runner_run},
    {.oid = "rock", VGAG3_STATE(struct rock), .width = 2, .height = 2}};

static const struct vg3_ofunc_objobjfunc pairs[] = {
    {.oid1 = "runner", .oid2 = "runner", .response = VGAG3_STOP}};

VGAG3_PLUGIN(chase, VGAG3_TYPES(types), VGAG3_PAIRS(pairs))

static int start(struct vg3_game *game)
{
    for (int player = 0; player < VGAG3_PLAYERS; player++) {
        struct runner *runner = VG3_game_spawn(game, "runner", 280 + 20 * player, 170)->ostruct;
        runner->player = player;
    }
    for (int i = variable("CROWD"); i > 0; i--) {
        struct rock *rock = VG3_game_spawn(game, "rock", i % 200 * 3, i / 200 * 3)->ostruct;
        for (size_t at = 0; at < VGAG3_COUNT(rock->grain); at++) {
            rock->grain[at] = VG3_random(game->ofstruct, 0, INT32_MAX - 1);
        }
    }
    return 0;
}

static void hold(struct vg3_game *game, int player, int seat, int step)
{
    static const char *const actions[] = {"left", "right", "up", "down", "fire"};
    uint64_t bits = (uint64_t)(step / (7 + seat) * 4 + seat + 1) * 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 29) * 0xbf58476d1ce4e5b9 >> 40;
    for (size_t i = 0; i < VGAG3_COUNT(actions); i++) {
        VG3_script_hold(game, player, actions[i], (int)(bits >> i & 1));
    }
    if (variable("MOUSE")) {
        VG3_script_pointer(game, player, (struct vg3_point){step * 3 % 640, (step + seat) % 360},
                           0);
    }
}

static void script(struct vg3_game *game)
{
    const int step = (int)VG3_step_count(game->ofstruct);
    if (!variable("LOCAL")) {
        hold(game, 0, VG3_local_player(game), step);
    }
    for (int seat = 0; seat < variable("LOCAL") && step >= variable("LATE"); seat++) {
        hold(game, seat, seat, step - variable("LATE"));
    }
    if (step % 50 == 0) {
        int present = 0;
        for (int player = 0; player < VGAG3_PLAYERS; player++) {
            present += VG3_present(game, player) != 0;
        }
        struct timeval now; /* which Windows has too */
        gettimeofday(&now, NULL);
        fprintf(stderr, "step %d with %d at %lld\n", step, present,
                now.tv_sec * 1000LL + now.tv_usec / 1000);
    }
    if (variable("PACE")) {
        usleep(1000 * (unsigned int)variable("PACE"));
    }
}

int main(int argc, char **argv)
{
    static const struct vg3_action actions[] = {{"left", .pad = ""}, {"right", .pad = ""},
                                                {"up", .pad = ""},   {"down", .pad = ""},
                                                {"fire", .pad = ""}, {0}};
    vg3_pluginfunc *const plugins[] = {vg3_plugin_chase, NULL};
    const struct vg3_config config = {.name = "chase",
                                      .plugins = plugins,
                                      .actions = actions,
                                      .f_start = start,
                                      .f_script = script,
                                      .rules_version = (uint32_t)variable("RULES")};
    return VG3_game_main(&config, argc, argv);
}
