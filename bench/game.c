#include "game.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>

static void add_pair(const struct game *game, const struct style *style, const struct kind *first,
                     const struct kind *second)
{
    struct vg3_ofunc_objobjfunc pair = style->pairs[first->behaviour];
    memcpy(pair.oid1, first->name, sizeof pair.oid1);
    memcpy(pair.oid2, second->name, sizeof pair.oid2);
    must(VG3_ofunc_add_objobjfunc(game->ofstruct, &pair) == 0);
}

struct game *game_new(const struct scene *scene, const struct style *style)
{
    struct game *game = allocate(1, sizeof *game);
    *game = (struct game){.scene = scene,
                          .ofstruct = VG3_ofunc_new(),
                          .qdtr = VG3_coll_q_new(NULL, 0, 0),
                          .dead = allocate(scene->mover_count, sizeof *game->dead)};
    must(game->ofstruct && game->qdtr && VG3_tree_join(game->ofstruct, game->qdtr) == 0);
    for (int i = 0; i < scene->kind_count; i++) {
        const struct kind *kind = &scene->kinds[i];
        struct vg3_ofunc_objfunc type = style->types[kind->behaviour];
        memcpy(type.oid, kind->name, sizeof type.oid);
        must(VG3_ofunc_add_objfunc(game->ofstruct, &type) == 0);
        /* A scene lists its kinds in the order of their behaviours. */
        for (int earlier = 0; earlier <= i; earlier++) {
            if (kind->meets >> earlier & 1) {
                add_pair(game, style, kind, &scene->kinds[earlier]);
            }
        }
    }
    return game;
}

void game_stop(void *vgame)
{
    struct game *game = vgame;
    game->dead_count = 0;
    VG3_ofunc_objlist_call_free(game->ofstruct, game, NULL);
    VG3_coll_q_free(game->qdtr);
    VG3_ofunc_free(game->ofstruct);
    free(game->dead);
    free(game);
}

void *managed_start(const struct scene *scene, const struct style *style)
{
    struct game *game = game_new(scene, style);
    for (uint32_t i = 0; i < scene->thing_count; i++) {
        managed_spawn(game, &scene->things[i]);
    }
    return game;
}

struct vg3_ofunc_object *managed_spawn(struct game *game, const struct thing *thing)
{
    struct vg3_spawn spawn = {.oid = game->scene->kinds[thing->kind].name,
                              .rect = thing->start.rect};
    game->spawning = thing;
    struct vg3_ofunc_object *objp = VG3_spawn(game, game->ofstruct, &spawn);
    must(objp != NULL);
    return objp;
}

void managed_frame(void *vgame)
{
    struct game *game = vgame;
    must(VG3_step(game->ofstruct, game) == 0);
    for (uint32_t i = 0; i < game->dead_count; i++) {
        managed_spawn(game, &game->scene->things[game->dead[i]]);
    }
    game->dead_count = 0;
    for (int i = 0; i < game->scene->search_count; i++) {
        struct vg3_hit hits[64];
        int count =
            VG3_query_rect(game->qdtr, game->scene->search_areas[i], NULL, hits, COUNT(hits));
        must(count >= 0);
        game->found_count += (uint64_t)count;
    }
}

double managed_bytes(const struct game *game, size_t state_size)
{
    return block_bytes(game->dead) +
           game->scene->thing_count * (double)(sizeof(struct vg3_ofunc_object) + state_size);
}

unsigned int *game_ids(const struct game *game)
{
    int count = VG3_query_all(game->ofstruct, NULL, NULL, 0);
    must(count >= 0);
    unsigned int *ids = allocate((size_t)count + 1, sizeof *ids);
    must(VG3_query_all(game->ofstruct, NULL, ids, count) == count);
    return ids;
}

uint64_t game_checksum_by(const struct game *game,
                          struct mover (*mover_of)(const struct vg3_ofunc_object *objp))
{
    uint64_t sum = game->found_count;
    unsigned int *ids = game_ids(game);
    for (const unsigned int *id = ids; *id; id++) {
        const struct mover mover = mover_of(VG3_ofunc_objlist_find_id(game->ofstruct, *id));
        if (behaviour_of(game->scene, mover.thing) != WALL) {
            sum += mover_checksum(&mover);
        }
    }
    free(ids);
    return sum;
}

static struct mover state_of(const struct vg3_ofunc_object *objp)
{
    return *(const struct mover *)objp->ostruct;
}

uint64_t game_checksum(void *vgame)
{
    return game_checksum_by(vgame, state_of);
}

int land_or_turn(void *vgame, struct vg3_ofunc_object *objp1, struct vg3_ofunc_object *objp2,
                 struct vg3_coll_ret *collret)
{
    (void)vgame, (void)objp2;
    struct mover *walker = objp1->ostruct;
    if (collret->side & (VGAG3_COLLSIDE_LEFT | VGAG3_COLLSIDE_RIGHT)) {
        walker->xdelta = -walker->xdelta;
        return VGAG3_COLL_RETURN_CONTINUE;
    }
    walker->ydelta = 0;
    return VGAG3_COLL_RETURN_HALFSTOP;
}

double block_bytes(void *block)
{
    return (double)(malloc_usable_size(block) + sizeof(size_t));
}
