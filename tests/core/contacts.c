/* Contact events: worked cases, and random worlds against a table of who touches whom. */
#include "support/fixture.h"

#include <string.h>

static const char *const kind_names[] = {"", "enter", "stay", "leave"};

static void log_contact(void *vgame, const struct vg3_event *event, void *context)
{
    (void)vgame;
    (void)context;
    EXPECT_BETWEEN(event->kind, VGAG3_EVENT_ENTER, VGAG3_EVENT_LEAVE);
    EXPECT(!event->objp1 || event->objp1->instanceid == event->id1);
    EXPECT(!event->objp2 || event->objp2->instanceid == event->id2);
    log_word("%s:%u%s,%u%s", kind_names[event->kind], event->id1, event->objp1 ? "" : "!",
             event->id2, event->objp2 ? "" : "!");
    if (event->kind == VGAG3_EVENT_ENTER) {
        log_word("%c", side_letter(event->side));
    }
}

static void run_mover(void *vgame, struct vg3_ofunc_object *objp)
{
    EXPECT(VG3_move(vgame, objp, objp->ostruct) >= 0);
}

static struct vg3_motion *motion_of(struct vg3_ofunc *world, unsigned int instanceid)
{
    return VG3_ofunc_objlist_find_id(world, instanceid)->ostruct;
}

/* A hero, 1, left of a zone, 2. They have no pair. */
static struct vg3_ofunc *hero_and_zone(int kind)
{
    struct vg3_ofunc *world = new_world();
    ADD_TYPE(world, .oid = "hero", .state_size = sizeof(struct vg3_motion), .f_run = run_mover);
    ADD_TYPE(world, .oid = "zone", .state_size = sizeof(struct vg3_motion), .f_run = run_mover);
    const struct vg3_subscription subscription = {"hero", "zone", kind, log_contact,
                                                  .context = NULL};
    EXPECT(VG3_subscribe(world, &subscription) > 0);
    put(world, "hero", RECT(0, 0, 10, 10));
    put(world, "zone", RECT(20, 0, 30, 10));
    return world;
}

static const char *step_at(struct vg3_ofunc *world, int pixels)
{
    motion_of(world, 1)->vx = pixels * VGAG3_PIXEL;
    run_steps(world, NULL, 1);
    return take_log();
}

TEST(resting_in_a_zone_is_one_enter_many_stays_and_one_leave)
{
    struct vg3_ofunc *world = hero_and_zone(0);
    EXPECT_TEXT(step_at(world, 10), "");
    EXPECT_TEXT(step_at(world, 20), "enter:1,2 L");
    for (int frame = 0; frame < 100; frame++) {
        EXPECT_TEXT(step_at(world, 0), "stay:1,2");
    }
    EXPECT_TEXT(step_at(world, 20), "stay:1,2");
    EXPECT_TEXT(step_at(world, 1), "leave:1,2");
    EXPECT_TEXT(step_at(world, 0), "");
    EXPECT_TEXT(step_at(world, -2), "enter:1,2 R");
    end_world(world, NULL);
}

TEST(two_that_move_into_each_other_enter_once)
{
    struct vg3_ofunc *world = hero_and_zone(0);
    motion_of(world, 2)->vx = -8 * VGAG3_PIXEL;
    EXPECT_TEXT(step_at(world, 12), "enter:1,2 L");
    end_world(world, NULL);
}

TEST(a_shot_through_a_whole_zone_enters_and_leaves)
{
    struct vg3_ofunc *world = hero_and_zone(0);
    EXPECT_TEXT(step_at(world, 5000), "enter:1,2 L leave:1,2");
    EXPECT_TEXT(step_at(world, 0), "");
    end_world(world, NULL);
}

TEST(a_death_in_contact_is_one_leave_with_the_id_and_no_pointer)
{
    struct vg3_ofunc *world = hero_and_zone(0);
    EXPECT_TEXT(step_at(world, 25), "enter:1,2 L");
    VG3_free(NULL, VG3_ofunc_objlist_find_id(world, 2));
    EXPECT_TEXT(step_at(world, 0), "leave:1,2!");
    EXPECT_TEXT(step_at(world, 0), "");
    end_world(world, NULL);
}

TEST(a_subscription_can_ask_for_one_kind)
{
    struct vg3_ofunc *world = hero_and_zone(VGAG3_EVENT_LEAVE);
    EXPECT_TEXT(step_at(world, 25), "");
    EXPECT_TEXT(step_at(world, 0), "");
    EXPECT_TEXT(step_at(world, 50), "leave:1,2");
    end_world(world, NULL);
}

TEST(pressing_on_a_solid_is_one_long_contact)
{
    struct vg3_ofunc *world = hero_and_zone(0);
    ADD_PAIR(world, .oid1 = "hero", .oid2 = "zone", .response = VGAG3_SLIDE);
    EXPECT_TEXT(step_at(world, 15), "enter:1,2 L");
    EXPECT_TEXT(step_at(world, 15), "stay:1,2");
    EXPECT_TEXT(step_at(world, 0), "stay:1,2");
    EXPECT_TEXT(step_at(world, -1), "leave:1,2");
    end_world(world, NULL);
}

TEST(a_shot_that_dies_with_its_target_is_still_reported)
{
    struct vg3_ofunc *world = hero_and_zone(0);
    ADD_PAIR(world, .oid1 = "hero", .oid2 = "zone", .response = VGAG3_DESTROY_BOTH);
    EXPECT_TEXT(step_at(world, 15), "enter:1!,2! L leave:1!,2!");
    end_world(world, NULL);
}

TEST(a_pair_keeps_its_order_after_a_subscription_in_the_other)
{
    struct vg3_ofunc *world = hero_and_zone(0);
    ADD_PAIR(world, .oid1 = "zone", .oid2 = "hero", .response = VGAG3_DESTROY_FIRST);
    EXPECT_TEXT(step_at(world, 15), "enter:1,2! L leave:1,2!");
    end_world(world, NULL);
}

TEST(a_type_with_its_own_memory_has_contacts_too)
{
    struct vg3_ofunc *world = hero_and_zone(0);
    ADD_TYPE(world, .oid = "own", .f_free = free_own);
    EXPECT(VG3_subscribe(
               world, &(struct vg3_subscription){"own", "zone", 0, log_contact, .context = 0}) > 0);
    struct vg3_ofunc_object *own = new_own(world, "own");
    struct vg3_rect rect = {30, -12, 5, 5};
    int numbers[] = {0, 100, 0, 0};
    EXPECT_EQ(VG3_move_object_check_collision(NULL, world, VG3_tree(world), own, &rect, 100,
                                              numbers, numbers + 1, numbers + 2, numbers + 3),
              VGAG3_COLL_RETURN_NOOP);
    enter(VG3_tree(world), own, rect);
    EXPECT_TEXT(step_at(world, 0), "enter:3,2 T");
    EXPECT_TEXT(step_at(world, 0), "stay:3,2");
    VG3_coll_q_remove(VG3_tree(world), own);
    EXPECT_TEXT(step_at(world, 0), "leave:3,2");
    end_world(world, NULL);
}

enum { MAX_ID = 80, ENTER_BIT = 1, STAY_BIT = 2, LEAVE_BIT = 4 };

/* What the model knows of two ids, in that order. */
struct link {
    bool touching;
    int side, due; /* `due` has a bit for each event still to come in this step */
};

struct model {
    struct dice dice;
    struct vg3_ofunc *world;
    struct link links[MAX_ID + 1][MAX_ID + 1];
    unsigned int born;
    bool modelled, settled;
    uint64_t digest;
};

static int opposite(int side)
{
    return side & (VGAG3_COLLSIDE_LEFT | VGAG3_COLLSIDE_TOP) ? side * 2 : side / 2;
}

static int record_meeting(void *vgame, struct vg3_ofunc_object *objp1,
                          struct vg3_ofunc_object *objp2, struct vg3_coll_ret *collret)
{
    struct model *model = vgame;
    struct link *link = &model->links[objp1->instanceid][objp2->instanceid];
    struct link *reverse = &model->links[objp2->instanceid][objp1->instanceid];
    if (!link->touching) {
        *link = (struct link){true, collret->side, ENTER_BIT};
        *reverse = (struct link){true, opposite(collret->side), ENTER_BIT};
    }
    return VG3_respond(collret, strcmp(objp1->oid, objp2->oid) ? VGAG3_PASS : VGAG3_BOUNCE);
}

static bool are_in_touch(struct vg3_ofunc *world, unsigned int id1, unsigned int id2)
{
    const struct vg3_ofunc_object *objp1 = VG3_ofunc_objlist_find_id(world, id1);
    const struct vg3_ofunc_object *objp2 = VG3_ofunc_objlist_find_id(world, id2);
    if (!objp1 || !objp2) {
        return false;
    }
    const struct vg3_rect one = VG3_rect_of(objp1);
    const struct vg3_rect other = VG3_rect_of(objp2);
    const int64_t width = common_length(one.x, one.w, other.x, other.w);
    const int64_t height = common_length(one.y, one.h, other.y, other.h);
    return width >= 0 && height >= 0 && width + height > 0;
}

/* Works out the stays and leaves, once the step's moves are over. */
static void settle(struct model *model)
{
    for (unsigned int id1 = 1; id1 <= model->born && !model->settled; id1++) {
        for (unsigned int id2 = 1; id2 <= model->born; id2++) {
            struct link *link = &model->links[id1][id2];
            if (link->touching) {
                link->touching = are_in_touch(model->world, id1, id2);
                link->due |= !link->touching ? LEAVE_BIT : link->due ? 0 : STAY_BIT;
            }
        }
    }
    model->settled = true;
}

static void tick_off(void *vgame, const struct vg3_event *event, void *context)
{
    struct model *model = vgame;
    const int facts[] = {event->kind, (int)event->id1, (int)event->id2,
                         event->side, event->at.x,     event->at.y};
    for (int i = 0; i < COUNT(facts); i++) {
        model->digest = model->digest * 1000003 + (uint32_t)facts[i];
    }
    EXPECT(event->objp1 == VG3_ofunc_objlist_find_id(model->world, event->id1));
    EXPECT(event->objp2 == VG3_ofunc_objlist_find_id(model->world, event->id2));
    EXPECT(!event->objp1 || strcmp(event->objp1->oid, context) == 0);
    if (!model->modelled) {
        return;
    }
    settle(model);
    struct link *link = &model->links[event->id1][event->id2];
    EXPECT_EQ(link->due & -link->due, 1 << (event->kind - VGAG3_EVENT_ENTER));
    EXPECT(event->kind != VGAG3_EVENT_ENTER || event->side == link->side);
    link->due &= link->due - 1;
    /* Two of one type have one subscription, so they are reported in one order only. */
    if (event->id1 % 2 == event->id2 % 2) {
        model->links[event->id2][event->id1].due = link->due;
    }
}

static void add_random_mover(struct model *model)
{
    if (model->born < MAX_ID) {
        const char *oid = ++model->born % 2 ? "odd" : "even";
        struct vg3_motion *motion =
            put(model->world, oid, roll_rect(&model->dice, 30, 14))->ostruct;
        motion->vx = one_in(&model->dice, 3) ? 0 : roll(&model->dice, -6000, 6000);
        motion->vy = one_in(&model->dice, 3) ? 0 : roll(&model->dice, -6000, 6000);
    }
}

static void run_random_mover(void *vgame, struct vg3_ofunc_object *objp)
{
    struct model *model = vgame;
    run_mover(vgame, objp);
    if (one_in(&model->dice, 15)) {
        VG3_free(vgame, objp);
        add_random_mover(model);
    }
}

/* Without the model, the pairs are ready-made or absent, and the events must be the same. */
static uint64_t digest_of_events(struct dice dice, bool modelled)
{
    static struct model model;
    struct vg3_ofunc *world = new_world();
    model = (struct model){.dice = dice, .world = world, .modelled = modelled};
    static char *const oids[][2] = {
        {"odd", "odd"}, {"even", "even"}, {"odd", "even"}, {"even", "odd"}};
    for (int i = 0; i < COUNT(oids); i++) {
        const struct vg3_subscription contacts = {oids[i][0], oids[i][1], 0, tick_off,
                                                  .context = oids[i][0]};
        EXPECT(VG3_subscribe(world, &contacts) > 0);
    }
    collision_function *const collide = modelled ? record_meeting : NULL;
    ADD_TYPE(world, .oid = "odd", .state_size = sizeof(struct vg3_motion),
             .f_run = run_random_mover);
    ADD_TYPE(world, .oid = "even", .state_size = sizeof(struct vg3_motion),
             .f_run = run_random_mover);
    ADD_PAIR(world, "odd", "odd", collide, .response = VGAG3_BOUNCE);
    ADD_PAIR(world, "even", "even", collide, .response = VGAG3_BOUNCE);
    if (modelled) {
        ADD_PAIR(world, "odd", "even", collide, .response = VGAG3_PASS);
    }
    for (int count = roll(&model.dice, 2, 40); count > 0; count--) {
        add_random_mover(&model);
    }
    for (int step = 0; step < 15; step++) {
        model.settled = false;
        run_steps(world, &model, 1);
        settle(&model);
        for (unsigned int i = 0; i < model.born * model.born; i++) {
            EXPECT_EQ(model.links[i / model.born + 1][i % model.born + 1].due, 0);
        }
    }
    end_world(world, &model);
    return model.digest;
}

static void contacts_of_a_random_world(struct dice *dice)
{
    EXPECT(digest_of_events(*dice, true) == digest_of_events(*dice, false));
}

TEST(contact_events_agree_with_the_model)
{
    for_each_seed(100, contacts_of_a_random_world);
}
