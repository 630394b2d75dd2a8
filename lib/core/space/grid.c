#include "core/space/grid.h"

#include "core/space/placement.h"

enum { MAX_PICTURE_NAME = 4095 };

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

bool vg3_cell_entry(const struct vg3_ofunc *world, uint32_t id, struct entry *entry)
{
    const struct cell cell = vg3_find_cell(world, id);
    if (!cell.grid || !cell.grid->cells[cell.index]) {
        return false;
    }
    const int32_t columns = cell.grid->view.columns;
    fill_cell_entry(entry, cell.grid, (int32_t)cell.index % columns, (int32_t)cell.index / columns);
    return true;
}

uint32_t vg3_next_cell_of(const struct type *type, uint32_t id)
{
    const struct grids *grids = type->world->grids;
    for (size_t number = 0; cell_type_of(type)->cells > 0 && number < grid_count(grids); number++) {
        const struct grid *grid = grid_at(grids, number);
        const uint32_t first_id = grid->view.first_id;
        for (size_t at = id < first_id ? 0 : id - first_id + (size_t)1; at < cell_count(grid);
             at++) {
            if (kind_type(&grid->kinds[grid->cells[at]]) == type) {
                return first_id + (uint32_t)at;
            }
        }
    }
    return 0;
}

bool vg3_check_cell_type(const struct vg3_ofunc_objfunc *functions)
{
    const char *reason = functions->f_run             ? "has an f_run"
                         : functions->moves           ? "moves"
                         : functions->movable         ? "is movable"
                         : !vg3_can_create(functions) ? "allocates its own instances"
                                                      : NULL;
    if (reason) {
        vg3_set_error(EINVAL,
                      "\"%s\" %s, so it cannot be the type of a cell; spawn it as an instance",
                      functions->oid, reason);
    }
    return !reason;
}

static int check_size(const struct vg3_grid *description)
{
    const struct vg3_rect cell = description->first_cell;
    if (description->columns < 1 || description->rows < 1 ||
        (int64_t)description->columns * description->rows > VGAG3_MAX_CELLS) {
        return FAIL(EINVAL, "the grid is %d by %d cells; give it 1 to %d", description->columns,
                    description->rows, VGAG3_MAX_CELLS);
    }
    if (MIN(cell.w, cell.h) < 1 || MAX(cell.w, cell.h) > VGAG3_MAX_CELL_SIDE) {
        return FAIL(EINVAL, "the grid's first_cell is %d by %d; keep w and h within 1..%d", cell.w,
                    cell.h, VGAG3_MAX_CELL_SIDE);
    }
    const int64_t width = (int64_t)cell.w * description->columns;
    const int64_t height = (int64_t)cell.h * description->rows;
    if (MAX(width, height) > VGAG3_MAX_COORDINATE ||
        !rect_is_valid((struct vg3_rect){cell.x, cell.y, (int)width, (int)height}, 0)) {
        return FAIL(EINVAL, "the grid is out of range; keep it within -2^30..2^30-1, and at most "
                            "2^30 pixels wide and high");
    }
    if (description->kind_count > VGAG3_MAX_CELL_KINDS) {
        return FAIL(EINVAL, "the grid has %zu kinds of cell; use at most %d",
                    description->kind_count, VGAG3_MAX_CELL_KINDS);
    }
    return description->kinds || description->kind_count == 0 ? 0 : FAIL(IS_NULL("grid->kinds"));
}

static int copy_picture(struct vg3_cell_kind *kind, const char *picture)
{
    const size_t length = strlen(picture);
    if (length == 0 || length > MAX_PICTURE_NAME) {
        return FAIL(EINVAL, "a cell's picture has a name of %zu bytes; give it 1 to %d", length,
                    MAX_PICTURE_NAME);
    }
    char *copy = malloc(length + 1);
    if (!copy) {
        return FAIL(NO_MEMORY);
    }
    kind->picture = memcpy(copy, picture, length + 1);
    return 0;
}

static struct cell_type *make_cell_type(struct type *type)
{
    struct grids *grids = type->world->grids;
    if (!ARRAY_RESERVE(grids->by_type, type->number + 1U)) {
        return NULL;
    }
    while (grids->by_type.count <= type->number) {
        ARRAY_PUSH(grids->by_type, NULL);
    }
    struct cell_type **cell_type = &grids->by_type.items[type->number];
    if (*cell_type) {
        return *cell_type;
    }
    struct {
        struct cell_type cell_type;
        struct layer layer;
    } *both = calloc(1, sizeof *both);
    if (!both) {
        return FAIL_NULL(NO_MEMORY);
    }
    both->layer.type = type;
    both->cell_type = (struct cell_type){.type = type, .layer = &both->layer};
    return *cell_type = &both->cell_type;
}

static int define_kind(struct grid *grid, size_t number, const struct vg3_cell_kind *given)
{
    const struct vg3_rect whole = {0, 0, cell_side(grid, X), cell_side(grid, Y)};
    const struct vg3_rect part =
        given->part.x || given->part.y || given->part.w || given->part.h ? given->part : whole;
    struct type *type = type_named(grid->world, "a cell's oid", given->oid);
    if (!type || !vg3_check_cell_type(&type->functions) || !vg3_check_slope(given->slope)) {
        return -1;
    }
    if (!rect_is_valid(part, 0) || !box_contains(box_of(whole), box_of(part))) {
        return FAIL(EINVAL, "the part of cell kind %zu is %d,%d,%d,%d; keep it within 0,0,%d,%d",
                    number, part.x, part.y, part.w, part.h, whole.w, whole.h);
    }
    struct cell_kind *kind = &grid->kinds[number];
    if (!(kind->cell_type = make_cell_type(type))) {
        return -1;
    }
    kind->part = box_of(part);
    kind->prototype.drawlevel = type->functions.drawlevel;
    kind->prototype.subid = given->subid;
    instance_of(&kind->prototype)->type = type;
    store_slope(instance_of(&kind->prototype), given->slope);
    grid->described[number] = (struct vg3_cell_kind){.oid = type->functions.oid,
                                                     .frame = given->frame,
                                                     .slope = given->slope,
                                                     .part = part,
                                                     .subid = given->subid};
    return given->picture ? copy_picture(&grid->described[number], given->picture) : 0;
}

static struct divisor divisor_of(int32_t side)
{
    const unsigned shift = 31 + (side > 1 ? 32 - (unsigned)__builtin_clz((unsigned)side - 1) : 0);
    return (struct divisor){((UINT64_C(1) << shift) - 1) / (uint64_t)side + 1, shift};
}

struct grid *vg3_grid_new(struct vg3_ofunc *world, const struct vg3_grid *description)
{
    if (check_size(description) < 0) {
        return NULL;
    }
    struct grid *grid = malloc(sizeof *grid);
    if (!grid) {
        return FAIL_NULL(NO_MEMORY);
    }
    const struct vg3_rect cell = description->first_cell;
    const int32_t columns = description->columns;
    const int32_t rows = description->rows;
    const size_t kind_count = MAX(description->kind_count, 1);
    *grid = (struct grid){
        .box = box_of((struct vg3_rect){cell.x, cell.y, cell.w * columns, cell.h * rows}),
        .divisors = {divisor_of(cell.w), divisor_of(cell.h)},
        .view = {.first_cell = cell, .columns = columns, .rows = rows, .kind_count = kind_count},
        .world = world,
        .chunk_columns = (columns - 1) / CHUNK_SIDE + 1};
    grid->view.cells = grid->cells = calloc(cell_count(grid) + 3, sizeof *grid->cells);
    grid->view.kinds = grid->described = calloc(kind_count, sizeof *grid->described);
    grid->kinds = calloc(kind_count, sizeof *grid->kinds);
    grid->chunks = calloc(chunk_count(grid), sizeof *grid->chunks);
    int result =
        grid->cells && grid->described && grid->kinds && grid->chunks ? 0 : FAIL(NO_MEMORY);
    for (size_t number = 1; number < kind_count && result == 0; number++) {
        if (description->kinds[number].oid) {
            result = define_kind(grid, number, &description->kinds[number]);
        }
    }
    if (result < 0) {
        vg3_grid_free(grid);
        return NULL;
    }
    grid->kinds[0].count = cell_count(grid);
    return grid;
}

void vg3_grid_free(struct grid *grid)
{
    for (size_t at = 0; grid->described && at < grid->view.kind_count; at++) {
        free((char *)grid->described[at].picture);
    }
    for (size_t at = 0; grid->chunks && at < chunk_count(grid); at++) {
        free(grid->chunks[at].bytes.items);
    }
    free(grid->cells);
    free(grid->described);
    free(grid->kinds);
    free(grid->chunks);
    free(grid);
}

/* An empty cell adds nothing. Recordings hold hashes made of these, so this must never change. */
static uint64_t hash_of_cell(uint32_t index, uint16_t kind)
{
    uint64_t hash = ((uint64_t)index << 16 | kind) * UINT64_C(0x9e3779b97f4a7c15);
    hash = (hash ^ hash >> 32) * UINT64_C(0xd6e8feb86659fd93);
    return kind ? hash ^ hash >> 32 : 0;
}

void vg3_write_cell(struct grid *grid, int32_t column, int32_t row, uint16_t kind)
{
    const uint32_t index = (uint32_t)(row * grid->view.columns + column);
    const uint16_t old = grid->cells[index];
    struct chunk *chunk = chunk_at(grid, column, row);
    chunk->filled += (uint32_t)((kind != 0) - (old != 0));
    chunk->is_encoded = false;
    chunk->changed_patches |= UINT64_C(1) << patch_at(column, row);
    grid->kinds[old].count--;
    grid->kinds[kind].count++;
    grid->cell_hash += hash_of_cell(index, kind) - hash_of_cell(index, old);
    grid->cells[index] = kind;
}
