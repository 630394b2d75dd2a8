/* cloud: drifts on a diagonal, and bounces off walls. */
#include "foe.h"

static int init(void *vgame, struct vg3_ofunc_object *self, const struct vg3_spawn *spawn)
{
    struct vg3_game *game = vgame;
    struct foe *cloud = self->ostruct;
    *cloud = (struct foe){.health = 3, .points = 50, .color = GREY};
    return VG3_aim(&cloud->motion, 45 + 90 * VG3_random(game->ofstruct, 0, 3),
                   VG3_property_milli(spawn, "speed", 700));
}

static void run(void *game, struct vg3_ofunc_object *self)
{
    struct foe *cloud = self->ostruct;
    VG3_move(game, self, &cloud->motion);
}

static void draw(void *game, struct vg3_ofunc_object *self)
{
    foe_draw(game, self, (struct vg3_sprite){"cloud", 22, 16, .frames = 2, .period = 20});
}

static const struct vg3_ofunc_objfunc types[] = {
    {"cloud", FOE_FIELDS(struct foe, 0), .f_data = foe_data, .f_event = foe_event, .width = 16,
     .height = 12, .movable = 1},
};

static const struct vg3_ofunc_objobjfunc pairs[] = {
    {"cloud", .categories2 = CATEGORY_SOLID, .response = VGAG3_BOUNCE},
    {"cloud", "cloud", .response = VGAG3_BOUNCE},
};

VGAG3_PLUGIN(cloud, VGAG3_TYPES(types), VGAG3_PAIRS(pairs), FAMILY)
