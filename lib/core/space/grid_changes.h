/* Adding, removing and changing the grids of a world. Only making room can fail. None of this
 * calls the game, and it is safe during a move. */
#ifndef VG3_GRID_CHANGES_H
#define VG3_GRID_CHANGES_H

#include "core/space/grid.h"

/* Makes room for `total` grids, or sets ENOMEM and returns false. */
bool vg3_reserve_grids(struct grids *grids, size_t total);

/* Puts a new grid in its world. There is room, its holder is listed, and its ids are set. */
void vg3_add_grid(struct grid *grid);

/* Takes a grid out of its world, and frees it. */
void vg3_remove_grid(struct grid *grid);

/* Sets a cell to a kind that is in use, or to 0. */
void vg3_set_cell(struct grid *grid, int32_t column, int32_t row, uint16_t kind);

void vg3_empty_cell(struct cell cell);

/* For when types have been replaced. The cells of a type that is gone become empty. */
void vg3_renew_cell_types(struct vg3_ofunc *world);

/* Frees all grids and stand-ins, as a world ends. */
void vg3_release_grids(struct grids *grids);

#endif
