/* A map, tileset or template in either of Tiled's syntaxes. */
#ifndef VG3_HOST_TMX_FILE_H
#define VG3_HOST_TMX_FILE_H

#include "host/base/last_error.h"
#include "host/level/node.h"

/* Returns the root. `kind` is "map", "tileset" or "template", and the file must hold one. */
const struct node *vg3_tmx_parse(struct reader *reader, const char *path, struct content content,
                                 const char *kind);

/* Returns the path of a file that `node` names, which is relative to the node's own file. As in
 * Tiled, ".." takes a folder off the path's text, also if that folder is a link. */
const char *vg3_tmx_path(struct reader *reader, const struct node *node, const char *name);

/* Calls `read` for a file that the map may not need. Returns NULL, or warns and returns the error.
 */
const struct saved_error *vg3_tmx_try(struct reader *reader, void (*read)(void *context),
                                      void *context);

/* Ends the reading with such an error, as the file is needed after all. Does nothing for NULL. */
void vg3_tmx_require(struct reader *reader, const struct saved_error *error);

#endif
