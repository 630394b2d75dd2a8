#include "core/world/turns.h"

#include "core/motion/declared.h"
#include "core/motion/follow.h"
#include "core/motion/resting.h"
#include "core/paths/chasers.h"
#include "core/world/prefetch.h"

enum turn { RUN, MOVE };
enum prefetch { NO_PREFETCH, PREFETCH_INSTANCES, PREFETCH_LEAVES, PREFETCH_CROWD };

ALWAYS_INLINE struct positions *positions_for(struct instance_list *list, enum turn turn)
{
    return turn == RUN ? &list->runners : &list->movers;
}

/* Takes the turns from `first` to before `end`, and returns how many were those of the dead. */
ALWAYS_INLINE size_t take_range(struct vg3_ofunc *world, void *vgame, enum turn turn, size_t first,
                                size_t end, enum prefetch prefetch)
{
    struct instance_list *list = world->instances;
    const struct positions *turns = positions_for(list, turn);
    size_t dead = 0;
    for (size_t at = first; at < end; at++) {
        if (prefetch != NO_PREFETCH) {
            prefetch_ahead(list, turns, at, prefetch == PREFETCH_LEAVES);
        }
        if (prefetch == PREFETCH_CROWD) {
            prefetch_crowd_body(world, turns, at);
        }
        struct vg3_ofunc_object *object = listed_at(list, turns, at);
        if (UNLIKELY(!object)) {
            dead++;
        } else if (turn == MOVE) {
            move_as_declared(vgame, object);
        } else if (UNLIKELY(world->observer.f_run)) {
            world->observer.f_run(world->observer.context, &type_of(object)->functions, vgame,
                                  object);
        } else {
            type_of(object)->functions.f_run(vgame, object);
        }
    }
    return dead;
}

ALWAYS_INLINE void take_all(struct vg3_ofunc *world, void *vgame, enum turn turn, size_t count)
{
    struct instance_list *list = world->instances;
    size_t fetched = 0;
    size_t dead = 0;
    if (world->space->has_crowd && count >= LEAST_SCATTERED) {
        fetched = count - FAR_AHEAD;
        dead = take_range(world, vgame, turn, 0, fetched, PREFETCH_CROWD);
    } else if (list->objects.count >= LEAST_WITH_LEAVES && count > FAR_AHEAD) {
        fetched = count - FAR_AHEAD;
        dead = take_range(world, vgame, turn, 0, fetched, PREFETCH_LEAVES);
    } else if (count >= LEAST_SCATTERED && are_scattered(list, positions_for(list, turn))) {
        fetched = count - FAR_AHEAD;
        dead = take_range(world, vgame, turn, 0, fetched, PREFETCH_INSTANCES);
    }
    dead += take_range(world, vgame, turn, fetched, count, NO_PREFETCH);
    /* Each one costs a mispredicted branch in each pass. */
    if (dead > count / 64) {
        vg3_list_drop_removed(list, positions_for(list, turn));
    }
}

void vg3_take_turns(struct vg3_ofunc *world, void *vgame)
{
    /* What is spawned from here on waits for the next pass. */
    const size_t mover_count = world->instances->movers.count;
    const size_t chaser_count = world->instances->chasers.count;
    take_all(world, vgame, RUN, world->instances->runners.count);
    take_all(world, vgame, MOVE, mover_count);
    vg3_move_chasers(world, vgame, chaser_count);
    vg3_push_resting_bodies(world, vgame);
    vg3_follow_parents(world, vgame, FOLLOW_ALL);
}
