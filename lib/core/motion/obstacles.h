/* Finding the obstacles near a move, and keeping them up to date. */
#ifndef VG3_OBSTACLES_H
#define VG3_OBSTACLES_H

#include "core/motion/move.h"

/* How far ahead a move searches at first, in pixels. */
enum { FIRST_REACH = 64 };

/* What a mover must search beyond its way: a walker, the ground under it. */
ALWAYS_INLINE vec4 path_margin(enum move_mode mode)
{
    static const vec4 margins[] = {[MODE_WALK] = {0, 0, 0, 1}, [MODE_SOLID] = {0}};
    return margins[mode];
}

ALWAYS_INLINE bool is_within_first_reach(vec4 offset)
{
    return !vec4_any_true((offset > FIRST_REACH) | (offset < -FIRST_REACH));
}

/* Sets up what a move needs before its first search. */
ALWAYS_INLINE void prepare_move(struct move *move, struct vg3_quadtree *tree)
{
    move->world = tree->world;
    move->scratch = tree->world->move_scratch;
    move->active.tree = tree;
    move->first_obstacle = move->scratch->obstacles.count;
    move->depth = (uint16_t)(tree->world->depth + 1);
    move->seen = 0;
    move->active.needs_search = true;
    move->is_out_of_memory = false;
}

ALWAYS_INLINE void write_obstacle(struct obstacle *obstacle, const struct vg3_ofunc_object *mover,
                                  const struct entry *entry, const struct pair *pair)
{
    if (LIKELY(has_box_shape(entry->object) && !type_of(mover)->functions.round)) {
        obstacle->shape = (struct shape){.box = entry->item.box};
    } else {
        obstacle->shape = shape_for(mover, entry->object, entry->item.box);
    }
    obstacle->id = entry->id;
    obstacle->object = entry->object;
    obstacle->pair = pair;
}

enum move_start { ARRIVED, NEEDS_STEPPER };

/* Begins a move that would go by x and y. If no obstacle is near its way, the mover's entry, which
 * may be NULL, has arrived. Otherwise vg3_run_stepper must follow. */
enum move_start vg3_begin_move(struct move *move, struct entry *own, int32_t x, int32_t y,
                               enum move_mode mode);

/* Puts the obstacles that overlap an area on the stack. Returns false if that would look at more
 * than `limit` entries, or if the move is out of memory. */
bool vg3_find_obstacles(struct move *move, const struct box *area, size_t limit);

/* Brings an obstacle up to date after a callback. Returns false if it is none any more. */
bool vg3_refresh_obstacle(const struct move *move, struct obstacle *obstacle);

/* Whether all the obstacles that overlap an area are on the stack. */
ALWAYS_INLINE bool has_searched(const struct move *move, vec4 area)
{
    const vec4 high_edges = {0, 0, -1, -1};
    return !move->active.needs_search &&
           !vec4_any_true((vec4_load(&move->active.area) ^ high_edges) > (area ^ high_edges));
}

#endif
