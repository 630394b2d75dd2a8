/* A scene with managed types and ready-made responses. It moves by deltas and factor, as the
 * baselines do, and leaves each entry in the tree. */
#include "game.h"

static int init(void *vgame, struct vg3_ofunc_object *objp, const struct vg3_spawn *spawn)
{
    (void)spawn;
    *(struct mover *)objp->ostruct = ((const struct game *)vgame)->spawning->start;
    return 0;
}

static void run_ball(void *vgame, struct vg3_ofunc_object *objp)
{
    game_move(vgame, objp);
}

static void run_walker(void *vgame, struct vg3_ofunc_object *objp)
{
    struct game *game = vgame;
    fall(objp->ostruct, BY_DELTAS);
    if (game_move(game, objp) == VGAG3_COLL_RETURN_HALFSTOP) {
        land(game->scene, objp->ostruct, BY_DELTAS);
    }
}

static void run_shot(void *vgame, struct vg3_ofunc_object *objp)
{
    struct game *game = vgame;
    struct mover *mover = objp->ostruct;
    if (game_move(game, objp) == VGAG3_COLL_RETURN_FULLSTOP) {
        mover->rect = game->scene->things[mover->thing].start.rect;
        must(VG3_place(objp, mover->rect) == 0);
    }
}

static void run_spark(void *vgame, struct vg3_ofunc_object *objp)
{
    struct mover *mover = objp->ostruct;
    if (--mover->timer == 0) {
        VG3_free(vgame, objp);
    } else {
        game_move(vgame, objp);
    }
}

static void note_dead_spark(void *vgame, struct vg3_ofunc_object *objp)
{
    struct game *game = vgame;
    game->dead[game->dead_count++] = ((const struct mover *)objp->ostruct)->thing;
}

#define MANAGED .state_size = sizeof(struct mover), .f_init = init

static const struct style style = {
    .types = {[WALL] = {MANAGED},
              [BALL] = {MANAGED, .f_run = run_ball},
              [WALKER] = {MANAGED, .f_run = run_walker},
              [SHOT] = {MANAGED, .f_run = run_shot},
              [SPARK] = {MANAGED, .f_run = run_spark, .f_free = note_dead_spark}},
    .pairs = {[BALL] = {.response = VGAG3_BOUNCE},
              [WALKER] = {.f_collision = land_or_turn},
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
    return managed_bytes(vgame, sizeof(struct mover));
}

const struct implementation managed_style = {"managed",     start,     managed_frame,
                                             game_checksum, own_bytes, game_stop};
