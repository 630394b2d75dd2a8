/* Walking, pushing and carrying where something is round, as a player would notice it. */
#include "model/pixels.h"

enum { GRAVITY = 300 };

static const char *const bodies[] = {"hero", "ball"};
static const char *const grounds[] = {"wall", "hill", "lift", "orb"};

static struct vg3_ofunc *round_platforms(enum vg3_response of_hills)
{
    struct vg3_ofunc *world = new_world();
    for (int i = 0; i < 6; i++) {
        struct vg3_ofunc_objfunc type = {
            .state_size = sizeof(struct vg3_motion), .movable = i < 2, .round = i % 2};
        set_name(type.oid, i < 2 ? bodies[i] : grounds[i - 2]);
        EXPECT_OK(VG3_ofunc_add_objfunc(world, &type));
    }
    for (int i = 0; i < 8; i++) {
        struct vg3_ofunc_objobjfunc pair = {.response = i / 2 == 1 ? of_hills : VGAG3_SLIDE};
        set_name(pair.oid1, bodies[i % 2]);
        set_name(pair.oid2, grounds[i / 2]);
        EXPECT_OK(VG3_ofunc_add_objobjfunc(world, &pair));
    }
    ADD_PAIR(world, "hero", "hero", .response = VGAG3_PUSH);
    ADD_PAIR(world, "hero", "ball", .response = VGAG3_PUSH);
    ADD_PAIR(world, "ball", "ball", .response = VGAG3_PUSH);
    put(world, "wall", RECT(-1000, 0, 2000, 16));
    return world;
}

static void walk(struct vg3_ofunc_object *body, int speed)
{
    struct vg3_motion *motion = body->ostruct;
    motion->vx = speed;
    motion->vy += GRAVITY;
    EXPECT(VG3_walk(NULL, body, motion) >= 0);
}

TEST(walkers_cross_a_round_hill_and_a_slope_on_the_ground)
{
    for (int i = 0; i < 16; i++) {
        set_context("case %d", i);
        const int direction = i & 4 ? -1 : 1;
        struct vg3_ofunc *world = round_platforms(i & 8 ? VGAG3_ONE_WAY : VGAG3_SLIDE);
        if (i & 2) {
            put(world, "hill", RECT(-100, -30, 200, 200));
        } else {
            put(world, "wall", RECT(-30, -30, 60, 30));
            EXPECT_OK(VG3_set_slope(put(world, "wall", RECT(-60, -30, 30, 30)),
                                    (struct vg3_slope){0, 30}));
            EXPECT_OK(VG3_set_slope(put(world, "wall", RECT(30, -30, 30, 30)),
                                    (struct vg3_slope){30, 0}));
        }
        struct vg3_ofunc_object *body =
            put(world, bodies[i & 1], RECT(-8 - 120 * direction, -16, 16, 16));
        for (int step = 1; step <= 80; step++) {
            walk(body, 3 * VGAG3_PIXEL * direction);
            EXPECT(VG3_probe(body, VGAG3_COLLSIDE_BOTTOM) != 0);
            EXPECT(step != 40 || VG3_rect_of(body).y == -46);
        }
        expect_rect(HERE, VG3_rect_of(body), RECT(-8 + 120 * direction, -16, 16, 16));
        end_world(world, NULL);
    }
}

TEST(a_round_lift_carries_and_a_hero_pushes_a_ball_by_their_pixels)
{
    struct vg3_ofunc *world = round_platforms(VGAG3_SLIDE);
    struct vg3_ofunc_object *orb = put(world, "orb", RECT(0, -100, 40, 40));
    struct vg3_ofunc_object *rider = put(world, "ball", RECT(22, -130, 10, 10));
    for (int step = 0; step < 30; step++) {
        walk(rider, 0);
    }
    const struct vg3_rect seat = VG3_rect_of(rider);
    EXPECT_BETWEEN(seat.y, -109, -105);
    struct vg3_motion motion = {.vx = 7 * VGAG3_PIXEL, .vy = -5 * VGAG3_PIXEL};
    EXPECT_EQ(VG3_move_solid(NULL, orb, &motion), VGAG3_COLL_RETURN_NOOP);
    expect_rect(HERE, VG3_rect_of(rider), RECT(seat.x + 7, seat.y - 5, 10, 10));

    struct vg3_ofunc_object *hero = put(world, "hero", RECT(200, -4, 4, 4));
    const struct vg3_ofunc_object *ball = put(world, "ball", RECT(210, -40, 40, 40));
    walk(hero, 30 * VGAG3_PIXEL);
    EXPECT_EQ(VG3_rect_of(hero).x, 230);
    EXPECT_EQ(VG3_rect_of(ball).x, 225); /* the hero is well within its rectangle */
    end_world(world, NULL);
}

static void play_a_round_level(struct dice *dice)
{
    enum { GROUNDS = 8, THINGS = 20 };
    struct vg3_ofunc *world = round_platforms(VGAG3_SLIDE);
    struct vg3_ofunc_object *things[THINGS];
    for (int i = 0; i < THINGS; i++) {
        struct vg3_rect rect = roll_rect(dice, 60, i < GROUNDS ? 50 : 18);
        rect.y -= 40;
        things[i] = put(world, i < GROUNDS ? grounds[i % 4] : bodies[i % 2], rect);
        if (i < GROUNDS && i % 2 == 0 && one_in(dice, 2)) {
            EXPECT_OK(VG3_set_slope(things[i], (struct vg3_slope){0, rect.h}));
        }
        EXPECT(i < GROUNDS || VG3_escape(things[i], 300) == 1);
    }
    for (int step = 0; step < 60; step++) {
        for (int i = 0; i < THINGS; i++) {
            struct vg3_motion *motion = things[i]->ostruct;
            const int speed = step % 20 ? motion->vx : roll(dice, -4000, 4000);
            if (i >= GROUNDS) {
                walk(things[i], speed);
            } else if (i % 4 >= 2) {
                motion->vy = step % 20 ? motion->vy : roll(dice, -2000, 2000);
                motion->vx = speed;
                EXPECT(VG3_move_solid(NULL, things[i], motion) >= 0);
            }
        }
        for (int i = GROUNDS; i < THINGS; i++) {
            for (int other = 0; other < i; other++) {
                EXPECT(!share_a_pixel(pixels_of(things[i], VG3_rect_of(things[i])),
                                      pixels_of(things[other], VG3_rect_of(things[other]))));
            }
        }
    }
    end_world(world, NULL);
}

TEST(nobody_ends_inside_anything_among_round_walkers_and_lifts)
{
    for_each_seed(100, play_a_round_level);
}

static void rides_on_tiles(struct dice *dice)
{
    enum { TILES = 4, SIDE = 16 };
    struct vg3_ofunc *world = new_world();
    ADD_TYPE(world, .oid = "tile");
    ADD_TYPE(world, .oid = "ball", .movable = 1, .round = 1);
    ADD_PAIR(world, "ball", "tile", .response = VGAG3_SLIDE);
    const int size = roll(dice, 6, 14);
    const int x = roll(dice, 0, TILES * SIDE - size);
    struct vg3_ofunc_object *ball = put(world, "ball", RECT(x, -size, size, size));
    struct vg3_ofunc_object *tiles[TILES];
    struct vg3_motion motions[TILES];
    struct vg3_motion motion = {.vx = roll(dice, -4000, 4000)};
    motion.vy = roll(dice, -4000, 4000);
    for (int at = 0; at < TILES; at++) {
        tiles[at] = put(world, "tile", RECT(at * SIDE, 0, SIDE, 8));
        motions[at] = motion;
    }
    for (int step = 0; step < 20; step++) {
        for (int at = 0; at < TILES; at++) {
            EXPECT_EQ(VG3_move_solid(NULL, tiles[at], &motions[at]), VGAG3_COLL_RETURN_NOOP);
        }
        run_steps(world, NULL, 1);
        const struct vg3_rect first = VG3_rect_of(tiles[0]);
        EXPECT_RECT(VG3_rect_of(ball), first.x + x, first.y - size, size, size);
    }
    VG3_ofunc_free(world);
}

TEST(a_ball_keeps_its_place_on_tiles_that_move_alike)
{
    for_each_seed(200, rides_on_tiles);
}
