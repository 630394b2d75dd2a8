/* Finding what has changed in a world, without looking at what is asleep.
 *
 * A world with many instances that could sleep writes their records once: that is its base. A
 * checkpoint is the base and the records that differ from it. An instance that is asleep equals its
 * record in the base, and all others are on the list of the awake.
 *
 * A game can get round this with a pointer that it has kept from an earlier step. So an instance is
 * compared with its record when it wakes, and some are at each checkpoint. After a difference, the
 * checkpoints that may have missed it are refused, and nothing in that world sleeps again. */
#ifndef VG3_SLEEPERS_H
#define VG3_SLEEPERS_H

#include "core/objects/sleep.h"
#include "core/snapshot/records.h"

/* An instance that is awake, or one of the base that is gone. */
struct awake {
    struct instance_ref ref;
    uint32_t record; /* its number in the base, from 1; or 0 */
    uint32_t wait;   /* how many more checkpoints must find it unchanged before it sleeps */
};

struct sleepers {
    struct shared_part *base; /* or NULL */
    ARRAY(size_t) offsets;    /* of its records */
    size_t last_woken;        /* where in those the next search starts */
    size_t waste;             /* records written since, which a newer base would have saved */

    ARRAY(struct awake) awake; /* by id, as of the last checkpoint */
    ARRAY(struct awake) woken; /* since then */
    uint32_t last_id;          /* of the world then */
    bool is_list_lost;         /* more has happened than those tell */
    bool was_restored;

    uint64_t serial;     /* of the last checkpoint */
    uint64_t checked_at; /* the serial at which all that sleep were last known to be unchanged */
    size_t next_checked;
    bool has_missed_change;
    struct vg3_snapshot scratch;
};

/* Is called first for each checkpoint. Makes, renews or drops the base, or sets ENOMEM and returns
 * false. */
bool vg3_review_base(struct vg3_ofunc *world);

/* Writes the records that differ from the base, by id. */
void vg3_put_changes(struct writer *writer);

/* For a world that is about to be restored. */
void vg3_forget_sleepers(struct vg3_ofunc *world);

/* For a world that has been restored from a checkpoint with that base, which may be NULL. */
void vg3_return_to_base(struct vg3_ofunc *world, struct shared_part *base);

/* For a world that is being freed. */
void vg3_sleepers_free(struct vg3_ofunc *world);

#endif
