#include "types.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>

static void remember(struct vg3_ofunc *world, struct given *given, const struct vg3_spawn *spawn)
{
    given->target = (uint32_t)VG3_property_int(spawn, "target", 0);
    given->target_was_alive = VG3_ofunc_objlist_find_id(world, given->target) != NULL;
    given->value = VG3_property_int(spawn, "value", 0);
    given->speed = VG3_property_milli(spawn, "speed", 0);
    given->point_count = (int32_t)spawn->point_count;
}

static int init_wall(void *world, struct vg3_ofunc_object *objp, const struct vg3_spawn *spawn)
{
    (void)world;
    objp->drawlevel = VG3_property_int(spawn, "from_tile", 0) ? VGAG3_HIDDEN : 0;
    return 0;
}

static int init_coin(void *world, struct vg3_ofunc_object *objp, const struct vg3_spawn *spawn)
{
    remember(world, objp->ostruct, spawn);
    return 0;
}

static int init_thing(void *world, struct vg3_ofunc_object *objp, const struct vg3_spawn *spawn)
{
    remember(world, objp->ostruct, spawn);
    VG3_random(world, 0, 9);
    if (VG3_property_int(spawn, "fail", 0)) {
        VG3_seterror(EDOM, "it was told to fail");
        return -1;
    }
    if (VG3_property_int(spawn, "child", 0) &&
        !VG3_spawn(world, world, &(struct vg3_spawn){.oid = "wall"})) {
        return -1;
    }
    return VG3_var_add(world, "things", 1);
}

static void do_nothing(void *world, struct vg3_ofunc_object *objp)
{
    (void)world;
    (void)objp;
}

struct own {
    struct vg3_ofunc_object object;
    struct given given;
};

static struct vg3_ofunc_object *new_own(void *world, unsigned int parent, ...)
{
    va_list arguments;
    va_start(arguments, parent);
    const struct vg3_spawn *spawn = va_arg(arguments, const struct vg3_spawn *);
    va_end(arguments);
    struct own *own = malloc(sizeof *own);
    if (!own) {
        VG3_seterror(ENOMEM, "out of memory");
        return NULL;
    }
    own->object = (struct vg3_ofunc_object){.oid = "own", .ostruct = &own->given};
    remember(world, &own->given, spawn);
    if (VG3_ofunc_objlist_insert(world, &own->object) != 0) {
        free(own);
        return NULL;
    }
    return &own->object;
}

static void free_own(void *world, struct vg3_ofunc_object *objp)
{
    VG3_ofunc_objlist_remove(world, objp);
    free(objp);
}

struct vg3_ofunc *world_with_types(void)
{
    static const struct vg3_property coin_properties[] = {
        {.name = "value", .kind = VGAG3_PROPERTY_INT},
        {.name = "speed", .kind = VGAG3_PROPERTY_DECIMAL},
        {.name = "secret", .kind = VGAG3_PROPERTY_BOOL},
        {.name = "sound", .kind = VGAG3_PROPERTY_TEXT},
        {.name = "jingle", .kind = VGAG3_PROPERTY_TEXT},
        {.name = "target", .kind = VGAG3_PROPERTY_OBJECT},
        {0}};
    static const struct vg3_ofunc_objfunc types[] = {
        {.oid = "wall", .f_init = init_wall, .f_draw = do_nothing},
        {.oid = "coin",
         .state_size = sizeof(struct given),
         .f_init = init_coin,
         .properties = coin_properties},
        {.oid = "thing",
         .state_size = sizeof(struct given),
         .f_init = init_thing,
         .f_run = do_nothing,
         .f_draw = do_nothing,
         .width = 5,
         .height = 6},
        {.oid = "own", .f_new = new_own, .f_free = free_own},
    };
    static const struct vg3_plugin plugin = {.abi = VGAG3_ABI, .name = "test", VGAG3_TYPES(types)};
    struct vg3_ofunc *world = VG3_ofunc_new();
    if (!world || VG3_plugin_add(world, &plugin) != 0 || !VG3_tree(world)) {
        abort();
    }
    return world;
}

void free_world(struct vg3_ofunc *world)
{
    VG3_ofunc_objlist_call_free(world, world, NULL);
    VG3_ofunc_free(world);
}
