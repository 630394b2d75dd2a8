/* A plug-in that later builds change: WIDER grows a state, ADDED adds a described field, and GONE
 * drops a type. With RELEASE it builds against 0.1.0, which made the kept files of version 1. */
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <vg3obj-host.h>

struct lever {
#ifdef WIDER
    int32_t added;
#endif
    int32_t value;
};

static int init_lever(void *game, struct vg3_ofunc_object *self, const struct vg3_spawn *spawn)
{
    (void)game;
    const struct vg3_property *opens = VG3_property(spawn, "opens");
    const struct vg3_ofunc_object *target =
        VG3_ofunc_objlist_find_id(VG3_world_of(self), opens ? (unsigned)opens->number : 0);
    fprintf(stderr, "lever of %zu bytes at %d: value %d, opens %s\n", sizeof(struct lever),
            spawn->rect.x, VG3_property_int(spawn, "value", 0), target ? target->oid : "nothing");
    return 0;
}

/* It sets a timer of the level, and restarts the level once. */
static int init_clock(void *game, struct vg3_ofunc_object *self, const struct vg3_spawn *spawn)
{
    (void)game, (void)spawn;
    return VG3_timer(VG3_world_of(self), 0, 100, 0);
}

static void run_clock(void *game, struct vg3_ofunc_object *self)
{
    if (VG3_step_count(VG3_world_of(self)) == 90) {
        VG3_game_goto(game, NULL);
    }
}

static void ring(void *game, const struct vg3_event *event, void *context)
{
    (void)event, (void)context;
    printf("timer at %" PRIu64 "\n", VG3_step_count(((struct vg3_game *)game)->ofstruct));
}

struct padded {
    char small;
    int64_t large;
};

/* Leaves what differs from run to run on the stack, where the padding below comes from. */
__attribute__((noinline)) static void soil_stack(void)
{
    volatile pid_t words[64];
    for (size_t i = 0; i < VGAG3_COUNT(words); i++) {
        words[i] = getpid() * 0x101;
    }
}

__attribute__((noinline)) static void assign_whole(struct padded *state)
{
    struct padded next;
    next.small = (char)(state->small ^ 1);
    next.large = state->large + 1;
    *state = next;
}

static void run_padded(void *game, struct vg3_ofunc_object *self)
{
    (void)game;
    soil_stack();
    assign_whole(self->ostruct);
}

static void run_crate(void *game, struct vg3_ofunc_object *self)
{
    if (VG3_step_count(VG3_world_of(self)) < 5) {
        VG3_move(game, self, &(struct vg3_motion){.vx = VGAG3_PIXEL});
    }
}

#ifndef RELEASE
#ifdef ADDED
VGAG3_STRUCT(walker, (int16_t, added), (int64_t, steps));
#else
VGAG3_STRUCT(walker, (int32_t, steps));
#endif

/* From step 70, STRAY=N makes the walkers among the first N instances miscount. The third changes
 * another field too. */
static void run_walker(void *game, struct vg3_ofunc_object *self)
{
    (void)game;
    const char *stray = getenv("STRAY");
    const bool strays = stray && self->instanceid <= strtoul(stray, NULL, 10) &&
                        VG3_step_count(VG3_world_of(self)) >= 69;
    ((struct walker *)self->ostruct)->steps += 1 + strays;
    self->drawlevel = strays && self->instanceid == 3;
}
#endif

static const struct vg3_ofunc_objfunc types[] = {
    {.oid = "wall"},
    {.oid = "coin"},
    {"crate", .f_run = run_crate},
    {"lever", .state_size = sizeof(struct lever), .f_init = init_lever},
    {"clock", .f_init = init_clock, .f_run = run_clock},
    {"padded", .state_size = sizeof(struct padded), .f_run = run_padded},
#ifndef RELEASE
    {"walker", VGAG3_STATE(struct walker), .f_run = run_walker},
#endif
#ifndef GONE
    {.oid = "ghost"},
#endif
};
static const struct vg3_subscription subscriptions[] = {
    {.kind = VGAG3_EVENT_TIMER, .f_event = ring}};

VGAG3_PLUGIN(patched, VGAG3_TYPES(types), VGAG3_SUBSCRIPTIONS(subscriptions))
