/* The kept files of each format version depend on this behaviour: add to it, but change nothing.
 * The fuzzer gives these functions any state. */
#include "hive.h"

#include <stdlib.h>
#include <string.h>

struct bee {
    struct vg3_motion motion;
    uint32_t drops;
};

static int bee_init(void *game, struct vg3_ofunc_object *self, const struct vg3_spawn *spawn)
{
    (void)game, (void)spawn;
    struct vg3_ofunc *world = VG3_world_of(self);
    struct bee *bee = self->ostruct;
    VG3_aim(&bee->motion, VG3_random(world, 0, 359), 2500);
    VG3_attach(self, VG3_component(world, "load", sizeof(uint32_t)));
    return VG3_timer(world, self->instanceid, VG3_random(world, 0, 9), 0);
}

static void bee_run(void *game, struct vg3_ofunc_object *self)
{
    struct vg3_motion *motion = &((struct bee *)self->ostruct)->motion;
    /* A fuzzed bee would bounce through 100,000 pixels in each step. */
    motion->vx %= 100 * VGAG3_PIXEL;
    motion->vy %= 100 * VGAG3_PIXEL;
    VG3_move(game, self, motion);
}

static void bee_event(void *game, struct vg3_ofunc_object *self, const struct vg3_event *event)
{
    struct vg3_ofunc *world = VG3_world_of(self);
    if (event->kind == VGAG3_EVENT_CHILD_DIED) {
        ((struct bee *)self->ostruct)->drops++;
        return;
    }
    const struct vg3_spawn drop = {
        .oid = "drop", .rect = VG3_rect_of(self), .parent = self->instanceid};
    VG3_free_after(VG3_spawn(game, world, &drop), 25);
    VG3_timer(world, self->instanceid, VG3_random(world, 10, 40), 0);
}

static void bee_meets_drop(void *game, const struct vg3_event *event, void *context)
{
    (void)game, (void)context;
    if (event->objp1) {
        struct vg3_ofunc *world = VG3_world_of(event->objp1);
        uint32_t *load = VG3_component_of(event->objp1, VG3_component(world, "load", sizeof *load));
        if (load) {
            *load += (uint32_t)event->kind;
        }
        VG3_var_add(world, "meetings", 1);
    }
}

/* The queen is not managed. She counts steps in `age`. */
struct queen {
    struct vg3_ofunc_object object;
    unsigned char age;
};

static struct vg3_ofunc_object *queen_load(void *game, const void *bytes, size_t size,
                                           unsigned int version)
{
    (void)game, (void)version;
    struct queen *queen = size == 1 ? calloc(1, sizeof *queen) : NULL;
    if (!queen) {
        return NULL;
    }
    memcpy(queen->object.oid, "queen", sizeof "queen");
    queen->age = *(const unsigned char *)bytes;
    return &queen->object;
}

static size_t queen_save(const struct vg3_ofunc_object *self, void *bytes, size_t room)
{
    if (room > 0) {
        *(unsigned char *)bytes = ((const struct queen *)self)->age;
    }
    return 1;
}

static void queen_run(void *game, struct vg3_ofunc_object *self)
{
    (void)game;
    ((struct queen *)self)->age++;
}

static void queen_free(void *game, struct vg3_ofunc_object *self)
{
    (void)game;
    VG3_ofunc_objlist_remove(VG3_world_of(self), self);
    free(self);
}

static const struct vg3_ofunc_objfunc types[] = {
    {.oid = "bee",
     .width = 6,
     .height = 6,
     .state_size = sizeof(struct bee),
     .f_init = bee_init,
     .f_run = bee_run,
     .f_event = bee_event},
    {.oid = "drop", .state_size = 1},
    {.oid = "comb", .state_size = 1},
    {.oid = "queen",
     .f_free = queen_free,
     .f_run = queen_run,
     .f_save = queen_save,
     .f_load = queen_load},
};
static const struct vg3_ofunc_objobjfunc pairs[] = {
    {.oid1 = "bee", .oid2 = "comb", .response = VGAG3_BOUNCE},
    {.oid1 = "bee", .oid2 = "bee", .response = VGAG3_BOUNCE}};
static const struct vg3_subscription subscriptions[] = {
    {.oid1 = "bee", .oid2 = "drop", .f_event = bee_meets_drop}};

VGAG3_PLUGIN(hive, VGAG3_TYPES(types), VGAG3_PAIRS(pairs), VGAG3_SUBSCRIPTIONS(subscriptions))

struct vg3_ofunc *hive_new(int bees)
{
    struct vg3_ofunc *world = VG3_ofunc_new();
    if (VG3_plugin_add(world, vg3_plugin_hive()) < 0) {
        VG3_ofunc_free(world);
        return NULL;
    }
    const int width = 10 * bees + 20;
    const struct vg3_rect combs[] = {
        {0, -8, width, 8}, {0, 60, width, 8}, {-8, -8, 8, 76}, {width, -8, 8, 76}};
    for (size_t i = 0; i < VGAG3_COUNT(combs); i++) {
        const struct vg3_spawn comb = {
            .oid = "comb", .rect = combs[i], .slope = {0, i == 1 ? 8 : 0}};
        VG3_spawn(NULL, world, &comb);
    }
    for (int i = 1; i <= bees; i++) {
        VG3_spawn(NULL, world, &(struct vg3_spawn){.oid = "bee", .rect = {10 * i, 20, 0, 0}});
    }
    VG3_ofunc_objlist_insert(world, queen_load(NULL, "", 1, 0));
    return world;
}

void hive_free(struct vg3_ofunc *world)
{
    VG3_ofunc_objlist_call_free(world, NULL, NULL);
    VG3_ofunc_free(world);
}
