/* The game's own events, subscribers, timers and lifetimes. */
#include "support/fixture.h"

#include <limits.h>

typedef void listener(void *vgame, const struct vg3_event *event, void *context);

static int listen_with(struct vg3_ofunc *world, listener *f_event, void *context)
{
    const int handle =
        VG3_subscribe(world, &(struct vg3_subscription){.f_event = f_event, .context = context});
    EXPECT(handle > 0);
    return handle;
}

static void publish(struct vg3_ofunc *world, unsigned int id1, int64_t value)
{
    EXPECT_OK(VG3_publish(
        world, &(struct vg3_event){.kind = VGAG3_EVENT_GAME, .id1 = id1, .value = value}));
}

static void log_event(void *vgame, const struct vg3_event *event, void *context)
{
    (void)vgame;
    log_word("%s%d%s", (const char *)context, (int)event->value,
             event->id1 && !event->objp1 ? "!" : "");
}

enum { SUBSCRIBERS = 100, FLOOD = 100000 };

static void count_in_order(void *vgame, const struct vg3_event *event, void *context)
{
    int64_t *delivered = vgame;
    if (*delivered != event->value * SUBSCRIBERS + *(const int *)context) {
        FAIL_TEST("delivery %d is out of order", (int)*delivered);
    }
    ++*delivered;
}

TEST(a_flood_of_events_reaches_every_subscriber_in_order)
{
    struct vg3_ofunc *world = new_world();
    int numbers[SUBSCRIBERS];
    for (int i = 0; i < SUBSCRIBERS; i++) {
        numbers[i] = i;
        listen_with(world, count_in_order, &numbers[i]);
    }
    for (int i = 0; i < FLOOD; i++) {
        publish(world, 0, i);
    }
    int64_t delivered = 0;
    run_steps(world, &delivered, 2);
    EXPECT_EQ(delivered, FLOOD * SUBSCRIBERS);
    end_world(world, NULL);
}

static void free_the_subject(void *vgame, const struct vg3_event *event, void *context)
{
    (void)context;
    VG3_free(vgame, event->objp1);
}

TEST(a_subscriber_may_free_what_later_events_name)
{
    struct vg3_ofunc *world = new_world();
    ADD_TYPE(world, .oid = "own", .f_free = free_own);
    new_own(world, "own");
    listen_with(world, log_event, "a");
    listen_with(world, free_the_subject, NULL);
    listen_with(world, log_event, "b");
    publish(world, 1, 1);
    publish(world, 1, 2);
    run_steps(world, NULL, 1);
    EXPECT_LOG("a1 b1! a2! b2!");
    end_world(world, NULL);
}

static void unsubscribe_two(void *vgame, const struct vg3_event *event, void *context)
{
    const int *handles = context;
    log_word("quit");
    EXPECT_OK(VG3_unsubscribe(vgame, handles[0]));
    EXPECT_OK(VG3_unsubscribe(vgame, handles[1]));
    publish(vgame, 0, event->value + 10);
}

TEST(unsubscribing_acts_at_once_and_new_events_wait_a_step)
{
    struct vg3_ofunc *world = new_world();
    int handles[2];
    listen_with(world, log_event, "a");
    handles[0] = listen_with(world, unsubscribe_two, handles);
    handles[1] = listen_with(world, log_event, "b");
    listen_with(world, log_event, "c");
    publish(world, 0, 1);
    publish(world, 0, 2);
    run_steps(world, world, 1);
    EXPECT_LOG("a1 quit c1 a2 c2");
    run_steps(world, world, 1);
    EXPECT_LOG("a11 c11");
    EXPECT_FAILS(VG3_unsubscribe(world, handles[0]), ENOENT, "handle");
    for (int i = 0; i < 100; i++) {
        const int handle = listen_with(world, log_event, "never");
        EXPECT(handle > handles[1] && VG3_unsubscribe(world, handle) == 0);
    }
    listen_with(world, log_event, "d");
    publish(world, 0, 3);
    run_steps(world, world, 1);
    EXPECT_LOG("a3 c3 d3");
    end_world(world, NULL);
}

static void subscribe_more(void *vgame, const struct vg3_event *event, void *context)
{
    log_event(vgame, event, context);
    for (int i = 0; i < 500; i++) {
        listen_with(vgame, free_the_subject, NULL);
        publish(vgame, 0, 0);
    }
}

TEST(a_subscriber_may_subscribe_and_publish_a_lot)
{
    struct vg3_ofunc *world = new_world();
    listen_with(world, subscribe_more, "a");
    listen_with(world, log_event, "b");
    publish(world, 0, 1);
    publish(world, 0, 2);
    run_steps(world, world, 1);
    EXPECT_LOG("a1 b1 a2 b2");
    end_world(world, NULL);
}

static void log_own_event(void *vgame, struct vg3_ofunc_object *objp, const struct vg3_event *event)
{
    (void)vgame;
    log_word("%u:%d,%u,%d,%d,%d,%d", objp->instanceid, event->kind, event->id2, event->side,
             event->at.x, event->at.y, (int)(event->value >> 40));
}

TEST(an_event_reaches_its_instance_whole_and_subscribers_by_kind)
{
    struct vg3_ofunc *world = new_world();
    ADD_TYPE(world, .oid = "t", .state_size = 1, .f_event = log_own_event);
    put(world, "t", RECT(0, 0, 0, 0));
    put(world, "t", RECT(0, 0, 0, 0));
    EXPECT(VG3_subscribe(
               world, &(struct vg3_subscription){NULL, NULL, 301, log_event, .context = "k"}) > 0);
    EXPECT_OK(VG3_publish(
        world, &(struct vg3_event){300, 2, 1, 4, {5, -6}, INT64_C(7) << 40, 0, .objp2 = 0}));
    EXPECT_OK(VG3_publish(world, &(struct vg3_event){.kind = 301, .id1 = 99, .value = 8}));
    run_steps(world, NULL, 1);
    EXPECT_LOG("2:300,1,4,5,-6,7 k8!");
    end_world(world, NULL);
}

TEST(the_longest_timer_and_lifetime_do_not_wrap_round)
{
    struct vg3_ofunc *world = new_world();
    ADD_TYPE(world, .oid = "t", .state_size = 1);
    listen_with(world, log_event, "t");
    run_steps(world, NULL, 3);
    EXPECT_OK(VG3_free_after(put(world, "t", RECT(0, 0, 0, 0)), INT_MAX));
    EXPECT_OK(VG3_timer(world, 1, INT_MAX, 1));
    run_steps(world, NULL, 300);
    EXPECT_LOG("");
    EXPECT_EQ(VG3_timer_cancel(world, 1, 1), 1);
    end_world(world, NULL);
}

enum { OWNERS = 60, MAX_TIMERS = 1500, NEVER = INT_MAX };

struct model {
    struct vg3_ofunc *world;
    struct dice *dice;
    int now, timer_count, fired;
    int last_step[OWNERS + 1]; /* of each id's life */
    struct {
        unsigned int owner;
        int tag, step;
    } timers[MAX_TIMERS]; /* oldest first */
};

static bool is_pending(const struct model *model, int timer)
{
    const unsigned int owner = model->timers[timer].owner;
    return model->timers[timer].step != NEVER &&
           (owner == 0 || VG3_ofunc_objlist_find_id(model->world, owner));
}

/* Returns the oldest timer that should fire now, or -1. */
static int next_due(const struct model *model)
{
    for (int timer = 0; timer < model->timer_count; timer++) {
        if (model->timers[timer].step == model->now && is_pending(model, timer)) {
            return timer;
        }
    }
    return -1;
}

static void ring(void *vgame, const struct vg3_event *event, void *context)
{
    struct model *model = vgame;
    (void)context;
    EXPECT_EQ(event->kind, VGAG3_EVENT_TIMER);
    if (event->id1 && !event->objp1) {
        /* It fired in the very step at whose end its owner's life ran out. */
        EXPECT_EQ(model->last_step[event->id1], model->now);
        return;
    }
    const int timer = next_due(model);
    EXPECT(timer >= 0);
    EXPECT_EQ(event->id1, model->timers[timer].owner);
    EXPECT_EQ(event->value, model->timers[timer].tag);
    model->timers[timer].step = NEVER;
    model->fired++;
}

static void wind_up(void *vgame)
{
    struct model *model = vgame;
    for (int action = 0; action < 8; action++) {
        const unsigned int owner = (unsigned int)roll(model->dice, 0, OWNERS);
        struct vg3_ofunc_object *objp = VG3_ofunc_objlist_find_id(model->world, owner);
        const int steps = roll(model->dice, 0, one_in(model->dice, 2) ? 3 : 70);
        const int tag = roll(model->dice, -1, 1);
        if (owner && !objp) {
            continue;
        }
        if (objp && one_in(model->dice, 15)) {
            EXPECT_OK(VG3_free_after(objp, steps));
            model->last_step[owner] = (int)smaller(model->last_step[owner], model->now + steps);
        } else if (one_in(model->dice, 5)) {
            int cancelled = 0;
            for (int i = 0; i < model->timer_count; i++) {
                if (model->timers[i].owner == owner && model->timers[i].tag == tag) {
                    cancelled += is_pending(model, i);
                    model->timers[i].step = NEVER;
                }
            }
            EXPECT_EQ(VG3_timer_cancel(model->world, owner, tag), cancelled);
        } else {
            EXPECT_OK(VG3_timer(model->world, owner, steps, tag));
            model->timers[model->timer_count].owner = owner;
            model->timers[model->timer_count].tag = tag;
            model->timers[model->timer_count++].step = model->now + steps;
        }
    }
}

static void run_random_timers(struct dice *dice)
{
    struct model model = {.world = new_world(), .dice = dice};
    ADD_TYPE(model.world, .oid = "managed", .state_size = 1, .f_manage = wind_up);
    ADD_TYPE(model.world, .oid = "own", .f_free = free_own);
    listen_with(model.world, ring, NULL);
    for (int id = 1; id <= OWNERS; id++) {
        EXPECT(id % 2 ? put(model.world, "managed", RECT(0, 0, 1, 1))
                      : new_own(model.world, "own"));
        model.last_step[id] = NEVER;
    }
    for (; model.now < 90; model.now++) {
        wind_up(&model);
        run_steps(model.world, &model, 1);
        EXPECT_EQ(next_due(&model), -1);
        for (unsigned int id = 1; id <= OWNERS; id++) {
            EXPECT_EQ(VG3_ofunc_objlist_find_id(model.world, id) != NULL,
                      model.last_step[id] > model.now);
        }
    }
    EXPECT(model.fired > 100);
    end_world(model.world, NULL);
}

TEST(timers_and_lifetimes_agree_with_the_model)
{
    for_each_seed(20, run_random_timers);
}
