/* A tree's memory follows the number of its entries, whatever their shape and their history. */
#include "../support/tree-fixture.h"
#include "allocator.h"

enum shape { SCATTERED, PILED, FAR_APART, LONG, HUGE_AMONG_SMALL, SHAPES };

static struct vg3_rect shaped_rect(enum shape shape, struct dice *dice, int extent)
{
    struct vg3_rect rect = roll_rect(dice, shape == FAR_APART ? 1000000000 : extent, 16);
    if (shape == PILED) {
        rect = RECT(5, 5, 8, 8);
    } else if (shape == LONG) {
        *(one_in(dice, 2) ? &rect.w : &rect.h) = 2 * extent;
    } else if (shape == HUGE_AMONG_SMALL && one_in(dice, 6)) {
        rect = RECT(rect.x / 8 - extent, rect.y / 8 - extent, 2 * extent, 2 * extent);
    }
    return rect;
}

/* The most that the library held, for list and tree. */
static int64_t peak_bytes(enum shape shape, int count, int extent)
{
    struct dice dice = {7};
    const int64_t before = heap.peak_bytes = heap.bytes;
    const struct tree_fixture fixture = new_tree_fixture(count, NULL);
    for (int i = 0; i < count; i++) {
        enter(fixture.tree, &fixture.objects[i], shaped_rect(shape, &dice, extent));
    }
    EXPECT_EQ(count_in(fixture.tree, EVERYWHERE), count);
    end_tree_fixture(fixture);
    EXPECT_EQ(heap.bytes, before);
    return heap.peak_bytes - before - count * (int64_t)sizeof *fixture.objects;
}

TEST(ten_times_the_entries_take_about_ten_times_the_memory)
{
    for (enum shape shape = 0; shape < SHAPES; shape++) {
        set_context("shape %d", shape);
        const int64_t small = peak_bytes(shape, 1200, 600);
        const int64_t large = peak_bytes(shape, 12000, 1900);
        /* An entry that was listed in each cell that it covers would take thousands. */
        EXPECT_BETWEEN(large / 12000, 16, 500);
        /* Arrays double, so one may be nearly twice as large as it has to be. */
        EXPECT_BETWEEN(large, small, 20 * small);
    }
}

TEST(a_drifting_cluster_gives_back_the_cells_it_leaves)
{
    enum { CLUSTER = 400, FRAMES = 500 };
    const struct tree_fixture fixture = new_tree_fixture(CLUSTER, NULL);
    int64_t early_bytes = 0;
    const int64_t before = heap.peak_bytes = heap.bytes;
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int i = 0; i < CLUSTER; i++) {
            const struct vg3_rect rect = {frame * 2001 + i % 20 * 30, frame * -333 + i / 20 * 30, 8,
                                          8};
            enter(fixture.tree, &fixture.objects[i], rect);
            /* Nothing is put in a quadtree unless it is looked for. */
            EXPECT(i % 4 != 0 || count_in(fixture.tree, rect) > 0);
        }
        if (frame == FRAMES / 10) {
            early_bytes = heap.peak_bytes - before;
        }
        EXPECT_BETWEEN(count_cells(fixture.tree).count, 1, CLUSTER);
    }
    EXPECT_BETWEEN(heap.peak_bytes - before, 1, 2 * early_bytes);
    end_tree_fixture(fixture);
}
