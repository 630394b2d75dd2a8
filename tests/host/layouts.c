/* A game for layouts.sh. It hums at one level, and prints its step and some keys' names in each
 * frame. */
#include <stdio.h>
#include <vg3obj-host.h>

enum { RATE = 4000, SECONDS = 60 };

static const struct vg3_action actions[] = {{.name = "walk", .keys = {"W, A, 2, ', Space"}}, {0}};
static int steps;

static void count_step(struct vg3_game *game)
{
    static int16_t hum[RATE * SECONDS];
    if (steps++ == 0) {
        for (size_t i = 0; i < VGAG3_COUNT(hum); i++) {
            hum[i] = 8000;
        }
        VG3_sound_define(game, "hum", hum, VGAG3_COUNT(hum), RATE);
        VG3_sound(game, "hum", NULL);
    }
}

static void print_state(struct vg3_game *game)
{
    printf("%d", steps);
    const char *name;
    for (int i = 0; *(name = VG3_control_name(game, 0, "walk", VGAG3_KEYS, i)); i++) {
        printf(" %s", name);
    }
    printf("\n");
    fflush(stdout);
}

int main(int argc, char **argv)
{
    const struct vg3_config config = {.name = "layouts",
                                      .width = 64,
                                      .height = 64,
                                      .actions = actions,
                                      .f_script = count_step,
                                      .f_hud = print_state};
    return VG3_game_main(&config, argc, argv);
}
