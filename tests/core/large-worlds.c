/* Worlds large or crowded enough to take the paths that only serve speed: prefetching, a second
 * quadtree, longer segments of a ray. None may change a result. */
#include "support/fixture.h"

#include <stdlib.h>

enum { CROWD = 26000, ROOM = 4000 };

struct crowd {
    struct vg3_ofunc *world;
    int room;
    int runs;
    int tree_lifetime; /* the run in which the main tree is freed, or 0 */
};

static void add_ball(struct crowd *crowd)
{
    const int x = VG3_random(crowd->world, 0, crowd->room);
    const int y = VG3_random(crowd->world, 0, crowd->room);
    const struct vg3_ofunc_object *ball = put(crowd->world, "ball", (struct vg3_rect){x, y, 6, 6});
    EXPECT_OK(VG3_aim(ball->ostruct, VG3_random(crowd->world, 0, 359), 3 * VGAG3_PIXEL));
}

/* Now and then it frees one of the next few, which are being prefetched, and spawns another. */
static void run_ball(void *vgame, struct vg3_ofunc_object *objp)
{
    struct crowd *crowd = vgame;
    if (++crowd->runs == crowd->tree_lifetime) {
        VG3_coll_q_free(VG3_tree(crowd->world));
    }
    if (VG3_rect_of(objp).w > 0) {
        EXPECT_EQ(VG3_move(vgame, objp, objp->ostruct) < 0, 0);
    }
    if (VG3_random(crowd->world, 0, 50) == 0) {
        const unsigned int victim = objp->instanceid + (unsigned)VG3_random(crowd->world, 1, 60);
        VG3_free(vgame, VG3_ofunc_objlist_find_id(crowd->world, victim));
        add_ball(crowd);
    }
}

static struct crowd new_crowd(int count, int room)
{
    struct crowd crowd = {.world = new_world(), .room = room};
    ADD_TYPE(crowd.world, "ball", .state_size = sizeof(struct vg3_motion), .f_run = run_ball);
    ADD_TYPE(crowd.world, .oid = "post");
    ADD_PAIR(crowd.world, "ball", "post", .response = VGAG3_BOUNCE);
    for (int i = 0; i < count; i++) {
        add_ball(&crowd);
    }
    for (int i = 0; i < room; i += 20) {
        put(crowd.world, "post", (struct vg3_rect){i, i, 9, 9});
    }
    return crowd;
}

static void run_one_by_one(struct crowd *crowd)
{
    const struct vg3_filter balls = {.oid = "ball"};
    const int count = VG3_query_all(crowd->world, &balls, NULL, 0);
    unsigned int *ids = calloc((size_t)count, sizeof *ids);
    EXPECT_EQ(VG3_query_all(crowd->world, &balls, ids, count), count);
    for (int i = 0; ids && i < count; i++) {
        struct vg3_ofunc_object *ball = VG3_ofunc_objlist_find_id(crowd->world, ids[i]);
        if (ball) {
            run_ball(crowd, ball);
        }
    }
    free(ids);
}

TEST(a_pass_over_a_large_world_equals_running_each_by_hand)
{
    struct crowd crowds[] = {new_crowd(CROWD, ROOM), new_crowd(CROWD, ROOM)};
    for (size_t i = 0; i < 2; i++) {
        ADD_PAIR(crowds[i].world, "ball", "ball", .response = VGAG3_BOUNCE);
        crowds[i].tree_lifetime = 5 * CROWD / 2;
    }
    for (int frame = 0; frame < 4; frame++) {
        EXPECT_OK(VG3_ofunc_objlist_call_run(crowds[0].world, &crowds[0]));
        run_one_by_one(&crowds[1]);
        EXPECT_EQ(crowds[0].runs, crowds[1].runs);
        EXPECT_EQ(VG3_hash(crowds[0].world) == VG3_hash(crowds[1].world), 1);
    }
    end_world(crowds[0].world, &crowds[0]);
    end_world(crowds[1].world, &crowds[1]);
}

static void count_roots(void *roots, struct vg3_rect cell, int depth, int entries)
{
    (void)cell, (void)entries;
    *(int *)roots += depth == 0;
}

TEST(a_crowd_that_ignores_itself_gets_its_own_quadtree_and_plays_the_same)
{
    const struct vg3_rect all = {-1000, -1000, 3000, 3000};
    struct crowd searched = new_crowd(1500, 200);
    struct crowd left_alone = new_crowd(1500, 200);
    for (int frame = 0; frame < 30; frame++) {
        EXPECT_OK(VG3_step(searched.world, &searched));
        EXPECT_OK(VG3_step(left_alone.world, &left_alone));
        for (int i = 0; i < 400; i++) {
            count_in(VG3_tree(searched.world), (struct vg3_rect){i / 2, i / 2, 1, 1});
        }
    }
    int roots[2] = {0};
    VG3_tree_cells(VG3_tree(searched.world), all, count_roots, &roots[0]);
    VG3_tree_cells(VG3_tree(left_alone.world), all, count_roots, &roots[1]);
    EXPECT_EQ(roots[0], 2);
    EXPECT_EQ(roots[1], 1);
    EXPECT_EQ(VG3_hash(searched.world) == VG3_hash(left_alone.world), 1);
    const struct vg3_rect corner = {50, 50, 60, 60};
    EXPECT_EQ(count_in(VG3_tree(searched.world), corner),
              count_in(VG3_tree(left_alone.world), corner));
    end_world(searched.world, &searched);
    end_world(left_alone.world, &left_alone);
}

static int count_by_hand(struct vg3_ofunc *world, struct vg3_rect area)
{
    unsigned int ids[2000];
    const int total = VG3_query_all(world, NULL, ids, COUNT(ids));
    int count = 0;
    for (int i = 0; i < total; i++) {
        count += overlap(VG3_rect_of(VG3_ofunc_objlist_find_id(world, ids[i])), area);
    }
    return count;
}

/* Bursts of searches find the balls in a sorted array, which any change makes stale. */
static void searched_crowd(struct dice *dice)
{
    const int room = roll(dice, 300, 6000);
    struct crowd crowd = new_crowd(roll(dice, 400, 1200), room);
    const int size = room / roll(dice, 10, 60);
    for (int frame = 0; frame < 16; frame++) {
        EXPECT_OK(VG3_step(crowd.world, &crowd));
        for (int i = 0; i < 24; i++) {
            const struct vg3_rect area = roll_rect(dice, room, one_in(dice, 30) ? room : size);
            if (one_in(dice, 30)) {
                put(crowd.world, "ball", RECT(area.x - size, area.y, size + 1, 1));
            }
            EXPECT_EQ(count_in(VG3_tree(crowd.world), area), count_by_hand(crowd.world, area));
        }
    }
    end_world(crowd.world, &crowd);
}

TEST(bursts_of_searches_among_movers_find_what_a_scan_finds)
{
    for_each_seed(12, searched_crowd);
}

/* Searched in segments of a fixed length, this would take hours. */
TEST(a_ray_of_a_billion_pixels_crosses_a_pile_of_huge_rectangles)
{
    enum { FAR = 500000000, PILE = 50 };
    struct vg3_ofunc *world = new_world();
    ADD_TYPE(world, .oid = "zone");
    for (int i = 0; i < PILE; i++) {
        put(world, "zone", (struct vg3_rect){-FAR, -FAR, 2 * FAR, 2 * FAR});
    }
    const struct vg3_ofunc_object *last = put(world, "zone", (struct vg3_rect){FAR, 0, 1, FAR});
    struct vg3_hit hits[PILE + 2];
    for (int i = 0; i < 1000; i++) {
        const struct vg3_point from = {-FAR, i};
        const struct vg3_point target = {FAR, FAR / 2};
        EXPECT_EQ(VG3_query_ray(VG3_tree(world), from, target, NULL, hits, PILE + 2), PILE + 1);
        EXPECT_EQ(hits[PILE].id, last->instanceid);
    }
    end_world(world, world);
}
