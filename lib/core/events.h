/* Events: subscribers and the queue (events.c), contacts (contacts.c), timers (timers.c). */
#ifndef VG3_EVENTS_H
#define VG3_EVENTS_H

#include "alarms.h"
#include "instance.h"

struct obstacle;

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

/* Two instances that touch. It stands for its own events, which so need no room in the queue. */
struct contact {
    struct sighting mover, struck; /* as they first met */
    const struct type *mover_type;
    const struct pair *pair;
    struct vg3_point at;
    uint8_t side;
    bool is_new;
    bool is_ending; /* its LEAVE is being delivered */
};

static inline const struct type *struck_type_of(const struct contact *contact)
{
    return contact->pair->first == contact->mover_type ? contact->pair->second
                                                       : contact->pair->first;
}

struct death {
    uint32_t parent, child;
};

struct timer {
    uint64_t due; /* the step at whose end it runs out */
    uint64_t serial;
    uint32_t id;
    int32_t tag;
};

/* A heap with the next one on top. Those that are void are dropped when it has doubled. */
struct timers {
    ARRAY(struct timer) heap;
    uint64_t next_serial;
    size_t count_after_purge;
    struct alarms alarms; /* empty for lifetimes, which cannot be cancelled */
};

static inline bool is_cancelled(const struct timers *timers, const struct timer *timer)
{
    const struct alarm *alarm = vg3_alarm_find(&timers->alarms, timer->id, timer->tag);
    return alarm && timer->serial < alarm->first_live_serial;
}

struct audience {
    ARRAY(struct subscriber) subscribers; /* by handle */
    size_t listeners;                     /* subscribers to what is no contact */
    size_t unsubscribed;
    int last_handle;
    bool is_delivering;
};

struct events {
    ARRAY(struct contact) contacts; /* in the order in which they began */
    ARRAY(uint32_t) contact_slots;  /* a hash table of positions in that, plus 1 */
    ARRAY(struct vg3_event) queue;
    /* Freeing cannot fail, so there is always room for each living child's death. */
    ARRAY(struct death) deaths;
    size_t children;
    struct timers timers, lifetimes;
};

/* Those that give a bool set an error where it is false. */

/* events.c */
bool vg3_queue_event(struct vg3_ofunc *world, const struct vg3_event *event);
bool vg3_reserve_deaths(struct events *events, size_t more);
void vg3_announce_death(const struct vg3_ofunc_object *child);
/* Parts an instance from its parent, which will hear of no death. */
void vg3_disown(const struct vg3_ofunc_object *child);
void vg3_deliver_events(struct vg3_ofunc *world, void *vgame);
/* Hands an event that is no contact to its instance and then to the subscribers. */
void vg3_deliver(struct vg3_ofunc *world, void *vgame, struct vg3_event event);
void vg3_events_free(struct events *events);

/* Subscribing in two halves, for plug-ins. `count` subscriptions must be reserved first. */
bool vg3_reserve_subscribers(struct audience *audience, size_t count);
bool vg3_check_subscription(struct vg3_ofunc *world, const struct vg3_subscription *subscription);
/* Its subscriptions take the turns of those of `replaced`, which may be NULL. */
void vg3_subscribe_plugin(struct vg3_ofunc *world, const struct vg3_plugin *plugin,
                          const struct vg3_plugin *replaced);

/* contacts.c */
bool vg3_note_contact(struct events *events, const struct vg3_ofunc_object *mover, struct box box,
                      const struct obstacle *obstacle, int side);
bool vg3_reserve_contacts(struct events *events, size_t total);
void vg3_index_contacts(struct events *events);
void vg3_deliver_contacts(struct vg3_ofunc *world, void *vgame);

/* timers.c */
void vg3_end_lifetimes(struct vg3_ofunc *world, void *vgame);
/* Delivers those that are due, and older than `serial_limit`. */
void vg3_deliver_timers(struct vg3_ofunc *world, void *vgame, uint64_t serial_limit);

#endif
