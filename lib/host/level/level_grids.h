/* The tile grids of a level: the cells of the types that its setting `grid_types` names,
 * and of those that rules give to tiles. */
#ifndef VG3_HOST_LEVEL_GRIDS_H
#define VG3_HOST_LEVEL_GRIDS_H

#include "host/level/describe.h"
#include "host/level/reader.h"

/* A level has one for each layer, and more where a tile has several shapes. */
struct level_grid {
    struct vg3_point origin;      /* where the layer's cell 0,0 is */
    struct vg3_point first, last; /* cells */
    uint16_t layer, layer_key;
    int shape; /* which of a tile's shapes it holds */
    size_t kind_count;
    struct level_grid *next;
};

/* At the end of the reading: chooses the blueprints that become cells. */
void vg3_plan_grids(struct reader *reader);

/* Makes the grids, oldest first, and sets `*first_id` to the first holder's unless it is set. */
int vg3_spawn_grids(const struct describer *describer, struct vg3_ofunc *world,
                    unsigned int *first_id);

#endif
