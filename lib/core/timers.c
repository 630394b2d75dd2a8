/* Timers and lifetimes, counted in steps. */
#include "heap.h"
#include "world.h"

static bool is_later(const struct timer *a, const struct timer *b)
{
    return a->due != b->due ? a->due > b->due : a->serial > b->serial;
}

DEFINE_HEAP(timers, struct timer, is_later)

/* Drops the timers of dead instances, and those with the id and tag of `cancelled`, which may be
 * NULL. Gives how many of the latter there were. */
static int purge(const struct vg3_ofunc *world, struct timers *timers,
                 const struct timer *cancelled)
{
    size_t kept = 0;
    int matches = 0;
    for (size_t at = 0; at < timers->heap.count; at++) {
        const struct timer timer = timers->heap.items[at];
        const bool is_cancelled =
            cancelled && timer.id == cancelled->id && timer.tag == cancelled->tag;
        matches += is_cancelled;
        if (cancelled ? !is_cancelled : !timer.id || find_listed(world, timer.id)) {
            timers->heap.items[kept++] = timer;
        }
    }
    if (kept != timers->heap.count) {
        timers->heap.count = kept;
        timers_heapify(timers->heap.items, kept);
    }
    return matches;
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
        purge(world, timers, NULL);
        timers->count_after_purge = timers->heap.count;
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
    return start(ofstruct, &ofstruct->events.timers, instanceid, steps, tag);
}

int VG3_timer_cancel(struct vg3_ofunc *ofstruct, unsigned int instanceid, int tag)
{
    if (!ofstruct) {
        return FAIL(IS_NULL("ofstruct"));
    }
    if (instanceid && !find_listed(ofstruct, instanceid)) {
        return 0;
    }
    return purge(ofstruct, &ofstruct->events.timers, &(struct timer){.id = instanceid, .tag = tag});
}

void vg3_deliver_timers(struct vg3_ofunc *world, void *vgame, uint64_t serial_limit)
{
    struct timer timer;
    while (pop_due(&world->events.timers, world->step_count, serial_limit, &timer)) {
        if (!timer.id || find_listed(world, timer.id)) {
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
