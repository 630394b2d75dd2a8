/* Ships, rocks and bullets, drawn in layers. Left and Right turn the ships, Space fires, and the
 * mouse drags the nearest one. Sound and score come from contact events; health is a component.
 *
 *     cc rocks.c -o rocks $(pkg-config --cflags --libs vg3obj-host) */
#include <vg3obj-host.h>

enum { WIDTH = 640, HEIGHT = 360, SHIPS = 3, ROCKS = 4, SHIP = 16, ROCK = 40, HEALTH = 5 };
enum { BULLET_LAYER = 1, ROCK_LAYER, SHIP_LAYER };

VGAG3_STRUCT(body, (struct vg3_motion, motion), (int32_t, degrees, spin));

static int32_t *health_of(struct vg3_ofunc_object *objp)
{
    return VG3_attach(objp, VGAG3_COMPONENT(VG3_world_of(objp), "health", int32_t));
}

/* A ship or a rock starts at the top edge, with a random drift. */
static int body_init(void *vgame, struct vg3_ofunc_object *objp, const struct vg3_spawn *spawn)
{
    (void)spawn;
    struct vg3_ofunc *world = ((struct vg3_game *)vgame)->ofstruct;
    struct body *body = objp->ostruct;
    body->degrees = VG3_random(world, 20, 160);
    body->spin = VG3_random(world, 0, 1) ? 1 : -2;
    int32_t *health = health_of(objp);
    if (!health) {
        return -1;
    }
    *health = HEALTH;
    return VG3_aim(&body->motion, body->degrees, VG3_random(world, 400, 1200));
}

/* What leaves at one edge comes back at the other. */
static void drift(void *vgame, struct vg3_ofunc_object *objp)
{
    struct body *body = objp->ostruct;
    VG3_move(vgame, objp, &body->motion);
    struct vg3_rect rect = VG3_rect_of(objp);
    rect.x += rect.x < -rect.w ? WIDTH + rect.w : rect.x > WIDTH ? -WIDTH - rect.w : 0;
    rect.y += rect.y < -rect.h ? HEIGHT + rect.h : rect.y > HEIGHT ? -HEIGHT - rect.h : 0;
    VG3_place(objp, rect);
    body->degrees = (body->degrees + body->spin + 360) % 360;
}

static void ship_run(void *vgame, struct vg3_ofunc_object *objp)
{
    struct vg3_game *game = vgame;
    struct body *ship = objp->ostruct;
    ship->spin = 4 * VG3_axis(game, 0, "left", "right");
    drift(game, objp);
    if (VG3_held(game, 0, "fire") && VG3_step_count(game->ofstruct) % 10 == 0) {
        const struct vg3_rect rect = VG3_rect_of(objp);
        struct vg3_ofunc_object *bullet = VG3_game_spawn(game, "bullet", rect.x + 6, rect.y + 6);
        if (bullet) {
            VG3_aim(&((struct body *)bullet->ostruct)->motion, ship->degrees, 4 * VGAG3_PIXEL);
            VG3_free_after(bullet, 3 * VGAG3_STEPS_PER_SECOND);
        }
    }
}

static void top_up(struct vg3_game *game, const char *oid, int wanted, int size)
{
    if (VG3_query_all(game->ofstruct, &(struct vg3_filter){.oid = oid}, NULL, 0) < wanted) {
        VG3_game_spawn(game, oid, VG3_random(game->ofstruct, 0, WIDTH), -size);
    }
}

static void manage(void *vgame)
{
    struct vg3_game *game = vgame;
    top_up(game, "ship", SHIPS, SHIP);
    top_up(game, "rock", ROCKS, ROCK);
    const struct vg3_point pointer = VG3_pointer(game);
    struct vg3_hit nearest = {0};
    if (VG3_pressed(game, 0, "click")) {
        VG3_query_nearest(game->qdtr, pointer, &(struct vg3_filter){.oid = "ship"}, &nearest, 1);
        VG3_var_set(game->ofstruct, "dragged", nearest.id);
    }
    struct vg3_ofunc_object *ship =
        VG3_ofunc_objlist_find_id(game->ofstruct, (unsigned int)VG3_var(game->ofstruct, "dragged"));
    if (ship && VG3_held(game, 0, "click")) {
        VG3_place(ship, (struct vg3_rect){pointer.x - SHIP / 2, pointer.y - SHIP / 2, SHIP, SHIP});
    }
}

/* Returns 1 if that destroyed it. */
static int hurt(struct vg3_game *game, struct vg3_ofunc_object *objp)
{
    const struct vg3_rect rect = VG3_rect_of(objp);
    int32_t *health = health_of(objp);
    const int dead = health && --*health <= 0;
    VG3_sound(
        game, "crash",
        &(struct vg3_sound){.from = rect, .priority = dead, .volume = dead ? 100 : 35, .vary = 1});
    VG3_particles(game, rect, &(struct vg3_burst){.count = dead ? 80 : 6, .color = 0xffd080});
    if (dead) {
        VG3_shake(game, 5);
        VG3_free(game, objp);
    }
    return dead;
}

static void bullet_hits_rock(void *vgame, const struct vg3_event *event, void *context)
{
    (void)context;
    struct vg3_game *game = vgame;
    if (event->objp1 && event->objp2) {
        VG3_var_add(game->ofstruct, "score", hurt(game, event->objp2) ? 100 : 10);
        VG3_free(game, event->objp1);
    }
}

static void ship_hits_rock(void *vgame, const struct vg3_event *event, void *context)
{
    (void)context;
    if (event->objp1) {
        hurt(vgame, event->objp1);
    }
}

/* Each type's picture has the type's name. */
static void body_draw(void *vgame, struct vg3_ofunc_object *objp)
{
    const struct body *body = objp->ostruct;
    const struct vg3_rect rect = VG3_rect_of(objp);
    VG3_draw_sprite(vgame, rect,
                    &(struct vg3_sprite){.picture = objp->oid, .degrees = body->degrees});
    const int32_t *health =
        VG3_component_of(objp, VGAG3_COMPONENT(VG3_world_of(objp), "health", int32_t));
    if (health && *health < HEALTH) {
        VG3_draw_box(vgame, (struct vg3_rect){rect.x, rect.y - 5, rect.w * *health / HEALTH, 2},
                     0x70e080);
    }
}

static void bullet_draw(void *vgame, struct vg3_ofunc_object *objp)
{
    VG3_draw_disc(vgame, VG3_rect_of(objp), 0xffe070);
}

static void hud(struct vg3_game *game)
{
    VG3_draw_text(game, 8, 8, &(struct vg3_text){.scale = 2}, "%lld",
                  (long long)VG3_var(game->ofstruct, "score"));
    VG3_draw_text(game, 8, HEIGHT - 14, NULL,
                  "Left, Right: turn   Space: fire   mouse: drag a ship");
}

/* Makes the pictures and the sound, so that this file needs no others. */
static int setup(struct vg3_game *game)
{
    static uint32_t ship[SHIP * SHIP];
    static uint32_t rock[ROCK * ROCK];
    static int16_t crash[3000];
    for (int i = 0; i < SHIP * SHIP; i++) {
        const int x = i % SHIP;
        const int off_axis = i / SHIP < SHIP / 2 ? SHIP / 2 - 1 - i / SHIP : i / SHIP - SHIP / 2;
        const int inside = 2 * off_axis < SHIP - x && x + off_axis > 3;
        ship[i] = !inside ? 0 : off_axis < 2 && x > 6 ? 0xffffffff : 0xff58a8f0;
    }
    for (int i = 0; i < ROCK * ROCK; i++) {
        const int x = i % ROCK - ROCK / 2;
        const int y = i / ROCK - ROCK / 2;
        const int crater = (x - 6) * (x - 6) + (y + 5) * (y + 5) < 26 ||
                           (x + 8) * (x + 8) + (y - 6) * (y - 6) < 12;
        rock[i] = x * x + y * y + x * y / 3 + x * x * y / 90 > 320 ? 0
                  : crater                                         ? 0xff5c5048
                                                                   : 0xff948474;
    }
    uint32_t noise = 1;
    for (int i = 0, count = VGAG3_COUNT(crash); i < count; i++) {
        noise = noise * 1664525 + 1013904223;
        crash[i] = (int16_t)(((int)(noise >> 18) - 8192) * (count - i) / count);
    }
    return VG3_picture_define(game, "ship", SHIP, SHIP, ship) < 0 ||
                   VG3_picture_define(game, "rock", ROCK, ROCK, rock) < 0
               ? -1
               : VG3_sound_define(game, "crash", crash, VGAG3_COUNT(crash), 8000);
}

static const struct vg3_ofunc_objfunc types[] = {
    {.oid = "ship",
     VGAG3_STATE(struct body),
     .width = SHIP,
     .height = SHIP,
     .drawlevel = SHIP_LAYER,
     .f_init = body_init,
     .f_run = ship_run,
     .f_draw = body_draw,
     .f_manage = manage},
    {.oid = "rock",
     VGAG3_STATE(struct body),
     .width = ROCK,
     .height = ROCK,
     .drawlevel = ROCK_LAYER,
     .f_init = body_init,
     .f_run = drift,
     .f_draw = body_draw},
    {.oid = "bullet",
     VGAG3_STATE(struct body),
     .width = 4,
     .height = 4,
     .drawlevel = BULLET_LAYER,
     .f_run = drift,
     .f_draw = bullet_draw},
};

static const struct vg3_subscription subscriptions[] = {
    {.oid1 = "bullet", .oid2 = "rock", .kind = VGAG3_EVENT_ENTER, .f_event = bullet_hits_rock},
    {.oid1 = "ship", .oid2 = "rock", .kind = VGAG3_EVENT_ENTER, .f_event = ship_hits_rock},
};

VGAG3_PLUGIN(rocks, VGAG3_TYPES(types), VGAG3_SUBSCRIPTIONS(subscriptions))

int main(int argc, char **argv)
{
    vg3_pluginfunc *const plugins[] = {vg3_plugin_rocks, NULL};
    const struct vg3_config config = {.name = "rocks",
                                      .background = 0x0c1020,
                                      .plugins = plugins,
                                      .f_setup = setup,
                                      .f_hud = hud};
    return VG3_game_main(&config, argc, argv);
}
