/* A game on the host: its own actions, two levels, drawing, a sound and the best score. At step 30
 * it prints some pixels of a frame. */
#include "dump.h"

#include <vg3obj-host.h>

enum { WIDTH = 64, HEIGHT = 48 };

static const struct vg3_action actions[] = {
    {"back", {"Left", "A"}, "dpleft, -leftx"},
    {"forth", {"Right, Mouse Left", "D"}, "dpright, +leftx"},
    {0},
};

static void run_runner(void *game, struct vg3_ofunc_object *self)
{
    struct vg3_motion *motion = self->ostruct;
    motion->vx = 1500 * VG3_axis(game, VGAG3_ANY_PLAYER, "back", "forth");
    VG3_move(game, self, motion);
}

static void draw_runner(void *game, struct vg3_ofunc_object *self)
{
    VG3_draw_sprite(game, VG3_rect_of(self),
                    &(struct vg3_sprite){"runner", 1, 1, 1, .fit = VGAG3_STRETCHED});
}

static void draw_exit(void *game, struct vg3_ofunc_object *self)
{
    VG3_draw_box(game, VG3_rect_of(self), 0x00ff00);
}

static void leave(void *vgame, const struct vg3_event *event, void *context)
{
    (void)event;
    struct vg3_game *game = vgame;
    VG3_var_add(game->ofstruct, "score", 25);
    VG3_best_offer(game, VG3_var(game->ofstruct, "score"));
    VG3_sound(game, "beep", &(struct vg3_sound){{0, 0, 4, 4}, 1, 50});
    VG3_game_goto(game, VG3_property_text(VG3_game_info(game), "next", context));
}

static const struct vg3_ofunc_objfunc types[] = {
    {"runner", .state_size = sizeof(struct vg3_motion), .width = 8, .height = 8,
     .f_run = run_runner, .f_draw = draw_runner},
    {"exit", .f_draw = draw_exit},
};
VGAG3_PLUGIN(rooms, VGAG3_TYPES(types))

static int setup(struct vg3_game *game)
{
    static const uint32_t pixels[] = {0xff0000ff, 0xffff8000};
    static const int16_t samples[] = {0, 9000, 0, -9000};
    const struct vg3_subscription exits = {"runner", "exit", VGAG3_EVENT_ENTER, leave};
    return VG3_picture_define(game, "runner", 2, 1, pixels) < 0 ||
                   VG3_sound_define(game, "beep", samples, 4, 8000) < 0 ||
                   VG3_subscribe(game->ofstruct, &exits) < 0
               ? -1
               : 0;
}

static int start(struct vg3_game *game)
{
    const struct vg3_rect bounds = VG3_game_bounds(game);
    printf("%s starts '%s', %d by %d\n", (const char *)game->context, VG3_game_level(game),
           bounds.w, bounds.h);
    dump_instances(game->ofstruct, NULL);
    dump_variables(game->ofstruct, (const char *[]){"score", NULL});
    return VG3_camera_follow(game, NULL);
}

static void hud(struct vg3_game *game)
{
    VG3_draw_outline(game, (struct vg3_rect){0, 0, WIDTH, HEIGHT}, 0xffffff);
    VG3_draw_text(game, 4, 34, NULL, "%" PRId64, VG3_best(game));
}

static void script(struct vg3_game *game)
{
    static uint32_t pixels[HEIGHT][WIDTH];
    const uint64_t step = VG3_step_count(game->ofstruct);
    VG3_script_hold(game, 1, "forth", step < 25 || step > 30);
    if (step == 30 && VG3_game_draw(game, pixels[0]) == 0) {
        for (int x = 0; x < WIDTH; x += 8) {
            printf("%06" PRIx32 " ", pixels[20][x] & 0xffffff);
        }
        printf("best=%" PRId64 "\n", VG3_best(game));
    }
    if (VG3_var(game->ofstruct, "score") == 75) {
        VG3_game_quit(game);
    }
}

int main(int argc, char **argv)
{
    vg3_pluginfunc *const plugins[] = {vg3_plugin_rooms, NULL};
    const struct vg3_config config = {.name = "rooms",
                                      .width = WIDTH,
                                      .height = HEIGHT,
                                      .plugins = plugins,
                                      .actions = actions,
                                      .level = "first",
                                      .context = "rooms",
                                      .f_setup = setup,
                                      .f_start = start,
                                      .f_script = script,
                                      .f_hud = hud};
    return VG3_game_main(&config, argc, argv);
}
