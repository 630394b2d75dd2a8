/* A game that has settled allocates nothing, and a long one does not grow. */
#include "../support/full-game.h"
#include "../support/mover.h"
#include "allocator.h"

#include <stdio.h>

enum { BALLS = 600 };

static void fly(void *vgame, struct vg3_ofunc_object *objp)
{
    EXPECT(VG3_move(vgame, objp, objp->ostruct) >= 0);
}

static void draw_nothing(void *vgame, struct vg3_ofunc_object *objp)
{
    (void)vgame;
    (void)objp;
}

static void count_event(void *vgame, const struct vg3_event *event, void *context)
{
    (void)vgame;
    (void)event;
    ++*(int *)context;
}

static void look_in_every_way(struct vg3_ofunc *world)
{
    struct vg3_quadtree *tree = VG3_tree(world);
    struct vg3_hit hits[BALLS];
    EXPECT(VG3_query_rect(tree, EVERYWHERE, NULL, hits, BALLS) > BALLS);
    EXPECT(VG3_query_point(tree, POINT(-5, 5), NULL, hits, BALLS) > 0);
    EXPECT(VG3_query_radius(tree, POINT(0, 0), 9000, NULL, hits, BALLS) > BALLS);
    EXPECT_EQ(VG3_query_nearest(tree, POINT(0, 0), NULL, hits, BALLS), BALLS);
    EXPECT(VG3_query_sweep(tree, RECT(0, 0, 50, 5000), POINT(500, 0), NULL, hits, BALLS) > 0);
}

TEST(a_steady_frame_allocates_nothing)
{
    struct vg3_ofunc *world = new_world();
    int events = 0;
    ADD_TYPE(world, "ball", .state_size = sizeof(struct vg3_motion), .f_run = fly,
             .f_draw = draw_nothing);
    ADD_TYPE(world, "wall", .state_size = 1);
    ADD_PAIR(world, "ball", "ball", .response = VGAG3_BOUNCE);
    ADD_PAIR(world, "ball", "wall", .response = VGAG3_BOUNCE);
    EXPECT(VG3_subscribe(world, &(struct vg3_subscription){"ball", "wall", 0, count_event,
                                                           .context = &events}) > 0);
    put(world, "wall", RECT(-10, 0, 10, 10 * BALLS));
    put(world, "wall", RECT(40, 0, 10, 10 * BALLS));
    /* Each ball has its own lane, so the game repeats itself. */
    for (int i = 0; i < BALLS; i++) {
        struct vg3_ofunc_object *ball = put(world, "ball", RECT(i % 30, 10 * i, 8, 8));
        *(struct vg3_motion *)ball->ostruct = (struct vg3_motion){.vx = 3 * VGAG3_PIXEL};
        ball->drawlevel = i % 5;
    }
    struct vg3_snapshot snapshot = {0};
    int64_t calls = 0;
    for (int frame = 0; frame < 100; frame++) {
        calls = frame == 50 ? heap.calls : calls;
        run_steps(world, NULL, 1);
        EXPECT_OK(VG3_ofunc_objlist_call_draw(world, NULL));
        look_in_every_way(world);
        EXPECT_OK(VG3_snapshot(world, &snapshot));
    }
    EXPECT_EQ(heap.calls, calls);
    EXPECT(events > BALLS);
    VG3_snapshot_free(&snapshot);
    end_world(world, NULL);
}

static void ignore_batch(const struct vg3_batch *batch, void *context)
{
    (void)batch;
    (void)context;
}

/* In each step one is spawned, with a parent, a component, a contact and timers that outlive it. */
TEST(a_million_steps_of_spawns_and_frees_keep_memory_level)
{
    enum { STEPS = 1000000 };
    struct mover scene = new_mover(RECT(0, 0, 4, 4), NULL, VGAG3_PASS);
    struct vg3_ofunc *world = scene.world;
    int events = 0;
    const int component = VG3_component(world, "heat", 4);
    EXPECT(VG3_subscribe(world, &(struct vg3_subscription){"ball", "wall", VGAG3_EVENT_LEAVE,
                                                           count_event, .context = &events}) > 0);
    int64_t early_bytes = 0;
    const int64_t before = heap.peak_bytes = heap.bytes;
    for (int step = 0; step < STEPS; step++) {
        struct vg3_ofunc_object *wall =
            VG3_spawn(NULL, world, &(struct vg3_spawn){"wall", {step * 8, 0, 4, 4}, .parent = 1});
        EXPECT(wall && VG3_free_after(wall, step % 3) == 0);
        if (step % 16 == 0) {
            scene.rect.x = step * 8;
            EXPECT(advance(&scene, 0) == VGAG3_COLL_RETURN_NOOP && VG3_attach(wall, component));
            EXPECT_OK(VG3_timer(world, wall->instanceid, 10 * STEPS, 0));
            EXPECT_OK(VG3_free_after(wall, 10 * STEPS));
            EXPECT_OK(VG3_each_with(world, &component, 1, ignore_batch, NULL));
        }
        run_steps(world, NULL, 1);
        early_bytes = step == STEPS / 100 ? heap.peak_bytes - before : early_bytes;
    }
    EXPECT_EQ(events, STEPS / 16);
    EXPECT_BETWEEN(heap.peak_bytes - before, 1, early_bytes + early_bytes / 4);
    end_world(world, NULL);
}

static int64_t peak_of_a_game(int population, int steps)
{
    const int64_t before = heap.peak_bytes = heap.bytes;
    play_full_game(1, population, steps);
    EXPECT_EQ(heap.bytes, before);
    return heap.peak_bytes - before;
}

TEST(a_games_memory_follows_its_size_and_not_its_length)
{
    const int64_t small = peak_of_a_game(40, 300);
    EXPECT_BETWEEN(peak_of_a_game(40, 3000), 1, 2 * small);
    const int64_t large = peak_of_a_game(2000, 20);
    EXPECT_BETWEEN(large, small, 15 * peak_of_a_game(200, 20));
    EXPECT_BETWEEN(large, small, 4 << 20);
}

TEST(the_memory_of_detached_components_and_zeroed_variables_comes_back)
{
    enum { INSTANCES = 500, KINDS = 20 };
    struct vg3_ofunc *world = new_world();
    struct dice dice = {1};
    char name[16];
    ADD_TYPE(world, .oid = "t");
    for (int at = 0; at < INSTANCES; at++) {
        (void)snprintf(name, sizeof name, "c%d", at % KINDS);
        EXPECT_EQ(VG3_component(world, name, 1000), at % KINDS);
        put(world, "t", RECT(at, 0, 1, 1));
    }
    struct vg3_snapshot before = snapshot_of(world);
    const uint64_t hash = VG3_hash(world);
    const int64_t bytes = heap.bytes;
    for (int is_undoing = 0; is_undoing <= 1; is_undoing++) {
        for (int at = 0; at < INSTANCES * KINDS; at++) {
            struct vg3_ofunc_object *objp =
                VG3_ofunc_objlist_find_id(world, (unsigned int)(1 + at % INSTANCES));
            (void)snprintf(name, sizeof name, "v%d", at);
            EXPECT_OK(VG3_var_set(world, name, !is_undoing));
            EXPECT(is_undoing ? VG3_detach(objp, at / INSTANCES) == 0
                              : one_in(&dice, 2) || VG3_attach(objp, at / INSTANCES));
        }
    }
    EXPECT(VG3_hash(world) == hash);
    EXPECT_BETWEEN(heap.bytes - bytes, 0, (heap.peak_bytes - bytes) / 50);
    struct vg3_snapshot after = snapshot_of(world);
    EXPECT_BETWEEN(after.size - before.size, 0, 700);
    VG3_snapshot_free(&before);
    VG3_snapshot_free(&after);
    end_world(world, NULL);
}
