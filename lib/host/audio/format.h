/* The format that all sound is mixed in, with 16-bit samples. SDL converts it for the device. */
#ifndef VG3_HOST_FORMAT_H
#define VG3_HOST_FORMAT_H

#include <stdint.h>

/* A frame is one sample for each speaker. */
enum { MIXER_RATE = 44100, MIXER_SPEAKERS = 2, BYTES_PER_FRAME = 2 * MIXER_SPEAKERS };

/* Volumes change smoothly over a block, of 1.5 ms. */
enum { BLOCK_FRAMES = 64, BLOCK_SAMPLES = BLOCK_FRAMES * MIXER_SPEAKERS };

/* Of the sounds and music that are converted to it. */
enum { LOWEST_RATE = 4000, HIGHEST_RATE = 192000 };

#endif
