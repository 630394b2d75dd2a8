/* Levels that put their walls in tile grids. */
#include "support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int compare_lines(const void *first, const void *second)
{
    return strcmp(first, second);
}

/* Returns what is in a level's world in an order that does not depend on ids, and counts its cells.
 */
static char *contents(const char *text, int *cells)
{
    enum { MOST = 32, LINE = 64 };
    struct vg3_level *level = read_text(text);
    struct vg3_ofunc *world = spawned(level);
    struct vg3_hit hits[MOST];
    char(*lines)[LINE] = calloc(MOST, LINE);
    const int count = VG3_query_rect(VG3_tree(world), (struct vg3_rect){-999, -999, 2000, 2000},
                                     NULL, hits, MOST);
    ck_assert(lines && count > 0 && count < MOST);
    *cells = 0;
    for (int at = 0; at < count; at++) {
        const struct vg3_ofunc_object *objp = VG3_ofunc_objlist_find_id(world, hits[at].id);
        const struct vg3_rect rect = hits[at].rect;
        (void)snprintf(lines[at], LINE, "%.9s %d %d %d %d %d %d", objp->oid, rect.x, rect.y, rect.w,
                       rect.h, VG3_slope_of(objp).left, VG3_slope_of(objp).right);
        *cells += VG3_cell_of(world, hits[at].id, NULL);
    }
    qsort(lines, MOST, LINE, compare_lines);
    for (char *byte = lines[0]; byte < (char *)(lines + MOST) - 1; byte++) {
        *byte = (char)(*byte ? *byte : ' ');
    }
    free_world(world);
    VG3_level_free(level);
    return lines[0];
}

#define TEXT_LEVEL                                                                                 \
    "[legend]\n# = wall\n/ = wall slope=0,16\n- = wall 0 2 16 4\nL = wall 0 0 32 16\n"             \
    "p = wall hard=1\nd = door: wall\nc = coin\nt = thing\n"                                       \
    "[map]\n.#/-\nL.pd\nct.#\n[objects]\nwall 3 3 5 5\n"
#define SETTING "<properties><property name='grid_types' value='wall,coin'/></properties>"
#define LAYERS                                                                                     \
    CELLS("1,5,6,7")                                                                               \
    "<layer width='2' height='2' offsetx='-5' offsety='40'><data encoding='csv'>"                  \
    "2147483654,0,0,5</data></layer>"

static const struct {
    const char *plain, *with_grid;
    int cells;
} LEVELS[] = {
    {TEXT_LEVEL, "grid_types = Wall , coin\n" TEXT_LEVEL, 5},
#ifdef HAVE_TMX
    {MAP(LAYERS), MAP(SETTING LAYERS), 4},
#endif
};

START_TEST(the_setting_changes_only_how_the_objects_are_stored)
{
    int cells = 0;
    char *plain = contents(LEVELS[_i].plain, &cells);
    ck_assert_int_eq(cells, 0);
    char *with_grid = contents(LEVELS[_i].with_grid, &cells);
    ck_assert_int_eq(cells, LEVELS[_i].cells);
    ck_assert_str_eq(with_grid, plain);
    free(plain);
    free(with_grid);
}
END_TEST

START_TEST(a_grid_spans_its_level_and_opens_in_a_world_that_has_not_read_that)
{
    struct vg3_level *level = read_text(
        "grid_types = coin\n[legend]\nc = coin picture=tiles frame=3\n[map]\n...\n.c.\n..");
    struct vg3_ofunc *world = spawned(level);
    struct vg3_ofunc *other = world_with_types();
    struct vg3_snapshot snapshot = {0};
    ck_assert_int_eq(VG3_snapshot(world, &snapshot), 0);
    ck_assert_int_eq(VG3_restore(other, other, snapshot.bytes, snapshot.size), 0);
    const struct vg3_grid *grid = VG3_grid_of(VG3_ofunc_objlist_find_id(other, 1));
    ck_assert(grid && grid->columns == 3 && grid->rows == 3 && grid->cells[4] == 1);
    ck_assert_str_eq(grid->kinds[1].picture, "tiles");
    ck_assert_int_eq(grid->kinds[1].frame, 3);
    VG3_snapshot_free(&snapshot);
    free_world(other);
    free_world(world);
    VG3_level_free(level);
}
END_TEST

static const struct example MISTAKES[] = {
    {"grid_types = wal\n" TEXT_LEVEL, "level: unknown type 'wal'; the nearest known one is 'wall'"},
    {"grid_types = thing\n" TEXT_LEVEL, "level: the type 'thing' runs"},
    {"grid_types = wall\nwidth = 99999\nheight = 99999\n" TEXT_LEVEL,
     "level: the level is too large"},
};

START_TEST(a_bad_setting_is_refused)
{
    expect_refusal(MISTAKES[_i].text, MISTAKES[_i].expected);
}
END_TEST

void add_grid_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_setting_changes_only_how_the_objects_are_stored, 0,
                        COUNT(LEVELS));
    tcase_add_test(tests, a_grid_spans_its_level_and_opens_in_a_world_that_has_not_read_that);
    tcase_add_loop_test(tests, a_bad_setting_is_refused, 0, COUNT(MISTAKES));
}
