/* A game for renderers.sh, whose picture is exact on any renderer: nothing is half transparent, and
 * turns are quarter turns. Its runs of one texture are short, long, and longer than a batch. */
#include <vg3obj-host.h>

enum { WIDTH = 320, HEIGHT = 240 };

static const uint32_t colors[] = {0xff0000, 0x00ff00, 0x0000ff, 0xffff00, 0x00ffff, 0xffffff};

static const struct vg3_ofunc_objfunc types[] = {
    {"dot", .width = 4, .height = 4,
     .sprite = &(const struct vg3_sprite){"sheet", 4, 4, .frame = 1, .tint = 0xff00ff}}};

VGAG3_PLUGIN(dots, VGAG3_TYPES(types))

static struct vg3_rect place(int number, int side)
{
    return (struct vg3_rect){number * 37 % (WIDTH + 9) - 6, number * 53 % (HEIGHT + 7) - 4, side,
                             side};
}

static int start(struct vg3_game *game)
{
    uint32_t pixels[8 * 4];
    for (int i = 0; i < 8 * 4; i++) {
        pixels[i] = i % 7 ? 0xff000000 | colors[i * 5 % 11 % 6] : 0;
    }
    for (int i = 0; i < 5000; i++) {
        VG3_game_spawn(game, "dot", place(i, 4).x, place(i, 4).y);
    }
    const struct vg3_camera inset = {
        .area = {99, 99, 1, 1}, .zoom = 2000, .screen = {9, 130, 150, 90}};
    return VG3_camera(game, 1, &inset) < 0 ? -1 : VG3_picture_define(game, "sheet", 8, 4, pixels);
}

static void draw_sprites(struct vg3_game *game, int first, int count, int glow)
{
    for (int i = first; i < first + count; i++) {
        const enum vg3_fit fit = (enum vg3_fit)(i % 4);
        VG3_draw_sprite(game, place(i, 8),
                        &(struct vg3_sprite){"sheet", 4, 4, .frame = i % 7 % 2, .fit = fit,
                                             .scale = 1 + i % 11 / 10, .flip = i % 5,
                                             .degrees = i % 9 < 4 ? 90 * (i % 9) : 0,
                                             .tint = colors[i % 13 % 6], .glow = glow});
    }
}

static void hud(struct vg3_game *game)
{
    draw_sprites(game, 0, 200, 0);
    for (int i = 0; i < 40; i++) {
        VG3_draw_disc(game, place(3 * i, 11), colors[i % 6]);
        VG3_draw_outline(game, place(5 * i, 9), colors[i % 5]);
    }
    draw_sprites(game, 200, 200, 1);
    for (int i = 0; i < 20; i++) {
        const struct vg3_rect rect = place(7 * i, 7);
        VG3_draw_box(game, rect, colors[i % 6]);
        VG3_draw_line(game, (struct vg3_point){rect.x, rect.y}, (struct vg3_point){160, 120},
                      colors[i % 4]);
        draw_sprites(game, 7 * i, 2, 0);
        VG3_draw_text(game, rect.x, rect.y, &(struct vg3_text){.shadow = 0xff000000}, "No. %d", i);
    }
    for (int i = 0; i < 13 * 13; i++) {
        const struct vg3_point from = {place(i, 1).x, place(i, 1).y};
        VG3_draw_line(game, from, (struct vg3_point){from.x + i % 13 - 6, from.y + i / 13 - 6},
                      colors[i % 6]);
    }
}

int main(int argc, char **argv)
{
    vg3_pluginfunc *const plugins[] = {vg3_plugin_dots, NULL};
    const struct vg3_config config = {
        .width = WIDTH, .height = HEIGHT, .plugins = plugins, .f_start = start, .f_hud = hud};
    return VG3_game_main(&config, argc, argv);
}
