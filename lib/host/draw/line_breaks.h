/* Where a line of text may end. */
#ifndef VG3_HOST_LINE_BREAKS_H
#define VG3_HOST_LINE_BREAKS_H

#include <stdbool.h>
#include <stdint.h>

enum { ZERO_WIDTH_SPACE = 0x200b, IDEOGRAPHIC_SPACE = 0x3000 };

/* Whether it is a space at which a line may end. Control characters are such spaces. */
static inline bool is_breaking_space(uint32_t code)
{
    return code <= ' ' || code == ZERO_WIDTH_SPACE || code == IDEOGRAPHIC_SPACE;
}

/* Whether it is a mark on the character before it, from which it is never parted. */
static inline bool is_combining(uint32_t code)
{
    return (code >= 0x300 && code <= 0x36f) || code == 0x3099 || code == 0x309a;
}

/* Whether a line may end between two characters, of which neither is a breaking space. */
bool vg3_may_break(uint32_t before, uint32_t after, bool has_space_between);

#endif
