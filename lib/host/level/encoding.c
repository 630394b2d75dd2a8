#include "host/level/encoding.h"

#include "host/platform/utf16.h"

#include <string.h>

static struct content from_utf16(struct reader *reader, struct content input)
{
    const size_t room = input.size / 2 * 3;
    struct content output = {SCRATCH(reader, char, room + 1), room};
    const int error = vg3_utf16_to_utf8(input.bytes, input.size, output.bytes, &output.size);
    if (error == ENOTSUP) {
        REFUSE(reader, "this system cannot convert UTF-16; save the file as UTF-8");
    }
    if (error) {
        REFUSE(reader, "the file is damaged UTF-16; save it as UTF-8");
    }
    return output;
}

bool vg3_decode_by_bom(struct reader *reader, struct content *content)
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
