/* A scene as this library's manual teaches it, with managed types and ready-made responses: once
 * with calls of VG3_move and VG3_walk, and once with types that declare their motion. */
#include "game.h"

struct state {
    struct vg3_motion motion;
    short timer; /* a walker's */
    uint32_t thing;
};

static int init(void *vgame, struct vg3_ofunc_object *objp, const struct vg3_spawn *spawn)
{
    (void)spawn;
    const struct mover start = start_of(((const struct game *)vgame)->spawning, BY_VELOCITY);
    *(struct state *)objp->ostruct =
        (struct state){{.vx = start.xdelta, .vy = start.ydelta}, start.timer, start.thing};
    return 0;
}

static int init_spark(void *vgame, struct vg3_ofunc_object *objp, const struct vg3_spawn *spawn)
{
    struct state *state = objp->ostruct;
    init(vgame, objp, spawn);
    const int last_step = state->timer - 1;
    state->timer = 0;
    return VG3_free_after(objp, last_step);
}

static void walker_moved(void *vgame, struct vg3_ofunc_object *objp, int result)
{
    const struct game *game = vgame;
    struct state *state = objp->ostruct;
    must(result >= 0);
    if (result == VGAG3_COLL_RETURN_HALFSTOP && --state->timer == 0) {
        state->timer = game->scene->things[state->thing].start.timer;
        state->motion.vy = -TOP_SPEED;
    }
}

static void shot_moved(void *vgame, struct vg3_ofunc_object *objp, int result)
{
    const struct game *game = vgame;
    const struct state *state = objp->ostruct;
    must(result >= 0);
    if (result == VGAG3_COLL_RETURN_FULLSTOP) {
        must(VG3_place(objp, game->scene->things[state->thing].start.rect) == 0);
    }
}

static void run_ball(void *vgame, struct vg3_ofunc_object *objp)
{
    must(VG3_move(vgame, objp, objp->ostruct) >= 0);
}

static void run_walker(void *vgame, struct vg3_ofunc_object *objp)
{
    struct vg3_motion *motion = objp->ostruct;
    motion->vy = min(motion->vy + WEIGHT, TOP_SPEED);
    walker_moved(vgame, objp, VG3_walk(vgame, objp, motion));
}

static void run_shot(void *vgame, struct vg3_ofunc_object *objp)
{
    shot_moved(vgame, objp, VG3_move(vgame, objp, objp->ostruct));
}

static void note_dead_spark(void *vgame, struct vg3_ofunc_object *objp)
{
    struct game *game = vgame;
    game->dead[game->dead_count++] = ((const struct state *)objp->ostruct)->thing;
}

#define THING .state_size = sizeof(struct state), .f_init = init
#define SPARK_THING                                                                                \
    .state_size = sizeof(struct state), .f_init = init_spark, .f_free = note_dead_spark
#define PAIRS                                                                                      \
    {                                                                                              \
        [BALL] = {.response = VGAG3_BOUNCE}, [WALKER] = {.response = VGAG3_TURN},                  \
        [SHOT] = {.response = VGAG3_STOP}, [SPARK] = {                                             \
            .response = VGAG3_DESTROY_FIRST                                                        \
        }                                                                                          \
    }

static const struct style called = {
    .types = {[WALL] = {THING},
              [BALL] = {THING, .f_run = run_ball},
              [WALKER] = {THING, .f_run = run_walker},
              [SHOT] = {THING, .f_run = run_shot},
              [SPARK] = {SPARK_THING, .f_run = run_ball}},
    .pairs = PAIRS,
};

static const struct style declared = {
    .types = {[WALL] = {THING},
              [BALL] = {THING, .moves = VGAG3_MOVES},
              [WALKER] = {THING, .moves = VGAG3_WALKS, .gravity = WEIGHT, .max_fall = TOP_SPEED,
                          .f_moved = walker_moved},
              [SHOT] = {THING, .moves = VGAG3_MOVES, .f_moved = shot_moved},
              [SPARK] = {SPARK_THING, .moves = VGAG3_MOVES}},
    .pairs = PAIRS,
};

static void *start_called(const struct scene *scene, const struct tuning *tuning)
{
    (void)tuning;
    return managed_start(scene, &called);
}

static void *start_declared(const struct scene *scene, const struct tuning *tuning)
{
    (void)tuning;
    return managed_start(scene, &declared);
}

static struct mover mover_of(const struct vg3_ofunc_object *objp)
{
    const struct state *state = objp->ostruct;
    const struct vg3_motion *motion = &state->motion;
    return (struct mover){VG3_rect_of(objp),  motion->vx, motion->vy,   motion->xremainder,
                          motion->yremainder, 0,          state->timer, state->thing};
}

static uint64_t checksum(void *vgame)
{
    return game_checksum_by(vgame, mover_of);
}

static double own_bytes(void *vgame)
{
    return managed_bytes(vgame, sizeof(struct state));
}

const struct implementation velocity_style = {"velocity", start_called, managed_frame,
                                              checksum,   own_bytes,    game_stop};
const struct implementation declared_style = {"declared", start_declared, managed_frame,
                                              checksum,   own_bytes,      game_stop};
