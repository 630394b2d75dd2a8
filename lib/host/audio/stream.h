/* A file of music, decoded bit by bit into the mixer's format. SDL2_mixer can stream only one piece
 * at a time, and a crossfade needs two. */
#ifndef VG3_HOST_STREAM_H
#define VG3_HOST_STREAM_H

#include "host/audio/format.h"

#include <stdbool.h>

struct stream;

/* The file is read at once, so it may change while it plays. The mixer must be open. */
struct stream *vg3_stream_open(const char *path, bool loops);
void vg3_stream_close(struct stream *stream);

/* Returns the number of frames written, which is less than a block only at the end. */
int vg3_stream_read(struct stream *stream, int16_t samples[BLOCK_SAMPLES]);

#endif
