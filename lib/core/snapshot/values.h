/* Going through the values that a game can observe. Hashing, inspecting and comparing are all this
 * one pass. */
#ifndef VG3_VALUES_H
#define VG3_VALUES_H

#include "core/snapshot/terms.h"

/* In place of an id: what VG3_quick_digest takes. */
enum { SAMPLE_OF_WORLD = -1 };

/* Sums the values of the instance with that id, or for 0 of the whole world, and shows them to
 * `visit` unless that is NULL. `call` is for messages. Returns 0 or -1. */
int vg3_visit_values(struct vg3_ofunc *world, const char *call, int64_t id, value_visitor *visit,
                     void *context, struct value_sums *sums);

/* Writes a phrase such as "hero 7: state.lives is 3". */
void vg3_label_value(const struct vg3_value *value, char *text, size_t size);

#endif
