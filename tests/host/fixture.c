#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for nftw */
#include "fixture.h"

#include <fcntl.h>
#include <ftw.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct fixture fixture;

static char folder[32];

/* These take the place of SDL's own for the host, so ten seconds of play take no time. */
Uint64 SDL_GetPerformanceCounter(void)
{
    return (Uint64)ceil(fixture.seconds * (double)SDL_GetPerformanceFrequency());
}

Uint64 SDL_GetTicks64(void)
{
    return (Uint64)(fixture.seconds * 1000);
}

void SDL_Delay(Uint32 ms)
{
    fixture.seconds += ms / 1000.0;
}

void SDL_RenderPresent(SDL_Renderer *renderer)
{
    SDL_RenderFlush(renderer);
    if (fixture.hertz) {
        fixture.seconds = (floor(fixture.seconds * fixture.hertz + 1e-6) + 1) / fixture.hertz;
    }
    fixture.renderer = renderer;
    const int frame = fixture.frames++;
    if (fixture.on_frame) {
        fixture.on_frame(frame);
    }
}

int SDL_GetDesktopDisplayMode(int displayIndex, SDL_DisplayMode *mode)
{
    (void)displayIndex;
    *mode = (SDL_DisplayMode){.refresh_rate = fixture.hertz};
    return 0;
}

/* The window is twice the view. */
int SDL_GetDisplayUsableBounds(int displayIndex, SDL_Rect *rect)
{
    (void)displayIndex;
    *rect = (SDL_Rect){0, 0, WIDTH * 5 / 2, HEIGHT * 5 / 2};
    return 0;
}

static void manage(void *vgame)
{
    const int step = fixture.steps++;
    if (fixture.on_step) {
        fixture.on_step(vgame, step);
    }
}

static int actor_init(void *vgame, struct vg3_ofunc_object *objp, const struct vg3_spawn *spawn)
{
    (void)vgame;
    (void)spawn;
    ((struct actor *)objp->ostruct)->color = RED;
    return 0;
}

static void actor_run(void *vgame, struct vg3_ofunc_object *objp)
{
    VG3_move(vgame, objp, &((struct actor *)objp->ostruct)->motion);
}

static void actor_draw(void *vgame, struct vg3_ofunc_object *objp)
{
    if (fixture.on_draw) {
        fixture.on_draw(vgame, objp);
    } else {
        VG3_draw_box(vgame, VG3_rect_of(objp), ((struct actor *)objp->ostruct)->color);
    }
}

static void mark_draw(void *vgame, struct vg3_ofunc_object *objp)
{
    (void)objp;
    VG3_draw_box(vgame, (struct vg3_rect){1, 1, 2, 2}, GREEN);
}

static const struct vg3_ofunc_objfunc types[] = {
    {.oid = "actor",
     VGAG3_STATE(struct actor),
     .width = ACTOR,
     .height = ACTOR,
     .f_init = actor_init,
     .f_run = actor_run,
     .f_draw = actor_draw,
     .f_manage = manage},
    {.oid = "block", .width = ACTOR, .height = ACTOR},
    {.oid = "sign", .drawlevel = VGAG3_DRAW_HUD, .f_draw = mark_draw},
    {.oid = "ghost", .f_draw = mark_draw},
};

static const struct vg3_ofunc_objobjfunc pairs[] = {
    {.oid1 = "actor", .oid2 = "block", .response = VGAG3_STOP}};

VGAG3_PLUGIN(cast, VGAG3_TYPES(types), VGAG3_PAIRS(pairs))

static int note_game(struct vg3_game *game)
{
    fixture.game = game;
    return 0;
}

static void set_up(void)
{
    static vg3_pluginfunc *const plugins[] = {vg3_plugin_cast, NULL};
    snprintf(folder, sizeof folder, "/tmp/vg3obj-host-XXXXXX");
    ck_assert(mkdtemp(folder) && chdir(folder) == 0);
    setenv("XDG_DATA_HOME", folder, 1);
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    setenv("SDL_RENDER_DRIVER", "software", 1);
    setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1", 1);
    /* A real pad on the machine would be the first player's. */
    setenv("SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT", "0x0000/0x0000", 1);
    unsetenv("VG3OBJ_DATA");
    fixture = (struct fixture){.config = {.name = "demo",
                                          .width = WIDTH,
                                          .height = HEIGHT,
                                          .plugins = plugins,
                                          .data = folder,
                                          .f_setup = note_game},
                               .hertz = 60};
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

static void tear_down(void)
{
    VG3_game_free(fixture.game);
    ck_assert(chdir("/") == 0 && nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS) == 0);
}

TCase *add_case(Suite *suite, const char *name)
{
    TCase *tests = tcase_create(name);
    tcase_add_checked_fixture(tests, set_up, tear_down);
    suite_add_tcase(suite, tests);
    return tests;
}

struct vg3_game *new_game(void)
{
    VG3_game_free(fixture.game);
    fixture.game = VG3_game_new(&fixture.config);
    return fixture.game;
}

struct vg3_ofunc_object *add_actor(struct vg3_game *game, int x, int y, int pixels_a_step)
{
    struct vg3_ofunc_object *objp = VG3_game_spawn(game, "actor", x, y);
    ck_assert_ptr_nonnull(objp);
    ((struct actor *)objp->ostruct)->motion.vx = pixels_a_step * VGAG3_PIXEL;
    return objp;
}

/* Sends a stream to a file, and returns a descriptor of where it went before. */
static int divert(FILE *stream, const char *path)
{
    fflush(stream);
    const int old = dup(fileno(stream));
    const int file = open(path, O_RDWR | O_CREAT | O_TRUNC, 0600);
    ck_assert(old >= 0 && file >= 0 && dup2(file, fileno(stream)) >= 0);
    close(file);
    return old;
}

static void collect(FILE *stream, int old, char *text)
{
    fflush(stream);
    const ssize_t length = pread(fileno(stream), text, OUTPUT_SIZE - 1, 0);
    text[length > 0 ? length : 0] = '\0';
    dup2(old, fileno(stream));
    close(old);
}

int play(const char *arguments)
{
    char line[256];
    char *words[32];
    int count = 0;
    snprintf(line, sizeof line, "demo %s", arguments);
    for (char *word = strtok(line, " "); word; word = strtok(NULL, " ")) {
        words[count++] = word;
    }
    words[count] = NULL;
    fixture.frames = fixture.steps = 0;
    fixture.seconds = 0;
    const int old_out = divert(stdout, "stdout");
    const int old_err = divert(stderr, "stderr");
    const int status = VG3_game_main(&fixture.config, count, words);
    collect(stdout, old_out, fixture.out);
    collect(stderr, old_err, fixture.err);
    fixture.game = NULL;
    return status;
}

void write_text(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");
    ck_assert(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

void push_key(SDL_Scancode key, bool down)
{
    SDL_PushEvent(
        &(SDL_Event){.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP,
                             .keysym = {.scancode = key, .sym = SDL_GetKeyFromScancode(key)}}});
}

void tap_key(SDL_Scancode key)
{
    push_key(key, true);
    push_key(key, false);
}

void push_click(int x, int y)
{
    SDL_Event event = {
        .button = {.type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT, .x = x, .y = y}};
    SDL_PushEvent(&event);
    event.type = SDL_MOUSEBUTTONUP;
    SDL_PushEvent(&event);
}

SDL_Joystick *plug_in(void)
{
    const int index = SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
    ck_assert_int_ge(index, 0);
    return SDL_JoystickOpen(index);
}

void pull_out(SDL_Joystick *pad)
{
    for (int index = 0; index < SDL_NumJoysticks(); index++) {
        if (SDL_JoystickGetDeviceInstanceID(index) == SDL_JoystickInstanceID(pad)) {
            ck_assert_int_eq(SDL_JoystickDetachVirtual(index), 0);
        }
    }
    SDL_JoystickClose(pad);
}

uint32_t shown(int x, int y)
{
    uint32_t pixel = 0;
    ck_assert_int_eq(SDL_RenderReadPixels(fixture.renderer, &(SDL_Rect){2 * x, 2 * y, 1, 1},
                                          SDL_PIXELFORMAT_ARGB8888, &pixel, sizeof pixel),
                     0);
    return pixel & WHITE;
}

int count_shown(uint32_t color)
{
    static uint32_t pixels[2 * HEIGHT * 2 * WIDTH];
    ck_assert_int_eq(SDL_RenderReadPixels(fixture.renderer,
                                          &(SDL_Rect){0, 0, 2 * WIDTH, 2 * HEIGHT},
                                          SDL_PIXELFORMAT_ARGB8888, pixels, 2 * WIDTH * 4),
                     0);
    int count = 0;
    for (size_t i = 0; i < VGAG3_COUNT(pixels); i++) {
        count += (pixels[i] & WHITE) == color;
    }
    return count / 4;
}

void assert_error(int errnum, const char *part)
{
    char text[1024];
    const int found = VG3_errmsg(text, sizeof text);
    ck_assert_msg(found == errnum && strstr(text, part), "error %d: %s", found, text);
}

int count_of(const char *text, const char *part)
{
    int count = 0;
    for (; (text = strstr(text, part)) != NULL; text++) {
        count++;
    }
    return count;
}
