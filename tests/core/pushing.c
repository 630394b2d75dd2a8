/* Moving solids, their riders, and rows of crates. */
#include "support/platform-world.h"

TEST(a_rider_keeps_its_place_on_a_platform_whichever_is_older)
{
    for (int i = 0; i < 9 * 4; i++) {
        const struct vg3_point speed = {i % 3 * 3 - 3, i / 3 % 3 * 3 - 3};
        const bool rider_is_older = i / 9 & 1;
        const char *oid = i / 9 & 2 ? "ledge" : "lift";
        set_context("%s at %d,%d, rider older: %d", oid, speed.x, speed.y, rider_is_older);
        struct vg3_ofunc *world = new_platform_world();
        struct vg3_ofunc_object *hero =
            rider_is_older ? drop(world, "hero", RECT(5, -16, 8, 16)) : NULL;
        struct vg3_ofunc_object *platform = put(world, oid, RECT(0, 0, 32, 4));
        hero = hero ? hero : drop(world, "hero", RECT(5, -16, 8, 16));
        set_speed(platform, speed.x, speed.y);
        for (int frame = 1; frame <= 30; frame++) {
            run_steps(world, NULL, 1);
            EXPECT_RECT(VG3_rect_of(platform), frame * speed.x, frame * speed.y, 32, 4);
            EXPECT_RECT(VG3_rect_of(hero), 5 + frame * speed.x, frame * speed.y - 16, 8, 16);
            EXPECT_EQ(ground_of(hero), platform->instanceid);
        }
        end_world(world, NULL);
    }
}

TEST(stacked_crates_go_with_their_platform_in_any_order_of_age)
{
    static const struct vg3_point speeds[] = {{0, -2}, {0, 3}, {2, -1}, {-3, 0}};
    for (int i = 0; i < 8 * COUNT(speeds); i++) {
        set_context("case %d", i);
        const struct vg3_point speed = speeds[i / 8];
        struct vg3_ofunc *world = new_platform_world();
        struct vg3_ofunc_object *stack[4];
        for (int age = 0; age < 4; age++) {
            const int level = (i + (i & 4 ? 3 * age : age)) % 4;
            const struct vg3_rect rect = {level, -10 * level, 10, 10};
            stack[level] = level ? drop(world, "crate", rect) : put(world, "lift", rect);
        }
        set_speed(stack[0], speed.x, speed.y);
        for (int frame = 1; frame <= 20; frame++) {
            run_steps(world, NULL, 1);
            for (int level = 0; level < 4; level++) {
                EXPECT_RECT(VG3_rect_of(stack[level]), level + frame * speed.x,
                            frame * speed.y - 10 * level, 10, 10);
            }
        }
        EXPECT_LOG("");
        end_world(world, NULL);
    }
}

TEST(a_wall_holds_a_rider_back_and_the_platform_goes_on)
{
    struct vg3_ofunc *world = new_platform_world();
    struct vg3_ofunc_object *lift = put(world, "lift", RECT(0, 0, 32, 4));
    struct vg3_ofunc_object *hero = drop(world, "hero", RECT(20, -16, 8, 16));
    put(world, "wall", RECT(33, -30, 5, 25));
    set_speed(lift, 2, 0);
    run_steps(world, NULL, 10);
    EXPECT_RECT(VG3_rect_of(lift), 20, 0, 32, 4);
    EXPECT_RECT(VG3_rect_of(hero), 25, -16, 8, 16);
    EXPECT_LOG("");
    end_world(world, NULL);
}

TEST(a_piston_reports_a_crush_and_never_presses_into_the_wall)
{
    static const struct vg3_point directions[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    static const int speeds[] = {1, 3, 500};
    for (int i = 0; i < 4 * COUNT(speeds); i++) {
        set_context("case %d", i);
        const int dx = directions[i % 4].x;
        const int dy = directions[i % 4].y;
        struct vg3_ofunc *world = new_platform_world();
        struct vg3_ofunc_object *hero = put(world, "hero", RECT(15 * dx, 15 * dy, 10, 10));
        struct vg3_ofunc_object *piston = put(world, "lift", RECT(0, 0, 10, 10));
        const struct vg3_rect wall = {40 * dx, 40 * dy, 10, 10};
        put(world, "wall", wall);
        set_speed(piston, dx * speeds[i / 4], dy * speeds[i / 4]);
        for (int frame = 0; frame < 25 && actor_of(piston)->result != VGAG3_COLL_RETURN_CATCHED;
             frame++) {
            EXPECT_LOG("");
            run_steps(world, NULL, 1);
            EXPECT_EQ(VG3_fits(hero, VG3_rect_of(hero)), 1);
        }
        EXPECT_LOG("crush:1,2");
        EXPECT_RECT(VG3_rect_of(hero), 30 * dx, 30 * dy, 10, 10);
        EXPECT_RECT(VG3_rect_of(piston), 20 * dx, 20 * dy, 10, 10);
        end_world(world, NULL);
    }
}

TEST(a_row_of_crates_moves_as_one_or_not_at_all)
{
    struct vg3_ofunc *world = new_platform_world();
    struct vg3_ofunc_object *hero = put(world, "hero", RECT(0, 0, 10, 20));
    /* The hero pushes two rows, and only the lower one meets the wall. */
    struct vg3_ofunc_object *upper = put(world, "crate", RECT(10, 0, 10, 9));
    struct vg3_ofunc_object *row[3];
    for (int i = 0; i < COUNT(row); i++) {
        row[i] = put(world, "crate", RECT(10 + 11 * i, 10, 10, 10));
    }
    put(world, "wall", RECT(50, 10, 10, 10));
    set_speed(hero, 3, 0);
    run_steps(world, NULL, 10);
    EXPECT_EQ(actor_of(hero)->result, VGAG3_COLL_RETURN_HALFSTOP);
    EXPECT_RECT(VG3_rect_of(hero), 10, 0, 10, 20);
    EXPECT_RECT(VG3_rect_of(upper), 20, 0, 10, 9);
    for (int i = 0; i < COUNT(row); i++) {
        EXPECT_RECT(VG3_rect_of(row[i]), 20 + 10 * i, 10, 10, 10);
    }
    EXPECT_LOG("");
    end_world(world, NULL);
}

TEST(only_the_first_of_a_pair_pushes)
{
    struct vg3_ofunc *world = new_platform_world();
    struct vg3_ofunc_object *hero = put(world, "hero", RECT(20, 0, 10, 10));
    struct vg3_ofunc_object *crate = put(world, "crate", RECT(0, 0, 10, 10));
    set_speed(crate, 4, 0);
    run_steps(world, NULL, 10);
    EXPECT(VG3_rect_of(crate).x == 10 && VG3_rect_of(hero).x == 20);
    end_world(world, NULL);
}

TEST(a_push_seen_from_above_leaves_the_crates_neighbours_alone)
{
    for (int i = 0; i < 2; i++) {
        struct vg3_ofunc *world = new_platform_world();
        struct vg3_ofunc_object *hero = put(world, "hero", RECT(0, 0, 16, 16));
        struct vg3_ofunc_object *crate = put(world, "crate", RECT(16, 0, 16, 16));
        struct vg3_ofunc_object *upper = put(world, "crate", RECT(16, -16, 16, 16));
        EXPECT_OK((i ? VG3_walk : VG3_move)(NULL, hero, &(struct vg3_motion){.vx = 5000}));
        EXPECT_EQ(VG3_rect_of(crate).x, 21);
        EXPECT_EQ(VG3_rect_of(upper).x, i ? 21 : 16);
        end_world(world, NULL);
    }
}

TEST(a_crate_at_the_top_of_a_slope_or_a_step_is_pushed_from_below)
{
    for (int i = 0; i < 2; i++) {
        set_context("case %d", i);
        const int height = i ? 3 : 16;
        struct vg3_ofunc *world = new_platform_world();
        struct vg3_ofunc_object *hero = drop(world, "hero", RECT(-30, -16, 8, 16));
        struct vg3_ofunc_object *crate = drop(world, "crate", RECT(0, -height - 16, 16, 16));
        put(world, "wall", RECT(-100, 0, 200, 16));
        put(world, "wall", RECT(0, -height, 100, height));
        struct vg3_ofunc_object *bar = put(world, "wall", RECT(16, -50, 4, 50));
        if (i == 0) {
            put_slope(world, RECT(-16, -16, 16, 16), 0, 16);
            EXPECT_OK(VG3_place(crate, RECT(-4, -32, 20, 16)));
        }
        actor_of(hero)->motion = (struct vg3_motion){.vx = 2 * VGAG3_PIXEL, .nudge = 3 * i};
        for (int frame = 0; frame < 20; frame++) {
            run_steps(world, NULL, 1);
            EXPECT(ground_of(hero));
        }
        VG3_free(NULL, bar);
        run_steps(world, NULL, 20);
        EXPECT_RECT(VG3_rect_of(hero), i ? 32 : 28, -height - 16, 8, 16);
        EXPECT_EQ(VG3_rect_of(crate).x, i ? 40 : 36);
        end_world(world, NULL);
    }
}

static int obey_marker(void *vgame, struct vg3_ofunc_object *lift, struct vg3_ofunc_object *marker,
                       struct vg3_coll_ret *collret)
{
    (void)lift;
    (void)marker;
    return VG3_respond(collret, *(const enum vg3_response *)vgame);
}

TEST(a_platform_keeps_its_rider_whatever_a_marker_on_its_way_answers)
{
    static const struct vg3_point speeds[] = {{3, 0}, {-3, 0}, {0, 3}, {0, -3}};
    for (int i = 0; i < 4 * COUNT(speeds); i++) {
        set_context("case %d", i);
        const struct vg3_point speed = speeds[i / 4];
        enum vg3_response answer = i & 1 ? VGAG3_BOUNCE : VGAG3_PASS;
        struct vg3_ofunc *world = new_platform_world();
        ADD_PAIR(world, "lift", "coin", obey_marker, .response = i & 2 ? VGAG3_PASS : VGAG3_CUSTOM);
        struct vg3_ofunc_object *lift = put(world, "lift", RECT(0, 0, 32, 8));
        struct vg3_ofunc_object *hero = drop(world, "hero", RECT(5, -16, 8, 16));
        put(world, "coin", RECT(14 * speed.x, 14 * speed.y, 8, 8));
        set_speed(lift, speed.x, speed.y);
        for (int frame = 0; frame < 30; frame++) {
            run_steps(world, &answer, 1);
            EXPECT_RECT(VG3_rect_of(hero), VG3_rect_of(lift).x + 5, VG3_rect_of(lift).y - 16, 8,
                        16);
        }
        const int way = VG3_rect_of(lift).x * speed.x + VG3_rect_of(lift).y * speed.y;
        EXPECT(answer == VGAG3_PASS ? way == 270 : way < 0);
        end_world(world, NULL);
    }
}

static void log_contact(void *vgame, const struct vg3_event *event, void *context)
{
    (void)vgame;
    (void)context;
    log_word("%d:%u%c", event->kind, event->id2, side_letter(event->side));
}

TEST(a_piston_is_in_contact_with_what_it_pushes)
{
    struct vg3_ofunc *world = new_platform_world();
    EXPECT(VG3_subscribe(world,
                         &(struct vg3_subscription){"lift", "hero", .f_event = log_contact}) > 0);
    struct vg3_ofunc_object *piston = put(world, "lift", RECT(0, 0, 10, 10));
    put(world, "hero", RECT(11, 0, 10, 2));
    put(world, "hero", RECT(11, 2, 10, 8));
    set_speed(piston, 3, 0);
    run_steps(world, NULL, 2);
    set_speed(piston, -3, 0);
    run_steps(world, NULL, 1);
    EXPECT_LOG("1:2L 1:3L 2:20 2:30 3:20 3:30");
    end_world(world, NULL);
}

TEST(a_sloping_platform_carries_its_rider)
{
    for (int i = 0; i < 9 * 2 * 3; i++) {
        set_context("case %d", i);
        const struct vg3_point speed = {i % 3 * 3 - 3, i / 3 % 3 * 3 - 3};
        const int x = i / 18 * 12 - 4;
        struct vg3_ofunc *world = new_platform_world();
        struct vg3_ofunc_object *lift =
            put(world, i / 9 % 2 ? "ledge" : "lift", RECT(0, 0, 32, 32));
        struct vg3_ofunc_object *hero = drop(world, "hero", RECT(x, 8 - x, 8, 16));
        EXPECT_OK(VG3_set_slope(lift, (struct vg3_slope){0, 32}));
        set_speed(lift, speed.x, speed.y);
        run_steps(world, NULL, 10);
        EXPECT_RECT(VG3_rect_of(lift), 10 * speed.x, 10 * speed.y, 32, 32);
        EXPECT_RECT(VG3_rect_of(hero), x + 10 * speed.x, 8 - x + 10 * speed.y, 8, 16);
        end_world(world, NULL);
    }
}

TEST(a_very_long_row_is_pushed)
{
    enum { ROW = 5000 };
    struct vg3_ofunc *world = new_platform_world();
    struct vg3_ofunc_object *hero = put(world, "hero", RECT(-4, 0, 4, 4));
    struct vg3_ofunc_object *last = NULL;
    for (int i = 0; i < ROW; i++) {
        last = put(world, "crate", RECT(4 * i, 0, 4, 4));
    }
    EXPECT_EQ(VG3_move(NULL, hero, &(struct vg3_motion){.vx = 2000}), VGAG3_COLL_RETURN_NOOP);
    EXPECT_EQ(VG3_rect_of(last).x, 4 * (ROW - 1) + 2);
    end_world(world, NULL);
}

enum { BODIES = 14 };

static void play_random_platform_world(struct dice *dice)
{
    struct vg3_ofunc *world = new_platform_world();
    struct vg3_ofunc_object *bodies[BODIES];
    put(world, "wall", RECT(-500, 70, 1000, 10));
    for (int i = 0; i < 8; i++) {
        const struct vg3_rect rect = roll_rect(dice, 50, 30);
        const int left = one_in(dice, 2) ? rect.h : 0;
        if (i % 4 == 0) {
            put_slope(world, rect, left, rect.h - left);
        } else {
            put(world, i % 4 == 1 ? "wall" : i == 2 ? "ledge" : "lift", rect);
        }
    }
    for (int i = 0; i < BODIES; i++) {
        bodies[i] = drop(world, i == 0 ? "hero" : "crate", RECT(1000, 1000, 1, 1));
        actor_of(bodies[i])->motion.nudge = roll(dice, 0, 1) * 3;
        while (VG3_try_place(bodies[i], roll_rect(dice, 50, 14)) == 0) {
        }
    }
    for (int frame = 0; frame < 60; frame++) {
        const struct vg3_ofunc_object *objp =
            VG3_ofunc_objlist_find_id(world, (unsigned int)roll(dice, 2, 9 + BODIES));
        if (objp->oid[0] != 'w') {
            const struct vg3_rect speed = roll_rect(dice, 4, 1);
            set_speed(objp, speed.x, speed.y);
        }
        run_steps(world, NULL, 1);
        take_log();
        for (int i = 0; i < BODIES; i++) {
            if (VG3_fits(bodies[i], VG3_rect_of(bodies[i])) != 1) {
                FAIL_TEST("%u is inside a solid in frame %d", bodies[i]->instanceid, frame);
            }
        }
    }
    end_world(world, NULL);
}

TEST(no_walk_push_or_lift_leaves_a_body_inside_a_solid)
{
    for_each_seed(100, play_random_platform_world);
}
