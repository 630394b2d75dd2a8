#include "core/space/grid_changes.h"

#include "core/space/cell_objects.h"

/* Tells a kind's type that it has gained or lost cells. */
static void count_cells(const struct cell_kind *kind, size_t gained, size_t lost)
{
    if (kind_type(kind)) {
        kind->cell_type->cells += gained - lost;
        kind->cell_type->changes++;
    }
}

static void count_kinds(const struct grid *grid, bool is_added)
{
    for (size_t number = 1; number < grid->view.kind_count; number++) {
        const struct cell_kind *kind = &grid->kinds[number];
        if (kind_type(kind)) {
            count_cells(kind, is_added ? kind->count : 0, is_added ? 0 : kind->count);
            kind->cell_type->kinds += is_added ? 1 : SIZE_MAX;
        }
    }
    vg3_pairs_changed(grid->world);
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

static void list_grid(struct grids *grids, struct grid *grid)
{
    insert(&grids->by_first_id, grid->view.first_id, grid);
    insert(&grids->by_holder, grid->holder, grid);
    grid->item.box = grid->box;
    grid->leaf = vg3_box_tree_insert(&grids->by_place, &grid->item, grid->view.first_id);
}

static void unlist_grid(struct grids *grids, const struct grid *grid)
{
    erase(&grids->by_first_id, grid->view.first_id);
    erase(&grids->by_holder, grid->holder);
    vg3_box_tree_remove(&grids->by_place, grid->leaf);
}

void vg3_add_grid(struct grid *grid)
{
    list_grid(grid->world->grids, grid);
    instance_of(find_listed(grid->world, grid->holder))->holds_grid = true;
    count_kinds(grid, true);
}

void vg3_remove_grid(struct grid *grid)
{
    struct grids *grids = grid->world->grids;
    for (size_t at = 0; at < grids->stand_ins.count; at++) {
        struct vg3_ofunc_object *object = grids->stand_ins.items[at].object;
        if (instance_of(object)->is_cell &&
            id_of(object) - grid->view.first_id < cell_count(grid)) {
            vg3_end_stand_in(object);
        }
    }
    unlist_grid(grids, grid);
    const struct vg3_ofunc_object *holder = find_listed(grid->world, grid->holder);
    if (holder) {
        instance_of(holder)->holds_grid = false;
    }
    count_kinds(grid, false);
    vg3_grid_free(grid);
}

void vg3_set_cell(struct grid *grid, int32_t column, int32_t row, uint16_t kind)
{
    const uint32_t index = (uint32_t)(row * grid->view.columns + column);
    if (grid->cells[index] == kind) {
        return;
    }
    struct vg3_ofunc_object *stand_in =
        vg3_known_stand_in(grid->world, grid->view.first_id + index);
    if (stand_in) {
        vg3_end_stand_in(stand_in);
    }
    count_cells(&grid->kinds[grid->cells[index]], 0, 1);
    count_cells(&grid->kinds[kind], 1, 0);
    vg3_write_cell(grid, column, row, kind);
    if (kind && grid->world->space->moves) {
        struct entry entry;
        fill_cell_entry(&entry, grid, column, row);
        vg3_notify_moves(&entry);
    }
}

void vg3_empty_cell(struct cell cell)
{
    const int32_t columns = cell.grid->view.columns;
    vg3_set_cell(cell.grid, (int32_t)cell.index % columns, (int32_t)cell.index / columns, 0);
}

static void drop_kind(struct grid *grid, size_t number)
{
    struct cell_kind *kind = &grid->kinds[number];
    for (uint32_t index = 0; kind->count > 0; index++) {
        if (grid->cells[index] == number) {
            vg3_empty_cell((struct cell){grid, index});
        }
    }
    kind->cell_type->kinds--;
    *kind = (struct cell_kind){0};
    free((char *)grid->described[number].picture);
    grid->described[number] = (struct vg3_cell_kind){0};
}

void vg3_renew_cell_types(struct vg3_ofunc *world)
{
    for (size_t at = 0; at < grid_count(world->grids); at++) {
        struct grid *grid = grid_at(world->grids, at);
        for (size_t number = 1; number < grid->view.kind_count; number++) {
            const struct type *type = kind_type(&grid->kinds[number]);
            if (type && type->is_registered) {
                grid->kinds[number].prototype.drawlevel = type->functions.drawlevel;
            } else if (type) {
                drop_kind(grid, number);
            }
        }
    }
    vg3_link_grids(world);
}

void vg3_release_grids(struct grids *grids)
{
    for (size_t at = 0; at < grid_count(grids); at++) {
        vg3_grid_free(grid_at(grids, at));
    }
    for (size_t at = 0; at < grids->by_type.count; at++) {
        free(grids->by_type.items[at]);
    }
    free(grids->by_first_id.items);
    free(grids->by_holder.items);
    free(grids->by_place.nodes.items);
    free(grids->by_type.items);
    free(grids->stand_ins.items);
    free(grids->stand_ins_by_id.slots);
}
