#include "encoding.h"

#include <iconv.h>
#include <string.h>

static struct content from_utf16(struct reader *reader, struct content input)
{
    size_t room = input.size / 2 * 3;
    char *const start = SCRATCH(reader, char, room + 1);
    char *end = start;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1) {
        REFUSE(reader, "this system cannot convert UTF-16; save the file as UTF-8");
    }
    const size_t result = iconv(converter, &input.bytes, &input.size, &end, &room);
    iconv_close(converter);
    if (result == (size_t)-1) {
        REFUSE(reader, "the file is damaged UTF-16; save it as UTF-8");
    }
    return (struct content){start, (size_t)(end - start)};
}

bool vg3_decode_marked(struct reader *reader, struct content *content)
{
    const char *start = content->bytes;
    if (strncmp(start, "\xef\xbb\xbf", 3) == 0) {
        *content = (struct content){content->bytes + 3, content->size - 3};
    } else if (strncmp(start, "\xff\xfe", 2) == 0 || strncmp(start, "\xfe\xff", 2) == 0) {
        *content = from_utf16(reader, *content);
    }
    return content->bytes != start;
}

size_t vg3_character_size(const char *text)
{
    const unsigned char lead = (unsigned char)*text;
    if (lead < 0x80) {
        return lead != 0;
    }
    if (lead < 0xc2 || lead > 0xf4) {
        return 0;
    }
    const size_t size = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    for (size_t index = 1; index < size; index++) {
        if (((unsigned char)text[index] & 0xc0) != 0x80) {
            return 0;
        }
    }
    return size;
}
