/* Making and freeing instances of any type, and the properties that they are made with. */
#ifndef VG3OBJ_SPAWN_H
#define VG3OBJ_SPAWN_H

#include "objects.h"

VGAG3_BEGIN_API

enum vg3_property_kind {
    VGAG3_PROPERTY_INT = 0,
    VGAG3_PROPERTY_DECIMAL, /* `number` is in thousandths */
    VGAG3_PROPERTY_BOOL,
    VGAG3_PROPERTY_TEXT,
    VGAG3_PROPERTY_COLOR, /* `number` is 0xAARRGGBB */
    VGAG3_PROPERTY_OBJECT /* `number` is an instance id, or 0 */
};

struct vg3_property {
    const char *name;
    enum vg3_property_kind kind;
    int64_t number;
    const char *text;
    VGAG3_RESERVED(2);
};

/* The heights of a floor at the left and right edge of its rectangle, in pixels above the
 * rectangle's bottom. Negative heights are a ceiling, which hangs so far from the rectangle's top.
 * Both 0: the whole rectangle. */
struct vg3_slope {
    int left, right;
};

/* What to make, and where. It is valid only during the call that gets it. */
struct vg3_spawn {
    const char *oid;
    struct vg3_rect rect; /* `w` and `h` of 0: the type's; if those are 0 too, it is in no tree */
    unsigned int parent;  /* an id that is sent VGAG3_EVENT_CHILD_DIED, or 0 */
    const struct vg3_property *properties;
    size_t property_count;
    const struct vg3_point *points; /* a path or an outline, in world pixels */
    size_t point_count;
    struct vg3_slope slope;
    uint64_t origin;  /* which object of a level it is, such as its id in Tiled; 0: none */
    const char *name; /* of that object in Tiled, or its label in a text level; or NULL */
    VGAG3_RESERVED(2);
};

/* Makes an instance of any type. It calls `f_new(vgame, parent, spawn)` if the type has one, and
 * otherwise VG3_create and then `f_init`. */
struct vg3_ofunc_object *VG3_spawn(void *vgame, struct vg3_ofunc *ofstruct,
                                   const struct vg3_spawn *spawn);

/* Lists a managed instance with zeroed state and puts it in the main tree, calling no callback. */
struct vg3_ofunc_object *VG3_create(struct vg3_ofunc *ofstruct, const struct vg3_spawn *spawn);

/* Calls the `f_init` of an instance from VG3_create, and unlists it if that fails or declines; then
 * it returns -1 or VGAG3_DECLINE. Creating several before initialising any lets them know each
 * other's ids. */
int VG3_init(void *vgame, struct vg3_ofunc_object *objp, const struct vg3_spawn *spawn);

/* Frees an instance of any type through its `f_free`, or only unlists it if it is not managed and
 * has none. Does nothing for NULL, or for an instance that is being freed. The memory of a managed
 * instance is not used again before the outermost callback has returned. */
void VG3_free(void *vgame, struct vg3_ofunc_object *objp);

/* Has VG3_step free an instance at the end of a step: this one for 0, the next for 1, and so on.
 * Between steps, "this one" is the one to come. The earliest of several calls counts. */
int VG3_free_after(struct vg3_ofunc_object *objp, int steps);

/* Returns the id of the parent that an instance was spawned with, or 0. */
unsigned int VG3_parent(const struct vg3_ofunc_object *objp);

/* Returns the `origin` that an instance was spawned with. It is saved with the world, and is how a
 * level knows its instances again after a load. It is not hashed, so that a text level and a map
 * with the same objects give the same hash. */
uint64_t VG3_origin(const struct vg3_ofunc_object *objp);

/* Sets an instance's origin. */
int VG3_set_origin(struct vg3_ofunc_object *objp, uint64_t origin);

/* Calls `f_data` of the instance with that id, and returns its result. ENOENT if the instance is
 * dead, ENOSYS if its type has no `f_data`. */
int VG3_send(void *vgame, struct vg3_ofunc *ofstruct, unsigned int instanceid, void *vdata);

/* Returns the property of that name, or else one that differs only in letter case, or NULL. */
const struct vg3_property *VG3_property(const struct vg3_spawn *spawn, const char *name);

/* Returns a property as a whole number, rounded, or `fallback` if it is missing or a text. */
int VG3_property_int(const struct vg3_spawn *spawn, const char *name, int fallback);

/* Returns a property in thousandths, or `fallback` if it is missing or a text. */
int VG3_property_milli(const struct vg3_spawn *spawn, const char *name, int fallback);

/* Returns a text property, or `fallback` if it is missing or no text. */
const char *VG3_property_text(const struct vg3_spawn *spawn, const char *name,
                              const char *fallback);

VGAG3_END_API

#endif
