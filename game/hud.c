/* What is drawn over a level: the bar at the top, the way to the next goal, and notices. */
#include "sunnyboy.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { FADE_STEPS = 20, HINT_STEPS = 7 * SECOND, METERS_X = 84, METERS_WIDTH = 108 };

static bool is_out(const struct vg3_game *game, const struct director *director, int player)
{
    return is_playing(game, player) && !director->heroes[player] && director->waits[player] == 0;
}

static void draw_counter(struct vg3_game *game, int x, struct vg3_sprite icon, int64_t count)
{
    VG3_draw_sprite(game, (struct vg3_rect){x, 0, 13, 13}, &icon);
    VG3_draw_text(game, x + 16, 2, NULL, "%" PRId64, count);
}

/* Draws how far each player's flare has charged. */
static void draw_meters(struct vg3_game *game, const struct director *director)
{
    const int players = count_players(game), width = players > 1 ? METERS_WIDTH / players : 81;
    for (int player = 0, x = METERS_X; player < VGAG3_PLAYERS; player++) {
        if (!is_playing(game, player)) {
            continue;
        }
        const int charge = send_message(game, director->heroes[player], ASK_CHARGE);
        const uint32_t color = VG3_fade(player_color(player), charge == FULL_CHARGE ? 2 : 1, 2);
        const struct vg3_text style = {.color = player_color(player)};
        const int left = x + (players > 1 ? 8 : 33), length = x + width - 4 - left;
        if (players > 1) {
            VG3_draw_text(game, x, 2, &style, "%d", player + 1);
        } else {
            VG3_draw_text(game, x, 2, &style, "FLARE");
        }
        if (is_out(game, director, player)) {
            VG3_draw_text(game, left, 2, &(struct vg3_text){.color = PINK}, "OUT");
        } else {
            VG3_draw_outline(game, (struct vg3_rect){left, 3, length, 7}, color);
            VG3_draw_box(game,
                         (struct vg3_rect){left + 2, 5, charge * (length - 4) / FULL_CHARGE, 3},
                         color);
        }
        x += width;
    }
}

static void draw_bar(struct vg3_game *game, const struct director *director)
{
    VG3_draw_box(game, (struct vg3_rect){0, 0, WIDTH, BAR_HEIGHT}, INK);
    draw_counter(game, 4, (struct vg3_sprite){.picture = "heart"},
                 VG3_var(game->ofstruct, "lives"));
    draw_counter(game, 42, (struct vg3_sprite){"star", 13, .height = 13}, goals_left(game));
    draw_meters(game, director);
    draw_centred_text(game, 2, 1, GREY, level_text(game, "title", ""));
    VG3_draw_text(game, WIDTH - 152, 2, &(struct vg3_text){.color = VIOLET}, "BEST %06" PRId64,
                  VG3_best(game));
    VG3_draw_text(game, WIDTH - 76, 2, &(struct vg3_text){.color = YELLOW}, "SCORE %06" PRId64,
                  VG3_var(game->ofstruct, "score"));
}

/* Points from a sunnyboy to the nearest goal, or else to the gate, if none is in view. */
static void draw_compass(struct vg3_game *game, struct vg3_rect hero, uint32_t color)
{
    const struct vg3_point corner = VG3_to_world(game, 0, (struct vg3_point){0, 0});
    const struct vg3_point end = VG3_to_world(game, 0, (struct vg3_point){WIDTH, HEIGHT});
    const struct vg3_rect view = {corner.x, corner.y, end.x - corner.x, end.y - corner.y};
    const struct vg3_point centre = VG3_to_screen(game, 0, VG3_centre(hero));
    const struct vg3_filter wanted = goals_left(game) > 0
                                         ? (struct vg3_filter){.categories = CATEGORY_GOAL}
                                         : (struct vg3_filter){.oid = "gate"};
    struct vg3_hit goal;
    if (VG3_query_rect(game->qdtr, view, &wanted, NULL, 0) == 0 &&
        VG3_query_nearest(game->qdtr, VG3_centre(hero), &wanted, &goal, 1) == 1) {
        for (int dot = 0; dot < 3; dot++) {
            struct vg3_motion offset = {0};
            VG3_aim_at(&offset, hero, goal.rect, 30 + 7 * dot + wave(8 * ticks(game), 2));
            const struct vg3_rect place = {centre.x + offset.vx, centre.y + offset.vy, 0, 0};
            VG3_draw_disc(game, around(place, 6 - 2 * dot), color);
        }
    }
}

static void draw_footer(struct vg3_game *game, uint32_t color, const char *text)
{
    draw_band(game, HEIGHT - 15, 15);
    draw_centred_text(game, HEIGHT - 12, 1, color, text);
}

/* The first "{fire}" or "{flare}" shows as the first player's control. */
static void draw_hint(struct vg3_game *game, const char *hint)
{
    const char *fire = strstr(hint, "{fire}"), *mark = fire ? fire : strstr(hint, "{flare}");
    char text[256];
    if (mark) {
        snprintf(text, sizeof text, "%.*s%s%s", (int)(mark - hint), hint,
                 VG3_control_name(game, 0, fire ? "fire" : "flare", VGAG3_ANY_DEVICE, 0),
                 mark + strcspn(mark, "}") + 1);
    }
    draw_footer(game, CREAM, mark ? text : hint);
}

void draw_hud(void *vgame, struct vg3_ofunc_object *self)
{
    struct vg3_game *game = vgame;
    const struct director *director = self->ostruct;
    const char *hint = level_text(game, "hint", NULL);
    int dark = FADE_STEPS - director->played, out = -1;
    draw_bar(game, director);
    for (int player = 0; player < VGAG3_PLAYERS; player++) {
        const struct vg3_ofunc_object *hero =
            VG3_ofunc_objlist_find_id(game->ofstruct, director->heroes[player]);
        if (hero) {
            draw_compass(game, VG3_rect_of(hero), player_color(player));
        }
        out = is_out(game, director, player) ? player : out;
    }
    if (director->phase == CLEARED) {
        draw_band(game, 100, 66);
        draw_centred_text(game, 110, 3, YELLOW, "WELL SHONE!");
        VG3_draw_text(game, MIDDLE, 146, &(struct vg3_text){.align = VGAG3_ALIGN_CENTRE},
                      "Time bonus %d", time_bonus(director));
        dark = director->clock + FADE_STEPS - CHEER_STEPS;
    } else if (director->phase == GAME_OVER) {
        return;
    } else if (out >= 0 && VG3_var(game->ofstruct, "lives") > 0) {
        draw_footer(game, player_color(out), "A heart or the gate brings back a sun that is out.");
    } else if (hint && director->played < HINT_STEPS) {
        draw_hint(game, hint);
    }
    if (dark > 0) {
        VG3_draw_box(game, (struct vg3_rect){0, 0, WIDTH, HEIGHT}, VG3_fade(INK, dark, FADE_STEPS));
    }
}
