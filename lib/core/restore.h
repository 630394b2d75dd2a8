/* Restoring a snapshot. Reading checks all of it and allocates all that it needs, changing
 * nothing that a game can see; then restore.c changes the world, and cannot fail. */
#ifndef VG3_RESTORE_H
#define VG3_RESTORE_H

#include "snapshot.h"

/* A type as the snapshot knows it. */
struct saved_type {
    struct type *type;
    uint32_t state_size, state_version;
    bool needs_upgrade;
    size_t pooled_count;
};

/* An instance as the snapshot holds it. */
struct saved_instance {
    uint32_t id, type_number;
    uint32_t entry_count;
    bool is_pooled;
    const unsigned char *entries, *state;
};

struct saved_variable {
    struct variable *variable;
    int64_t value;
};

struct restoration {
    struct vg3_ofunc *world;
    void *vgame;

    uint32_t last_id;
    uint64_t step_count, random_state;
    ARRAY(struct saved_variable) variables;
    ARRAY(struct saved_type) types;
    ARRAY(struct vg3_quadtree *) trees;
    const unsigned char *instances;
    size_t instance_count;
    size_t children;
    ARRAY(struct vg3_ofunc_object *) loaded; /* by f_load, in order */
    ARRAY(unsigned char) upgraded;           /* by f_upgrade, in order */
    struct tables tables;                    /* their `objects` are not filled in */
    ARRAY(const unsigned char *) rows;       /* for each table, the positions of its instances */
    struct events events;
};

/* Decodes a record's head. The size of an own state is the first four bytes of `state`. */
static inline struct saved_instance saved_instance_at(const unsigned char *head)
{
    const uint32_t entry_count = load32(head + 20) & ~OWN_ALLOCATION;
    const unsigned char *entries = head + INSTANCE_BYTES;
    return (struct saved_instance){load32(head), load32(head + 4) & 0xffff,
                                   entry_count,  !(load32(head + 20) & OWN_ALLOCATION),
                                   entries,      entries + (size_t)entry_count * ENTRY_BYTES};
}

ALWAYS_INLINE quad saved_box_at(const unsigned char *entry)
{
    int32_t edges[4];
    memcpy(edges, entry + 4, sizeof edges);
    for (size_t at = 0; SNAPSHOT_BYTE_ORDER && at < 4; at++) {
        edges[at] = (int32_t)little_endian((uint32_t)edges[at]);
    }
    return quad_at(edges);
}

/* Gives false and sets an error if the snapshot cannot be restored. */
bool vg3_read_snapshot(struct restoration *restoration, const unsigned char *bytes, size_t size);

#endif
