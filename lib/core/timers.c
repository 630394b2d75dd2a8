/* Timers and lifetimes, counted in steps. */
#include "heap.h"
#include "world.h"

static bool is_later(const struct timer *a, const struct timer *b)
{
    return a->due != b->due ? a->due > b->due : a->serial > b->serial;
}

DEFINE_HEAP(timers, struct timer, is_later)

static bool is_void(const struct vg3_ofunc *world, const struct timers *timers,
                    const struct timer *timer)
{
    return (timer->id && !find_listed(world, timer->id)) || is_cancelled(timers, timer);
}

/* For each timer that leaves the heap. */
static void forget(struct timers *timers, const struct timer *timer)
{
    struct alarm *alarm = vg3_alarm_find(&timers->alarms, timer->id, timer->tag);
    if (alarm) {
        alarm->held--;
        alarm->live -= timer->serial >= alarm->first_live_serial;
    }
}

static void purge(const struct vg3_ofunc *world, struct timers *timers)
{
    size_t kept = 0;
    for (size_t at = 0; at < timers->heap.count; at++) {
        const struct timer timer = timers->heap.items[at];
        if (is_void(world, timers, &timer)) {
            forget(timers, &timer);
        } else {
            timers->heap.items[kept++] = timer;
        }
    }
    timers->heap.count = timers->count_after_purge = kept;
    timers_heapify(timers->heap.items, kept);
}

static int start(struct vg3_ofunc *world, struct timers *timers, uint32_t id, int steps, int tag)
{
    if (steps < 0) {
        return FAIL(EINVAL, "steps is %d; pass 0 for the end of this step, or more", steps);
    }
    if (!check_open(world) || !ARRAY_ROOM(timers->heap)) {
        return -1;
    }
    if (timers->heap.count > 2 * timers->count_after_purge + 64) {
        purge(world, timers);
    }
    ARRAY_PUSH(timers->heap,
               (struct timer){world->step_count + (unsigned)steps, timers->next_serial++, id, tag});
    timers_rise(timers->heap.items, timers->heap.count - 1);
    return 0;
}

static bool pop_due(struct timers *timers, uint64_t now, uint64_t serial_limit, struct timer *timer)
{
    struct timer *heap = timers->heap.items;
    if (timers->heap.count == 0 || heap[0].due > now || heap[0].serial >= serial_limit) {
        return false;
    }
    *timer = heap[0];
    forget(timers, timer);
    heap[0] = heap[--timers->heap.count];
    timers_sink(heap, timers->heap.count, 0);
    return true;
}

int VG3_timer(struct vg3_ofunc *ofstruct, unsigned int instanceid, int steps, int tag)
{
    if (!ofstruct) {
        return FAIL(IS_NULL("ofstruct"));
    }
    if (instanceid && !find_listed(ofstruct, instanceid)) {
        return FAIL(IS_DEAD(instanceid));
    }
    struct alarm *alarm = vg3_alarm(&ofstruct->events.timers.alarms, instanceid, tag);
    if (!alarm || start(ofstruct, &ofstruct->events.timers, instanceid, steps, tag) < 0) {
        return -1;
    }
    alarm->held++;
    alarm->live++;
    return 0;
}

int VG3_timer_cancel(struct vg3_ofunc *ofstruct, unsigned int instanceid, int tag)
{
    if (!ofstruct) {
        return FAIL(IS_NULL("ofstruct"));
    }
    struct timers *timers = &ofstruct->events.timers;
    struct alarm *alarm = vg3_alarm_find(&timers->alarms, instanceid, tag);
    if (!alarm || (instanceid && !find_listed(ofstruct, instanceid))) {
        return 0;
    }
    const uint32_t stopped = alarm->live;
    alarm->live = 0;
    alarm->first_live_serial = timers->next_serial;
    return (int)stopped;
}

void vg3_deliver_timers(struct vg3_ofunc *world, void *vgame, uint64_t serial_limit)
{
    struct timer timer;
    while (pop_due(&world->events.timers, world->step_count, serial_limit, &timer)) {
        if (!is_void(world, &world->events.timers, &timer)) {
            vg3_deliver(
                world, vgame,
                (struct vg3_event){.kind = VGAG3_EVENT_TIMER, .id1 = timer.id, .value = timer.tag});
        }
    }
}

int VG3_free_after(struct vg3_ofunc_object *objp, int steps)
{
    return check_listed(objp)
               ? start(world_of(objp), &world_of(objp)->events.lifetimes, id_of(objp), steps, 0)
               : -1;
}

void vg3_end_lifetimes(struct vg3_ofunc *world, void *vgame)
{
    struct timers *lifetimes = &world->events.lifetimes;
    const uint64_t serial_limit = lifetimes->next_serial;
    struct timer timer;
    while (pop_due(lifetimes, world->step_count, serial_limit, &timer)) {
        VG3_free(vgame, find_listed(world, timer.id));
    }
}
