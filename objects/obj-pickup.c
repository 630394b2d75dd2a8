/* star, heart and prism: they have no pair, so sunnyboy flies through, and an event collects them.
 */
#include "common.h"

static void draw_bobbing(struct vg3_game *game, const struct vg3_ofunc_object *self,
                         struct vg3_sprite sprite, uint32_t halo)
{
    struct vg3_rect rect = VG3_rect_of(self);
    rect.y += wave(4 * ticks(game) + rect.x % 180 * 2, 2);
    draw_halo(game, rect, 30, halo);
    VG3_draw_sprite(game, rect, &sprite);
}

static void draw_star(void *game, struct vg3_ofunc_object *self)
{
    const int turn = (ticks(game) + abs(VG3_rect_of(self).x) / 8) / 5 % 24;
    draw_bobbing(game, self, (struct vg3_sprite){"star", 13, 13, .frame = turn < 4 ? turn : 0},
                 CREAM);
}

static void draw_heart(void *game, struct vg3_ofunc_object *self)
{
    draw_bobbing(game, self, (struct vg3_sprite){.picture = "heart"}, PINK);
}

static void draw_prism(void *game, struct vg3_ofunc_object *self)
{
    draw_bobbing(game, self, (struct vg3_sprite){.picture = "prism"}, GREEN);
}

/* Returns false if someone else was first. */
static bool take(struct vg3_game *game, struct vg3_ofunc_object *pickup, const char *sound)
{
    if (!pickup) {
        return false;
    }
    VG3_particles(game, VG3_rect_of(pickup), &(struct vg3_burst){16, WHITE, .end_color = YELLOW});
    play_priority_sound(game, sound);
    award(game, VG3_rect_of(pickup), 100);
    VG3_free(game, pickup);
    return true;
}

static void take_star(void *game, const struct vg3_event *event, void *context)
{
    (void)context;
    take(game, event->objp2, "star");
}

static int star_data(void *game, struct vg3_ofunc_object *self, void *message)
{
    return kind_of(message) == COLLECT && take(game, self, "star");
}

static void take_heart(void *vgame, const struct vg3_event *event, void *context)
{
    (void)context;
    struct vg3_game *game = vgame;
    if (take(game, event->objp2, "power")) {
        VG3_var_add(game->ofstruct, "lives", 1);
    }
}

static void take_prism(void *game, const struct vg3_event *event, void *context)
{
    (void)context;
    if (take(game, event->objp2, "power")) {
        send_message(game, event->id1, EMPOWER);
    }
}

#define PICKUP_FIELDS .drawlevel = LAYER_ITEMS, .width = 16, .height = 16

static const struct vg3_ofunc_objfunc types[] = {
    {"star", PICKUP_FIELDS, .f_draw = draw_star, .f_data = star_data, .categories = CATEGORY_GOAL},
    {"heart", PICKUP_FIELDS, .f_draw = draw_heart},
    {"prism", PICKUP_FIELDS, .f_draw = draw_prism},
};

static const struct vg3_subscription subscriptions[] = {
    {"sunnyboy", "star", VGAG3_EVENT_ENTER, .f_event = take_star},
    {"sunnyboy", "heart", VGAG3_EVENT_ENTER, .f_event = take_heart},
    {"sunnyboy", "prism", VGAG3_EVENT_ENTER, .f_event = take_prism},
};

VGAG3_PLUGIN(pickup, VGAG3_TYPES(types), VGAG3_SUBSCRIPTIONS(subscriptions), FAMILY)
