#include "core/events/subscriptions.h"

#include <limits.h>

#include "core/space/tree.h"

/* The lowest bit of a key is set if the mover of a contact is its subscriber's id2. */
static uint64_t key_of(int kind, int handle)
{
    return (uint64_t)kind << 32 | (uint64_t)handle << 1;
}

/* The position of the first key that is not below `key`. */
static inline size_t position_of(const struct listeners *listeners, uint64_t key)
{
    size_t first = 0;
    for (size_t end = listeners->keys.count; first < end;) {
        const size_t middle = (first + end) / 2;
        if (listeners->keys.items[middle] < key) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    return first;
}

/* Adds or changes a subscriber's key, or for NO_MATCH removes it. There must be room. */
static void set_key(struct listeners *listeners, const struct subscriber *subscriber,
                    enum match match)
{
    const uint64_t key = key_of(subscriber->kind, subscriber->handle);
    const size_t at = position_of(listeners, key);
    uint64_t *keys = listeners->keys.items;
    const size_t had = at < listeners->keys.count && keys[at] >> 1 == key >> 1;
    const size_t has = match != NO_MATCH;
    if (had != has) {
        memmove(&keys[at + has], &keys[at + had], (listeners->keys.count - at - had) * sizeof key);
        listeners->keys.count = listeners->keys.count + has - had;
    }
    if (has) {
        keys[at] = key | (match == MOVER_SECOND);
        listeners->pending = 0;
    }
}

static bool reserve_key(struct listeners *listeners)
{
    listeners->pending++;
    return ARRAY_RESERVE(listeners->keys, listeners->keys.count + listeners->pending);
}

static bool reserve_in_pair(struct type *mover, struct type *other, void *context)
{
    const struct subscriber *subscriber = context;
    if (vg3_match(subscriber->sides, mover, other) == NO_MATCH) {
        return true;
    }
    struct pair *pair = vg3_make_pair(mover, other);
    return pair && reserve_key(&pair->listeners);
}

struct update {
    const struct subscriber *subscriber;
    bool changes_meetings;
};

static bool update_pair(struct type *mover, struct type *other, void *context)
{
    struct update *update = context;
    const struct subscriber *subscriber = update->subscriber;
    struct pair *pair = known_pair(mover, other);
    if (pair) {
        set_key(&pair->listeners, subscriber,
                subscriber->f_event ? vg3_match(subscriber->sides, mover, other) : NO_MATCH);
        update->changes_meetings |= !pair->subscriber_count != !pair->listeners.keys.count;
        pair->subscriber_count = (unsigned)pair->listeners.keys.count;
    }
    return true;
}

/* Brings a subscriber's keys up to date. */
static void update_keys(struct vg3_ofunc *world, const struct subscriber *subscriber,
                        enum scope scope)
{
    struct update update = {subscriber, false};
    if (subscriber->is_for_contacts) {
        vg3_visit_matches(world->registry, subscriber->sides, scope, update_pair, &update);
    } else if (scope == ALL_TYPES) {
        set_key(&world->subscriptions->listeners, subscriber,
                subscriber->f_event ? MOVER_FIRST : NO_MATCH);
    }
    if (update.changes_meetings) {
        vg3_pairs_changed(world);
    }
}

/* Reads one of a change's subscriptions, or sets an error. Once it has succeeded, it cannot fail.
 */
static bool read_subscriber(const struct registration *change, size_t at,
                            struct subscriber *subscriber)
{
    const struct vg3_subscription *given = &change->table->subscriptions[at];
    *subscriber = (struct subscriber){.kind = given->kind,
                                      .f_event = given->f_event,
                                      .context = given->context,
                                      .is_for_contacts = given->oid1 || given->oid2 ||
                                                         given->categories1 || given->categories2,
                                      .owner = change->owner};
    if (!given->f_event) {
        vg3_set_error(IS_NULL("the subscription's f_event"));
        return false;
    }
    if (given->kind < 0 ||
        (given->kind > 0 && (given->kind <= VGAG3_EVENT_LEAVE) != subscriber->is_for_contacts)) {
        vg3_set_error(EINVAL,
                      "no event of kind %d reaches this subscription; set oid1 and oid2, or "
                      "categories, for ENTER, STAY and LEAVE, and for no other kind",
                      given->kind);
        return false;
    }
    return !subscriber->is_for_contacts ||
           (vg3_make_selector(&subscriber->sides[0], change->world, "the subscription's oid1",
                              given->oid1, given->categories1, change->owner) &&
            vg3_make_selector(&subscriber->sides[1], change->world, "the subscription's oid2",
                              given->oid2, given->categories2, change->owner));
}

/* How many of a world's subscribers a change of categories may affect. */
static size_t affected_count(const struct vg3_ofunc *world)
{
    return world->registry->changed.count ? world->subscriptions->subscribers.count : 0;
}

bool vg3_check_subscriptions(const struct registration *change)
{
    const struct registry *registry = change->world->registry;
    struct subscriptions *subscriptions = change->world->subscriptions;
    const size_t count = change->table->subscription_count;
    if (count > (size_t)(INT_MAX - subscriptions->last_handle)) {
        vg3_set_error(EOVERFLOW,
                      "this world has used up its subscription handles; start a new world");
        return false;
    }
    for (size_t at = 0; at < count; at++) {
        struct subscriber subscriber;
        if (!read_subscriber(change, at, &subscriber) ||
            !(subscriber.is_for_contacts ? vg3_visit_matches(registry, subscriber.sides, ALL_TYPES,
                                                             reserve_in_pair, &subscriber)
                                         : reserve_key(&subscriptions->listeners))) {
            return false;
        }
    }
    for (size_t at = 0; at < affected_count(change->world); at++) {
        struct subscriber *subscriber = &subscriptions->subscribers.items[at];
        if (subscriber->f_event && !vg3_visit_matches(registry, subscriber->sides, CHANGED_TYPES,
                                                      reserve_in_pair, subscriber)) {
            return false;
        }
    }
    return ARRAY_RESERVE(subscriptions->subscribers, subscriptions->subscribers.count + count);
}

static void begin_subscription(const struct registration *change, size_t at,
                               struct subscriber *subscriber, int handle)
{
    read_subscriber(change, at, subscriber);
    subscriber->handle = handle;
    vg3_count_mentions(subscriber->sides, 1);
    update_keys(change->world, subscriber, ALL_TYPES);
}

static void end_subscription(struct vg3_ofunc *world, struct subscriber *subscriber)
{
    subscriber->f_event = NULL;
    world->subscriptions->unsubscribed++;
    vg3_count_mentions(subscriber->sides, -1);
    update_keys(world, subscriber, ALL_TYPES);
}

/* Drops the ended subscriptions if they are many. */
static void tidy(struct subscriptions *subscriptions)
{
    if (subscriptions->unsubscribed <= subscriptions->subscribers.count / 2) {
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

void vg3_define_subscriptions(const struct registration *change)
{
    struct vg3_ofunc *world = change->world;
    struct subscriptions *subscriptions = world->subscriptions;
    const size_t count =
        change->replaced ? subscriptions->subscribers.count : affected_count(world);
    size_t next = 0;
    for (size_t at = 0; at < count; at++) {
        struct subscriber *subscriber = &subscriptions->subscribers.items[at];
        if (!subscriber->f_event) {
            continue;
        }
        if (!is_replaced(change, subscriber->owner)) {
            update_keys(world, subscriber, CHANGED_TYPES);
            continue;
        }
        end_subscription(world, subscriber);
        if (next < change->table->subscription_count) {
            begin_subscription(change, next++, subscriber, subscriber->handle);
            subscriptions->unsubscribed--;
        }
    }
    while (next < change->table->subscription_count) {
        begin_subscription(change, next++,
                           &subscriptions->subscribers.items[subscriptions->subscribers.count++],
                           ++subscriptions->last_handle);
    }
    tidy(subscriptions);
}

/* The subscriber with a handle, even if it has unsubscribed, or NULL. */
static struct subscriber *find_subscriber(const struct subscriptions *subscriptions, int handle)
{
    struct subscriber *first = subscriptions->subscribers.items;
    for (size_t span = subscriptions->subscribers.count; span > 1; span -= span / 2) {
        first += first[span / 2].handle <= handle ? span / 2 : 0;
    }
    return subscriptions->subscribers.count > 0 && first->handle == handle ? first : NULL;
}

int VG3_unsubscribe(struct vg3_ofunc *ofstruct, int handle)
{
    if (!check_world(ofstruct)) {
        return -1;
    }
    struct subscriber *subscriber = find_subscriber(ofstruct->subscriptions, handle);
    if (!subscriber || !subscriber->f_event) {
        return FAIL(ENOENT, "there is no subscription %d; pass a handle from VG3_subscribe, once",
                    handle);
    }
    end_subscription(ofstruct, subscriber);
    tidy(ofstruct->subscriptions);
    return 0;
}

/* The low half of the next key of a kind, or more than any such half. */
static inline uint64_t next_of_kind(const struct recipients *recipients, int kind)
{
    const struct listeners *listeners = recipients->listeners;
    const size_t at = position_of(listeners, key_of(kind, recipients->handle) + 2);
    return at < listeners->keys.count ? listeners->keys.items[at] - key_of(kind, 0) : UINT64_MAX;
}

const struct subscriber *vg3_next_subscriber(const struct subscriptions *subscriptions,
                                             struct recipients *recipients)
{
    const uint64_t for_any = next_of_kind(recipients, 0);
    const uint64_t for_this = next_of_kind(recipients, recipients->kind);
    const uint64_t next = MIN(for_any, for_this);
    if (next >> 1 > (uint64_t)recipients->last_handle) {
        return NULL;
    }
    recipients->handle = (int)(next >> 1);
    recipients->is_mover_first = !(next & 1);
    return find_subscriber(subscriptions, recipients->handle);
}

void vg3_subscriptions_free(struct subscriptions *subscriptions)
{
    free(subscriptions->subscribers.items);
    free(subscriptions->listeners.keys.items);
}
