#include "core/world/step.h"

#include "common/draw_order.h"
#include "core/crowd/crowd.h"
#include "core/events/timers.h"
#include "core/motion/follow.h"
#include "core/motion/round.h"
#include "core/space/cell_objects.h"
#include "core/world/delivery.h"
#include "core/world/turns.h"

static bool begin_pass(struct vg3_ofunc *world)
{
    if (!check_unlocked(world)) {
        return false;
    }
    if (world->passes->is_under_way) {
        vg3_set_error(
            EBUSY, "a pass is under way; do not run, step or draw a world from its own callbacks");
        return false;
    }
    if (world->depth == 0) {
        vg3_release_stand_ins(world->grids);
        for (size_t at = 0; at < world->registry->registered.count; at++) {
            vg3_pool_recycle(&world->registry->registered.items[at]->pool);
        }
    }
    if (!enter_callback(world)) {
        return false;
    }
    vg3_list_tidy(world->instances);
    world->instances->iterations++;
    world->passes->is_under_way = true;
    vg3_end_round(world);
    return true;
}

static void end_pass(struct vg3_ofunc *world)
{
    vg3_end_round(world);
    world->passes->is_under_way = false;
    world->instances->iterations--;
    leave_callback(world);
}

/* Begins a pass in which instances run. Whatever can fail comes before any callback. */
static bool begin_run(struct vg3_ofunc *world)
{
    if (!begin_pass(world)) {
        return false;
    }
    if (!vg3_find_covers(world)) {
        end_pass(world);
        return false;
    }
    return true;
}

static void end_lifetimes(struct vg3_ofunc *world, void *vgame)
{
    struct timers *lifetimes = &world->clock->lifetimes;
    const uint64_t serial_limit = lifetimes->next_serial;
    for (struct timer timer; pop_due_timer(world, lifetimes, serial_limit, &timer);) {
        VG3_free(vgame, find_object(world, timer.id));
    }
}

int VG3_step(struct vg3_ofunc *ofstruct, void *vgame)
{
    if (!begin_run(ofstruct)) {
        return -1;
    }
    const size_t type_count = ofstruct->registry->registered.count;
    for (size_t at = 0; at < type_count; at++) {
        const struct type *type = ofstruct->registry->registered.items[at];
        if (type->functions.f_manage) {
            type->functions.f_manage(vgame);
        }
    }
    vg3_take_turns(ofstruct, vgame);
    end_lifetimes(ofstruct, vgame);
    vg3_deliver_events(ofstruct, vgame);
    end_lifetimes(ofstruct, vgame);
    vg3_follow_parents(ofstruct, vgame, FOLLOW_CHANGED);
    ofstruct->clock->step_count++;
    end_pass(ofstruct);
    return 0;
}

int VG3_ofunc_objlist_call_run(struct vg3_ofunc *ofstruct, void *vgame)
{
    if (!begin_run(ofstruct)) {
        return -1;
    }
    vg3_take_turns(ofstruct, vgame);
    end_pass(ofstruct);
    return 0;
}

static int draw_instances(struct vg3_ofunc *world, void *vgame)
{
    const struct instance_list *list = world->instances;
    if (!ARRAY_RESERVE(world->passes->draw_keys, 2 * list->objects.count + 1)) {
        return -1;
    }
    uint64_t *keys = world->passes->draw_keys.items;
    size_t count = 0;
    for (size_t at = 0; at < list->objects.count; at++) {
        const struct vg3_ofunc_object *object = list->objects.items[at];
        if (object && type_of(object)->functions.f_draw && object->drawlevel != VGAG3_HIDDEN) {
            keys[count++] = draw_key(object->drawlevel, (uint32_t)at);
        }
    }
    keys = sort_draw_keys(keys, count);
    for (size_t at = 0; at < count; at++) {
        struct vg3_ofunc_object *object = list->objects.items[(uint32_t)keys[at]];
        if (object) {
            type_of(object)->functions.f_draw(vgame, wake(object));
        }
    }
    return 0;
}

int VG3_ofunc_objlist_call_draw(struct vg3_ofunc *ofstruct, void *vgame)
{
    if (!begin_pass(ofstruct)) {
        return -1;
    }
    const int result = draw_instances(ofstruct, vgame);
    end_pass(ofstruct);
    return result;
}
