/* A plug-in that fills every part of a snapshot. It prints each event, and every 50 steps the
 * world. Its level is files/scene.level. */
#include "dump.h"

#include <string.h>
#include <vg3obj-host.h>

enum { GRAVITY = 280, FALL = 6000, JUMP = 5200 };
enum { TIMER_SPAWN = 1, TIMER_CANCELLED, TIMER_WORLD, TIMER_LATE, TIMER_OF_SPARK };
enum { EVENT_SPAWNED = VGAG3_EVENT_GAME + 3 };

/* It turns round every `period` steps. */
struct patrol {
    struct vg3_motion motion;
    int32_t period, clock;
};

struct spawner {
    int64_t sum;
    uint32_t newest_child;
    int32_t deaths;
};

/* The state of the one type that allocates its own instances. */
struct counter {
    int32_t steps, by;
};

static struct vg3_ofunc *world_of(void *game)
{
    return ((struct vg3_game *)game)->ofstruct;
}

static int heat(void *game)
{
    return VG3_component(world_of(game), "heat", sizeof(int32_t));
}

static int burning(void *game)
{
    return VG3_component(world_of(game), "burning", 0);
}

static void fall(void *game, struct vg3_ofunc_object *self)
{
    struct vg3_motion *motion = self->ostruct;
    motion->vy = motion->vy + GRAVITY < FALL ? motion->vy + GRAVITY : FALL;
    VG3_walk(game, self, motion);
}

static int init_hero(void *game, struct vg3_ofunc_object *self, const struct vg3_spawn *spawn)
{
    (void)spawn;
    return VG3_camera_follow(game, self);
}

static void run_hero(void *game, struct vg3_ofunc_object *self)
{
    struct vg3_motion *motion = self->ostruct;
    motion->vx = 1700 * VG3_axis(game, 0, "left", "right");
    if (VG3_pressed(game, 0, "down")) {
        VG3_drop_through(self);
    } else if (VG3_pressed(game, 0, "jump") && VG3_probe(self, VGAG3_COLLSIDE_BOTTOM)) {
        motion->vy = -JUMP;
    }
    if (VG3_released(game, 1, "fire")) {
        VG3_var_set(world_of(game), "pointer", 1000 * VG3_pointer(game).x + VG3_pointer(game).y);
    }
    fall(game, self);
}

static int init_patrol(void *game, struct vg3_ofunc_object *self, const struct vg3_spawn *spawn)
{
    (void)game;
    struct patrol *patrol = self->ostruct;
    patrol->motion.vx = VG3_property_milli(spawn, "vx", 0);
    patrol->motion.vy = VG3_property_milli(spawn, "vy", 0);
    patrol->period = VG3_property_int(spawn, "period", 0);
    return 0;
}

static void turn_when_due(struct patrol *patrol)
{
    if (++patrol->clock == patrol->period) {
        patrol->motion.vx = -patrol->motion.vx;
        patrol->motion.vy = -patrol->motion.vy;
        patrol->clock = 0;
    }
}

static void run_walker(void *game, struct vg3_ofunc_object *self)
{
    fall(game, self);
    turn_when_due(self->ostruct);
}

static void run_lift(void *game, struct vg3_ofunc_object *self)
{
    VG3_move_solid(game, self, self->ostruct);
    turn_when_due(self->ostruct);
}

static void run_spark(void *game, struct vg3_ofunc_object *self)
{
    VG3_move(game, self, self->ostruct);
}

static int init_spark(void *game, struct vg3_ofunc_object *self, const struct vg3_spawn *spawn)
{
    (void)spawn;
    struct vg3_ofunc *world = world_of(game);
    self->subid = (unsigned short)VG3_random(world, 1, 60000);
    self->drawlevel = VG3_random(world, -9, 9);
    *(int32_t *)VG3_attach(self, heat(game)) = VG3_random(world, 10, 60);
    VG3_attach(self, burning(game));
    VG3_timer(world, self->instanceid, 70, TIMER_OF_SPARK);
    VG3_free_after(self, VG3_random(world, 50, 120));
    return VG3_aim(self->ostruct, VG3_random(world, 0, 359), 1300);
}

static int init_spawner(void *game, struct vg3_ofunc_object *self, const struct vg3_spawn *spawn)
{
    (void)spawn;
    VG3_timer(world_of(game), 0, 44, TIMER_WORLD);
    VG3_timer(world_of(game), 0, 380, TIMER_LATE);
    return VG3_timer(world_of(game), self->instanceid, 24, TIMER_SPAWN);
}

/* Runs in a delivery, so the event that it publishes and the death that it causes are still
 * queued when the step ends. That is every 25th step. */
static void spawn_spark(void *game, struct vg3_ofunc_object *self)
{
    struct vg3_ofunc *world = world_of(game);
    struct spawner *spawner = self->ostruct;
    if (VG3_step_count(world) / 25 % 4 == 3) {
        VG3_free(game, VG3_ofunc_objlist_find_id(world, spawner->newest_child));
    }
    spawner->newest_child =
        VG3_spawn(game, world, &(struct vg3_spawn){"spark", VG3_rect_of(self), self->instanceid})
            ->instanceid;
    spawner->sum += 3000000000LL * spawner->newest_child;
    VG3_publish(world, &(struct vg3_event){EVENT_SPAWNED, self->instanceid, spawner->newest_child,
                                           .at = {-7, 9}, .value = -spawner->sum});
    VG3_timer_cancel(world, self->instanceid, TIMER_CANCELLED);
    VG3_timer(world, self->instanceid, 90, TIMER_CANCELLED);
    VG3_timer(world, self->instanceid, 25, TIMER_SPAWN);
}

static void spawner_event(void *game, struct vg3_ofunc_object *self, const struct vg3_event *event)
{
    if (event->kind == VGAG3_EVENT_CHILD_DIED) {
        ((struct spawner *)self->ostruct)->deaths++;
    } else if (event->kind == VGAG3_EVENT_TIMER && event->value == TIMER_SPAWN) {
        spawn_spark(game, self);
    }
}

static void cool(const struct vg3_batch *batch, void *game)
{
    int32_t *heats = batch->columns[0];
    for (size_t i = 0; i < batch->count; i++) {
        if (--heats[i] == 5) {
            VG3_detach(batch->objects[i], burning(game));
        }
        VG3_var_add(world_of(game), "cooled", 1);
    }
}

/* The component "mark" is attached for ten steps only, and leaves an empty table behind. */
static void run_spawner(void *game, struct vg3_ofunc_object *self)
{
    const int mark = VG3_component(world_of(game), "mark", sizeof(int64_t));
    if (VG3_step_count(world_of(game)) == 10) {
        VG3_attach(self, mark);
        VG3_var_set(world_of(game), "unset", 1);
    } else if (VG3_step_count(world_of(game)) == 20) {
        VG3_detach(self, mark);
        VG3_var_set(world_of(game), "unset", 0);
    }
    VG3_each_with(world_of(game), (const int[]){heat(game), burning(game)}, 2, cool, game);
}

static struct vg3_ofunc_object *load_counter(void *game, const void *bytes, size_t size,
                                             unsigned int version)
{
    (void)game;
    struct vg3_ofunc_object *self = calloc(1, sizeof *self);
    struct counter *counter = malloc(sizeof *counter);
    if (!self || !counter || size != sizeof *counter || version != 7) {
        abort();
    }
    memcpy(self->oid, "counter", sizeof "counter");
    self->ostruct = memcpy(counter, bytes, size);
    return self;
}

static size_t save_counter(const struct vg3_ofunc_object *self, void *bytes, size_t room)
{
    if (room >= sizeof(struct counter)) {
        memcpy(bytes, self->ostruct, sizeof(struct counter));
    }
    return sizeof(struct counter);
}

static struct vg3_ofunc_object *new_counter(void *game, unsigned int parent, ...)
{
    (void)parent;
    const struct counter start = {.by = 3};
    struct vg3_ofunc_object *self = load_counter(game, &start, sizeof start, 7);
    VG3_ofunc_objlist_insert(world_of(game), self);
    VG3_coll_q_insert(VG3_tree(world_of(game)), &(struct vg3_coll){{-40, -30, 5, 6}, .optr = self});
    return self;
}

static void free_counter(void *game, struct vg3_ofunc_object *self)
{
    VG3_ofunc_objlist_remove(world_of(game), self);
    free(self->ostruct);
    free(self);
}

static void run_counter(void *game, struct vg3_ofunc_object *self)
{
    (void)game;
    struct counter *counter = self->ostruct;
    counter->steps += counter->by;
}

static int has_type(const struct vg3_ofunc_object *object, const char *oid)
{
    return strcmp(object->oid, oid) == 0;
}

static void print_state(struct vg3_ofunc_object *object)
{
    struct vg3_ofunc *world = VG3_world_of(object);
    const int32_t *degrees = VG3_component_of(object, VG3_component(world, "heat", 4));
    if (has_type(object, "counter")) {
        printf(" steps=%d", ((const struct counter *)object->ostruct)->steps);
    } else if (has_type(object, "spawner")) {
        const struct spawner *spawner = object->ostruct;
        printf(" sum=%" PRId64 " child=%u deaths=%d", spawner->sum, spawner->newest_child,
               spawner->deaths);
    } else if (VG3_ofunc_get_objfunc(world, object->oid)->state_size > 0) {
        const struct vg3_motion *motion = object->ostruct;
        printf(" v=%d,%d", motion->vx, motion->vy);
    }
    if (has_type(object, "walker") || has_type(object, "lift")) {
        printf(" clock=%d", ((const struct patrol *)object->ostruct)->clock);
    }
    if (degrees) {
        printf(" heat=%d", *degrees);
    }
    if (VG3_component_of(object, VG3_component(world, "burning", 0))) {
        printf(" burning");
    }
    if (VG3_component_of(object, VG3_component(world, "mark", 8))) {
        printf(" marked");
    }
}

static void print_world(void *game)
{
    if (VG3_step_count(world_of(game)) % 50 == 0) {
        dump_instances(world_of(game), print_state);
        dump_variables(world_of(game),
                       (const char *[]){"coins", "cooled", "pointer", "unset", NULL});
    }
}

static void print_event(void *game, const struct vg3_event *event, void *name)
{
    printf("%" PRIu64 " %s: kind=%d ids=%u%s,%u%s side=%d at=%d,%d value=%" PRId64 "\n",
           VG3_step_count(world_of(game)), (const char *)name, event->kind, event->id1,
           event->objp1 ? "" : "-", event->id2, event->objp2 ? "" : "-", event->side, event->at.x,
           event->at.y, event->value);
    if (event->kind == VGAG3_EVENT_TIMER && event->value == TIMER_WORLD) {
        VG3_timer(world_of(game), 0, 44, TIMER_WORLD);
    }
}

static void collect(void *game, const struct vg3_event *event, void *context)
{
    (void)context;
    VG3_var_add(world_of(game), "coins", 1);
    VG3_free(game, event->objp2);
}

static const struct vg3_ofunc_objfunc types[] = {
    {"ground", .f_manage = print_world},
    {.oid = "ledge"},
    {.oid = "zone"},
    {"coin", .width = 8, .height = 8},
    {"hero", .state_size = sizeof(struct vg3_motion), .f_init = init_hero, .f_run = run_hero,
     .width = 10, .height = 14, .movable = 1},
    {"walker", .state_size = sizeof(struct patrol), .f_init = init_patrol, .f_run = run_walker,
     .width = 10, .height = 14, .movable = 1},
    {"crate", .state_size = sizeof(struct vg3_motion), .f_run = fall, .width = 16, .height = 16,
     .movable = 1},
    {"lift", .state_size = sizeof(struct patrol), .f_init = init_patrol, .f_run = run_lift},
    {"spark", .state_size = sizeof(struct vg3_motion), .f_init = init_spark, .f_run = run_spark},
    {"spawner", .state_size = sizeof(struct spawner), .state_version = 2, .f_init = init_spawner,
     .f_run = run_spawner, .f_event = spawner_event},
    {"counter", new_counter, free_counter, run_counter, .state_version = 7, .f_save = save_counter,
     .f_load = load_counter},
};

static const struct vg3_ofunc_objobjfunc pairs[] = {
    {"hero", "ground", .response = VGAG3_SLIDE},   {"hero", "ledge", .response = VGAG3_ONE_WAY},
    {"walker", "ground", .response = VGAG3_SLIDE}, {"walker", "crate", .response = VGAG3_PUSH},
    {"crate", "ground", .response = VGAG3_SLIDE},  {"crate", "lift", .response = VGAG3_SLIDE},
    {"spark", "ground", .response = VGAG3_BOUNCE},
};

static const struct vg3_subscription subscriptions[] = {
    {NULL, NULL, 0, print_event, "event"},
    {"hero", "coin", 0, print_event, "coin"},
    {"hero", "coin", VGAG3_EVENT_ENTER, collect},
    {"ground", "spark", VGAG3_EVENT_ENTER, print_event, "bounce"},
    {"walker", "zone", VGAG3_EVENT_ENTER, print_event, "zone"},
    {"walker", "zone", VGAG3_EVENT_LEAVE, print_event, "zone"},
};

VGAG3_PLUGIN(scene, VGAG3_TYPES(types), VGAG3_PAIRS(pairs), VGAG3_SUBSCRIPTIONS(subscriptions))
