/* A map, tileset or template in either of Tiled's syntaxes. */
#ifndef VG3_HOST_TMX_FILE_H
#define VG3_HOST_TMX_FILE_H

#include "host/level/xml.h"

/* Returns the root. `kind` is "map", "tileset" or "template", and the file must hold one. */
const struct node *vg3_tmx_parse(struct reader *reader, const char *path, struct content content,
                                 const char *kind);

/* Returns the path of a file that `node` names, which is relative to the node's own file. As in
 * Tiled, ".." takes a folder off the path's text, also if that folder is a link. */
const char *vg3_tmx_path(struct reader *reader, const struct node *node, const char *name);

#endif
