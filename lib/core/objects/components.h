/* Components. Instances with the same set of them share a table, which has a packed column for
 * each.
 *
 * While VG3_each_with iterates, no row moves: a freed instance leaves a hole, and one that gains or
 * loses a component gets a pending change. Both are applied when the outermost iteration ends. */
#ifndef VG3_COMPONENTS_H
#define VG3_COMPONENTS_H

#include "core/objects/component_tables.h"
#include "core/objects/instance_list.h"

/* An instance's `table` is 0, a table's position plus 1, or CHANGE_PENDING with its change's
 * position as its `row`. */
#define CHANGE_PENDING UINT32_MAX

/* The data of a component that was attached during an iteration. */
struct addition {
    struct addition *next;
    int component;
    _Alignas(max_align_t) unsigned char data[];
};

/* The set of components that an instance will have once the iteration is over. */
struct change {
    struct vg3_ofunc_object *object; /* NULL once it is freed */
    uint64_t set;
    uint32_t table, row; /* where it still is */
    struct addition *additions;
};

struct components {
    struct name_map by_name;
    struct component *by_number[VGAG3_MAX_COMPONENTS];
    struct tables tables;
    ARRAY(struct change) changes;
    unsigned iterations;
    uint64_t ever_iterated; /* the components that VG3_each_with has been asked for */
    struct table *first_with_holes;
    ARRAY(void *) retired; /* data of an old layout, which an iteration may still point to */
    struct layout asked;   /* what VG3_component was last asked for */
    bool has_doubts;       /* some component may have one */
    char warning[256];
    bool was_reloaded; /* so a component may be asked for with a new layout */
};

void vg3_drop_components(const struct vg3_ofunc_object *object);
/* Frees the empty tables if they are many. A few stay, as they may be filled again. Does nothing
 * during an iteration. */
void vg3_tidy_tables(struct components *components);
/* Applies the pending changes and closes the holes. If memory runs out, changes stay pending. */
bool vg3_apply_component_changes(struct components *components);
/* If `data` lies in one of an instance's components, begins an iteration so that it stays there,
 * and returns true. It sets no error. */
bool vg3_pin_components(const struct vg3_ofunc_object *object, const void *data);
/* Points the tables at the copy of an instance that `object` holds. No change may be pending. */
void vg3_relocate_components(struct vg3_ofunc_object *object);
void vg3_end_iteration(struct components *components);
void vg3_components_free(struct components *components);

#endif
