/* Attachments, against a second world in which the test moves and frees them by hand. */
#include "support/fixture.h"

#include <stdio.h>

enum { MOST = 24, COINS = 30 };

static int touch(void *vgame, struct vg3_ofunc_object *part, struct vg3_ofunc_object *coin,
                 struct vg3_coll_ret *contact)
{
    (void)vgame;
    log_word("%u%c%u", part->instanceid, side_letter(contact->side), coin->instanceid);
    return coin->instanceid % 8 ? VGAG3_COLL_RETURN_NOOP : VGAG3_COLL_RETURN_HALFSTOP;
}

static void log_free(void *vgame, struct vg3_ofunc_object *self)
{
    (void)vgame;
    log_word("-%u", self->instanceid);
}

static struct vg3_ofunc *world_of_parts(void)
{
    struct vg3_ofunc *world = new_world();
    ADD_TYPE(world, "part", .state_size = 1, .f_free = log_free);
    ADD_TYPE(world, .oid = "coin");
    ADD_PAIR(world, "part", "coin", touch, .ordered = 1);
    return world;
}

struct model {
    struct vg3_ofunc *world;
    unsigned int parents[MOST + 1]; /* by id */
    struct vg3_point offsets[MOST + 1];
};

static struct vg3_rect place_in_model(const struct model *model, unsigned int id)
{
    const struct vg3_rect own = VG3_rect_of(VG3_ofunc_objlist_find_id(model->world, id));
    const struct vg3_rect top =
        VG3_rect_of(VG3_ofunc_objlist_find_id(model->world, model->parents[id]));
    return RECT(top.x + (top.w - own.w + 100) / 2 - 50 + model->offsets[id].x,
                top.y + (top.h - own.h + 100) / 2 - 50 + model->offsets[id].y, own.w, own.h);
}

enum action { PLACE, MOVE, FREE };

static void act_below(struct model *model, unsigned int parent, enum action action)
{
    for (unsigned int id = 1; id <= MOST; id++) {
        struct vg3_ofunc_object *objp = VG3_ofunc_objlist_find_id(model->world, id);
        if (!objp || model->parents[id] != parent) {
            continue;
        }
        if (action == FREE) {
            VG3_free(NULL, objp);
        } else if (action == PLACE) {
            EXPECT_OK(VG3_place(objp, place_in_model(model, id)));
        } else if (parent) {
            const struct vg3_rect from = VG3_rect_of(objp), to = place_in_model(model, id);
            VG3_move(NULL, objp,
                     &(struct vg3_motion){(to.x - from.x) * 1000, .vy = (to.y - from.y) * 1000});
        }
        act_below(model, id, action);
    }
}

static void attach_in_both(struct dice *dice, struct model *model, struct vg3_ofunc_object *real,
                           struct vg3_ofunc_object *copy)
{
    const unsigned int id = real->instanceid;
    const unsigned int parent =
        one_in(dice, 3) ? model->parents[id] : (unsigned int)roll(dice, 0, MOST);
    const struct vg3_point offset = {roll(dice, -20, 20), roll(dice, -20, 20)};
    unsigned int above = parent;
    while (above && above != id) {
        above = model->parents[above];
    }
    if (parent && !VG3_ofunc_objlist_find_id(model->world, parent)) {
        EXPECT_FAILS(VG3_attach_to(real, parent, offset), ENOENT, "no instance");
    } else if (above) {
        EXPECT_FAILS(VG3_attach_to(real, parent, offset), EINVAL, "itself");
    } else {
        EXPECT_OK(VG3_attach_to(real, parent, offset));
        const bool is_new = parent && parent != model->parents[id];
        model->parents[id] = parent;
        model->offsets[id] = offset;
        if (is_new) {
            EXPECT_OK(VG3_place(copy, place_in_model(model, id)));
            act_below(model, id, PLACE);
        }
    }
}

/* Goes on in a new world from a snapshot. */
static struct vg3_ofunc *reopened(struct vg3_ofunc *world)
{
    struct vg3_snapshot snapshot = snapshot_of(world);
    struct vg3_ofunc *next = world_of_parts();
    EXPECT_OK(VG3_restore(next, NULL, snapshot.bytes, snapshot.size));
    EXPECT(VG3_hash(next) == VG3_hash(world));
    VG3_snapshot_free(&snapshot);
    VG3_ofunc_free(world);
    return next;
}

static void play_at_random(struct dice *dice)
{
    struct vg3_ofunc *world = world_of_parts();
    struct model model = {.world = world_of_parts()};
    for (int i = 0; i < MOST + COINS; i++) {
        const struct vg3_rect rect = roll_rect(dice, 100, 12);
        put(world, i < MOST ? "part" : "coin", rect);
        put(model.world, i < MOST ? "part" : "coin", rect);
    }
    for (int turn = 0; turn < 200; turn++) {
        const unsigned int id = (unsigned int)roll(dice, 1, MOST);
        struct vg3_ofunc_object *real = VG3_ofunc_objlist_find_id(world, id);
        struct vg3_ofunc_object *copy = VG3_ofunc_objlist_find_id(model.world, id);
        EXPECT(!real == !copy);
        if (!real) {
            continue;
        }
        EXPECT_RECT(VG3_rect_of(real), VG3_rect_of(copy).x, VG3_rect_of(copy).y,
                    VG3_rect_of(copy).w, VG3_rect_of(copy).h);
        char expected[2000] = "";
        const int choice = roll(dice, 0, 39);
        if (choice < 18) {
            attach_in_both(dice, &model, real, copy);
        } else if (choice < 22) {
            const struct vg3_rect rect = roll_rect(dice, 100, 12);
            EXPECT_OK(VG3_place(real, rect) | VG3_place(copy, rect));
            act_below(&model, id, PLACE);
        } else if (choice < 37) {
            const struct vg3_motion motion = {roll(dice, -30000, 30000),
                                              .vy = roll(dice, -30000, 30000)};
            VG3_move(NULL, copy, &(struct vg3_motion){motion.vx, .vy = motion.vy});
            act_below(&model, 0, MOVE);
            snprintf(expected, sizeof expected, "%s", take_log());
            VG3_move(NULL, real, &(struct vg3_motion){motion.vx, .vy = motion.vy});
            run_steps(world, NULL, 1);
        } else if (choice < 39) {
            world = reopened(world);
        } else {
            VG3_free(NULL, copy);
            act_below(&model, id, FREE);
            snprintf(expected, sizeof expected, "%s", take_log());
            VG3_free(NULL, real);
        }
        EXPECT_LOG(expected);
    }
    VG3_ofunc_free(world);
    VG3_ofunc_free(model.world);
}

TEST(random_attachments_move_meet_and_end_as_the_model_says)
{
    for_each_seed(60, play_at_random);
}

static void jump(void *vgame, struct vg3_ofunc_object *self, const struct vg3_event *event)
{
    (void)event;
    VG3_move(vgame, self, &(struct vg3_motion){.vx = 7000});
}

TEST(a_long_chain_follows_an_event_at_once_and_ends_with_its_head)
{
    enum { LENGTH = 20000 };
    struct vg3_ofunc *world = new_world();
    ADD_TYPE(world, "link", .f_event = jump);
    struct vg3_ofunc_object *head = put(world, "link", RECT(0, 0, 2, 2)), *tail = head;
    for (unsigned int id = 1; id <= LENGTH; id++) {
        tail = put(world, "link", RECT(0, 0, 2, 2));
        EXPECT_OK(VG3_attach_to(tail, id, POINT(0, 3)));
    }
    EXPECT_OK(VG3_timer(world, 1, 0, 0));
    run_steps(world, NULL, 1);
    EXPECT_RECT(VG3_rect_of(tail), 7, 3 * LENGTH, 2, 2);
    VG3_free(NULL, head);
    EXPECT_EQ(VG3_query_all(world, NULL, NULL, 0), 0);
    end_world(world, NULL);
}

TEST(the_attachment_of_an_unlisted_parent_is_saved_and_ends_in_the_next_step)
{
    struct vg3_ofunc *world = world_of_parts();
    struct vg3_ofunc_object *parent = put(world, "coin", RECT(0, 0, 4, 4));
    struct vg3_ofunc_object *part = put(world, "part", RECT(0, 0, 4, 4));
    const uint64_t unattached = VG3_hash(world);
    EXPECT_OK(VG3_attach_to(part, 1, POINT(0, 0)));
    const uint64_t attached = VG3_hash(world);
    EXPECT_OK(VG3_attach_to(part, 1, POINT(0, 1)));
    EXPECT(attached != unattached && VG3_hash(world) != attached);
    EXPECT_OK(VG3_attach_to(part, 0, POINT(0, 0)));
    EXPECT(VG3_hash(world) == unattached);
    EXPECT_OK(VG3_attach_to(part, 1, POINT(INT32_MAX, INT32_MIN)));
    EXPECT_RECT(VG3_rect_of(part), (1 << 30) - 4, -(1 << 30), 4, 4);
    run_steps(world, NULL, 1);
    VG3_ofunc_objlist_remove(world, parent);
    world = reopened(world);
    run_steps(world, NULL, 1);
    EXPECT_LOG("-2");
    end_world(world, NULL);
}

TEST(attaching_refuses_what_has_no_place_and_damaged_snapshots)
{
    struct vg3_ofunc *world = world_of_parts();
    put(world, "coin", RECT(0, 0, 4, 4));
    EXPECT_FAILS(VG3_attach_to(NULL, 1, POINT(0, 0)), EINVAL, "objp");
    EXPECT_FAILS(VG3_attach_to(put(world, "coin", RECT(0)), 1, POINT(0, 0)), EINVAL, "main tree");
    EXPECT_OK(VG3_attach_to(put(world, "coin", RECT(0, 0, 4, 4)), 1, POINT(0, 0)));
    EXPECT_OK(VG3_attach_to(put(world, "coin", RECT(0, 0, 4, 4)), 3, POINT(0, 0)));
    struct vg3_snapshot snapshot = snapshot_of(world);
    snapshot.bytes[snapshot.size - 20] = 1; /* the last attachment's id, which makes a circle */
    EXPECT_FAILS(VG3_restore(world, NULL, snapshot.bytes, snapshot.size), EINVAL, "damaged");
    VG3_snapshot_free(&snapshot);
    end_world(world, NULL);
}

TEST(a_reload_attaches_a_respawn_again_unless_its_parent_is_respawned_too)
{
    static const struct vg3_ofunc_objfunc types[][2] = {
        {{"ship", .state_size = 1}, {"gun", .state_size = 1}},
        {{"ship", .state_size = 1}, {"gun", .state_size = 2}},
        {{"ship", .state_size = 2}, {"gun", .state_size = 3}}};
    const struct vg3_plugin builds[] = {{VGAG3_ABI, "fleet", .types = types[0], .type_count = 2},
                                        {VGAG3_ABI, "fleet", .types = types[1], .type_count = 2},
                                        {VGAG3_ABI, "fleet", .types = types[2], .type_count = 2}};
    struct vg3_ofunc *world = new_world();
    EXPECT_OK(VG3_plugin_add(world, &builds[0]));
    struct vg3_ofunc_object *ship = put(world, "ship", RECT(0, 0, 4, 4));
    EXPECT_OK(VG3_attach_to(put(world, "gun", RECT(0, 0, 4, 4)), 1, POINT(0, 9)));
    EXPECT_OK(VG3_plugin_replace(world, NULL, &builds[0], &builds[1], NULL));
    VG3_move(NULL, ship, &(struct vg3_motion){.vx = 5000});
    run_steps(world, NULL, 1);
    EXPECT_RECT(VG3_rect_of(VG3_ofunc_objlist_find_id(world, 3)), 5, 9, 4, 4);
    EXPECT_OK(VG3_plugin_replace(world, NULL, &builds[1], &builds[2], NULL));
    EXPECT_EQ(VG3_query_all(world, NULL, NULL, 0), 1);
    end_world(world, NULL);
}
