/* What a whole frame costs under the host, beside plain SDL. Each figure comes from a process of
 * its own. doc/benchmark.md has the method. */
#include "frame.h"
#include "table.h"

#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { FRAME_NS = 1000000000 / 60 };

static int warm_up_frames = 15, timed_frames = 60;
static int divisor = 1; /* of the scenes' sizes */
static const char *only = "";

static double ns_a_frame; /* the result, in the process that shows a scene */

static void write_map(void)
{
    enum { SIDE = SHEET_COLUMNS * TILE_SIZE };
    SDL_Surface *sheet = SDL_CreateRGBSurfaceWithFormat(0, SIDE, SIDE, 32, SDL_PIXELFORMAT_RGB888);
    for (int i = 0; sheet && i < SIDE * SIDE; i++) {
        ((uint32_t *)sheet->pixels)[i] = (uint32_t)(i % SIDE * 2 << 16 | i / SIDE * 2 << 8);
    }
    FILE *file = fopen(MAP_FILE, "w");
    if (!file || !sheet || SDL_SaveBMP(sheet, SHEET_FILE) < 0) {
        die("cannot write the map into this folder");
    }
    SDL_FreeSurface(sheet);
    fprintf(file,
            "<map orientation='orthogonal' width='%d' height='%d' tilewidth='%d' tileheight='%d' "
            "parallaxoriginx='%d' parallaxoriginy='%d'>\n"
            "<tileset firstgid='1' tilewidth='%d' tileheight='%d'><image source='" SHEET_FILE
            "'/></tileset>\n",
            MAP_COLUMNS, MAP_ROWS, TILE_SIZE, TILE_SIZE, WIDTH / 2, HEIGHT / 2, TILE_SIZE,
            TILE_SIZE);
    for (int layer = 0; layer < LAYERS; layer++) {
        fprintf(file, "<layer width='%d' height='%d' parallaxx='%g'><data encoding='csv'>",
                MAP_COLUMNS, MAP_ROWS, parallax_of(layer));
        for (int i = 0; i < MAP_COLUMNS * MAP_ROWS; i++) {
            fprintf(file, "%s%d", i ? "," : "", tile_at(layer, i % MAP_COLUMNS, i / MAP_COLUMNS));
        }
        fputs("</data></layer>\n", file);
    }
    if (fputs("</map>\n", file) < 0 || fclose(file) != 0) {
        die("cannot write " MAP_FILE);
    }
}

static int64_t ns_of(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

bool end_frame(void)
{
    static int frames;
    static int64_t due, start;
    if (frames == warm_up_frames) {
        start = ns_of(CLOCK_PROCESS_CPUTIME_ID);
    } else if (frames == warm_up_frames + timed_frames) {
        ns_a_frame = (double)(ns_of(CLOCK_PROCESS_CPUTIME_ID) - start) / timed_frames;
    }
    const int64_t now = ns_of(CLOCK_MONOTONIC);
    due = SDL_max(due + FRAME_NS, now);
    nanosleep(&(struct timespec){.tv_nsec = (long)(due - now)}, NULL);
    return frames++ < warm_up_frames + timed_frames;
}

void run_frames(bool (*frame)(void))
{
    while (frame()) {
    }
}

/* Returns the microseconds of a frame. The host says that it has no sound, so what the process
 * prints is shown only if it fails. */
static double time_frames(void (*play)(const struct scene *), const struct scene *scene)
{
    FILE *messages = tmpfile();
    int result[2];
    fflush(stdout);
    const pid_t child = messages && pipe(result) == 0 ? fork() : -1;
    if (child < 0) {
        die("cannot start a process");
    }
    if (child == 0) {
        dup2(fileno(messages), STDERR_FILENO);
        play(scene);
        _exit(write(result[1], &ns_a_frame, sizeof ns_a_frame) < 0);
    }
    close(result[1]);
    double ns = 0;
    int status = 0;
    if (read(result[0], &ns, sizeof ns) < 0 || waitpid(child, &status, 0) < 0 || status ||
        ns <= 0) {
        char text[1024] = "";
        rewind(messages);
        die("'%s' failed: %.*s", scene->name, (int)fread(text, 1, sizeof text, messages), text);
    }
    close(result[0]);
    fclose(messages);
    return ns / 1000;
}

static void time_sprites(void)
{
    static const struct scene scenes[] = {
        {"2,000", SPRITES, 2000, 0},
        {"8,000", SPRITES, 8000, 0},
        {"20,000", SPRITES, 20000, 0},
        {"50,000", SPRITES, 50000, 0},
        {"2,000, and 100,000 out of view", SPRITES, 2000, 100000},
    };
    table_begin("A whole frame of moving sprites, in ns for a sprite",
                "Sprites|Callbacks|Declared|Plain SDL|SDL in batches|Callbacks / plain|"
                "Declared / plain");
    for (size_t i = 0; i < COUNT(scenes); i++) {
        struct scene scene = scenes[i];
        if (!strstr(scene.name, only)) {
            continue;
        }
        scene.count /= divisor;
        scene.out_of_view /= divisor;
        const double to_ns = 1000.0 / scene.count;
        const double callbacks = time_frames(play_with_callbacks, &scene) * to_ns;
        const double declared = time_frames(play_declared, &scene) * to_ns;
        const double plain = scene.out_of_view ? 0 : time_frames(play_plain, &scene) * to_ns;
        const double batched =
            scene.out_of_view ? 0 : time_frames(play_plain_batched, &scene) * to_ns;
        table_row("%s|%s|%s|%s|%s|%s|%s", scene.name, figure(callbacks), figure(declared),
                  figure(plain), figure(batched), figure(plain > 0 ? callbacks / plain : 0),
                  figure(plain > 0 ? declared / plain : 0));
    }
    table_end();
}

static void time_others(void)
{
    static const struct scene scenes[] = {
        {"text: 10,000 letters", TEXT, 10000, 0},
        {"shapes: 4,000", SHAPES, 4000, 0},
        {"particles: 4,096", PARTICLES, 4096, 0},
#ifdef HAVE_TMX
        {"map: 4 scrolling layers", MAP, 0, 0},
#endif
    };
    write_map();
    table_begin("A whole frame of other things, in microseconds",
                "Scene|vg3obj|Plain SDL|vg3obj / plain");
    for (size_t i = 0; i < COUNT(scenes); i++) {
        struct scene scene = scenes[i];
        if (strstr(scene.name, only)) {
            scene.count /= divisor;
            const double host = time_frames(play_with_callbacks, &scene);
            const double plain = time_frames(play_plain, &scene);
            table_row("%s|%s|%s|%s", scene.name, figure(host), figure(plain), figure(host / plain));
        }
    }
    table_end();
    remove(MAP_FILE);
    remove(SHEET_FILE);
}

int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "--quick") == 0) {
        warm_up_frames = timed_frames = 1;
        divisor = 100;
    } else if (argc == 3 && strcmp(argv[1], "--only") == 0) {
        only = argv[2];
    } else if (argc > 1) {
        fputs("Usage: frame [--quick | --only TEXT]\n"
              "It needs a display, and writes two files into the current folder for a while.\n"
              "  --quick      tiny scenes and one frame of each, as a test\n"
              "  --only TEXT  only the rows whose name contains TEXT\n",
              stderr);
        return 2;
    }
    /* Mesa then takes all drawing and does none, as if a graphics card did it. */
    setenv("GALLIUM_NOOP", "1", 1);
    setenv("SDL_AUDIODRIVER", "none", 1);
    time_sprites();
    time_others();
    return 0;
}
