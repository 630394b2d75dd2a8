/* What a `struct vg3_ofunc *` points to: the way to each module's state, and the count of
 * callbacks. A state is defined by its module, so a file can read only those whose headers it
 * includes. */
#ifndef VG3_WORLD_PARTS_H
#define VG3_WORLD_PARTS_H

#include <stdbool.h>
#include <vgagames3.h>

#include "core/base/error.h"
#include "core/base/nesting.h"

/* A `void *` turns into any pointer without a warning, so a world begins with a tag. It is odd, and
 * so differs from the pointer that the host's game begins with. */
enum { WORLD_TAG = 0x57334757 };

struct vg3_ofunc {
    uintptr_t tag;
    unsigned depth;      /* of callbacks inside callbacks */
    bool is_locked;      /* a restore or a reload is under way, so nothing may be added */
    bool has_had_shapes; /* a type has been round, or an instance has had a slope */
    struct vg3_observer observer;
    uint64_t side_effects; /* rises when a move calls the game, or may move or free an instance */

    struct registry *registry;           /* objects/types.h */
    struct instance_list *instances;     /* objects/instance_list.h */
    struct components *components;       /* objects/components.h */
    struct attachments *attachments;     /* objects/attachments.h */
    struct variables *variables;         /* objects/variables.h */
    struct space *space;                 /* space/tree.h */
    struct grids *grids;                 /* space/grid.h */
    struct subscriptions *subscriptions; /* events/subscriptions.h */
    struct clock *clock;                 /* events/timers.h */
    struct events *events;               /* events/events.h */
    struct pending_frees *pending_frees; /* spawn/free.h */
    struct move_scratch *move_scratch;   /* motion/move_scratch.h */
    struct crowd *crowd;                 /* crowd/crowd.h */
    struct path_cache *path_cache;       /* paths/path_cache.h */
    struct write_scratch *write_scratch; /* snapshot/scratch.h */
    struct sleepers *sleepers;           /* snapshot/sleepers.h */
    struct checkpoints *checkpoints;     /* snapshot/checkpoint.h */
    struct passes *passes;               /* world/step.h */
};

/* Brackets a call into the game's code, unless that would nest too deeply. */
static inline bool enter_callback(struct vg3_ofunc *world)
{
    if (UNLIKELY(world->depth >= SHALLOW_NESTING) && !vg3_check_nesting(world->depth)) {
        return false;
    }
    world->depth++;
    return true;
}

static inline void leave_callback(struct vg3_ofunc *world)
{
    world->depth--;
}

/* The checks set an error where they return false. */

__attribute__((cold)) void vg3_refuse_world(const struct vg3_ofunc *world);

static inline bool check_world(const struct vg3_ofunc *world)
{
    if (LIKELY(world && world->tag == WORLD_TAG)) {
        return true;
    }
    vg3_refuse_world(world);
    return false;
}

/* Whether there is a world, and things may be added to it. */
static inline bool check_unlocked(const struct vg3_ofunc *world)
{
    if (LIKELY(world && world->tag == WORLD_TAG && !world->is_locked)) {
        return true;
    }
    vg3_refuse_world(world);
    return false;
}

/* Whether there is a world, and none of its callbacks is running. */
bool vg3_check_idle(const struct vg3_ofunc *world, const char *call);

#endif
