/* Hard cases of walking, pushing and carrying. Each runs with several numbers, and mirrored. */
#include "support/platform-world.h"

#include <stdlib.h>

/* 1, or -1 for a mirrored world. Rectangles and speeds are given as for 1. */
static int facing;

static struct vg3_rect faced(struct vg3_rect rect)
{
    rect.x = facing > 0 ? rect.x : -rect.x - rect.w;
    return rect;
}

static struct vg3_rect place_of(const struct vg3_ofunc_object *objp)
{
    return faced(VG3_rect_of(objp));
}

static struct vg3_ofunc *new_faced_world(int number)
{
    facing = number % 2 ? -1 : 1;
    return new_platform_world();
}

static struct vg3_ofunc *begin_case(int number)
{
    set_context("case %d", number);
    return new_faced_world(number);
}

static struct vg3_ofunc_object *add(struct vg3_ofunc *world, const char *oid, struct vg3_rect rect)
{
    return (oid[0] == 'h' || oid[0] == 'c' ? drop : put)(world, oid, faced(rect));
}

static struct vg3_ofunc_object *add_slope(struct vg3_ofunc *world, const char *oid,
                                          struct vg3_rect rect, int left, int right)
{
    struct vg3_ofunc_object *objp = add(world, oid, rect);
    EXPECT_OK(VG3_set_slope(objp, facing > 0 ? (struct vg3_slope){left, right}
                                             : (struct vg3_slope){right, left}));
    return objp;
}

static void set_velocity(const struct vg3_ofunc_object *objp, int vx, int vy)
{
    actor_of(objp)->motion.vx = facing * vx;
    actor_of(objp)->motion.vy = vy;
}

/* Level ground at y = 0, a slope from x = 0 that is 128 wide, and level ground behind it. */
static void add_hillside(struct vg3_ofunc *world, const char *oid, int rise)
{
    add(world, "wall", RECT(-500, 0, rise > 0 ? 1500 : 500, 16));
    add_slope(world, oid, RECT(0, rise > 0 ? -rise : 0, 128, abs(rise)), rise > 0 ? 0 : -rise,
              rise > 0 ? rise : 0);
    add(world, oid, RECT(128, -rise, 1000, 4));
}

static void count_event(void *vgame, const struct vg3_event *event, void *context)
{
    (void)event;
    (void)context;
    ++*(int *)vgame;
}

static int count_call(void *vgame, struct vg3_ofunc_object *hero, struct vg3_ofunc_object *lava,
                      struct vg3_coll_ret *collret)
{
    (void)hero;
    (void)lava;
    EXPECT_EQ(collret->side, VGAG3_COLLSIDE_TOP);
    ++*(int *)vgame;
    return VG3_respond(collret, VGAG3_SLIDE);
}

static void add_lava(struct vg3_ofunc *world, bool has_function)
{
    ADD_TYPE(world, "lava", .state_size = 1);
    ADD_PAIR(world, "hero", "lava", has_function ? count_call : NULL, .response = VGAG3_SLIDE);
    const struct vg3_subscription subscription = {"hero", "lava", VGAG3_EVENT_ENTER,
                                                  .f_event = count_event};
    EXPECT(has_function || VG3_subscribe(world, &subscription) > 0);
}

TEST(a_runner_meets_one_tile_of_lava_at_any_speed)
{
    static const int speeds[] = {8000, 8500, 27000, 90000, 300000};
    for (int i = 0; i < 4 * 32 * COUNT(speeds); i++) {
        struct vg3_ofunc *world = begin_case(i);
        add_lava(world, i & 2);
        const int width = i / 4 % 3 ? 16 : 1;
        add(world, "wall", RECT(-200, 0, 200, 16));
        add(world, "lava", RECT(0, 0, width, 16));
        add(world, "wall", RECT(width, 0, 9000, 16));
        set_velocity(add(world, "hero", RECT(-20 - i / 4 % 32, -14, 10, 14)), speeds[i / 128], 0);
        int count = 0;
        run_steps(world, &count, 12);
        EXPECT_BETWEEN(count, 1, i & 2 ? 5 : 1);
        end_world(world, NULL);
    }
}

TEST(a_conveyor_is_met_once_in_each_step)
{
    for (int i = 0; i < 2 * 2 * 3 * 4; i++) {
        struct vg3_ofunc *world = begin_case(i);
        add_lava(world, true);
        add_slope(world, "lava", RECT(0, 0, 400, 100), i & 2 ? 50 : 0, 0);
        struct vg3_ofunc_object *hero = add(world, "hero", RECT(0, i & 2 ? 36 : -14, 10, 14));
        actor_of(hero)->gravity = i / 12 * 450;
        set_velocity(hero, i / 4 % 3 * 1700, 0);
        for (int count = 0, step = 1; step < 50; step++) {
            run_steps(world, &count, 1);
            EXPECT_EQ(count, step);
        }
        end_world(world, NULL);
    }
}

TEST(a_fall_is_reported_at_full_speed_only_once)
{
    for (int height = 10; height < 40; height++) {
        struct vg3_ofunc *world = begin_case(height);
        add_lava(world, true);
        add(world, "lava", RECT(0, 0, 16, 16));
        struct vg3_ofunc_object *hero = add(world, "hero", RECT(0, -14 - height, 10, 14));
        int count = 0;
        while (!ground_of(hero)) {
            run_steps(world, &count, 1);
        }
        EXPECT(count == 1 && actor_of(hero)->motion.vy == 0);
        end_world(world, NULL);
    }
}

TEST(a_ceiling_stops_a_walker_on_one_way_stairs)
{
    for (int i = 0; i < 2 * 2 * 20; i++) {
        struct vg3_ofunc *world = begin_case(i);
        const int size = i & 2 ? 16 : 64;
        const int ceiling = 138 + i / 4;
        add(world, "wall", RECT(-100, 200, 300, 16));
        for (int x = 0; x < 64; x += size) {
            add_slope(world, "ledge", RECT(x, 200 - x - size, size, size), 0, size);
        }
        add(world, "wall", RECT(0, ceiling - 8, 200, 8));
        struct vg3_ofunc_object *hero = add(world, "hero", RECT(-30, 186, 10, 14));
        set_velocity(hero, 1800 + 100 * i, 0);
        run_steps(world, NULL, 60);
        EXPECT_RECT(place_of(hero), 176 - ceiling, ceiling, 10, 14);
        end_world(world, NULL);
    }
}

TEST(a_walker_pushes_a_row_up_and_down_a_slope)
{
    static const int rises[] = {8, 32, 64, 100, -8, -32, -64};
    for (int i = 0; i < 2 * 2 * 3 * COUNT(rises); i++) {
        struct vg3_ofunc *world = begin_case(i);
        const int rise = rises[i / 12];
        add_hillside(world, i & 2 ? "ledge" : "wall", rise);
        struct vg3_ofunc_object *row[4] = {add(world, "hero", RECT(-70, -14, 10, 14))};
        const int count = 2 + i / 4 % 3;
        for (int at = 1; at < count; at++) {
            row[at] = add(world, "crate", RECT(-76 + 16 * at, -16, 16, 16));
        }
        set_velocity(row[0], 3000, 0);
        for (int step = 1; step <= 80; step++) {
            run_steps(world, NULL, 1);
            for (int at = 0; at < count; at++) {
                EXPECT_EQ(place_of(row[at]).x, 3 * step + (at ? 16 * at - 76 : -70));
                EXPECT(ground_of(row[at]));
            }
        }
        EXPECT_EQ(place_of(row[1]).y, -rise - 16);
        end_world(world, NULL);
    }
}

TEST(a_piston_pushes_a_stack_up_and_down_a_slope_and_crushes_nobody)
{
    static const int rises[] = {8, 64, 128, 256, -8, -128, -256};
    for (int i = 0; i < 2 * 2 * 2 * COUNT(rises); i++) {
        struct vg3_ofunc *world = begin_case(i);
        const int rise = rises[i / 8];
        add_hillside(world, i & 2 ? "ledge" : "wall", rise);
        struct vg3_ofunc_object *hero = add(world, "hero", RECT(-20, -14, 10, 14));
        struct vg3_ofunc_object *crate = add(world, "crate", RECT(-20 + i / 4 % 2, -30, 9, 16));
        set_velocity(add(world, "lift", RECT(-36, -400, 16, 800)), 2000, 0);
        for (int step = 1; step <= 90; step++) {
            run_steps(world, NULL, 1);
            EXPECT(place_of(hero).x == 2 * step - 20 && ground_of(hero));
            EXPECT_EQ(ground_of(crate), hero->instanceid);
        }
        EXPECT_EQ(place_of(hero).y, -rise - 14);
        EXPECT_LOG("");
        end_world(world, NULL);
    }
}

TEST(a_walker_takes_the_crate_on_its_head_along_a_slope)
{
    static const int rises[] = {8, 64, 256, -8, -64, -256};
    for (int i = 0; i < 2 * 2 * COUNT(rises); i++) {
        struct vg3_ofunc *world = begin_case(i);
        const int rise = rises[i / 4];
        const int start = rise > 0 ? -10 : 0;
        add_hillside(world, i & 2 ? "ledge" : "wall", rise);
        struct vg3_ofunc_object *hero = add(world, "hero", RECT(start, -14, 10, 14));
        struct vg3_ofunc_object *crate = add(world, "crate", RECT(start - 3, -30, 16, 16));
        set_velocity(hero, 2000, 0);
        for (int step = 1; step <= 60; step++) {
            run_steps(world, NULL, 1);
            EXPECT(place_of(hero).x == start + 2 * step && ground_of(hero));
            EXPECT_RECT(place_of(crate), place_of(hero).x - 3, place_of(hero).y - 16, 16, 16);
        }
        end_world(world, NULL);
    }
}

TEST(a_walker_that_is_stopped_on_a_slope_stands_still)
{
    for (int i = 0; i < 2 * 2 * 10; i++) {
        struct vg3_ofunc *world = begin_case(i);
        add_hillside(world, "wall", 128);
        add(world, "wall", RECT(i & 2 ? 66 : 50, -200, 16, 200));
        add(world, i & 2 ? "crate" : "wall", RECT(50, -96, 16, 30));
        struct vg3_ofunc_object *hero = add(world, "hero", RECT(40, -80, 10, 30));
        set_velocity(hero, 300 + 400 * (i / 4), 0);
        for (int step = 0; step < 40; step++) {
            run_steps(world, NULL, 1);
            EXPECT_RECT(place_of(hero), 40, -80, 10, 30);
        }
        end_world(world, NULL);
    }
}

/* Hills of any steepness up to 2 in 1, which a walker, or a piston with a row and its load, must
 * cross at full speed. */
static void cross_hills(struct dice *dice)
{
    struct vg3_ofunc *world = new_faced_world(roll(dice, 0, 1));
    const char *oid = one_in(dice, 2) ? "ledge" : "wall";
    add(world, oid, RECT(-200, 0, 200, 8));
    for (int x = 0, y = 0; x < 500;) {
        const int width = roll(dice, 4, 40);
        const int rise = one_in(dice, 4) ? 0 : roll(dice, -2 * width, 2 * width);
        const int top = (int)smaller(y, y - rise);
        const int base = rise ? top + abs(rise) : top + 8;
        add_slope(world, oid, RECT(x, top, width, base - top), rise ? base - y : 0,
                  rise ? base - y + rise : 0);
        x += width;
        y -= rise;
    }
    struct vg3_ofunc_object *hero = add(world, "hero", RECT(-100, -14, 10, 14));
    const bool has_piston = one_in(dice, 2);
    struct vg3_ofunc_object *piston =
        has_piston ? add(world, "lift", RECT(-108, -2000, 8, 4000)) : NULL;
    const int crates = roll(dice, 0, 4);
    for (int crate = 1; crate <= crates; crate++) {
        add(world, "crate", RECT(-106 + 16 * crate, -16, 16, 16));
    }
    const int speed = roll(dice, 2000, 7000);
    set_velocity(piston ? piston : hero, speed, 0);
    for (int step = 1; step * speed < 450 * VGAG3_PIXEL; step++) {
        run_steps(world, NULL, 1);
        EXPECT_EQ(place_of(hero).x, step * speed / VGAG3_PIXEL - 100);
        /* On a steep way down, a walker gets on top of a crate, and falls off its other side. */
        EXPECT(ground_of(hero) || (!has_piston && crates > 0));
    }
    EXPECT_LOG("");
    end_world(world, NULL);
}

TEST(nobody_sticks_hops_or_is_crushed_on_open_hills)
{
    for_each_seed(100, cross_hills);
}

TEST(a_lift_carries_its_rider_onto_a_slope)
{
    for (int i = 0; i < 2 * 2; i++) {
        struct vg3_ofunc *world = begin_case(i);
        add_slope(world, i & 2 ? "ledge" : "wall", RECT(0, -16, 64, 16), 0, 16);
        struct vg3_ofunc_object *crate = add(world, "crate", RECT(-30, -16, 16, 16));
        set_velocity(add(world, "lift", RECT(-40, 0, 40, 8)), 2000, 0);
        run_steps(world, NULL, 15);
        EXPECT_RECT(place_of(crate), -15, -17, 16, 16);
        end_world(world, NULL);
    }
}

TEST(a_moving_slope_slides_under_a_body_that_a_wall_holds)
{
    for (int i = 0; i < 2 * 2; i++) {
        struct vg3_ofunc *world = begin_case(i);
        add(world, "wall", RECT(-100, 0, 200, 16));
        add(world, "wall", RECT(16, -100, 16, 100));
        struct vg3_ofunc_object *hero = add(world, "hero", RECT(6, -14, 10, 14));
        set_velocity(add_slope(world, i & 2 ? "ledge" : "lift", RECT(-64, -32, 64, 32), 32, 0),
                     2000, 0);
        run_steps(world, NULL, 23);
        EXPECT_RECT(place_of(hero), 6, -34, 10, 14);
        EXPECT_LOG("");
        end_world(world, NULL);
    }
}

/* A row of tiles with a hero, or with six crates as a stack or a pyramid, spawned in any order. */
static void ride_on_tiles(struct dice *dice)
{
    enum { TILES = 5, PIECES = TILES + 6 };
    static const struct vg3_point pyramid[] = {{0, 0}, {16, 0}, {32, 0}, {8, 1}, {24, 1}, {16, 2}};
    struct vg3_ofunc *world = new_faced_world(roll(dice, 0, 1));
    const int limit = one_in(dice, 4) ? 12000 : 4000;
    const int vx = one_in(dice, 6) ? 0 : roll(dice, -limit, limit);
    const int vy = one_in(dice, 3) ? 0 : roll(dice, -limit, limit);
    const char *oid = one_in(dice, 3) ? "ledge" : "lift";
    const int x = roll(dice, 0, 32);
    const int count = limit > 4000 || one_in(dice, 3) ? TILES + 1 : PIECES;
    const bool is_stack = one_in(dice, 2);
    struct vg3_rect rects[PIECES];
    for (int at = 0; at < TILES; at++) {
        rects[at] = RECT(16 * at, 0, 16, 8);
    }
    for (int at = 0; at < COUNT(pyramid); at++) {
        const struct vg3_point place = is_stack ? POINT(0, at) : pyramid[at];
        rects[TILES + at] =
            count < PIECES ? RECT(x, -14, 10, 14) : RECT(x + place.x, -16 - 16 * place.y, 16, 16);
    }
    struct vg3_ofunc_object *pieces[PIECES] = {NULL};
    for (int left = count; left > 0;) {
        const int at = roll(dice, 0, count - 1);
        if (!pieces[at]) {
            pieces[at] = add(world, at < TILES ? oid : "crate", rects[at]);
            set_velocity(pieces[at], at < TILES ? vx : 0, at < TILES ? vy : 0);
            left--;
        }
    }
    for (int step = 1; step <= 20; step++) {
        run_steps(world, NULL, 1);
        for (int at = 0; at < count; at++) {
            /* A neighbour may lift the upper crates of a pyramid, which then fall back. */
            const int slack = !is_stack && rects[at].y < -16 ? 2 : 0;
            EXPECT_EQ(place_of(pieces[at]).x, rects[at].x + step * vx / VGAG3_PIXEL);
            EXPECT_BETWEEN(place_of(pieces[at]).y - rects[at].y - step * vy / VGAG3_PIXEL, -slack,
                           0);
        }
    }
    end_world(world, NULL);
}

TEST(tiles_that_move_alike_carry_like_one)
{
    for_each_seed(400, ride_on_tiles);
}

TEST(tiles_carry_like_one_outside_a_step_too)
{
    struct vg3_ofunc *world = begin_case(0);
    struct vg3_ofunc_object *hero = add(world, "hero", RECT(12, -14, 10, 14));
    struct vg3_ofunc_object *tiles[3];
    for (int at = 0; at < COUNT(tiles); at++) {
        tiles[at] = add(world, "lift", RECT(16 * at, 0, 16, 8));
        set_velocity(tiles[at], 1500, 3000);
    }
    for (int at = 0; at < 100 * COUNT(tiles); at++) {
        EXPECT_OK(VG3_move_solid(NULL, tiles[at % 3], &actor_of(tiles[at % 3])->motion));
    }
    EXPECT_RECT(place_of(hero), 162, 286, 10, 14);
    end_world(world, NULL);
}

TEST(a_sloping_ceiling_stops_a_head_and_is_level_on_top)
{
    for (int i = 0; i < 2; i++) {
        struct vg3_ofunc *world = begin_case(i);
        add(world, "wall", RECT(-100, 0, 300, 16));
        struct vg3_ofunc_object *ceiling = add_slope(world, "wall", RECT(0, -32, 64, 32), 0, -32);
        EXPECT_EQ(VG3_slope_of(ceiling).left + VG3_slope_of(ceiling).right, -32);
        struct vg3_ofunc_object *below = add(world, "hero", RECT(-30, -14, 10, 14));
        struct vg3_ofunc_object *above = add(world, "hero", RECT(0, -46, 10, 14));
        struct vg3_ofunc_object *jumper = add(world, "hero", RECT(6, -14, 10, 14));
        set_velocity(below, 3000, 0);
        set_velocity(above, 2000, 0);
        set_velocity(jumper, 0, -20000);
        run_steps(world, NULL, 1);
        EXPECT_RECT(place_of(jumper), 6, -24, 10, 14);
        run_steps(world, NULL, 24);
        EXPECT_RECT(place_of(below), 26, -14, 10, 14);
        EXPECT_RECT(place_of(above), 50, -46, 10, 14);
        end_world(world, NULL);
    }
}

static bool push_by_a_pixel(struct vg3_ofunc_object *hero)
{
    return VG3_move(NULL, hero, &(struct vg3_motion){.vx = facing * VGAG3_PIXEL}) ==
           VGAG3_COLL_RETURN_NOOP;
}

/* The library remembers that a row is held, so each way to set it free must make it forget. */
TEST(a_row_that_was_held_moves_as_soon_as_it_is_free)
{
    enum { WAYS = 7 };
    for (int i = 0; i < 2 * 3 * WAYS; i++) {
        struct vg3_ofunc *world = begin_case(i);
        struct vg3_ofunc_object *hero = add(world, "hero", RECT(-10, 0, 10, 4));
        struct vg3_ofunc_object *row[5];
        for (int at = 0; at < COUNT(row); at++) {
            row[at] = add(world, at < 4 ? "crate" : "wall", RECT(16 * at, 0, 16, 16));
        }
        struct vg3_ofunc_object *changed = row[2 + i / 2 % 3];
        EXPECT(!push_by_a_pixel(hero) && !push_by_a_pixel(hero));
        struct vg3_snapshot held = snapshot_of(world);
        EXPECT(!push_by_a_pixel(hero));
        switch (i / 6) {
        case 0:
            VG3_free(NULL, changed);
            break;
        case 1:
            EXPECT_OK(VG3_place(changed, RECT(0, 100, 16, 16)));
            break;
        case 2:
            VG3_coll_q_remove(VG3_tree(world), changed);
            break;
        case 3:
            EXPECT_OK(VG3_move(NULL, changed, &(struct vg3_motion){.vy = -16000}));
            break;
        case 4:
            EXPECT_OK(VG3_walk(NULL, changed, &(struct vg3_motion){.vy = 16000}));
            break;
        case 5:
            EXPECT_OK(VG3_place(changed, faced(RECT(place_of(changed).x + 1, 0, 15, 16))));
            break;
        default:
            EXPECT_OK(VG3_place(row[1], faced(RECT(16, 0, 16, 4))));
            EXPECT(!push_by_a_pixel(hero));
            EXPECT_OK(VG3_set_slope(row[2], (struct vg3_slope){2, 2}));
        }
        EXPECT(push_by_a_pixel(hero));
        EXPECT_OK(VG3_restore(world, NULL, held.bytes, held.size));
        EXPECT(!push_by_a_pixel(VG3_ofunc_objlist_find_id(world, 1)));
        VG3_snapshot_free(&held);
        end_world(world, NULL);
    }
}
