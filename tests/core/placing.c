/* Fitting, placing, escaping, probing, nudging and aiming. */
#include "support/platform-world.h"

#include <stdlib.h>

TEST(standing_up_under_a_ceiling_is_refused)
{
    struct vg3_ofunc *world = new_platform_world();
    struct vg3_ofunc_object *hero = put(world, "hero", RECT(0, 8, 8, 8));
    put(world, "wall", RECT(0, -8, 8, 12));
    EXPECT_EQ(VG3_try_place(hero, RECT(0, 0, 8, 16)), 0);
    EXPECT_RECT(VG3_rect_of(hero), 0, 8, 8, 8);
    EXPECT_EQ(VG3_try_place(hero, RECT(0, 4, 8, 12)), 1);
    EXPECT_RECT(VG3_rect_of(hero), 0, 4, 8, 12);
    EXPECT_OK(VG3_place(hero, RECT(0, 0, 8, 16)));
    EXPECT_EQ(count_in(VG3_tree(world), RECT(0, 0, 1, 1)), 2);
    end_world(world, NULL);
}

enum { WALLS = 10 };

struct scene {
    struct vg3_ofunc *world;
    struct vg3_ofunc_object *hero;
    struct vg3_rect walls[WALLS]; /* their ids start at 1 */
};

static struct scene random_walls(struct dice *dice)
{
    struct scene scene = {.world = new_platform_world()};
    for (int i = 0; i < WALLS; i++) {
        scene.walls[i] = roll_rect(dice, 12, 12);
        put(scene.world, "wall", scene.walls[i]);
    }
    put(scene.world, "coin", roll_rect(dice, 12, 12));
    scene.hero = put(scene.world, "hero", roll_rect(dice, 8, 8));
    return scene;
}

static bool is_clear(const struct scene *scene, struct vg3_rect rect)
{
    bool clear = true;
    for (int i = 0; i < WALLS; i++) {
        clear &= !overlap(rect, scene->walls[i]);
    }
    return clear;
}

static bool fits_there(const struct scene *scene, struct vg3_rect rect)
{
    return VG3_fits(scene->hero, rect) == 1;
}

static void check_escape(const struct scene *scene, int reach,
                         bool (*is_free)(const struct scene *, struct vg3_rect))
{
    const struct vg3_rect start = VG3_rect_of(scene->hero);
    int nearest = -1;
    for (int dy = -reach; dy <= reach; dy++) {
        for (int dx = -reach; dx <= reach; dx++) {
            if (is_free(scene, RECT(start.x + dx, start.y + dy, start.w, start.h)) &&
                (nearest < 0 || dx * dx + dy * dy < nearest)) {
                nearest = dx * dx + dy * dy;
            }
        }
    }
    EXPECT_EQ(VG3_fits(scene->hero, start), nearest == 0);
    EXPECT_EQ(VG3_escape(scene->hero, reach), nearest >= 0);
    const struct vg3_rect end = VG3_rect_of(scene->hero);
    const int dx = abs(end.x - start.x);
    const int dy = abs(end.y - start.y);
    EXPECT_EQ(dx * dx + dy * dy, nearest < 0 ? 0 : nearest);
    EXPECT(dx <= reach && dy <= reach && (nearest < 0 || is_free(scene, end)));
    end_world(scene->world, NULL);
}

static void escape_from_rubble(struct dice *dice)
{
    const struct scene scene = random_walls(dice);
    check_escape(&scene, roll(dice, 0, 12), is_clear);
}

TEST(an_escape_takes_the_shortest_way)
{
    for_each_seed(300, escape_from_rubble);
}

static void escape_from_slopes(struct dice *dice)
{
    const struct scene scene = random_walls(dice);
    for (unsigned int i = 0; i < WALLS; i++) {
        struct vg3_slope slope = {.left = roll(dice, 0, scene.walls[i].h)};
        slope.right = roll(dice, 0, scene.walls[i].h);
        EXPECT_OK(VG3_set_slope(VG3_ofunc_objlist_find_id(scene.world, i + 1), slope));
    }
    check_escape(&scene, roll(dice, 0, 12), fits_there);
}

TEST(an_escape_from_slopes_takes_the_shortest_way)
{
    for_each_seed(200, escape_from_slopes);
}

TEST(ties_of_an_escape_go_up_down_left_right)
{
    static const struct vg3_point exits[] = {{0, -4}, {0, 4}, {-4, 0}, {4, 0}};
    struct vg3_ofunc *world = new_platform_world();
    struct vg3_ofunc_object *hero = put(world, "hero", RECT(0, 0, 4, 4));
    put(world, "wall", RECT(0, 0, 4, 4));
    for (int i = 0; i < COUNT(exits); i++) {
        EXPECT_OK(VG3_place(hero, RECT(0, 0, 4, 4)));
        EXPECT_EQ(VG3_escape(hero, 50), 1);
        EXPECT_RECT(VG3_rect_of(hero), exits[i].x, exits[i].y, 4, 4);
        put(world, "wall", VG3_rect_of(hero));
    }
    end_world(world, NULL);
}

static void probe_rubble(struct dice *dice)
{
    const struct scene scene = random_walls(dice);
    EXPECT_EQ(VG3_escape(scene.hero, 100), 1);
    const struct vg3_rect rect = VG3_rect_of(scene.hero);
    const struct vg3_rect borders[] = {{rect.x - 1, rect.y, 1, rect.h},
                                       {rect.x + rect.w, rect.y, 1, rect.h},
                                       {rect.x, rect.y - 1, rect.w, 1},
                                       {rect.x, rect.y + rect.h, rect.w, 1}};
    for (int side = 0; side < COUNT(borders); side++) {
        const struct vg3_rect border = borders[side];
        int widest = 0;
        int64_t best = 0;
        for (int i = 0; i < WALLS; i++) {
            const struct vg3_rect wall = scene.walls[i];
            const int64_t width = common_length(border.x, border.w, wall.x, wall.w) *
                                  common_length(border.y, border.h, wall.y, wall.h);
            if (overlap(border, wall) && width > best) {
                best = width;
                widest = i + 1;
            }
        }
        EXPECT_EQ(VG3_probe(scene.hero, 1 << side), widest);
    }
    end_world(scene.world, NULL);
}

TEST(a_probe_finds_the_widest_and_then_oldest_contact)
{
    for_each_seed(300, probe_rubble);
}

TEST(a_one_way_platform_is_solid_only_under_the_feet)
{
    struct vg3_ofunc *world = new_platform_world();
    struct vg3_ofunc_object *hero = put(world, "hero", RECT(0, 0, 8, 8));
    put(world, "ledge", RECT(0, -2, 8, 2));
    put(world, "ledge", RECT(8, 0, 8, 2));
    put(world, "ledge", RECT(0, 7, 8, 4));
    EXPECT(!VG3_probe(hero, VGAG3_COLLSIDE_TOP) && !VG3_probe(hero, VGAG3_COLLSIDE_RIGHT));
    EXPECT_EQ(ground_of(hero), 0);
    EXPECT_EQ(VG3_fits(hero, VG3_rect_of(hero)), 1);
    put(world, "ledge", RECT(7, 8, 8, 4));
    EXPECT_EQ(ground_of(hero), 5);
    end_world(world, NULL);
}

TEST(a_nudge_slips_round_a_corner_that_is_barely_in_the_way)
{
    for (int i = 0; i < 4 * 2 * 5; i++) {
        const bool vertical = i & 1;
        const int forwards = i & 2 ? 1 : -1;
        const int aside = i & 4 ? 1 : -1;
        const int depth = i / 8 + 1;
        set_context("case %d", i);
        struct vg3_ofunc *world = new_platform_world();
        struct vg3_ofunc_object *hero = put(world, "hero", RECT(0, 0, 10, 10));
        const int along = 15 * forwards;
        const int across = (depth - 10) * aside;
        put(world, "wall", vertical ? RECT(across, along, 10, 10) : RECT(along, across, 10, 10));
        struct vg3_motion motion = {.nudge = 3};
        *(vertical ? &motion.vy : &motion.vx) = 12 * VGAG3_PIXEL * forwards;
        EXPECT_EQ(VG3_move(NULL, hero, &motion),
                  depth <= 3 ? VGAG3_COLL_RETURN_NOOP : VGAG3_COLL_RETURN_HALFSTOP);
        const struct vg3_rect rect = VG3_rect_of(hero);
        EXPECT_EQ(vertical ? rect.y : rect.x, (depth <= 3 ? 12 : 5) * forwards);
        EXPECT_EQ(vertical ? rect.x : rect.y, depth <= 3 ? depth * aside : 0);
        end_world(world, NULL);
    }
}

static int64_t square_speed(struct vg3_motion motion)
{
    return (int64_t)motion.vx * motion.vx + (int64_t)motion.vy * motion.vy;
}

TEST(aiming_by_angle_is_symmetric_and_keeps_the_speed)
{
    struct vg3_motion motion = {.nudge = 2, .xremainder = 5};
    EXPECT_OK(VG3_aim(&motion, 30, 10000));
    EXPECT(motion.vx == 8660 && motion.vy == 5000 && motion.nudge == 2 && motion.xremainder == 5);
    EXPECT_OK(VG3_aim(&motion, 0, VGAG3_MAX_VELOCITY));
    EXPECT(motion.vx == VGAG3_MAX_VELOCITY && motion.vy == 0);
    for (int degrees = -400; degrees <= 400; degrees++) {
        struct vg3_motion turned = {0};
        struct vg3_motion mirrored = {0};
        EXPECT_OK(VG3_aim(&motion, degrees, 5000));
        EXPECT_OK(VG3_aim(&turned, degrees + 90 + 360 * 5000000, 5000));
        EXPECT_OK(VG3_aim(&mirrored, -degrees, 5000));
        EXPECT(turned.vx == -motion.vy && turned.vy == motion.vx);
        EXPECT(mirrored.vx == motion.vx && mirrored.vy == -motion.vy);
        EXPECT_BETWEEN(square_speed(motion), 4999 * 4999, 5001 * 5001);
    }
}

static void aim_at_random(struct dice *dice)
{
    const int extent = 1 << roll(dice, 0, 29);
    const struct vg3_rect from = roll_rect(dice, extent, 4);
    const struct vg3_rect target = roll_rect(dice, extent, 4);
    const int64_t speed = roll(dice, 2, 1 << roll(dice, 2, 26));
    const int64_t dx = 2 * ((int64_t)target.x - from.x) + target.w - from.w;
    const int64_t dy = 2 * ((int64_t)target.y - from.y) + target.h - from.h;
    struct vg3_motion motion = {.vx = 7, .vy = 7};
    EXPECT_OK(VG3_aim_at(&motion, from, target, (int)speed));
    if (dx == 0 && dy == 0) {
        EXPECT_EQ(square_speed(motion), 0);
        return;
    }
    EXPECT_BETWEEN(square_speed(motion), (speed - 2) * (speed - 2), (speed + 2) * (speed + 2));
    EXPECT(motion.vx * dx >= 0 && motion.vy * dy >= 0);
    EXPECT_BETWEEN(llabs(motion.vx * dy - motion.vy * dx), 0, llabs(dx) + llabs(dy));
}

TEST(aiming_at_a_rectangle_keeps_direction_and_speed)
{
    for_each_seed(2000, aim_at_random);
}
