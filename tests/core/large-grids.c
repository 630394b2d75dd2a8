/* What only large grids and many goals reach: the types noted for each part of a grid, and flow
 * fields that give way to others. */
#include "support/fixture.h"

enum { COLUMNS = 150, ROWS = 70, SIDE = 4, WALL = 1, COIN, GEM };

static struct vg3_ofunc_object *new_map(void)
{
    static const struct vg3_cell_kind kinds[] = {
        [WALL] = {"wall"}, [COIN] = {"coin"}, [GEM] = {"gem"}};
    struct vg3_ofunc *world = new_world();
    ADD_TYPE(world, .oid = "wall", .categories = 1);
    ADD_TYPE(world, .oid = "coin", .categories = 2);
    ADD_TYPE(world, .oid = "gem", .categories = 2);
    struct vg3_ofunc_object *map = put(world, VGAG3_GRID_TYPE, RECT(0));
    EXPECT_OK(VG3_set_grid(
        map, &(struct vg3_grid){{0, 0, SIDE, SIDE}, COLUMNS, ROWS, VGAG3_KINDS(kinds)}));
    return map;
}

static int64_t squared_gap(int pixel, int cell)
{
    const int64_t gap =
        pixel < cell * SIDE ? cell * SIDE - pixel : pixel - smaller(pixel, cell * SIDE + SIDE - 1);
    return gap * gap;
}

/* The filter lets the kinds from `least_kind` on through. */
static void expect_finds(const struct vg3_ofunc_object *map, struct vg3_point point,
                         struct vg3_filter filter, int least_kind)
{
    const struct vg3_grid *grid = VG3_grid_of(map);
    enum { RADIUS = 200 };
    int64_t least = INT64_MAX;
    unsigned int nearest = 0;
    int in_radius = 0;
    for (int at = 0; at < COLUMNS * ROWS; at++) {
        const int64_t distance =
            squared_gap(point.x, at % COLUMNS) + squared_gap(point.y, at / COLUMNS);
        if (grid->cells[at] >= least_kind) {
            in_radius += distance <= (int64_t)RADIUS * RADIUS;
            nearest = distance < least ? grid->first_id + (unsigned)at : nearest;
            least = smaller(least, distance);
        }
    }
    struct vg3_quadtree *tree = VG3_tree(VG3_world_of(map));
    struct vg3_hit hit = {0};
    EXPECT_EQ(VG3_query_nearest(tree, point, &filter, &hit, 1), nearest != 0);
    EXPECT_EQ(hit.id, nearest);
    EXPECT_EQ(VG3_query_radius(tree, point, RADIUS, &filter, NULL, 0), in_radius);
}

static void finds_rare_cells(struct dice *dice)
{
    struct vg3_ofunc_object *map = new_map();
    for (int turn = 0; turn < 30; turn++) {
        const int kind = roll(dice, 0, GEM);
        struct vg3_rect cells = roll_rect(dice, ROWS, kind > WALL ? 2 : ROWS);
        cells.x += ROWS;
        cells.y += ROWS / 2;
        EXPECT_OK(VG3_set_cells(map, cells, kind));
        const struct vg3_rect from = roll_rect(dice, COLUMNS * SIDE, 1);
        expect_finds(map, POINT(from.x, from.y), (struct vg3_filter){.oid = "gem"}, GEM);
        expect_finds(map, POINT(from.x, from.y), (struct vg3_filter){.categories = 2}, COIN);
    }
    VG3_ofunc_free(VG3_world_of(map));
}

TEST(queries_find_rare_cells_in_a_grid_that_changes)
{
    for_each_seed(5, finds_rare_cells);
}

TEST(more_goals_than_there_are_fields_each_get_their_own_way)
{
    struct vg3_ofunc *world = VG3_world_of(new_map());
    enum { GOALS = 300 };
    for (int turn = 0; turn < 3 * GOALS; turn++) {
        const struct vg3_rect target = {turn % GOALS % 20 * SIDE, turn % GOALS / 20 * SIDE, SIDE,
                                        SIDE};
        const struct vg3_goal goal = {.rects = &target, .rect_count = 1};
        struct vg3_point points[64];
        const int count =
            VG3_path(world, "coin", RECT(40, 40, SIDE, SIDE), &goal, points, COUNT(points));
        EXPECT_BETWEEN(count, 1, COUNT(points));
        EXPECT(overlap(RECT(points[count - 1].x, points[count - 1].y, SIDE, SIDE), target));
        run_steps(world, NULL, turn > 2 * GOALS);
    }
    VG3_ofunc_free(world);
}
