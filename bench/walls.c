/* What walls that do not change cost a whole frame under VG3_game_main, with rewind on. It writes
 * its levels to the current folder. */
#include "measure.h"
#include "table.h"

#include <SDL.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <vg3obj-host.h>

enum { TILE = 16, PITCH = 4, BALLS = 20, WARM_UP = 10, FRAMES = 180 };

static const char PICTURE_FILE[] = "walls.bmp";

/* The view shows the same 60 walls of each. */
static const struct level {
    const char *file;
    int columns, rows;
    bool is_map;
} levels[] = {{"few.level", 10, 10, false},
              {"many.level", 400, 250, false},
              {"few.tmx", 10, 10, true},
              {"many.tmx", 400, 250, true}};

/* The game writes these in a process of its own. */
struct times {
    double starts[WARM_UP + FRAMES + 1];
    int count;
};

static void note_time(void *vgame)
{
    struct times *times = ((struct vg3_game *)vgame)->context;
    times->starts[times->count++] = cpu_ns();
    if (times->count == COUNT(times->starts)) {
        VG3_game_quit(vgame);
    }
}

static void draw_box(void *game, struct vg3_ofunc_object *objp)
{
    VG3_draw_box(game, VG3_rect_of(objp), 0x8090a0);
}

/* As the installed wall does, it leaves a map's tile to the host. */
static int hide_tile(void *game, struct vg3_ofunc_object *objp, const struct vg3_spawn *spawn)
{
    (void)game;
    objp->drawlevel = VG3_property_int(spawn, "from_tile", 0) ? VGAG3_HIDDEN : 0;
    return 0;
}

static int count_hit(void *game, struct vg3_ofunc_object *ball, struct vg3_ofunc_object *wall,
                     struct vg3_coll_ret *collret)
{
    (void)game, (void)ball;
    ++*(int32_t *)wall->ostruct;
    return VG3_respond(collret, VGAG3_BOUNCE);
}

static const struct vg3_ofunc_objfunc types[] = {
    {"wall", .state_size = 4, .f_init = hide_tile, .f_draw = draw_box},
    {"ball", .state_size = sizeof(struct vg3_motion), .moves = VGAG3_MOVES, .f_draw = draw_box,
     .f_manage = note_time, .width = 8, .height = 8}};
static const struct vg3_ofunc_objobjfunc pairs[] = {{"ball", "wall", .f_collision = count_hit}};

VGAG3_PLUGIN(walls, VGAG3_TYPES(types), VGAG3_PAIRS(pairs))

static int add_balls(struct vg3_game *game)
{
    for (int i = 0; i < BALLS; i++) {
        struct vg3_ofunc_object *ball = VG3_game_spawn(game, "ball", 200 + 10 * i, 160);
        must(ball && VG3_aim(ball->ostruct, 37 * i, VGAG3_PIXEL / 2) == 0);
    }
    return 0;
}

static void write_map(FILE *file, const struct level *level)
{
    const int columns = PITCH * level->columns, rows = PITCH * level->rows;
    (void)fprintf(file,
                  "<map width='%d' height='%d' tilewidth='16' tileheight='16'>"
                  "<tileset firstgid='1' tilewidth='16' tileheight='16'><image source='%s'/>"
                  "<tile id='0' type='wall'/></tileset>"
                  "<layer width='%d' height='%d'><data encoding='csv'>",
                  columns, rows, PICTURE_FILE, columns, rows);
    for (int cell = 0; cell < columns * rows; cell++) {
        (void)fprintf(file, "%s%d", cell ? "," : "",
                      cell % PITCH == 0 && cell / columns % PITCH == 0);
    }
    (void)fputs("</data></layer></map>", file);
}

static void write_level(const struct level *level)
{
    FILE *file = fopen(level->file, "w");
    if (!file) {
        die("cannot write %s", level->file);
    }
    if (level->is_map) {
        write_map(file, level);
    } else {
        (void)fputs("[objects]\n", file);
        for (int i = 0; i < level->columns * level->rows; i++) {
            (void)fprintf(file, "wall %d %d %d %d\n", i % level->columns * PITCH * TILE,
                          i / level->columns * PITCH * TILE, TILE, TILE);
        }
    }
    if (fclose(file) != 0) {
        die("cannot write %s", level->file);
    }
}

static _Noreturn void play(const struct level *level, bool is_recorded, struct times *times)
{
    static vg3_pluginfunc *const plugins[] = {vg3_plugin_walls, NULL};
    char *words[] = {"walls", "--level", (char *)level->file, "--record", "walls.play"};
    const struct vg3_config config = {"walls", .plugins = plugins, .context = times,
                                      .f_start = add_balls};
    _exit(VG3_game_main(&config, is_recorded ? 5 : 3, words));
}

static void measure_level(const struct level *level, bool is_recorded, struct times *times)
{
    times->count = 0;
    (void)fflush(stdout);
    const pid_t child = fork();
    if (child == 0) {
        play(level, is_recorded, times);
    }
    int status = 0;
    struct rusage usage;
    if (wait4(child, &status, 0, &usage) != child || status != 0) {
        die("the game on %s failed", level->file);
    }
    double frames[FRAMES];
    for (int i = 0; i < FRAMES; i++) {
        frames[i] = (times->starts[WARM_UP + i + 1] - times->starts[WARM_UP + i]) / 1000;
    }
    const double mean = (times->starts[WARM_UP + FRAMES] - times->starts[WARM_UP]) / 1000 / FRAMES;
    median(frames, FRAMES);
    table_row("%s|%d|%s|%s|%s|%s", level->is_map ? "map" : "text", level->columns * level->rows,
              is_recorded ? "yes" : "no", figure(mean), figure(frames[FRAMES - 1]),
              figure((double)usage.ru_maxrss / 1024));
}

int main(int argc, char **argv)
{
    struct times *times =
        mmap(NULL, sizeof *times, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    SDL_Surface *picture = SDL_CreateRGBSurfaceWithFormat(0, TILE, TILE, 24, SDL_PIXELFORMAT_RGB24);
    if (times == MAP_FAILED || !picture || SDL_SaveBMP(picture, PICTURE_FILE) != 0) {
        die("cannot write %s", PICTURE_FILE);
    }
    SDL_FreeSurface(picture);
    table_begin("A frame of 20 balls among walls, with rewind on",
                "Level|Walls|Recorded|Mean, us|Worst, us|Peak memory in MiB");
    for (size_t i = 0; i < COUNT(levels); i++) {
        if (argc < 2 || strstr(levels[i].file, argv[1])) {
            write_level(&levels[i]);
            measure_level(&levels[i], false, times);
            measure_level(&levels[i], true, times);
        }
    }
    table_end();
    return 0;
}
