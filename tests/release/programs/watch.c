/* A plug-in that prints any game's world at the start, and then every WATCH_EVERY steps. Its type
 * has no instance, so it changes nothing. */
#include "dump.h"

#include <vg3obj-host.h>

static void print_world(void *vgame)
{
    static long steps;
    const struct vg3_game *game = vgame;
    const char *every = getenv("WATCH_EVERY");
    if (steps++ % (every ? strtol(every, NULL, 10) : 100) == 0) {
        printf("level '%s'\n", VG3_game_level(game));
        dump_instances(game->ofstruct, NULL);
        dump_variables(game->ofstruct, (const char *[]){"score", "lives", "cleared", NULL});
    }
}

static const struct vg3_ofunc_objfunc types[] = {{"watch", .f_manage = print_world}};

VGAG3_PLUGIN(watch, VGAG3_TYPES(types))
