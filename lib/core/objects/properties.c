/* Reading the properties of a spawn. */
#include <limits.h>
#include <stdbool.h>
#include <string.h>
#include <vgagames3.h>

#include "common/macros.h"

/* Not tolower: a result must not depend on the locale. */
static int lower(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static bool is_same_name(const char *a, const char *b)
{
    while (*a && lower(*a) == lower(*b)) {
        a++;
        b++;
    }
    return *a == *b;
}

const struct vg3_property *VG3_property(const struct vg3_spawn *spawn, const char *name)
{
    const struct vg3_property *found = NULL;
    for (size_t at = 0; spawn && name && spawn->properties && at < spawn->property_count; at++) {
        if (spawn->properties[at].name && is_same_name(spawn->properties[at].name, name)) {
            if (strcmp(spawn->properties[at].name, name) == 0) {
                return &spawn->properties[at];
            }
            found = found ? found : &spawn->properties[at];
        }
    }
    return found;
}

/* Returns a property in units of 1/`scale`, rounded away from 0 at halves and clamped to an int. */
static int number_in(const struct vg3_spawn *spawn, const char *name, int scale, int fallback)
{
    const struct vg3_property *property = VG3_property(spawn, name);
    if (!property || property->kind == VGAG3_PROPERTY_TEXT) {
        return fallback;
    }
    if (scale == 1 &&
        (property->kind == VGAG3_PROPERTY_COLOR || property->kind == VGAG3_PROPERTY_OBJECT)) {
        return (int)(uint32_t)property->number; /* all 32 bits, for the caller to cast back */
    }
    const int64_t bound = INT64_C(1) << 42;
    int64_t number = MAX(-bound, MIN(property->number, bound)) * scale;
    if (property->kind == VGAG3_PROPERTY_DECIMAL) {
        number = (number + (number < 0 ? -500 : 500)) / 1000;
    }
    return (int)MAX(INT_MIN, MIN(number, INT_MAX));
}

int VG3_property_int(const struct vg3_spawn *spawn, const char *name, int fallback)
{
    return number_in(spawn, name, 1, fallback);
}

int VG3_property_milli(const struct vg3_spawn *spawn, const char *name, int fallback)
{
    return number_in(spawn, name, 1000, fallback);
}

const char *VG3_property_text(const struct vg3_spawn *spawn, const char *name, const char *fallback)
{
    const struct vg3_property *property = VG3_property(spawn, name);
    return property && property->kind == VGAG3_PROPERTY_TEXT && property->text ? property->text
                                                                               : fallback;
}
