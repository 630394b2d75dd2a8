/* The values of a grid, for hashing, inspecting and comparing. */
#ifndef VG3_GRID_VALUES_H
#define VG3_GRID_VALUES_H

#include "core/snapshot/value_pass.h"
#include "core/space/grid.h"

/* Adds them to the present subject, which is the grid's holder. */
void vg3_add_grid_values(struct value_pass *pass, const struct grid *grid);

#endif
