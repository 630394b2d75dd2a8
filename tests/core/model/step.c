/* The rest of the API in the random game: steps, events, timers, lifetimes, components, queries and
 * snapshots, called from anywhere. */
#include "scene.h"
#include "search.h"

#include <stdlib.h>

enum { COMPONENT = 0 };

static void on_run(void *vgame, struct vg3_ofunc_object *objp)
{
    struct scene *scene = vgame;
    take_turn(scene, &scene->things[objp->subid]);
}

static void receive(struct scene *scene, struct thing *thing, int kind, int64_t value)
{
    note(scene, "an event's instance", thing->number);
    note(scene, "an event's kind", kind);
    note(scene, "an event's value", value);
    scene->delivering = true;
    random_action(scene, thing);
    scene->delivering = false;
}

static void on_event(void *vgame, struct vg3_ofunc_object *objp, const struct vg3_event *event)
{
    struct scene *scene = vgame;
    receive(scene, &scene->things[objp->subid], event->kind, event->value);
}

static size_t save_name(const struct vg3_ofunc_object *objp, void *bytes, size_t room)
{
    if (room >= VGAG3_OID_SIZE) {
        for (int i = 0; i < VGAG3_OID_SIZE; i++) {
            ((char *)bytes)[i] = objp->oid[i];
        }
    }
    return VGAG3_OID_SIZE;
}

static struct vg3_ofunc_object *load_name(void *vgame, const void *bytes, size_t size,
                                          unsigned int version)
{
    (void)vgame;
    EXPECT(size == VGAG3_OID_SIZE && version == 0);
    struct vg3_ofunc_object *objp = allocate(1, sizeof *objp);
    set_name(objp->oid, bytes);
    return objp;
}

void add_step_callbacks(struct vg3_ofunc_objfunc *ofc)
{
    ofc->f_run = on_run;
    ofc->f_event = on_event;
    ofc->f_save = save_name;
    ofc->f_load = load_name;
}

void prepare_step_api(struct scene *scene)
{
    EXPECT_EQ(VG3_component(scene->world, "number", sizeof(int)), COMPONENT);
}

static void post(struct scene *scene, struct thing *thing, int kind, int steps)
{
    const int value = roll(&scene->dice, 0, 999);
    if (scene->pending_count == MAX_PENDING) {
        return;
    }
    scene->pending_events[scene->pending_count++] =
        (struct pending_event){scene->step + steps, kind, thing->number, value};
    if (scene->world && kind == VGAG3_EVENT_TIMER) {
        EXPECT_OK(VG3_timer(scene->world, thing->id, steps, value));
    } else if (scene->world) {
        EXPECT_OK(VG3_publish(scene->world, &(struct vg3_event){kind, thing->id, .value = value}));
    }
}

static void limit_life(struct scene *scene, struct thing *thing, int steps)
{
    const int last_step = scene->step + steps + 1;
    thing->last_step = thing->last_step ? (int)smaller(thing->last_step, last_step) : last_step;
    EXPECT(!scene->world || VG3_free_after(thing->objp, steps) == 0);
}

static void set_component(struct scene *scene, struct thing *thing, int component)
{
    if (scene->world) {
        int *data = VG3_attach(thing->objp, COMPONENT);
        EXPECT(data && *data == thing->component);
        *data = component;
        EXPECT(component || VG3_detach(thing->objp, COMPONENT) == 0);
    }
    thing->component = component;
}

struct roll_call {
    const struct scene *scene;
    int missing;
};

static void check_badges(const struct vg3_batch *batch, void *context)
{
    struct roll_call *call = context;
    for (size_t i = 0; i < batch->count; i++, call->missing--) {
        EXPECT_EQ(((int *)batch->columns[0])[i],
                  call->scene->things[batch->objects[i]->subid].component);
    }
}

/* It has its own random numbers, as the model has no part in it. */
static void inspect(const struct scene *scene, struct dice dice, struct vg3_rect near)
{
    const int tree = one_in(&dice, 4);
    struct known_entry *known_entries = allocate((size_t)scene->count, sizeof *known_entries);
    struct view view = {scene->trees[tree], known_entries, 0};
    struct roll_call call = {scene, 0};
    int living = 0;
    for (int number = 0; number < scene->count; number++) {
        const struct thing *thing = &scene->things[number];
        const struct entry *entry = &scene->entries[tree][number];
        EXPECT(VG3_ofunc_objlist_find_id(scene->world, thing->id) ==
               (thing->alive ? thing->objp : NULL));
        living += thing->alive;
        call.missing += thing->alive && thing->component;
        if (entry->present && !entry->hidden) {
            known_entries[view.count++] = (struct known_entry){thing->objp, entry->rect};
        }
    }
    EXPECT_EQ(VG3_query_all(scene->world, NULL, NULL, 0), living);
    EXPECT_OK(VG3_each_with(scene->world, &(int){COMPONENT}, 1, check_badges, &call));
    EXPECT_EQ(call.missing, 0);
    /* A sweep must not lead out of the range. */
    const int room = VGAG3_MAX_COORDINATE - scene->settings.extent;
    if (near.x > -room && near.y > -room && near.x + near.w < room && near.y + near.h < room) {
        check_random_query(view, &dice, near, scene->settings.extent);
    }
    free(known_entries);
}

void use_more_api(struct scene *scene, struct thing *thing)
{
    const int amount = roll(&scene->dice, 0, 3);
    /* Timers and lifetimes that start in a delivery have tests of their own. */
    switch (roll(&scene->dice, scene->delivering ? 2 : 0, 6)) {
    case 0:
        post(scene, thing, VGAG3_EVENT_TIMER, amount);
        break;
    case 1:
        limit_life(scene, thing, amount);
        break;
    case 2:
        post(scene, thing, VGAG3_EVENT_GAME + amount, scene->delivering);
        break;
    case 3:
    case 4:
        set_component(scene, thing, amount);
        break;
    default:
        if (scene->world) {
            inspect(scene, scene->dice, thing->body->rect);
        }
    }
}

static void step_the_model(struct scene *scene)
{
    const int count = scene->count;
    for (int number = 0; number < count; number++) {
        if (scene->things[number].alive) {
            take_turn(scene, &scene->things[number]);
        }
    }
    for (int number = 0; number < scene->count; number++) {
        if (scene->things[number].alive && scene->things[number].last_step == scene->step + 1) {
            free_thing(scene, &scene->things[number]);
        }
    }
    for (int timers = 0; timers <= 1; timers++) {
        for (int i = 0; i < scene->pending_count; i++) {
            const struct pending_event pending = scene->pending_events[i];
            struct thing *thing = &scene->things[pending.receiver];
            if (pending.step == scene->step && (pending.kind == VGAG3_EVENT_TIMER) == timers &&
                thing->alive) {
                receive(scene, thing, pending.kind, pending.value);
            }
        }
    }
}

/* To the model, that is doing nothing. */
static void save_and_restore(struct scene *scene)
{
    struct vg3_snapshot snapshot = {0};
    EXPECT_OK(VG3_snapshot(scene->world, &snapshot));
    scene->restoring = true;
    EXPECT_OK(VG3_restore(scene->world, scene, snapshot.bytes, snapshot.size));
    scene->restoring = false;
    VG3_snapshot_free(&snapshot);
    for (int number = 0; number < scene->count; number++) {
        struct thing *thing = &scene->things[number];
        thing->objp = VG3_ofunc_objlist_find_id(scene->world, thing->id);
        EXPECT_EQ(thing->objp != NULL, thing->alive);
    }
}

void play_step(struct scene *scene)
{
    if (one_in(&scene->dice, 3) && scene->world) {
        save_and_restore(scene);
    }
    if (scene->world) {
        run_steps(scene->world, scene, 1);
    } else {
        step_the_model(scene);
    }
    scene->step++;
}
