#include "core/events/subscriptions.h"

#include <limits.h>

#include "core/space/tree.h"

bool vg3_reserve_subscribers(struct subscriptions *subscriptions, size_t count)
{
    if (count > (size_t)(INT_MAX - subscriptions->last_handle)) {
        vg3_set_error(EOVERFLOW,
                      "this world has used up its subscription handles; start a new world");
        return false;
    }
    return ARRAY_RESERVE(subscriptions->subscribers, subscriptions->subscribers.count + count);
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

/* Counts a valid subscription, and returns what is to be stored of it. */
static struct subscriber make_subscriber(struct vg3_ofunc *world,
                                         const struct vg3_subscription *subscription,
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
        if (subscriber.pair->subscriber_count++ == 0) {
            vg3_pairs_changed(world);
        }
    } else {
        world->subscriptions->listeners++;
    }
    return subscriber;
}

static int add_subscriber(struct vg3_ofunc *world, const struct vg3_subscription *subscription,
                          const struct vg3_plugin *owner)
{
    struct subscriptions *subscriptions = world->subscriptions;
    const struct subscriber subscriber =
        make_subscriber(world, subscription, owner, ++subscriptions->last_handle);
    ARRAY_PUSH(subscriptions->subscribers, subscriber);
    return subscriber.handle;
}

int VG3_subscribe(struct vg3_ofunc *ofstruct, const struct vg3_subscription *subscription)
{
    if (!check_unlocked(ofstruct) || !vg3_check_subscription(ofstruct, subscription) ||
        !vg3_reserve_subscribers(ofstruct->subscriptions, 1)) {
        return -1;
    }
    return add_subscriber(ofstruct, subscription, NULL);
}

static void end_subscription(struct vg3_ofunc *world, struct subscriber *subscriber)
{
    subscriber->f_event = NULL;
    world->subscriptions->unsubscribed++;
    if (!subscriber->pair) {
        world->subscriptions->listeners--;
    } else if (--subscriber->pair->subscriber_count == 0) {
        vg3_pairs_changed(world);
    }
}

void vg3_tidy_subscribers(struct subscriptions *subscriptions)
{
    if (subscriptions->is_delivering ||
        subscriptions->unsubscribed <= subscriptions->subscribers.count / 2) {
        return;
    }
    size_t kept = 0;
    for (size_t at = 0; at < subscriptions->subscribers.count; at++) {
        if (subscriptions->subscribers.items[at].f_event) {
            subscriptions->subscribers.items[kept++] = subscriptions->subscribers.items[at];
        }
    }
    subscriptions->subscribers.count = kept;
    subscriptions->unsubscribed = 0;
}

void vg3_subscribe_plugin(struct vg3_ofunc *world, const struct vg3_plugin *plugin,
                          const struct vg3_plugin *replaced)
{
    struct subscriptions *subscriptions = world->subscriptions;
    size_t next = 0;
    for (size_t at = 0; replaced && at < subscriptions->subscribers.count; at++) {
        struct subscriber *subscriber = &subscriptions->subscribers.items[at];
        if (!subscriber->f_event || subscriber->owner != replaced) {
            continue;
        }
        end_subscription(world, subscriber);
        if (next < plugin->subscription_count) {
            *subscriber =
                make_subscriber(world, &plugin->subscriptions[next++], plugin, subscriber->handle);
            subscriptions->unsubscribed--;
        }
    }
    while (next < plugin->subscription_count) {
        add_subscriber(world, &plugin->subscriptions[next++], plugin);
    }
    vg3_tidy_subscribers(subscriptions);
}

static int compare_handles(const void *handle, const void *subscriber)
{
    const int wanted = *(const int *)handle;
    const int found = ((const struct subscriber *)subscriber)->handle;
    return (wanted > found) - (wanted < found);
}

int VG3_unsubscribe(struct vg3_ofunc *ofstruct, int handle)
{
    if (!check_world(ofstruct)) {
        return -1;
    }
    struct subscriptions *subscriptions = ofstruct->subscriptions;
    struct subscriber *subscriber =
        subscriptions->subscribers.count == 0
            ? NULL
            : bsearch(&handle, subscriptions->subscribers.items, subscriptions->subscribers.count,
                      sizeof *subscriber, compare_handles);
    if (!subscriber || !subscriber->f_event) {
        return FAIL(ENOENT, "there is no subscription %d; pass a handle from VG3_subscribe, once",
                    handle);
    }
    end_subscription(ofstruct, subscriber);
    vg3_tidy_subscribers(subscriptions);
    return 0;
}
