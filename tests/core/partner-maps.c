/* A type that has long moved among the same partners gets a map of them, and learns which types to
 * ignore. Whatever then gets in its way must still stop it. */
#include "support/fixture.h"

enum { ENOUGH_MOVES = 20000, LANE = 500 };

struct range {
    struct vg3_ofunc *world;
    struct vg3_ofunc_object *shot;
};

/* Sends the shot 20 pixels to the right, from the start of a row. */
static int fire(const struct range *range, int y)
{
    struct vg3_motion motion = {.vx = 20 * VGAG3_PIXEL};
    EXPECT_OK(VG3_place(range->shot, RECT(100, y, 2, 2)));
    return VG3_move(NULL, range->shot, &motion);
}

static void fire_often(const struct range *range)
{
    for (int i = 0; i < ENOUGH_MOVES; i++) {
        const bool is_at_wall = i % 50 == 0;
        EXPECT_EQ(fire(range, is_at_wall ? 0 : LANE),
                  is_at_wall ? VGAG3_COLL_RETURN_FULLSTOP : VGAG3_COLL_RETURN_NOOP);
    }
}

static struct range new_range(void)
{
    struct range range = {.world = new_world()};
    ADD_TYPE(range.world, .oid = "shot");
    ADD_TYPE(range.world, .oid = "wall");
    ADD_TYPE(range.world, .oid = "door");
    ADD_TYPE(range.world, .oid = "bush");
    ADD_PAIR(range.world, "shot", "wall", .response = VGAG3_STOP);
    ADD_PAIR(range.world, "shot", "door", .response = VGAG3_STOP);
    range.shot = put(range.world, "shot", RECT(0, 0, 2, 2));
    put(range.world, "wall", RECT(110, 0, 4, 4));
    put(range.world, "wall", RECT(900, 900, 4, 4));
    put(range.world, "bush", RECT(110, LANE, 4, 4));
    fire_often(&range);
    return range;
}

static void expect_stop_and_end(struct range range, int y)
{
    EXPECT_EQ(fire(&range, y), VGAG3_COLL_RETURN_FULLSTOP);
    EXPECT_RECT(VG3_rect_of(range.shot), 108, y, 2, 2);
    end_world(range.world, NULL);
}

TEST(a_shot_meets_a_new_wall_and_the_first_of_a_type)
{
    static const char *const names[] = {"wall", "door"};
    static const struct vg3_rect rects[] = {
        {110, LANE, 1, 1}, {110, -100000, 1, 200000}, {110, -7000000, 900000, 9}};
    for (int i = 0; i < COUNT(names) * COUNT(rects); i++) {
        const struct range range = new_range();
        const struct vg3_rect rect = rects[i / COUNT(names)];
        put(range.world, names[i % COUNT(names)], rect);
        expect_stop_and_end(range, rect.y + rect.h / 2);
    }
}

TEST(a_shot_meets_a_wall_that_has_moved_into_its_way)
{
    const struct range range = new_range();
    struct vg3_ofunc_object *wall = put(range.world, "wall", RECT(110, LANE + 300, 4, 4));
    fire_often(&range);
    for (int i = 0; i < 10; i++) {
        struct vg3_motion motion = {.vy = -30 * VGAG3_PIXEL};
        EXPECT_OK(VG3_move(NULL, wall, &motion));
    }
    expect_stop_and_end(range, LANE);
}

TEST(a_shot_meets_a_type_that_has_become_its_partner)
{
    const struct range range = new_range();
    ADD_PAIR(range.world, "shot", "bush", .response = VGAG3_STOP);
    expect_stop_and_end(range, LANE);
}

TEST(a_shot_meets_a_wall_that_a_restore_has_brought_back)
{
    struct range range = new_range();
    const unsigned int shot = range.shot->instanceid;
    struct vg3_ofunc_object *wall = put(range.world, "wall", RECT(110, LANE, 4, 4));
    struct vg3_snapshot snapshot = snapshot_of(range.world);
    VG3_free(NULL, wall);
    for (int i = 0; i < 40; i++) {
        VG3_free(NULL, put(range.world, "wall", RECT(900, 0, 4, 4)));
    }
    fire_often(&range);
    EXPECT_OK(VG3_restore(range.world, NULL, snapshot.bytes, snapshot.size));
    VG3_snapshot_free(&snapshot);
    range.shot = VG3_ofunc_objlist_find_id(range.world, shot);
    expect_stop_and_end(range, LANE);
}

/* A crowd that moves goes into a quadtree of its own, so no leaf of the shared one shows it. */
TEST(a_shot_meets_a_partner_that_is_not_in_the_shared_quadtree)
{
    const struct range range = new_range();
    ADD_PAIR(range.world, "door", "door", .response = VGAG3_CROWD);
    for (int i = 0; i < 300; i++) {
        put(range.world, "door", RECT(2 * i, 800, 1, 1));
    }
    struct vg3_ofunc_object *door = put(range.world, "door", RECT(0, 0, 1, 1));
    for (int i = 0; i < ENOUGH_MOVES; i++) {
        EXPECT_OK(VG3_place(door, RECT(110, 100 + i % 2, 4, 4)));
        EXPECT_OK(fire(&range, LANE));
    }
    for (int i = 0; i < 5; i++) {
        fire_often(&range);
    }
    expect_stop_and_end(range, 102);
}
