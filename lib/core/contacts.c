/* Contacts of watched pairs. One begins when a move reports it, and lasts while each step ends with
 * the two overlapping or edge to edge. */
#include "tree.h"

/* The slot of the contact between two instances, or the empty one where it belongs. */
static uint32_t *slot_of(const struct events *events, uint32_t one, uint32_t other)
{
    const uint64_t key = (uint64_t)MIN(one, other) << 32 | MAX(one, other);
    const size_t mask = events->contact_slots.count - 1;
    for (size_t at = (size_t)(key * UINT64_C(0x9e3779b97f4a7c15) >> 33);; at++) {
        uint32_t *slot = &events->contact_slots.items[at & mask];
        if (LIKELY(!*slot)) {
            return slot;
        }
        const struct contact *contact = &events->contacts.items[*slot - 1];
        if ((contact->mover.id ^ contact->struck.id) == (one ^ other) &&
            (contact->mover.id == one || contact->mover.id == other)) {
            return slot;
        }
    }
}

void vg3_index_contacts(struct events *events)
{
    if (events->contact_slots.count == 0) {
        return;
    }
    memset(events->contact_slots.items, 0, events->contact_slots.count * sizeof(uint32_t));
    for (uint32_t at = 0; at < events->contacts.count; at++) {
        const struct contact *contact = &events->contacts.items[at];
        *slot_of(events, contact->mover.id, contact->struck.id) = at + 1;
    }
}

bool vg3_reserve_contacts(struct events *events, size_t total)
{
    /* Sparse, since a probe that meets another contact is a mispredicted branch. */
    size_t slots = MAX(events->contact_slots.count, 64);
    while (slots / 8 < total) {
        slots *= 2;
    }
    if (!ARRAY_RESERVE(events->contacts, total) || !ARRAY_RESERVE(events->contact_slots, slots)) {
        return false;
    }
    if (slots != events->contact_slots.count) {
        events->contact_slots.count = slots;
        vg3_index_contacts(events);
    }
    return true;
}

static struct sighting sighting_of(const struct vg3_ofunc_object *object)
{
    return (struct sighting){id_of(object), instance_of(object)->position};
}

/* The middle of what two boxes share, or of the gap between them. */
static int middle(struct box a, struct box b, enum axis axis)
{
    return (int)(((int64_t)MAX(a.lo[axis], b.lo[axis]) + MIN(a.hi[axis], b.hi[axis]) + 1) >> 1);
}

bool vg3_note_contact(struct events *events, const struct vg3_ofunc_object *mover, struct box box,
                      const struct obstacle *obstacle, int side)
{
    if (!vg3_reserve_contacts(events, events->contacts.count + 1)) {
        return false;
    }
    uint32_t *slot = slot_of(events, id_of(mover), obstacle->id);
    if (!*slot || events->contacts.items[*slot - 1].is_ending) {
        const struct box part = shape_under(obstacle->shape, box);
        ARRAY_PUSH(events->contacts, (struct contact){sighting_of(mover),
                                                      sighting_of(obstacle->object),
                                                      type_of(mover),
                                                      obstacle->pair,
                                                      {middle(box, part, X), middle(box, part, Y)},
                                                      (uint8_t)side,
                                                      true,
                                                      false});
        *slot = (uint32_t)events->contacts.count;
    }
    return true;
}

static bool shapes_touch(struct shape one, struct shape other)
{
    const struct box a = shape_under(one, other.box);
    const struct box b = shape_under(other, one.box);
    const int32_t x = box_shared(a, b, X);
    const int32_t y = box_shared(a, b, Y);
    return (MIN(x, y) >= -1) & (MAX(x, y) >= 0);
}

static bool still_touch(const struct roster *roster, struct contact *contact)
{
    const struct vg3_ofunc_object *mover = find_again(roster, contact->mover);
    const struct vg3_ofunc_object *struck = find_again(roster, contact->struck);
    if (!mover || !struck || !contact->pair->watchers) {
        return false;
    }
    contact->mover = sighting_of(mover);
    contact->struck = sighting_of(struck);
    bool touch = false;
    for (const struct entry *entry = &instance_of(mover)->entry; entry; entry = entry->next) {
        const struct entry *other = present_entry(entry->tree, struck);
        if (other && entry != entry->tree->removed) {
            touch |= shapes_touch(shape_of(entry), shape_of(other));
        }
    }
    return touch;
}

static void announce(struct vg3_ofunc *world, void *vgame, const struct contact *contact, int kind)
{
    const size_t count = world->audience.subscribers.count;
    for (size_t at = 0; at < count; at++) {
        const struct subscriber *subscriber = &world->audience.subscribers.items[at];
        if (subscriber->pair != contact->pair || !subscriber->f_event ||
            (subscriber->kind && subscriber->kind != kind)) {
            continue;
        }
        const bool is_mover_first = subscriber->first == contact->mover_type;
        const struct sighting first = is_mover_first ? contact->mover : contact->struck;
        const struct sighting second = is_mover_first ? contact->struck : contact->mover;
        const int side = kind == VGAG3_EVENT_ENTER ? contact->side : 0;
        const struct vg3_event event = {kind,
                                        first.id,
                                        second.id,
                                        is_mover_first ? side : opposite(side),
                                        contact->at,
                                        0,
                                        find_again(&world->roster, first),
                                        find_again(&world->roster, second)};
        subscriber->f_event(vgame, &event, subscriber->context);
    }
}

enum { FETCH_AHEAD = 8 };

/* In a large world, the instances have left the cache since they met. Those of a later contact are
 * fetched once their places in the roster have arrived. */
static inline void prefetch_contacts(const struct roster *roster, const struct contact *contact)
{
    const struct sighting near[] = {contact[FETCH_AHEAD].mover, contact[FETCH_AHEAD].struck};
    const size_t far = MIN(contact[2 * (size_t)FETCH_AHEAD].struck.position, roster->ids.count - 1);
    __builtin_prefetch(&roster->ids.items[far]);
    __builtin_prefetch(&roster->objects.items[far]);
    for (size_t at = 0; at < 2; at++) {
        const struct vg3_ofunc_object *object =
            roster->objects.items[MIN(near[at].position, roster->ids.count - 1)];
        if (object) {
            __builtin_prefetch(&instance_of(object)->entry);
            __builtin_prefetch(&instance_of(object)->position);
        }
    }
}

void vg3_deliver_contacts(struct vg3_ofunc *world, void *vgame)
{
    struct events *events = &world->events;
    const size_t count = events->contacts.count;
    if (count == 0) {
        return;
    }
    /* All are judged first, by the world as the step left it. */
    for (size_t at = 0; at < count; at++) {
        if (at + 2 * (size_t)FETCH_AHEAD < count && world->roster.ids.count > 0) {
            prefetch_contacts(&world->roster, &events->contacts.items[at]);
        }
        events->contacts.items[at].is_ending =
            !still_touch(&world->roster, &events->contacts.items[at]);
    }
    for (size_t at = 0; at < count; at++) {
        const struct contact contact = events->contacts.items[at];
        events->contacts.items[at].is_new = false;
        if (contact.is_new || !contact.is_ending) {
            announce(world, vgame, &contact, contact.is_new ? VGAG3_EVENT_ENTER : VGAG3_EVENT_STAY);
        }
        if (contact.is_ending) {
            announce(world, vgame, &contact, VGAG3_EVENT_LEAVE);
        }
    }
    size_t kept = 0;
    for (size_t at = 0; at < events->contacts.count; at++) {
        events->contacts.items[kept] = events->contacts.items[at];
        kept += !events->contacts.items[kept].is_ending;
    }
    /* After a burst, the table that each step clears shrinks again. */
    if (events->contact_slots.count / 64 > MAX(events->contacts.count, 16)) {
        events->contact_slots.count /= 2;
    }
    events->contacts.count = kept;
    vg3_index_contacts(events);
}
