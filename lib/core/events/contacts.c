#include "core/events/contacts.h"

#include "core/space/cell_objects.h"

/* The table is kept sparse, since a probe that meets another contact is a mispredicted branch. */
enum { SPARSENESS = 4 };

struct contact_key {
    const struct contacts *contacts;
    uint64_t ids;
};

/* The same whichever of the two moved. */
static uint64_t both_ids(uint32_t one, uint32_t other)
{
    return (uint64_t)MIN(one, other) << 32 | MAX(one, other);
}

static bool has_ids(uint32_t position, const void *contact_key)
{
    const struct contact_key *key = contact_key;
    const struct contact *contact = &key->contacts->all.items[position];
    return both_ids(contact->mover.id, contact->struck.id) == key->ids;
}

bool vg3_reserve_contacts(struct contacts *contacts, size_t total)
{
    return ARRAY_RESERVE(contacts->all, total) &&
           hash_table_reserve(&contacts->by_ids, SPARSENESS * total);
}

/* The middle of what two boxes share, or of the gap between them. */
static int middle(struct box a, struct box b, enum axis axis)
{
    return (int)(((int64_t)MAX(a.lo[axis], b.lo[axis]) + MIN(a.hi[axis], b.hi[axis]) + 1) >> 1);
}

bool vg3_note_contact(struct contacts *contacts, const struct vg3_ofunc_object *mover,
                      struct box box, const struct vg3_ofunc_object *struck, struct shape shape,
                      int side)
{
    if (!vg3_reserve_contacts(contacts, contacts->all.count + 1)) {
        return false;
    }
    const struct contact_key key = {contacts, both_ids(id_of(mover), id_of(struck))};
    const uint32_t hash = hash_number(key.ids);
    const uint32_t known = hash_table_find(&contacts->by_ids, hash, has_ids, &key);
    if (known == NOT_FOUND) {
        hash_table_add(&contacts->by_ids, hash, contacts->all.count);
    } else if (contacts->all.items[known].is_ending ||
               (UNLIKELY(instance_of(struck)->is_cell) &&
                struck_type_of(&contacts->all.items[known]) != type_of(struck))) {
        hash_table_move(&contacts->by_ids, hash, known, contacts->all.count);
    } else {
        return true;
    }
    const struct box part = shape_under(shape, box);
    ARRAY_PUSH(contacts->all, (struct contact){.mover = ref_of(mover),
                                               .struck = ref_of(struck),
                                               .mover_type = type_of(mover),
                                               .pair = known_pair(type_of(mover), type_of(struck)),
                                               .at = {middle(box, part, X), middle(box, part, Y)},
                                               .side = (uint8_t)side,
                                               .is_new = true});
    return true;
}

/* Whether an ellipse overlaps a shape, or would after a step. */
static bool ellipse_touches(struct box ellipse, struct shape shape)
{
    shape.is_mover_round = true;
    bool touches = shape_overlaps(shape, ellipse);
    for (int side = VGAG3_COLLSIDE_LEFT; side <= VGAG3_COLLSIDE_BOTTOM && !touches; side <<= 1) {
        touches = shape_overlaps(shape, box_stepped(ellipse, side));
    }
    return touches;
}

static bool shapes_touch(struct shape one, struct shape other)
{
    if (UNLIKELY(one.kind == SHAPE_ROUND || other.kind == SHAPE_ROUND)) {
        return one.kind == SHAPE_ROUND ? ellipse_touches(one.box, other)
                                       : ellipse_touches(other.box, one);
    }
    const struct box a = shape_under(one, other.box);
    const struct box b = shape_under(other, one.box);
    const int32_t x = box_shared(a, b, X);
    const int32_t y = box_shared(a, b, Y);
    return (MIN(x, y) >= -1) & (MAX(x, y) >= 0);
}

/* A cell that has been given another type counts as dead. */
struct vg3_ofunc_object *vg3_struck_cell(const struct contact *contact)
{
    struct vg3_ofunc_object *cell = vg3_stand_in(contact->mover_type->world, contact->struck.id);
    return cell && type_of(cell) == struck_type_of(contact) ? cell : NULL;
}

static bool touches_cell(const struct vg3_ofunc_object *mover, const struct contact *contact)
{
    const struct entry *own = present_entry(main_tree(world_of(mover)), mover);
    struct entry cell;
    return own && vg3_cell_entry(world_of(mover), contact->struck.id, &cell) &&
           type_of(cell.object) == struck_type_of(contact) &&
           shapes_touch(shape_of(own), shape_of(&cell));
}

static bool still_touch(const struct instance_list *list, struct contact *contact)
{
    const struct vg3_ofunc_object *mover = find_by_ref(list, contact->mover);
    const struct vg3_ofunc_object *struck = find_by_ref(list, contact->struck);
    if (!mover || !contact->pair->subscriber_count) {
        return false;
    }
    if (!struck) {
        return touches_cell(mover, contact);
    }
    contact->mover = ref_of(mover);
    contact->struck = ref_of(struck);
    bool touch = false;
    for (const struct entry *entry = &instance_of(mover)->entry; entry; entry = entry->next) {
        const struct entry *other = present_entry(entry->tree, struck);
        if (other && entry != entry->tree->removed) {
            touch |= shapes_touch(shape_of(entry), shape_of(other));
        }
    }
    return touch;
}

enum { FETCH_AHEAD = 8 };

/* In a large world, the instances have left the cache since they met. Those of a later contact are
 * fetched once their positions in the list have arrived. */
static inline void prefetch_contacts(const struct instance_list *list,
                                     const struct contact *contact)
{
    const struct instance_ref near[] = {contact[FETCH_AHEAD].mover, contact[FETCH_AHEAD].struck};
    const size_t far = MIN(contact[2 * (size_t)FETCH_AHEAD].struck.position, list->ids.count - 1);
    __builtin_prefetch(&list->ids.items[far]);
    __builtin_prefetch(&list->objects.items[far]);
    for (size_t at = 0; at < 2; at++) {
        const struct vg3_ofunc_object *object =
            list->objects.items[MIN(near[at].position, list->ids.count - 1)];
        if (object) {
            __builtin_prefetch(&instance_of(object)->entry);
            __builtin_prefetch(&instance_of(object)->position);
        }
    }
}

void vg3_check_contacts(struct contacts *contacts, const struct instance_list *list)
{
    const size_t count = contacts->all.count;
    for (size_t at = 0; at < count; at++) {
        if (at + 2 * (size_t)FETCH_AHEAD < count && list->ids.count > 0) {
            prefetch_contacts(list, &contacts->all.items[at]);
        }
        contacts->all.items[at].is_ending = !still_touch(list, &contacts->all.items[at]);
    }
}

void vg3_drop_ended_contacts(struct contacts *contacts)
{
    hash_table_restart(&contacts->by_ids, contacts->all.count);
    size_t kept = 0;
    for (size_t at = 0; at < contacts->all.count; at++) {
        contacts->all.items[kept] = contacts->all.items[at];
        kept += !contacts->all.items[kept].is_ending;
    }
    contacts->all.count = kept;
    for (size_t at = 0; at < kept; at++) {
        const struct contact *contact = &contacts->all.items[at];
        hash_table_add(&contacts->by_ids,
                       hash_number(both_ids(contact->mover.id, contact->struck.id)), at);
    }
}
