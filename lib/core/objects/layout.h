/* The layout of a state or a component: the library's own copy of its description, which outlives
 * the plug-in that it came from, and which a snapshot holds too. */
#ifndef VG3_LAYOUT_H
#define VG3_LAYOUT_H

#include <vgagames3.h>

#include "common/array.h"

/* An integer or a struct, or an array of those. */
struct field {
    char name[VGAG3_OID_SIZE];
    uint8_t kind; /* enum vg3_field_kind */
    bool has_padding;
    uint32_t item_size, count;
    uint32_t row_length; /* `count`, unless it has two dimensions */
    uint32_t extent;     /* how many fields it is: itself, and then its members and theirs */
    uint32_t offset;     /* within its struct */
    uint32_t position;   /* within the whole, in the first item of each array */
    uint64_t key;        /* a hash of its name and those of the structs around it */
};

struct layout {
    size_t size;
    bool has_arrays;
    ARRAY(struct field) fields; /* the first is the whole; none if it is not described */
};

#define FOR_EACH_MEMBER(member, parent)                                                            \
    for (const struct field *(member) = (parent) + 1; (member) < (parent) + (parent)->extent;      \
         (member) += (member)->extent)

static inline bool is_described(const struct layout *layout)
{
    return layout->fields.count > 0;
}

static inline bool has_padding(const struct layout *layout)
{
    return is_described(layout) && layout->fields.items->has_padding;
}

/* The value of an integer. One that is unsigned and has 64 bits wraps round. */
static inline int64_t load_integer(const struct field *field, const unsigned char *bytes)
{
    union {
        int16_t two;
        int32_t four;
        int64_t eight;
    } value;
    const bool is_signed = field->kind == VGAG3_FIELD_SIGNED;
    switch (field->item_size) {
    case 4:
        memcpy(&value.four, bytes, 4);
        return is_signed ? value.four : (int64_t)(uint32_t)value.four;
    case 8:
        memcpy(&value.eight, bytes, 8);
        return value.eight;
    case 2:
        memcpy(&value.two, bytes, 2);
        return is_signed ? value.two : (int64_t)(uint16_t)value.two;
    default:
        return is_signed ? (int8_t)*bytes : (int64_t)*bytes;
    }
}

/* Fills a layout anew from a description, which may be NULL. Sets an error that names `owner`, and
 * returns false, if that is not one of `size` bytes. */
bool vg3_layout_describe(struct layout *layout, const char *owner, size_t size,
                         const struct vg3_field *whole);

/* Works out offsets, keys and the `has_` members from the rest. Returns false, with no error set,
 * if the fields do not make a struct of the layout's size. */
bool vg3_layout_complete(struct layout *layout);

bool vg3_layouts_equal(const struct layout *a, const struct layout *b);

/* Sets the padding in a copy of described data to 0. */
void vg3_clear_padding(const struct field *field, unsigned char *bytes);

static inline void layout_free(struct layout *layout)
{
    free(layout->fields.items);
    *layout = (struct layout){0};
}

static inline void swap_layouts(struct layout *a, struct layout *b)
{
    const struct layout first = *a;
    *a = *b;
    *b = first;
}

#endif
