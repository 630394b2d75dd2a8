/* The timers of each id and tag, so that cancelling need not look for them. A cancelled timer stays
 * in the heap until it is due or purged, like that of a dead instance. */
#ifndef VG3_ALARMS_H
#define VG3_ALARMS_H

#include <stdint.h>

#include "array.h"

struct alarm {
    uint32_t id;
    int32_t tag;
    uint32_t held; /* its timers in the heap */
    uint32_t live; /* those of them that are not cancelled */
    uint64_t first_live_serial;
    bool is_used;
};

/* A hash table. All zero is an empty one. */
struct alarms {
    struct alarm *slots;
    size_t used, capacity;
};

/* Gives the alarm of an id and a tag, or NULL. */
struct alarm *vg3_alarm_find(const struct alarms *alarms, uint32_t id, int32_t tag);

/* The same, making it if need be; or sets ENOMEM. */
struct alarm *vg3_alarm(struct alarms *alarms, uint32_t id, int32_t tag);

#endif
