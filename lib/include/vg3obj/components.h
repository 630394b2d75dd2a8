/* Components: plain data attached to any instance, kept in packed arrays. */
#ifndef VG3OBJ_COMPONENTS_H
#define VG3OBJ_COMPONENTS_H

#include "objects.h"

VGAG3_BEGIN_API

enum { VGAG3_MAX_COMPONENTS = 64, VGAG3_MAX_BATCH_COLUMNS = 8 };

/* Instances that have every component asked for. */
struct vg3_batch {
    size_t count;
    struct vg3_ofunc_object *const *objects; /* one that is freed meanwhile turns NULL */
    void *columns[VGAG3_MAX_BATCH_COLUMNS];  /* an array of `count` for each component asked for */
};

/* Returns the number, from 0, of the component with that name, registering it if it is new. A size
 * of 0 makes a tag. If its data is from a snapshot or from before a reload, and has another size,
 * each instance keeps its first bytes. Otherwise another size is EEXIST. */
int VG3_component(struct vg3_ofunc *ofstruct, const char *name, size_t size);

/* The call behind VGAG3_COMPONENT. As VG3_component, but fields are kept by name. */
int VG3_component_as(struct vg3_ofunc *ofstruct, const char *name, const struct vg3_field *type);

/* Returns a sentence, once, after a component was converted with a value that did not fit or with
 * no description to go by; otherwise NULL. The host prints it. It is valid until the next call. */
const char *VG3_component_warning(struct vg3_ofunc *ofstruct);

/* Attaches a zeroed component, unless the instance has it, and returns its data. The pointer is
 * valid until a component is attached or detached, an instance is freed, or the outermost
 * VG3_each_with returns. */
void *VG3_attach(struct vg3_ofunc_object *objp, int component);

/* Takes a component off an instance, if it has it. */
int VG3_detach(struct vg3_ofunc_object *objp, int component);

/* Returns an instance's data of a component, or NULL if it has none. */
void *VG3_component_of(const struct vg3_ofunc_object *objp, int component);

/* Calls `visit` with batches of all instances that have the `count` components. Attaching,
 * detaching and freeing meanwhile are safe: the arrays stay where they are, and it covers the
 * instances that had the components when the outermost VG3_each_with began. */
int VG3_each_with(struct vg3_ofunc *ofstruct, const int *components, int count,
                  void (*visit)(const struct vg3_batch *batch, void *context), void *context);

/* Returns how many instances a VG3_each_with for one component would cover. */
int VG3_count_with(struct vg3_ofunc *ofstruct, int component);

VGAG3_END_API

#endif
