/* bat: flutters after sunnyboy, and slides along the walls in its way. */
#include "foe.h"

enum { RANGE = 170, SPEED = 1050, FLUTTER = 700 };

static int init(void *vgame, struct vg3_ofunc_object *self, const struct vg3_spawn *spawn)
{
    (void)spawn;
    struct vg3_game *game = vgame;
    struct foe *bat = self->ostruct;
    *bat = (struct foe){.motion.nudge = 6, .health = 1, .points = 20, .color = VIOLET};
    bat->clock = VG3_random(game->ofstruct, 0, 359);
    return 0;
}

static void run(void *game, struct vg3_ofunc_object *self)
{
    struct foe *bat = self->ostruct;
    const struct vg3_rect me = VG3_rect_of(self);
    struct vg3_rect prey;
    VG3_aim_at(&bat->motion, me, sunnyboy_near(game, me, RANGE, &prey) ? prey : me, SPEED);
    bat->clock = (bat->clock + 7) % 360;
    bat->motion.vx += wave(bat->clock + 90, FLUTTER);
    bat->motion.vy += wave(bat->clock, FLUTTER);
    if (VG3_move(game, self, &bat->motion) == VGAG3_COLL_RETURN_HALFSTOP) {
        VG3_particles(game, me, &(struct vg3_burst){1, VIOLET, .speed = 400, .size = 1});
    }
}

static void draw(void *game, struct vg3_ofunc_object *self)
{
    const struct foe *bat = self->ostruct;
    foe_draw(game, self, (struct vg3_sprite){"bat", 20, 12, .frame = bat->clock / 40 % 3});
}

static const struct vg3_ofunc_objfunc types[] = {
    {"bat", FOE_FIELDS(struct foe, 0), .f_data = foe_data, .f_event = foe_event, .width = 10,
     .height = 8, .movable = 1},
};

static const struct vg3_ofunc_objobjfunc pairs[] = {
    {"bat", .categories2 = CATEGORY_SOLID, .response = VGAG3_SLIDE},
    {"bat", "bat", .response = VGAG3_SLIDE},
};

VGAG3_PLUGIN(bat, VGAG3_TYPES(types), VGAG3_PAIRS(pairs), FAMILY)
