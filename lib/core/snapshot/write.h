/* The parts of a snapshot, in their order. Checkpoints are made of the same. */
#ifndef VG3_WRITE_H
#define VG3_WRITE_H

#include "core/objects/components.h"
#include "core/snapshot/writer.h"

/* Up to and including the count of instances. It sets each type's `snapshot_number`. */
void vg3_put_head(struct writer *writer);

void vg3_put_instance(struct writer *writer, const struct vg3_ofunc_object *object,
                      uint32_t type_number);

/* Writes `count` states or components. */
void vg3_put_data(struct writer *writer, const struct layout *layout, const void *data,
                  size_t count);

/* The components that are in use, by name. */
struct used_components {
    size_t count;
    const struct component *items[VGAG3_MAX_COMPONENTS];
};

/* Up to and including the count of tables. */
void vg3_put_component_list(struct writer *writer, struct used_components *used);

/* A bit for each of the used components that a table has. */
uint64_t vg3_columns_of(const struct table *table, const struct used_components *used);

/* Contacts, events, timers and attachments. */
void vg3_put_relations(struct writer *writer);

/* All of the above. The grids and the last section are still to come. */
void vg3_put_all_but_grids(struct writer *writer);

/* Checks that a world is idle, and settles what is pending in it. `call` is for messages. */
bool vg3_prepare_writing(struct vg3_ofunc *world, const char *call);

#endif
