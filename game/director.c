/* director: applies the rules of one level: who flies, lives, clearing it and game over.
 *
 * Score and lives are shared variables, so they outlast the level. The players share both. Lives
 * count the sunnyboys in flight too, so one who falls comes back only if there is a spare one. */
#include "sunnyboy.h"

#include <string.h>

enum { LIVES = 5, PARTNER_LIVES = 3, SHIELD_STEPS = 3 * SECOND, MUSIC_FADE = 3 * SECOND / 4 };

bool is_playing(const struct vg3_game *game, int player)
{
    if (is_online(game)) {
        return VG3_present(game, player) != 0;
    }
    return player == 0 || player < VG3_var(game->ofstruct, "players");
}

int count_players(const struct vg3_game *game)
{
    int count = 0;
    for (int player = 0; player < VGAG3_PLAYERS; player++) {
        count += is_playing(game, player);
    }
    return count;
}

/* One camera shows all who fly, and zooms out no further than to the whole level. */
static void aim_camera(struct vg3_game *game, const struct director *director)
{
    struct vg3_rect level = VG3_game_bounds(game);
    if (count_players(game) > 1 && (level.w > WIDTH || level.h > HEIGHT)) {
        level.y -=
            BAR_HEIGHT; /* zoomed out, the top wall no longer keeps them from under the bar */
        level.h += BAR_HEIGHT;
    }
    const int across = 1000 * WIDTH / (level.w > WIDTH ? level.w : WIDTH);
    const int down = 1000 * HEIGHT / (level.h > HEIGHT ? level.h : HEIGHT);
    const int zoom = across < down ? across : down;
    struct vg3_camera camera = {.dead_zone = {10, 8}, .smoothing = 8, .bounds = level};
    memcpy(camera.follow, director->heroes, sizeof director->heroes);
    if (count_players(game) > 1) {
        camera.min_zoom = zoom > 0 ? zoom : 1;
        camera.margin = 56;
    } else {
        camera.look_ahead = (struct vg3_point){56, 32};
    }
    VG3_camera(game, 0, &camera);
}

/* He appears with a shield, beside a partner if there is one, and otherwise at the start. */
static unsigned int spawn_hero(struct vg3_game *game, const struct director *director, int player)
{
    const struct vg3_property properties[] = {{"shield", .number = SHIELD_STEPS},
                                              {"player", .number = player}};
    struct vg3_hit partner = {.rect = director->start};
    const bool has_partner =
        VG3_query_nearest(game->qdtr, VG3_centre(director->start),
                          &(struct vg3_filter){.oid = "sunnyboy"}, &partner, 1) > 0;
    struct vg3_rect place = has_partner ? partner.rect : director->start;
    struct vg3_ofunc_object *hero =
        VG3_spawn(game, game->ofstruct,
                  &(struct vg3_spawn){"sunnyboy", place, .properties = properties,
                                      .property_count = VGAG3_COUNT(properties)});
    if (!hero) {
        return 0;
    }
    const struct vg3_point aside = {player % 2 ? 0 : 18, player == 3 ? -18 : player == 1 ? 18 : 0};
    struct vg3_hit wall;
    if (has_partner &&
        VG3_query_sweep(game->qdtr, place, aside,
                        &(struct vg3_filter){.categories = CATEGORY_SOLID}, &wall, 1) == 0) {
        VG3_place(hero, (struct vg3_rect){place.x + aside.x, place.y + aside.y, place.w, place.h});
    }
    return hero->instanceid;
}

/* Counts the fallen, and brings in or takes out each player's sunnyboy. Returns whether any of them
 * flies or is about to. */
static bool update_heroes(struct vg3_game *game, struct director *director)
{
    int flying = 0;
    bool waiting = false, changed = false;
    for (int player = 0; player < VGAG3_PLAYERS; player++) {
        struct vg3_ofunc_object *hero =
            VG3_ofunc_objlist_find_id(game->ofstruct, director->heroes[player]);
        if (hero && is_playing(game, player)) {
            flying++;
        } else if (director->heroes[player]) {
            if (hero) {
                VG3_free(game, hero);
            } else {
                VG3_var_add(game->ofstruct, "lives", -1);
            }
            director->heroes[player] = 0;
            director->waits[player] = SECOND;
        }
    }
    for (int player = 0; player < VGAG3_PLAYERS; player++) {
        if (director->waits[player] > 0) {
            director->waits[player]--;
            waiting = true;
        } else if (!director->heroes[player] && is_playing(game, player) &&
                   VG3_var(game->ofstruct, "lives") > flying) {
            director->heroes[player] = spawn_hero(game, director, player);
            flying++;
            changed = true;
        }
    }
    if (changed) {
        aim_camera(game, director);
    }
    return flying > 0 || waiting;
}

static int init(void *vgame, struct vg3_ofunc_object *self, const struct vg3_spawn *spawn)
{
    (void)spawn;
    struct vg3_game *game = vgame;
    struct vg3_ofunc *world = game->ofstruct;
    struct director *director = self->ostruct;
    unsigned int ids[VGAG3_PLAYERS];
    const int count =
        VG3_query_all(world, &(struct vg3_filter){.oid = "sunnyboy"}, ids, VGAG3_PLAYERS);
    for (int i = count < VGAG3_PLAYERS ? count : VGAG3_PLAYERS; i-- > 0;) { /* the oldest counts */
        director->heroes[(unsigned int)send_message(game, ids[i], ASK_PLAYER) % VGAG3_PLAYERS] =
            ids[i];
        director->start = VG3_rect_of(VG3_ofunc_objlist_find_id(world, ids[i]));
    }
    if (VG3_property(VG3_game_info(game), "players")) {
        VG3_var_set(world, "players", VG3_property_int(VG3_game_info(game), "players", 1));
    }
    const int players = count_players(game);
    if (VG3_var(world, "lives") <= 0) {
        VG3_var_set(world, "lives", LIVES + PARTNER_LIVES * (players - 1));
        VG3_var_set(world, "score", 0);
    } else if (VG3_var(world, "lives") < players) {
        VG3_var_set(world, "lives", players);
    }
    update_heroes(game, director);
    aim_camera(game, director);
    return VG3_var_set(world, "cleared", 0);
}

static void enter(struct vg3_game *game, struct director *director, enum phase phase)
{
    director->phase = (int32_t)phase;
    director->clock = 0;
    play_priority_sound(game, phase == CLEARED ? "clear" : "over");
}

/* When one has gone through the gate, the others follow. */
static void clear(struct vg3_game *game, struct director *director)
{
    for (int player = 0; player < VGAG3_PLAYERS; player++) {
        struct vg3_ofunc_object *hero =
            VG3_ofunc_objlist_find_id(game->ofstruct, director->heroes[player]);
        if (hero) {
            VG3_particles(game, VG3_rect_of(hero),
                          &(struct vg3_burst){60, WHITE, player_color(player), .speed = 4000});
            VG3_free(game, hero);
        }
    }
    VG3_var_add(game->ofstruct, "score", time_bonus(director));
    enter(game, director, CLEARED);
}

static void run(void *vgame, struct vg3_ofunc_object *self)
{
    struct vg3_game *game = vgame;
    struct director *director = self->ostruct;
    if (director->phase == PLAYING) {
        director->played += director->played < BONUS_SECONDS * SECOND;
        if (VG3_var(game->ofstruct, "cleared")) {
            clear(game, director);
        } else if (!update_heroes(game, director)) {
            enter(game, director, GAME_OVER);
        }
    } else if (director->phase == CLEARED && ++director->clock == CHEER_STEPS) {
        VG3_game_goto(game, level_text(game, "next", "levels/victory.level"));
        if (level_text(game, "next", NULL)) {
            save_progress(game);
        }
    } else if (director->phase == GAME_OVER && !VG3_menu_of(game, VGAG3_ANY_PLAYER)) {
        VG3_menu_open(game, VGAG3_ANY_PLAYER, "game over");
    }
    VG3_music_with(game, director->phase == PLAYING ? level_text(game, "music", NULL) : NULL,
                   &(struct vg3_music){.fade = MUSIC_FADE});
    VG3_best_offer(game, VG3_var(game->ofstruct, "score"));
}

/* Version 0 had one hero, and a phase of its own for his fall. */
static int upgrade(void *state, const void *old_state, size_t old_size, unsigned int old_version)
{
    struct {
        int32_t phase, clock, played;
        uint32_t hero;
        struct vg3_rect start;
    } old;
    if (old_version != 0 || old_size != sizeof old) {
        return -1;
    }
    memcpy(&old, old_state, sizeof old);
    const bool has_fallen = old.phase == 1;
    *(struct director *)state = (struct director){
        has_fallen ? PLAYING : old.phase,      old.clock, old.played, {has_fallen ? 0 : old.hero},
        {has_fallen ? SECOND - old.clock : 0}, old.start};
    return 0;
}

static const struct vg3_ofunc_objfunc types[] = {{
    "director",
    VGAG3_STATE(struct director),
    .state_version = 1,
    .f_upgrade = upgrade,
    .f_init = init,
    .f_run = run,
    .f_draw = draw_hud,
    .drawlevel = VGAG3_DRAW_HUD,
}};

VGAG3_PLUGIN(director, VGAG3_TYPES(types))
