/* A scene as this library's manual teaches it: managed types, ready-made responses and VG3_move.
 * The speeds are the scene's, but a move is cut into other ticks, so the end state is its own. */
#include "game.h"

struct state {
    struct vg3_motion motion;
    short factor, timer;
    uint32_t thing;
};

static int init(void *vgame, struct vg3_ofunc_object *objp, const struct vg3_spawn *spawn)
{
    (void)spawn;
    const struct mover *start = &((const struct game *)vgame)->spawning->start;
    *(struct state *)objp->ostruct = (struct state){
        .motion = {.vx = start->xdelta * start->factor, .vy = start->ydelta * start->factor},
        .factor = start->factor,
        .timer = start->timer,
        .thing = start->thing};
    return 0;
}

static void run_ball(void *vgame, struct vg3_ofunc_object *objp)
{
    struct state *state = objp->ostruct;
    must(VG3_move(vgame, objp, &state->motion) >= 0);
}

static void run_walker(void *vgame, struct vg3_ofunc_object *objp)
{
    const struct game *game = vgame;
    struct state *state = objp->ostruct;
    int top_speed = MAX_DELTA * state->factor;
    state->motion.vy = min(state->motion.vy + GRAVITY * state->factor, top_speed);
    int result = VG3_walk(vgame, objp, &state->motion);
    must(result >= 0);
    if (result == VGAG3_COLL_RETURN_HALFSTOP && --state->timer == 0) {
        state->timer = game->scene->things[state->thing].start.timer;
        state->motion.vy = -top_speed;
    }
}

static void run_shot(void *vgame, struct vg3_ofunc_object *objp)
{
    const struct game *game = vgame;
    struct state *state = objp->ostruct;
    int result = VG3_move(vgame, objp, &state->motion);
    must(result >= 0);
    if (result == VGAG3_COLL_RETURN_FULLSTOP) {
        must(VG3_place(objp, game->scene->things[state->thing].start.rect) == 0);
    }
}

static void run_spark(void *vgame, struct vg3_ofunc_object *objp)
{
    struct state *state = objp->ostruct;
    if (--state->timer == 0) {
        VG3_free(vgame, objp);
    } else {
        run_ball(vgame, objp);
    }
}

static void note_dead_spark(void *vgame, struct vg3_ofunc_object *objp)
{
    struct game *game = vgame;
    game->dead[game->dead_count++] = ((const struct state *)objp->ostruct)->thing;
}

static int slide_or_bounce(void *vgame, struct vg3_ofunc_object *objp1,
                           struct vg3_ofunc_object *objp2, struct vg3_coll_ret *collret)
{
    (void)vgame, (void)objp1, (void)objp2;
    bool beside = collret->side & (VGAG3_COLLSIDE_LEFT | VGAG3_COLLSIDE_RIGHT);
    return VG3_respond(collret, beside ? VGAG3_BOUNCE : VGAG3_SLIDE);
}

#define MANAGED .state_size = sizeof(struct state), .f_init = init

static const struct style style = {
    .types = {[WALL] = {MANAGED},
              [BALL] = {MANAGED, .f_run = run_ball},
              [WALKER] = {MANAGED, .f_run = run_walker},
              [SHOT] = {MANAGED, .f_run = run_shot},
              [SPARK] = {MANAGED, .f_run = run_spark, .f_free = note_dead_spark}},
    .pairs = {[BALL] = {.response = VGAG3_BOUNCE},
              [WALKER] = {.f_collision = slide_or_bounce},
              [SHOT] = {.response = VGAG3_STOP},
              [SPARK] = {.response = VGAG3_DESTROY_FIRST}},
};

static void *start(const struct scene *scene, const struct tuning *tuning)
{
    (void)tuning;
    return managed_start(scene, &style);
}

static double own_bytes(void *vgame)
{
    return managed_bytes(vgame, sizeof(struct state));
}

const struct implementation velocity_style = {"velocity", start,     managed_frame,
                                              NULL,       own_bytes, game_stop};
