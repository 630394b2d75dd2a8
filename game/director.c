/* director: applies the rules of one level (lives, clearing it, game over), and draws the bar at
 * the top. Score and lives are shared variables, so they outlast the level. */
#include "sunnyboy.h"

#include <inttypes.h>

enum { LIVES = 5, SHIELD_STEPS = 3 * SECOND, BONUS_SECONDS = 120, CONTINUE_SECONDS = 10 };
enum { FADE_STEPS = 20, BANNER_STEPS = 7 * SECOND, CHEER_STEPS = 5 * SECOND / 2 };
enum phase { PLAYING, FALLEN, CLEARED, GAME_OVER };

VGAG3_STRUCT(director,
             (int32_t, phase, clock), /* steps in this phase */
             (int32_t, played), /* steps in this level */
             (uint32_t, hero),
             (struct vg3_rect, start));

static const char *setting(const struct vg3_game *game, const char *name, const char *fallback)
{
    return VG3_property_text(VG3_game_info(game), name, fallback);
}

static int init(void *vgame, struct vg3_ofunc_object *self, const struct vg3_spawn *spawn)
{
    (void)spawn;
    struct vg3_ofunc *world = ((struct vg3_game *)vgame)->ofstruct;
    struct director *director = self->ostruct;
    VG3_query_all(world, &(struct vg3_filter){.oid = "sunnyboy"}, &director->hero, 1);
    director->start = VG3_rect_of(VG3_ofunc_objlist_find_id(world, director->hero));
    if (VG3_var(world, "lives") <= 0) {
        VG3_var_set(world, "lives", LIVES);
        VG3_var_set(world, "score", 0);
    }
    return VG3_var_set(world, "cleared", 0);
}

static void enter(struct director *director, enum phase phase)
{
    director->phase = (int32_t)phase;
    director->clock = 0;
}

static int time_bonus(const struct director *director)
{
    return 10 * (BONUS_SECONDS - director->played / SECOND);
}

static void watch(struct vg3_game *game, struct director *director)
{
    director->played += director->played < BONUS_SECONDS * SECOND;
    if (VG3_var(game->ofstruct, "cleared")) {
        VG3_var_add(game->ofstruct, "score", time_bonus(director));
        play_priority_sound(game, "clear");
        enter(director, CLEARED);
    } else if (!VG3_ofunc_objlist_find_id(game->ofstruct, director->hero)) {
        VG3_var_add(game->ofstruct, "lives", -1);
        enter(director, FALLEN);
    }
}

static void revive(struct vg3_game *game, struct director *director)
{
    if (VG3_var(game->ofstruct, "lives") <= 0) {
        play_priority_sound(game, "over");
        enter(director, GAME_OVER);
        return;
    }
    const struct vg3_property shield = {"shield", .number = SHIELD_STEPS};
    const struct vg3_ofunc_object *hero =
        VG3_spawn(game, game->ofstruct,
                  &(struct vg3_spawn){"sunnyboy", director->start, .properties = &shield,
                                      .property_count = 1});
    if (hero) {
        director->hero = hero->instanceid;
        enter(director, PLAYING);
    }
}

static void run(void *vgame, struct vg3_ofunc_object *self)
{
    struct vg3_game *game = vgame;
    struct director *director = self->ostruct;
    director->clock += director->phase != PLAYING;
    if (director->phase == PLAYING) {
        watch(game, director);
    } else if (director->phase == FALLEN && director->clock >= SECOND) {
        revive(game, director);
    } else if (director->phase == CLEARED && director->clock == CHEER_STEPS) {
        VG3_game_goto(game, setting(game, "next", "levels/victory.level"));
    } else if (director->phase == GAME_OVER && director->clock == CONTINUE_SECONDS * SECOND) {
        VG3_game_goto(game, "levels/title.level");
    } else if (director->phase == GAME_OVER && VG3_pressed(game, 0, "start")) {
        VG3_game_goto(game, NULL);
    }
    const bool silent = director->phase == CLEARED || director->phase == GAME_OVER;
    VG3_music(game, silent ? NULL : setting(game, "music", NULL));
    VG3_best_offer(game, VG3_var(game->ofstruct, "score"));
}

static void draw_counter(struct vg3_game *game, int x, struct vg3_sprite icon, int64_t count)
{
    VG3_draw_sprite(game, (struct vg3_rect){x, 0, 13, 13}, &icon);
    VG3_draw_text(game, x + 16, 2, NULL, "%" PRId64, count);
}

static void draw_bar(struct vg3_game *game, const struct director *director)
{
    const int charge = send_message(game, director->hero, ASK_CHARGE);
    const uint32_t flare = charge == FULL_CHARGE ? YELLOW : VIOLET;
    VG3_draw_box(game, (struct vg3_rect){0, 0, WIDTH, 13}, INK);
    draw_counter(game, 4, (struct vg3_sprite){.picture = "heart"},
                 VG3_var(game->ofstruct, "lives"));
    draw_counter(game, 42, (struct vg3_sprite){"star", 13, .height = 13}, goals_left(game));
    VG3_draw_text(game, 86, 2, &(struct vg3_text){.color = flare}, "FLARE");
    VG3_draw_outline(game, (struct vg3_rect){119, 3, 44, 7}, flare);
    VG3_draw_box(game, (struct vg3_rect){121, 5, charge * 40 / FULL_CHARGE, 3}, flare);
    draw_centred_text(game, 2, 1, GREY, setting(game, "title", ""));
    VG3_draw_text(game, WIDTH - 152, 2, &(struct vg3_text){.color = VIOLET}, "BEST %06" PRId64,
                  VG3_best(game));
    VG3_draw_text(game, WIDTH - 76, 2, &(struct vg3_text){.color = YELLOW}, "SCORE %06" PRId64,
                  VG3_var(game->ofstruct, "score"));
}

/* Points from sunnyboy to the nearest goal, or else to the gate, if that is out of view. */
static void draw_compass(struct vg3_game *game, struct vg3_rect hero)
{
    const struct vg3_rect view = VG3_view(game);
    const struct vg3_filter wanted = goals_left(game) > 0
                                         ? (struct vg3_filter){.categories = CATEGORY_GOAL}
                                         : (struct vg3_filter){.oid = "gate"};
    struct vg3_hit goal;
    if (VG3_query_rect(game->qdtr, view, &wanted, NULL, 0) == 0 &&
        VG3_query_nearest(game->qdtr, centre_of(hero), &wanted, &goal, 1) == 1) {
        for (int dot = 0; dot < 3; dot++) {
            struct vg3_motion offset = {0};
            VG3_aim_at(&offset, hero, goal.rect, 30 + 7 * dot + wave(8 * ticks(game), 2));
            const struct vg3_rect place = {hero.x - view.x + offset.vx, hero.y - view.y + offset.vy,
                                           hero.w, hero.h};
            VG3_draw_disc(game, around(place, 6 - 2 * dot), CREAM);
        }
    }
}

static void draw_notice(struct vg3_game *game, uint32_t color, const char *headline,
                        const char *format, int number)
{
    draw_band(game, 100, 66);
    draw_centred_text(game, 110, 3, color, headline);
    VG3_draw_text(game, MIDDLE, 146, &(struct vg3_text){.align = VGAG3_ALIGN_CENTRE}, format,
                  number);
}

static void draw(void *vgame, struct vg3_ofunc_object *self)
{
    struct vg3_game *game = vgame;
    const struct director *director = self->ostruct;
    const struct vg3_ofunc_object *hero = VG3_ofunc_objlist_find_id(game->ofstruct, director->hero);
    const char *hint = setting(game, "hint", NULL);
    int dark = FADE_STEPS - director->played;
    draw_bar(game, director);
    if (hero) {
        draw_compass(game, VG3_rect_of(hero));
    }
    if (director->phase == CLEARED) {
        draw_notice(game, YELLOW, "WELL SHONE!", "Time bonus %d", time_bonus(director));
        dark = director->clock + FADE_STEPS - CHEER_STEPS;
    } else if (director->phase == GAME_OVER) {
        draw_notice(game, PINK, "GAME OVER", "Press Enter to try this level again ... %d",
                    CONTINUE_SECONDS - director->clock / SECOND);
    } else if (hint && director->played < BANNER_STEPS) {
        draw_band(game, HEIGHT - 15, 15);
        draw_centred_text(game, HEIGHT - 12, 1, CREAM, hint);
    }
    if (dark > 0 && director->phase != GAME_OVER) {
        VG3_draw_box(game, (struct vg3_rect){0, 0, WIDTH, HEIGHT}, VG3_fade(INK, dark, FADE_STEPS));
    }
}

static const struct vg3_ofunc_objfunc types[] = {{
    "director",
    VGAG3_STATE(struct director),
    .f_init = init,
    .f_run = run,
    .f_draw = draw,
    .drawlevel = VGAG3_DRAW_HUD,
}};

VGAG3_PLUGIN(director, VGAG3_TYPES(types))
