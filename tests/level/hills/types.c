/* The types of hills.level and hills.tmx, whose hash then depends on each slope and property. */
#include <vg3obj-host.h>

VGAG3_STRUCT(lift, (struct vg3_motion, motion), (int32_t, steps));

static int init_lift(void *game, struct vg3_ofunc_object *self, const struct vg3_spawn *spawn)
{
    (void)game;
    *(struct lift *)self->ostruct = (struct lift){
        {.vx = VG3_property_milli(spawn, "vx", 0), .vy = VG3_property_milli(spawn, "vy", 0)},
        VG3_property_int(spawn, "steps", 0)};
    return 0;
}

/* Without a sprite, an instance would get its tile's picture in the map alone. */
static const struct vg3_sprite look = {.picture = "hills"};

static const struct vg3_ofunc_objfunc types[] = {
    {"hero", .width = 10, .height = 14, .sprite = &look},
    {"crate", .width = 16, .height = 16, .sprite = &look},
    {"coin", .width = 8, .height = 8, .sprite = &look},
    {"lift", VGAG3_STATE(struct lift), .f_init = init_lift, .sprite = &look},
    {.oid = "ground", .sprite = &look},
    {.oid = "ledge", .sprite = &look},
};

VGAG3_PLUGIN(hills, VGAG3_TYPES(types))
