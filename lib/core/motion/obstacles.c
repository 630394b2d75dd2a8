#include "core/motion/obstacles.h"

#include "core/space/cell_objects.h"
#include "core/space/tree_search.h"

static inline bool add_obstacle(struct item *item, void *context)
{
    struct entry *entry = entry_of(item);
    struct move *move = context;
    const struct pair *pair = obstacle_pair(entry, move->active.mover);
    if (pair && instance_of(entry->object)->passed_at_depth != move->depth) {
        struct move_scratch *scratch = move->scratch;
        if (!ARRAY_ROOM(scratch->obstacles)) {
            move->is_out_of_memory = true;
            return false;
        }
        write_obstacle(&scratch->obstacles.items[scratch->obstacles.count++], move->active.mover,
                       entry, pair);
    }
    if (!pair && entry->object != move->active.mover) {
        count_useless_find(move->active.layer, entry);
    }
    return ++move->seen <= move->seen_limit;
}

ALWAYS_INLINE bool find_obstacles(struct move *move, struct entry *own, vec4 area, size_t limit)
{
    const size_t seen_before = move->seen;
    move->seen = 0;
    move->seen_limit = limit;
    move->active.needs_search = !search_near_entry(move->active.tree, own, move->active.layer->type,
                                                   area, add_obstacle, move);
    review_if_wasteful(&move->active.layer->partners);
    move->seen = move->active.needs_search ? seen_before : move->seen;
    move->are_obstacles_current = true;
    vec4_store(&move->active.area, area);
    return !move->active.needs_search;
}

/* A search shows a cell by its prototype, but the mark of a pass is on its stand-in. */
static void drop_passed_cells(const struct move *move)
{
    struct move_scratch *scratch = move->scratch;
    size_t kept = move->first_obstacle;
    for (size_t at = kept; at < scratch->obstacles.count; at++) {
        const struct obstacle obstacle = scratch->obstacles.items[at];
        const struct vg3_ofunc_object *stand_in = vg3_known_stand_in(move->world, obstacle.id);
        scratch->obstacles.items[kept] = obstacle;
        kept += !stand_in || instance_of(stand_in)->passed_at_depth != move->depth;
    }
    scratch->obstacles.count = kept;
}

bool vg3_find_obstacles(struct move *move, const struct box *area, size_t limit)
{
    move->scratch->obstacles.count = move->first_obstacle;
    move->active.layer->moves++;
    const bool is_complete = find_obstacles(move, entry_in(move->active.tree, move->active.mover),
                                            vec4_load(area), limit);
    if (UNLIKELY(move->active.tree->grids) && move->scratch->passed.count > move->first_passed) {
        drop_passed_cells(move);
    }
    return is_complete;
}

/* A search leaves `last_bucket` at any of the leaves on the way, and the next move needs the last.
 */
ALWAYS_INLINE void renew_last_bucket(struct entry *own)
{
    const struct quadtree *quadtree = &own->tree->shared;
    if (own->layer->storage != SHARED_QUADTREE && !own->layer->has_map &&
        vec4_any(
            outside_cell_mask(&quadtree->buckets[own->last_bucket], vec4_load(&own->item.box)))) {
        own->last_bucket =
            quadtree->nodes
                .items[vg3_quadtree_node_around(quadtree, &own->item.box, own->last_bucket)]
                .bucket;
    }
}

enum move_start vg3_begin_move(struct move *move, struct entry *own, int32_t x, int32_t y,
                               enum move_mode mode)
{
    enum { FIRST_SEARCH_LIMIT = 256 };
    struct layer *layer = move->active.layer;
    prepare_move(move, layer->tree);
    const vec4 offset = vec4_offset(x, y);
    const vec4 path = vec4_swept(vec4_load(&move->box), offset) + path_margin(mode);
    count_way(&layer->map, path);
    uint32_t *note = UNLIKELY(layer->has_map) && own ? start_bucket_of(own, path) : NULL;
    if (note) {
        own->last_bucket = *note;
    }
    if (UNLIKELY(mode == MODE_SOLID || !is_within_first_reach(offset))) {
        vec4_store(&move->active.area, vec4_load(&move->box));
        return NEEDS_STEPPER;
    }
    const bool is_complete = find_obstacles(move, own, path, FIRST_SEARCH_LIMIT);
    if (note) {
        *note = own->last_bucket;
    }
    if (!is_complete || move->scratch->obstacles.count > move->first_obstacle) {
        return NEEDS_STEPPER;
    }
    if (LIKELY(own)) {
        move_entry(own, vec4_load(&move->box) + offset);
        renew_last_bucket(own);
    } else {
        move->active.layer->moves++;
    }
    return ARRIVED;
}

/* A cell that has changed is a new obstacle, which the next search finds. */
static bool refresh_cell(const struct move *move, struct obstacle *obstacle)
{
    struct entry cell;
    if (!vg3_cell_entry(move->world, obstacle->id, &cell) ||
        obstacle_pair(&cell, move->active.mover) != obstacle->pair) {
        obstacle->id = 0;
        return false;
    }
    obstacle->object = cell.object;
    obstacle->shape = shape_for(move->active.mover, cell.object, cell.item.box);
    return true;
}

bool vg3_refresh_obstacle(const struct move *move, struct obstacle *obstacle)
{
    obstacle->object = find_listed(move->world, obstacle->id);
    if (!obstacle->object) {
        return refresh_cell(move, obstacle);
    }
    const struct entry *entry = entry_in(move->active.tree, obstacle->object);
    if (!entry || !obstacle_pair(entry, move->active.mover)) {
        obstacle->id = 0;
        return false;
    }
    obstacle->shape = shape_for(move->active.mover, entry->object, entry->item.box);
    return true;
}
