/* Text. The fonts are those of Debian's fonts-dejavu-core and fonts-ipafont-gothic. */
#include "fixture.h"

#include <SDL_ttf.h>
#include <errno.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

#define SANS "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"
#define MONO "/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf"
#define GOTHIC "/usr/share/fonts/opentype/ipafont-gothic/ipag.ttf"

enum { LEFT = 8, TOP = 8 };

struct image {
    uint32_t pixels[HEIGHT][WIDTH];
};

static struct vg3_text style;
static const char *words;

static void draw_words(struct vg3_game *game)
{
    VG3_draw_text(game, style.align ? WIDTH / 2 : LEFT, TOP, &style, "%s", words);
}

static struct image image_of(struct vg3_text text_style, const char *text)
{
    struct image image;
    style = text_style;
    words = text;
    if (!fixture.game) {
        fixture.config.f_hud = draw_words;
        new_game();
    }
    ck_assert_int_eq(VG3_game_draw(fixture.game, image.pixels[0]), 0);
    return image;
}

static bool are_same(struct image first, struct image second)
{
    return memcmp(&first, &second, sizeof first) == 0;
}

static const struct vg3_text plain = {0};

static void assert_shows_as(struct vg3_text text_style, const char *text, const char *expected)
{
    const struct image image = image_of(text_style, text);
    text_style.width = text_style.typewriter = 0;
    ck_assert_msg(are_same(image, image_of(text_style, expected)), "not shown as %s", expected);
}

START_TEST(bad_bytes_show_as_a_box_each)
{
    assert_shows_as(plain, "a\x80z", "a\x7fz");
    assert_shows_as(plain, "\xe3\x81z\xc3", "\x7f\x7fz\x7f");
    assert_shows_as(plain, "\xc0\xaf\xe0\x80\xaf", "\x7f\x7f\x7f\x7f\x7f"); /* too long a form */
    assert_shows_as(plain, "\xed\xa0\x80\xf4\x90\x80\x80", "\x7f\x7f\x7f\x7f\x7f\x7f\x7f");
    assert_shows_as(plain, "\ufeffあ\U0001f600\u00a0z", "\x7f\x7f z");
    const struct vg3_text sans = {.font = SANS, .size = 16};
    assert_shows_as(sans, "a\xffz", "aあz");
    ck_assert(!are_same(image_of(sans, "\xff"), image_of(sans, "")));
}
END_TEST

START_TEST(a_cut_splits_no_character)
{
    struct vg3_game *game = new_game();
    for (int room = 0; room <= 4; room++) {
        const int spaces = VGAG3_MAX_TEXT - room;
        ck_assert_int_eq(VG3_measure_text(game, NULL, "%*s\U0001f600é", spaces, "").characters,
                         spaces + (room == 4));
    }
}
END_TEST

/* Writes a character of two or three bytes. */
static char *put_character(char *at, int code)
{
    if (code >= 0x800) {
        *at++ = (char)(0xe0 | code >> 12);
    }
    *at++ = (char)((code >= 0x800 ? 0x80 : 0xc0) | (code >> 6 & 0x3f));
    *at++ = (char)(0x80 | (code & 0x3f));
    *at = '\0';
    return at;
}

START_TEST(the_built_in_font_has_the_latin_letters)
{
    const struct image box = image_of(plain, "\x7f");
    const struct image nothing = image_of(plain, "");
    for (int code = 0xa1; code <= 0x17f; code++) {
        char text[4];
        put_character(text, code);
        const struct image image = image_of(plain, text);
        ck_assert_msg(code == 0xad || (!are_same(image, box) && !are_same(image, nothing)), "%s",
                      text);
    }
    static const char *const alike[] = {"z", "ź", "ż", "ž", "Z", "Ź", "Ż", "Ž", "…", "€"};
    for (size_t i = 0; i < VGAG3_COUNT(alike); i++) {
        for (size_t k = 0; k < i; k++) {
            ck_assert(!are_same(image_of(plain, alike[i]), image_of(plain, alike[k])));
        }
    }
}
END_TEST

START_TEST(lines_wrap_at_spaces_and_inside_long_words)
{
    static const char *const cases[][2] = {
        {"one two three", "one two\nthree"},
        {"one two   three\n\n  four", "one two\nthree\n\n  four"},
        {"eight ch", "eight ch"},
        {"a incomprehensibility", "a\nincompre\nhensibil\nity"},
        {"a well-known", "a well-\nknown"},
        {"a value -10", "a value\n-10"},
        {"Et alors ?", "Et\nalors ?"},
        {"Il a « dit »", "Il a\n« dit »"},
        {"just 10\u00a0km", "just\n10 km"},
        {"żółć żółć", "żółć\nżółć"},
    };
    for (size_t i = 0; i < VGAG3_COUNT(cases); i++) {
        for (int align = VGAG3_ALIGN_LEFT; align <= VGAG3_ALIGN_RIGHT; align++) {
            assert_shows_as((struct vg3_text){.width = 53, .align = (enum vg3_align)align},
                            cases[i][0], cases[i][1]);
        }
    }
    assert_shows_as((struct vg3_text){.width = 1}, "ab c", "a\nb\nc");
    assert_shows_as((struct vg3_text){.width = 48, .scale = 2}, "ab cd", "ab\ncd");
}
END_TEST

START_TEST(japanese_wraps_between_characters_but_not_before_a_full_stop)
{
    const struct vg3_text gothic = {.font = GOTHIC, .size = 16, .width = 4 * 16};
    assert_shows_as(gothic, "今日は晴れです", "今日は晴\nれです");
    assert_shows_as(gothic, "晴れです。雨", "晴れで\nす。雨");
    assert_shows_as(gothic, "彼女は「はい」", "彼女は\n「はい」");
    assert_shows_as(gothic, "これはGame", "これは\nGame");
    ck_assert(!are_same(image_of(gothic, "晴"), image_of(gothic, "雨")));
}
END_TEST

START_TEST(a_typewriter_keeps_each_word_in_its_final_place)
{
    struct vg3_text typing = {.width = 48, .typewriter = 1};
    static const char *const stages[] = {"", "é", "ét", "été", "été", "été\nc", "été\nch"};
    for (; typing.typed < (int)VGAG3_COUNT(stages); typing.typed++) {
        assert_shows_as(typing, "été chaud", stages[typing.typed]);
    }
    typing.typed = VG3_measure_text(fixture.game, &typing, "été chaud").characters;
    ck_assert_int_eq(typing.typed, 9);
    assert_shows_as(typing, "été chaud", "été\nchaud");
    typing.typed = 2;
    typing.align = VGAG3_ALIGN_RIGHT;
    assert_shows_as(typing, "été chaud", "ét ");
}
END_TEST

static void assert_size(struct vg3_text_size size, int width, int height, int lines)
{
    ck_assert_msg(size.width == width && size.height == height && size.lines == lines,
                  "%d by %d in %d lines", size.width, size.height, size.lines);
}

START_TEST(text_is_measured_outside_drawing)
{
    struct vg3_game *game = new_game();
    static const uint32_t sheet[32 * 18];
    ck_assert_int_eq(VG3_picture_define(game, "small", 32, 18, sheet), 0);
    assert_size(VG3_measure_text(game, NULL, "%s", ""), 0, 0, 0);
    assert_size(VG3_measure_text(game, NULL, "é%d\n\nx\n", 10), 18, 30, 3);
    assert_size(VG3_measure_text(game, &(struct vg3_text){.width = 70, .scale = 2, .spacing = 3},
                                 "one three"),
                60, 43, 2);
    assert_size(VG3_measure_text(game, &(struct vg3_text){.font = "small"}, "abc"), 6, 3, 1);
    assert_size(VG3_measure_text(game, &(struct vg3_text){.font = GOTHIC, .size = 20}, "晴れ"), 40,
                20, 1);
    assert_size(VG3_measure_text((void *)game->ofstruct, NULL, "a"), 0, 0, 0);
    assert_error(EINVAL, "needs a game");
}
END_TEST

/* Whatever the text, its lines fit the width, and the typewriter only ever adds pixels. */
START_TEST(random_text_fits_its_width)
{
    static const char *const pieces[] = {"a", "W", "ł", " ", " ", "晴", "。", "-", "\xff", "AV"};
    uint32_t random = 1;
    for (int round = 0; round < 100; round++) {
        char text[128] = "";
        for (int i = 0; i < 30; i++) {
            random = random * 1664525 + 1013904223;
            SDL_strlcat(text, pieces[(random >> 16) % VGAG3_COUNT(pieces)], sizeof text);
        }
        struct vg3_text wrapped = {.font = round % 2 ? SANS : NULL, .size = 9, .width = 30 + round};
        const struct image whole = image_of(wrapped, text);
        const struct vg3_text_size size = VG3_measure_text(fixture.game, &wrapped, "%s", text);
        wrapped.typewriter = 1;
        wrapped.typed = round % size.characters;
        const struct image part = image_of(wrapped, text);
        int wrong = 0;
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            const int x = i % WIDTH;
            const int y = i / WIDTH;
            const bool is_outside = x > LEFT + size.width || y >= TOP + size.height;
            wrong += (is_outside && whole.pixels[y][x] & WHITE) ||
                     part.pixels[y][x] > whole.pixels[y][x];
        }
        ck_assert_msg(size.width <= wrapped.width && wrong == 0, "round %d", round);
    }
}
END_TEST

/* `corner` is the text's top left pixel, in rows of `pitch` pixels. SDL2_ttf moves a line to hold
 * what reaches out at its left or top, so the text must have nothing that does. */
static void assert_as_sdl_ttf(const uint32_t *corner, int pitch, const char *path, const char *text)
{
    ck_assert_int_eq(TTF_Init(), 0);
    TTF_Font *font = TTF_OpenFont(path, 20);
    SDL_Surface *line = TTF_RenderUTF8_Blended(font, text, (SDL_Color){0, 0, 0, 255});
    int wrong = 0;
    for (int y = 0; y < line->h; y++, corner += pitch) {
        const uint32_t *row = (uint32_t *)line->pixels + y * line->pitch / 4;
        for (int x = 0; x < line->w; x++) {
            wrong += abs((int)(row[x] >> 24) - (int)(corner[x] & 0xff)) > 3;
        }
    }
    ck_assert_msg(wrong == 0, "%s: %d pixels differ", text, wrong);
    SDL_FreeSurface(line);
    TTF_CloseFont(font);
    TTF_Quit();
}

START_TEST(truetype_shows_the_pixels_of_sdl_ttf)
{
    static const char *const texts[][2] = {{MONO, "Zażółć gęślą"}, {GOTHIC, "晴れ、のち雨"}};
    for (size_t i = 0; i < VGAG3_COUNT(texts); i++) {
        const struct image image =
            image_of((struct vg3_text){.font = texts[i][0], .size = 20}, texts[i][1]);
        assert_as_sdl_ttf((const uint32_t *)&image + (size_t)TOP * WIDTH + LEFT, WIDTH, texts[i][0],
                          texts[i][1]);
    }
}
END_TEST

static void compare_the_window(int frame)
{
    (void)frame;
    static uint32_t pixels[WIDTH * HEIGHT];
    const SDL_Rect part = {2 * LEFT, 2 * TOP, WIDTH, HEIGHT};
    ck_assert_int_eq(
        SDL_RenderReadPixels(fixture.renderer, &part, SDL_PIXELFORMAT_ARGB8888, pixels, 4 * WIDTH),
        0);
    assert_as_sdl_ttf(pixels, WIDTH, GOTHIC, words);
}

/* The window is twice the view. */
START_TEST(truetype_is_sharp_at_the_windows_resolution)
{
    style = (struct vg3_text){.font = GOTHIC, .size = 10};
    words = "晴れ、のち雨";
    fixture.config.f_hud = draw_words;
    fixture.config.precision = VGAG3_SUBPIXEL;
    fixture.on_frame = compare_the_window;
    ck_assert_int_eq(play("--frames 2"), 0);
    ck_assert_int_gt(fixture.frames, 0);
}
END_TEST

static void fill_the_atlas(struct vg3_game *game)
{
    draw_words(game);
    for (int i = 0; i < 40; i++) {
        char text[4];
        put_character(text, 0x4e00 + fixture.frames++);
        VG3_draw_text(game, WIDTH + 1, 0, &(struct vg3_text){.font = GOTHIC, .size = 200}, "%s",
                      text);
    }
    draw_words(game);
}

START_TEST(text_stays_right_while_the_atlas_starts_again)
{
    fixture.config.f_hud = fill_the_atlas;
    new_game();
    const struct vg3_text sans = {.font = SANS, .size = 14};
    const struct image first = image_of(sans, "Steady");
    ck_assert(!are_same(first, image_of(sans, "Other")));
    for (int i = 0; i < 12; i++) {
        ck_assert(are_same(first, image_of(sans, "Steady")));
    }
}
END_TEST

START_TEST(wild_styles_are_safe)
{
    static const int wild[] = {INT_MIN, -1, 0, 3, INT_MAX};
    for (int i = 0; i < 250; i++) {
        const int a = wild[i % 5];
        const int b = wild[i / 5 % 5];
        const int c = wild[i / 25 % 5];
        image_of((struct vg3_text){.font = i < 125 ? SANS : NULL,
                                   .size = a ? a : 1,
                                   .scale = b,
                                   .width = c,
                                   .spacing = a,
                                   .typewriter = c,
                                   .typed = b},
                 "Wj\nA e\u0301");
        ck_assert_int_ge(VG3_measure_text(fixture.game, &style, "a\nb c").height, 0);
    }
}
END_TEST

START_TEST(a_bad_font_is_named_and_the_built_in_one_stands_in)
{
    static const char *const reasons[][2] = {{"absent", "absent.ttf: no such file"},
                                             {"broken", "broken.ttf: cannot read the font"},
                                             {"empty", "the file is empty"}};
    write_text("broken.ttf", "not a font");
    write_text("empty.otf", "");
    const struct image expected = image_of(plain, "abc");
    for (size_t i = 0; i < VGAG3_COUNT(reasons); i++) {
        struct image image;
        style = (struct vg3_text){.font = reasons[i][0], .size = 12};
        ck_assert_int_eq(VG3_game_draw(fixture.game, image.pixels[0]), -1);
        assert_error(i ? EINVAL : ENOENT, reasons[i][1]);
        ck_assert(are_same(image, expected));
    }
}
END_TEST

static void swap_the_font(struct vg3_game *game, int step)
{
    const struct vg3_text own = {.font = "own", .size = 20};
    const int wide = VG3_measure_text(game, &own, "W").width;
    const int narrow = VG3_measure_text(game, &own, "i").width;
    if (step == 0) {
        ck_assert_int_gt(wide, narrow);
        ck_assert(unlink("own.ttf") == 0 && symlink(MONO, "own.ttf") == 0);
    } else if (step == 180) {
        ck_assert_int_eq(wide, narrow);
    }
}

START_TEST(a_changed_font_is_reloaded)
{
    ck_assert_int_eq(symlink(SANS, "own.ttf"), 0);
    fixture.on_step = swap_the_font;
    ck_assert_int_eq(play("--frames 181"), 0);
}
END_TEST

START_TEST(a_character_comes_from_the_first_font_that_has_it)
{
    const struct vg3_text sans = {.font = SANS, .size = 20};
    const struct vg3_text gothic = {.font = GOTHIC, .size = 20};
    const struct vg3_text both = {.font = SANS ", " GOTHIC, .size = 20};
    ck_assert(are_same(image_of(both, "AVż\xff"), image_of(sans, "AVż\xff")));
    ck_assert(!are_same(image_of(both, "日"), image_of(sans, "日")));
    ck_assert(!are_same(image_of(both, "日"), image_of(both, "本")));
    struct vg3_game *game = fixture.game;
    ck_assert_int_eq(VG3_measure_text(game, &both, "AV日本").width,
                     VG3_measure_text(game, &sans, "AV").width +
                         VG3_measure_text(game, &gothic, "日本").width);
    const struct vg3_text reversed = {.font = GOTHIC ", " SANS, .size = 20};
    ck_assert_int_eq(VG3_measure_text(game, &reversed, "W").width, 10);
    ck_assert_int_eq(VG3_measure_text(game, &reversed, "W").height,
                     VG3_measure_text(game, &sans, "W").height);

    style.font = "absent, " SANS;
    ck_assert_int_eq(VG3_measure_text(game, &style, "W").width,
                     VG3_measure_text(game, &sans, "W").width);
    ck_assert_int_eq(VG3_game_draw(game, NULL), -1);
    assert_error(ENOENT, "absent");
}
END_TEST

void add_text_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "text");
    tcase_add_test(tests, bad_bytes_show_as_a_box_each);
    tcase_add_test(tests, a_cut_splits_no_character);
    tcase_add_test(tests, the_built_in_font_has_the_latin_letters);
    tcase_add_test(tests, lines_wrap_at_spaces_and_inside_long_words);
    tcase_add_test(tests, japanese_wraps_between_characters_but_not_before_a_full_stop);
    tcase_add_test(tests, a_typewriter_keeps_each_word_in_its_final_place);
    tcase_add_test(tests, text_is_measured_outside_drawing);
    tcase_add_test(tests, random_text_fits_its_width);
    tcase_add_test(tests, truetype_shows_the_pixels_of_sdl_ttf);
    tcase_add_test(tests, truetype_is_sharp_at_the_windows_resolution);
    tcase_add_test(tests, text_stays_right_while_the_atlas_starts_again);
    tcase_add_test(tests, wild_styles_are_safe);
    tcase_add_test(tests, a_bad_font_is_named_and_the_built_in_one_stands_in);
    tcase_add_test(tests, a_changed_font_is_reloaded);
    tcase_add_test(tests, a_character_comes_from_the_first_font_that_has_it);
}
