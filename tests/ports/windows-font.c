/* Draws with a TrueType file whose name is not ASCII. */
#include <vg3obj-host.h>

static void draw(struct vg3_game *game)
{
    VG3_draw_text(game, 8, 8, &(struct vg3_text){.font = "шрифт", .size = 32}, "Zoë, Зоя");
}

int main(int argc, char **argv)
{
    return VG3_game_main(&(struct vg3_config){.name = "font", .f_hud = draw}, argc, argv);
}
