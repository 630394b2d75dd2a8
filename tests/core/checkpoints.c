/* A checkpoint brings back what a snapshot would, although it does not look at what is asleep. */
#include "support/fixture.h"

#include <stdlib.h>
#include <string.h>

enum { WALLS = 1500, COLUMNS = 50, PITCH = 20, STEPS = 170, TAGS = 7, WALL_BYTES = 48 };

struct wall {
    int32_t color;
};

struct yard {
    struct vg3_ofunc *world;
    struct vg3_quadtree *trees[2]; /* besides the main one */
    struct dice *dice;
    int paint, heat, tags[TAGS];
};

static struct vg3_rect place_of(int number)
{
    return RECT(number % COLUMNS * PITCH, number / COLUMNS * PITCH, 8, 8);
}

static struct vg3_rect any_place(const struct yard *yard)
{
    return place_of(roll(yard->dice, 0, WALLS - 1));
}

static unsigned int any_id(const struct yard *yard)
{
    return (unsigned int)roll(yard->dice, 1, WALLS + 100);
}

static bool is_wall(const struct vg3_ofunc_object *objp)
{
    return objp && strstr(objp->oid, "wall");
}

/* Does one of the things that a game can do with a pointer. */
static void change(struct yard *yard, struct vg3_ofunc_object *objp)
{
    if (!is_wall(objp)) {
        return;
    }
    const int value = roll(yard->dice, 0, 3); /* so that some changes are undone */
    const int tag = yard->tags[roll(yard->dice, 0, TAGS - 1)];
    switch (roll(yard->dice, 0, 11)) {
    case 0:
        objp->drawlevel = value;
        break;
    case 1:
        objp->subid = (unsigned short)value;
        break;
    case 2:
        EXPECT_OK(VG3_place(objp, any_place(yard)));
        break;
    case 3:
        EXPECT_OK(VG3_set_slope(objp, (struct vg3_slope){value, 0}));
        break;
    case 4:
        *(int32_t *)VG3_attach(objp, yard->paint) = value;
        break;
    case 5:
        EXPECT_OK(VG3_detach(objp, yard->paint));
        break;
    case 6:
        EXPECT(VG3_attach(objp, tag));
        break;
    case 7:
        VG3_coll_q_remove(VG3_tree(yard->world), objp);
        break;
    case 8:
        EXPECT_OK(VG3_free_after(objp, 40 * value));
        break;
    case 9:
        EXPECT_OK(VG3_timer(yard->world, objp->instanceid, 40 * value, 0));
        break;
    default:
        ((struct wall *)objp->ostruct)->color = value;
    }
}

static int change_struck(void *yard, struct vg3_ofunc_object *ball, struct vg3_ofunc_object *wall,
                         struct vg3_coll_ret *collret)
{
    (void)ball;
    change(yard, wall);
    return VG3_respond(collret, VGAG3_BOUNCE);
}

static void change_met(void *yard, const struct vg3_event *event, void *context)
{
    (void)context;
    change(yard, event->objp2);
}

static void change_told(void *yard, struct vg3_ofunc_object *objp, const struct vg3_event *event)
{
    (void)event;
    change(yard, objp);
}

static void change_drawn(void *context, struct vg3_ofunc_object *objp)
{
    struct yard *yard = context;
    if (one_in(yard->dice, 100)) {
        change(yard, objp);
    }
}

static void recolor(void *yard, struct vg3_ofunc_object *objp)
{
    (void)yard;
    ((struct wall *)objp->ostruct)->color++;
}

static void warm(const struct vg3_batch *batch, void *context)
{
    (void)context;
    for (size_t at = 0; at < batch->count; at++) {
        ((unsigned char *)batch->columns[0])[at]++;
    }
}

static const struct vg3_ofunc_objfunc wall_types[] = {
    {"wall", .state_size = sizeof(struct wall), .f_event = change_told, .f_draw = change_drawn},
    {"wall", .state_size = sizeof(struct wall), .f_run = recolor},
};
static const struct vg3_plugin wall_plugins[] = {
    {VGAG3_ABI, "walls", &wall_types[0], .type_count = 1},
    {VGAG3_ABI, "walls", &wall_types[1], .type_count = 1},
};

static void add_ball(struct yard *yard, const char *oid)
{
    struct vg3_rect rect = any_place(yard);
    rect.x += PITCH / 2;
    struct vg3_motion *motion = put(yard->world, oid, rect)->ostruct;
    motion->vx = roll(yard->dice, -4000, 4000);
    motion->vy = roll(yard->dice, -4000, 4000);
}

static const char *const balls[] = {"ball", "ghost", "shot", "pusher", "shover"};

static void fill_yard(struct yard *yard)
{
    for (int number = 0; number < WALLS; number++) {
        const char *oid = number % 50 == 1 ? "crate" : number % 50 == 2 ? "soft wall" : "wall";
        struct vg3_ofunc_object *objp = put(yard->world, oid, place_of(number));
        EXPECT(number % 3 || VG3_attach(objp, yard->paint));
        EXPECT(number % 99 || VG3_attach(objp, yard->heat));
        if (number % 77 == 0 && yard->trees[1]) {
            enter(yard->trees[1], objp, place_of(number));
        }
        if (number % 75 == 0) {
            add_ball(yard, balls[number / 75 % COUNT(balls)]);
            EXPECT(number % 300 || VG3_attach_to(objp, objp->instanceid + 1, POINT(9, 9)) == 0);
        }
    }
}

static void open_yard(struct yard *yard, struct dice *dice)
{
    struct vg3_ofunc *world = new_world();
    *yard = (struct yard){world, .dice = dice};
    EXPECT_OK(VG3_plugin_add(world, &wall_plugins[0]));
    ADD_TYPE(world, "soft wall", .state_size = sizeof(struct wall), .f_free = recolor);
    ADD_TYPE(world, "crate", .state_size = 4, .movable = 1);
    for (int i = 0; i < COUNT(balls); i++) {
        struct vg3_ofunc_objfunc type = {.state_size = sizeof(struct vg3_motion),
                                         .moves = VGAG3_MOVES};
        set_name(type.oid, balls[i]);
        EXPECT_OK(VG3_ofunc_add_objfunc(world, &type));
    }
    ADD_PAIR(world, "ball", "wall", .f_collision = change_struck);
    ADD_PAIR(world, "shot", "wall", .response = VGAG3_DESTROY_SECOND);
    ADD_PAIR(world, "shot", "soft wall", .response = VGAG3_DESTROY_SECOND);
    ADD_PAIR(world, "pusher", "crate", .response = VGAG3_PUSH);
    EXPECT(VG3_subscribe(world,
                         &(struct vg3_subscription){"ghost", "wall", .f_event = change_met}) > 0);
    EXPECT(VG3_tree(world));
    for (int i = 0; i < COUNT(yard->trees); i++) {
        EXPECT_OK(VG3_tree_join(world, yard->trees[i] = VG3_coll_q_new(NULL, 0, 0)));
    }
    /* Their order by name is not that of their numbers. */
    yard->paint = VG3_component(world, "paint", sizeof(int32_t));
    yard->heat = VG3_component(world, "heat", 1);
    for (int i = 0; i < TAGS; i++) {
        yard->tags[i] = VG3_component(world, (char[]){(char)('z' - i), 0}, 0);
    }
    /* The first table stays empty, so dropping it renumbers all. */
    struct vg3_ofunc_object *first = put(world, "wall", place_of(0));
    EXPECT(VG3_attach(first, VG3_component(world, "unused", 0)));
    VG3_free(yard, first);
    fill_yard(yard);
}

static void close_yard(struct yard *yard)
{
    end_world(yard->world, yard);
    VG3_coll_q_free(yard->trees[0]);
    VG3_coll_q_free(yard->trees[1]);
}

static void change_found(struct yard *yard)
{
    struct vg3_coll *found = NULL;
    const struct vg3_rect place = any_place(yard);
    const int count = VG3_coll_q_find(VG3_tree(yard->world), &place, NULL, &found);
    change(yard, count > 0 ? found[0].optr : NULL);
    free(found);
}

/* Leaves many empty tables, so that they are dropped and the others renumbered. */
static void try_all_tags(struct yard *yard)
{
    struct vg3_ofunc_object *objp = put(yard->world, "wall", any_place(yard));
    for (int turn = 1; turn < 1 << TAGS; turn++) {
        const int tag = yard->tags[__builtin_ctz((unsigned int)turn)];
        EXPECT(VG3_component_of(objp, tag) ? VG3_detach(objp, tag) == 0 : !!VG3_attach(objp, tag));
    }
}

static void play_a_step(struct yard *yard)
{
    change(yard, VG3_ofunc_objlist_find_id(yard->world, any_id(yard)));
    change_found(yard);
    if (one_in(yard->dice, 3)) {
        change(yard, put(yard->world, "wall", any_place(yard)));
    }
    if (one_in(yard->dice, 10)) {
        VG3_free(yard, VG3_ofunc_objlist_find_id(yard->world, any_id(yard)));
        add_ball(yard, balls[roll(yard->dice, 0, COUNT(balls) - 1)]);
    }
    run_steps(yard->world, yard, 1);
}

/* Each touches many at once. A game has one of them, as it hides what another has missed. */
enum upheaval {
    NOTHING,
    DRAW_ALL,
    ITERATE,
    RENUMBER_TABLES,
    FREE_A_TREE,
    BECOME_A_CROWD,
    RELOAD,
    RESIZE_A_COMPONENT,
    FREE_MANY,
    NEW_LEVEL,
    UPHEAVALS
};

static void upheave(struct yard *yard, enum upheaval upheaval, bool is_first)
{
    struct vg3_ofunc *world = yard->world;
    if (upheaval == DRAW_ALL) {
        EXPECT_OK(VG3_ofunc_objlist_call_draw(world, yard));
    } else if (upheaval == ITERATE) {
        EXPECT_OK(VG3_each_with(world, &yard->heat, 1, warm, NULL));
    } else if (upheaval == RENUMBER_TABLES) {
        try_all_tags(yard);
    } else if (upheaval == FREE_A_TREE && is_first) {
        VG3_coll_q_free(yard->trees[0]);
        EXPECT_OK(VG3_tree_join(world, yard->trees[0] = VG3_coll_q_new(NULL, 0, 0)));
    } else if (upheaval == BECOME_A_CROWD && is_first) {
        ADD_PAIR(world, "shover", "soft wall", .response = VGAG3_CROWD);
        for (int number = 2; number < WALLS; number += 50) {
            put(world, "shover", place_of(number));
        }
    } else if (upheaval == RELOAD && is_first) {
        EXPECT_OK(VG3_plugin_replace(world, yard, &wall_plugins[0], &wall_plugins[1], NULL));
    } else if (upheaval == RESIZE_A_COMPONENT && !is_first) {
        EXPECT_EQ(VG3_component(world, "heat", 2), yard->heat);
    } else if (upheaval == RESIZE_A_COMPONENT) {
        EXPECT_OK(VG3_plugin_replace(world, yard, &wall_plugins[0], &wall_plugins[0], NULL));
    } else if (upheaval == FREE_MANY) {
        for (int i = 0; i < 200; i++) {
            VG3_free(yard, VG3_ofunc_objlist_find_id(world, any_id(yard)));
        }
    } else if (upheaval == NEW_LEVEL) {
        VG3_ofunc_objlist_call_free(world, yard, NULL);
        fill_yard(yard);
    }
}

struct moment {
    struct vg3_checkpoint *checkpoint;
    struct vg3_snapshot snapshot;
};

static struct moment moment_of(struct vg3_ofunc *world)
{
    struct vg3_checkpoint *checkpoint = VG3_checkpoint(world, NULL);
    EXPECT(checkpoint);
    return (struct moment){checkpoint, snapshot_of(world)};
}

static void forget(struct moment *moment)
{
    VG3_checkpoint_free(moment->checkpoint);
    VG3_snapshot_free(&moment->snapshot);
}

/* The world must be as the moment's snapshot would make it, whose code may have changed since. */
static void expect_as_restored(struct yard *yard, const struct moment *moment)
{
    struct vg3_snapshot got = snapshot_of(yard->world);
    struct vg3_snapshot expected = moment->snapshot;
    struct vg3_snapshot converted = {0};
    if (got.size != expected.size) {
        EXPECT_OK(VG3_restore(yard->world, yard, expected.bytes, expected.size));
        expected = converted = snapshot_of(yard->world);
    }
    EXPECT(got.size == expected.size && memcmp(got.bytes, expected.bytes, got.size) == 0);
    VG3_snapshot_free(&got);
    VG3_snapshot_free(&converted);
}

static void roll_back_to(struct yard *yard, const struct moment *moment)
{
    EXPECT_OK(VG3_roll_back(yard->world, yard, moment->checkpoint));
    expect_as_restored(yard, moment);
}

static void play_and_roll_back(struct dice *dice)
{
    static int games;
    const enum upheaval upheaval = games++ % UPHEAVALS;
    struct yard yard;
    struct moment moments[STEPS];
    open_yard(&yard, dice);
    const int first = roll(dice, 3, 20);
    const int jump = roll(dice, first + 100, STEPS - 20);
    for (int step = 0; step < STEPS; step++) {
        moments[step] = moment_of(yard.world);
        EXPECT(step != first ||
               VG3_checkpoint_size(moments[step].checkpoint) < moments[step].snapshot.size / 2);
        if (step == first || step == first + 70) {
            upheave(&yard, upheaval, step == first);
        }
        const struct moment *earlier = &moments[roll(dice, 0, step)];
        if (step == jump && one_in(dice, 2)) {
            roll_back_to(&yard, earlier);
        } else if (step == jump) {
            EXPECT_OK(
                VG3_restore(yard.world, &yard, earlier->snapshot.bytes, earlier->snapshot.size));
        }
        play_a_step(&yard);
    }
    for (int step = STEPS - 1; step >= 0; step--) {
        roll_back_to(&yard, &moments[step]);
    }
    close_yard(&yard);
    for (int step = 0; step < STEPS; step++) {
        forget(&moments[step]);
    }
}

TEST(a_checkpoint_is_exact_however_walls_are_changed_freed_and_spawned)
{
    for_each_seed(UPHEAVALS, play_and_roll_back);
}

static struct vg3_ofunc *world_of_walls(int count)
{
    struct vg3_ofunc *world = new_world();
    ADD_TYPE(world, "wall", .state_size = sizeof(struct wall));
    for (int number = 0; number < count; number++) {
        put(world, "wall", place_of(number));
    }
    return world;
}

static size_t size_of_next(struct vg3_ofunc *world)
{
    struct vg3_checkpoint *one = VG3_checkpoint(world, NULL);
    struct vg3_checkpoint *next = VG3_checkpoint(world, NULL);
    const size_t size = VG3_checkpoint_size(next);
    VG3_checkpoint_free(one);
    EXPECT(VG3_checkpoint_size(next) > (size_t)WALLS * WALL_BYTES);
    VG3_checkpoint_free(next);
    return size;
}

TEST(checkpoints_share_the_walls_even_after_all_have_changed)
{
    enum { MANY = 5000 }; /* more than can be noted as they wake */
    struct vg3_ofunc *world = world_of_walls(MANY);
    EXPECT_BETWEEN(size_of_next(world), 1, 500);
    struct vg3_checkpoint *before = VG3_checkpoint(world, NULL);
    const uint64_t hash_before = VG3_hash(world);
    for (unsigned int id = 1; id <= MANY; id++) {
        recolor(NULL, VG3_ofunc_objlist_find_id(world, id));
    }
    struct vg3_checkpoint *after = VG3_checkpoint(world, NULL);
    const uint64_t hash_after = VG3_hash(world);
    EXPECT(VG3_checkpoint_size(after) > (size_t)MANY * WALL_BYTES);
    struct vg3_checkpoint *latest = NULL;
    for (int i = 0; i < 20; i++) {
        EXPECT((latest = VG3_checkpoint(world, latest)));
    }
    VG3_checkpoint_free(latest);
    EXPECT_BETWEEN(size_of_next(world), 1, 500);
    EXPECT_OK(VG3_roll_back(world, NULL, after));
    EXPECT(VG3_hash(world) == hash_after);
    EXPECT_OK(VG3_roll_back(world, NULL, before));
    EXPECT(VG3_hash(world) == hash_before);
    VG3_checkpoint_free(before);
    VG3_checkpoint_free(after);
    EXPECT_BETWEEN(size_of_next(world), 1, 500);
    end_world(world, NULL);
}

TEST(an_id_that_a_restore_has_set_free_is_kept_as_the_new_instance)
{
    struct vg3_ofunc *world = world_of_walls(WALLS);
    struct vg3_snapshot earlier = snapshot_of(world);
    put(world, "wall", place_of(0));
    put(world, "wall", place_of(1));
    VG3_checkpoint_free(VG3_checkpoint(world, NULL));
    EXPECT_OK(VG3_restore(world, NULL, earlier.bytes, earlier.size));
    VG3_checkpoint_free(VG3_checkpoint(world, NULL));
    put(world, "wall", place_of(2));
    struct vg3_checkpoint *checkpoint = VG3_checkpoint(world, NULL);
    const uint64_t hash = VG3_hash(world);
    EXPECT_OK(VG3_roll_back(world, NULL, checkpoint));
    EXPECT(VG3_hash(world) == hash);
    VG3_checkpoint_free(checkpoint);
    VG3_snapshot_free(&earlier);
    end_world(world, NULL);
}

/* A wall is changed through an old pointer, and then left alone or removed. */
static void keep_a_pointer(struct dice *dice)
{
    enum { LENGTH = 40, MOST_REFUSED = 8 };
    struct vg3_ofunc *world = world_of_walls(WALLS);
    const unsigned int id = (unsigned int)roll(dice, 1, WALLS);
    struct vg3_ofunc_object *kept = VG3_ofunc_objlist_find_id(world, id);
    const int changed_at = roll(dice, 0, LENGTH - 1);
    const int ended_at = changed_at + roll(dice, 0, 12);
    struct vg3_checkpoint *checkpoints[LENGTH];
    uint64_t hashes[LENGTH];
    for (int step = 0; step < LENGTH; step++) {
        checkpoints[step] = VG3_checkpoint(world, NULL);
        hashes[step] = VG3_hash(world);
        if (step >= changed_at && step <= ended_at) {
            recolor(NULL, kept);
        }
        if (step == ended_at && one_in(dice, 2)) {
            VG3_ofunc_objlist_remove(world, kept);
        }
    }
    int refused = 0;
    for (int step = LENGTH - 1; step >= 0; step--) {
        if (VG3_roll_back(world, NULL, checkpoints[step]) == 0) {
            EXPECT(VG3_hash(world) == hashes[step]);
        } else {
            EXPECT(step > 0 && VG3_errmsg(NULL, 0) == EILSEQ);
            refused++;
        }
        VG3_checkpoint_free(checkpoints[step]);
    }
    EXPECT_BETWEEN(refused, 0, MOST_REFUSED);
    end_world(world, NULL);
}

TEST(a_change_through_a_kept_pointer_costs_a_few_checkpoints_and_spoils_none)
{
    for_each_seed(12, keep_a_pointer);
}

static void find_a_changed_wall(struct dice *dice)
{
    enum { PERIOD = 16 };
    struct vg3_ofunc *worlds[] = {world_of_walls(3000), world_of_walls(3000)};
    const unsigned int id = (unsigned int)roll(dice, 1, 3000);
    VG3_ofunc_objlist_find_id(worlds[1], id)->subid = 1;
    int noticed = 0;
    for (int step = 0; step < PERIOD; step++) {
        struct vg3_digest digest;
        char text[100] = "";
        EXPECT_OK(VG3_quick_digest(worlds[0], &digest));
        EXPECT_OK(VG3_digest_check(worlds[0], &digest, NULL, 0));
        noticed += VG3_digest_check(worlds[1], &digest, text, sizeof text);
        EXPECT(!*text || strtoul(text + strlen("wall "), NULL, 10) == id);
        run_steps(worlds[0], NULL, 1);
        run_steps(worlds[1], NULL, 1);
    }
    EXPECT_EQ(noticed, 1);
    end_world(worlds[0], NULL);
    end_world(worlds[1], NULL);
}

TEST(quick_digests_take_each_wall_in_its_turn)
{
    for_each_seed(10, find_a_changed_wall);
}

TEST(a_quick_digest_has_all_of_a_type_that_is_few_or_runs)
{
    struct vg3_ofunc *world = world_of_walls(1024);
    ADD_TYPE(world, "runner", .state_size = sizeof(struct wall), .f_run = recolor);
    ADD_TYPE(world, "rock", .state_size = 4);
    for (int number = 0; number < 2000; number++) {
        put(world, "runner", place_of(number));
    }
    struct vg3_digest quick;
    struct vg3_digest whole;
    EXPECT_OK(VG3_quick_digest(world, &quick));
    EXPECT_OK(VG3_digest(world, &whole));
    EXPECT(quick.hash == whole.hash);
    for (int number = 0; number < 2000; number++) {
        put(world, "rock", place_of(number));
    }
    for (unsigned int id = 1; id <= 3024; id += 97) {
        EXPECT_OK(VG3_quick_digest(world, &quick));
        VG3_ofunc_objlist_find_id(world, id)->subid = 1;
        EXPECT_EQ(VG3_digest_check(world, &quick, NULL, 0), 1);
    }
    end_world(world, NULL);
}
