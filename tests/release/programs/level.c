/* level FILE: spawns a level without a game, and prints its settings and all that each `f_init`
 * is told. */
#include "dump.h"

#include <vg3obj-host/level.h>

static void print_spawn(const struct vg3_spawn *spawn, const char *const *names)
{
    printf("%d,%d,%d,%d", spawn->rect.x, spawn->rect.y, spawn->rect.w, spawn->rect.h);
    for (; *names; names++) {
        const struct vg3_property *property = VG3_property(spawn, *names);
        if (property && property->kind == VGAG3_PROPERTY_TEXT) {
            printf(" %s=<%s>", *names, property->text);
        } else if (property) {
            printf(" %s=%" PRId64 "(kind %d)", *names, property->number, (int)property->kind);
        }
    }
    for (size_t i = 0; i < spawn->point_count; i++) {
        printf(" point=%d,%d", spawn->points[i].x, spawn->points[i].y);
    }
    putchar('\n');
}

static int init(void *game, struct vg3_ofunc_object *self, const struct vg3_spawn *spawn)
{
    (void)game;
    printf("init %u ", self->instanceid);
    print_spawn(spawn, (const char *[]){"lives", "locked", "opens", "hint", "speed", "tint", "side",
                                        "far", NULL});
    return 0;
}

static const struct vg3_property lift_properties[] = {{"speed", VGAG3_PROPERTY_DECIMAL}, {0}};

static const struct vg3_ofunc_objfunc types[] = {
    {.oid = "block"},
    {"player", .f_init = init, .width = 9, .height = 11},
    {"door", .f_init = init},
    {"lever", .f_init = init, .width = 8, .height = 16},
    {"lift", .f_init = init, .properties = lift_properties},
};

VGAG3_PLUGIN(level, VGAG3_TYPES(types))

int main(int argc, char **argv)
{
    struct vg3_ofunc *world = VG3_ofunc_new();
    struct vg3_level *level = argc == 2 ? VG3_level_read(argv[1]) : NULL;
    if (!level || VG3_plugin_add(world, vg3_plugin_level()) < 0 ||
        VG3_level_spawn(level, NULL, world) < 0) {
        char text[512];
        VG3_errmsg(text, sizeof text);
        fprintf(stderr, "%s\n", text);
        return 1;
    }
    printf("level ");
    print_spawn(VG3_level_info(level),
                (const char *[]){"title", "music", "background", "gravity", "dark", NULL});
    dump_instances(world, NULL);
    VG3_level_free(level);
    VG3_ofunc_free(world);
    return 0;
}
