/* What the game is made of: its plug-ins, its controls and its first level. */
#include "sunnyboy.h"

#include <string.h>

// clang-format off
#define EACH_PLUGIN(X)                                                                             \
    X(sunnyboy) X(wall) X(shot) X(sunnyboy_wall) X(sunnyboy_shot) X(shot_wall)                     \
    X(brick) X(slider) X(bumper) X(pickup) X(gate) X(flare) X(points) X(sky)                       \
    X(cloud) X(bat) X(roost) X(ram) X(moon) X(frost) X(eclipse) X(director) X(screens)
// clang-format on
#define DECLARE(NAME) VGAG3_DECLARE_PLUGIN(NAME);
#define TABLE(NAME) vg3_plugin_##NAME(),
EACH_PLUGIN(DECLARE)

static const struct vg3_action actions[] = {
    {"left", {"Left, A"}, "dpleft, -leftx"},
    {"right", {"Right, D"}, "dpright, +leftx"},
    {"up", {"Up, W"}, "dpup, -lefty"},
    {"down", {"Down, S"}, "dpdown, +lefty"},
    {"fire", {"Space, X"}, "a"},
    {"flare", {"C, Left Shift, Mouse Right"}, "b, x"},
    {"click", {"Mouse Left"}, NULL},
    {"start", {"Return"}, "a"},
    {0},
};

/* Any level with a sunnyboy in it is played by the game's rules. */
static int start(struct vg3_game *game)
{
    if (VG3_query_all(game->ofstruct, &(struct vg3_filter){.oid = "sunnyboy"}, NULL, 0) == 0) {
        return 0;
    }
    return VG3_game_spawn(game, "director", 0, 0) ? 0 : -1;
}

struct vg3_config sunnyboy_config(void)
{
    const struct vg3_plugin *const tables[] = {EACH_PLUGIN(TABLE) NULL};
    static const struct vg3_plugin *plugins[VGAG3_COUNT(tables)];
    memcpy(plugins, tables, sizeof plugins);
    return (struct vg3_config){
        .name = "sunnyboy",
        .title = "Sunnyboy",
        .icon = "icon",
        .width = WIDTH,
        .height = HEIGHT,
        .background = INK,
        .overhang = 80,
        .plugins = plugins,
        .actions = actions,
        .data = "../sunnyboy-data", /* in the build tree; the host knows the installed folder */
        .level = "levels/title.level",
        .f_start = start,
        .f_paused = draw_pause,
    };
}
