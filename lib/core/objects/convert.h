/* Carrying states and components over to a new layout, for reloads and old snapshots. */
#ifndef VG3_CONVERT_H
#define VG3_CONVERT_H

#include "core/objects/layout.h"

/* Fills zeroed `target` from `source`: by name if both are described, and else with its first
 * bytes. A value that does not fit becomes the nearest that does; then the result is the field of
 * the first such value, and otherwise NULL. With a NULL `target` it only checks. */
const struct field *vg3_convert(const struct layout *new_layout, void *target,
                                const struct layout *old_layout, const void *source);

/* Sets ERANGE for a field from vg3_convert, and returns -1. */
__attribute__((cold)) int vg3_refuse_misfit(const char *owner, const struct field *field);

/* A type's state before and after. */
struct state_change {
    const struct layout *old_layout, *new_layout;
    unsigned int old_version;
    const struct vg3_ofunc_objfunc *functions; /* the new ones */
};

enum state_conversion { SAME_BYTES, BY_NAME, BY_F_UPGRADE, NO_CONVERSION };

enum state_conversion vg3_conversion_of(const struct state_change *change);

/* Fills a zeroed state from an old one, for BY_NAME or BY_F_UPGRADE. Both are aligned. Returns
 * false if f_upgrade refuses. */
bool vg3_convert_state(const struct state_change *change, enum state_conversion conversion,
                       void *state, const void *old_state);

#endif
