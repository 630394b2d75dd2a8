/* The instance list: ids, the order of the passes, and freeing at any moment. */
#include "support/fixture.h"

#include <stdlib.h>

struct game {
    struct vg3_ofunc *world;
    unsigned int actor, victim; /* a victim of 0 is everyone */
};

static void log_id(void *vgame, struct vg3_ofunc_object *objp)
{
    (void)vgame;
    log_word("%u", objp->instanceid);
}

static void run_and_free(void *vgame, struct vg3_ofunc_object *objp)
{
    const struct game *game = vgame;
    log_id(vgame, objp);
    if (objp->instanceid != game->actor) {
        return;
    }
    struct vg3_ofunc_object *victim = VG3_ofunc_objlist_find_id(game->world, game->victim);
    if (victim) {
        VG3_ofunc_get_objfunc(game->world, victim->oid)->f_free(vgame, victim);
    } else {
        VG3_ofunc_objlist_call_free(game->world, vgame, NULL);
    }
}

TEST(freeing_in_a_pass_lets_each_survivor_run_once)
{
    static const struct {
        unsigned int victim;
        const char *first_pass, *second_pass;
    } cases[] = {{3, "1 2 3 4 5", "1 2 4 5"},
                 {4, "1 2 3 5", "1 2 3 5"},
                 {2, "1 2 3 4 5", "1 3 4 5"},
                 {0, "1 2 3", ""}};
    for (int i = 0; i < 4 * COUNT(cases); i++) {
        const bool managed = i & 1;
        int (*const pass)(struct vg3_ofunc *, void *) =
            i & 2 ? VG3_ofunc_objlist_call_draw : VG3_ofunc_objlist_call_run;
        set_context("case %d", i);
        struct game game = {new_world(), 3, cases[i / 4].victim};
        ADD_TYPE(game.world, .oid = "t", .f_run = run_and_free, .f_draw = run_and_free,
                 .f_free = managed ? NULL : free_own, .state_size = managed);
        for (int count = 0; count < 5; count++) {
            EXPECT(managed ? put(game.world, "t", RECT(0, 0, 1, 1)) : new_own(game.world, "t"));
        }
        EXPECT_OK(pass(game.world, &game));
        EXPECT_LOG(cases[i / 4].first_pass);
        game.actor = 0;
        EXPECT_OK(pass(game.world, &game));
        EXPECT_LOG(cases[i / 4].second_pass);
        end_world(game.world, &game);
    }
}

static void run_and_spawn(void *vgame, struct vg3_ofunc_object *objp)
{
    log_id(vgame, objp);
    new_own(vgame, "t");
    EXPECT_FAILS(VG3_ofunc_objlist_call_run(vgame, vgame), EBUSY, "");
    EXPECT_FAILS(VG3_ofunc_objlist_call_draw(vgame, vgame), EBUSY, "");
    EXPECT_FAILS(VG3_step(vgame, vgame), EBUSY, "");
    EXPECT_ERROR(VG3_ofunc_free(vgame), EBUSY, "");
}

TEST(a_new_instance_waits_for_the_next_pass_and_passes_do_not_nest)
{
    struct vg3_ofunc *world = new_world();
    ADD_TYPE(world, .oid = "t", .f_run = run_and_spawn, .f_draw = run_and_spawn,
             .f_free = free_own);
    new_own(world, "t");
    EXPECT_OK(VG3_ofunc_objlist_call_run(world, world));
    EXPECT_LOG("1");
    EXPECT_OK(VG3_ofunc_objlist_call_run(world, world));
    EXPECT_LOG("1 2");
    EXPECT_OK(VG3_ofunc_objlist_call_draw(world, world));
    EXPECT_LOG("1 2 3 4");
    end_world(world, NULL);
}

TEST(drawing_goes_by_level_and_then_age)
{
    const int levels[] = {2, 1, 0, -3, 1, INT32_MAX, VGAG3_HIDDEN + 1, 2, VGAG3_HIDDEN};
    struct vg3_ofunc *world = new_world();
    ADD_TYPE(world, .oid = "t", .f_draw = log_id, .f_free = free_own);
    for (int i = 0; i < COUNT(levels); i++) {
        new_own(world, "t")->drawlevel = levels[i];
    }
    EXPECT_OK(VG3_ofunc_objlist_call_draw(world, NULL));
    EXPECT_LOG("7 4 2 3 5 1 8 6");
    VG3_ofunc_objlist_find_id(world, 7)->drawlevel = 2;
    EXPECT_OK(VG3_ofunc_objlist_call_draw(world, NULL));
    EXPECT_LOG("4 2 3 5 1 7 8 6");
    end_world(world, NULL);
}

enum { CROWD = 3000 };

struct model {
    struct vg3_ofunc *world;
    struct dice *dice;
    bool alive[CROWD + 1];
    unsigned int spawned, visited, last_id;
    int64_t last_level;
};

static void add_instance(struct model *model)
{
    if (model->spawned < CROWD) {
        struct vg3_ofunc_object *objp = new_own(model->world, "t");
        EXPECT_EQ(objp->instanceid, ++model->spawned);
        objp->drawlevel = roll(model->dice, -2, one_in(model->dice, 50) ? 100000 : 3);
        model->alive[model->spawned] = true;
    }
}

static void run_in_turn(void *vgame, struct vg3_ofunc_object *objp)
{
    struct model *model = vgame;
    while (++model->last_id < objp->instanceid) {
        EXPECT(!model->alive[model->last_id]);
    }
    EXPECT(model->last_id == objp->instanceid && model->alive[model->last_id]);
    const int reach = one_in(model->dice, 200) ? 300 : 0;
    const unsigned int first = (unsigned int)roll(model->dice, 1, (int)model->spawned);
    for (unsigned int id = first; id <= first + (unsigned int)reach && id <= model->spawned; id++) {
        struct vg3_ofunc_object *victim = VG3_ofunc_objlist_find_id(model->world, id);
        EXPECT_EQ(victim != NULL, model->alive[id]);
        model->alive[id] = false;
        VG3_free(NULL, victim);
    }
    add_instance(model);
}

static void draw_in_turn(void *vgame, struct vg3_ofunc_object *objp)
{
    struct model *model = vgame;
    const int level = objp->drawlevel ? objp->drawlevel : 1;
    EXPECT(level > model->last_level ||
           (level == model->last_level && objp->instanceid > model->last_id));
    model->last_level = level;
    model->last_id = objp->instanceid;
    model->visited++;
}

static void live_and_die(struct dice *dice)
{
    struct model model = {.world = new_world(), .dice = dice};
    ADD_TYPE(model.world, .oid = "t", .f_run = run_in_turn, .f_draw = draw_in_turn,
             .f_free = free_own);
    for (int count = roll(dice, 1, 800); count > 0; count--) {
        add_instance(&model);
    }
    for (int pass = 0; pass < 10; pass++) {
        const unsigned int spawned = model.spawned;
        model.last_id = 0;
        EXPECT_OK(VG3_ofunc_objlist_call_run(model.world, &model));
        EXPECT(model.last_id <= spawned);
        while (++model.last_id <= spawned) {
            EXPECT(!model.alive[model.last_id]);
        }
        model.visited = 0;
        model.last_level = INT64_MIN;
        EXPECT_OK(VG3_ofunc_objlist_call_draw(model.world, &model));
        for (unsigned int id = 1; id <= model.spawned; id++) {
            model.visited -= model.alive[id];
        }
        EXPECT_EQ(model.visited, 0);
    }
    end_world(model.world, NULL);
}

TEST(passes_keep_their_order_through_waves_of_spawns_and_frees)
{
    for_each_seed(20, live_and_die);
}

/* The two instances are partners: each takes the other along. */
static void free_with_partner(void *vgame, struct vg3_ofunc_object *objp)
{
    const unsigned int partner_id = 3 - objp->instanceid;
    log_id(vgame, objp);
    VG3_ofunc_objlist_remove(vgame, objp);
    struct vg3_ofunc_object *partner = VG3_ofunc_objlist_find_id(vgame, partner_id);
    if (partner) {
        free_with_partner(vgame, partner);
    }
    free(objp);
}

static void part_with_partner(void *vgame, struct vg3_ofunc_object *objp)
{
    log_id(vgame, objp);
    VG3_free(vgame, VG3_ofunc_objlist_find_id(vgame, 3 - objp->instanceid));
}

TEST(partners_that_free_each_other_are_freed_once)
{
    for (int managed = 0; managed <= 1; managed++) {
        struct vg3_ofunc *world = new_world();
        ADD_TYPE(world, .oid = "t", .f_free = managed ? part_with_partner : free_with_partner,
                 .state_size = (size_t)managed);
        for (int count = 0; count < 2; count++) {
            EXPECT(managed ? put(world, "t", RECT(0, 0, 1, 1)) : new_own(world, "t"));
        }
        VG3_ofunc_objlist_call_free(world, world, NULL);
        EXPECT_LOG("1 2");
        EXPECT(!VG3_ofunc_objlist_find_id(world, 1) && !VG3_ofunc_objlist_find_id(world, 2));
        end_world(world, world);
    }
}

TEST(a_dead_id_stays_dead_after_a_million_spawns)
{
    struct vg3_ofunc *world = new_world();
    ADD_TYPE(world, .oid = "t");
    struct vg3_ofunc_object oldest = {.oid = "t"};
    struct vg3_ofunc_object short_lived = {.oid = "t"};
    EXPECT_OK(VG3_ofunc_objlist_insert(world, &oldest));
    for (unsigned int id = 2; id < 1000002; id++) {
        EXPECT_OK(VG3_ofunc_objlist_insert(world, &short_lived));
        EXPECT(short_lived.instanceid == id && (id == 2 || !VG3_ofunc_objlist_find_id(world, 2)));
        VG3_ofunc_objlist_remove(world, &short_lived);
    }
    EXPECT(VG3_ofunc_objlist_find_id(world, 1) == &oldest);
    EXPECT(!VG3_ofunc_objlist_find_id(world, 0) && !VG3_ofunc_objlist_find_id(world, UINT32_MAX));
    end_world(world, NULL);
}

static void spawn_on_free(void *vgame, struct vg3_ofunc_object *objp)
{
    log_id(vgame, objp);
    if (vgame) {
        new_own(vgame, objp->oid);
    }
    free_own(vgame, objp);
}

TEST(call_free_takes_one_type_or_all_and_spares_what_f_free_spawns)
{
    struct vg3_ofunc *world = new_world();
    ADD_TYPE(world, .oid = "a", .f_free = spawn_on_free);
    ADD_TYPE(world, .oid = "b", .f_free = spawn_on_free);
    ADD_TYPE(world, .oid = "plain");
    struct vg3_ofunc_object plain = {.oid = "plain"};
    new_own(world, "a");
    new_own(world, "b");
    new_own(world, "a");
    EXPECT_OK(VG3_ofunc_objlist_insert(world, &plain));
    VG3_ofunc_objlist_call_free(world, world, "unknown");
    VG3_ofunc_objlist_call_free(world, world, "a");
    EXPECT_LOG("1 3");
    VG3_ofunc_objlist_call_free(world, NULL, NULL);
    EXPECT_LOG("2 5 6");
    EXPECT(!VG3_world_of(&plain) && !VG3_ofunc_objlist_find_id(world, 4));
    end_world(world, NULL);
}

TEST(freeing_a_world_unlists_its_instances_without_callbacks)
{
    struct vg3_ofunc *world = new_world();
    ADD_TYPE(world, .oid = "own", .f_free = log_id);
    ADD_TYPE(world, .oid = "managed", .f_free = log_id, .state_size = 8);
    struct vg3_ofunc_object own = {.oid = "own"};
    EXPECT_OK(VG3_ofunc_objlist_insert(world, &own));
    enter(VG3_tree(world), &own, RECT(0, 0, 1, 1));
    put(world, "managed", RECT(0, 0, 1, 1));
    VG3_ofunc_free(world);
    EXPECT_LOG("");
    EXPECT(!VG3_world_of(&own));

    world = new_world();
    ADD_TYPE(world, .oid = "own");
    EXPECT_OK(VG3_ofunc_objlist_insert(world, &own));
    EXPECT_EQ(count_in(VG3_tree(world), EVERYWHERE), 0);
    end_world(world, NULL);
}

TEST(an_instance_is_listed_once_in_one_world_under_a_known_type)
{
    struct vg3_ofunc *world = new_world();
    struct vg3_ofunc *other = new_world();
    struct vg3_ofunc_object object = {.oid = "unknown"};
    ADD_PAIR(world, .oid1 = "unknown", .oid2 = "unknown");
    EXPECT_FAILS(VG3_ofunc_objlist_insert(world, &object), EINVAL, "unknown");
    ADD_TYPE(world, .oid = "unknown");
    ADD_TYPE(other, .oid = "unknown");
    VG3_ofunc_objlist_remove(world, &object);
    EXPECT_OK(VG3_ofunc_objlist_insert(world, &object));
    EXPECT_FAILS(VG3_ofunc_objlist_insert(world, &object), EEXIST, "already");
    EXPECT_FAILS(VG3_ofunc_objlist_insert(other, &object), EEXIST, "already");
    VG3_ofunc_objlist_remove(other, &object);
    EXPECT(object.instanceid == 1 && VG3_ofunc_objlist_find_id(world, 1) == &object);
    end_world(other, NULL);
    end_world(world, NULL);
}
