/* Bouncing balls that flash on contact. A click adds one or removes the topmost, dragging moves
 * one, and Space adds 10,000.
 *
 *     cc balls.c -o balls $(pkg-config --cflags --libs vg3obj-host) */
#include <vg3obj-host.h>

enum { WIDTH = 960, HEIGHT = 540, WALL = 16, FLASH_STEPS = 8, SWARM = 10000 };

VGAG3_STRUCT(ball, (struct vg3_motion, motion), (uint32_t, color), (int32_t, flash));

/* The mouse's hold on a ball. It is an instance, so that saves and rewinding keep it. */
VGAG3_STRUCT(hand,
             (uint32_t, ball),
             (int32_t, x, y), /* where the pointer took hold */
             (int32_t, dragged));

static int ball_init(void *vgame, struct vg3_ofunc_object *objp, const struct vg3_spawn *spawn)
{
    (void)spawn;
    static const uint32_t colors[] = {0xe05a50, 0xe8a040, 0x58b868, 0x4890e0, 0x9870d8};
    struct vg3_ofunc *world = ((struct vg3_game *)vgame)->ofstruct;
    struct ball *ball = objp->ostruct;
    ball->color = colors[VG3_random(world, 0, VGAG3_COUNT(colors) - 1)];
    const int degrees = VG3_random(world, 0, 359);
    return VG3_aim(&ball->motion, degrees, VG3_random(world, 800, 2500));
}

static void ball_run(void *vgame, struct vg3_ofunc_object *objp)
{
    struct ball *ball = objp->ostruct;
    ball->flash -= ball->flash > 0;
    if (VG3_var(VG3_world_of(objp), "held") != objp->instanceid) {
        VG3_move(vgame, objp, &ball->motion);
    }
}

static void ball_draw(void *vgame, struct vg3_ofunc_object *objp)
{
    const struct ball *ball = objp->ostruct;
    VG3_draw_disc(vgame, VG3_rect_of(objp), ball->color);
    if (ball->flash > 0) {
        VG3_draw_disc(vgame, VG3_rect_of(objp), VG3_fade(0xffffff, ball->flash, FLASH_STEPS));
    }
}

static int balls_meet(void *vgame, struct vg3_ofunc_object *mover, struct vg3_ofunc_object *struck,
                      struct vg3_coll_ret *collret)
{
    (void)vgame;
    ((struct ball *)mover->ostruct)->flash = FLASH_STEPS;
    ((struct ball *)struck->ostruct)->flash = FLASH_STEPS;
    return VG3_respond(collret, VGAG3_BOUNCE);
}

static int clamp(int value, int low, int high)
{
    return value < low ? low : value > high ? high : value;
}

/* Returns a square around a point, moved inside the walls. */
static struct vg3_rect square_at(struct vg3_point centre, int size)
{
    return (struct vg3_rect){clamp(centre.x - size / 2, WALL, WIDTH - WALL - size),
                             clamp(centre.y - size / 2, WALL, HEIGHT - WALL - size), size, size};
}

static void add(struct vg3_game *game, const char *oid, struct vg3_rect rect)
{
    VG3_spawn(game, game->ofstruct, &(struct vg3_spawn){.oid = oid, .rect = rect});
}

static void scatter(struct vg3_game *game, int count, int smallest, int largest)
{
    for (int i = 0; i < count; i++) {
        const int x = VG3_random(game->ofstruct, WALL, WIDTH - WALL);
        const int y = VG3_random(game->ofstruct, WALL, HEIGHT - WALL);
        const int size = VG3_random(game->ofstruct, smallest, largest);
        add(game, "ball", square_at((struct vg3_point){x, y}, size));
    }
}

static void hand_run(void *vgame, struct vg3_ofunc_object *objp)
{
    struct vg3_game *game = vgame;
    struct hand *hand = objp->ostruct;
    const struct vg3_point pointer = VG3_pointer(game);
    if (VG3_pressed(game, 0, "fire")) {
        scatter(game, SWARM, 2, 3);
    }
    if (VG3_pressed(game, 0, "click")) {
        struct vg3_hit top = {0};
        if (VG3_query_point(game->qdtr, pointer, &(struct vg3_filter){.oid = "ball"}, &top, 1) <
            1) {
            add(game, "ball", square_at(pointer, 24));
        }
        *hand = (struct hand){top.id, pointer.x, pointer.y, 0};
    }
    struct vg3_ofunc_object *ball = VG3_ofunc_objlist_find_id(game->ofstruct, hand->ball);
    if (ball && VG3_held(game, 0, "click")) {
        const int across = pointer.x - hand->x;
        const int down = pointer.y - hand->y;
        hand->dragged |= across < -2 || across > 2 || down < -2 || down > 2;
        if (hand->dragged) {
            VG3_place(ball, square_at(pointer, VG3_rect_of(ball).w));
        }
    } else if (ball) {
        if (!hand->dragged) {
            VG3_free(game, ball);
        }
        hand->ball = 0;
    }
    VG3_var_set(game->ofstruct, "held", hand->ball);
}

static int start(struct vg3_game *game)
{
    add(game, "hand", (struct vg3_rect){0});
    add(game, "wall", (struct vg3_rect){0, 0, WIDTH, WALL});
    add(game, "wall", (struct vg3_rect){0, HEIGHT - WALL, WIDTH, WALL});
    add(game, "wall", (struct vg3_rect){0, WALL, WALL, HEIGHT - 2 * WALL});
    add(game, "wall", (struct vg3_rect){WIDTH - WALL, WALL, WALL, HEIGHT - 2 * WALL});
    scatter(game, 30, 16, 48);
    return 0;
}

static void hud(struct vg3_game *game)
{
    VG3_draw_text(
        game, WALL, 4, NULL, "%d balls   click: add or remove   drag: move   Space: %d more",
        VG3_query_all(game->ofstruct, &(struct vg3_filter){.oid = "ball"}, NULL, 0), SWARM);
}

static const struct vg3_ofunc_objfunc types[] = {
    {.oid = "ball",
     VGAG3_STATE(struct ball),
     .f_init = ball_init,
     .f_run = ball_run,
     .f_draw = ball_draw},
    {.oid = "hand", VGAG3_STATE(struct hand), .f_run = hand_run},
    {.oid = "wall"},
};

static const struct vg3_ofunc_objobjfunc pairs[] = {
    {.oid1 = "ball", .oid2 = "ball", .f_collision = balls_meet},
    {.oid1 = "ball", .oid2 = "wall", .response = VGAG3_BOUNCE},
};

VGAG3_PLUGIN(balls, VGAG3_TYPES(types), VGAG3_PAIRS(pairs))

int main(int argc, char **argv)
{
    vg3_pluginfunc *const plugins[] = {vg3_plugin_balls, NULL};
    const struct vg3_config config = {.name = "balls",
                                      .width = WIDTH,
                                      .height = HEIGHT,
                                      .background = 0x141824,
                                      .plugins = plugins,
                                      .f_start = start,
                                      .f_hud = hud};
    return VG3_game_main(&config, argc, argv);
}
