/* Described fields: structs whose members the library knows by name. */
#ifndef VG3OBJ_FIELDS_H
#define VG3OBJ_FIELDS_H

#include "base.h"
#include "field-macros.h"

VGAG3_BEGIN_API

enum { VGAG3_MAX_FIELDS = 4096, VGAG3_MAX_FIELD_NESTING = 16 };

enum vg3_field_kind {
    VGAG3_FIELD_SIGNED = 1,
    VGAG3_FIELD_UNSIGNED,
    VGAG3_FIELD_BOOL,
    VGAG3_FIELD_CHAR, /* an array of them shows as text */
    VGAG3_FIELD_STRUCT
};

/* One member of a struct. Only the macros below fill it in. */
struct vg3_field {
    const char *declarator; /* as it was written, such as "keys[4]"; NULL ends a list */
    size_t offset;          /* offsetof of that */
    size_t size, item_size;
    enum vg3_field_kind kind;
    const struct vg3_field *(*members)(void); /* of a struct */
};

/* Defines `struct NAME` and describes it, outside any function:
 *
 *     VGAG3_STRUCT(hero, (struct vg3_motion, motion), (int32_t, lives, coins), (uint8_t, keys[4]));
 *
 * It takes up to 64 groups, each a type and up to 16 names. A type is an integer, bool, char, enum
 * or described struct, and an array has one or two dimensions. Anything else does not compile. */
#define VGAG3_STRUCT(NAME, ...)                                                                    \
    struct NAME {                                                                                  \
        VGAG3_EACH_GROUP(VGAG3_DECLARE_GROUP, __VA_ARGS__)                                         \
    };                                                                                             \
    VGAG3_DESCRIBE(NAME, __VA_ARGS__)

/* In a type, in place of `state_size`: {"hero", VGAG3_STATE(struct hero), .f_run = run} */
#define VGAG3_STATE(TYPE) .state_size = sizeof(TYPE), .fields = VGAG3_MEMBERS_OF(TYPE)

/* In place of VG3_component, for a described struct or an integer:
 * VGAG3_COMPONENT(world, "health", struct health) */
#define VGAG3_COMPONENT(WORLD, NAME, TYPE)                                                         \
    VG3_component_as(WORLD, NAME,                                                                  \
                     &(const struct vg3_field){"", 0, sizeof(TYPE), sizeof(TYPE),                  \
                                               VGAG3_KIND_AND_MEMBERS(TYPE)})

VGAG3_END_API

#ifndef __cplusplus
VGAG3_DESCRIBE(vg3_rect, (int, x, y, w, h));
VGAG3_DESCRIBE(vg3_point, (int, x, y));
#endif

#endif
