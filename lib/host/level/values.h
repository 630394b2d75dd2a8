/* Numbers, colours and names as they are written in levels. */
#ifndef VG3_HOST_VALUES_H
#define VG3_HOST_VALUES_H

#include "host/level/model.h"

/* Reads a decimal number from the start of `*text` and moves past it, whatever the locale. */
bool vg3_scan_number(const char **text, double *number);

/* As vg3_scan_number, for all of `text`. */
bool vg3_parse_number(const char *text, double *number);

/* Returns whether all of `text` is a number that those two refuse for its size. */
bool vg3_is_too_large(const char *text);

/* Reads RRGGBB or AARRGGBB, with or without a # in front. */
bool vg3_parse_color(const char *text, uint32_t *color);

/* Sets `kind` and `number` from `text`. Anything but a number, true, false or a colour is text. */
void vg3_classify(struct vg3_property *property);

/* Returns the entry of that name in a list that ends with a NULL name. Another letter case serves
 * if there is no exact match. */
const struct vg3_property *vg3_find_declared(const struct vg3_property *list, const char *name);

/* Returns whether `property` matches `declared`, which may be NULL, only in another letter case,
 * while another of its list matches exactly. */
bool vg3_yields_to_exact(struct properties list, const struct property *property,
                         const struct vg3_property *declared);

/* Converts a property to its declared kind, if `declared` is not NULL. Fails if that would lose
 * anything. */
int vg3_convert_property(const struct property *property, const struct vg3_property *declared,
                         struct vg3_property *result);

/* A value just below a half rounds up too, as sums such as 0.1 + 0.2 + 0.2 and quarter turns are
 * not exact. */
static inline int vg3_round_half_up(double value)
{
    const double raised = value + 0.500001;
    const int truncated = (int)raised;
    return truncated - (raised < truncated);
}

/* Finds the known name that is the fewest edits away from `wanted`. Start with all else zero. */
struct nearest {
    const char *wanted, *name;
    size_t distance;
};
void vg3_consider_name(struct nearest *nearest, const char *known);

/* Returns the nearest name if `wanted` could be a misspelling of it, or else NULL. */
const char *vg3_near_miss(const struct nearest *nearest);

/* Returns what a value of that kind looks like, for messages. */
const char *vg3_describe_kind(enum vg3_property_kind kind);

#endif
