/* Object layers. */
#ifndef VG3_HOST_TMX_OBJECT_LAYER_H
#define VG3_HOST_TMX_OBJECT_LAYER_H

#include "host/level/tmx.h"

void vg3_tmx_object_layer(struct tmx *tmx, const struct node *node, struct layer *layer);

#endif
