/* The title and victory screens. Each is a type in a level of its own, and opens a menu. */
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

/* Names the first control of each action, on the device that the player used last. */
static void draw_controls(struct vg3_game *game, int player, int y)
{
    static const char *const actions[] = {"up", "left", "down", "right", "fire", "flare"};
    const char *names[VGAG3_COUNT(actions)];
    for (size_t i = 0; i < VGAG3_COUNT(actions); i++) {
        names[i] = VG3_control_name(game, player, actions[i], VGAG3_ANY_DEVICE, 0);
    }
    VG3_draw_text(game, MIDDLE, y,
                  &(struct vg3_text){.color = player_color(player), .align = VGAG3_ALIGN_CENTRE},
                  "%d:  Fly %s/%s/%s/%s   Shoot %s   Flare %s", player + 1, names[0], names[1],
                  names[2], names[3], names[4], names[5]);
}

static void draw_big_sun(struct vg3_game *game, int x, int y, int scale)
{
    const struct vg3_rect sun = {x, y, 0, 0};
    draw_halo(game, sun, 130 * scale + wave(3 * ticks(game), 6), CREAM);
    VG3_draw_sprite(game, sun,
                    &(struct vg3_sprite){"sun-big-rays", 68, 68, .frames = 4, .scale = scale});
    VG3_draw_sprite(game, sun, &(struct vg3_sprite){"sun-big", .scale = scale});
}

static void show_menu(struct vg3_game *game, const char *name)
{
    if (!VG3_menu_of(game, VGAG3_ANY_PLAYER)) {
        VG3_menu_open(game, VGAG3_ANY_PLAYER, name);
    }
}

static void run_title(void *game, struct vg3_ofunc_object *self)
{
    (void)self;
    show_menu(game, "title");
}

static void draw_title(void *game, struct vg3_ofunc_object *self)
{
    (void)self;
    enum { S, U, N, Y, B, O };
    static const int letters[] = {S, U, N, N, Y, B, O, Y};
    draw_big_sun(game, 328, 60 + wave(4 * ticks(game) - 240, 4), 1);
    for (int i = 0; i < (int)VGAG3_COUNT(letters); i++) {
        const struct vg3_rect place = {96 + 35 * i + (i > 6 ? 44 : 0),
                                       62 + wave(4 * ticks(game) - 40 * i, 4), 0, 0};
        if (letters[i] != O) {
            VG3_draw_sprite(game, place, &(struct vg3_sprite){"logo", 32, 48, .frame = letters[i]});
        }
    }
    draw_centred_text(game, 106, 1, CREAM,
                      "The Eclipse has scattered the stars. Bring back the morning!");
    draw_band(game, 230, 30);
    draw_controls(game, 0, 234);
    draw_controls(game, 1, 246);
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
    } else {
        show_menu(game, "victory");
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
    }
}

static const struct vg3_ofunc_objfunc types[] = {
    {"title-screen", .f_run = run_title, .f_draw = draw_title, .drawlevel = VGAG3_DRAW_HUD},
    {"victory-screen", VGAG3_STATE(struct victory), .f_run = run_victory, .f_draw = draw_victory,
     .drawlevel = VGAG3_DRAW_HUD},
};

VGAG3_PLUGIN(screens, VGAG3_TYPES(types))
