/* Events and timers: queued during VG3_step, and delivered at its end. */
#ifndef VG3OBJ_EVENTS_H
#define VG3OBJ_EVENTS_H

#include "objects.h"

VGAG3_BEGIN_API

enum {
    VGAG3_EVENT_ENTER = 1,  /* a move met the other instance */
    VGAG3_EVENT_STAY,       /* a later step ended with the two overlapping or edge to edge */
    VGAG3_EVENT_LEAVE,      /* a step ended with them apart, or one of them dead */
    VGAG3_EVENT_TIMER,      /* id1's timer ran out; `value` is its tag */
    VGAG3_EVENT_CHILD_DIED, /* id1 is the parent, id2 the child */
    VGAG3_EVENT_CRUSH,      /* id1 is squeezed by the moving solid id2 */
    VGAG3_EVENT_GAME = 256  /* the game's own kinds start here */
};

struct vg3_event {
    int kind;
    unsigned int id1, id2; /* in a contact, of the subscription's `oid1` and `oid2` */
    int side;              /* ENTER: the side of id2 that id1 met, or 0 */
    struct vg3_point at;   /* contacts: where the two first met */
    int64_t value;
    struct vg3_ofunc_object *objp1, *objp2; /* looked up for each callback; NULL if dead */
    VGAG3_RESERVED(2);
};

struct vg3_subscription {
    /* Both set: the contacts of these two types, which pass through each other if they have no
     * pair. Both NULL, and no categories: the events that are no contacts. */
    const char *oid1, *oid2;
    int kind; /* only this kind; 0: any */
    void (*f_event)(void *vgame, const struct vg3_event *event, void *context);
    void *context;
    /* In place of `oid1` or `oid2`: each type that has one of these bits. Where either instance
     * could be id1, the mover is. */
    uint32_t categories1, categories2;
    VGAG3_RESERVED(3);
};

/* Subscribes, and returns a handle above 0. Subscribers get each event oldest first. */
int VG3_subscribe(struct vg3_ofunc *ofstruct, const struct vg3_subscription *subscription);

/* Ends a subscription at once, even during a delivery. */
int VG3_unsubscribe(struct vg3_ofunc *ofstruct, int handle);

/* Queues a copy of an event of the game's own kinds. One that is published during a delivery waits
 * for the next. */
int VG3_publish(struct vg3_ofunc *ofstruct, const struct vg3_event *event);

/* In place of an id: a timer of no instance, which outlives levels. Its event has an `id1` of 0. */
#define VGAG3_LASTING 0xffffffffU
enum { VGAG3_ANY_TAG = -2147483647 - 1 };

/* Queues VGAG3_EVENT_TIMER at the end of a step: this one for 0, the next for 1, and so on. It is
 * for the instance with that id, and ends with it. With id 0 it is for subscribers alone, and the
 * host ends it with the level; with VGAG3_LASTING it goes on in the next level. */
int VG3_timer(struct vg3_ofunc *ofstruct, unsigned int instanceid, int steps, int tag);

/* Stops the timers with that id and tag. Returns how many there were. VGAG3_ANY_TAG stops all with
 * that id, which looks through all timers. */
int VG3_timer_cancel(struct vg3_ofunc *ofstruct, unsigned int instanceid, int tag);

VGAG3_END_API

#endif
