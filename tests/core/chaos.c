/* Walks, pushes and lifts whose callbacks do anything at all. No model says where things end up,
 * but the tree must stay true, and neither a restore nor dust that splits the tree's cells may
 * change anything. */
#include "support/fixture.h"

enum { MAX_ID = 90, MAX_DEPTH = 3, DUST = 300, SOLID = 1 };

static const char *const names[] = {"hero", "crate", "crate", "lift", "wall", "ledge"};

struct chaos {
    struct vg3_ofunc *world;
    struct dice dice;
    int born, depth;
};

static void add_random(struct chaos *chaos)
{
    struct vg3_spawn spawn = {.oid = names[roll(&chaos->dice, 0, COUNT(names) - 1)]};
    spawn.rect = roll_rect(&chaos->dice, 5, 4);
    spawn.rect = RECT(spawn.rect.x * 6, spawn.rect.y * 6, spawn.rect.w * 6, spawn.rect.h * 3);
    spawn.slope.right = one_in(&chaos->dice, 6) ? spawn.rect.h : 0;
    spawn.parent = (unsigned int)roll(&chaos->dice, DUST, DUST + chaos->born);
    if (chaos->born < MAX_ID) {
        chaos->born++;
        EXPECT(VG3_spawn(chaos, chaos->world, &spawn));
    }
}

static void move_somehow(void *vgame, struct vg3_ofunc_object *objp)
{
    struct chaos *chaos = vgame;
    const struct vg3_rect speed = roll_rect(&chaos->dice, 5 * VGAG3_PIXEL, 4);
    struct vg3_motion motion = {speed.x, speed.y + VGAG3_PIXEL, .nudge = speed.w - 1};
    const unsigned int id = objp->instanceid;
    const int result = objp->oid[0] == 'l'       ? VG3_move_solid(chaos, objp, &motion)
                       : one_in(&chaos->dice, 3) ? VG3_move(chaos, objp, &motion)
                                                 : VG3_walk(chaos, objp, &motion);
    EXPECT(result >= 0 || (chaos->depth > 0 && VG3_errmsg(NULL, 0) == EBUSY));
    EXPECT_EQ(result == VGAG3_COLL_RETURN_DEAD, !VG3_ofunc_objlist_find_id(chaos->world, id));
}

static void interfere(struct chaos *chaos, unsigned int id)
{
    if (one_in(&chaos->dice, 2)) {
        id = (unsigned int)roll(&chaos->dice, DUST + 1, DUST + chaos->born);
    }
    struct vg3_ofunc_object *objp = id > DUST ? VG3_ofunc_objlist_find_id(chaos->world, id) : NULL;
    chaos->depth++;
    switch (objp && chaos->depth <= MAX_DEPTH ? roll(&chaos->dice, 0, 7) : 0) {
    case 0:
        add_random(chaos);
        break;
    case 1:
        VG3_free(chaos, objp);
        break;
    case 2:
        EXPECT(VG3_try_place(objp, roll_rect(&chaos->dice, 30, 12)) >= 0);
        break;
    case 3:
        EXPECT(VG3_escape(objp, 20) >= 0);
        break;
    case 4:
        EXPECT(VG3_drop_through(objp) >= 0);
        break;
    case 5:
        EXPECT_OK(VG3_set_slope(objp, (struct vg3_slope){roll(&chaos->dice, 0, 30), 0}));
        break;
    default:
        move_somehow(chaos, objp);
    }
    chaos->depth--;
}

static int collide(void *vgame, struct vg3_ofunc_object *objp1, struct vg3_ofunc_object *objp2,
                   struct vg3_coll_ret *collret)
{
    struct chaos *chaos = vgame;
    EXPECT(VG3_ofunc_objlist_find_id(chaos->world, objp1->instanceid) == objp1);
    EXPECT(VG3_ofunc_objlist_find_id(chaos->world, objp2->instanceid) == objp2);
    if (one_in(&chaos->dice, 10)) {
        interfere(chaos, one_in(&chaos->dice, 2) ? objp1->instanceid : objp2->instanceid);
    }
    const int answer = VG3_respond(collret, one_in(&chaos->dice, 8) ? VGAG3_ONE_WAY : VGAG3_PUSH);
    if (one_in(&chaos->dice, 30)) {
        interfere(chaos, (unsigned int)(DUST + chaos->born));
    }
    return answer;
}

static void on_event(void *vgame, const struct vg3_event *event, void *context)
{
    struct chaos *chaos = vgame;
    (void)context;
    if (one_in(&chaos->dice, 10)) {
        interfere(chaos, event->id1);
    }
}

static void expect_a_true_tree(struct vg3_ofunc *world)
{
    const struct vg3_filter solid = {.categories = SOLID};
    struct vg3_hit hits[MAX_ID];
    const int count = VG3_query_rect(VG3_tree(world), EVERYWHERE, &solid, hits, MAX_ID);
    EXPECT_EQ(count, VG3_query_all(world, &solid, NULL, 0));
    for (int i = 0; i < count; i++) {
        expect_rect(HERE, VG3_rect_of(VG3_ofunc_objlist_find_id(world, hits[i].id)), hits[i].rect);
        int overlapping = 0;
        for (int other = 0; other < count; other++) {
            overlapping += overlap(hits[i].rect, hits[other].rect);
        }
        EXPECT_EQ(VG3_query_rect(VG3_tree(world), hits[i].rect, &solid, NULL, 0), overlapping);
    }
}

static uint64_t play_chaos(struct dice dice, bool disturbed)
{
    static const struct vg3_ofunc_objfunc types[] = {
        {"hero", .state_size = 1, .f_run = move_somehow, .categories = SOLID, .movable = 1},
        {"crate", .state_size = 1, .f_run = move_somehow, .categories = SOLID, .movable = 1},
        {"lift", .state_size = 1, .f_run = move_somehow, .categories = SOLID},
        {"ledge", .state_size = 1, .f_run = move_somehow, .categories = SOLID},
        {"wall", .state_size = 1, .categories = SOLID},
        {"dust", .state_size = 1}};
    static const struct vg3_ofunc_objobjfunc pairs[] = {
        {"hero", "crate", collide, VGAG3_PUSH, 0},
        {"crate", "crate", NULL, VGAG3_PUSH, 0},
        {"hero", "lift", collide, VGAG3_SLIDE, 0},
        {"crate", "lift", collide, VGAG3_SLIDE, 0},
        {"hero", "wall", collide, VGAG3_CUSTOM, 0},
        {"crate", "wall", NULL, VGAG3_SLIDE, 0},
        {"hero", "ledge", collide, VGAG3_ONE_WAY, 0},
        {"lift", "wall", collide, VGAG3_STOP, 0},
        {"crate", "ledge", NULL, VGAG3_ONE_WAY, 0},
        {"hero", "hero", NULL, VGAG3_DESTROY_SECOND, 0}};
    static const struct vg3_subscription subscriptions[] = {{"hero", "crate", .f_event = on_event},
                                                            {"lift", "crate", .f_event = on_event},
                                                            {.f_event = on_event}};
    static const struct vg3_plugin game = {VGAG3_ABI, "chaos", VGAG3_TYPES(types),
                                           VGAG3_PAIRS(pairs), VGAG3_SUBSCRIPTIONS(subscriptions)};
    struct chaos chaos = {new_world(), .dice = dice};
    EXPECT_OK(VG3_plugin_add(chaos.world, &game));
    struct dice wind = dice;
    for (int i = 0; i < DUST; i++) {
        put(chaos.world, "dust", disturbed ? roll_rect(&wind, 40, 2) : RECT(0, 0, 0, 0));
    }
    for (int count = roll(&chaos.dice, 5, 30); count > 0; count--) {
        add_random(&chaos);
    }
    for (int step = 0; step < 8; step++) {
        if (disturbed && step % 3 == 2) {
            struct vg3_snapshot snapshot = snapshot_of(chaos.world);
            EXPECT_OK(VG3_restore(chaos.world, &chaos, snapshot.bytes, snapshot.size));
            VG3_snapshot_free(&snapshot);
        }
        run_steps(chaos.world, &chaos, 1);
        expect_a_true_tree(chaos.world);
    }
    VG3_ofunc_objlist_call_free(chaos.world, NULL, "dust");
    const uint64_t outcome = VG3_hash(chaos.world) ^ chaos.dice.state;
    end_world(chaos.world, &chaos);
    return outcome;
}

static void play_chaos_twice(struct dice *dice)
{
    EXPECT(play_chaos(*dice, false) == play_chaos(*dice, true));
}

TEST(callbacks_may_do_anything_during_walks_pushes_and_lifts)
{
    for_each_seed(100, play_chaos_twice);
}
