#include "core/space/grid_search.h"

#define EVERY_TYPE UINT32_MAX

struct cell_search {
    const struct grid *grid;
    const struct type *mover;
    uint32_t types; /* as from type_bit, or EVERY_TYPE */
    const struct box *box;
    item_visitor *visit;
    void *context;
};

ALWAYS_INLINE bool search_part(const struct cell_search *search, struct box cells)
{
    const struct grid *grid = search->grid;
    for (int32_t row = cells.lo[Y]; row <= cells.hi[Y]; row++) {
        const uint16_t *kinds = &grid->cells[(size_t)row * (size_t)grid->view.columns];
        for (int32_t column = cells.lo[X]; column <= cells.hi[X]; column++) {
            if (!kinds[column]) {
                continue;
            }
            const struct type *type = kind_type(&grid->kinds[kinds[column]]);
            if ((search->mover && !pair_of(search->mover, type)) ||
                (search->types != EVERY_TYPE && !(search->types & type_bit(type)))) {
                continue;
            }
            struct entry entry;
            fill_cell_entry(&entry, grid, column, row);
            if (box_overlaps(entry.item.box, *search->box) &&
                !search->visit(&entry.item, search->context)) {
                return false;
            }
        }
    }
    return true;
}

static uint32_t types_in_patch(const struct grid *grid, int32_t left, int32_t top)
{
    uint32_t types = 0;
    for (int32_t row = top; row < MIN(top + PATCH_SIDE, grid->view.rows); row++) {
        for (int32_t column = left; column < MIN(left + PATCH_SIDE, grid->view.columns); column++) {
            const uint16_t kind = grid->cells[row * grid->view.columns + column];
            types |= kind ? type_bit(kind_type(&grid->kinds[kind])) : 0;
        }
    }
    return types;
}

/* For the chunk with that first column and row. */
static void renew_types(const struct grid *grid, int32_t left, int32_t top)
{
    struct chunk *chunk = chunk_at(grid, left, top);
    chunk->types = 0;
    for (int32_t patch = 0; patch < PATCHES_ACROSS * PATCHES_ACROSS; patch++) {
        if (chunk->changed_patches >> patch & 1) {
            chunk->patch_types[patch] =
                types_in_patch(grid, left + patch % PATCHES_ACROSS * PATCH_SIDE,
                               top + patch / PATCHES_ACROSS * PATCH_SIDE);
        }
        chunk->types |= chunk->patch_types[patch];
    }
    chunk->changed_patches = 0;
}

typedef bool part_search(const struct cell_search *search, struct box cells);

/* Cuts cells into the squares of a side that they lie in, and searches each of those parts. */
ALWAYS_INLINE bool search_squares(const struct cell_search *search, struct box cells, int32_t side,
                                  part_search *search_square)
{
    struct box part;
    for (part.lo[Y] = cells.lo[Y]; part.lo[Y] <= cells.hi[Y]; part.lo[Y] = part.hi[Y] + 1) {
        part.hi[Y] = MIN(cells.hi[Y], part.lo[Y] | (side - 1));
        for (part.lo[X] = cells.lo[X]; part.lo[X] <= cells.hi[X]; part.lo[X] = part.hi[X] + 1) {
            part.hi[X] = MIN(cells.hi[X], part.lo[X] | (side - 1));
            if (!search_square(search, part)) {
                return false;
            }
        }
    }
    return true;
}

static inline bool search_patch(const struct cell_search *search, struct box cells)
{
    const struct chunk *chunk = chunk_at(search->grid, cells.lo[X], cells.lo[Y]);
    return !(chunk->patch_types[patch_at(cells.lo[X], cells.lo[Y])] & search->types) ||
           search_part(search, cells);
}

static inline bool search_chunk_for_types(const struct cell_search *search, struct box cells)
{
    const struct chunk *chunk = chunk_at(search->grid, cells.lo[X], cells.lo[Y]);
    if (UNLIKELY(chunk->changed_patches)) {
        renew_types(search->grid, cells.lo[X] & -CHUNK_SIDE, cells.lo[Y] & -CHUNK_SIDE);
    }
    return !(chunk->types & search->types) ||
           search_squares(search, cells, PATCH_SIDE, search_patch);
}

bool vg3_search_grid(const struct grid *grid, uint32_t types, const struct box *box,
                     item_visitor *visit, void *context)
{
    const struct cell_search search = {grid, NULL, types, box, visit, context};
    return !box_overlaps(grid->box, *box) ||
           search_squares(&search, cells_under(grid, *box), CHUNK_SIDE, search_chunk_for_types);
}

static inline bool search_chunk(const struct cell_search *search, struct box cells)
{
    return chunk_at(search->grid, cells.lo[X], cells.lo[Y])->filled == 0 ||
           search_part(search, cells);
}

/* As is_clear_of_cells, but gives up on several grids, where that costs as much as a search. */
ALWAYS_INLINE bool is_known_clear(const struct vg3_quadtree *tree, const struct box *box)
{
    return LIKELY(tree->only_grid) ? is_clear_in_grid(tree->only_grid, vec4_load(box))
                                   : !tree->grids;
}

static inline bool search_for_mover(struct item *item, void *cell_search)
{
    struct cell_search *search = cell_search;
    search->grid = grid_of_item(item);
    return search_squares(search, cells_under(search->grid, *search->box), CHUNK_SIDE,
                          search_chunk);
}

bool vg3_search_cells(const struct vg3_quadtree *tree, const struct type *mover,
                      const struct box *box, item_visitor *visit, void *context)
{
    return is_known_clear(tree, box) ||
           visit_grids(tree, box, search_for_mover,
                       &(struct cell_search){NULL, mover, EVERY_TYPE, box, visit, context});
}

static inline bool search_for_types(struct item *item, void *cell_search)
{
    const struct cell_search *search = cell_search;
    return vg3_search_grid(grid_of_item(item), search->types, search->box, search->visit,
                           search->context);
}

bool vg3_search_cell_types(const struct vg3_quadtree *tree, uint32_t types, const struct box *box,
                           item_visitor *visit, void *context)
{
    return is_known_clear(tree, box) ||
           visit_grids(tree, box, search_for_types,
                       &(struct cell_search){NULL, NULL, types, box, visit, context});
}

static bool is_clear_in_item(struct item *item, void *box)
{
    return is_clear_in_grid(grid_of_item(item), vec4_load(box));
}

bool vg3_is_clear_in_grids(const struct grids *grids, struct box box)
{
    return vg3_box_tree_search(&grids->by_place, &box, is_clear_in_item, &box);
}
