/* The tile grids of a world. They count as part of its main tree.
 *
 * A cell is only the number of its kind. A search shows it as a temporary entry whose object is the
 * kind's prototype (grid_search.h), and a callback gets a stand-in (cell_objects.h). */
#ifndef VG3_GRID_H
#define VG3_GRID_H

#include "core/space/grid_list.h"
#include "core/space/tree.h"

/* A chunk is a square of cells that is counted, and encoded for snapshots, by itself. */
enum { CHUNK_SHIFT = 6, CHUNK_SIDE = 1 << CHUNK_SHIFT };

/* A patch is a square of cells in a chunk, which a search for other types leaves out. */
enum { PATCH_SHIFT = 3, PATCH_SIDE = 1 << PATCH_SHIFT, PATCHES_ACROSS = CHUNK_SIDE / PATCH_SIDE };

struct chunk {
    uint32_t filled; /* cells that are not empty */
    bool is_encoded; /* `bytes` are up to date */
    ARRAY(unsigned char) bytes;
    uint64_t changed_patches; /* a bit for each patch whose types have yet to be worked out */
    uint32_t types, patch_types[PATCHES_ACROSS * PATCHES_ACROSS]; /* as from type_bit */
};

/* Several types may share a bit. */
static inline uint32_t type_bit(const struct type *type)
{
    return UINT32_C(1) << type->number % 32;
}

/* The number, in its chunk, of the patch that holds a cell. */
static inline int32_t patch_at(int32_t column, int32_t row)
{
    return (row % CHUNK_SIDE >> PATCH_SHIFT) * PATCHES_ACROSS +
           (column % CHUNK_SIDE >> PATCH_SHIFT);
}

struct cell_kind {
    struct box part; /* from the cell's corner */
    size_t count;    /* of cells */
    /* For an entry to point to. Only the type, shape, draw level and subid are set, and the
     * type is NULL for a number that is not in use. */
    struct vg3_ofunc_object prototype;
    struct cell_type *cell_type;
};

/* Divides by multiplying, which is exact for numbers below 2^31. */
struct divisor {
    uint64_t factor;
    unsigned shift;
};

ALWAYS_INLINE size_t divide(uint32_t number, struct divisor divisor)
{
    return (size_t)(number * divisor.factor >> divisor.shift);
}

struct grid {
    struct box box;
    struct divisor divisors[2]; /* by the size of a cell */
    uint16_t *cells;            /* with three to spare, so that four can be read at once */
    struct vg3_grid view;       /* for the game; it points to `cells` and `described` */
    struct vg3_ofunc *world;
    uint32_t holder;
    struct cell_kind *kinds;
    struct vg3_cell_kind *described;
    struct chunk *chunks; /* row by row */
    int32_t chunk_columns;
    bool may_have_lifetimes; /* from VG3_free_after */
    uint64_t cell_hash;      /* the sum over its cells, kept up to date */
    struct item item;        /* in its world's `by_place` */
    uint32_t leaf;
};

static inline const struct grid *grid_of_item(const struct item *item)
{
    return (const struct grid *)((const char *)item - offsetof(struct grid, item));
}

/* One cell of a grid, or with a NULL grid none. */
struct cell {
    struct grid *grid;
    uint32_t index;
};

static inline int32_t cell_side(const struct grid *grid, enum axis axis)
{
    return axis == X ? grid->view.first_cell.w : grid->view.first_cell.h;
}

static inline size_t cell_count(const struct grid *grid)
{
    return (size_t)grid->view.columns * (size_t)grid->view.rows;
}

static inline size_t chunk_count(const struct grid *grid)
{
    return (size_t)grid->chunk_columns * (size_t)((grid->view.rows - 1) / CHUNK_SIDE + 1);
}

static inline struct chunk *chunk_at(const struct grid *grid, int32_t column, int32_t row)
{
    return &grid->chunks[(row >> CHUNK_SHIFT) * grid->chunk_columns + (column >> CHUNK_SHIFT)];
}

/* The columns and rows of a whole grid. */
static inline struct box all_cells(const struct grid *grid)
{
    return (struct box){{0, 0}, {grid->view.columns - 1, grid->view.rows - 1}};
}

/* The column or row of a pixel that lies in a grid. */
ALWAYS_INLINE int32_t cell_of_pixel(const struct grid *grid, enum axis axis, int32_t pixel)
{
    return (int32_t)divide((uint32_t)(pixel - grid->box.lo[axis]), grid->divisors[axis]);
}

/* The first pixel of a column or row. */
ALWAYS_INLINE int32_t pixel_of_cell(const struct grid *grid, enum axis axis, int32_t cell)
{
    return grid->box.lo[axis] + cell * cell_side(grid, axis);
}

/* The columns and rows under a box that overlaps a grid. */
ALWAYS_INLINE struct box cells_under(const struct grid *grid, struct box box)
{
    return (struct box){{cell_of_pixel(grid, X, MAX(box.lo[X], grid->box.lo[X])),
                         cell_of_pixel(grid, Y, MAX(box.lo[Y], grid->box.lo[Y]))},
                        {cell_of_pixel(grid, X, MIN(box.hi[X], grid->box.hi[X])),
                         cell_of_pixel(grid, Y, MIN(box.hi[Y], grid->box.hi[Y]))}};
}

static inline struct type *kind_type(const struct cell_kind *kind)
{
    return type_of(&kind->prototype);
}

/* Whether a number is 0, or that of a kind that is in use. */
static inline bool has_kind(const struct grid *grid, size_t number)
{
    return number == 0 || (number < grid->view.kind_count && grid->described[number].oid);
}

/* Makes a temporary entry for a cell that is not empty. */
ALWAYS_INLINE void fill_cell_entry(struct entry *entry, const struct grid *grid, int32_t column,
                                   int32_t row)
{
    const uint32_t index = (uint32_t)(row * grid->view.columns + column);
    struct cell_kind *kind = &grid->kinds[grid->cells[index]];
    *entry = (struct entry){.item.box = box_shifted(kind->part, pixel_of_cell(grid, X, column),
                                                    pixel_of_cell(grid, Y, row)),
                            .id = grid->view.first_id + index,
                            .tree = main_tree(grid->world),
                            .layer = kind->cell_type->layer,
                            .object = &kind->prototype};
}

/* The cell with an id, empty or not. */
struct cell vg3_find_cell(const struct vg3_ofunc *world, uint32_t id);

/* Makes a temporary entry for the cell with an id. Returns false if there is none, or it is empty.
 */
bool vg3_cell_entry(const struct vg3_ofunc *world, uint32_t id, struct entry *entry);

/* The id of the first cell of a type that is higher than `id`, or 0. */
uint32_t vg3_next_cell_of(const struct type *type, uint32_t id);

/* The grid of the instance with an id, or NULL. */
struct grid *vg3_grid_held_by(const struct vg3_ofunc *world, uint32_t holder);

/* Whether a type can be that of cells; sets EINVAL if not. */
bool vg3_check_cell_type(const struct vg3_ofunc_objfunc *functions);

/* Checks a description, and returns an empty grid that is not yet in its world; or sets an error.
 */
struct grid *vg3_grid_new(struct vg3_ofunc *world, const struct vg3_grid *description);
void vg3_grid_free(struct grid *grid);

/* Changes one cell, and keeps the counts and the hash right. grid_changes.h tells the others. */
void vg3_write_cell(struct grid *grid, int32_t column, int32_t row, uint16_t kind);

#endif
