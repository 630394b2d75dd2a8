/* Classes and properties in a Tiled map. */
#ifndef VG3_HOST_TMX_PROPERTIES_H
#define VG3_HOST_TMX_PROPERTIES_H

#include "host/level/node.h"

/* Returns the class of a tile or an object, whichever way it was saved, or "". */
const char *vg3_tmx_class(const struct node *node);

/* Returns the `<properties>` of a node. */
struct properties vg3_tmx_properties(struct reader *reader, const struct node *node);

/* Returns `own`, and those of `inherited` that it does not override. */
struct properties vg3_tmx_inherit(struct reader *reader, struct properties inherited,
                                  struct properties own);

/* Returns `list` with `fallback` added, unless it has a property of that name. */
struct properties vg3_tmx_add_default(struct reader *reader, struct properties list,
                                      struct vg3_property fallback);

/* Returns the label of an object's id. */
size_t vg3_tmx_label(struct reader *reader, int64_t id);

#endif
