/* A map, tileset or template in JSON, as the tree of nodes that its XML would give. */
#ifndef VG3_HOST_JSON_NODES_H
#define VG3_HOST_JSON_NODES_H

#include "host/level/node.h"

/* Returns the root. `kind` is "map", "tileset" or "template", and the file must hold one. This
 * changes the bytes of `content`, which is UTF-8. */
const struct node *vg3_json_nodes(struct reader *reader, const char *path, struct content content,
                                  const char *kind);

#endif
