/* Three types as the VgaGames3 manual would have them: each allocates its own instances, pair
 * functions tell them apart by name, and a move stands between a remove and an insert.
 *
 * Sunnyboy goes right at 10 pixels a frame from x = 20. The wall is 25 pixels ahead, so he bounces
 * in frame 3 and ends it at 41. Three frames later he is at 11. The shot lies at 8..9, so he
 * strikes it in frame 7, from 10. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vgagames3.h>

struct game {
    struct vg3_ofunc *ofstruct;
    struct vg3_quadtree *qdtr;
    int frame;
};

struct body {
    struct vg3_rect rect;
    int xdelta, ydelta, xremainder, yremainder;
};

static int insert(const struct game *game, struct vg3_ofunc_object *objp)
{
    struct vg3_coll coll;
    memset(&coll, 0, sizeof coll);
    coll.rect = ((const struct body *)objp->ostruct)->rect;
    snprintf(coll.oid, sizeof coll.oid, "%s", objp->oid);
    coll.optr = objp;
    return VG3_coll_q_insert(game->qdtr, &coll);
}

static void f_free(void *vgame, struct vg3_ofunc_object *objp)
{
    const struct game *game = vgame;
    VG3_coll_q_remove(game->qdtr, objp);
    VG3_ofunc_objlist_remove(game->ofstruct, objp);
    free(objp->ostruct);
    free(objp);
}

/* Takes the type's name and a struct body. */
static struct vg3_ofunc_object *f_new(void *vgame, unsigned int parent_objid, ...)
{
    const struct game *game = vgame;
    struct vg3_ofunc_object *objp = calloc(1, sizeof *objp);
    struct body *body = calloc(1, sizeof *body);
    if (!objp || !body) {
        abort();
    }
    va_list arguments;
    va_start(arguments, parent_objid);
    snprintf(objp->oid, sizeof objp->oid, "%s", va_arg(arguments, const char *));
    *body = va_arg(arguments, struct body);
    va_end(arguments);
    objp->ostruct = body;
    if (VG3_ofunc_objlist_insert(game->ofstruct, objp) < 0 || insert(game, objp) < 0) {
        abort();
    }
    return objp;
}

static void f_run(void *vgame, struct vg3_ofunc_object *objp)
{
    const struct game *game = vgame;
    struct body *body = objp->ostruct;
    VG3_coll_q_remove(game->qdtr, objp);
    const int result = VG3_move_object_check_collision(
        vgame, game->ofstruct, game->qdtr, objp, &body->rect, 100, &body->xdelta, &body->ydelta,
        &body->xremainder, &body->yremainder);
    if (result == VGAG3_COLL_RETURN_CATCHED || result < 0) {
        f_free(vgame, objp);
    } else if (result != VGAG3_COLL_RETURN_DEAD) {
        insert(game, objp);
    }
}

static void f_draw(void *vgame, struct vg3_ofunc_object *objp)
{
    (void)vgame;
    printf("left: %s\n", objp->oid);
}

static int sunnyboy_wall(void *vgame, struct vg3_ofunc_object *objp1,
                         struct vg3_ofunc_object *objp2, struct vg3_coll_ret *collret)
{
    const struct game *game = vgame;
    struct body *sunnyboy = (strcmp(objp1->oid, "sunnyboy") == 0 ? objp1 : objp2)->ostruct;
    if (collret->side & (VGAG3_COLLSIDE_LEFT | VGAG3_COLLSIDE_RIGHT)) {
        sunnyboy->xdelta = -sunnyboy->xdelta;
    } else {
        sunnyboy->ydelta = -sunnyboy->ydelta;
    }
    printf("frame %d: sunnyboy bounces off the wall's %s\n", game->frame,
           collret->side == VGAG3_COLLSIDE_LEFT ? "left" : "other side");
    return VGAG3_COLL_RETURN_CONTINUE;
}

static int sunnyboy_shot(void *vgame, struct vg3_ofunc_object *objp1,
                         struct vg3_ofunc_object *objp2, struct vg3_coll_ret *collret)
{
    (void)collret;
    const struct game *game = vgame;
    const struct body *sunnyboy = (strcmp(objp1->oid, "sunnyboy") == 0 ? objp1 : objp2)->ostruct;
    printf("frame %d: sunnyboy and the shot destroy each other at %d,%d\n", game->frame,
           sunnyboy->rect.x, sunnyboy->rect.y);
    VG3_ofunc_get_objfunc(game->ofstruct, objp1->oid)->f_free(vgame, objp1);
    VG3_ofunc_get_objfunc(game->ofstruct, objp2->oid)->f_free(vgame, objp2);
    return VGAG3_COLL_RETURN_DEAD;
}

static void getoofc_sunnyboy_wall(struct vg3_ofunc_objobjfunc *oofc)
{
    snprintf(oofc->oid1, sizeof oofc->oid1, "sunnyboy");
    snprintf(oofc->oid2, sizeof oofc->oid2, "wall");
    oofc->f_collision = sunnyboy_wall;
}

static void getoofc_sunnyboy_shot(struct vg3_ofunc_objobjfunc *oofc)
{
    snprintf(oofc->oid1, sizeof oofc->oid1, "sunnyboy");
    snprintf(oofc->oid2, sizeof oofc->oid2, "shot");
    oofc->f_collision = sunnyboy_shot;
}

static void add_pair(const struct game *game, void (*getoofc)(struct vg3_ofunc_objobjfunc *oofc))
{
    struct vg3_ofunc_objobjfunc oofc;
    memset(&oofc, 0, sizeof oofc);
    getoofc(&oofc);
    VG3_ofunc_add_objobjfunc(game->ofstruct, &oofc);
}

static void add_one_of(struct game *game, const char *oid, struct body body)
{
    struct vg3_ofunc_objfunc ofc;
    memset(&ofc, 0, sizeof ofc);
    snprintf(ofc.oid, sizeof ofc.oid, "%s", oid);
    ofc.f_new = f_new;
    ofc.f_free = f_free;
    ofc.f_run = strcmp(oid, "wall") == 0 ? NULL : f_run;
    ofc.f_draw = f_draw;
    VG3_ofunc_add_objfunc(game->ofstruct, &ofc);
    VG3_ofunc_get_objfunc(game->ofstruct, oid)->f_new(game, 0, oid, body);
}

int main(void)
{
    struct game game = {VG3_ofunc_new(), VG3_coll_q_new(&(struct vg3_rect){0, 0, 320, 200}, 0, 0),
                        0};
    add_pair(&game, getoofc_sunnyboy_wall);
    add_pair(&game, getoofc_sunnyboy_shot);
    add_one_of(&game, "sunnyboy", (struct body){.rect = {20, 0, 10, 10}, .xdelta = 100});
    add_one_of(&game, "wall", (struct body){.rect = {55, -20, 10, 50}});
    add_one_of(&game, "shot", (struct body){.rect = {8, 4, 2, 2}});
    for (game.frame = 1; game.frame <= 10; game.frame++) {
        VG3_ofunc_objlist_call_run(game.ofstruct, &game);
    }
    VG3_ofunc_objlist_call_draw(game.ofstruct, &game);
    VG3_ofunc_objlist_call_free(game.ofstruct, &game, NULL);
    VG3_coll_q_free(game.qdtr);
    VG3_ofunc_free(game.ofstruct);
    return 0;
}
