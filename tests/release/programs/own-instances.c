/* The VgaGames3 pattern: a type that allocates its instances, in a tree of the game's own, with a
 * move between a remove and an insert. Three pucks answer their collisions in three ways. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vgagames3.h>

static struct vg3_ofunc *world;
static struct vg3_quadtree *tree;

struct puck {
    struct vg3_ofunc_object object;
    struct vg3_rect rect;
    int answer, xdelta, ydelta, xremainder, yremainder;
};

static struct vg3_ofunc_object *new_puck(void *game, unsigned int parent, ...)
{
    (void)game;
    struct puck *puck = calloc(1, sizeof *puck);
    if (!puck) {
        abort();
    }
    va_list arguments;
    va_start(arguments, parent);
    puck->rect = va_arg(arguments, struct vg3_rect);
    puck->answer = va_arg(arguments, int);
    puck->xdelta = va_arg(arguments, int);
    va_end(arguments);
    puck->ydelta = puck->xdelta / 3;
    snprintf(puck->object.oid, sizeof puck->object.oid, "puck");
    puck->object.drawlevel = 100 - puck->rect.y;
    puck->object.ostruct = puck;
    VG3_ofunc_objlist_insert(world, &puck->object);
    VG3_coll_q_insert(tree, &(struct vg3_coll){puck->rect, "puck", &puck->object});
    return &puck->object;
}

static void free_puck(void *game, struct vg3_ofunc_object *self)
{
    (void)game;
    printf("free %u\n", self->instanceid);
    VG3_coll_q_remove(tree, self);
    VG3_ofunc_objlist_remove(world, self);
    free(self->ostruct);
}

static void run_puck(void *game, struct vg3_ofunc_object *self)
{
    struct puck *puck = self->ostruct;
    VG3_coll_q_remove(tree, self);
    const int result =
        VG3_move_object_check_collision(game, world, tree, self, &puck->rect, 85, &puck->xdelta,
                                        &puck->ydelta, &puck->xremainder, &puck->yremainder);
    if (result != VGAG3_COLL_RETURN_NOOP) {
        printf("the move returned %d\n", result);
    }
    if (result != VGAG3_COLL_RETURN_DEAD) {
        VG3_coll_q_insert(tree, &(struct vg3_coll){puck->rect, "puck", self});
    }
}

static void draw_puck(void *game, struct vg3_ofunc_object *self)
{
    (void)game;
    const struct puck *puck = self->ostruct;
    printf("draw %u at %d,%d\n", self->instanceid, puck->rect.x, puck->rect.y);
}

static int collide(void *game, struct vg3_ofunc_object *mover, struct vg3_ofunc_object *other,
                   struct vg3_coll_ret *collret)
{
    struct puck *puck = mover->ostruct;
    const int answer = puck->answer;
    printf("%u meets side %d of %u at %d,%d\n", mover->instanceid, collret->side, other->instanceid,
           puck->rect.x, puck->rect.y);
    if (answer == VGAG3_COLL_RETURN_CONTINUE) {
        puck->xdelta = -puck->xdelta;
    } else if (answer == VGAG3_COLL_RETURN_DEAD) {
        VG3_ofunc_get_objfunc(world, mover->oid)->f_free(game, mover);
    }
    return answer;
}

int main(void)
{
    world = VG3_ofunc_new();
    tree = VG3_coll_q_new(&(struct vg3_rect){0, 0, 320, 200}, 0, 0);
    VG3_ofunc_add_objfunc(
        world, &(struct vg3_ofunc_objfunc){"puck", new_puck, free_puck, run_puck, draw_puck});
    VG3_ofunc_add_objobjfunc(world, &(struct vg3_ofunc_objobjfunc){"puck", "puck", collide});

    const struct vg3_ofunc_objfunc *type = VG3_ofunc_get_objfunc(world, "puck");
    type->f_new(NULL, 0, (struct vg3_rect){50, 0, 10, 200}, VGAG3_COLL_RETURN_NOOP, 0);
    type->f_new(NULL, 0, (struct vg3_rect){0, 10, 6, 6}, VGAG3_COLL_RETURN_CONTINUE, 100);
    type->f_new(NULL, 0, (struct vg3_rect){0, 50, 6, 6}, VGAG3_COLL_RETURN_HALFSTOP, 70);
    type->f_new(NULL, 0, (struct vg3_rect){90, 90, 6, 6}, VGAG3_COLL_RETURN_DEAD, -55);
    for (int frame = 0; frame < 10; frame++) {
        VG3_ofunc_objlist_call_run(world, NULL);
    }
    VG3_ofunc_objlist_call_draw(world, NULL);

    struct vg3_coll *found = NULL;
    const int count = VG3_coll_q_find(tree, &(struct vg3_rect){0, 0, 55, 90}, NULL, &found);
    for (int i = 0; i < count; i++) {
        printf("found %s at %d,%d\n", found[i].oid, found[i].rect.x, found[i].rect.y);
    }
    free(found);
    VG3_ofunc_objlist_call_free(world, NULL, NULL);
    VG3_coll_q_free(tree);
    VG3_ofunc_free(world);
    return 0;
}
