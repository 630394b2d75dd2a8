#include "core/world/delivery.h"

#include "core/events/events.h"
#include "core/events/subscriptions.h"
#include "core/events/timers.h"

static void deliver_contact(struct vg3_ofunc *world, void *vgame, const struct contact *contact,
                            int kind)
{
    struct recipients recipients = {&contact->pair->listeners, kind,
                                    .last_handle = world->subscriptions->last_handle};
    for (const struct subscriber *subscriber = NULL;
         (subscriber = vg3_next_subscriber(world->subscriptions, &recipients));) {
        const bool is_mover_first = recipients.is_mover_first;
        const struct instance_ref first = is_mover_first ? contact->mover : contact->struck;
        const struct instance_ref second = is_mover_first ? contact->struck : contact->mover;
        struct vg3_ofunc_object *mover = wake(find_by_ref(world->instances, contact->mover));
        struct vg3_ofunc_object *struck = wake(find_by_ref(world->instances, contact->struck));
        struck = LIKELY(struck) ? struck : vg3_struck_cell(contact);
        const int side = kind == VGAG3_EVENT_ENTER ? contact->side : 0;
        const struct vg3_event event = {.kind = kind,
                                        .id1 = first.id,
                                        .id2 = second.id,
                                        .side = is_mover_first ? side : opposite(side),
                                        .at = contact->at,
                                        .objp1 = is_mover_first ? mover : struck,
                                        .objp2 = is_mover_first ? struck : mover};
        subscriber->f_event(vgame, &event, subscriber->context);
    }
}

static void deliver_contacts(struct vg3_ofunc *world, void *vgame)
{
    struct contacts *contacts = &world->events->contacts;
    const size_t count = contacts->all.count;
    if (count == 0) {
        return;
    }
    /* All are checked first, in the world as the step left it. */
    vg3_check_contacts(contacts, world->instances);
    for (size_t at = 0; at < count; at++) {
        const struct contact contact = contacts->all.items[at];
        contacts->all.items[at].is_new = false;
        if (contact.is_new || !contact.is_ending) {
            deliver_contact(world, vgame, &contact,
                            contact.is_new ? VGAG3_EVENT_ENTER : VGAG3_EVENT_STAY);
        }
        if (contact.is_ending) {
            deliver_contact(world, vgame, &contact, VGAG3_EVENT_LEAVE);
        }
    }
    vg3_drop_ended_contacts(contacts);
}

static const struct vg3_event *with_pointers(struct vg3_ofunc *world, struct vg3_event *event)
{
    event->objp1 = VG3_ofunc_objlist_find_id(world, event->id1);
    event->objp2 = VG3_ofunc_objlist_find_id(world, event->id2);
    return event;
}

/* Hands an event that is no contact to its instance, and then to the subscribers. */
static void deliver(struct vg3_ofunc *world, void *vgame, struct vg3_event event)
{
    const struct subscriptions *subscriptions = world->subscriptions;
    struct recipients recipients = {&subscriptions->listeners, event.kind,
                                    .last_handle = subscriptions->last_handle};
    struct vg3_ofunc_object *receiver = with_pointers(world, &event)->objp1;
    if (receiver && type_of(receiver)->functions.f_event) {
        type_of(receiver)->functions.f_event(vgame, receiver, &event);
    }
    for (const struct subscriber *subscriber = NULL;
         subscriptions->listeners.keys.count > 0 &&
         (subscriber = vg3_next_subscriber(subscriptions, &recipients));) {
        subscriber->f_event(vgame, with_pointers(world, &event), subscriber->context);
    }
}

void vg3_deliver_events(struct vg3_ofunc *world, void *vgame)
{
    struct events *events = world->events;
    const size_t queued = events->queue.count;
    const size_t deaths = events->deaths.count;
    const uint64_t serial_limit = world->clock->timers.next_serial;
    deliver_contacts(world, vgame);
    for (size_t at = 0; at < queued; at++) {
        deliver(world, vgame, events->queue.items[at]);
    }
    for (struct timer timer; pop_due_timer(world, &world->clock->timers, serial_limit, &timer);) {
        deliver(world, vgame,
                (struct vg3_event){.kind = VGAG3_EVENT_TIMER,
                                   .id1 = is_instance_id(timer.id) ? timer.id : 0,
                                   .value = timer.tag});
    }
    for (size_t at = 0; at < deaths; at++) {
        const struct death death = events->deaths.items[at];
        deliver(world, vgame,
                (struct vg3_event){
                    .kind = VGAG3_EVENT_CHILD_DIED, .id1 = death.parent, .id2 = death.child});
    }
    ARRAY_SHIFT(events->queue, queued);
    ARRAY_SHIFT(events->deaths, deaths);
}
