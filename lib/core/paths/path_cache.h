/* The maps and flow fields that a world keeps between calls. They are not saved, and no result
 * depends on which of them are there. */
#ifndef VG3_PATH_CACHE_H
#define VG3_PATH_CACHE_H

#include "core/paths/flow_field.h"

enum { MAX_FIELDS = 256, RECENT_COUNT = 64 };

struct cached_field {
    struct flow_field field;        /* its map is NULL while it is not in use */
    const struct type *target_type; /* or NULL, if the targets are a goal's rectangles */
    struct type_watch target_watch;
    bool is_seeded;
    uint64_t target_changes; /* as of then */
    uint32_t removed_target; /* the id of one that was hidden then, or 0 */
    uint64_t last_step, last_call;
};

/* What a field was last used for, so that the next such call need not work out its walls. */
struct recent_use {
    const struct type *mover;
    int32_t size[2];
    uint32_t walls, grid;
    struct cached_field *cached;
};

struct path_memory {
    struct recent_use recent[RECENT_COUNT];
    size_t count; /* of the first fields, which have been used */
    struct cached_field fields[MAX_FIELDS];
};

struct path_cache {
    struct path_memory *memory; /* NULL until it is needed */
    uint64_t rule_changes;      /* those of the world's grids, when it was made */
    uint64_t calls;
    uint16_t last_mark;      /* of chaser_kinds.h */
    uint64_t dropped_fields; /* rises when a field is freed, or taken for another goal */
};

/* Returns the field, up to date, for a mover and a goal; or sets an error. It is valid until
 * `dropped_fields` rises. */
struct flow_field *vg3_field_for(const struct type *mover, struct box box,
                                 const struct vg3_goal *goal);

void vg3_path_cache_clear(struct path_cache *cache);

#endif
