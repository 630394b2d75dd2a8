/* Sound files for the tests, and what comes out of SDL's disk audio driver. */
#ifndef TESTS_HOST_LISTENING_H
#define TESTS_HOST_LISTENING_H

#include "fixture.h"

enum { RATE = 44100, BUFFER_BYTES = 4096, SLACK = 20 };

struct frame {
    int16_t left, right;
};

/* Writes a WAV file from the words of its format chunk and its samples. With `has_odd_chunk`, one
 * of three bytes comes between them. */
void write_wav_parts(const char *path, const Uint16 *format, size_t words, const void *samples,
                     Uint32 size, bool has_odd_chunk);

/* Writes a WAV file of `count` equal frames, at most a second of them. */
void write_level(const char *path, struct frame level, int count, bool has_odd_chunk);

/* The same for 100 frames, with one level on both sides. */
void write_wav(const char *path, int16_t level);

/* Runs the game with its sound going to a file, and returns the exit status. */
int play_to_file(void (*on_step)(struct vg3_game *game, int step), const char *arguments);

/* Waits until what was mixed before this call is surely out, and `count` more frames. */
void wait_for_frames(int count);

/* Waits likewise, and checks what follows. */
void assert_heard(int left, int right);

/* After the game: returns all that came out, for SDL_free. */
struct frame *read_output(int *count);

#endif
