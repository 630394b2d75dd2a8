/* The events that wait for the end of the step, when world/delivery.c delivers them. */
#ifndef VG3_EVENTS_H
#define VG3_EVENTS_H

#include "core/events/contacts.h"

struct death {
    uint32_t parent, child;
};

struct events {

    struct contacts contacts;
    ARRAY(struct vg3_event) queue;
    /* Freeing cannot fail, so this always has room for the death of each living child. */
    ARRAY(struct death) deaths;
    size_t children; /* living instances that have a parent */
};

/* These two set an error where they return false. */
bool vg3_queue_event(struct vg3_ofunc *world, const struct vg3_event *event);
bool vg3_reserve_deaths(struct events *events, size_t more);

/* Queues VGAG3_EVENT_CHILD_DIED for an instance that has a parent. */
void vg3_queue_death(const struct vg3_ofunc_object *child);
/* Leaves an instance without a parent, so that its death is no event. */
void vg3_clear_parent(const struct vg3_ofunc_object *child);
void vg3_events_free(struct events *events);

#endif
