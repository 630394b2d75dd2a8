#include "core/events/timers.h"

#include "common/heap.h"
#include "core/space/grid.h"

/* It does not branch, as a heap's comparisons cannot be predicted. */
static bool is_later(const struct timer *a, const struct timer *b)
{
    return (a->due > b->due) | ((a->due == b->due) & (a->serial > b->serial));
}

DEFINE_HEAP(timers, struct timer, is_later)

/* The timers of a cell last as long as its grid, so that one can fill it again. */
static bool is_dead(const struct vg3_ofunc *world, uint32_t id)
{
    return is_instance_id(id) && !find_listed(world, id) && !vg3_find_cell(world, id).grid;
}

bool vg3_is_obsolete(const struct vg3_ofunc *world, const struct timers *timers,
                     const struct timer *timer)
{
    return is_dead(world, timer->id) || is_cancelled(timers, timer);
}

/* For each timer that leaves the heap. */
static void remove_from_index(struct timers *timers, const struct timer *timer)
{
    struct timer_group *group = vg3_timer_group_find(&timers->index, timer->id, timer->tag);
    if (group) {
        group->live -= timer->serial >= group->first_live_serial;
        if (--group->in_heap == 0) {
            vg3_timer_group_remove(&timers->index, group);
        }
    }
}

static void purge(const struct vg3_ofunc *world, struct timers *timers)
{
    size_t kept = 0;
    for (size_t at = 0; at < timers->heap.count; at++) {
        const struct timer timer = timers->heap.items[at];
        if (vg3_is_obsolete(world, timers, &timer)) {
            remove_from_index(timers, &timer);
        } else {
            timers->heap.items[kept++] = timer;
        }
    }
    timers->heap.count = timers->count_after_purge = kept;
    timers_heapify(timers->heap.items, kept);
}

void vg3_purge_timers(const struct vg3_ofunc *world)
{
    purge(world, &world->clock->timers);
    purge(world, &world->clock->lifetimes);
}

void vg3_drop_lifetimes(struct clock *clock, bool (*is_dropped)(uint32_t id, const void *context),
                        const void *context)
{
    struct timers *lifetimes = &clock->lifetimes;
    size_t kept = 0;
    for (size_t at = 0; at < lifetimes->heap.count; at++) {
        lifetimes->heap.items[kept] = lifetimes->heap.items[at];
        kept += !is_dropped(lifetimes->heap.items[at].id, context);
    }
    if (kept < lifetimes->heap.count) {
        lifetimes->heap.count = kept;
        timers_heapify(lifetimes->heap.items, kept);
    }
}

/* Makes room for one more timer, or sets an error and returns false. */
static bool prepare(struct vg3_ofunc *world, struct timers *timers, int steps)
{
    if (steps < 0) {
        vg3_set_error(EINVAL, "steps is %d; pass 0 for the end of this step, or more", steps);
        return false;
    }
    if (!check_unlocked(world) || !ARRAY_ROOM(timers->heap)) {
        return false;
    }
    if (timers->heap.count > 2 * timers->count_after_purge + 64) {
        purge(world, timers);
    }
    return true;
}

static void start(const struct vg3_ofunc *world, struct timers *timers, uint32_t id, int steps,
                  int tag)
{
    ARRAY_PUSH(timers->heap, (struct timer){world->clock->step_count + (unsigned)steps,
                                            timers->next_serial++, id, tag});
    timers_rise(timers->heap.items, timers->heap.count - 1);
}

bool vg3_pop_timer(const struct vg3_ofunc *world, struct timers *timers, struct timer *timer)
{
    struct timer *heap = timers->heap.items;
    *timer = heap[0];
    const bool is_live = !vg3_is_obsolete(world, timers, timer);
    remove_from_index(timers, timer);
    heap[0] = heap[--timers->heap.count];
    timers_sink(heap, timers->heap.count, 0);
    return is_live;
}

void vg3_clock_free(struct clock *clock)
{
    free(clock->timers.heap.items);
    free(clock->timers.index.groups.items);
    free(clock->timers.index.table.slots);
    free(clock->lifetimes.heap.items);
}

int VG3_timer(struct vg3_ofunc *ofstruct, unsigned int instanceid, int steps, int tag)
{
    if (!check_world(ofstruct)) {
        return -1;
    }
    if (is_dead(ofstruct, instanceid)) {
        return FAIL(IS_DEAD(instanceid));
    }
    struct timers *timers = &ofstruct->clock->timers;
    struct timer_group *group =
        prepare(ofstruct, timers, steps) ? vg3_timer_group(&timers->index, instanceid, tag) : NULL;
    if (!group) {
        return -1;
    }
    start(ofstruct, timers, instanceid, steps, tag);
    group->in_heap++;
    group->live++;
    return 0;
}

static int cancel_group(const struct timers *timers, struct timer_group *group)
{
    const uint32_t stopped = group->live;
    group->live = 0;
    group->first_live_serial = timers->next_serial;
    return (int)stopped;
}

int VG3_timer_cancel(struct vg3_ofunc *ofstruct, unsigned int instanceid, int tag)
{
    if (!check_world(ofstruct)) {
        return -1;
    }
    if (is_dead(ofstruct, instanceid)) {
        return 0;
    }
    const struct timers *timers = &ofstruct->clock->timers;
    if (tag != VGAG3_ANY_TAG) {
        struct timer_group *group = vg3_timer_group_find(&timers->index, instanceid, tag);
        return group ? cancel_group(timers, group) : 0;
    }
    int stopped = 0;
    for (size_t at = 0; at < timers->index.groups.count; at++) {
        struct timer_group *group = &timers->index.groups.items[at];
        stopped += group->id == instanceid ? cancel_group(timers, group) : 0;
    }
    return stopped;
}

int VG3_free_after(struct vg3_ofunc_object *objp, int steps)
{
    struct vg3_ofunc *world = check_alive(objp) ? world_of(objp) : NULL;
    if (!world || !prepare(world, &world->clock->lifetimes, steps)) {
        return -1;
    }
    if (UNLIKELY(instance_of(objp)->is_cell)) {
        vg3_find_cell(world, id_of(objp)).grid->may_have_lifetimes = true;
    }
    start(world, &world->clock->lifetimes, id_of(objp), steps, 0);
    return 0;
}

uint64_t VG3_step_count(const struct vg3_ofunc *ofstruct)
{
    return check_world(ofstruct) ? ofstruct->clock->step_count : 0;
}
