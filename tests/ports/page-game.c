/* A game for page.mjs, which prints what happens to it. All of its config is on main's stack. */
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <vg3obj-host.h>

enum { WIDTH = 160, HEIGHT = 90, TONE_SAMPLES = 100 };

static int nested, most_nested;
static bool is_refused;
static int volume; /* only drawing may read that setting */

static void walk_into_wall(struct vg3_game *game)
{
    struct vg3_ofunc_object *ball = VG3_game_spawn(game, "ball", 0, 0);
    if (!ball || VG3_walk(game, ball,
                          &(struct vg3_motion){.vx = 100 * VGAG3_PIXEL, .vy = VGAG3_PIXEL}) < 0) {
        is_refused |= VG3_errmsg(NULL, 0) == ELOOP;
    }
}

static int hit_wall(void *vgame, struct vg3_ofunc_object *ball, struct vg3_ofunc_object *wall,
                    struct vg3_coll_ret *hit)
{
    (void)ball;
    (void)wall;
    (void)hit;
    if (nested < most_nested) {
        nested++;
        walk_into_wall(vgame);
    }
    return VGAG3_COLL_RETURN_FULLSTOP;
}

static void report(struct vg3_game *game)
{
    printf("%s: step=%" PRIu64 " best=%" PRId64 " volume=%d slots=", (const char *)game->context,
           VG3_step_count(game->ofstruct), VG3_best(game), volume);
    for (int i = 0; VG3_slot_at(game, i); i++) {
        printf("%s", VG3_slot_at(game, i)->name);
    }
    puts(".");
}

static void obey(void *vgame)
{
    struct vg3_game *game = vgame;
    VG3_sound(game, "tone", &(struct vg3_sound){.loop = 1});
    if (VG3_pressed(game, 0, "report")) {
        report(game);
    } else if (VG3_pressed(game, 0, "save a") || VG3_pressed(game, 0, "save b")) {
        VG3_slot_save(game, VG3_pressed(game, 0, "save a") ? "a" : "b");
    } else if (VG3_pressed(game, 0, "delete a")) {
        VG3_slot_delete(game, "a");
    } else if (VG3_pressed(game, 0, "score")) {
        VG3_best_offer(game, 77);
    } else if (VG3_pressed(game, 0, "click")) {
        printf("click: %d %d\n", VG3_pointer(game).x, VG3_pointer(game).y);
    } else if (VG3_pressed(game, 0, "nest") || VG3_pressed(game, 0, "run away")) {
        most_nested = VG3_pressed(game, 0, "nest") ? 300 : INT_MAX;
        nested = is_refused = 0;
        walk_into_wall(game);
        printf("nested: %d%s\n", nested, is_refused ? " and refused" : "");
    } else if (VG3_pressed(game, 0, "crash")) {
        abort();
    }
}

static void draw_stripes(struct vg3_game *game)
{
    volume = VG3_setting(game, "volume");
    for (int x = 0; x < WIDTH; x++) {
        VG3_draw_box(game, (struct vg3_rect){x, 0, 1, HEIGHT}, x % 2 ? 0x0000ff : 0xff0000);
    }
}

static const struct vg3_ofunc_objfunc types[] = {
    {.oid = "ball", .state_size = 1, .width = 8, .height = 8, .drawlevel = VGAG3_HIDDEN},
    {.oid = "wall", .state_size = 1, .width = 8, .height = 80, .drawlevel = VGAG3_HIDDEN},
    {.oid = "keys", .f_manage = obey},
};
static const struct vg3_ofunc_objobjfunc pairs[] = {
    {.oid1 = "ball", .oid2 = "wall", .f_collision = hit_wall}};

VGAG3_PLUGIN(page, VGAG3_TYPES(types), VGAG3_PAIRS(pairs))

static int start(struct vg3_game *game)
{
    int16_t tone[TONE_SAMPLES];
    for (int i = 0; i < TONE_SAMPLES; i++) {
        tone[i] = i < TONE_SAMPLES / 2 ? 8000 : -8000;
    }
    return VG3_game_spawn(game, "wall", 40, -20)
               ? VG3_sound_define(game, "tone", tone, TONE_SAMPLES, 44100)
               : -1;
}

int main(int argc, char **argv)
{
    char name[] = "page";
    char word[] = "report";
    vg3_pluginfunc *const plugins[] = {vg3_plugin_page, NULL};
    const struct vg3_action actions[] = {
        {.name = word, .keys = {"Space"}}, {.name = "save a", .keys = {"A"}},
        {.name = "save b", .keys = {"B"}}, {.name = "delete a", .keys = {"D"}},
        {.name = "score", .keys = {"S"}},  {.name = "click", .keys = {"Mouse Left"}},
        {.name = "nest", .keys = {"N"}},   {.name = "run away", .keys = {"R"}},
        {.name = "crash", .keys = {"C"}},  {0},
    };
    const struct vg3_config config = {.name = name,
                                      .width = WIDTH,
                                      .height = HEIGHT,
                                      .plugins = plugins,
                                      .actions = actions,
                                      .context = word,
                                      .f_start = start,
                                      .f_backdrop = draw_stripes};
    return VG3_game_main(&config, argc, argv);
}
