/* Walks, pushes and lifts whose callbacks do anything at all. No model says where things end up,
 * but the tree must stay consistent, and neither a restore nor unpaired fillers that split the
 * tree's cells may change anything. */
#include "support/fixture.h"

enum { MAX_ID = 90, MAX_DEPTH = 3, FILLERS = 300, SOLID = 1 };

static const char *const names[] = {"hero", "crate", "crate", "lift", "wall", "ledge"};

struct game {
    struct vg3_ofunc *world;
    struct dice dice;
    int spawned, depth;
};

static void add_random(struct game *game)
{
    struct vg3_spawn spawn = {.oid = names[roll(&game->dice, 0, COUNT(names) - 1)]};
    spawn.rect = roll_rect(&game->dice, 5, 4);
    spawn.rect = RECT(spawn.rect.x * 6, spawn.rect.y * 6, spawn.rect.w * 6, spawn.rect.h * 3);
    spawn.slope.right = one_in(&game->dice, 6) ? spawn.rect.h : 0;
    spawn.parent = (unsigned int)roll(&game->dice, FILLERS, FILLERS + game->spawned);
    if (game->spawned < MAX_ID) {
        game->spawned++;
        EXPECT(VG3_spawn(game, game->world, &spawn));
    }
}

static void move_somehow(void *vgame, struct vg3_ofunc_object *objp)
{
    struct game *game = vgame;
    const struct vg3_rect speed = roll_rect(&game->dice, 5 * VGAG3_PIXEL, 4);
    struct vg3_motion motion = {speed.x, speed.y + VGAG3_PIXEL, .nudge = speed.w - 1};
    const unsigned int id = objp->instanceid;
    const int result = objp->oid[0] == 'l'      ? VG3_move_solid(game, objp, &motion)
                       : one_in(&game->dice, 3) ? VG3_move(game, objp, &motion)
                                                : VG3_walk(game, objp, &motion);
    EXPECT(result >= 0 || (game->depth > 0 && VG3_errmsg(NULL, 0) == EBUSY));
    EXPECT_EQ(result == VGAG3_COLL_RETURN_DEAD, !VG3_ofunc_objlist_find_id(game->world, id));
}

static void random_action(struct game *game, unsigned int id)
{
    if (one_in(&game->dice, 2)) {
        id = (unsigned int)roll(&game->dice, FILLERS + 1, FILLERS + game->spawned);
    }
    struct vg3_ofunc_object *objp =
        id > FILLERS ? VG3_ofunc_objlist_find_id(game->world, id) : NULL;
    game->depth++;
    switch (objp && game->depth <= MAX_DEPTH ? roll(&game->dice, 0, 7) : 0) {
    case 0:
        add_random(game);
        break;
    case 1:
        VG3_free(game, objp);
        break;
    case 2:
        EXPECT(VG3_try_place(objp, roll_rect(&game->dice, 30, 12)) >= 0);
        break;
    case 3:
        EXPECT(VG3_escape(objp, 20) >= 0);
        break;
    case 4:
        EXPECT(VG3_drop_through(objp) >= 0);
        break;
    case 5:
        EXPECT_OK(VG3_set_slope(objp, (struct vg3_slope){roll(&game->dice, 0, 30), 0}));
        break;
    default:
        move_somehow(game, objp);
    }
    game->depth--;
}

static int collide(void *vgame, struct vg3_ofunc_object *objp1, struct vg3_ofunc_object *objp2,
                   struct vg3_coll_ret *collret)
{
    struct game *game = vgame;
    EXPECT(VG3_ofunc_objlist_find_id(game->world, objp1->instanceid) == objp1);
    EXPECT(VG3_ofunc_objlist_find_id(game->world, objp2->instanceid) == objp2);
    if (one_in(&game->dice, 10)) {
        random_action(game, one_in(&game->dice, 2) ? objp1->instanceid : objp2->instanceid);
    }
    const int answer = VG3_respond(collret, one_in(&game->dice, 8) ? VGAG3_ONE_WAY : VGAG3_PUSH);
    if (one_in(&game->dice, 30)) {
        random_action(game, (unsigned int)(FILLERS + game->spawned));
    }
    return answer;
}

static void on_event(void *vgame, const struct vg3_event *event, void *context)
{
    struct game *game = vgame;
    (void)context;
    if (one_in(&game->dice, 10)) {
        random_action(game, event->id1);
    }
}

static void expect_a_consistent_tree(struct vg3_ofunc *world)
{
    const struct vg3_filter solid = {.categories = SOLID, .by_rect = 1};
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

static uint64_t play(struct dice dice, bool with_restores_and_fillers)
{
    static const struct vg3_ofunc_objfunc types[] = {
        {"hero", .state_size = 1, .f_run = move_somehow, .categories = SOLID, .movable = 1},
        {"crate", .state_size = 1, .f_run = move_somehow, .categories = SOLID, .movable = 1},
        {"lift", .state_size = 1, .f_run = move_somehow, .categories = SOLID},
        {"ledge", .state_size = 1, .f_run = move_somehow, .categories = SOLID},
        {"wall", .state_size = 1, .categories = SOLID},
        {"filler", .state_size = 1}};
    static const struct vg3_ofunc_objobjfunc pairs[] = {
        {"hero", "crate", collide, VGAG3_PUSH, .ordered = 0},
        {"crate", "crate", NULL, VGAG3_PUSH, .ordered = 0},
        {"hero", "lift", collide, VGAG3_SLIDE, .ordered = 0},
        {"crate", "lift", collide, VGAG3_SLIDE, .ordered = 0},
        {"hero", "wall", collide, VGAG3_CUSTOM, .ordered = 0},
        {"crate", "wall", NULL, VGAG3_SLIDE, .ordered = 0},
        {"hero", "ledge", collide, VGAG3_ONE_WAY, .ordered = 0},
        {"lift", "wall", collide, VGAG3_STOP, .ordered = 0},
        {"crate", "ledge", NULL, VGAG3_ONE_WAY, .ordered = 0},
        {"hero", "hero", NULL, VGAG3_DESTROY_SECOND, .ordered = 0}};
    static const struct vg3_subscription subscriptions[] = {{"hero", "crate", .f_event = on_event},
                                                            {"lift", "crate", .f_event = on_event},
                                                            {.f_event = on_event}};
    static const struct vg3_plugin plugin = {VGAG3_ABI, "random_callbacks", VGAG3_TYPES(types),
                                             VGAG3_PAIRS(pairs),
                                             VGAG3_SUBSCRIPTIONS(subscriptions)};
    struct game game = {new_world(), .dice = dice};
    EXPECT_OK(VG3_plugin_add(game.world, &plugin));
    struct dice filler_dice = dice;
    for (int i = 0; i < FILLERS; i++) {
        put(game.world, "filler",
            with_restores_and_fillers ? roll_rect(&filler_dice, 40, 2) : RECT(0, 0, 0, 0));
    }
    for (int count = roll(&game.dice, 5, 30); count > 0; count--) {
        add_random(&game);
    }
    for (int step = 0; step < 8; step++) {
        if (with_restores_and_fillers && step % 3 == 2) {
            struct vg3_snapshot snapshot = snapshot_of(game.world);
            EXPECT_OK(VG3_restore(game.world, &game, snapshot.bytes, snapshot.size));
            VG3_snapshot_free(&snapshot);
        }
        run_steps(game.world, &game, 1);
        expect_a_consistent_tree(game.world);
    }
    VG3_ofunc_objlist_call_free(game.world, NULL, "filler");
    const uint64_t outcome = VG3_hash(game.world) ^ game.dice.state;
    end_world(game.world, &game);
    return outcome;
}

static void play_twice(struct dice *dice)
{
    EXPECT(play(*dice, false) == play(*dice, true));
}

TEST(callbacks_may_do_anything_during_walks_pushes_and_lifts)
{
    for_each_seed(100, play_twice);
}
