/* Registering components, and changing their layout.
 *
 * Code asks for a component whenever it needs one, so a new layout is learnt in the middle of a
 * callback, where a refusal would crash the game. So the data is converted there and then. */
#ifndef VG3_COMPONENT_LAYOUTS_H
#define VG3_COMPONENT_LAYOUTS_H

#include "core/objects/components.h"

/* Adds a component with a valid name that is new, and no layout yet; or sets an error. */
struct component *vg3_add_component(struct components *components, const char *name);

/* Removes the newest components, which no table may use, until `count` are left. */
void vg3_remove_components(struct components *components, size_t count);

/* Notes for VG3_component_warning that data was converted between two layouts, if that was a guess.
 */
void vg3_note_conversion(struct components *components, struct component *component,
                         const struct layout *a, const struct layout *b);

/* For after a reload: any component may now be asked for with another layout. */
void vg3_expect_new_layouts(struct components *components);

#endif
