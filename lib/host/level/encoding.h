/* Turning a file's bytes into UTF-8. */
#ifndef VG3_LEVEL_ENCODING_H
#define VG3_LEVEL_ENCODING_H

#include "reader.h"

/* If `content` starts with a byte order mark, makes it UTF-8 without one, and gives true. */
bool vg3_decode_marked(struct reader *reader, struct content *content);

/* Gives the number of bytes of the UTF-8 character at `text`; 0 at the end or if it is none. */
size_t vg3_character_size(const char *text);

#endif
