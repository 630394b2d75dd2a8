/* What the ways to play a scene through the library have in common. */
#ifndef BENCH_GAME_H
#define BENCH_GAME_H

#include "implementation.h"

/* The `vgame` of every callback. */
struct game {
    const struct scene *scene;
    struct vg3_ofunc *ofstruct;
    struct vg3_quadtree *qdtr;
    const struct thing *spawning; /* what `f_init` makes */
    uint32_t *dead;               /* the things to spawn again after this frame */
    uint32_t dead_count;
    uint64_t found_count;
};

/* A type for each behaviour, and a pair for each behaviour that can decide one. The names are
 * filled in from the scene; `oid1` gets the kind that decides. */
struct style {
    struct vg3_ofunc_objfunc types[SPARK + 1];
    struct vg3_ofunc_objobjfunc pairs[SPARK + 1];
};

/* Makes a world with the scene's types and pairs, and no instances. */
struct game *game_new(const struct scene *scene, const struct style *style);
void game_stop(void *vgame);

struct vg3_ofunc_object *manual_spawn(struct game *game, const struct thing *thing);

/* The parts that the styles with managed types share. */
void *managed_start(const struct scene *scene, const struct style *style);
struct vg3_ofunc_object *managed_spawn(struct game *game, const struct thing *thing);
void managed_frame(void *vgame);
double managed_bytes(const struct game *game, size_t state_size);

/* Returns the ids of all instances, oldest first, in an array to free. It ends with 0. */
unsigned int *game_ids(const struct game *game);

/* `mover_of` returns any instance as the baselines keep it. */
uint64_t game_checksum_by(const struct game *game,
                          struct mover (*mover_of)(const struct vg3_ofunc_object *objp));

/* For a game whose movers have a `struct mover` as their state. */
uint64_t game_checksum(void *vgame);

/* The `f_collision` of a walker whose state is a `struct mover`. */
int land_or_turn(void *vgame, struct vg3_ofunc_object *objp1, struct vg3_ofunc_object *objp2,
                 struct vg3_coll_ret *collret);

/* Moves an instance whose state is a `struct mover`. */
static inline int game_move(struct game *game, struct vg3_ofunc_object *objp)
{
    struct mover *mover = objp->ostruct;
    int result = VG3_move_object_check_collision(
        game, game->ofstruct, game->qdtr, objp, &mover->rect, mover->factor, &mover->xdelta,
        &mover->ydelta, &mover->xremainder, &mover->yremainder);
    must(result >= 0);
    return result;
}

/* What malloc takes for a block. */
double block_bytes(void *block);

#endif
