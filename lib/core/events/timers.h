/* Timers and lifetimes, counted in steps. */
#ifndef VG3_TIMERS_H
#define VG3_TIMERS_H

#include "core/base/world_parts.h"
#include "core/events/timer_index.h"

struct timer {
    uint64_t due;    /* the step at whose end it runs out */
    uint64_t serial; /* rises in the order in which timers are set */
    uint32_t id;
    int32_t tag;
};

/* A heap with the next one on top. Timers that are cancelled, or whose instance is dead, are purged
 * when it has doubled. */
struct timers {
    ARRAY(struct timer) heap;
    uint64_t next_serial;
    size_t count_after_purge;
    struct timer_index index; /* empty for lifetimes, which cannot be cancelled */
};

struct clock {
    uint64_t step_count;
    struct timers timers, lifetimes;
};

/* Whether the id of a timer is that of an instance. */
static inline bool is_instance_id(uint32_t id)
{
    return id != 0 && id != VGAG3_LASTING;
}

static inline bool is_cancelled(const struct timers *timers, const struct timer *timer)
{
    const struct timer_group *group = vg3_timer_group_find(&timers->index, timer->id, timer->tag);
    return group && timer->serial < group->first_live_serial;
}

/* Whether a timer was cancelled, or its instance is dead. */
bool vg3_is_obsolete(const struct vg3_ofunc *world, const struct timers *timers,
                     const struct timer *timer);

/* Takes the top timer out of the heap. Returns false if it is obsolete.
 */
bool vg3_pop_timer(const struct vg3_ofunc *world, struct timers *timers, struct timer *timer);

/* Takes out the next timer that is due in this step and older than `serial_limit`. Returns false if
 * there is none. */
static inline bool pop_due_timer(const struct vg3_ofunc *world, struct timers *timers,
                                 uint64_t serial_limit, struct timer *timer)
{
    while (timers->heap.count > 0 && timers->heap.items[0].due <= world->clock->step_count &&
           timers->heap.items[0].serial < serial_limit) {
        if (vg3_pop_timer(world, timers, timer)) {
            return true;
        }
    }
    return false;
}

/* Drops the obsolete timers and lifetimes now, as their ids are to be used again. */
void vg3_purge_timers(const struct vg3_ofunc *world);

void vg3_drop_lifetimes(struct clock *clock, bool (*is_dropped)(uint32_t id, const void *context),
                        const void *context);

void vg3_clock_free(struct clock *clock);

#endif
