/* A snapshot that has been read and checked, and all the memory that restoring it needs. */
#ifndef VG3_SAVED_WORLD_H
#define VG3_SAVED_WORLD_H

#include "core/events/events.h"
#include "core/events/timers.h"
#include "core/objects/attachments.h"
#include "core/objects/components.h"
#include "core/objects/convert.h"
#include "core/objects/variables.h"
#include "core/snapshot/format.h"
#include "core/space/tree.h"

/* A type as the snapshot has_searched it. */
struct saved_type {
    const char *name;
    struct type *type; /* NULL if the world has none of that name */
    struct layout layout;
    uint32_t state_version;
    enum state_conversion conversion;
    size_t pooled_count;
};

struct saved_component {
    struct component *component;
    struct layout layout;
    bool needs_conversion;
    bool is_adopted; /* no code has asked for it yet, so it gets the saved layout */
};

/* An instance as the snapshot holds it. */
struct saved_instance {
    uint32_t id, type_number;
    uint32_t entry_count;
    bool is_pooled;
    const unsigned char *entries, *origin, *state; /* `origin` is `state` if there is none */
};

struct saved_variable {
    struct variable *variable;
    int64_t value;
};

struct saved_grid {
    struct grid *grid; /* the world's own, unless it is new */
    bool is_new;
    const unsigned char *chunks;
};

struct restore {
    struct vg3_ofunc *world;
    void *vgame;
    bool makes_placeholders; /* for the types and trees that the world lacks */

    uint32_t version;
    uint32_t last_id;
    uint64_t random_state;
    ARRAY(struct saved_variable) variables;
    ARRAY(struct saved_type) types;
    ARRAY(struct vg3_quadtree *) trees;
    const unsigned char *instances;
    size_t instance_count;
    size_t children;
    ARRAY(struct vg3_ofunc_object *) loaded; /* by f_load, in order */
    ARRAY(unsigned char) upgraded;           /* the states that were converted, in order */
    ARRAY(struct saved_component) components;
    struct tables tables;              /* their `objects` are not filled in */
    ARRAY(const unsigned char *) rows; /* for each table, the positions of its instances */
    ARRAY(struct saved_grid) grids;
    struct clock clock;
    struct events events;
    struct attachments attachments;
};

/* Decodes a record's head. The size of an own state is the first four bytes of `state`. */
static inline struct saved_instance saved_instance_at(const unsigned char *head)
{
    const uint32_t bits = load32(head + 20);
    const unsigned char *entries = head + INSTANCE_BYTES;
    const unsigned char *origin = entries + (size_t)(bits & ENTRY_COUNT_MASK) * ENTRY_BYTES;
    return (struct saved_instance){.id = load32(head),
                                   .type_number = load32(head + 4) & 0xffff,
                                   .entry_count = bits & ENTRY_COUNT_MASK,
                                   .is_pooled = !(bits & OWN_ALLOCATION),
                                   .entries = entries,
                                   .origin = origin,
                                   .state = origin + (bits & HAS_ORIGIN ? ORIGIN_BYTES : 0)};
}

static inline const unsigned char *record_after(const struct restore *restore,
                                                const struct saved_instance *saved)
{
    return saved->state + (saved->is_pooled ? restore->types.items[saved->type_number].layout.size
                                            : 4 + (size_t)load32(saved->state));
}

ALWAYS_INLINE vec4 saved_box_at(const unsigned char *entry)
{
    int32_t edges[4];
    memcpy(edges, entry + 4, sizeof edges);
    for (size_t at = 0; SNAPSHOT_BYTE_ORDER && at < 4; at++) {
        edges[at] = (int32_t)little_endian((uint32_t)edges[at]);
    }
    return vec4_load(edges);
}

#endif
