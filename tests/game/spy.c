/* spy: prints in each step where sunnyboy is, and how many shots there are. */
#include <stdio.h>
#include <vg3obj-host.h>

static void run(void *vgame, struct vg3_ofunc_object *self)
{
    (void)self;
    struct vg3_game *game = vgame;
    struct vg3_hit hero = {0};
    VG3_query_nearest(game->qdtr, (struct vg3_point){0, 0}, &(struct vg3_filter){.oid = "sunnyboy"},
                      &hero, 1);
    const int shots = VG3_query_all(game->ofstruct, &(struct vg3_filter){.oid = "shot"}, NULL, 0);
    printf("x=%d y=%d shots=%d\n", hero.rect.x, hero.rect.y, shots);
    fflush(stdout);
}

static const struct vg3_ofunc_objfunc types[] = {{"spy", .state_size = 1, .f_run = run}};

VGAG3_PLUGIN(spy, VGAG3_TYPES(types))
