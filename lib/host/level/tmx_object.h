/* Reading an `<object>`, and the template that it may come from. */
#ifndef VG3_HOST_TMX_OBJECT_H
#define VG3_HOST_TMX_OBJECT_H

#include "host/level/tmx.h"

/* An object's `gid`. All objects of a template share one, so the tile is looked up once. */
struct tile_reference {
    const struct node *node; /* the <object> that has the attribute */
    uint32_t gid;
    bool is_looked_up;
    const struct tile *tile;
};

/* An `<object>` with what it inherits from its template. */
struct object {
    const char *type, *name;
    struct properties properties;
    struct vector position, size;
    double degrees, opacity;
    bool visible;
    const struct node *outline;            /* such as <ellipse>, <polygon> or <text> */
    struct tile_reference *tile_reference; /* NULL unless it is a tile */
    uint32_t flips;
    struct location location;
};

struct object vg3_tmx_object(struct tmx *tmx, const struct node *node);

#endif
