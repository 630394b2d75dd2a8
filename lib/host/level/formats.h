/* The reader of each format. `reader->at` is the start of the file that holds `content`. */
#ifndef VG3_HOST_FORMATS_H
#define VG3_HOST_FORMATS_H

#include "host/level/reader.h"

void vg3_read_text_level(struct reader *reader, struct content content);

/* It exists only in a build that can read Tiled maps. */
void vg3_read_tmx(struct reader *reader, struct content content);

#endif
