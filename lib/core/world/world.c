/* Making and freeing a world. This is the one file that knows the state of every module. */
#include "core/crowd/crowd.h"
#include "core/events/events.h"
#include "core/events/subscriptions.h"
#include "core/events/timers.h"
#include "core/motion/move_scratch.h"
#include "core/objects/attachments.h"
#include "core/objects/components.h"
#include "core/objects/variables.h"
#include "core/paths/path_cache.h"
#include "core/snapshot/checkpoint.h"
#include "core/snapshot/restore.h"
#include "core/snapshot/scratch.h"
#include "core/space/grid_changes.h"
#include "core/spawn/free.h"
#include "core/world/step.h"

/* One allocation. What each move reads comes first. */
struct world_memory {
    struct vg3_ofunc world;
    struct space space;
    struct move_scratch move_scratch;
    struct crowd crowd;
    struct instance_list instances;
    struct pending_frees pending_frees;
    struct passes passes;
    struct grids grids;
    struct path_cache path_cache;
    struct registry registry;
    struct subscriptions subscriptions;
    struct clock clock;
    struct events events;
    struct components components;
    struct attachments attachments;
    struct variables variables;
    struct write_scratch write_scratch;
    struct sleepers sleepers;
    struct checkpoints checkpoints;
};

struct vg3_ofunc *VG3_ofunc_new(void)
{
    struct world_memory *memory = calloc(1, sizeof *memory);
    if (!memory) {
        return FAIL_NULL(NO_MEMORY);
    }
    memory->world = (struct vg3_ofunc){.tag = WORLD_TAG,
                                       .registry = &memory->registry,
                                       .instances = &memory->instances,
                                       .components = &memory->components,
                                       .crowd = &memory->crowd,
                                       .attachments = &memory->attachments,
                                       .variables = &memory->variables,
                                       .space = &memory->space,
                                       .grids = &memory->grids,
                                       .path_cache = &memory->path_cache,
                                       .subscriptions = &memory->subscriptions,
                                       .clock = &memory->clock,
                                       .events = &memory->events,
                                       .pending_frees = &memory->pending_frees,
                                       .move_scratch = &memory->move_scratch,
                                       .write_scratch = &memory->write_scratch,
                                       .sleepers = &memory->sleepers,
                                       .checkpoints = &memory->checkpoints,
                                       .passes = &memory->passes};
    memory->space.spare_entries = vg3_pool_of(sizeof(struct entry));
    return &memory->world;
}

void VG3_ofunc_free(struct vg3_ofunc *ofstruct)
{
    if (!ofstruct || !vg3_check_idle(ofstruct, "VG3_ofunc_free")) {
        return;
    }
    vg3_checkpoints_free(ofstruct);
    vg3_path_cache_clear(ofstruct->path_cache);
    vg3_release_trees(ofstruct);
    vg3_release_grids(ofstruct->grids);
    vg3_list_free(ofstruct->instances);
    vg3_pairs_free(ofstruct->registry);
    vg3_registry_free(ofstruct->registry);
    vg3_attachments_free(ofstruct->attachments);
    vg3_crowd_free(ofstruct->crowd);
    vg3_components_free(ofstruct->components);
    vg3_names_free(&ofstruct->variables->by_name);
    vg3_pool_free(&ofstruct->space->spare_entries);
    vg3_subscriptions_free(ofstruct->subscriptions);
    vg3_clock_free(ofstruct->clock);
    vg3_events_free(ofstruct->events);
    free(ofstruct->pending_frees->ids.items);
    move_scratch_free(ofstruct->move_scratch);
    free(ofstruct->space->watch.changed.items);
    vg3_write_scratch_free(ofstruct->write_scratch);
    free(ofstruct->passes->draw_keys.items);
    free(ofstruct);
}

struct vg3_ofunc *VG3_snapshot_open(const void *bytes, size_t size)
{
    struct vg3_ofunc *world = VG3_ofunc_new();
    if (world && vg3_restore(world, world, bytes, size, true) < 0) {
        VG3_ofunc_free(world);
        return NULL;
    }
    return world;
}
