/* Searches among crowds and piles, which get an index of their own and lose it again. */
#include "core/space/layer.h"
#include "memory/allocator.h"
#include "model/search.h"

#include <string.h>

enum { MOST_THINGS = 700, CROWD = 1 << 0, TARGET = 1 << 1, ODD = 1 << 2 };

static const char *const names[] = {"bee", "ant", "flower", "hive", "late"};

static struct vg3_ofunc *meadow(void)
{
    static const uint32_t categories[] = {CROWD, CROWD | ODD, TARGET, TARGET | ODD, TARGET};
    struct vg3_ofunc *world = new_world();
    for (int i = 0; i < COUNT(names); i++) {
        struct vg3_ofunc_objfunc type = {.state_size = sizeof(struct vg3_motion),
                                         .categories = categories[i]};
        set_name(type.oid, names[i]);
        EXPECT_OK(VG3_ofunc_add_objfunc(world, &type));
    }
    return world;
}

static int indexes_in_use(struct vg3_ofunc *world, bool of_movers)
{
    int count = 0;
    for (const struct selection *selection = VG3_tree(world)->ever_indexed; selection;
         selection = selection->next_ever_indexed) {
        count += selection->state != NOT_INDEXED && (selection->mover != NULL) == of_movers;
    }
    return count;
}

struct scene {
    struct vg3_ofunc *world;
    struct dice *dice;
    int extent, count;
    struct known_entry things[MOST_THINGS];
};

static void add_thing(struct scene *scene, int last_type)
{
    struct dice *dice = scene->dice;
    const int type = one_in(dice, 8) ? roll(dice, 2, last_type) : roll(dice, 0, 1);
    const struct vg3_rect rect =
        one_in(dice, 3) ? RECT(3, 3, 8, 8)
                        : roll_rect(dice, scene->extent, one_in(dice, 30) ? 3 * scene->extent : 9);
    struct vg3_ofunc_object *objp = put(scene->world, names[type], rect);
    if (rect.w < 20 && rect.h < 20 && one_in(dice, 10)) {
        EXPECT_OK(VG3_set_slope(objp, (struct vg3_slope){0, rect.h}));
    }
    scene->things[scene->count++] = (struct known_entry){objp, rect};
}

static void change_a_thing(struct scene *scene, int last_type)
{
    struct dice *dice = scene->dice;
    const int which = roll(dice, 0, scene->count - 1);
    struct known_entry *thing = &scene->things[which];
    struct vg3_ofunc_object *objp = (struct vg3_ofunc_object *)thing->objp;
    if (one_in(dice, 4)) {
        VG3_free(NULL, objp);
        memmove(thing, thing + 1, (size_t)(--scene->count - which) * sizeof *thing);
        add_thing(scene, last_type);
    } else if (one_in(dice, 4)) {
        thing->rect = roll_rect(dice, scene->extent, 9);
        EXPECT_OK(VG3_place(objp, thing->rect));
    } else {
        struct vg3_motion motion = {.vx = roll(dice, -3, 3) * VGAG3_PIXEL};
        motion.vy = roll(dice, -3, 3) * VGAG3_PIXEL;
        EXPECT_EQ(VG3_move(NULL, objp, &motion), VGAG3_COLL_RETURN_NOOP);
        thing->rect.x += motion.vx / VGAG3_PIXEL;
        thing->rect.y += motion.vy / VGAG3_PIXEL;
    }
}

static void ask_often(struct scene *scene, const struct vg3_filter *filter)
{
    for (int i = 0; i < 300; i++) {
        struct vg3_hit hit;
        EXPECT(VG3_query_nearest(VG3_tree(scene->world), POINT(5, 5), filter, &hit, 1) >= 0);
    }
}

static void query_a_changing_crowd(struct dice *dice)
{
    static const struct vg3_filter filters[] = {{0},
                                                {.oid = "flower"},
                                                {.oid = "bee"},
                                                {.categories = TARGET},
                                                {.categories = TARGET | 1 << 9},
                                                {.categories = ODD, .by_rect = 1}};
    struct scene scene = {meadow(), dice, .extent = roll(dice, 2, 150)};
    while (scene.count < MOST_THINGS) {
        add_thing(&scene, 3);
    }
    const struct view view = {VG3_tree(scene.world), scene.things, scene.count};
    for (int round = 0; round < 3; round++) {
        for (int i = 0; i < COUNT(filters); i++) {
            ask_often(&scene, &filters[i]);
        }
        EXPECT(indexes_in_use(scene.world, false) >= COUNT(filters) - 1);
        for (int i = 0; i < 50; i++) {
            for (int change = 0; change < 5; change++) {
                change_a_thing(&scene, 4);
            }
            struct vg3_filter filter = filters[i % COUNT(filters)];
            filter.except = scene.things[roll(dice, 0, 3)].objp->instanceid;
            check_any_query(view, dice, roll_rect(dice, scene.extent, 12), 40, &filter);
        }
        /* With so many changes and no query, an index is not worth keeping. */
        for (int i = 0; round == 1 && indexes_in_use(scene.world, false) > 0; i++) {
            EXPECT(i < 1000 * MOST_THINGS);
            change_a_thing(&scene, 4);
        }
    }
    end_world(scene.world, NULL);
}

TEST(queries_through_an_index_agree_with_brute_force)
{
    for_each_seed(8, query_a_changing_crowd);
}

TEST(an_index_goes_when_the_crowd_has_gone_and_needs_no_new_memory_to_come_back)
{
    struct scene scene = {.world = meadow()};
    const struct vg3_filter targets = {.categories = TARGET};
    for (int i = 0; i < 20; i++) {
        put(scene.world, "flower", RECT(400 * i, 0, 8, 8));
    }
    for (int wave = 0; wave < 2; wave++) {
        struct vg3_ofunc_object *bees[200];
        for (int i = 0; i < COUNT(bees); i++) {
            bees[i] = put(scene.world, "bee", RECT(3, 3, 8, 8));
        }
        const int64_t calls = heap.calls;
        ask_often(&scene, &targets);
        EXPECT_EQ(indexes_in_use(scene.world, false), 1);
        EXPECT(wave == 0 || heap.calls == calls);
        for (int i = 0; i < COUNT(bees); i++) {
            VG3_free(NULL, bees[i]);
        }
        for (int i = 0; i < 100; i++) {
            ask_often(&scene, &targets);
        }
        EXPECT_EQ(indexes_in_use(scene.world, false), 0);
    }
    end_world(scene.world, NULL);
}

TEST(more_sets_of_categories_than_a_tree_remembers_give_right_results)
{
    struct dice dice = {1};
    struct scene scene = {meadow(), &dice, .extent = 20};
    while (scene.count < 200) {
        add_thing(&scene, 4);
    }
    const struct view view = {VG3_tree(scene.world), scene.things, scene.count};
    for (uint32_t i = 0; i < 3 * MAX_CATEGORY_SELECTIONS; i++) {
        const struct vg3_filter filter = {.categories = i % 7 + 1 + 8 * i};
        ask_often(&scene, &filter);
        change_a_thing(&scene, 4);
        check_any_query(view, &dice, roll_rect(&dice, 20, 12), 40, &filter);
    }
    end_world(scene.world, NULL);
}

TEST(filters_share_an_index_only_while_they_want_the_same)
{
    struct scene scene = {.world = meadow()};
    const struct vg3_filter filters[] = {{.oid = "flower"}, {.categories = TARGET}};
    for (int i = 0; i < 300; i++) {
        put(scene.world, i < 20 ? "flower" : "bee", i < 20 ? RECT(99, i, 1, 1) : RECT(3, 3, 8, 8));
    }
    ask_often(&scene, &filters[0]);
    const int64_t calls = heap.calls;
    ask_often(&scene, &filters[1]);
    EXPECT_EQ(indexes_in_use(scene.world, false), 2);
    EXPECT_EQ(heap.calls, calls);
    const unsigned int hive = put(scene.world, "hive", RECT(20, 5, 1, 1))->instanceid;
    for (int i = 0; i < 2; i++) {
        struct vg3_hit hit;
        EXPECT_EQ(VG3_query_nearest(VG3_tree(scene.world), POINT(5, 5), &filters[i], &hit, 1), 1);
        EXPECT_EQ(hit.id, i ? hive : 6);
    }
    end_world(scene.world, NULL);
}

TEST(a_query_is_right_whichever_allocation_for_its_index_fails)
{
    for (int failing = 1; failing < 12; failing++) {
        struct dice dice = {2};
        struct scene scene = {meadow(), &dice, .extent = 5};
        while (scene.count < 300) {
            add_thing(&scene, 4);
        }
        const struct vg3_filter targets = {.categories = TARGET};
        heap.failing_call = heap.calls + failing;
        heap.stays_full = true;
        ask_often(&scene, &targets);
        heap.failing_call = 0;
        heap.stays_full = false;
        EXPECT(failing > 3 || indexes_in_use(scene.world, false) == 0);
        const struct view view = {VG3_tree(scene.world), scene.things, scene.count};
        for (int i = 0; i < 20; i++) {
            check_any_query(view, &dice, roll_rect(&dice, 9, 12), 20, &targets);
        }
        end_world(scene.world, NULL);
    }
}

/* Bees bounce among flowers and each other in two worlds, of which one also has a crowd of ants. */
static void fly_through_a_crowd(struct dice *dice)
{
    enum { BEES = 30, FLOWERS = 12 };
    struct vg3_ofunc *worlds[] = {meadow(), meadow()};
    struct vg3_ofunc_object *bees[2][BEES];
    for (int twin = 0; twin < 2; twin++) {
        struct dice same = *dice;
        ADD_PAIR(worlds[twin], "bee", "flower", .response = VGAG3_BOUNCE);
        ADD_PAIR(worlds[twin], "bee", "bee", .response = VGAG3_BOUNCE);
        for (int i = 0; i < FLOWERS; i++) {
            put(worlds[twin], i % 2 ? "flower" : "hive", roll_rect(&same, 60, 30));
        }
        for (int i = 0; i < BEES; i++) {
            bees[twin][i] = put(worlds[twin], "bee", roll_rect(&same, 60, 8));
        }
    }
    for (int i = 0; i < 3000; i++) {
        put(worlds[1], "ant", roll_rect(dice, 70, 20));
    }
    for (int step = 0; step < 40; step++) {
        for (int twin = 0; twin < 2 && step == 20; twin++) {
            EXPECT_EQ(indexes_in_use(worlds[twin], true), twin);
            ADD_PAIR(worlds[twin], "bee", "hive", .response = VGAG3_BOUNCE);
        }
        for (int i = 0; i < BEES; i++) {
            struct vg3_motion motion = {.vx = roll(dice, -9000, 9000)};
            motion.vy = roll(dice, -9000, 9000);
            struct vg3_motion same = motion;
            EXPECT_EQ(VG3_move(NULL, bees[1][i], &motion), VG3_move(NULL, bees[0][i], &same));
            expect_rect(HERE, VG3_rect_of(bees[1][i]), VG3_rect_of(bees[0][i]));
            EXPECT_EQ(VG3_probe(bees[1][i], 1 << i % 4), VG3_probe(bees[0][i], 1 << i % 4));
        }
    }
    end_world(worlds[0], NULL);
    end_world(worlds[1], NULL);
}

TEST(a_crowd_without_a_pair_changes_no_move)
{
    for_each_seed(10, fly_through_a_crowd);
}
