/* A small game for the host's tests, and a clock and a display that the tests control. */
#ifndef TESTS_HOST_FIXTURE_H
#define TESTS_HOST_FIXTURE_H

#include <SDL.h>
#include <check.h>
#include <stdbool.h>
#include <vg3obj-host.h>

enum { WIDTH = 160, HEIGHT = 120, ACTOR = 8, OUTPUT_SIZE = 4096 };
enum { BLACK = 0, RED = 0xff0000, GREEN = 0x00ff00, BLUE = 0x0000ff, WHITE = 0xffffff };

/* The state of the type "actor", which moves by its velocity and is a red box. There are also
 * "block", which has no functions and stops actors, "sign", a HUD type, and "ghost", which has no
 * rectangle; the last two draw a green box at 1,1,2,2. */
VGAG3_STRUCT(actor, (struct vg3_motion, motion), (uint32_t, color));

/* Each test runs in a process and an empty folder of its own, and may change all of these. */
extern struct fixture {
    struct vg3_config config;
    struct vg3_game *game; /* from `new_game`, or while `play` runs */

    void (*on_step)(struct vg3_game *game, int step); /* inside each step, from 0 */
    void (*on_draw)(struct vg3_game *game, struct vg3_ofunc_object *actor);
    void (*on_frame)(int frame); /* when the window shows a frame, from 0 */

    int hertz;      /* of the display; 0: it has no vertical sync */
    double seconds; /* on the clock */
    int frames, steps;
    SDL_Renderer *renderer;                  /* the window's, in `on_frame` */
    char out[OUTPUT_SIZE], err[OUTPUT_SIZE]; /* what `play` printed */
} fixture;

TCase *add_case(Suite *suite, const char *name);

struct vg3_game *new_game(void);
struct vg3_ofunc_object *add_actor(struct vg3_game *game, int x, int y, int pixels_a_step);

/* Runs VG3_game_main with the words of `arguments`, and returns the exit status. */
int play(const char *arguments);

void write_text(const char *path, const char *text);
void push_key(SDL_Scancode key, bool down);
void tap_key(SDL_Scancode key);
void push_click(int x, int y);

/* A virtual gamepad. Its triggers rest at SDL_JOYSTICK_AXIS_MIN. */
SDL_Joystick *plug_in(void);
void pull_out(SDL_Joystick *pad);

/* In `on_frame`: the colour of a pixel of the view, and how many have a colour. */
uint32_t shown(int x, int y);
int count_shown(uint32_t color);

void assert_error(int errnum, const char *part);
int count_of(const char *text, const char *part);

void add_binding_tests(Suite *suite);
void add_camera_tests(Suite *suite);
void add_command_tests(Suite *suite);
void add_drawing_tests(Suite *suite);
void add_ending_tests(Suite *suite);
void add_game_tests(Suite *suite);
void add_input_tests(Suite *suite);
void add_loop_tests(Suite *suite);
void add_music_tests(Suite *suite);
void add_menu_style_tests(Suite *suite);
void add_menu_tests(Suite *suite);
void add_room_tests(Suite *suite);
void add_sheet_tests(Suite *suite);
void add_setting_tests(Suite *suite);
void add_sound_tests(Suite *suite);
void add_sprite_tests(Suite *suite);
void add_text_tests(Suite *suite);
void add_stick_tests(Suite *suite);
void add_view_tests(Suite *suite);
void add_transparency_tests(Suite *suite);

#endif
