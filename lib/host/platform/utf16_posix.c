#include "host/platform/utf16.h"

#include <errno.h>
#include <iconv.h>
#include <stdint.h>

int vg3_utf16_to_utf8(const char *utf16, size_t size, char *utf8, size_t *utf8_size)
{
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1) {
        return ENOTSUP;
    }
    char *input = (char *)utf16; /* iconv only reads it */
    size_t room = *utf8_size;
    const size_t result = iconv(converter, &input, &size, &utf8, &room);
    iconv_close(converter);
    *utf8_size -= room;
    return result == (size_t)-1 ? EILSEQ : 0;
}
