/* Chasers move oldest first, each as by VG3_chase and VG3_move. Most moves are worked out ahead, in
 * blocks. Once the game has been called, anything may have changed, so the rest of that block is
 * worked out again. */
#include "core/paths/chasers.h"

#include "core/crowd/crowd.h"
#include "core/events/timers.h"
#include "core/motion/declared.h"
#include "core/paths/chaser_block.h"

/* Does what a chaser `needs` by the public calls. */
static void call_for(void *vgame, struct vg3_ofunc_object *object, int needs)
{
    struct type *type = type_of(object);
    struct vg3_chaser *chaser = object->ostruct;
    const int64_t speed = (int64_t)type->functions.speed + chaser->boost;
    const bool has_velocity =
        !(needs & NEEDS_CHASE) || VG3_chase(object, &chaser->motion, type->functions.goal,
                                            (int)MAX(0, MIN(speed, VGAG3_MAX_VELOCITY))) >= 0;
    const int result = has_velocity ? VG3_move(vgame, object, &chaser->motion) : -1;
    type->world->side_effects += result != VGAG3_COLL_RETURN_NOOP && type->functions.f_moved;
    report_move(vgame, object, &type->functions, result);
}

/* Returns where it ended. */
static size_t move_by_calls(struct vg3_ofunc *world, void *vgame, size_t first, size_t end)
{
    for (size_t at = first; at < end; at++) {
        struct vg3_ofunc_object *object =
            listed_at(world->instances, &world->instances->chasers, at);
        if (object) {
            call_for(vgame, object, NEEDS_CHASE);
        }
    }
    return end;
}

ALWAYS_INLINE struct vg3_motion *put_velocity(const struct chaser_block *block, size_t at)
{
    struct vg3_motion *motion = block->readings.objects[at]->ostruct;
    motion->vx = block->velocity[X][at];
    motion->vy = block->velocity[Y][at];
    return motion;
}

/* Carries out a block's moves from `at` on, up to one that needs more. Returns where it ended. */
static size_t move_as_planned(const struct vg3_ofunc *world, const struct chaser_block *block,
                              const uint32_t *positions, size_t at, size_t count)
{
    const struct crowd crowd = *world->crowd;
    /* Whether one leaves its pixel cannot be predicted, so those that do are listed first. */
    uint8_t shifted[BLOCK_SIZE];
    size_t shifted_count = 0;
    for (; at < count && !block->needs[at]; at++) {
        struct vg3_motion *motion = put_velocity(block, at);
        motion->xremainder = block->remainder[X][at];
        motion->yremainder = block->remainder[Y][at];
        if (LIKELY(positions[at] - crowd.first_position < crowd.covers.count)) {
            crowd.is_unmoved.items[positions[at] - crowd.first_position] = false;
        }
        shifted[shifted_count] = (uint8_t)at;
        shifted_count += (block->offset[X][at] | block->offset[Y][at]) != 0;
    }
    for (size_t next = 0; next < shifted_count; next++) {
        const size_t moved = shifted[next];
        struct entry *entry = &instance_of(block->readings.objects[moved])->entry;
        move_entry(entry, vec4_load(&entry->item.box) +
                              vec4_offset(block->offset[X][moved], block->offset[Y][moved]));
    }
    return at;
}

/* Moves `count` chasers from `first` on, or up to one that calls the game. Returns how many. */
static size_t move_block(struct vg3_ofunc *world, void *vgame, struct chaser_kinds *kinds,
                         struct chaser_block *block, size_t first, size_t count)
{
    vg3_plan_block(block, kinds, world, first, count);
    const uint64_t side_effects = world->side_effects;
    size_t at = 0;
    while (side_effects == world->side_effects &&
           (at = move_as_planned(world, block, world->instances->chasers.items + first, at,
                                 count)) < count) {
        if (block->readings.objects[at]) {
            if (!(block->needs[at] & NEEDS_CHASE)) {
                put_velocity(block, at);
            }
            call_for(vgame, block->readings.objects[at], block->needs[at]);
        }
        at++;
    }
    return at;
}

/* Moves chasers from `first` on, up to one that calls the game. Returns where it ended, and sets
 * `*cost` to how many could have been moved by calls in the time that was spent on starting. */
static size_t move_in_blocks(struct vg3_ofunc *world, void *vgame, size_t first, size_t end,
                             size_t *cost)
{
    struct chaser_block block = {0};
    struct chaser_kinds kinds;
    kinds.cost = BLOCK_SIZE / 4;
    kinds.chaser_count = end - first;
    vg3_forget_kinds(&kinds, world);
    for (const uint64_t side_effects = world->side_effects;
         first < end && side_effects == world->side_effects;) {
        if (kinds.dropped_fields != world->path_cache->dropped_fields) {
            vg3_forget_kinds(&kinds, world);
        }
        first += move_block(world, vgame, &kinds, &block, first, MIN(end - first, BLOCK_SIZE));
    }
    *cost = kinds.cost;
    return first;
}

void vg3_move_chasers(struct vg3_ofunc *world, void *vgame, size_t count)
{
    enum { LEAST_FOR_BLOCKS = 16, WAIT = 16 };
    for (size_t at = 0; at < count;) {
        if (count - at < LEAST_FOR_BLOCKS || !main_tree(world) || world->space->moves) {
            at = move_by_calls(world, vgame, at, count);
            continue;
        }
        const size_t first = at;
        size_t cost = 0;
        at = move_in_blocks(world, vgame, first, count, &cost);
        /* Where the game is called too often for blocks to pay, they are seldom tried. */
        if (at - first < cost) {
            at = move_by_calls(world, vgame, at, MIN(at + WAIT * cost, count));
        }
    }
    /* Each removed one costs a mispredicted branch in each pass. */
    if (world->clock->step_count % 64 == 0) {
        vg3_list_drop_removed(world->instances, &world->instances->chasers);
    }
}
