#include "alarms.h"

#include <stdlib.h>

#include "error.h"

static struct alarm *slot_of(const struct alarms *alarms, uint32_t id, int32_t tag)
{
    const uint64_t key = (uint64_t)id << 32 | (uint32_t)tag;
    for (size_t at = (size_t)((key ^ key >> 32) * UINT64_C(0x9e3779b97f4a7c15) >> 33);; at++) {
        struct alarm *slot = &alarms->slots[at & (alarms->capacity - 1)];
        if (!slot->is_used || (slot->id == id && slot->tag == tag)) {
            return slot;
        }
    }
}

struct alarm *vg3_alarm_find(const struct alarms *alarms, uint32_t id, int32_t tag)
{
    struct alarm *slot = alarms->capacity ? slot_of(alarms, id, tag) : NULL;
    return slot && slot->is_used ? slot : NULL;
}

/* Drops the alarms without timers, and grows if the rest still fill a quarter. Slots are never
 * emptied one by one, so each is probed for anew, starting behind a gap. */
static bool make_room(struct alarms *alarms)
{
    size_t kept = 0;
    for (size_t at = 0; at < alarms->capacity; at++) {
        kept += alarms->slots[at].held > 0;
    }
    struct alarms renewed = {alarms->slots, kept, alarms->capacity};
    if (4 * kept >= alarms->capacity) {
        renewed.capacity = MAX(2 * alarms->capacity, 32);
        if (!(renewed.slots = calloc(renewed.capacity, sizeof *renewed.slots))) {
            return false;
        }
    }
    size_t gap = 0;
    while (gap < alarms->capacity && alarms->slots[gap].is_used) {
        gap++;
    }
    for (size_t at = gap; at < gap + alarms->capacity; at++) {
        struct alarm *slot = &alarms->slots[at & (alarms->capacity - 1)];
        const struct alarm alarm = *slot;
        *slot = (struct alarm){0};
        if (alarm.held > 0) {
            *slot_of(&renewed, alarm.id, alarm.tag) = alarm;
        }
    }
    if (renewed.slots != alarms->slots) {
        free(alarms->slots);
    }
    *alarms = renewed;
    return true;
}

struct alarm *vg3_alarm(struct alarms *alarms, uint32_t id, int32_t tag)
{
    if (2 * alarms->used >= alarms->capacity && !make_room(alarms)) {
        return FAIL_NULL(NO_MEMORY);
    }
    struct alarm *slot = slot_of(alarms, id, tag);
    if (!slot->is_used) {
        *slot = (struct alarm){.id = id, .tag = tag, .is_used = true};
        alarms->used++;
    }
    return slot;
}
