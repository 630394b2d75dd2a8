/* What the game is made of: its plug-ins, its controls and its first level. */
#include "sunnyboy.h"

vg3_pluginfunc vg3_plugin_sunnyboy, vg3_plugin_wall, vg3_plugin_shot, vg3_plugin_sunnyboy_wall,
    vg3_plugin_sunnyboy_shot, vg3_plugin_shot_wall, vg3_plugin_brick, vg3_plugin_slider,
    vg3_plugin_bumper, vg3_plugin_pickup, vg3_plugin_gate, vg3_plugin_flare, vg3_plugin_points,
    vg3_plugin_sky, vg3_plugin_cloud, vg3_plugin_bat, vg3_plugin_roost, vg3_plugin_ram,
    vg3_plugin_moon, vg3_plugin_frost, vg3_plugin_eclipse, vg3_plugin_director, vg3_plugin_screens,
    vg3_plugin_menus;

static vg3_pluginfunc *const plugins[] = {vg3_plugin_sunnyboy,
                                          vg3_plugin_wall,
                                          vg3_plugin_shot,
                                          vg3_plugin_sunnyboy_wall,
                                          vg3_plugin_sunnyboy_shot,
                                          vg3_plugin_shot_wall,
                                          vg3_plugin_brick,
                                          vg3_plugin_slider,
                                          vg3_plugin_bumper,
                                          vg3_plugin_pickup,
                                          vg3_plugin_gate,
                                          vg3_plugin_flare,
                                          vg3_plugin_points,
                                          vg3_plugin_sky,
                                          vg3_plugin_cloud,
                                          vg3_plugin_bat,
                                          vg3_plugin_roost,
                                          vg3_plugin_ram,
                                          vg3_plugin_moon,
                                          vg3_plugin_frost,
                                          vg3_plugin_eclipse,
                                          vg3_plugin_director,
                                          vg3_plugin_screens,
                                          vg3_plugin_menus,
                                          NULL};

static const struct vg3_action actions[] = {
    {.name = "left", .keys = {"Left, A", "J"}, .pad = "dpleft, -leftx"},
    {.name = "right", .keys = {"Right, D", "L"}, .pad = "dpright, +leftx"},
    {.name = "up", .keys = {"Up, W", "I"}, .pad = "dpup, -lefty"},
    {.name = "down", .keys = {"Down, S", "K"}, .pad = "dpdown, +lefty"},
    {.name = "fire", .keys = {"Space, X", "O"}, .pad = "a, +righttrigger"},
    {.name = "flare", .keys = {"C, Left Shift, Mouse Right", "U"}, .pad = "b, x, +lefttrigger"},
    {.name = "click", .keys = {"Mouse Left"}},
    {.name = "start", .keys = {"Return"}, .pad = "a"}, /* for users' plug-ins */
    {.name = "aim left", .pad = "-rightx"},
    {.name = "aim right", .pad = "+rightx"},
    {.name = "aim up", .pad = "-righty"},
    {.name = "aim down", .pad = "+righty"},
    {0},
};

/* The types read these, and go without both in a game that lacks them. */
static const struct vg3_setting settings[] = {
    {"steady", "Flight", .initial = 1, .choices = "Drifting, Steady"},
    {"assist", "Help with aim and stars", .initial = 1},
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
        .precision = VGAG3_STRAIGHT_LINES,
        .rules_version = 1,
        .menus = sunnyboy_menus,
        .menu_style = &sunnyboy_menu_style,
        .settings = settings,
    };
}
