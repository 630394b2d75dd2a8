#include "core/space/grid_list.h"

#include "core/space/grid.h"

/* How many have an id up to that one. */
static size_t count_up_to(const struct sorted_grids *sorted, uint32_t id)
{
    size_t low = 0;
    for (size_t high = sorted->count; low < high;) {
        const size_t middle = (low + high) / 2;
        const bool is_counted = sorted->items[middle].id <= id;
        low = is_counted ? middle + 1 : low;
        high = is_counted ? high : middle;
    }
    return low;
}

static void insert(struct sorted_grids *sorted, uint32_t id, struct grid *grid)
{
    const size_t at = count_up_to(sorted, id);
    memmove(sorted->items + at + 1, sorted->items + at,
            (sorted->count++ - at) * sizeof *sorted->items);
    sorted->items[at] = (struct sorted_grid){id, grid};
}

static void erase(struct sorted_grids *sorted, uint32_t id)
{
    const size_t after = count_up_to(sorted, id);
    memmove(sorted->items + after - 1, sorted->items + after,
            (sorted->count-- - after) * sizeof *sorted->items);
}

bool vg3_reserve_grids(struct grids *grids, size_t total)
{
    return ARRAY_RESERVE(grids->by_first_id, total) && ARRAY_RESERVE(grids->by_holder, total) &&
           box_tree_reserve(&grids->by_place, total);
}

void vg3_list_grid(struct grids *grids, struct grid *grid)
{
    insert(&grids->by_first_id, grid->view.first_id, grid);
    insert(&grids->by_holder, grid->holder, grid);
    grid->item.box = grid->box;
    grid->leaf = vg3_box_tree_insert(&grids->by_place, &grid->item, grid->view.first_id);
}

void vg3_unlist_grid(struct grids *grids, const struct grid *grid)
{
    erase(&grids->by_first_id, grid->view.first_id);
    erase(&grids->by_holder, grid->holder);
    vg3_box_tree_remove(&grids->by_place, grid->leaf);
}

struct cell vg3_find_cell(const struct vg3_ofunc *world, uint32_t id)
{
    struct grid *grid = grid_at(world->grids, count_up_to(&world->grids->by_first_id, id) - 1);
    return grid && id - grid->view.first_id < cell_count(grid)
               ? (struct cell){grid, id - grid->view.first_id}
               : (struct cell){0};
}

struct grid *vg3_grid_held_by(const struct vg3_ofunc *world, uint32_t holder)
{
    const struct sorted_grids *sorted = &world->grids->by_holder;
    const size_t count = count_up_to(sorted, holder);
    return count > 0 && sorted->items[count - 1].id == holder ? sorted->items[count - 1].grid
                                                              : NULL;
}
