/* A game's own saves, in named slots. */
#ifndef VG3OBJ_HOST_SLOTS_H
#define VG3OBJ_HOST_SLOTS_H

#include "../vg3obj/base.h"

VGAG3_BEGIN_API

struct vg3_game;

enum { VGAG3_MAX_SLOT_NAME = 64 };

/* How a request went. Subscribers get these in the next step, with a `value` of 0 for success or a
 * vg3_slot_error. After a load that succeeded, it is the loaded world that gets the event. */
enum { VGAG3_EVENT_SAVED = 0x7f000001, VGAG3_EVENT_LOADED, VGAG3_EVENT_DELETED };

/* These are the same on every platform, as errno numbers are not, so a step may depend on them. */
enum vg3_slot_error {
    VGAG3_SLOT_EMPTY = 2,    /* there is nothing to load or delete */
    VGAG3_SLOT_FAILED = 5,   /* for any cause but the others here */
    VGAG3_SLOT_NO_ROOM = 28, /* the disk is full */
    VGAG3_SLOT_DAMAGED = 74,
    VGAG3_SLOT_UNSUPPORTED = 95 /* such as a save whose level is gone */
};

/* What a menu can show of a slot. It is valid until the next step or frame begins. */
struct vg3_slot {
    const char *name;
    const char *level; /* as VG3_game_level returned it */
    uint64_t steps;    /* VG3_step_count */
    int64_t time;      /* of the save, in milliseconds since 1970 */
    int error;         /* 0, or a vg3_slot_error, with which `level` and `steps` are empty */
    VGAG3_RESERVED(8);
};

/* Has the host save the game to a slot when this step is over. Before a call of VG3_game_goto it
 * saves the level that is left; after one, or with a VG3_travel, the new level. A name is any text
 * of 1 to 64 bytes. If the save fails or is interrupted, the slot stays as it was. */
int VG3_slot_save(struct vg3_game *game, const char *name);

/* Has the host load a slot, with its level, when this step is over. If that fails, the game goes on
 * as it was. */
int VG3_slot_load(struct vg3_game *game, const char *name);

/* Has the host delete a slot when this step is over. */
int VG3_slot_delete(struct vg3_game *game, const char *name);

/* Returns the slot of that name, or NULL with ENOENT if nothing is saved there. */
const struct vg3_slot *VG3_slot(struct vg3_game *game, const char *name);

/* Returns the slots in the order of their names' bytes for an `index` from 0, and NULL after the
 * last. */
const struct vg3_slot *VG3_slot_at(struct vg3_game *game, int index);

/* Returns a shared variable as a slot has it, or 0 if `slot` is NULL. */
int64_t VG3_slot_var(const struct vg3_slot *slot, const char *name);

VGAG3_END_API

#endif
