/* The public calls of tile grids. */
#include "core/events/timers.h"
#include "core/space/grid_changes.h"

/* Returns the first of the lowest `count` ids in a row that nothing living has, or 0. */
static uint32_t unused_ids(const struct vg3_ofunc *world, size_t count)
{
    const struct instance_list *list = world->instances;
    uint64_t first = 1;
    for (size_t at = 0, number = 0; first + count - 1 <= list->last_id;) {
        const struct grid *grid = grid_at(world->grids, number);
        if (grid && grid->view.first_id < first + count) {
            first = MAX(first, (uint64_t)grid->view.first_id + cell_count(grid));
            number++;
        } else if (at < list->ids.count && list->ids.items[at] < first + count) {
            first = list->objects.items[at] ? MAX(first, list->ids.items[at] + UINT64_C(1)) : first;
            at++;
        } else {
            return (uint32_t)first;
        }
    }
    return 0;
}

/* New ids would run out after some thousand restarts of a large level. So once half of them are
 * gone, cells get the oldest dead ones, and the other half is left for instances. */
static int reserve_ids(struct grid *grid)
{
    struct instance_list *list = grid->world->instances;
    const size_t count = cell_count(grid);
    if (list->last_id > UINT32_MAX / 2 && (grid->view.first_id = unused_ids(grid->world, count))) {
        vg3_purge_timers(grid->world);
        return 0;
    }
    if ((uint64_t)list->last_id + count >= VGAG3_LASTING) {
        return FAIL(EOVERFLOW, "this world has used up its instance ids; start a new world");
    }
    grid->view.first_id = list->last_id + 1;
    list->last_id += (uint32_t)count;
    return 0;
}

static int check_kind(const struct grid *grid, int kind)
{
    if (!has_kind(grid, (size_t)kind)) {
        return FAIL(EINVAL, "the grid has no kind of cell %d; give kinds[%d] an oid, or use 0",
                    kind, kind);
    }
    return 0;
}

static int copy_cells(struct grid *grid, const uint16_t *cells)
{
    for (int32_t row = 0; cells && row < grid->view.rows; row++) {
        for (int32_t column = 0; column < grid->view.columns; column++, cells++) {
            if (check_kind(grid, *cells) < 0) {
                return -1;
            }
            if (*cells) {
                vg3_write_cell(grid, column, row, *cells);
            }
        }
    }
    return 0;
}

static int make_room(const struct vg3_ofunc *world, const struct grid *replaced)
{
    const size_t total = grid_count(world->grids) + !replaced;
    if (total > VGAG3_MAX_GRIDS) {
        return FAIL(ENOSPC, "this is one grid too many; use at most %d", VGAG3_MAX_GRIDS);
    }
    return vg3_reserve_grids(world->grids, total) ? 0 : -1;
}

int VG3_set_grid(struct vg3_ofunc_object *objp, const struct vg3_grid *grid)
{
    if (!check_listed(objp) || !check_unlocked(world_of(objp))) {
        return -1;
    }
    struct vg3_ofunc *world = world_of(objp);
    struct grid *old = vg3_grid_held_by(world, id_of(objp));
    struct grid *copy = grid ? vg3_grid_new(world, grid) : NULL;
    if (grid && !copy) {
        return -1;
    }
    if (copy && (make_room(world, old) < 0 || copy_cells(copy, grid->cells) < 0 ||
                 !VG3_tree(world) || reserve_ids(copy) < 0)) {
        vg3_grid_free(copy);
        return -1;
    }
    if (old) {
        vg3_remove_grid(old);
    }
    if (copy) {
        copy->holder = id_of(objp);
        vg3_add_grid(copy);
    }
    return 0;
}

const struct vg3_grid *VG3_grid_of(const struct vg3_ofunc_object *objp)
{
    const struct grid *grid =
        check_listed(objp) ? vg3_grid_held_by(world_of(objp), id_of(objp)) : NULL;
    return grid ? &grid->view : NULL;
}

struct change {
    const struct grid *grid;
    struct box cells;
    int kind;
};

static bool is_changed(uint32_t id, const void *context)
{
    const struct change *change = context;
    const struct vg3_grid *grid = &change->grid->view;
    const uint32_t index = id - grid->first_id;
    const struct vg3_point cell = {(int)(index % (uint32_t)grid->columns),
                                   (int)(index / (uint32_t)grid->columns)};
    return index < cell_count(change->grid) && grid->cells[index] != change->kind &&
           box_overlaps(change->cells, box_around(cell, 0));
}

int VG3_set_cells(struct vg3_ofunc_object *objp, struct vg3_rect cells, int kind)
{
    if (!check_listed(objp) || !check_unlocked(world_of(objp))) {
        return -1;
    }
    struct grid *grid = vg3_grid_held_by(world_of(objp), id_of(objp));
    if (!grid) {
        return FAIL(EINVAL, "this \"%s\" holds no grid; give it one with VG3_set_grid", objp->oid);
    }
    if (!rect_is_valid(cells, 0)) {
        return vg3_refuse_rect("cells", cells);
    }
    if (check_kind(grid, kind) < 0) {
        return -1;
    }
    const struct box inside = box_common(box_of(cells), all_cells(grid));
    if (grid->may_have_lifetimes) {
        vg3_drop_lifetimes(grid->world->clock, is_changed, &(struct change){grid, inside, kind});
    }
    for (int32_t row = inside.lo[Y]; row <= inside.hi[Y]; row++) {
        for (int32_t column = inside.lo[X]; column <= inside.hi[X]; column++) {
            vg3_set_cell(grid, column, row, (uint16_t)kind);
        }
    }
    return 0;
}

int VG3_cell_of(struct vg3_ofunc *ofstruct, unsigned int instanceid, struct vg3_cell *cell)
{
    if (!check_world(ofstruct)) {
        return -1;
    }
    const struct cell found = vg3_find_cell(ofstruct, instanceid);
    if (found.grid && cell) {
        *cell = (struct vg3_cell){.holder = find_listed(ofstruct, found.grid->holder),
                                  .column = (int)found.index % found.grid->view.columns,
                                  .row = (int)found.index / found.grid->view.columns,
                                  .kind = found.grid->cells[found.index]};
    }
    return found.grid != NULL;
}
