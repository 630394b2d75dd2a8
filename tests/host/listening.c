#include "listening.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

void write_wav_parts(const char *path, const Uint16 *format, size_t words, const void *samples,
                     Uint32 size, bool has_odd_chunk)
{
    static const char odd_chunk[] = "note\3\0\0\0abc"; /* its zero byte is the padding */
    const size_t odd_size = has_odd_chunk ? sizeof odd_chunk : 0;
    SDL_RWops *file = SDL_RWFromFile(path, "wb");
    ck_assert_ptr_nonnull(file);
    SDL_RWwrite(file, "RIFF", 1, 4);
    SDL_WriteLE32(file, (Uint32)(20 + 2 * words + odd_size + size));
    SDL_RWwrite(file, "WAVEfmt ", 1, 8);
    SDL_WriteLE32(file, (Uint32)(2 * words));
    for (size_t i = 0; i < words; i++) {
        SDL_WriteLE16(file, format[i]);
    }
    SDL_RWwrite(file, odd_chunk, 1, odd_size);
    SDL_RWwrite(file, "data", 1, 4);
    SDL_WriteLE32(file, size);
    SDL_RWwrite(file, samples, 1, size);
    SDL_RWclose(file);
}

void write_level(const char *path, struct frame level, int count, bool has_odd_chunk)
{
    static const Uint16 format[] = {1, 2, RATE, 0, 4 * RATE & 0xffff, 4 * RATE >> 16, 4, 16};
    static Uint16 frames[RATE][2];
    for (int i = 0; i < count; i++) {
        frames[i][0] = SDL_SwapLE16((Uint16)level.left);
        frames[i][1] = SDL_SwapLE16((Uint16)level.right);
    }
    write_wav_parts(path, format, VGAG3_COUNT(format), frames, 4 * (Uint32)count, has_odd_chunk);
}

void write_wav(const char *path, int16_t level)
{
    write_level(path, (struct frame){level, level}, 100, false);
}

int play_to_file(void (*on_step)(struct vg3_game *game, int step), const char *arguments)
{
    setenv("SDL_AUDIODRIVER", "disk", 1);
    setenv("SDL_DISKAUDIOFILE", "out.raw", 1);
    setenv("SDL_DISKAUDIODELAY", "10", 1);
    fixture.on_step = on_step;
    return play(arguments);
}

static off_t bytes_out(void)
{
    struct stat status;
    ck_assert_int_eq(stat("out.raw", &status), 0);
    return status.st_size;
}

/* Returns where the output has surely come to. */
static off_t wait_for_bytes(off_t count)
{
    const off_t place = (bytes_out() / BUFFER_BYTES + 4) * BUFFER_BYTES + count;
    while (bytes_out() < place + 4) {
        usleep(1000);
    }
    return place;
}

void wait_for_frames(int count)
{
    wait_for_bytes((off_t)count * 4);
}

void assert_heard(int left, int right)
{
    const off_t place = wait_for_bytes(0);
    int16_t frame[2] = {0};
    const int file = open("out.raw", O_RDONLY);
    ck_assert(pread(file, frame, sizeof frame, place) == sizeof frame);
    close(file);
    ck_assert_msg(abs(frame[0] - left) <= SLACK + left / 50 &&
                      abs(frame[1] - right) <= SLACK + right / 50,
                  "step %d: heard %d and %d, not %d and %d", fixture.steps - 1, frame[0], frame[1],
                  left, right);
}

struct frame *read_output(int *count)
{
    size_t size = 0;
    struct frame *frames = SDL_LoadFile("out.raw", &size);
    ck_assert_ptr_nonnull(frames);
    *count = (int)(size / sizeof *frames);
    return frames;
}
