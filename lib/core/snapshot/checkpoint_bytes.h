/* What a checkpoint is made of. */
#ifndef VG3_CHECKPOINT_BYTES_H
#define VG3_CHECKPOINT_BYTES_H

#include "core/snapshot/records.h"

/* Without a base, `own` is a snapshot up to its grids. With one, it has these parts, of which the
 * head, the component list and the relations are as in a snapshot. */
enum checkpoint_part {
    TYPE_NUMBERS, /* each type's number in the head, by its number in the world */
    HEAD,
    CHANGES, /* records, by id */
    COMPONENT_LIST,
    /* For each: its count of rows, its bits of the component list (8), and for each of those the
     * place and size of its data in a record. */
    TABLES,
    RELATIONS,
    PART_COUNT
};

struct vg3_checkpoint {
    struct vg3_snapshot own;
    size_t starts[PART_COUNT];
    struct shared_part *base, *grids; /* or NULL */
    uint64_t serial;
};

/* Writes the snapshot that a checkpoint stands for. */
void vg3_put_checkpoint(struct writer *writer, const struct vg3_checkpoint *checkpoint);

#endif
