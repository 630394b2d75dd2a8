/* Subscribers, and the queue of events that are no contacts. */
#include <limits.h>
#include <stdlib.h>

#include "tree.h"

bool vg3_reserve_subscribers(struct audience *audience, size_t count)
{
    if (count > (size_t)(INT_MAX - audience->last_handle)) {
        vg3_set_error(EOVERFLOW,
                      "this world has used up its subscription handles; start a new world");
        return false;
    }
    return ARRAY_RESERVE(audience->subscribers, audience->subscribers.count + count);
}

bool vg3_check_subscription(struct vg3_ofunc *world, const struct vg3_subscription *subscription)
{
    if (!subscription || !subscription->f_event) {
        vg3_set_error(IS_NULL(subscription ? "the subscription's f_event" : "subscription"));
        return false;
    }
    const bool is_for_pair = subscription->oid1 || subscription->oid2;
    const int kind = subscription->kind;
    if (kind < 0 || (kind > 0 && (kind <= VGAG3_EVENT_LEAVE) != is_for_pair)) {
        vg3_set_error(EINVAL,
                      "no event of kind %d reaches this subscription; set oid1 and oid2 "
                      "for ENTER, STAY and LEAVE, and for no other kind",
                      kind);
        return false;
    }
    return !is_for_pair || (vg3_check_name("the subscription's oid1", subscription->oid1) &&
                            vg3_check_name("the subscription's oid2", subscription->oid2) &&
                            vg3_mention_pair(world, subscription->oid1, subscription->oid2));
}

/* Counts a valid subscription in, and gives what is to be stored of it. */
static struct subscriber enrol(struct vg3_ofunc *world, const struct vg3_subscription *subscription,
                               const struct vg3_plugin *owner, int handle)
{
    struct subscriber subscriber = {.handle = handle,
                                    .kind = subscription->kind,
                                    .f_event = subscription->f_event,
                                    .context = subscription->context,
                                    .owner = owner};
    if (subscription->oid1) {
        subscriber.first = vg3_mention_type(world, subscription->oid1);
        subscriber.pair = vg3_mention_pair(world, subscription->oid1, subscription->oid2);
        if (subscriber.pair->watchers++ == 0) {
            vg3_pairs_changed(world);
        }
    } else {
        world->audience.listeners++;
    }
    return subscriber;
}

static int add_subscriber(struct vg3_ofunc *world, const struct vg3_subscription *subscription,
                          const struct vg3_plugin *owner)
{
    struct audience *audience = &world->audience;
    const struct subscriber subscriber = enrol(world, subscription, owner, ++audience->last_handle);
    ARRAY_PUSH(audience->subscribers, subscriber);
    return subscriber.handle;
}

int VG3_subscribe(struct vg3_ofunc *ofstruct, const struct vg3_subscription *subscription)
{
    if (!check_open(ofstruct) || !vg3_check_subscription(ofstruct, subscription) ||
        !vg3_reserve_subscribers(&ofstruct->audience, 1)) {
        return -1;
    }
    return add_subscriber(ofstruct, subscription, NULL);
}

static void end_subscription(struct vg3_ofunc *world, struct subscriber *subscriber)
{
    subscriber->f_event = NULL;
    world->audience.unsubscribed++;
    if (!subscriber->pair) {
        world->audience.listeners--;
    } else if (--subscriber->pair->watchers == 0) {
        vg3_pairs_changed(world);
    }
}

static void tidy_subscribers(struct audience *audience)
{
    if (audience->is_delivering || audience->unsubscribed <= audience->subscribers.count / 2) {
        return;
    }
    size_t kept = 0;
    for (size_t at = 0; at < audience->subscribers.count; at++) {
        if (audience->subscribers.items[at].f_event) {
            audience->subscribers.items[kept++] = audience->subscribers.items[at];
        }
    }
    audience->subscribers.count = kept;
    audience->unsubscribed = 0;
}

void vg3_subscribe_plugin(struct vg3_ofunc *world, const struct vg3_plugin *plugin,
                          const struct vg3_plugin *replaced)
{
    struct audience *audience = &world->audience;
    size_t next = 0;
    for (size_t at = 0; replaced && at < audience->subscribers.count; at++) {
        struct subscriber *subscriber = &audience->subscribers.items[at];
        if (!subscriber->f_event || subscriber->owner != replaced) {
            continue;
        }
        end_subscription(world, subscriber);
        if (next < plugin->subscription_count) {
            *subscriber = enrol(world, &plugin->subscriptions[next++], plugin, subscriber->handle);
            audience->unsubscribed--;
        }
    }
    while (next < plugin->subscription_count) {
        add_subscriber(world, &plugin->subscriptions[next++], plugin);
    }
    tidy_subscribers(audience);
}

static int compare_handles(const void *handle, const void *subscriber)
{
    const int wanted = *(const int *)handle;
    const int found = ((const struct subscriber *)subscriber)->handle;
    return (wanted > found) - (wanted < found);
}

int VG3_unsubscribe(struct vg3_ofunc *ofstruct, int handle)
{
    if (!ofstruct) {
        return FAIL(IS_NULL("ofstruct"));
    }
    struct audience *audience = &ofstruct->audience;
    struct subscriber *subscriber =
        audience->subscribers.count == 0
            ? NULL
            : bsearch(&handle, audience->subscribers.items, audience->subscribers.count,
                      sizeof *subscriber, compare_handles);
    if (!subscriber || !subscriber->f_event) {
        return FAIL(ENOENT, "there is no subscription %d; pass a handle from VG3_subscribe, once",
                    handle);
    }
    end_subscription(ofstruct, subscriber);
    tidy_subscribers(audience);
    return 0;
}

bool vg3_queue_event(struct vg3_ofunc *world, const struct vg3_event *event)
{
    if (!ARRAY_ROOM(world->events.queue)) {
        return false;
    }
    ARRAY_PUSH(world->events.queue, *event);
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
    return check_open(ofstruct) && vg3_queue_event(ofstruct, event) ? 0 : -1;
}

bool vg3_reserve_deaths(struct events *events, size_t more)
{
    return ARRAY_RESERVE(events->deaths, events->deaths.count + events->children + more);
}

void vg3_announce_death(const struct vg3_ofunc_object *child)
{
    struct vg3_ofunc *world = world_of(child);
    const uint32_t parent_id = instance_of(child)->parent;
    const struct vg3_ofunc_object *parent = find_listed(world, parent_id);
    world->events.children--;
    /* A game that never steps would otherwise pile up what nobody wants. */
    if (parent && (type_of(parent)->functions.f_event || world->audience.listeners > 0)) {
        ARRAY_PUSH(world->events.deaths, (struct death){parent_id, id_of(child)});
    }
}

void vg3_disown(const struct vg3_ofunc_object *child)
{
    world_of(child)->events.children -= instance_of(child)->parent != 0;
    instance_of(child)->parent = 0;
}

static const struct vg3_event *resolved(struct vg3_ofunc *world, struct vg3_event *event)
{
    event->objp1 = VG3_ofunc_objlist_find_id(world, event->id1);
    event->objp2 = VG3_ofunc_objlist_find_id(world, event->id2);
    return event;
}

void vg3_deliver(struct vg3_ofunc *world, void *vgame, struct vg3_event event)
{
    const size_t count = world->audience.listeners > 0 ? world->audience.subscribers.count : 0;
    struct vg3_ofunc_object *addressee = resolved(world, &event)->objp1;
    if (addressee && type_of(addressee)->functions.f_event) {
        type_of(addressee)->functions.f_event(vgame, addressee, &event);
    }
    for (size_t at = 0; at < count; at++) {
        const struct subscriber *subscriber = &world->audience.subscribers.items[at];
        if (subscriber->f_event && !subscriber->pair &&
            (!subscriber->kind || subscriber->kind == event.kind)) {
            subscriber->f_event(vgame, resolved(world, &event), subscriber->context);
        }
    }
}

/* What callbacks add meanwhile waits for the next step, so that a delivery always ends. */
void vg3_deliver_events(struct vg3_ofunc *world, void *vgame)
{
    struct events *events = &world->events;
    struct audience *audience = &world->audience;
    const size_t queued = events->queue.count;
    const size_t deaths = events->deaths.count;
    const uint64_t serial_limit = events->timers.next_serial;
    audience->is_delivering = true;
    vg3_deliver_contacts(world, vgame);
    for (size_t at = 0; at < queued; at++) {
        vg3_deliver(world, vgame, events->queue.items[at]);
    }
    vg3_deliver_timers(world, vgame, serial_limit);
    for (size_t at = 0; at < deaths; at++) {
        const struct death death = events->deaths.items[at];
        vg3_deliver(world, vgame,
                    (struct vg3_event){
                        .kind = VGAG3_EVENT_CHILD_DIED, .id1 = death.parent, .id2 = death.child});
    }
    ARRAY_SHIFT(events->queue, queued);
    ARRAY_SHIFT(events->deaths, deaths);
    audience->is_delivering = false;
    tidy_subscribers(audience);
}

void vg3_events_free(struct events *events)
{
    free(events->contacts.items);
    free(events->contact_slots.items);
    free(events->queue.items);
    free(events->deaths.items);
    free(events->timers.heap.items);
    free(events->timers.alarms.slots);
    free(events->lifetimes.heap.items);
}
