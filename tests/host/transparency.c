/* PNG files with one transparent colour, in sprites and in tilesets. */
#include "fixture.h"

#include <stdio.h>

#ifdef HAVE_SDL_IMAGE
/* Three pixels: black, the transparent one, and `last`. */
static const struct example {
    uint8_t depth, color_type;
    const char *row, *transparent;
    size_t row_size;
    uint32_t last;
} examples[] = {
    {8, 0, "\0\x80\x40", "\0\x80", 3, 0x404040},
    {2, 0, "\x24", "\0\x02", 1, 0x555555},
    {1, 0, "\x40", "\0\x01", 1, BLACK},
    {16, 0, "\0\0\x80\x01\x40\x40", "\x80\x01", 6, 0x404040},
    {8, 2, "\0\0\0\1\2\3\4\5\6", "\0\1\0\2\0\3", 9, 0x040506},
    {16, 2, "\0\0\0\0\0\0\1\1\2\2\3\3\4\4\5\5\6\6", "\1\1\2\2\3\3", 18, 0x040506},
};

static void write_chunk(SDL_RWops *file, const char *name, const void *body, size_t size)
{
    SDL_WriteBE32(file, (Uint32)size);
    SDL_RWwrite(file, name, 4, 1);
    SDL_RWwrite(file, body, 1, size);
    SDL_WriteBE32(file, SDL_crc32(SDL_crc32(0, name, 4), body, size));
}

static void write_png(const struct example *example)
{
    /* One block that is not compressed: its length, that inverted, the filter, the row, and
     * Adler-32. */
    const uint8_t length = (uint8_t)(example->row_size + 1);
    uint8_t data[32] = {0x78, 1, 1, length, 0, (uint8_t)~length, 0xff, 0};
    memcpy(data + 8, example->row, example->row_size);
    uint32_t low = 1;
    uint32_t high = 0;
    for (size_t at = 0; at < length; at++) {
        low += data[7 + at];
        high += low;
    }
    memcpy(data + 7 + length, &(Uint32){SDL_SwapBE32(high << 16 | low)}, 4);

    SDL_RWops *file = SDL_RWFromFile("dots.png", "wb");
    SDL_RWwrite(file, "\x89PNG\r\n\x1a\n", 8, 1);
    write_chunk(file, "IHDR", (uint8_t[13]){[3] = 3, [7] = 1, example->depth, example->color_type},
                13);
    write_chunk(file, "tRNS", example->transparent, example->color_type ? 6 : 2);
    write_chunk(file, "IDAT", data, length + 11U);
    write_chunk(file, "IEND", "", 0);
    SDL_RWclose(file);
}

static void draw_dots(struct vg3_game *game)
{
    VG3_draw_sprite(game, (struct vg3_rect){0, 0, 3, 1}, &(struct vg3_sprite){.picture = "dots"});
}

static void assert_dots(const struct example *example)
{
    static uint32_t pixels[HEIGHT * WIDTH];
    write_png(example);
    fixture.config.background = BLUE;
    ck_assert_int_eq(VG3_game_draw(new_game(), pixels), 0);
    ck_assert_uint_eq(pixels[0] & WHITE, BLACK);
    ck_assert_uint_eq(pixels[1] & WHITE, BLUE);
    ck_assert_uint_eq(pixels[2] & WHITE, example->last);
}

START_TEST(in_a_sprite)
{
    fixture.config.f_hud = draw_dots;
    assert_dots(&examples[_i]);
}
END_TEST

#ifdef HAVE_TMX
START_TEST(in_a_tileset)
{
    write_text(
        "map.tmx",
        "<map orientation='orthogonal' width='99' height='199' tilewidth='3' tileheight='1'>"
        "<tileset firstgid='1' tilewidth='3' tileheight='1'><image source='dots.png'/></tileset>"
        "<objectgroup><object id='1' gid='1' x='0' y='1'/></objectgroup></map>");
    fixture.config.level = "map";
    assert_dots(&examples[_i]);
}
END_TEST
#endif
#endif

void add_transparency_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "transparency");
    (void)tests;
#ifdef HAVE_SDL_IMAGE
    tcase_add_loop_test(tests, in_a_sprite, 0, SDL_arraysize(examples));
#ifdef HAVE_TMX
    tcase_add_loop_test(tests, in_a_tileset, 0, SDL_arraysize(examples));
#endif
#endif
}
