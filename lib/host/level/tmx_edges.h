/* Walls along the edges of a shape. Other engines outline a whole room or hill with one polygon,
 * whose bounding box would fill all of it. */
#ifndef VG3_HOST_TMX_EDGES_H
#define VG3_HOST_TMX_EDGES_H

#include "host/level/tmx_shape.h"

/* Returns false for a round shape, and for an upright rectangle however it was drawn. */
bool vg3_tmx_needs_edges(struct shape shape);

/* Places a blueprint that has its key once for each level or upright edge, and in small steps along
 * each slanting one. */
void vg3_tmx_place_edges(struct reader *reader, struct blueprint *blueprint, struct shape shape);

#endif
