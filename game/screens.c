/* The title, pause and victory screens. The first and the last are types, each in its own level. */
#include "sunnyboy.h"

#include <inttypes.h>

enum { SUNRISE_STEPS = 3 * SECOND };

VGAG3_STRUCT(victory, (int32_t, clock));

void draw_centred_text(struct vg3_game *game, int y, int scale, uint32_t color, const char *text)
{
    const struct vg3_text style = {.color = color, INK, scale, VGAG3_ALIGN_CENTRE};
    VG3_draw_text(game, MIDDLE, y, &style, "%s", text);
}

void draw_band(struct vg3_game *game, int y, int height)
{
    VG3_draw_box(game, (struct vg3_rect){0, y, WIDTH, height}, VG3_fade(INK, 4, 5));
    VG3_draw_outline(game, (struct vg3_rect){-1, y, WIDTH + 2, height}, VG3_fade(VIOLET, 1, 2));
}

static void draw_controls(struct vg3_game *game, int y)
{
    const struct vg3_text what = {.color = YELLOW, .align = VGAG3_ALIGN_RIGHT};
    const struct vg3_text how = {.color = GREY};
    VG3_draw_text(game, 92, y, &what, "Fly\nShoot\nFlare\nRewind");
    VG3_draw_text(game, 102, y, &how,
                  "Arrows or WASD\nSpace, or the left button\nC, or the right button\nBackspace");
    VG3_draw_text(game, 362, y, &what, "Pause\nMute\nFull screen\nQuit");
    VG3_draw_text(game, 372, y, &how, "P\nM\nF11\nEsc");
}

void draw_pause(struct vg3_game *game)
{
    draw_band(game, 84, 102);
    draw_centred_text(game, 94, 3, YELLOW, "PAUSE");
    draw_controls(game, 134);
}

static void draw_big_sun(struct vg3_game *game, int x, int y, int scale)
{
    const struct vg3_rect sun = {x, y, 0, 0};
    draw_halo(game, sun, 130 * scale + wave(3 * ticks(game), 6), CREAM);
    VG3_draw_sprite(game, sun,
                    &(struct vg3_sprite){"sun-big-rays", 68, 68, .frames = 4, .scale = scale});
    VG3_draw_sprite(game, sun, &(struct vg3_sprite){"sun-big", .scale = scale});
}

static bool go_on(const struct vg3_game *game)
{
    return VG3_pressed(game, 0, "start") || VG3_pressed(game, 0, "fire") ||
           VG3_pressed(game, 0, "click");
}

static void run_title(void *vgame, struct vg3_ofunc_object *self)
{
    (void)self;
    struct vg3_game *game = vgame;
    if (go_on(game)) {
        play_priority_sound(game, "power");
        /* With no lives left, the director starts a new game. */
        VG3_var_set(game->ofstruct, "lives", 0);
        VG3_game_goto(game, "levels/1-dusk.level");
    }
}

static void draw_title(void *game, struct vg3_ofunc_object *self)
{
    (void)self;
    enum { S, U, N, Y, B, O };
    static const int letters[] = {S, U, N, N, Y, B, O, Y};
    draw_big_sun(game, 328, 72 + wave(4 * ticks(game) - 240, 4), 1);
    for (int i = 0; i < (int)VGAG3_COUNT(letters); i++) {
        const struct vg3_rect place = {96 + 35 * i + (i > 6 ? 44 : 0),
                                       74 + wave(4 * ticks(game) - 40 * i, 4), 0, 0};
        if (letters[i] != O) {
            VG3_draw_sprite(game, place, &(struct vg3_sprite){"logo", 32, 48, .frame = letters[i]});
        }
    }
    draw_centred_text(game, 120, 1, WHITE,
                      "The Eclipse has scattered the stars. Bring back the morning!");
    draw_centred_text(game, 154, 2, ticks(game) % SECOND < 40 ? CREAM : ORANGE, "PRESS ENTER");
    draw_band(game, 200, 54);
    draw_controls(game, 207);
    VG3_draw_text(game, WIDTH - 76, 6, &(struct vg3_text){.color = VIOLET, .shadow = INK},
                  "BEST %06" PRId64, VG3_best(game));
}

static void run_victory(void *game, struct vg3_ofunc_object *self)
{
    static const uint32_t colors[] = {YELLOW, PINK, CYAN, GREEN, ORANGE};
    struct victory *victory = self->ostruct;
    const int rocket = ticks(game) / 20;
    if (victory->clock < SUNRISE_STEPS) {
        victory->clock++;
    } else if (go_on(game)) {
        VG3_game_goto(game, "levels/title.level");
    }
    if (ticks(game) % 20 == 0) {
        VG3_particles(
            game, (struct vg3_rect){rocket * 173 % WIDTH, 20 + rocket * 47 % 120, 1, 1},
            &(struct vg3_burst){90, WHITE, colors[rocket % 5], 3000, .gravity = 20, .steps = 90});
    }
}

static void draw_victory(void *vgame, struct vg3_ofunc_object *self)
{
    struct vg3_game *game = vgame;
    const struct victory *victory = self->ostruct;
    const int64_t score = VG3_var(game->ofstruct, "score");
    draw_big_sun(game, MIDDLE, 340 - wave(90 * victory->clock / SUNRISE_STEPS, 210), 2);
    draw_centred_text(game, 22, 3, WHITE, "GOOD MORNING!");
    if (victory->clock == SUNRISE_STEPS) {
        draw_band(game, 210, 44);
        VG3_draw_text(game, MIDDLE, 215,
                      &(struct vg3_text){
                          .color = YELLOW, .shadow = INK, .scale = 2, .align = VGAG3_ALIGN_CENTRE},
                      "%s %" PRId64, score >= VG3_best(game) ? "BEST SCORE" : "SCORE", score);
        draw_centred_text(game, 238, 1, GREY, "Press Enter");
    }
}

static const struct vg3_ofunc_objfunc types[] = {
    {"title-screen", .f_run = run_title, .f_draw = draw_title, .drawlevel = VGAG3_DRAW_HUD},
    {"victory-screen", VGAG3_STATE(struct victory), .f_run = run_victory, .f_draw = draw_victory,
     .drawlevel = VGAG3_DRAW_HUD},
};

VGAG3_PLUGIN(screens, VGAG3_TYPES(types))
