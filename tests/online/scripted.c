/* Takes the place of VG3_game_main in an example, and has this machine's player act at random. */
#include <stdlib.h>
#include <vg3obj-host.h>

static void script(struct vg3_game *game)
{
    static unsigned int state;
    state = state * 1664525 + 1013904223 + (unsigned int)VG3_local_player(game);
    const struct vg3_action *actions = VG3_actions(game);
    unsigned int count = 0;
    while (actions[count].name) {
        count++;
    }
    if (count > 0 && state >> 30 == 0) {
        VG3_script_hold(game, 0, actions[(state >> 8) % count].name, (int)(state >> 29));
    }
    if (state >> 28 == 15) {
        VG3_script_choose(game, "");
    }
}

int scripted_main(const struct vg3_config *config, int argc, char **argv)
{
    struct vg3_config scripted = *config;
    scripted.f_script = script;
    return VG3_game_main(&scripted, argc, argv);
}
