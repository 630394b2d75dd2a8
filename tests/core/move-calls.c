/* What a move refuses, and what its callbacks may do. */
#include "support/mover.h"

#include <limits.h>
#include <string.h>

static struct mover facing_a_wall(collision_function *collide)
{
    struct mover mover = new_mover(RECT(0, 0, 10, 10), collide, VGAG3_CUSTOM);
    put(mover.world, "wall", RECT(15, 0, 10, 10));
    mover.xdelta = 100;
    return mover;
}

static void expect_refusal(struct mover mover, int factor, const char *argument)
{
    const struct mover before = mover;
    set_context("%s", argument);
    EXPECT_FAILS(advance(&mover, factor), EINVAL, argument);
    expect_rect(HERE, mover.rect, before.rect);
    EXPECT(mover.xdelta == before.xdelta && mover.ydelta == before.ydelta);
    EXPECT(mover.xremainder == before.xremainder && mover.yremainder == before.yremainder);
}

#define EXPECT_REFUSAL(good, field, value, argument)                                               \
    do {                                                                                           \
        struct mover bad = good;                                                                   \
        bad.field = value;                                                                         \
        expect_refusal(bad, 10, argument);                                                         \
    } while (0)

TEST(a_move_names_the_argument_that_is_out_of_range)
{
    const struct mover good = facing_a_wall(NULL);
    const int deltas[] = {-101, 101, INT_MIN, INT_MAX};
    const int remainders[] = {-1000, 1000, INT_MIN, INT_MAX};
    const int factors[] = {-1, VGAG3_MAX_FACTOR + 1, INT_MIN, INT_MAX};
    const int sizes[] = {0, -1, INT_MIN, INT_MAX};
    for (int i = 0; i < COUNT(deltas); i++) {
        EXPECT_REFUSAL(good, xdelta, deltas[i], "xdelta");
        EXPECT_REFUSAL(good, ydelta, deltas[i], "ydelta");
        EXPECT_REFUSAL(good, xremainder, remainders[i], "xremainder");
        EXPECT_REFUSAL(good, yremainder, remainders[i], "yremainder");
        EXPECT_REFUSAL(good, rect.w, sizes[i], "opos");
        EXPECT_REFUSAL(good, rect.h, sizes[i], "opos");
        expect_refusal(good, factors[i], "factor");
    }
    EXPECT_REFUSAL(good, world, NULL, "ofstruct");
    EXPECT_REFUSAL(good, tree, NULL, "qdtr");
    EXPECT_REFUSAL(good, objp, NULL, "objp");
    struct vg3_ofunc_object unlisted = {.oid = "ball"};
    EXPECT_REFUSAL(good, objp, &unlisted, "objp");
    EXPECT_RECT(VG3_rect_of(good.objp), 0, 0, 10, 10);
    end_world(good.world, NULL);
}

TEST(a_move_names_the_pointer_that_is_null)
{
    static const char *const names[] = {"xdelta", "ydelta", "xremainder", "yremainder", "opos"};
    struct mover mover = facing_a_wall(NULL);
    for (int missing = 0; missing < COUNT(names); missing++) {
        int *numbers[] = {&mover.xdelta, &mover.ydelta, &mover.xremainder, &mover.yremainder, NULL};
        numbers[missing] = NULL;
        EXPECT_FAILS(VG3_move_object_check_collision(NULL, mover.world, mover.tree, mover.objp,
                                                     missing == 4 ? NULL : &mover.rect, 10,
                                                     numbers[0], numbers[1], numbers[2],
                                                     numbers[3]),
                     EINVAL, names[missing]);
    }
    end_world(mover.world, NULL);
}

TEST(a_move_may_reach_the_last_pixel_of_the_range_and_no_further)
{
    const int high = VGAG3_MAX_COORDINATE - 10;
    const int low = -VGAG3_MAX_COORDINATE;
    const struct vg3_point corners[] = {{high - 3, 0}, {0, high - 3}, {low + 3, 0}, {0, low + 3}};
    struct mover mover = new_mover(RECT(0, 0, 10, 10), NULL, VGAG3_STOP);
    for (int i = 0; i < COUNT(corners); i++) {
        mover.rect = RECT(corners[i].x, corners[i].y, 10, 10);
        mover.xdelta = mover.ydelta = i < 2 ? 100 : -100;
        expect_refusal(mover, 31, "opos");
        EXPECT_EQ(advance(&mover, 30), VGAG3_COLL_RETURN_NOOP);
        EXPECT_EQ(i % 2 ? mover.rect.y : mover.rect.x, i < 2 ? high : low);
        EXPECT_EQ(advance(&mover, 0), VGAG3_COLL_RETURN_NOOP);
    }
    end_world(mover.world, NULL);
}

static int misbehave(void *vgame, struct vg3_ofunc_object *objp1, struct vg3_ofunc_object *objp2,
                     struct vg3_coll_ret *collret)
{
    struct mover *mover = vgame;
    (void)objp1;
    (void)collret;
    switch (objp2->subid) {
    case 0:
        return VGAG3_COLL_RETURN_CATCHED + 1;
    case 1:
        mover->ydelta = -101;
        return VGAG3_COLL_RETURN_HIT;
    case 2:
        mover->rect.h = 0;
        return VGAG3_COLL_RETURN_NOOP;
    case 3:
        mover->rect.x = INT_MAX;
        return VGAG3_COLL_RETURN_CATCHED;
    default:
        VG3_seterror(EDOM, "the game's reason");
        return -1;
    }
}

TEST(a_bad_callback_ends_the_move_at_its_last_free_place)
{
    static const char *const words[] = {"answer", "delta", "opos", "opos", "the game's reason"};
    for (int fault = 0; fault < COUNT(words); fault++) {
        set_context("%s", words[fault]);
        struct mover mover = new_mover(RECT(0, 0, 10, 10), misbehave, VGAG3_CUSTOM);
        put(mover.world, "wall", RECT(15, 0, 10, 10))->subid = (unsigned short)fault;
        mover.xdelta = 100;
        EXPECT_FAILS(advance(&mover, 100), fault == 4 ? EDOM : EINVAL, words[fault]);
        EXPECT_RECT(VG3_rect_of(mover.objp), 5, 0, 10, 10);
        EXPECT_EQ(count_in(mover.tree, RECT(14, 0, 1, 1)), 1);
        end_world(mover.world, NULL);
    }
}

static int pull_the_rug(void *vgame, struct vg3_ofunc_object *objp1, struct vg3_ofunc_object *objp2,
                        struct vg3_coll_ret *collret)
{
    struct mover *mover = vgame;
    (void)objp1;
    (void)objp2;
    (void)collret;
    EXPECT_FAILS(advance(mover, 10), EBUSY, "");
    EXPECT_ERROR(VG3_coll_q_free(mover->tree), EBUSY, "");
    EXPECT_ERROR(VG3_ofunc_free(mover->world), EBUSY, "");
    return VGAG3_COLL_RETURN_HIT;
}

TEST(a_callback_cannot_move_the_mover_or_free_the_tree_or_the_world)
{
    struct mover mover = facing_a_wall(pull_the_rug);
    EXPECT_EQ(advance(&mover, 100), VGAG3_COLL_RETURN_HIT);
    EXPECT_RECT(mover.rect, 5, 0, 10, 10);
    EXPECT_EQ(count_in(mover.tree, EVERYWHERE), 2);
    end_world(mover.world, NULL);
}

static int look_and_move(void *vgame, struct vg3_ofunc_object *objp1,
                         struct vg3_ofunc_object *objp2, struct vg3_coll_ret *collret)
{
    struct mover *mover = vgame;
    log_word("%u>%u", objp1->instanceid, objp2->instanceid);
    if (strcmp(objp1->oid, "ball") == 0) {
        EXPECT_EQ(count_in(mover->tree, mover->rect), 0);
        EXPECT_EQ(count_in(mover->tree, EVERYWHERE), 2);
        /* This wall goes right through the hidden ball, and back. */
        struct mover wall = {mover->world, mover->tree, objp2, VG3_rect_of(objp2), -100, 0, 0, 0};
        EXPECT_EQ(advance(&wall, 400), VGAG3_COLL_RETURN_NOOP);
        wall.xdelta = 100;
        EXPECT_EQ(advance(&wall, 400), VGAG3_COLL_RETURN_NOOP);
    }
    return VG3_respond(collret, VGAG3_BOUNCE);
}

TEST(queries_and_moves_in_a_callback_leave_the_outer_move_alone)
{
    struct mover mover = facing_a_wall(look_and_move);
    put(mover.world, "wall", RECT(-15, 0, 10, 10));
    EXPECT_EQ(advance(&mover, 200), VGAG3_COLL_RETURN_NOOP);
    EXPECT_LOG("1>2 1>3");
    EXPECT_RECT(mover.rect, -2, 0, 10, 10);
    EXPECT_EQ(count_in(mover.tree, mover.rect), 1);
    end_world(mover.world, NULL);
}

TEST(the_type_of_an_entry_is_its_instances_and_not_the_text_given)
{
    struct mover mover = new_mover(RECT(0, 0, 10, 10), NULL, VGAG3_STOP);
    struct vg3_coll coll = {{15, 0, 1, 10}, "ball", put(mover.world, "wall", RECT(0, 50, 1, 1))};
    EXPECT_OK(VG3_coll_q_insert(mover.tree, &coll));
    mover.xdelta = 100;
    EXPECT_EQ(advance(&mover, 100), VGAG3_COLL_RETURN_FULLSTOP);
    end_world(mover.world, NULL);
}

static int add_a_pair(void *vgame, struct vg3_ofunc_object *objp1, struct vg3_ofunc_object *objp2,
                      struct vg3_coll_ret *collret)
{
    (void)objp1;
    (void)objp2;
    (void)collret;
    ADD_PAIR(((struct mover *)vgame)->world, "ball", "ball", .response = VGAG3_STOP);
    return VGAG3_COLL_RETURN_NOOP;
}

TEST(a_pair_that_a_callback_registers_counts_at_once)
{
    struct mover mover = facing_a_wall(add_a_pair);
    put(mover.world, "ball", RECT(18, 0, 10, 10));
    EXPECT_EQ(advance(&mover, 200), VGAG3_COLL_RETURN_FULLSTOP);
    EXPECT_EQ(mover.rect.x, 8);
    end_world(mover.world, NULL);
}

static int nest_for_ever(void *vgame, struct vg3_ofunc_object *objp1,
                         struct vg3_ofunc_object *objp2, struct vg3_coll_ret *collret)
{
    struct mover inner = *(struct mover *)vgame;
    (void)objp1;
    (void)collret;
    objp2->subid++;
    inner.objp = put(inner.world, "ball", inner.rect);
    return advance(&inner, 100);
}

TEST(runaway_moves_inside_moves_end_in_an_error)
{
    struct mover mover = facing_a_wall(nest_for_ever);
    EXPECT_FAILS(advance(&mover, 100), ELOOP, "");
    EXPECT_BETWEEN(VG3_ofunc_objlist_find_id(mover.world, 2)->subid, VGAG3_MAX_NESTING - 1,
                   VGAG3_MAX_NESTING);
    end_world(mover.world, NULL);
}
