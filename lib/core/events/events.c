#include "core/events/events.h"

#include "core/events/subscriptions.h"

bool vg3_queue_event(struct vg3_ofunc *world, const struct vg3_event *event)
{
    if (!ARRAY_ROOM(world->events->queue)) {
        return false;
    }
    ARRAY_PUSH(world->events->queue, *event);
    return true;
}

int VG3_publish(struct vg3_ofunc *ofstruct, const struct vg3_event *event)
{
    if (!event) {
        return FAIL(IS_NULL("event"));
    }
    if (event->kind < VGAG3_EVENT_GAME) {
        return FAIL(EINVAL, "the event's kind is %d; number a game's own from VGAG3_EVENT_GAME",
                    event->kind);
    }
    return check_unlocked(ofstruct) && vg3_queue_event(ofstruct, event) ? 0 : -1;
}

bool vg3_reserve_deaths(struct events *events, size_t more)
{
    return ARRAY_RESERVE(events->deaths, events->deaths.count + events->children + more);
}

void vg3_queue_death(const struct vg3_ofunc_object *child)
{
    struct vg3_ofunc *world = world_of(child);
    const uint32_t parent_id = instance_of(child)->parent;
    const struct vg3_ofunc_object *parent = find_listed(world, parent_id);
    world->events->children--;
    /* A game that never steps would otherwise pile up what nobody wants. */
    if (parent &&
        (type_of(parent)->functions.f_event || world->subscriptions->listeners.keys.count > 0)) {
        ARRAY_PUSH(world->events->deaths, (struct death){parent_id, id_of(child)});
    }
}

void vg3_clear_parent(const struct vg3_ofunc_object *child)
{
    world_of(child)->events->children -= instance_of(child)->parent != 0;
    instance_of(child)->parent = 0;
}

void vg3_events_free(struct events *events)
{
    free(events->contacts.all.items);
    free(events->contacts.by_ids.slots);
    free(events->queue.items);
    free(events->deaths.items);
}
