/* Reading UTF-8 that may have bad bytes. */
#ifndef VG3_HOST_UTF8_H
#define VG3_HOST_UTF8_H

#include "common/macros.h"

#include <stdint.h>
#include <string.h>

/* What a byte that starts no valid character is read as. It is beyond Unicode, so no font has it.
 */
enum { BAD_CHARACTER = 0x110000 };

static inline int utf8_length(unsigned char first)
{
    return first < 0xc2 || first > 0xf4 ? 1 : first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
}

static inline bool utf8_continues(char byte)
{
    return ((unsigned char)byte & 0xc0) == 0x80;
}

/* Returns the character at `*text`, and moves that past it. A zero byte must end the text. */
ALWAYS_INLINE uint32_t utf8_next(const char **text)
{
    const unsigned char first = (unsigned char)*(*text)++;
    if (LIKELY(first < 0x80)) {
        return first;
    }
    static const uint32_t lowest[] = {0, UINT32_MAX, 0x80, 0x800, 0x10000};
    const int length = utf8_length(first);
    uint32_t code = first & 0x7fU >> length;
    for (int i = 0; i < length - 1; i++) {
        if (!utf8_continues((*text)[i])) {
            return BAD_CHARACTER;
        }
        code = code << 6 | ((unsigned char)(*text)[i] & 0x3fU);
    }
    if (code < lowest[length] || code >= BAD_CHARACTER || (code >= 0xd800 && code <= 0xdfff)) {
        return BAD_CHARACTER;
    }
    *text += length - 1;
    return code;
}

/* Returns the length of a text that is cut to at most `most` bytes, after a whole character. */
static inline int utf8_cut_length(const char *text, int most)
{
    const char *end = memchr(text, '\0', (size_t)most);
    if (end) {
        return (int)(end - text);
    }
    for (int back = 1; back <= MIN(most, 3); back++) {
        if (!utf8_continues(text[most - back])) {
            return utf8_length((unsigned char)text[most - back]) > back ? most - back : most;
        }
    }
    return most;
}

#endif
