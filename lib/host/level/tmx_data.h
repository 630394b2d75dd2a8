/* The encodings of a tile layer: CSV, base64, and compressed base64. */
#ifndef VG3_HOST_TMX_DATA_H
#define VG3_HOST_TMX_DATA_H

#include "host/level/node.h"

/* Returns the bytes of a `<data encoding="base64">`. */
struct content vg3_tmx_base64(struct reader *reader, const struct node *node);

/* Returns the `count` cells of `node`, which is `data` or one of its chunks. */
uint32_t *vg3_tmx_cells(struct reader *reader, const struct node *data, const struct node *node,
                        size_t count);

#endif
