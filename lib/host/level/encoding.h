/* Turning a file's bytes into UTF-8. */
#ifndef VG3_HOST_ENCODING_H
#define VG3_HOST_ENCODING_H

#include "host/level/reader.h"

/* If `content` starts with a byte order mark, makes it UTF-8 without one, and returns true. */
bool vg3_decode_by_bom(struct reader *reader, struct content *content);

/* Returns the number of bytes of the UTF-8 character at `text`; 0 at the end or if it is none. */
size_t vg3_character_size(const char *text);

#endif
