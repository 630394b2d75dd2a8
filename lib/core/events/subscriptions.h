/* Who is told of which events. */
#ifndef VG3_SUBSCRIPTIONS_H
#define VG3_SUBSCRIPTIONS_H

#include "core/objects/types.h"

struct subscriber {
    int handle;
    int kind;
    struct pair *pair;        /* NULL for the events that are no contacts */
    const struct type *first; /* whose instance is id1 */
    /* NULL once it has unsubscribed. */
    void (*f_event)(void *vgame, const struct vg3_event *event, void *context);
    void *context;
    const struct vg3_plugin *owner;
};

struct subscriptions {
    ARRAY(struct subscriber) subscribers; /* by handle */
    size_t listeners;                     /* subscribers to what is no contact */
    size_t unsubscribed;
    int last_handle;
    bool is_delivering;
};

/* Subscribing in two halves, for plug-ins. These two set an error where they return false. */
bool vg3_reserve_subscribers(struct subscriptions *subscriptions, size_t count);
bool vg3_check_subscription(struct vg3_ofunc *world, const struct vg3_subscription *subscription);
/* Its subscriptions take the positions of those of `replaced`, which may be NULL. */
void vg3_subscribe_plugin(struct vg3_ofunc *world, const struct vg3_plugin *plugin,
                          const struct vg3_plugin *replaced);

/* Drops the ended subscriptions if they are many, unless a delivery is under way. */
void vg3_tidy_subscribers(struct subscriptions *subscriptions);

#endif
