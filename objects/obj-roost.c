/* roost: lets out bats while sunnyboy is near, and keeps count of them as their parent. */
#include "foe.h"

enum { RANGE = 190, PERIOD = 100, MOST_BATS = 3 };

VGAG3_STRUCT(roost,
             (struct foe, foe),
             (int32_t, bats)); /* alive */

static int init(void *game, struct vg3_ofunc_object *self, const struct vg3_spawn *spawn)
{
    (void)game, (void)spawn;
    struct roost *roost = self->ostruct;
    roost->foe = (struct foe){.health = 10, .points = 300, .color = VIOLET};
    return 0;
}

static void run(void *vgame, struct vg3_ofunc_object *self)
{
    struct vg3_game *game = vgame;
    struct roost *roost = self->ostruct;
    const struct vg3_rect me = VG3_rect_of(self);
    struct vg3_rect prey;
    if (roost->bats < MOST_BATS && sunnyboy_near(game, me, RANGE, &prey) &&
        ++roost->foe.clock == PERIOD) {
        const struct vg3_spawn bat = {
            "bat", {me.x + 3, me.y + 6, 0, 0}, .parent = self->instanceid};
        roost->bats += VG3_spawn(game, game->ofstruct, &bat) != NULL;
        roost->foe.clock = 0;
    }
}

static void event(void *game, struct vg3_ofunc_object *self, const struct vg3_event *event)
{
    (void)game;
    struct roost *roost = self->ostruct;
    roost->bats -= event->kind == VGAG3_EVENT_CHILD_DIED;
}

static void draw(void *game, struct vg3_ofunc_object *self)
{
    const struct roost *roost = self->ostruct;
    foe_draw(game, self,
             (struct vg3_sprite){"roost", 18, 18, .frame = roost->foe.clock > PERIOD / 2});
}

static const struct vg3_ofunc_objfunc types[] = {
    {"roost", FOE_FIELDS(struct roost, 0), .f_data = foe_data, .f_event = event, .width = 16,
     .height = 16},
};

VGAG3_PLUGIN(roost, VGAG3_TYPES(types), FAMILY)
