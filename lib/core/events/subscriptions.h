/* Who is told of which events.
 *
 * Each pair has the keys of its own subscribers, and the world those of the events that are no
 * contacts. Keys sort by kind and then by handle, so a delivery looks only at those who want it. */
#ifndef VG3_SUBSCRIPTIONS_H
#define VG3_SUBSCRIPTIONS_H

#include "core/objects/pairs.h"

struct subscriber {
    int handle;
    int kind;
    /* NULL once it has unsubscribed. */
    void (*f_event)(void *vgame, const struct vg3_event *event, void *context);
    void *context;
    bool is_for_contacts;
    struct selector sides[2];
    const struct vg3_plugin *owner;
};

struct subscriptions {
    ARRAY(struct subscriber) subscribers; /* by handle */
    struct listeners listeners;           /* to what is no contact */
    size_t unsubscribed;
    int last_handle;
};

/* Subscribing in two halves, for a change whose types are staged. The first sets an error where it
 * returns false. New subscriptions take the positions of those that they replace. */
bool vg3_check_subscriptions(const struct registration *change);
void vg3_define_subscriptions(const struct registration *change);

/* How far the delivery of one event has come. Callbacks may subscribe and unsubscribe meanwhile. */
struct recipients {
    const struct listeners *listeners;
    int kind;
    int last_handle;     /* those who subscribe later do not get this event */
    int handle;          /* of the latest one that has got it, or 0 */
    bool is_mover_first; /* for that one, in a contact */
};

/* Returns the oldest subscriber that is still to get the event, or NULL. */
const struct subscriber *vg3_next_subscriber(const struct subscriptions *subscriptions,
                                             struct recipients *recipients);

void vg3_subscriptions_free(struct subscriptions *subscriptions);

#endif
