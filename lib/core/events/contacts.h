/* Contacts of the pairs that have subscribers. One begins when a move reports it, and lasts while
 * each step ends with the two overlapping or edge to edge. */
#ifndef VG3_CONTACTS_H
#define VG3_CONTACTS_H

#include "core/objects/instance_list.h"

/* Two instances that touch. Its events are made from it, and need no room in the queue. */
struct contact {
    struct instance_ref mover, struck; /* as they first met */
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

struct contacts {
    ARRAY(struct contact) all; /* in the order in which they began */
    struct hash_table by_ids;
};

/* These two set an error where they return false. */
bool vg3_reserve_contacts(struct contacts *contacts, size_t total);
/* Begins a contact unless it exists. The mover is at `box`, and the struck one has that shape. */
bool vg3_note_contact(struct contacts *contacts, const struct vg3_ofunc_object *mover,
                      struct box box, const struct vg3_ofunc_object *struck, struct shape shape,
                      int side);

/* The stand-in of the cell that was struck, or NULL if it is dead or no cell. */
struct vg3_ofunc_object *vg3_struck_cell(const struct contact *contact);

/* Sets `is_ending` in those whose instances no longer touch. */
void vg3_check_contacts(struct contacts *contacts, const struct instance_list *list);
/* Drops those that are ending, and fills `by_ids` anew. */
void vg3_drop_ended_contacts(struct contacts *contacts);

#endif
