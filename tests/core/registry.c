/* Registering types and pairs, and the last error. */
#include "support/mover.h"

#include <stdio.h>
#include <string.h>

TEST(a_type_is_copied_and_its_pointer_stays_valid)
{
    struct vg3_ofunc *world = new_world();
    struct vg3_ofunc_objfunc ofc = {.oid = "first", .f_free = free_own, .categories = 5};
    EXPECT_OK(VG3_ofunc_add_objfunc(world, &ofc));
    const struct vg3_ofunc_objfunc *first = VG3_ofunc_get_objfunc(world, "first");
    memset(&ofc, 0, sizeof ofc);
    for (int i = 1; i < VGAG3_MAX_TYPES; i++) {
        (void)snprintf(ofc.oid, sizeof ofc.oid, "type%d", i);
        EXPECT_OK(VG3_ofunc_add_objfunc(world, &ofc));
    }
    EXPECT(first && VG3_ofunc_get_objfunc(world, "first") == first);
    EXPECT(first->f_free == free_own && first->categories == 5);
    EXPECT(VG3_type_at(world, 0) == first);
    EXPECT_TEXT(VG3_type_at(world, 77)->oid, "type77");
    EXPECT(!VG3_type_at(world, VGAG3_MAX_TYPES) && !VG3_type_at(world, -1));
    set_name(ofc.oid, "one-more");
    EXPECT_FAILS(VG3_ofunc_add_objfunc(world, &ofc), ENOSPC, "4096");
    end_world(world, NULL);
}

TEST(names_are_case_sensitive_and_taken_once)
{
    struct vg3_ofunc *world = new_world();
    ADD_TYPE(world, .oid = "wall");
    EXPECT(!VG3_ofunc_get_objfunc(world, "Wall") && !VG3_ofunc_get_objfunc(world, "wal"));
    ADD_TYPE(world, .oid = "Wall");
    const struct vg3_ofunc_objfunc again = {.oid = "wall", .width = 9};
    EXPECT_FAILS(VG3_ofunc_add_objfunc(world, &again), EEXIST, "wall");
    EXPECT_EQ(VG3_ofunc_get_objfunc(world, "wall")->width, 0);

    ADD_PAIR(world, .oid1 = "wall", .oid2 = "ball");
    const struct vg3_ofunc_objobjfunc reversed = {.oid1 = "ball", .oid2 = "wall"};
    EXPECT_FAILS(VG3_ofunc_add_objobjfunc(world, &reversed), EEXIST, "ball");
    EXPECT(!VG3_ofunc_get_objfunc(world, "ball"));
    end_world(world, NULL);
}

TEST(a_name_has_up_to_64_letters_and_a_terminator)
{
    struct vg3_ofunc *world = new_world();
    struct vg3_ofunc_objfunc ofc = {0};
    struct vg3_ofunc_objobjfunc pair = {.oid1 = "a"};
    struct vg3_ofunc_object object = {0};
    EXPECT_FAILS(VG3_ofunc_add_objfunc(world, &ofc), EINVAL, "oid");
    EXPECT_FAILS(VG3_ofunc_add_objobjfunc(world, &pair), EINVAL, "oid2");
    memset(ofc.oid, 'x', sizeof ofc.oid);
    memset(pair.oid2, 'x', sizeof pair.oid2);
    memset(object.oid, 'x', sizeof object.oid);
    EXPECT_FAILS(VG3_ofunc_add_objfunc(world, &ofc), EINVAL, "oid");
    EXPECT_FAILS(VG3_ofunc_add_objobjfunc(world, &pair), EINVAL, "oid2");
    ofc.oid[VGAG3_OID_SIZE - 1] = '\0';
    EXPECT_OK(VG3_ofunc_add_objfunc(world, &ofc));
    EXPECT_FAILS(VG3_ofunc_objlist_insert(world, &object), EINVAL, "oid");
    object.oid[VGAG3_OID_SIZE - 1] = '\0';
    EXPECT_OK(VG3_ofunc_objlist_insert(world, &object));
    end_world(world, NULL);
}

TEST(a_pair_may_come_before_its_types_or_after_their_instances)
{
    struct mover mover = new_mover(RECT(0, 0, 10, 10), NULL, VGAG3_PASS);
    ADD_PAIR(mover.world, .oid1 = "early", .oid2 = "ball", .response = VGAG3_STOP);
    ADD_TYPE(mover.world, .oid = "early", .state_size = 1);
    ADD_TYPE(mover.world, .oid = "late", .state_size = 1);
    put(mover.world, "early", RECT(50, 0, 10, 10));
    put(mover.world, "late", RECT(20, 0, 10, 10));
    mover.xdelta = 100;
    EXPECT_EQ(advance(&mover, 1000), VGAG3_COLL_RETURN_FULLSTOP);
    EXPECT_EQ(mover.rect.x, 40);
    ADD_PAIR(mover.world, .oid1 = "ball", .oid2 = "late", .response = VGAG3_STOP);
    mover.xdelta = -100;
    EXPECT_EQ(advance(&mover, 1000), VGAG3_COLL_RETURN_FULLSTOP);
    EXPECT_EQ(mover.rect.x, 30);
    end_world(mover.world, NULL);
}

/* More types than the bits of any mask, each with a pair of its own. */
TEST(each_of_many_types_is_told_from_the_others)
{
    enum { MANY = 300 };
    struct mover mover = new_mover(RECT(0, 0, 5, 5), NULL, VGAG3_PASS);
    for (int i = 1; i <= MANY; i++) {
        struct vg3_ofunc_objfunc ofc = {.state_size = 1};
        struct vg3_ofunc_objobjfunc pair = {.oid1 = "ball", .response = VGAG3_STOP};
        (void)snprintf(ofc.oid, sizeof ofc.oid, "type%d", i);
        set_name(pair.oid2, ofc.oid);
        EXPECT_OK(VG3_ofunc_add_objfunc(mover.world, &ofc));
        EXPECT(i % 7 != 0 || VG3_ofunc_add_objobjfunc(mover.world, &pair) == 0);
        put(mover.world, ofc.oid, RECT(10 * i, 0, 1, 5));
    }
    mover.xdelta = 100;
    for (int i = 7; i <= MANY; i += 7) {
        EXPECT_EQ(advance(&mover, 5000), VGAG3_COLL_RETURN_FULLSTOP);
        EXPECT_EQ(mover.rect.x, 10 * i - 5);
        mover.rect.x += 6;
    }
    end_world(mover.world, NULL);
}

TEST(the_last_error_is_copied_and_cut_to_size)
{
    char text[8] = "???????";
    VG3_seterror(ERANGE, "100% too far");
    EXPECT_EQ(VG3_errmsg(NULL, 8), ERANGE);
    EXPECT_EQ(VG3_errmsg(text, 0), ERANGE);
    EXPECT_TEXT(text, "???????");
    EXPECT_EQ(VG3_errmsg(text, sizeof text), ERANGE);
    EXPECT_TEXT(text, "100% to");
    VG3_seterror(EIO, NULL);
    EXPECT_EQ(VG3_errmsg(text, sizeof text), EIO);
    EXPECT_TEXT(text, "");
}
