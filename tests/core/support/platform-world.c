#include "platform-world.h"

struct actor *actor_of(const struct vg3_ofunc_object *objp)
{
    return objp->ostruct;
}

static void run_body(void *vgame, struct vg3_ofunc_object *objp)
{
    struct actor *actor = actor_of(objp);
    actor->motion.vy += actor->gravity;
    actor->result = VG3_walk(vgame, objp, &actor->motion);
    EXPECT(actor->result >= 0);
}

static void run_lift(void *vgame, struct vg3_ofunc_object *objp)
{
    struct actor *actor = actor_of(objp);
    actor->result = VG3_move_solid(vgame, objp, &actor->motion);
    EXPECT(actor->result >= 0);
}

static void log_crush(void *vgame, struct vg3_ofunc_object *objp, const struct vg3_event *event)
{
    (void)vgame;
    EXPECT_EQ(event->kind, VGAG3_EVENT_CRUSH);
    log_word("crush:%u,%u", objp->instanceid, event->id2);
}

struct vg3_ofunc *new_platform_world(void)
{
    static const struct vg3_ofunc_objobjfunc pairs[] = {
        {"hero", "wall", .response = VGAG3_SLIDE},    {"crate", "wall", .response = VGAG3_SLIDE},
        {"hero", "lift", .response = VGAG3_SLIDE},    {"crate", "lift", .response = VGAG3_SLIDE},
        {"hero", "ledge", .response = VGAG3_ONE_WAY}, {"hero", "crate", .response = VGAG3_PUSH},
        {"crate", "crate", .response = VGAG3_PUSH},   {"hero", "coin", .response = VGAG3_PASS},
        {"crate", "ledge", .response = VGAG3_ONE_WAY}};
    const size_t size = sizeof(struct actor);
    struct vg3_ofunc *world = new_world();
    ADD_TYPE(world, "hero", .state_size = size, .f_run = run_body, .f_event = log_crush,
             .movable = 1);
    ADD_TYPE(world, "crate", .state_size = size, .f_run = run_body, .f_event = log_crush,
             .movable = 1);
    ADD_TYPE(world, "lift", .state_size = size, .f_run = run_lift);
    ADD_TYPE(world, "ledge", .state_size = size, .f_run = run_lift);
    ADD_TYPE(world, "wall", .state_size = 1);
    ADD_TYPE(world, "coin", .state_size = 1);
    for (int i = 0; i < COUNT(pairs); i++) {
        EXPECT_OK(VG3_ofunc_add_objobjfunc(world, &pairs[i]));
    }
    return world;
}

struct vg3_ofunc_object *drop(struct vg3_ofunc *world, const char *oid, struct vg3_rect rect)
{
    struct vg3_ofunc_object *objp = put(world, oid, rect);
    actor_of(objp)->gravity = VGAG3_PIXEL / 5;
    return objp;
}

struct vg3_ofunc_object *put_slope(struct vg3_ofunc *world, struct vg3_rect rect, int left,
                                   int right)
{
    struct vg3_ofunc_object *objp = VG3_spawn(
        NULL, world, &(struct vg3_spawn){.oid = "wall", .rect = rect, .slope = {left, right}});
    EXPECT(objp);
    return objp;
}

void set_speed(const struct vg3_ofunc_object *objp, int vx, int vy)
{
    actor_of(objp)->motion.vx = vx * VGAG3_PIXEL;
    actor_of(objp)->motion.vy = vy * VGAG3_PIXEL;
}

unsigned int ground_of(const struct vg3_ofunc_object *objp)
{
    return VG3_probe(objp, VGAG3_COLLSIDE_BOTTOM);
}
