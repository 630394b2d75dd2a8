/* A body under gravity: floors, gaps, one-way platforms, ledges and slopes. */
#include "support/platform-world.h"

#include <stdlib.h>

static void lay_tiles(struct vg3_ofunc *world, int x, int y, int count)
{
    for (int i = 0; i < count; i++) {
        put(world, "wall", RECT(x + 16 * i, y, 16, 16));
    }
}

TEST(a_body_under_slight_gravity_is_on_the_ground_in_every_frame)
{
    struct vg3_ofunc *world = new_platform_world();
    struct vg3_ofunc_object *hero = drop(world, "hero", RECT(0, -16, 8, 16));
    lay_tiles(world, 0, 0, 10);
    for (int frame = 0; frame < 100; frame++) {
        actor_of(hero)->motion.vx = frame < 50 ? 0 : 2 * VGAG3_PIXEL;
        run_steps(world, NULL, 1);
        EXPECT(ground_of(hero));
        EXPECT_RECT(VG3_rect_of(hero), frame < 50 ? 0 : 2 * (frame - 49), -16, 8, 16);
        EXPECT_BETWEEN(actor_of(hero)->motion.vy, 0, VGAG3_PIXEL);
    }
    end_world(world, NULL);
}

TEST(a_runner_falls_into_a_gap_of_its_width_and_never_snags_on_a_narrower_one)
{
    for (int speed = -7000; speed <= 7000; speed += 700) {
        for (int gap = 7; gap <= 8 && speed != 0; gap++) {
            set_context("speed %d, gap %d", speed, gap);
            struct vg3_ofunc *world = new_platform_world();
            const int start = speed > 0 ? -20 : 20;
            struct vg3_ofunc_object *hero = drop(world, "hero", RECT(start, -16, 8, 16));
            put(world, "wall", RECT(-1000, 0, 1000, 500));
            put(world, "wall", RECT(gap, 0, 1000, 500));
            actor_of(hero)->motion.vx = speed;
            run_steps(world, NULL, 50);
            const struct vg3_rect rect = VG3_rect_of(hero);
            if (gap == 8) {
                EXPECT(rect.x == 0 && rect.y > 0);
            } else {
                EXPECT_RECT(rect, start + speed / 20, -16, 8, 16);
            }
            end_world(world, NULL);
        }
    }
}

TEST(landing_and_bumping_the_head_end_the_vertical_speed)
{
    struct vg3_ofunc *world = new_platform_world();
    struct vg3_ofunc_object *hero = put(world, "hero", RECT(0, 0, 8, 8));
    put(world, "wall", RECT(-50, -13, 100, 10));
    put(world, "wall", RECT(-50, 11, 100, 10));
    set_speed(hero, 2, -5);
    run_steps(world, NULL, 1);
    EXPECT_RECT(VG3_rect_of(hero), 2, -3, 8, 8);
    EXPECT(actor_of(hero)->motion.vy == 0 && actor_of(hero)->motion.vx == 2 * VGAG3_PIXEL);
    set_speed(hero, 2, 9);
    run_steps(world, NULL, 1);
    EXPECT_RECT(VG3_rect_of(hero), 4, 3, 8, 8);
    EXPECT_EQ(actor_of(hero)->motion.vy, 0);
    end_world(world, NULL);
}

TEST(a_jump_lands_on_a_one_way_platform_only_if_its_feet_clear_it)
{
    for (int speed = 2000; speed < 4000; speed += 50) {
        set_context("speed %d", speed);
        struct vg3_ofunc *world = new_platform_world();
        struct vg3_ofunc_object *hero = drop(world, "hero", RECT(0, -16, 8, 16));
        put(world, "wall", RECT(-50, 0, 100, 16));
        put(world, "ledge", RECT(-50, -24, 100, 6));
        actor_of(hero)->motion.vy = -speed;
        int64_t highest_feet = 0;
        for (int frame = 0; frame < 80; frame++) {
            run_steps(world, NULL, 1);
            highest_feet = smaller(highest_feet, VG3_rect_of(hero).y + 16);
            EXPECT(ground_of(hero) != 3 || VG3_rect_of(hero).y == -40);
        }
        EXPECT_EQ(ground_of(hero), highest_feet <= -24 ? 3 : 2);
        EXPECT_EQ(ground_of(hero), speed > 3200 ? 3 : speed < 3150 ? 2 : ground_of(hero));
        end_world(world, NULL);
    }
}

TEST(dropping_through_a_platform_lands_on_the_next)
{
    struct vg3_ofunc *world = new_platform_world();
    struct vg3_ofunc_object *hero = drop(world, "hero", RECT(0, -16, 8, 16));
    put(world, "ledge", RECT(-50, 0, 100, 2));
    put(world, "ledge", RECT(-50, 4, 100, 2));
    put(world, "wall", RECT(7, 4, 100, 2));
    EXPECT_EQ(ground_of(hero), 2);
    EXPECT_EQ(VG3_drop_through(hero), 1);
    EXPECT_EQ(VG3_drop_through(hero), 0);
    run_steps(world, NULL, 30);
    EXPECT_RECT(VG3_rect_of(hero), 0, -12, 8, 16);
    EXPECT_EQ(ground_of(hero), 3);
    /* One pixel of its feet is on the wall. */
    EXPECT_EQ(VG3_drop_through(hero), 0);
    EXPECT_RECT(VG3_rect_of(hero), 0, -12, 8, 16);
    end_world(world, NULL);
}

TEST(a_body_placed_in_a_floor_is_lifted_out_and_walks_over_the_seams)
{
    struct vg3_ofunc *world = new_platform_world();
    struct vg3_ofunc_object *hero = drop(world, "hero", RECT(14, -13, 8, 16));
    lay_tiles(world, 0, 0, 10);
    EXPECT_EQ(VG3_escape(hero, 16), 1);
    EXPECT_RECT(VG3_rect_of(hero), 14, -16, 8, 16);
    set_speed(hero, 3, 0);
    run_steps(world, NULL, 40);
    EXPECT_RECT(VG3_rect_of(hero), 134, -16, 8, 16);
    end_world(world, NULL);
}

TEST(a_walker_steps_up_ledges_as_high_as_its_nudge)
{
    for (int height = 1; height <= 5; height++) {
        set_context("height %d", height);
        struct vg3_ofunc *world = new_platform_world();
        struct vg3_ofunc_object *hero = drop(world, "hero", RECT(0, -16, 8, 16));
        put(world, "wall", RECT(-50, 0, 200, 16));
        put(world, "wall", RECT(20, -height, 100, height));
        actor_of(hero)->motion = (struct vg3_motion){.vx = 2 * VGAG3_PIXEL, .nudge = 3};
        run_steps(world, NULL, 20);
        EXPECT_RECT(VG3_rect_of(hero), height <= 3 ? 40 : 12, height <= 3 ? -16 - height : -16, 8,
                    16);
        end_world(world, NULL);
    }
}

/* Up by 1:1 and 1:2, along a top, and down again, over tiles of 16 pixels. */
static void build_hill(struct vg3_ofunc *world)
{
    static const int heights[] = {0, 0, 0, 16, 32, 40, 48, 48, 48, 40, 32, 16, 16, 0, 0, 0};
    lay_tiles(world, -160, 0, 40);
    for (int i = 0; i + 1 < COUNT(heights); i++) {
        const int base = (int)smaller(heights[i], heights[i + 1]) / 16 * 16;
        for (int level = 0; level < base; level += 16) {
            lay_tiles(world, 16 * i, -16 - level, 1);
        }
        if (heights[i] != heights[i + 1]) {
            put_slope(world, RECT(16 * i, -16 - base, 16, 16), heights[i] - base,
                      heights[i + 1] - base);
        }
    }
}

TEST(a_walker_follows_slopes_with_no_snag_and_no_hop)
{
    static const int speeds[] = {300, 1000, 1700, 3000, 8000, -300, -1000, -1700, -3000, -8000};
    static const int widths[] = {1, 8, 20};
    for (int i = 0; i < COUNT(speeds) * COUNT(widths); i++) {
        const int speed = speeds[i / COUNT(widths)];
        const int start = speed > 0 ? 0 : 240;
        struct vg3_ofunc *world = new_platform_world();
        struct vg3_ofunc_object *hero = drop(world, "hero", RECT(start, -16, widths[i % 3], 16));
        build_hill(world);
        actor_of(hero)->motion.vx = speed;
        int64_t top = 0;
        for (int frame = 1; frame * abs(speed) < 250000; frame++) {
            set_context("speed %d, width %d, frame %d", speed, widths[i % 3], frame);
            run_steps(world, NULL, 1);
            const struct vg3_rect rect = VG3_rect_of(hero);
            EXPECT_EQ(rect.x, start + frame * speed / VGAG3_PIXEL);
            EXPECT(ground_of(hero) && VG3_fits(hero, rect) == 1);
            top = smaller(top, rect.y + rect.h);
        }
        EXPECT_EQ(top, -48);
        EXPECT_EQ(VG3_rect_of(hero).y, -16);
        end_world(world, NULL);
    }
}

TEST(a_body_rests_on_a_slope_and_can_jump_off_it)
{
    struct vg3_ofunc *world = new_platform_world();
    struct vg3_ofunc_object *hero = drop(world, "hero", RECT(10, -80, 4, 8));
    put_slope(world, RECT(0, -32, 32, 32), 0, 32);
    run_steps(world, NULL, 100);
    EXPECT_RECT(VG3_rect_of(hero), 10, -22, 4, 8);
    actor_of(hero)->motion = (struct vg3_motion){.vx = -1000, .vy = -3000};
    run_steps(world, NULL, 5);
    EXPECT_RECT(VG3_rect_of(hero), 5, -34, 4, 8);
    end_world(world, NULL);
}

TEST(a_low_ceiling_over_a_slope_and_its_high_side_stop_a_walker)
{
    struct vg3_ofunc *world = new_platform_world();
    struct vg3_ofunc_object *climber = drop(world, "hero", RECT(-10, -8, 4, 8));
    struct vg3_ofunc_object *other = drop(world, "hero", RECT(50, -8, 4, 8));
    put(world, "wall", RECT(-100, 0, 200, 16));
    put(world, "wall", RECT(-100, -30, 130, 10));
    put_slope(world, RECT(0, -32, 32, 32), 0, 32);
    set_speed(climber, 2, 0);
    set_speed(other, -2, 0);
    run_steps(world, NULL, 30);
    EXPECT_RECT(VG3_rect_of(climber), 8, -20, 4, 8);
    EXPECT_RECT(VG3_rect_of(other), 32, -8, 4, 8);
    end_world(world, NULL);
}

TEST(a_one_way_slope_is_walked_up_and_down_and_passed_from_behind)
{
    static const int speeds[] = {400, 1000, 2700, 8000};
    for (int i = 0; i < 2 * COUNT(speeds); i++) {
        set_context("case %d", i);
        const int speed = speeds[i / 2];
        struct vg3_ofunc *world = new_platform_world();
        struct vg3_ofunc_object *hero = drop(world, "hero", RECT(90, -16, 8, 16));
        actor_of(hero)->gravity = i % 2 ? 50 : 900;
        put(world, "wall", RECT(-100, 0, 300, 16));
        EXPECT_OK(
            VG3_set_slope(put(world, "ledge", RECT(0, -16, 16, 16)), (struct vg3_slope){0, 16}));
        EXPECT_OK(
            VG3_set_slope(put(world, "ledge", RECT(16, -32, 32, 16)), (struct vg3_slope){0, 16}));
        put(world, "ledge", RECT(48, -32, 100, 4));
        for (int leg = 0; leg < 3; leg++) {
            actor_of(hero)->motion.vx = leg == 1 ? speed : -speed;
            while (leg == 1 ? VG3_rect_of(hero).x < 60 : VG3_rect_of(hero).x > -20) {
                run_steps(world, NULL, 1);
                EXPECT(leg == 0 ? ground_of(hero) == 2 : ground_of(hero));
            }
            EXPECT_EQ(VG3_rect_of(hero).y, leg == 1 ? -48 : -16);
        }
        end_world(world, NULL);
    }
}

TEST(a_body_that_flies_at_a_one_way_slope_lands_on_it)
{
    for (int x = -40; x < 0; x++) {
        set_context("from %d", x);
        struct vg3_ofunc *world = new_platform_world();
        struct vg3_ofunc_object *hero = drop(world, "hero", RECT(x, -60, 8, 16));
        EXPECT_OK(VG3_set_slope(put(world, "ledge", RECT(0, -200, 200, 200)),
                                (struct vg3_slope){0, 200}));
        set_speed(hero, 3, 0);
        run_steps(world, NULL, 40);
        EXPECT_EQ(ground_of(hero), 2);
        end_world(world, NULL);
    }
}

static int column_height(struct vg3_slope slope, int width, int column)
{
    const int rise = abs(slope.right - slope.left);
    const int from_the_low_end = slope.right >= slope.left ? column + 1 : width - column;
    return (int)smaller(slope.left, slope.right) + (rise * from_the_low_end + width - 1) / width;
}

static void fit_around_a_slope(struct dice *dice)
{
    struct vg3_ofunc *world = new_platform_world();
    struct vg3_ofunc_object *hero = put(world, "hero", RECT(100, 100, 1, 1));
    const struct vg3_rect area = roll_rect(dice, 3, 20);
    struct vg3_ofunc_object *wall = put(world, "wall", area);
    struct vg3_slope slope = {.left = roll(dice, 0, area.h)};
    slope.right = roll(dice, slope.left == 0, area.h);
    EXPECT_OK(VG3_set_slope(wall, slope));
    EXPECT(VG3_slope_of(wall).left == slope.left && VG3_slope_of(wall).right == slope.right);
    for (int attempt = 0; attempt < 100; attempt++) {
        const struct vg3_rect rect = roll_rect(dice, 20, 12);
        bool fits = true;
        for (int column = 0; column < area.w; column++) {
            const int height = column_height(slope, area.w, column);
            fits &= !overlap(rect, RECT(area.x + column, area.y + area.h - height, 1, height));
        }
        EXPECT_EQ(VG3_fits(hero, rect), fits);
    }
    end_world(world, NULL);
}

TEST(a_slope_is_solid_column_by_column)
{
    for_each_seed(200, fit_around_a_slope);
}
