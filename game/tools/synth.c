/* synth SCORE FOLDER: plays each piece of a score into FOLDER/NAME.wav.
 * game/assets/sounds.txt describes the notation. */
#include "source.h"

#include <SDL.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { RATE = 22050, MAX_SAMPLES = 60 * RATE, MAX_NOTES = 1024, MAX_BARS = 64, BAR_STEPS = 16 };
enum { RELEASE = RATE / 60, ATTACK = RATE / 500, ECHOES = 3 };
enum { HEADROOM_PEAK = 20000 }; /* of 32767, so that several sounds at once do not clip */
enum wave { SINE, TRIANGLE, SQUARE, PULSE, NOISE, WAVES };
static const char *const wave_names[WAVES] = {"sine", "triangle", "square", "pulse", "noise"};

struct voice {
    enum wave wave;
    double volume, decay, slide, vibrato, echo, octave, steps;
    char notes[MAX_NOTES][4];
    int note_count;
};

static struct piece {
    char name[64];
    int step;      /* in samples */
    int bar_count; /* above 0 for music, which loops */
    struct {
        int root, third;
    } chords[MAX_BARS];
    int length;
    float samples[MAX_SAMPLES];
} piece;

static char *next_word(void)
{
    return strtok(NULL, " \t|");
}

/* Returns the semitones above c of the name that `*text` starts with, and skips that name. */
static int read_pitch_class(const char **text)
{
    static const char scale[] = "c d ef g a b";
    const char *letter = strchr(scale, **text);
    SOURCE_REQUIRE(letter != NULL, "not a note", *text);
    const bool sharp = (*text)[1] == '#';
    *text += sharp ? 2 : 1;
    return (int)(letter - scale) + sharp;
}

static double frequency(const struct voice *voice, const char *note, int step)
{
    double semitones = 0;
    if (strchr("1358", note[0])) {
        SOURCE_REQUIRE(piece.bar_count > 0, "a sound has no chords", note);
        const int bar = step / BAR_STEPS;
        const int above[] = {[1] = 0, [3] = piece.chords[bar].third, [5] = 7, [8] = 12};
        semitones = piece.chords[bar].root + above[note[0] - '0'] + 12 * voice->octave;
    } else {
        semitones = read_pitch_class(&note);
        semitones += 12 * strtod(note, NULL);
    }
    return 440 * exp2((semitones - 57) / 12);
}

/* A square wave's jump at phase 0, rounded off over a sample on each side against aliasing. */
static double antialias(double phase, double speed)
{
    const double after = fmax(1 - phase / speed, 0);
    const double before = fmax(1 - (1 - phase) / speed, 0);
    return before * before - after * after;
}

static double oscillate(enum wave wave, double cycles, double speed)
{
    const double phase = cycles - floor(cycles);
    if (wave == SINE) {
        return sin(2 * M_PI * phase);
    }
    if (wave == TRIANGLE) {
        return 4 * fabs(phase - 0.5) - 1;
    }
    if (wave == NOISE) {
        uint32_t bits = (uint32_t)(cycles * 8 + 1) * 2654435761U;
        bits = (bits ^ bits >> 15) * 2246822519U;
        return bits / 2147483648.0 - 1;
    }
    const double duty = wave == SQUARE ? 0.5 : 0.25;
    const double since_fall = phase < duty ? phase - duty + 1 : phase - duty;
    return (phase < duty ? 2 : 0) - 2 * duty + antialias(phase, speed) -
           antialias(since_fall, speed);
}

/* What rings on past the end of music is heard at its start, so that the loop has no seam. */
static void mix(int at, double value)
{
    if (piece.bar_count > 0) {
        at %= piece.length;
    } else if (at >= piece.length) {
        SOURCE_REQUIRE(at < MAX_SAMPLES, "longer than a minute", piece.name);
        piece.length = at + 1;
    }
    piece.samples[at] += (float)value;
}

static void play_note(const struct voice *voice, double hertz, int start, int length)
{
    const double fade = voice->decay > 0 ? exp(-1000 / (voice->decay * RATE)) : 1;
    const double slide_factor = exp2(voice->slide / 12 / RATE);
    double speed = hertz / RATE, cycles = 0, level = voice->volume / 100;
    for (int i = 0; i < length + RELEASE; i++) {
        const double gate = fmin(fmin((double)i / ATTACK, 1), 1 - (double)(i - length) / RELEASE);
        double value = oscillate(voice->wave, cycles, speed) * level * gate;
        for (int echo = 0; echo <= (voice->echo > 0 ? ECHOES : 0); echo++) {
            mix(start + i + echo * 3 * piece.step, value);
            value *= voice->echo / 100;
        }
        cycles += speed;
        if (voice->vibrato > 0 && i > RATE / 8) {
            cycles += speed * voice->vibrato / 1731 * sin(2 * M_PI * 6 * i / RATE);
        }
        speed *= slide_factor;
        level *= fade;
    }
}

static void play_voice(const struct voice *voice)
{
    const int steps = (int)voice->steps;
    const bool repeats = piece.bar_count > 0 && voice->note_count > 0;
    const int count = repeats ? piece.bar_count * BAR_STEPS / steps : voice->note_count;
    for (int i = 0; i < count; i++) {
        const char *note = voice->notes[i % voice->note_count];
        if (note[0] == '-' || note[0] == '.') {
            continue;
        }
        int end = i + 1;
        while (end < count && voice->notes[end % voice->note_count][0] == '-') {
            end++;
        }
        play_note(voice, frequency(voice, note, i * steps), i * steps * piece.step,
                  (end - i) * steps * piece.step);
    }
}

static void read_setting(struct voice *voice, const char *word)
{
    const struct {
        const char *prefix;
        double *value;
    } settings[] = {{"volume=", &voice->volume}, {"decay=", &voice->decay},
                    {"slide=", &voice->slide},   {"vibrato=", &voice->vibrato},
                    {"echo=", &voice->echo},     {"octave=", &voice->octave},
                    {"steps=", &voice->steps}};
    for (size_t i = 0; i < SDL_arraysize(settings); i++) {
        const size_t length = strlen(settings[i].prefix);
        if (strncmp(word, settings[i].prefix, length) == 0) {
            *settings[i].value = strtod(word + length, NULL);
            SOURCE_REQUIRE(voice->steps >= 1, "a note lasts at least one step", word);
            return;
        }
    }
    source_fail("unknown setting", word);
}

static void read_voice(struct voice *voice, const char *word)
{
    for (enum wave wave = 0; word && wave < WAVES; wave++) {
        if (strcmp(word, wave_names[wave]) == 0) {
            play_voice(voice);
            *voice = (struct voice){.wave = wave, .volume = 20, .octave = 4, .steps = 1};
            word = next_word();
        }
    }
    for (; word; word = next_word()) {
        if (strchr(word, '=')) {
            read_setting(voice, word);
        } else {
            SOURCE_REQUIRE(strlen(word) < sizeof voice->notes[0], "not a note", word);
            SOURCE_REQUIRE(voice->note_count < MAX_NOTES, "too many notes", word);
            SDL_strlcpy(voice->notes[voice->note_count++], word, sizeof voice->notes[0]);
        }
    }
}

static void start_piece(void)
{
    const char *name = next_word();
    const char *milliseconds = next_word();
    SOURCE_REQUIRE(name && milliseconds, "expected", "= NAME MILLISECONDS [CHORD]...");
    memset(&piece, 0, sizeof piece);
    SDL_strlcpy(piece.name, name, sizeof piece.name);
    piece.step = (int)(strtod(milliseconds, NULL) * RATE / 1000);
    for (const char *chord = next_word(); chord; chord = next_word()) {
        SOURCE_REQUIRE(piece.bar_count < MAX_BARS, "too many bars", name);
        piece.chords[piece.bar_count].root = read_pitch_class(&chord);
        piece.chords[piece.bar_count++].third = *chord == 'm' ? 3 : 4;
    }
    piece.length = piece.bar_count * BAR_STEPS * piece.step;
    SOURCE_REQUIRE(piece.step > 0 && piece.length <= MAX_SAMPLES, "bad length", name);
}

static void write_piece(const char *folder)
{
    static Sint16 pcm[MAX_SAMPLES];
    for (int i = 0; i < piece.length; i++) {
        pcm[i] = (Sint16)SDL_SwapLE16((Uint16)(Sint16)(tanhf(piece.samples[i]) * HEADROOM_PEAK));
    }
    const Uint32 size = (Uint32)piece.length * 2;
    Uint32 header[] = {SDL_FOURCC('R', 'I', 'F', 'F'),
                       36 + size,
                       SDL_FOURCC('W', 'A', 'V', 'E'),
                       SDL_FOURCC('f', 'm', 't', ' '),
                       16,
                       1 | 1 << 16 /* PCM, mono */,
                       RATE,
                       RATE * 2,
                       2 | 16 << 16 /* bytes, bits */,
                       SDL_FOURCC('d', 'a', 't', 'a'),
                       size};
    for (size_t i = 0; i < SDL_arraysize(header); i++) {
        header[i] = SDL_SwapLE32(header[i]);
    }
    char path[4096];
    snprintf(path, sizeof path, "%s/%s.wav", folder, piece.name);
    SDL_RWops *file = SDL_RWFromFile(path, "wb");
    const bool written = file && SDL_RWwrite(file, header, sizeof header, 1) == 1 &&
                         SDL_RWwrite(file, pcm, size, 1) == 1 && SDL_RWclose(file) == 0;
    SOURCE_REQUIRE(written, path, SDL_GetError());
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: synth SCORE FOLDER\n", stderr);
        return 2;
    }
    static struct voice voice;
    source_open(argv[1]);
    char *line = source_line();
    while (line) {
        SOURCE_REQUIRE(strtok(line, " \t")[0] == '=', "expected", "= NAME");
        start_piece();
        while ((line = source_line()) && line[0] != '=') {
            read_voice(&voice, strtok(line, " \t|"));
        }
        play_voice(&voice);
        voice.note_count = 0;
        write_piece(argv[2]);
    }
    SDL_Quit();
    return 0;
}
