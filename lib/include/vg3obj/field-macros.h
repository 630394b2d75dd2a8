/* How the macros of fields.h work. Programs use nothing here directly. */
#ifndef VG3OBJ_FIELD_MACROS_H
#define VG3OBJ_FIELD_MACROS_H

#include <stddef.h>

// clang-format off
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and declarators */

#define VGAG3_SECOND(...) VGAG3_SECOND_OF(__VA_ARGS__)
#define VGAG3_SECOND_OF(FIRST, SECOND, ...) SECOND
#define VGAG3_NOTHING(...)

/* The preprocessor has no loops. So a list is padded to its greatest length, with what its items
 * are not: a group is in brackets, and a name is not. */
#define VGAG3_IF_BRACKETS(ITEM, THEN, ELSE) VGAG3_SECOND(VGAG3_BRACKETS ITEM THEN, ELSE, ~)
#define VGAG3_BRACKETS(...) ~,

#define VGAG3_EACH_GROUP(DO, ...) VGAG3_64_GROUPS(DO, __VA_ARGS__, \
    ,,,,,,,,,,,,,,,, ,,,,,,,,,,,,,,,, ,,,,,,,,,,,,,,,, ,,,,,,,,,,,,,,,, ,)
#define VGAG3_64_GROUPS(DO, ...) VGAG3_32_GROUPS(DO, __VA_ARGS__) \
    VGAG3_32_GROUPS(DO, VGAG3_AFTER_16(VGAG3_AFTER_16(__VA_ARGS__))) \
    VGAG3_NO_MORE(VGAG3_AFTER_16(VGAG3_AFTER_16(VGAG3_AFTER_16(VGAG3_AFTER_16(__VA_ARGS__)))))
#define VGAG3_NO_MORE(...) VGAG3_IS_PADDING(__VA_ARGS__)
#define VGAG3_IS_PADDING(NEXT, ...) VGAG3_IF_BRACKETS(NEXT, vg3_a_struct_has_at_most_64_groups, )
#define VGAG3_32_GROUPS(DO, ...) \
    VGAG3_16_GROUPS(DO, __VA_ARGS__) VGAG3_16_GROUPS(DO, VGAG3_AFTER_16(__VA_ARGS__))
#define VGAG3_AFTER_16(...) VGAG3_DROP_16(__VA_ARGS__)
#define VGAG3_DROP_16(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, ...) __VA_ARGS__
#define VGAG3_16_GROUPS(...) VGAG3_TAKE_16(__VA_ARGS__)
#define VGAG3_TAKE_16(DO, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, ...) \
    VGAG3_GROUP(DO, a) VGAG3_GROUP(DO, b) VGAG3_GROUP(DO, c) VGAG3_GROUP(DO, d) \
    VGAG3_GROUP(DO, e) VGAG3_GROUP(DO, f) VGAG3_GROUP(DO, g) VGAG3_GROUP(DO, h) \
    VGAG3_GROUP(DO, i) VGAG3_GROUP(DO, j) VGAG3_GROUP(DO, k) VGAG3_GROUP(DO, l) \
    VGAG3_GROUP(DO, m) VGAG3_GROUP(DO, n) VGAG3_GROUP(DO, o) VGAG3_GROUP(DO, p)
#define VGAG3_GROUP(DO, GROUP) VGAG3_IF_BRACKETS(GROUP, DO, ) GROUP

#define VGAG3_EACH_NAME(TYPE, ...) VGAG3_16_NAMES(TYPE, __VA_ARGS__, \
    (), (), (), (), (), (), (), (), (), (), (), (), (), (), (), (), ())
#define VGAG3_16_NAMES(T, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, END, ...) \
    VGAG3_NAME(T, a) VGAG3_NAME(T, b) VGAG3_NAME(T, c) VGAG3_NAME(T, d) \
    VGAG3_NAME(T, e) VGAG3_NAME(T, f) VGAG3_NAME(T, g) VGAG3_NAME(T, h) \
    VGAG3_NAME(T, i) VGAG3_NAME(T, j) VGAG3_NAME(T, k) VGAG3_NAME(T, l) \
    VGAG3_NAME(T, m) VGAG3_NAME(T, n) VGAG3_NAME(T, o) VGAG3_NAME(T, p) \
    VGAG3_IF_BRACKETS(END, , vg3_a_group_has_at_most_16_names)
#define VGAG3_NAME(TYPE, NAME) VGAG3_IF_BRACKETS(NAME, VGAG3_NOTHING, VGAG3_FIELD)(TYPE, NAME)

/* A type that begins with `struct` has its members in the function vg3_members_of_TAG. */
#define VGAG3_IF_STRUCT(TYPE, THEN, ELSE) VGAG3_PICK(THEN, ELSE, VGAG3_BEGINS_WITH_##TYPE)
#define VGAG3_BEGINS_WITH_struct ~,
#define VGAG3_PICK(THEN, ELSE, ...) VGAG3_THIRD(__VA_ARGS__, THEN, ELSE, ~)
#define VGAG3_THIRD(FIRST, SECOND, THIRD, ...) THIRD
#define VGAG3_MEMBERS_OF(TYPE) VGAG3_JOIN(vg3_members_of_, VGAG3_WITHOUT_##TYPE)
#define VGAG3_WITHOUT_struct
#define VGAG3_JOIN(HEAD, TAIL) VGAG3_JOINED(HEAD, TAIL)
#define VGAG3_JOINED(HEAD, TAIL) HEAD##TAIL

/* Each integer is aligned to its size, as 32-bit x86 would not do by itself. 5 and 8 are the
 * compiler's classes of pointers and of floating point. */
#define VGAG3_DECLARE_GROUP(TYPE, ...) \
    _Static_assert(__builtin_classify_type(*(TYPE *)0) != 5, \
                   "a field cannot be a pointer, which would not survive a save: keep an id"); \
    _Static_assert(__builtin_classify_type(*(TYPE *)0) != 8, \
                   "a field cannot be floating point, which is not exact: use thousandths"); \
    _Alignas(VGAG3_IF_STRUCT(TYPE, _Alignof, sizeof)(TYPE)) TYPE __VA_ARGS__;

/* The offset of a declarator such as `map[4][8]` lies past its array, as the library knows. */
#define VGAG3_DESCRIBE(NAME, ...) \
    _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Warray-bounds\"") \
    __attribute__((unused)) static inline const struct vg3_field *vg3_members_of_##NAME(void) \
    { \
        typedef struct NAME vg3_described; \
        static const struct vg3_field vg3_members[] = { \
            VGAG3_EACH_GROUP(VGAG3_EACH_NAME, __VA_ARGS__) {.declarator = NULL}}; \
        return vg3_members; \
    } \
    _Pragma("GCC diagnostic pop") struct NAME

#define VGAG3_FIELD(TYPE, NAME) \
    {#NAME, offsetof(vg3_described, NAME), sizeof(struct { TYPE NAME; }), sizeof(TYPE), \
     VGAG3_KIND_AND_MEMBERS(TYPE)},

#define VGAG3_KIND_AND_MEMBERS(TYPE) VGAG3_IF_STRUCT(TYPE, VGAG3_AS_STRUCT, VGAG3_AS_INTEGER)(TYPE)
#define VGAG3_AS_STRUCT(TYPE) VGAG3_FIELD_STRUCT, VGAG3_MEMBERS_OF(TYPE)
#define VGAG3_AS_INTEGER(TYPE) _Generic((TYPE)0, \
    _Bool: VGAG3_FIELD_BOOL, char: VGAG3_FIELD_CHAR, \
    signed char: VGAG3_FIELD_SIGNED, unsigned char: VGAG3_FIELD_UNSIGNED, \
    short: VGAG3_FIELD_SIGNED, unsigned short: VGAG3_FIELD_UNSIGNED, \
    int: VGAG3_FIELD_SIGNED, unsigned: VGAG3_FIELD_UNSIGNED, \
    long: VGAG3_FIELD_SIGNED, unsigned long: VGAG3_FIELD_UNSIGNED, \
    long long: VGAG3_FIELD_SIGNED, unsigned long long: VGAG3_FIELD_UNSIGNED), NULL

/* NOLINTEND(bugprone-macro-parentheses) */
// clang-format on

#endif
