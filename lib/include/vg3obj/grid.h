/* Tile grids: many cells in one instance. To moves, queries, pairs and events, each cell that is
 * not empty is an instance of its type in the main tree, with an id of its own.
 *
 * Callbacks and VG3_ofunc_objlist_find_id hand out a stand-in object for a cell, which is valid
 * until the next step begins. It has a rectangle and a slope, and freeing it empties the cell. */
#ifndef VG3OBJ_GRID_H
#define VG3OBJ_GRID_H

#include "spawn.h"

VGAG3_BEGIN_API

enum {
    VGAG3_MAX_CELLS = 1 << 24,   /* in one grid */
    VGAG3_MAX_CELL_SIDE = 65535, /* pixels */
    VGAG3_MAX_CELL_KINDS = 65536,
    VGAG3_MAX_GRIDS = 1024
};

/* A type with no state or functions, to hold a grid. Each world registers it when it is named. */
#define VGAG3_GRID_TYPE "vg3.grid"

/* What a cell can be. */
struct vg3_cell_kind {
    /* Its type, which has no `f_run` and is not `movable`. NULL for a number that is not in use. */
    const char *oid;
    const char *picture; /* a tile sheet that the host draws it from; NULL: as any instance */
    int frame;           /* in that sheet */
    struct vg3_slope slope;
    struct vg3_rect part; /* of the cell that it fills, from the cell's corner; all 0: the whole */
    unsigned short subid; /* of its stand-ins */
    VGAG3_RESERVED(4);
};

struct vg3_grid {
    struct vg3_rect first_cell; /* the top left one; all have its size */
    int columns, rows;
    const struct vg3_cell_kind *kinds; /* by number; number 0 is the empty cell, and is not read */
    size_t kind_count;
    const uint16_t *cells; /* each one's kind, row by row; NULL: all are empty */
    unsigned int first_id; /* the library's: `cells[n]` has the id `first_id + n` */
    VGAG3_RESERVED(4);
};

/* Fills in `kinds` and `kind_count` from an array. */
#define VGAG3_KINDS(array) .kinds = (array), .kind_count = sizeof(array) / sizeof((array)[0])

/* Which cell an id belongs to. */
struct vg3_cell {
    struct vg3_ofunc_object *holder; /* the instance that holds its grid */
    int column, row;
    int kind; /* 0 if it is empty */
    VGAG3_RESERVED(2);
};

/* Gives an instance a copy of a grid, in place of any that it holds, or none for NULL. The grid
 * ends with the instance. No `f_init` or `f_free` is called for its cells. */
int VG3_set_grid(struct vg3_ofunc_object *objp, const struct vg3_grid *grid);

/* Returns the grid that an instance holds, or NULL. Its `cells` are always up to date. It is valid
 * until the grid ends, or the world is restored. */
const struct vg3_grid *VG3_grid_of(const struct vg3_ofunc_object *objp);

/* Sets cells of an instance's grid to a kind, or empties them for 0. `cells` counts in columns and
 * rows, and what lies outside the grid is left out. It is safe at any moment, and calls no
 * callback.
 */
int VG3_set_cells(struct vg3_ofunc_object *objp, struct vg3_rect cells, int kind);

/* Returns 1 if an id is that of a cell, empty or not, and fills in `*cell` unless that is NULL.
 * Returns 0 for any other id. */
int VG3_cell_of(struct vg3_ofunc *ofstruct, unsigned int instanceid, struct vg3_cell *cell);

VGAG3_END_API

#endif
