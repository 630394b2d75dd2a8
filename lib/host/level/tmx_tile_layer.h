/* Tile layers, and the objects that their cells spawn. */
#ifndef VG3_HOST_TMX_TILE_LAYER_H
#define VG3_HOST_TMX_TILE_LAYER_H

#include "host/level/tmx.h"

void vg3_tmx_tile_layer(struct tmx *tmx, const struct node *node, struct layer *layer);

#endif
