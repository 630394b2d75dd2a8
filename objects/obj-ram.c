/* ram: sees sunnyboy, snorts, and charges until a wall stops it. */
#include "foe.h"

enum { RANGE = 140, SPEED = 3400, SNORT_STEPS = 40, DAZE_STEPS = 70 };
enum mood { DOZING, SNORTING, CHARGING, DAZED };

VGAG3_STRUCT(ram, (struct foe, foe), (int32_t, mood));

static int init(void *game, struct vg3_ofunc_object *self, const struct vg3_spawn *spawn)
{
    (void)game, (void)spawn;
    struct ram *ram = self->ostruct;
    ram->foe = (struct foe){.health = 9, .points = 200, .color = ORANGE};
    return 0;
}

static void turn(struct ram *ram, enum mood mood)
{
    ram->mood = (int32_t)mood;
    ram->foe.clock = 0;
}

static void run(void *game, struct vg3_ofunc_object *self)
{
    struct ram *ram = self->ostruct;
    const struct vg3_rect me = VG3_rect_of(self);
    struct vg3_rect prey;
    if (ram->mood == DOZING && sunnyboy_in_sight(game, me, RANGE, &prey)) {
        VG3_aim_at(&ram->foe.motion, me, prey, SPEED);
        sound_at(game, me, "snort");
        turn(ram, SNORTING);
    } else if (ram->mood == SNORTING && ++ram->foe.clock == SNORT_STEPS) {
        turn(ram, CHARGING);
    } else if (ram->mood == DAZED && ++ram->foe.clock == DAZE_STEPS) {
        turn(ram, DOZING);
    } else if (ram->mood == CHARGING) {
        VG3_particles(game, me, &(struct vg3_burst){1, GREY, .speed = 400});
        if (VG3_move(game, self, &ram->foe.motion) == VGAG3_COLL_RETURN_FULLSTOP) {
            sound_at(game, me, "thud");
            VG3_shake(game, 3);
            turn(ram, DAZED);
        }
    }
}

static void draw(void *game, struct vg3_ofunc_object *self)
{
    static const int frames[] = {[DOZING] = 0, [SNORTING] = 1, [CHARGING] = 1, [DAZED] = 2};
    const struct ram *ram = self->ostruct;
    const int tilt =
        ram->mood == SNORTING || ram->mood == DAZED ? wave(30 * ram->foe.clock, 10) : 0;
    foe_draw(game, self, (struct vg3_sprite){"ram", 20, 18, frames[ram->mood], .degrees = tilt});
}

static const struct vg3_ofunc_objfunc types[] = {
    {"ram", FOE_FIELDS(struct ram, 0), .f_data = foe_data, .f_event = foe_event, .width = 14,
     .height = 14, .movable = 1},
};

static const struct vg3_ofunc_objobjfunc pairs[] = {
    {"ram", .categories2 = CATEGORY_SOLID, .response = VGAG3_STOP},
};

VGAG3_PLUGIN(ram, VGAG3_TYPES(types), VGAG3_PAIRS(pairs), FAMILY)
