/* What a wrong guess costs an online game, through the host's own engine. */
#include "host/online/rollback.h"
#include "measure.h"
#include "table.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The input of all but the last step arrives, so each rollback also takes a new restore point. */
enum { DEPTH = 8, ARRIVING = DEPTH - 1 };

/* A sample has so many rollbacks that it takes in a digest even of the largest world. */
enum { ROLLBACKS = 10, SAMPLES = 9 };

enum { TILE = 32, AREA_FOR_A_BALL = 1600 };

VGAG3_STRUCT(ball, (struct vg3_motion, motion));

static void ball_run(void *vgame, struct vg3_ofunc_object *objp)
{
    VG3_move(vgame, objp, objp->ostruct);
}

/* So that a guess that was not mended would show in the hash. */
static void count_presses(void *vgame)
{
    struct vg3_game *game = vgame;
    if (VG3_pressed(game, 1, "fire")) {
        VG3_var_set(game->ofstruct, "presses", VG3_var(game->ofstruct, "presses") + 1);
    }
}

static const struct vg3_ofunc_objfunc types[] = {
    {.oid = "called", VGAG3_STATE(struct ball), .categories = 1, .f_run = ball_run},
    {.oid = "declared", VGAG3_STATE(struct ball), .categories = 1, .moves = VGAG3_MOVES},
    {.oid = "wall", .f_manage = count_presses},
};

static const struct vg3_ofunc_objobjfunc pairs[] = {
    {.oid1 = "called", .oid2 = "called", .response = VGAG3_BOUNCE},
    {.oid1 = "called", .oid2 = "wall", .response = VGAG3_BOUNCE},
    {.oid1 = "declared", .oid2 = "declared", .response = VGAG3_BOUNCE},
    {.oid1 = "declared", .oid2 = "wall", .response = VGAG3_BOUNCE},
};

VGAG3_PLUGIN(swarm, VGAG3_TYPES(types), VGAG3_PAIRS(pairs))

struct swarm {
    const char *type;
    int count;
};

static struct vg3_ofunc_object *spawn(struct vg3_game *game, const char *oid, struct vg3_rect rect)
{
    struct vg3_ofunc_object *objp =
        VG3_spawn(game, game->ofstruct, &(struct vg3_spawn){.oid = oid, .rect = rect});
    must(objp != NULL);
    return objp;
}

static int start(struct vg3_game *game)
{
    const struct swarm *swarm = game->context;
    const int side = (int)VG3_sqrt((int64_t)swarm->count * AREA_FOR_A_BALL) / TILE * TILE;
    for (int at = -TILE; at < side; at += TILE) {
        spawn(game, "wall", (struct vg3_rect){at, -TILE, TILE, TILE});
        spawn(game, "wall", (struct vg3_rect){side, at, TILE, TILE});
        spawn(game, "wall", (struct vg3_rect){at + TILE, side, TILE, TILE});
        spawn(game, "wall", (struct vg3_rect){-TILE, at + TILE, TILE, TILE});
    }
    uint64_t random = 1;
    for (int made = 0; made < swarm->count;) {
        struct vg3_rect rect = {0};
        rect.w = rect.h = random_in(&random, 8, 16);
        rect.x = random_in(&random, 0, side - rect.w);
        rect.y = random_in(&random, 0, side - rect.h);
        if (VG3_query_rect(game->qdtr, rect, NULL, NULL, 0) == 0) {
            struct vg3_motion *motion = spawn(game, swarm->type, rect)->ostruct;
            motion->vx = random_in(&random, -4 * VGAG3_PIXEL, 4 * VGAG3_PIXEL);
            motion->vy = random_in(&random, -4 * VGAG3_PIXEL, 4 * VGAG3_PIXEL);
            made++;
        }
    }
    return 0;
}

/* A server whose one guest is late, and the same game played locally. */
struct games {
    struct vg3_game *local, *online;
    struct rollback *rollback;
};

/* The player taps "fire" in the first step. */
static struct vg3_input input_of(int step, int player)
{
    enum { FIRE = 1 << 4 };
    struct vg3_input input = {0};
    input.held[player] = input.pressed[player] = step == 0 ? FIRE : 0;
    return input;
}

/* Returns the time of DEPTH steps. */
static double step_locally(const struct games *games)
{
    const double start = cpu_ns();
    for (int step = 0; step < ARRIVING; step++) {
        const struct vg3_input input = input_of(step, 1);
        must(VG3_game_step(games->local, &input) == 0);
    }
    return (cpu_ns() - start) * DEPTH / ARRIVING;
}

/* Returns the time of the rollback. */
static double guess_and_roll_back(const struct games *games)
{
    struct rollback *rollback = games->rollback;
    const uint64_t first = vg3_rollback_progress(rollback).settled;
    while (vg3_rollback_progress(rollback).run < first + DEPTH) {
        must(vg3_rollback_step(rollback, false) == 0);
    }
    for (int step = 0; step < ARRIVING; step++) {
        const struct vg3_input input = input_of(step, 0);
        const struct seat_input late = vg3_seat_input_of(&input, 0, false);
        vg3_rollback_give(rollback, 1, first + (uint64_t)step, &late);
        must(vg3_rollback_confirm(rollback, 3));
    }
    const double start = cpu_ns();
    must(vg3_rollback_update(rollback, false) == 0);
    const double ns = cpu_ns() - start;
    struct span answer;
    while (vg3_rollback_take_answer(rollback, &answer)) {
    }
    return ns;
}

static bool have_same_world(const struct games *games)
{
    must(vg3_rollback_stop(games->rollback) == 0);
    return VG3_var(games->online->ofstruct, "presses") > 0 &&
           VG3_hash(games->online->ofstruct) == VG3_hash(games->local->ofstruct);
}

static void time_swarm(struct swarm swarm, int samples)
{
    static vg3_pluginfunc *const plugins[] = {vg3_plugin_swarm, NULL};
    const struct vg3_config config = {.plugins = plugins, .context = &swarm, .f_start = start};
    struct vg3_session *session = vg3_session_new(&(struct vg3_session_options){.headless = true});
    must(session != NULL);
    struct games games = {VG3_game_new(&config), vg3_session_make_game(session, &config), NULL};
    must(games.local && games.online && vg3_session_start(session) == 0 &&
         vg3_session_begin(session) == 0);
    games.rollback = vg3_rollback_new(&(struct rollback_start){games.online, .session = session});
    must(games.rollback != NULL);

    double steps[SAMPLES] = {0}, rollbacks[SAMPLES] = {0};
    for (int i = 0; i < samples * ROLLBACKS; i++) {
        steps[i / ROLLBACKS] += step_locally(&games) / ROLLBACKS;
        rollbacks[i / ROLLBACKS] += guess_and_roll_back(&games) / ROLLBACKS;
    }
    if (!have_same_world(&games)) {
        die("the online game has not ended as the local one did");
    }
    const double plain = median(steps, (size_t)samples);
    const double rolled = median(rollbacks, (size_t)samples);
    table_row("%d %s|%s|%s|%s", swarm.count, swarm.type, figure(plain / 1000),
              figure(rolled / 1000), figure(rolled / plain));
    vg3_rollback_free(games.rollback);
    VG3_game_free(games.online);
    VG3_game_free(games.local);
    vg3_session_free(session);
}

int main(int argc, char **argv)
{
    const bool is_quick = argc == 2 && strcmp(argv[1], "--quick") == 0;
    if (argc > 1 && !is_quick) {
        fputs("Usage: rollback [--quick]\n", stderr);
        return 2;
    }
    table_begin("A rollback of eight steps in a swarm, in microseconds",
                "Balls|Eight steps|The rollback|Rollback / steps");
    for (int count = 1000; count <= 10000; count *= 10) {
        const int size = is_quick ? count / 100 : count;
        time_swarm((struct swarm){"called", size}, is_quick ? 1 : SAMPLES);
        time_swarm((struct swarm){"declared", size}, is_quick ? 1 : SAMPLES);
    }
    table_end();
    return 0;
}
