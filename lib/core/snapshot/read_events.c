#include "core/snapshot/read_events.h"

static struct vg3_point point_at(const unsigned char *bytes)
{
    return (struct vg3_point){(int)load32(bytes), (int)load32(bytes + 4)};
}

static void read_contacts(struct reader *reader)
{
    struct restore *restore = reader->restore;
    const uint32_t count = take_count(reader, CONTACT_BYTES);
    require(reader, count == 0 || vg3_reserve_contacts(&restore->events.contacts, count));
    for (uint32_t at = 0; at < count; at++) {
        const unsigned char *bytes = take(reader, 1, CONTACT_BYTES);
        const uint32_t mover = bytes ? load32(bytes + 8) & 0xffff : 0;
        const uint32_t struck = bytes ? load32(bytes + 8) >> 16 : 0;
        if (!bytes ||
            !expect(reader, MAX(mover, struck) < restore->types.count &&
                                bytes[20] <= VGAG3_COLLSIDE_BOTTOM && bytes[21] <= 1 &&
                                MAX(load32(bytes), load32(bytes + 4)) <= restore->last_id)) {
            return;
        }
        const struct type *mover_type = restore->types.items[mover].type;
        const struct type *struck_type = restore->types.items[struck].type;
        if (!mover_type || !struck_type) {
            continue; /* one of the two is dead, and its type is gone */
        }
        const struct pair *pair = pair_of(mover_type, struck_type);
        pair = pair ? pair
                    : vg3_mention_pair(restore->world, mover_type->functions.oid,
                                       struck_type->functions.oid);
        if (require(reader, pair)) {
            ARRAY_PUSH(restore->events.contacts.all, (struct contact){{load32(bytes), 0},
                                                                      {load32(bytes + 4), 0},
                                                                      mover_type,
                                                                      pair,
                                                                      point_at(bytes + 12),
                                                                      bytes[20],
                                                                      bytes[21],
                                                                      false});
        }
    }
}

static void read_queues(struct reader *reader)
{
    struct events *events = &reader->restore->events;
    const uint32_t queued = take_count(reader, EVENT_BYTES);
    require(reader, ARRAY_RESERVE(events->queue, queued));
    for (const unsigned char *bytes = NULL;
         events->queue.count < queued && (bytes = take(reader, 1, EVENT_BYTES));) {
        const int kind = (int)load32(bytes);
        expect(reader, kind == VGAG3_EVENT_CRUSH || kind >= VGAG3_EVENT_GAME);
        ARRAY_PUSH(events->queue, (struct vg3_event){.kind = kind,
                                                     .id1 = load32(bytes + 4),
                                                     .id2 = load32(bytes + 8),
                                                     .side = (int)load32(bytes + 12),
                                                     .at = point_at(bytes + 16),
                                                     .value = (int64_t)load64(bytes + 24)});
    }
    const uint32_t deaths = take_count(reader, DEATH_BYTES);
    events->children = reader->restore->children;
    require(reader, reader->has_failed || vg3_reserve_deaths(events, deaths));
    for (const unsigned char *bytes = NULL;
         events->deaths.count < deaths && (bytes = take(reader, 1, DEATH_BYTES));) {
        ARRAY_PUSH(events->deaths, (struct death){load32(bytes), load32(bytes + 4)});
    }
}

static void index_timer(struct reader *reader, struct timers *timers, const struct timer *timer,
                        bool is_live)
{
    struct timer_group *group = vg3_timer_group(&timers->index, timer->id, timer->tag);
    if (require(reader, group)) {
        group->in_heap++;
        group->first_live_serial =
            is_live ? group->first_live_serial : MAX(group->first_live_serial, timer->serial + 1);
    }
}

static void read_timers(struct reader *reader, struct timers *timers, bool can_be_cancelled)
{
    timers->next_serial = take64(reader);
    timers->count_after_purge = take32(reader);
    const uint32_t count = take_count(reader, TIMER_BYTES);
    require(reader, expect(reader, timers->next_serial < CANCELLED / 2) &&
                        ARRAY_RESERVE(timers->heap, count));
    for (const unsigned char *bytes = NULL;
         timers->heap.count < count && (bytes = take(reader, 1, TIMER_BYTES));) {
        const uint64_t serial = load64(bytes + 8);
        const struct timer timer = {load64(bytes), can_be_cancelled ? serial & ~CANCELLED : serial,
                                    load32(bytes + 16), (int32_t)load32(bytes + 20)};
        ARRAY_PUSH(timers->heap, timer);
        if (expect(reader, timer.serial < timers->next_serial) && can_be_cancelled) {
            index_timer(reader, timers, &timer, timer.serial == serial);
        }
    }
    for (size_t at = 0; can_be_cancelled && !reader->has_failed && at < count; at++) {
        const struct timer *timer = &timers->heap.items[at];
        vg3_timer_group_find(&timers->index, timer->id, timer->tag)->live +=
            !is_cancelled(timers, timer);
    }
}

void vg3_read_events(struct reader *reader)
{
    read_contacts(reader);
    read_queues(reader);
    read_timers(reader, &reader->restore->clock.timers, true);
    read_timers(reader, &reader->restore->clock.lifetimes, false);
}
