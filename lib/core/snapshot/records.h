/* How a checkpoint holds an instance, if others of its world are asleep. Unlike in a snapshot, the
 * bytes depend on no other instance, so they stay the same for as long as the instance does.
 *
 * A record is its own size, the size of the next part, and the instance as a snapshot has it but
 * with the number that its type has in the world. If it has components, there follow the number of
 * their table, its row, and their data by their numbers. */
#ifndef VG3_RECORDS_H
#define VG3_RECORDS_H

#include "core/snapshot/writer.h"

enum { RECORD_HEAD = 8, ROW_HEAD = 8 };

static inline size_t record_size(const unsigned char *record)
{
    return load32(record);
}

/* 0 if the record says that the instance with its id is gone. */
static inline size_t record_instance_size(const unsigned char *record)
{
    return load32(record + 4);
}

static inline uint32_t record_id(const unsigned char *record)
{
    return load32(record + RECORD_HEAD);
}

/* Bytes that never change, which checkpoints share with each other and with their world. */
struct shared_part {
    struct vg3_snapshot data;
    size_t checkpoints;
    bool is_current;     /* the world has it */
    uint64_t last_exact; /* the serial number after which checkpoints that have it may be wrong */
};

/* Takes over `data`, and returns a part that is current; or frees that and sets ENOMEM. */
struct shared_part *vg3_share(struct vg3_snapshot *data);

/* Takes a part, which may be NULL, from its world. */
void vg3_retire_part(struct shared_part *part);

/* The same for one of its checkpoints. */
void vg3_release_part(struct shared_part *part);

void vg3_put_record(struct writer *writer, const struct vg3_ofunc_object *object);
void vg3_put_gone_record(struct writer *writer, uint32_t id);

#endif
