#include "host/audio/stream.h"

#include "host/base/allocate.h"
#include "host/files/whole_file.h"

#include <SDL.h>
#include <SDL_mixer.h>

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

enum { FRAMES_AT_ONCE = 1024, MOST_VORBIS_SPEAKERS = 2 };

struct stream {
    struct buffer file;
    SDL_RWops *reader; /* of `file` */

    /* The source is Ogg Vorbis, or else all the samples, from SDL or in a chunk. */
    bool is_vorbis;
    OggVorbis_File vorbis;
    Uint8 *samples;
    Mix_Chunk *chunk;

    SDL_AudioSpec spec;
    int frame_size;
    int64_t position, loop_start, end; /* in frames */
    bool loops, has_ended;
    SDL_AudioStream *converter;
};

static size_t read_bytes(void *bytes, size_t size, size_t count, void *reader)
{
    return SDL_RWread(reader, bytes, size, count);
}

static int seek_bytes(void *reader, ogg_int64_t offset, int whence)
{
    const int origin = whence == SEEK_SET   ? RW_SEEK_SET
                       : whence == SEEK_CUR ? RW_SEEK_CUR
                                            : RW_SEEK_END;
    return SDL_RWseek(reader, offset, origin) < 0 ? -1 : 0;
}

static long tell_bytes(void *reader)
{
    return (long)SDL_RWtell(reader);
}

/* Returns a tag's count of frames if that is within 0..`most`, or else 0. */
static int64_t frames_in_tag(struct stream *stream, const char *tag, int64_t most)
{
    const char *text = vorbis_comment_query(ov_comment(&stream->vorbis, 0), tag, 0);
    char *rest = NULL;
    const int64_t frames = text ? strtoll(text, &rest, 10) : 0;
    return frames > 0 && frames <= most && !*rest ? frames : 0;
}

static void read_loop_tags(struct stream *stream)
{
    const int64_t start = frames_in_tag(stream, "LOOPSTART", stream->end - 1);
    const int64_t length = frames_in_tag(stream, "LOOPLENGTH", stream->end - start);
    const int64_t end = length ? start + length : frames_in_tag(stream, "LOOPEND", stream->end);
    stream->loop_start = start;
    stream->end = end > start ? end : stream->end;
}

/* Returns false for any other format, and for one that may change in the middle of the file. */
static bool open_vorbis(struct stream *stream)
{
    const ov_callbacks callbacks = {read_bytes, seek_bytes, NULL, tell_bytes};
    if (memcmp(stream->file.items, "OggS", MIN(stream->file.count + 1, 4)) != 0 ||
        ov_open_callbacks(stream->reader, &stream->vorbis, NULL, 0, callbacks) < 0) {
        return false;
    }
    const vorbis_info *info = ov_info(&stream->vorbis, 0);
    if (ov_streams(&stream->vorbis) != 1 || info->channels > MOST_VORBIS_SPEAKERS) {
        ov_clear(&stream->vorbis);
        return false;
    }
    stream->is_vorbis = true;
    stream->spec = (SDL_AudioSpec){
        .freq = (int)info->rate, .format = AUDIO_S16SYS, .channels = (Uint8)info->channels};
    stream->frame_size = 2 * info->channels;
    stream->end = ov_pcm_total(&stream->vorbis, 0);
    if (stream->loops) {
        read_loop_tags(stream);
    }
    return true;
}

/* SDL2_mixer could read a WAV file too, but would resample all of it at once, which is slow. */
static bool decode_whole(struct stream *stream)
{
    Uint32 size = 0;
    SDL_RWseek(stream->reader, 0, RW_SEEK_SET);
    if (!SDL_LoadWAV_RW(stream->reader, 0, &stream->spec, &stream->samples, &size)) {
        SDL_RWseek(stream->reader, 0, RW_SEEK_SET);
        stream->chunk = Mix_LoadWAV_RW(stream->reader, 0);
        if (!stream->chunk) {
            return false;
        }
        stream->spec =
            (SDL_AudioSpec){.freq = MIXER_RATE, .format = AUDIO_S16SYS, .channels = MIXER_SPEAKERS};
        size = stream->chunk->alen;
    }
    stream->frame_size = SDL_AUDIO_BITSIZE(stream->spec.format) / 8 * stream->spec.channels;
    stream->end = (int64_t)size / stream->frame_size;
    free(stream->file.items);
    stream->file = (struct buffer){0};
    return true;
}

/* Returns NULL, or why it cannot be played. */
static const char *start(struct stream *stream)
{
    if (stream->file.count == 0) {
        return "the file is empty";
    }
    stream->reader = SDL_RWFromConstMem(stream->file.items, (int)stream->file.count);
    if (!stream->reader || (!open_vorbis(stream) && !decode_whole(stream))) {
        return SDL_GetError();
    }
    const SDL_AudioSpec *spec = &stream->spec;
    if (stream->end <= 0) {
        return "it has no samples";
    }
    if (spec->freq < LOWEST_RATE || spec->freq > HIGHEST_RATE) {
        return "it needs 4000 to 192000 samples a second";
    }
    stream->converter = SDL_NewAudioStream(spec->format, spec->channels, spec->freq, AUDIO_S16SYS,
                                           MIXER_SPEAKERS, MIXER_RATE);
    return stream->converter ? NULL : SDL_GetError();
}

struct stream *vg3_stream_open(const char *path, bool loops)
{
    struct stream *stream = allocate_zeroed(sizeof *stream);
    if (!stream || vg3_read_file(path, "", &stream->file) < 0) {
        free(stream);
        return NULL;
    }
    stream->loops = loops;
    const char *reason = start(stream);
    if (reason) {
        vg3_host_error(EINVAL, "%s: cannot play the music: %s", path, reason);
        vg3_stream_close(stream);
        return NULL;
    }
    return stream;
}

void vg3_stream_close(struct stream *stream)
{
    if (!stream) {
        return;
    }
    if (stream->is_vorbis) {
        ov_clear(&stream->vorbis);
    }
    if (stream->reader) {
        SDL_RWclose(stream->reader);
    }
    SDL_FreeAudioStream(stream->converter);
    Mix_FreeChunk(stream->chunk);
    SDL_FreeWAV(stream->samples);
    free(stream->file.items);
    free(stream);
}

/* Hands the converter the next frames. Returns false if there are none. */
static bool feed(struct stream *stream)
{
    char decoded[FRAMES_AT_ONCE * 2 * MOST_VORBIS_SPEAKERS];
    const void *bytes = decoded;
    int size = (int)MIN(stream->end - stream->position, FRAMES_AT_ONCE) * stream->frame_size;
    if (!stream->is_vorbis) {
        const Uint8 *samples = stream->chunk ? stream->chunk->abuf : stream->samples;
        bytes = samples + stream->position * stream->frame_size;
    } else if (size > 0) {
        long result;
        do { /* a hole is a damaged part, after which it goes on */
            result = ov_read(&stream->vorbis, decoded, size, SDL_BYTEORDER == SDL_BIG_ENDIAN, 2, 1,
                             NULL);
        } while (result == OV_HOLE);
        size = (int)result;
    }
    if (size <= 0) {
        return false;
    }
    stream->position += size / stream->frame_size;
    return SDL_AudioStreamPut(stream->converter, bytes, size) == 0;
}

static bool go_to_loop_start(struct stream *stream)
{
    stream->position = stream->loop_start;
    return !stream->is_vorbis || ov_pcm_seek(&stream->vorbis, stream->loop_start) == 0;
}

int vg3_stream_read(struct stream *stream, int16_t samples[BLOCK_SAMPLES])
{
    enum { BLOCK_BYTES = BLOCK_FRAMES * BYTES_PER_FRAME };
    while (!stream->has_ended && SDL_AudioStreamAvailable(stream->converter) < BLOCK_BYTES) {
        if (!feed(stream) && !(stream->loops && go_to_loop_start(stream) && feed(stream))) {
            stream->has_ended = true;
            SDL_AudioStreamFlush(stream->converter);
        }
    }
    const int size = SDL_AudioStreamGet(stream->converter, samples, BLOCK_BYTES);
    return MAX(size, 0) / BYTES_PER_FRAME;
}
