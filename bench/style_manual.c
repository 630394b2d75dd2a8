/* A scene as the VgaGames3 manual would write it: each type allocates its instances, and each move
 * stands between a remove and an insert. */
#include "game.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static void insert(const struct game *game, struct vg3_ofunc_object *objp)
{
    struct vg3_coll coll;
    coll.rect = ((const struct mover *)objp->ostruct)->rect;
    coll.optr = objp;
    must(VG3_coll_q_insert(game->qdtr, &coll) == 0);
}

static struct vg3_ofunc_object *new_thing(void *vgame, unsigned int parent_objid, ...)
{
    const struct game *game = vgame;
    va_list arguments;
    va_start(arguments, parent_objid);
    const struct thing *thing = va_arg(arguments, const struct thing *);
    va_end(arguments);

    struct vg3_ofunc_object *objp = allocate(1, sizeof *objp);
    struct mover *mover = allocate(1, sizeof *mover);
    *mover = thing->start;
    objp->ostruct = mover;
    memcpy(objp->oid, game->scene->kinds[thing->kind].name, sizeof objp->oid);
    must(VG3_ofunc_objlist_insert(game->ofstruct, objp) == 0);
    insert(game, objp);
    return objp;
}

static void free_thing(void *vgame, struct vg3_ofunc_object *objp)
{
    const struct game *game = vgame;
    VG3_coll_q_remove(game->qdtr, objp);
    VG3_ofunc_objlist_remove(game->ofstruct, objp);
    free(objp->ostruct);
    free(objp);
}

static void free_spark(void *vgame, struct vg3_ofunc_object *objp)
{
    struct game *game = vgame;
    game->dead[game->dead_count++] = ((const struct mover *)objp->ostruct)->thing;
    free_thing(game, objp);
}

static inline int remove_and_move(struct game *game, struct vg3_ofunc_object *objp)
{
    VG3_coll_q_remove(game->qdtr, objp);
    return game_move(game, objp);
}

static void run_ball(void *vgame, struct vg3_ofunc_object *objp)
{
    remove_and_move(vgame, objp);
    insert(vgame, objp);
}

static void run_walker(void *vgame, struct vg3_ofunc_object *objp)
{
    struct game *game = vgame;
    struct mover *mover = objp->ostruct;
    fall(mover, BY_DELTAS);
    if (remove_and_move(game, objp) == VGAG3_COLL_RETURN_HALFSTOP) {
        land(game->scene, mover, BY_DELTAS);
    }
    insert(game, objp);
}

static void run_shot(void *vgame, struct vg3_ofunc_object *objp)
{
    struct game *game = vgame;
    struct mover *mover = objp->ostruct;
    if (remove_and_move(game, objp) == VGAG3_COLL_RETURN_HIT) {
        mover->rect = game->scene->things[mover->thing].start.rect;
    }
    insert(game, objp);
}

static void run_spark(void *vgame, struct vg3_ofunc_object *objp)
{
    struct mover *mover = objp->ostruct;
    if (--mover->timer == 0) {
        free_spark(vgame, objp);
    } else if (remove_and_move(vgame, objp) != VGAG3_COLL_RETURN_DEAD) {
        insert(vgame, objp);
    }
}

static int bounce(void *vgame, struct vg3_ofunc_object *objp1, struct vg3_ofunc_object *objp2,
                  struct vg3_coll_ret *collret)
{
    (void)vgame, (void)objp2;
    struct mover *mover = objp1->ostruct;
    if (collret->side & (VGAG3_COLLSIDE_LEFT | VGAG3_COLLSIDE_RIGHT)) {
        mover->xdelta = -mover->xdelta;
    } else {
        mover->ydelta = -mover->ydelta;
    }
    return VGAG3_COLL_RETURN_CONTINUE;
}

static int hit(void *vgame, struct vg3_ofunc_object *objp1, struct vg3_ofunc_object *objp2,
               struct vg3_coll_ret *collret)
{
    (void)vgame, (void)objp1, (void)objp2, (void)collret;
    return VGAG3_COLL_RETURN_HIT;
}

static int destroy_spark(void *vgame, struct vg3_ofunc_object *objp1,
                         struct vg3_ofunc_object *objp2, struct vg3_coll_ret *collret)
{
    (void)collret;
    bool spark_moves = objp1->oid[0] == 's';
    free_spark(vgame, spark_moves ? objp1 : objp2);
    return spark_moves ? VGAG3_COLL_RETURN_DEAD : VGAG3_COLL_RETURN_NOOP;
}

static const struct style style = {
    .types = {[WALL] = {.f_new = new_thing, .f_free = free_thing},
              [BALL] = {.f_new = new_thing, .f_free = free_thing, .f_run = run_ball},
              [WALKER] = {.f_new = new_thing, .f_free = free_thing, .f_run = run_walker},
              [SHOT] = {.f_new = new_thing, .f_free = free_thing, .f_run = run_shot},
              [SPARK] = {.f_new = new_thing, .f_free = free_spark, .f_run = run_spark}},
    .pairs = {[BALL] = {.f_collision = bounce},
              [WALKER] = {.f_collision = land_or_turn},
              [SHOT] = {.f_collision = hit},
              [SPARK] = {.f_collision = destroy_spark}},
};

struct vg3_ofunc_object *manual_spawn(struct game *game, const struct thing *thing)
{
    return new_thing(game, 0, thing);
}

static void *start(const struct scene *scene, const struct tuning *tuning)
{
    (void)tuning;
    struct game *game = game_new(scene, &style);
    for (uint32_t i = 0; i < scene->thing_count; i++) {
        manual_spawn(game, &scene->things[i]);
    }
    return game;
}

static void frame(void *vgame)
{
    struct game *game = vgame;
    must(VG3_ofunc_objlist_call_run(game->ofstruct, game) == 0);
    for (uint32_t i = 0; i < game->dead_count; i++) {
        manual_spawn(game, &game->scene->things[game->dead[i]]);
    }
    game->dead_count = 0;
    for (int i = 0; i < game->scene->search_count; i++) {
        struct vg3_coll *found;
        int count = VG3_coll_q_find(game->qdtr, &game->scene->search_areas[i], NULL, &found);
        must(count >= 0);
        game->found_count += (uint64_t)count;
        free(found);
    }
}

static double own_bytes(void *vgame)
{
    const struct game *game = vgame;
    struct vg3_ofunc_object *wall = VG3_ofunc_objlist_find_id(game->ofstruct, 1);
    must(wall != NULL);
    return block_bytes(game->dead) +
           game->scene->thing_count * (block_bytes(wall) + block_bytes(wall->ostruct));
}

const struct implementation manual_style = {"manual",      start,     frame,
                                            game_checksum, own_bytes, game_stop};
