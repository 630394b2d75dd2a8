#include "host/platform/utf16.h"

#include <errno.h>
#include <windows.h>

static wchar_t unit_at(const unsigned char *bytes, size_t at)
{
    const size_t high = bytes[0] == 0xff;
    return (wchar_t)(bytes[at + high] << 8 | bytes[at + !high]);
}

/* Windows knows only one order of bytes, so it gets a character at a time. */
int vg3_utf16_to_utf8(const char *utf16, size_t size, char *utf8, size_t *utf8_size)
{
    const unsigned char *bytes = (const unsigned char *)utf16;
    size_t used = 0;
    size_t at = 2;
    while (at + 2 <= size) {
        const wchar_t units[] = {unit_at(bytes, at), at + 4 <= size ? unit_at(bytes, at + 2) : 0};
        const int count = IS_SURROGATE_PAIR(units[0], units[1]) ? 2 : 1;
        const int length = WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, units, count,
                                               utf8 + used, (int)(*utf8_size - used), NULL, NULL);
        if (length == 0) {
            break;
        }
        used += (size_t)length;
        at += 2 * (size_t)count;
    }
    *utf8_size = used;
    return at == size ? 0 : EILSEQ;
}
