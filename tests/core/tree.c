/* The tree's entries, and its shape under the loads that trouble quadtrees. */
#include "support/tree-fixture.h"

#include <limits.h>
#include <stdlib.h>

static void log_found(struct vg3_quadtree *tree, struct vg3_rect from,
                      const struct vg3_rect *target)
{
    struct vg3_coll *found = NULL;
    const int count = VG3_coll_q_find(tree, &from, target, &found);
    for (int i = 0; i < count; i++) {
        log_word("%s%u", found[i].oid, ((struct vg3_ofunc_object *)found[i].optr)->instanceid);
    }
    free(found);
}

TEST(find_covers_both_rectangles_and_goes_by_distance_and_age)
{
    const struct vg3_rect rects[] = {{40, 0, 10, 10}, {20, 20, 10, 10}, {10, 0, 10, 10},
                                     {0, 10, 10, 10}, {50, 0, 10, 10},  {4, 4, 3, 2}};
    const struct tree_fixture fixture = new_tree_fixture(COUNT(rects), NULL);
    for (int i = COUNT(rects) - 1; i >= 0; i--) {
        enter(fixture.tree, &fixture.objects[i], rects[i]);
    }
    log_found(fixture.tree, RECT(0, 0, 10, 10), NULL);
    EXPECT_LOG("box6");
    log_found(fixture.tree, RECT(0, 0, 10, 10), &RECT(45, 20, 5, 1));
    EXPECT_LOG("box6 box3 box4 box2 box1");
    end_tree_fixture(fixture);
}

TEST(find_orders_distances_across_the_whole_range)
{
    const int high = VGAG3_MAX_COORDINATE - 1;
    const int low = -VGAG3_MAX_COORDINATE;
    const struct tree_fixture fixture = new_tree_fixture(4, NULL);
    enter(fixture.tree, &fixture.objects[0], RECT(high - 1, high - 1, 1, 1));
    enter(fixture.tree, &fixture.objects[1], RECT(high - 1, high - 2, 1, 1));
    enter(fixture.tree, &fixture.objects[2], RECT(high - 1, low, 1, 1));
    enter(fixture.tree, &fixture.objects[3], EVERYWHERE);
    log_found(fixture.tree, RECT(low, low, 1, 1), &RECT(high, high, 1, 1));
    EXPECT_LOG("box4 box3 box2 box1");
    end_tree_fixture(fixture);
}

TEST(an_instance_has_one_entry_in_each_of_several_trees)
{
    const struct tree_fixture fixture = new_tree_fixture(1, NULL);
    struct vg3_quadtree *second = VG3_coll_q_new(NULL, 0, 0);
    VG3_coll_q_remove(fixture.tree, fixture.objects);
    enter(fixture.tree, fixture.objects, RECT(0, 0, 5, 5));
    enter(fixture.tree, fixture.objects, RECT(900, 0, 5, 5));
    enter(second, fixture.objects, RECT(0, 0, 5, 5));
    EXPECT(count_in(fixture.tree, EVERYWHERE) == 1 &&
           count_in(fixture.tree, RECT(0, 0, 5, 5)) == 0);
    VG3_coll_q_remove(second, fixture.objects);
    VG3_coll_q_remove(second, fixture.objects);
    EXPECT(count_in(fixture.tree, EVERYWHERE) == 1 && count_in(second, EVERYWHERE) == 0);
    enter(second, fixture.objects, RECT(0, 0, 5, 5));
    VG3_ofunc_objlist_remove(fixture.world, fixture.objects);
    EXPECT(count_in(fixture.tree, EVERYWHERE) == 0 && count_in(second, EVERYWHERE) == 0);
    VG3_coll_q_free(second);
    end_tree_fixture(fixture);
}

TEST(a_tree_and_its_world_are_freed_in_either_order)
{
    struct tree_fixture fixture = new_tree_fixture(2, NULL);
    struct vg3_quadtree *second = VG3_coll_q_new(NULL, 0, 0);
    enter(fixture.tree, fixture.objects, RECT(0, 0, 5, 5));
    enter(second, fixture.objects, RECT(7, 7, 5, 5));
    EXPECT(VG3_tree(fixture.world) == fixture.tree);
    VG3_coll_q_free(fixture.tree);
    fixture.tree = NULL;
    EXPECT(VG3_tree(fixture.world) == second);
    EXPECT_RECT(VG3_rect_of(fixture.objects), 7, 7, 5, 5);
    end_tree_fixture(fixture);
    EXPECT_EQ(count_in(second, EVERYWHERE), 0);
    VG3_coll_q_free(second);
}

TEST(a_tree_refuses_bad_rectangles_and_instances_of_no_or_another_world)
{
    const int limit = VGAG3_MAX_COORDINATE;
    const struct vg3_rect bad[] = {{0, 0, 0, 1},          {0, 0, 1, -1},
                                   {limit, 0, 1, 1},      {0, limit - 1, 1, 2},
                                   {-limit - 1, 0, 5, 5}, {INT_MAX, INT_MAX, INT_MAX, INT_MAX},
                                   {0, INT_MIN, 1, 1},    {-5, -5, INT_MIN, 1}};
    const struct tree_fixture fixture = new_tree_fixture(1, NULL);
    const struct tree_fixture other = new_tree_fixture(1, NULL);
    struct vg3_coll coll = {.optr = fixture.objects};
    enter(fixture.tree, fixture.objects, RECT(limit - 1, -limit, 1, 1));
    for (int i = 0; i < COUNT(bad); i++) {
        coll.rect = bad[i];
        EXPECT_FAILS(VG3_coll_q_insert(fixture.tree, &coll), EINVAL, "rect");
    }
    struct vg3_ofunc_object unlisted = {.oid = "box"};
    coll = (struct vg3_coll){.rect = {0, 0, 1, 1}, .optr = &unlisted};
    EXPECT_FAILS(VG3_coll_q_insert(fixture.tree, &coll), EINVAL, "list");
    coll.optr = other.objects;
    EXPECT_FAILS(VG3_coll_q_insert(fixture.tree, &coll), EINVAL, "world");
    EXPECT_FAILS(VG3_tree_join(other.world, fixture.tree), EINVAL, "world");
    VG3_coll_q_remove(fixture.tree, other.objects);
    EXPECT_EQ(count_in(fixture.tree, RECT(limit - 1, -limit, 1, 1)), 1);
    end_tree_fixture(other);
    end_tree_fixture(fixture);
}

TEST(a_pile_on_one_spot_stays_shallow_and_is_found_once)
{
    enum { PILE = 5000 };
    const struct tree_fixture fixture = new_tree_fixture(PILE, NULL);
    for (int i = 0; i < PILE; i++) {
        enter(fixture.tree, &fixture.objects[i], RECT(100, 100, 1, 1));
    }
    const struct cells cells = count_cells(fixture.tree);
    EXPECT_EQ(cells.entries, PILE);
    EXPECT_BETWEEN(cells.depth, 0, 32);
    EXPECT_BETWEEN(cells.count, 1, 4 * 32);
    struct vg3_coll *found = NULL;
    EXPECT_EQ(VG3_coll_q_find(fixture.tree, &RECT(100, 100, 1, 1), NULL, &found), PILE);
    for (int i = 0; i < PILE; i++) {
        EXPECT(found[i].optr == &fixture.objects[i]);
    }
    free(found);
    for (int i = 0; i < PILE; i++) {
        VG3_coll_q_remove(fixture.tree, &fixture.objects[i * 7 % PILE]);
    }
    EXPECT_EQ(count_in(fixture.tree, EVERYWHERE), 0);
    end_tree_fixture(fixture);
}

struct borders {
    struct vg3_point corners[64];
    int count;
};

static void collect_corner(void *context, struct vg3_rect cell, int depth, int entries)
{
    struct borders *borders = context;
    (void)depth;
    (void)entries;
    if (borders->count < COUNT(borders->corners) && abs(cell.x) <= 2000 && abs(cell.y) <= 2000) {
        borders->corners[borders->count++] = POINT(cell.x, cell.y);
    }
}

TEST(an_entry_on_the_border_of_cells_is_found_once_from_each_side)
{
    enum { FILLING = 2000 };
    const struct vg3_rect area = {-1024, -1024, 2048, 2048};
    const struct tree_fixture fixture = new_tree_fixture(FILLING + 1, &area);
    struct dice dice = {1};
    for (int i = 1; i <= FILLING; i++) {
        enter(fixture.tree, &fixture.objects[i], roll_rect(&dice, 1000, 8));
    }
    struct borders borders = {.corners = {{0, 0}}, .count = 1};
    EXPECT(VG3_tree_cells(fixture.tree, area, collect_corner, &borders) > 16 && borders.count > 16);
    for (int i = 0; i < 3 * borders.count; i++) {
        /* It ends at the corner, lies across it, or starts there. */
        const struct vg3_point corner = borders.corners[i / 3];
        const struct vg3_rect rect = {corner.x - i % 3 * 2, corner.y - i % 3 * 2, 4, 4};
        for (int probe = 0; probe < 36; probe++) {
            const struct vg3_rect pixel = {rect.x - 1 + probe % 6, rect.y - 1 + probe / 6, 1, 1};
            VG3_coll_q_remove(fixture.tree, fixture.objects);
            const int others = count_in(fixture.tree, pixel);
            enter(fixture.tree, fixture.objects, rect);
            EXPECT_EQ(count_in(fixture.tree, pixel), others + overlap(pixel, rect));
        }
    }
    end_tree_fixture(fixture);
}

TEST(entries_outside_the_area_get_cells_like_any_others)
{
    enum { SIDE = 100 };
    const struct tree_fixture fixture = new_tree_fixture(SIDE * SIDE, &RECT(0, 0, 640, 480));
    for (int i = 0; i < SIDE * SIDE; i++) {
        enter(fixture.tree, &fixture.objects[i],
              RECT(-900000 + i % SIDE * 20, i / SIDE * 20, 8, 8));
    }
    for (int i = 0; i < SIDE * SIDE; i += 7) {
        EXPECT_EQ(count_in(fixture.tree, RECT(-900000 + i % SIDE * 20, i / SIDE * 20, 20, 20)), 1);
    }
    const struct cells cells = count_cells(fixture.tree);
    EXPECT_BETWEEN(cells.entries, SIDE * SIDE, 2 * SIDE * SIDE);
    EXPECT_BETWEEN(cells.fullest, 1, 128);
    end_tree_fixture(fixture);
}
