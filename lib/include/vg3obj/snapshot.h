/* Hashing, saving and restoring a whole world, the same on every platform. */
#ifndef VG3OBJ_SNAPSHOT_H
#define VG3OBJ_SNAPSHOT_H

#include "objects.h"

VGAG3_BEGIN_API

/* The bytes of a world. Start with all zero; taking another snapshot reuses the memory. */
struct vg3_snapshot {
    unsigned char *bytes;
    size_t size, capacity;
};

/* Returns a hash of the values that a game can observe, which VG3_inspect shows, or 0 on failure.
 * A type that is not managed and has no `f_save` counts without its state. Inside a callback it is
 * EBUSY. */
uint64_t VG3_hash(struct vg3_ofunc *ofstruct);

/* Writes all that decides a world's future. ENOTSUP, with the type's name, if there is an instance
 * that is not managed and lacks `f_save` or `f_load`. Inside a callback it is EBUSY. */
int VG3_snapshot(struct vg3_ofunc *ofstruct, struct vg3_snapshot *snapshot);

/* Puts a world in the state of a snapshot, or leaves it as it was. The world needs the types of the
 * snapshot's instances, and as many trees. Described fields are carried over by name. Ids stay
 * valid; pointers to instances do not. EINVAL for damaged bytes, ENOENT for a missing type or tree,
 * ENOTSUP for a format or a state that it cannot read, ERANGE for a value that no longer fits. */
int VG3_restore(struct vg3_ofunc *ofstruct, void *vgame, const void *bytes, size_t size);

/* Makes a new world from a snapshot alone, for VG3_ofunc_free to free. Its types are placeholders
 * with the saved fields and no code, so it can be inspected, compared, edited and saved again. */
struct vg3_ofunc *VG3_snapshot_open(const void *bytes, size_t size);

/* Frees a snapshot's memory and sets it to all zero. */
void VG3_snapshot_free(struct vg3_snapshot *snapshot);

/* A world's state, for going back to it while the program runs. */
struct vg3_checkpoint;

/* As VG3_snapshot, but checkpoints share what has not changed, and it does not even look at the
 * instances that have been left alone. So no pointer to an instance or to its data may be kept
 * across this call. It frees `spent`, which may be NULL, even if it fails, and saves time by using
 * its memory again. */
struct vg3_checkpoint *VG3_checkpoint(struct vg3_ofunc *ofstruct, struct vg3_checkpoint *spent);

/* As VG3_restore, for one of the world's own checkpoints. EILSEQ if it has since turned out that an
 * instance was changed through a kept pointer, and this checkpoint may have missed that. */
int VG3_roll_back(struct vg3_ofunc *ofstruct, void *vgame, const struct vg3_checkpoint *checkpoint);

/* Returns the bytes that a checkpoint holds and that no other one shares. */
size_t VG3_checkpoint_size(const struct vg3_checkpoint *checkpoint);

/* Frees a checkpoint, before or after its world. NULL is allowed. */
void VG3_checkpoint_free(struct vg3_checkpoint *checkpoint);

VGAG3_END_API

#endif
