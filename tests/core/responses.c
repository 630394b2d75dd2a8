/* Ready-made responses, ordered pairs, moves by velocity, and the observer. */
#include "support/mover.h"

static int respond_by_hand(void *vgame, struct vg3_ofunc_object *objp1,
                           struct vg3_ofunc_object *objp2, struct vg3_coll_ret *collret)
{
    (void)vgame;
    (void)objp2;
    return VG3_respond(collret, (enum vg3_response)objp1->subid);
}

/* The ball, 1, is above the wall, 2, and one of them moves 8 pixels towards the other. */
static void meet(enum vg3_response response, bool by_hand, unsigned int mover_id)
{
    const struct mover scene =
        new_mover(RECT(0, 0, 10, 10), by_hand ? respond_by_hand : NULL, by_hand ? 0 : response);
    put(scene.world, "wall", RECT(0, 15, 10, 10));
    struct vg3_ofunc_object *mover = VG3_ofunc_objlist_find_id(scene.world, mover_id);
    mover->subid = (unsigned short)response;
    struct vg3_motion motion = {.vy = mover_id == 1 ? 8000 : -8000};
    static const char *const results[] = {"error", "noop", "hit", "dead", "half", "full"};
    const int result = VG3_move(NULL, mover, &motion);
    EXPECT_BETWEEN(result, -1, VGAG3_COLL_RETURN_FULLSTOP);
    log_word("%s", results[result + 1]);
    for (unsigned int id = 1; id <= 2; id++) {
        const struct vg3_ofunc_object *objp = VG3_ofunc_objlist_find_id(scene.world, id);
        if (objp) {
            log_word("%d", VG3_rect_of(objp).y);
        } else {
            log_word("-");
        }
    }
    VG3_ofunc_free(scene.world);
}

TEST(each_response_acts_the_same_by_name_and_through_respond)
{
    static const struct {
        enum vg3_response response;
        const char *outcomes[2];
    } cases[] = {{VGAG3_BOUNCE, {"noop 3 15", "noop 0 12"}},
                 {VGAG3_SLIDE, {"half 5 15", "half 0 10"}},
                 {VGAG3_STOP, {"full 5 15", "full 0 10"}},
                 {VGAG3_PASS, {"noop 8 15", "noop 0 7"}},
                 {VGAG3_PUSH, {"half 5 15", "half 0 10"}},
                 {VGAG3_DESTROY_FIRST, {"dead - 15", "noop - 7"}},
                 {VGAG3_DESTROY_SECOND, {"noop 8 -", "dead 0 -"}},
                 {VGAG3_DESTROY_BOTH, {"dead - -", "dead - -"}}};
    for (int i = 0; i < 4 * COUNT(cases); i++) {
        set_context("case %d", i);
        meet(cases[i / 4].response, i & 2, 1U + (i & 1));
        EXPECT_LOG(cases[i / 4].outcomes[i & 1]);
    }
    meet(VGAG3_ONE_WAY, false, 1);
    meet(VGAG3_ONE_WAY, true, 1);
    EXPECT_LOG("half 5 15 half 5 15");
}

TEST(a_pair_with_neither_function_nor_response_is_flown_through)
{
    meet(VGAG3_CUSTOM, false, 1);
    EXPECT_LOG("noop 8 15");
}

static int log_roles(void *vgame, struct vg3_ofunc_object *objp1, struct vg3_ofunc_object *objp2,
                     struct vg3_coll_ret *collret)
{
    (void)vgame;
    log_word("%s,%s,%s,%c", objp1->oid, objp2->oid, collret->mover->oid,
             side_letter(collret->side));
    return VGAG3_COLL_RETURN_HIT;
}

TEST(an_ordered_pair_gets_its_types_in_order_whichever_moves)
{
    for (int ordered = 0; ordered <= 1; ordered++) {
        struct vg3_ofunc *world = new_world();
        ADD_TYPE(world, .oid = "b", .state_size = 1);
        ADD_TYPE(world, .oid = "a", .state_size = 1);
        ADD_PAIR(world, "a", "b", log_roles, .ordered = ordered);
        struct vg3_ofunc_object *left = put(world, "a", RECT(0, 0, 5, 5));
        struct vg3_ofunc_object *right = put(world, "b", RECT(5, 0, 5, 5));
        EXPECT_EQ(VG3_move(NULL, left, &(struct vg3_motion){.vx = 1000}), VGAG3_COLL_RETURN_HIT);
        EXPECT_EQ(VG3_move(NULL, right, &(struct vg3_motion){.vx = -1000}), VGAG3_COLL_RETURN_HIT);
        EXPECT_LOG(ordered ? "a,b,a,L a,b,b,R" : "a,b,a,L b,a,b,R");
        end_world(world, NULL);
    }
}

static void move_by_velocity(struct dice *dice)
{
    const struct mover scene = new_mover(RECT(0, 0, 3, 3), NULL, VGAG3_STOP);
    struct vg3_motion motion = {.vx = roll(dice, 0, VGAG3_MAX_VELOCITY >> roll(dice, 0, 20))};
    motion.vy = -roll(dice, 0, VGAG3_MAX_VELOCITY >> roll(dice, 0, 20));
    for (int64_t moves = 1; moves <= 10; moves++) {
        EXPECT_EQ(VG3_move(NULL, scene.objp, &motion), VGAG3_COLL_RETURN_NOOP);
        const struct vg3_rect rect = VG3_rect_of(scene.objp);
        EXPECT_EQ((int64_t)rect.x * VGAG3_PIXEL + motion.xremainder, moves * motion.vx);
        EXPECT_EQ((int64_t)rect.y * VGAG3_PIXEL + motion.yremainder, moves * motion.vy);
    }
    end_world(scene.world, NULL);
}

TEST(a_free_move_covers_exactly_its_velocity)
{
    for_each_seed(200, move_by_velocity);
}

static int speed_up(void *vgame, struct vg3_ofunc_object *objp1, struct vg3_ofunc_object *objp2,
                    struct vg3_coll_ret *collret)
{
    (void)objp1;
    (void)objp2;
    (void)collret;
    ((struct vg3_motion *)vgame)->vx = VGAG3_MAX_VELOCITY;
    return VGAG3_COLL_RETURN_NOOP;
}

TEST(a_callback_that_speeds_a_mover_up_does_not_make_it_tunnel)
{
    const struct mover scene = new_mover(RECT(0, 0, 1, 1), speed_up, VGAG3_PASS);
    ADD_TYPE(scene.world, .oid = "fence", .state_size = 1);
    ADD_PAIR(scene.world, "ball", "fence", .response = VGAG3_STOP);
    put(scene.world, "wall", RECT(2, 0, 1, 1));
    put(scene.world, "fence", RECT(30, 0, 1, 1));
    struct vg3_motion motion = {.vx = 5000};
    for (int moves = 0; moves < 2; moves++) {
        EXPECT(VG3_move(&motion, scene.objp, &motion) >= 0);
        EXPECT_BETWEEN(motion.xremainder, 0, 999);
    }
    EXPECT_RECT(VG3_rect_of(scene.objp), 29, 0, 1, 1);
    end_world(scene.world, NULL);
}

static void watch_contact(void *context, struct vg3_rect mover, struct vg3_rect struck, int side)
{
    log_word("%s:%d,%d%c", (const char *)context, mover.x, struck.x, side_letter(side));
}

static void watch_run(void *context, const struct vg3_ofunc_objfunc *type, void *vgame,
                      struct vg3_ofunc_object *objp)
{
    log_word("%s:%s", (const char *)context, type->oid);
    type->f_run(vgame, objp);
}

static void dash(void *vgame, struct vg3_ofunc_object *objp)
{
    log_word("%d", VG3_move(vgame, objp, &(struct vg3_motion){.vx = 9000}));
}

TEST(an_observer_sees_runs_and_contacts_until_it_is_removed)
{
    struct vg3_ofunc *world = new_world();
    ADD_TYPE(world, .oid = "ball", .state_size = 1, .f_run = dash);
    ADD_TYPE(world, .oid = "wall", .state_size = 1);
    ADD_PAIR(world, "ball", "wall", .response = VGAG3_STOP);
    put(world, "ball", RECT(0, 0, 2, 2));
    put(world, "wall", RECT(6, 0, 2, 2));
    EXPECT_OK(
        VG3_observe(world, &(struct vg3_observer){watch_contact, watch_run, .context = "seen"}));
    run_steps(world, NULL, 1);
    EXPECT_LOG("seen:ball seen:4,6L 4");
    EXPECT_OK(VG3_observe(world, NULL));
    run_steps(world, NULL, 1);
    EXPECT_LOG("4");
    end_world(world, NULL);
}
