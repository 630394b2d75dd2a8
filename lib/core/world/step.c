#include "core/world/step.h"

#include "common/draw_order.h"
#include "core/crowd/crowd.h"
#include "core/events/timers.h"
#include "core/motion/declared.h"
#include "core/motion/follow.h"
#include "core/motion/resting.h"
#include "core/motion/round.h"
#include "core/paths/chasers.h"
#include "core/space/cell_objects.h"
#include "core/world/delivery.h"
#include "core/world/prefetch.h"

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

enum prefetch { NO_PREFETCH, PREFETCH_RUNNERS, PREFETCH_LEAVES, PREFETCH_CROWD };

/* Runs the runners from `first` to before `end`, and returns how many of them were dead. */
ALWAYS_INLINE size_t run_range(struct vg3_ofunc *world, void *vgame, size_t first, size_t end,
                               enum prefetch prefetch)
{
    const struct instance_list *list = world->instances;
    size_t dead = 0;
    for (size_t at = first; at < end; at++) {
        if (prefetch != NO_PREFETCH) {
            prefetch_ahead(list, at, prefetch == PREFETCH_LEAVES);
        }
        if (prefetch == PREFETCH_CROWD) {
            prefetch_crowd_body(world, at);
        }
        struct vg3_ofunc_object *object = runner_at(list, at);
        if (UNLIKELY(!object)) {
            dead++;
        } else if (UNLIKELY(world->observer.f_run)) {
            world->observer.f_run(world->observer.context, &type_of(object)->functions, vgame,
                                  object);
        } else {
            type_of(object)->functions.f_run(vgame, object);
        }
    }
    return dead;
}

static void run_instances(struct vg3_ofunc *world, void *vgame)
{
    const size_t count = world->instances->runners.count;
    const size_t mover_count = world->instances->movers.count;
    const size_t chaser_count = world->instances->chasers.count;
    size_t fetched = 0;
    size_t dead = 0;
    if (world->space->has_crowd && count >= LEAST_SCATTERED) {
        fetched = count - FAR_AHEAD;
        dead = run_range(world, vgame, 0, fetched, PREFETCH_CROWD);
    } else if (world->instances->objects.count >= LEAST_WITH_LEAVES && count > FAR_AHEAD) {
        fetched = count - FAR_AHEAD;
        dead = run_range(world, vgame, 0, fetched, PREFETCH_LEAVES);
    } else if (count >= LEAST_SCATTERED && are_runners_scattered(world->instances)) {
        fetched = count - FAR_AHEAD;
        dead = run_range(world, vgame, 0, fetched, PREFETCH_RUNNERS);
    }
    dead += run_range(world, vgame, fetched, count, NO_PREFETCH);
    /* Each one costs a mispredicted branch in each pass. */
    if (dead > count / 64) {
        vg3_list_drop_removed(world->instances, &world->instances->runners);
    }
    vg3_move_declared(world, vgame, mover_count);
    vg3_move_chasers(world, vgame, chaser_count);
    vg3_push_resting_bodies(world, vgame);
    vg3_follow_parents(world, vgame, FOLLOW_ALL);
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
    run_instances(ofstruct, vgame);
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
    run_instances(ofstruct, vgame);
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
            type_of(object)->functions.f_draw(vgame, object);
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
