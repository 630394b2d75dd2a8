/* Each query against brute force, and its edge cases. */
#include "model/search.h"

#include <limits.h>
#include <stdlib.h>

static const char *const names[] = {"red", "green", "blue", "ball"};

static struct vg3_ofunc *coloured_world(void)
{
    struct vg3_ofunc *world = new_world();
    ADD_TYPE(world, .oid = "red", .state_size = 1, .categories = 1);
    ADD_TYPE(world, .oid = "green", .state_size = 1, .categories = 3);
    ADD_TYPE(world, .oid = "blue", .state_size = 1);
    ADD_TYPE(world, .oid = "ball", .state_size = 1, .categories = 2, .round = 1);
    return world;
}

static struct vg3_rect scattered(struct dice *dice, struct vg3_point origin, int extent)
{
    struct vg3_rect rect = roll_rect(dice, extent, one_in(dice, 20) ? 2 * extent : 16);
    rect.x += origin.x;
    rect.y += origin.y;
    return rect;
}

static void query_a_random_world(struct dice *dice)
{
    const int count = one_in(dice, 6) ? roll(dice, 300, 1500) : roll(dice, 0, 100);
    const int extent = roll(dice, 5, 30 + count / 3);
    const struct vg3_rect far = roll_rect(dice, one_in(dice, 4) ? 1000000000 : 0, 1);
    const struct vg3_point origin = {far.x, far.y};
    struct vg3_ofunc *world = coloured_world();
    struct known_entry *known_entries = allocate((size_t)count, sizeof *known_entries);
    for (int i = 0; i < count; i++) {
        known_entries[i].rect =
            one_in(dice, 100) ? roll_rect(dice, 1000000000, 9) : scattered(dice, origin, extent);
        const bool is_small = known_entries[i].rect.w * known_entries[i].rect.h < 4000;
        struct vg3_ofunc_object *objp =
            put(world, names[roll(dice, 0, 2 + is_small)], known_entries[i].rect);
        objp->drawlevel = roll(dice, -1, 2);
        if (is_small && one_in(dice, 4)) {
            const int sign = one_in(dice, 2) ? 1 : -1;
            struct vg3_slope slope = {sign * roll(dice, 0, known_entries[i].rect.h + 2), 0};
            slope.right = sign * roll(dice, 0, known_entries[i].rect.h + 2);
            EXPECT_OK(VG3_set_slope(objp, slope));
        }
        known_entries[i].objp = objp;
    }
    const struct view view = {VG3_tree(world), known_entries, count};
    for (int round = 0; round < 3; round++) {
        for (int query = 0; query < 20; query++) {
            check_random_query(view, dice, scattered(dice, origin, extent), extent);
        }
        /* Many updates and no query, after which the library may have dropped a quadtree. */
        for (int i = 0; i < 6 * count; i++) {
            struct known_entry *known_entry = &known_entries[i % count];
            known_entry->rect.x += roll(dice, -3, 3);
            EXPECT_OK(VG3_place((struct vg3_ofunc_object *)known_entry->objp, known_entry->rect));
        }
    }
    free(known_entries);
    end_world(world, NULL);
}

TEST(queries_agree_with_brute_force)
{
    for_each_seed(80, query_a_random_world);
}

/* Along its edges, through its corners, from inside it, and of no length. */
TEST(every_ray_around_a_small_rectangle_agrees_with_the_pixels)
{
    struct vg3_ofunc *world = coloured_world();
    const struct known_entry block = {put(world, "red", RECT(2, 2, 3, 2)), {2, 2, 3, 2}};
    const struct view view = {VG3_tree(world), &block, 1};
    for (int from = 0; from < 49; from++) {
        for (int target = 0; target < 49; target++) {
            set_context("from %d to %d", from, target);
            check_sweep(view, RECT(from % 7, from / 7, 1, 1),
                        POINT(target % 7 - from % 7, target / 7 - from / 7), NULL, 1);
        }
    }
    end_world(world, NULL);
}

TEST(a_ray_reports_side_place_and_distance)
{
    struct vg3_ofunc *world = coloured_world();
    struct vg3_quadtree *tree = VG3_tree(world);
    put(world, "red", RECT(31, 0, 10, 100));
    struct vg3_hit hit;
    EXPECT_EQ(VG3_query_ray(tree, POINT(0, 0), POINT(300, 400), NULL, &hit, 1), 1);
    EXPECT(hit.id == 1 && hit.side == VGAG3_COLLSIDE_LEFT && hit.at.x == 30 && hit.at.y == 41);
    EXPECT_EQ(hit.distance, 50);
    EXPECT_EQ(VG3_query_ray(tree, POINT(0, -1), POINT(300, -1), NULL, &hit, 1), 0);
    EXPECT_EQ(VG3_query_ray(tree, POINT(35, 5), POINT(35, 5), NULL, &hit, 1), 1);
    EXPECT(hit.side == 0 && hit.distance == 0);
    end_world(world, NULL);
}

static bool is_blocked(struct vg3_ofunc *world, struct vg3_point from, struct vg3_point target)
{
    struct vg3_hit hit;
    return VG3_query_ray(VG3_tree(world), from, target, NULL, &hit, 1) == 1;
}

static void look_both_ways(struct dice *dice)
{
    enum { TILE = 16, TILES = 12, SIDE = TILE * TILES };
    struct vg3_ofunc *world = coloured_world();
    struct vg3_ofunc *mirrored = coloured_world();
    for (int i = 0; i < TILES * TILES; i++) {
        if (one_in(dice, 10)) {
            const struct vg3_rect tile = {i % TILES * TILE, i / TILES * TILE, TILE, TILE};
            const int height = roll(dice, -1, 1) * TILE;
            EXPECT_OK(VG3_set_slope(put(world, "red", tile), (struct vg3_slope){0, height}));
            EXPECT_OK(VG3_set_slope(put(mirrored, "red", RECT(-tile.x - TILE, tile.y, TILE, TILE)),
                                    (struct vg3_slope){height, 0}));
        }
    }
    for (int i = 0; i < 2000; i++) {
        const int grid = i % 2 ? TILE / 2 : 1;
        int ends[4];
        for (int end = 0; end < 4; end++) {
            ends[end] = roll(dice, 0, SIDE / grid) * grid;
        }
        const bool there = is_blocked(world, POINT(ends[0], ends[1]), POINT(ends[2], ends[3]));
        EXPECT_EQ(is_blocked(world, POINT(ends[2], ends[3]), POINT(ends[0], ends[1])), there);
        EXPECT_EQ(is_blocked(mirrored, POINT(-1 - ends[0], ends[1]), POINT(-1 - ends[2], ends[3])),
                  there);
    }
    end_world(world, NULL);
    end_world(mirrored, NULL);
}

TEST(sight_is_mutual_and_the_same_in_a_mirror)
{
    struct vg3_ofunc *world = coloured_world();
    put(world, "red", RECT(16, 0, 16, 16));
    EXPECT(is_blocked(world, POINT(8, 8), POINT(24, 24)));
    EXPECT(is_blocked(world, POINT(24, 24), POINT(8, 8)));
    end_world(world, NULL);
    for_each_seed(10, look_both_ways);
}

TEST(queries_pass_through_the_air_over_a_slope)
{
    struct vg3_ofunc *world = coloured_world();
    struct vg3_quadtree *tree = VG3_tree(world);
    EXPECT_OK(VG3_set_slope(put(world, "red", RECT(0, 0, 64, 64)), (struct vg3_slope){0, 64}));
    struct vg3_hit hit;
    EXPECT(!is_blocked(world, POINT(-5, 40), POINT(40, -5)));
    EXPECT_EQ(VG3_query_ray(tree, POINT(-5, 40), POINT(99, 40), NULL, &hit, 1), 1);
    EXPECT(hit.side == VGAG3_COLLSIDE_LEFT && hit.at.x == 22);
    EXPECT_EQ(VG3_query_nearest(tree, POINT(0, 1), NULL, &hit, 1), 1);
    EXPECT_EQ(hit.distance, 43);
    EXPECT_EQ(VG3_query_point(tree, POINT(9, 9), NULL, NULL, 0), 0);
    EXPECT_EQ(VG3_query_point(tree, POINT(9, 9), &(struct vg3_filter){.by_rect = 1}, NULL, 0), 1);
    struct vg3_coll *found = NULL;
    EXPECT_EQ(VG3_coll_q_find(tree, &RECT(9, 9, 1, 1), NULL, &found), 1);
    free(found);
    end_world(world, NULL);
}

TEST(queries_reach_across_the_whole_range)
{
    const int high = VGAG3_MAX_COORDINATE - 1;
    const int low = -VGAG3_MAX_COORDINATE;
    struct vg3_ofunc *world = coloured_world();
    struct vg3_quadtree *tree = VG3_tree(world);
    put(world, "red", RECT(high, high, 1, 1));
    struct vg3_hit hit;
    EXPECT_EQ(VG3_query_nearest(tree, POINT(low, low), NULL, &hit, 1), 1);
    EXPECT_EQ(hit.distance, INT64_C(3037000498));
    EXPECT_EQ(VG3_query_radius(tree, POINT(low, high), INT_MAX, NULL, &hit, 1), 1);
    EXPECT_EQ(VG3_query_radius(tree, POINT(low, high - 1), INT_MAX, NULL, &hit, 1), 0);
    EXPECT_EQ(VG3_query_ray(tree, POINT(low, low), POINT(high, high), NULL, &hit, 1), 1);
    EXPECT(hit.side == VGAG3_COLLSIDE_TOP && hit.at.x == high && hit.at.y == high - 1);
    EXPECT_EQ(VG3_query_ray(tree, POINT(high, high), POINT(low, low), NULL, &hit, 1), 1);
    EXPECT_EQ(VG3_query_ray(tree, POINT(low, low), POINT(high, high - 1), NULL, &hit, 1), 0);
    end_world(world, NULL);
}

static void log_all(struct vg3_ofunc *world, const struct vg3_filter *filter)
{
    unsigned int ids[3];
    const int count = VG3_query_all(world, filter, ids, COUNT(ids));
    EXPECT_EQ(VG3_query_all(world, filter, NULL, 0), count);
    log_word("%d:", count);
    for (int i = 0; i < count && i < COUNT(ids); i++) {
        log_word("%u", ids[i]);
    }
}

static void list_at_random(struct dice *dice)
{
    struct vg3_ofunc *world = coloured_world();
    const int count = roll(dice, 0, 300);
    const int rarity = roll(dice, 1, 30);
    const struct vg3_filter filter = {.categories = 1,
                                      .except = (unsigned int)roll(dice, 0, count)};
    unsigned int expected[300];
    int matches = 0;
    for (int i = 0; i < count; i++) {
        const int type = one_in(dice, rarity) ? roll(dice, 0, 1) : 2;
        struct vg3_ofunc_object *objp = put(world, names[type], RECT(0, 0, 0, 0));
        if (one_in(dice, 5)) {
            VG3_free(NULL, objp);
        } else if (type != 2 && objp->instanceid != filter.except) {
            expected[matches++] = objp->instanceid;
        }
    }
    const int capacity = roll(dice, 0, matches + 2);
    unsigned int *ids = allocate((size_t)capacity, sizeof *ids);
    EXPECT_EQ(VG3_query_all(world, &filter, ids, capacity), matches);
    for (int i = 0; i < capacity && i < matches; i++) {
        EXPECT_EQ(ids[i], expected[i]);
    }
    free(ids);
    end_world(world, NULL);
}

TEST(query_all_merges_the_types_of_a_category_by_age)
{
    for_each_seed(200, list_at_random);
}

TEST(query_all_lists_instances_in_a_tree_or_not)
{
    struct vg3_ofunc *world = coloured_world();
    for (int i = 0; i < 8; i++) {
        put(world, names[i % 3], RECT(0, 0, i % 2, i % 2));
    }
    VG3_free(NULL, VG3_ofunc_objlist_find_id(world, 1));
    log_all(world, NULL);
    EXPECT_LOG("7: 2 3 4");
    log_all(world, &(struct vg3_filter){.oid = "red"});
    EXPECT_LOG("2: 4 7");
    log_all(world, &(struct vg3_filter){.oid = "green", .except = 5});
    EXPECT_LOG("2: 2 8");
    log_all(world, &(struct vg3_filter){.oid = "green", .except = 4});
    EXPECT_LOG("3: 2 5 8");
    log_all(world, &(struct vg3_filter){.categories = 1, .except = 2});
    EXPECT_LOG("4: 4 5 7");
    log_all(world, &(struct vg3_filter){.oid = "red", .categories = 2});
    EXPECT_LOG("0:");
    end_world(world, NULL);
}
