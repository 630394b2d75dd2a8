/* Aseprite's sheets, animations, and pictures that change. */
#include "fixture.h"

#include <errno.h>
#include <stdio.h>

enum { FRAMES = 12 };

static uint32_t pixels[HEIGHT][WIDTH];
static struct vg3_sprite sprite;
static struct vg3_rect place = {0, 0, 1, 1};

static void draw(void)
{
    char text[512];
    const int result = VG3_game_draw(fixture.game, pixels[0]);
    VG3_errmsg(text, sizeof text);
    ck_assert_msg(result == 0, "%s", text);
}

static void draw_the_sprite(struct vg3_game *game)
{
    VG3_draw_sprite(game, place, &sprite);
}

/* The picture "strip" has frames of one pixel, whose colour is their number plus 1. */
static void start(void)
{
    fixture.config.f_hud = draw_the_sprite;
    uint32_t strip[FRAMES];
    for (uint32_t i = 0; i < FRAMES; i++) {
        strip[i] = 0xff000001U + i;
    }
    ck_assert_int_eq(VG3_picture_define(new_game(), "strip", FRAMES, 1, strip), 0);
}

static int frame_at(int x)
{
    draw();
    return (int)(pixels[0][x] & WHITE) - 1;
}

static int duration_of(int frame)
{
    return 20 + frame * 37 % 50;
}

/* The names of a hash do not sort as the frames do. */
static void write_strip(bool is_hash, const char *tags)
{
    FILE *file = fopen("strip.json", "w");
    fprintf(file, "{\"frames\": %c", is_hash ? '{' : '[');
    for (int i = 0; i < FRAMES; i++) {
        fprintf(file, is_hash ? "%s\"a %d.ase\": {" : "%s{\"filename\": \"a %d\",", i ? "," : "",
                i);
        fprintf(file,
                "\"frame\": {\"x\": %d, \"y\": 0, \"w\": 1, \"h\": 1}, \"rotated\": false,"
                "\"spriteSourceSize\": {\"x\": 0, \"y\": 0, \"w\": 1, \"h\": 1},"
                "\"sourceSize\": {\"w\": 1, \"h\": 1}, \"duration\": %d}",
                i, duration_of(i));
    }
    fprintf(file, "%c, \"meta\": {\"frameTags\": [%s]}}", is_hash ? '}' : ']', tags);
    fclose(file);
}

/* The model plays frame by frame. Returns how many milliseconds it has written. */
static int play_tag(int *shown, int first, int last, int direction, int ways)
{
    int length = 0;
    bool goes_back = direction % 2;
    const bool turns = direction >= 2 && first < last;
    for (int way = 0; way < ways; way++, goes_back ^= turns) {
        for (int i = turns && way > 0; i <= last - first; i++) {
            const int frame = goes_back ? last - i : first + i;
            for (int time = 0; time < duration_of(frame); time++) {
                shown[length++] = frame;
            }
        }
    }
    return length;
}

START_TEST(tags_play_as_the_model_does)
{
    static const char *const names[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
    static int shown[20000];
    const int direction = _i % 4;
    const int repeats = _i / 4 % 4;
    const int first = 8;
    const int last = first + (int[]){3, 1, 0}[_i / 16];
    char tag[200];
    snprintf(tag, sizeof tag,
             "{\"name\": \"t\", \"from\": %d, \"to\": %d, \"direction\": \"%s\", \"%s\": \"%d\"}",
             first, last, names[direction], repeats ? "repeat" : "data", repeats);
    write_strip(_i % 3 == 0, tag);
    start();
    const int ways = repeats ? repeats : 1 + (direction >= 2 && first < last);
    const int length = play_tag(shown, first, last, direction, ways);
    play_tag(shown, first, last, direction, 60);
    ck_assert_int_eq(VG3_tag_steps(fixture.game, "strip.png", "t"), (length * 60 + 999) / 1000);
    VG3_game_run(fixture.game, 7);
    for (int step = 0; step < 50; step++) {
        VG3_game_run(fixture.game, 1);
        for (int once = 0; once < 2; once++) {
            sprite = (struct vg3_sprite){"strip", .tag = "t", .since = 7, .once = once};
            const int time = step * 1000 / 60;
            ck_assert_int_eq(frame_at(0),
                             shown[once || repeats ? SDL_min(time, length - 1) : time]);
        }
    }
}
END_TEST

/* A frame of 8 by 6 with a body of 3 by 2 at 1,3: whole, trimmed, and trimmed with inner padding.
 */
START_TEST(a_trimmed_frame_is_drawn_as_the_whole_one)
{
    start();
    uint32_t whole[6][8] = {{0}};
    for (uint32_t i = 0; i < 6; i++) {
        whole[3 + i / 3][1 + i % 3] = 0xff102030U + i * 0x200000;
    }
    VG3_picture_define(fixture.game, "body", 8, 6, whole[0]);
#define KEPT                                                                                       \
    "\"spriteSourceSize\": {\"x\":1,\"y\":3,\"w\":3,\"h\":2}, \"sourceSize\": {\"w\":8,\"h\":6}, " \
    "\"duration\": 9}"
    write_text("body.json", "{\"frames\": [{\"frame\": {\"x\":1,\"y\":3,\"w\":3,\"h\":2}, " KEPT
                            ", {\"frame\": {\"x\":0,\"y\":2,\"w\":5,\"h\":4}, " KEPT "]}");
    static uint32_t expected[HEIGHT][WIDTH];
    place =
        (struct vg3_rect){40, 40, _i == VGAG3_STRETCHED ? 24 : 19, _i == VGAG3_STRETCHED ? 12 : 17};
    for (int variant = 0; variant < 32; variant++) {
        sprite = (struct vg3_sprite){"body", .fit = (enum vg3_fit)_i, .flip = variant % 4,
                                     .scale = 1 + variant / 4 % 2, .degrees = variant / 8 * 90};
        draw();
        memcpy(expected, pixels, sizeof pixels);
        sprite.tag = "";
        sprite.frames = 1;
        for (sprite.frame = 0; sprite.frame < 2; sprite.frame++) {
            draw();
            ck_assert_msg(memcmp(expected, pixels, sizeof pixels) == 0, "variant %d differs",
                          variant);
        }
    }
}
END_TEST

#define TWO_TAGS                                                                                   \
    "{\"name\": \"a\", \"from\": 0, \"to\": 2}, {\"name\": \"b\", \"from\": 5, \"to\": 6}"

static struct vg3_ofunc_object *spawn_declared(const struct vg3_sprite *declared, int x)
{
    VG3_ofunc_add_objfunc(
        fixture.game->ofstruct,
        &(struct vg3_ofunc_objfunc){
            .oid = "a", .state_size = 1, .width = 1, .height = 1, .sprite = declared});
    return VG3_game_spawn(fixture.game, "a", x, 0);
}

START_TEST(a_declared_sprite_plays_once_from_its_spawn)
{
    static const struct vg3_sprite declared[] = {{"strip", .tag = "a", .once = 1},
                                                 {"strip", 1, .frames = 3, .period = 2, .once = 1}};
    write_strip(false, TWO_TAGS);
    start();
    spawn_declared(&declared[_i], 0);
    VG3_game_run(fixture.game, 101);
    spawn_declared(&declared[_i], 1);
    VG3_game_run(fixture.game, 1);
    ck_assert(frame_at(0) == 2 && frame_at(1) == 0);
    VG3_game_run(fixture.game, 2);
    VG3_save(fixture.game->ofstruct, "a.save");
    start();
    spawn_declared(&declared[_i], 5);
    ck_assert_int_eq(VG3_load(fixture.game->ofstruct, fixture.game, "a.save"), 0);
    ck_assert(frame_at(0) == 2 && frame_at(1) == 1);
}
END_TEST

START_TEST(each_instance_plays_its_own_tag)
{
    static const struct vg3_sprite declared = {"strip", .tag = "a", .frames = 1, .frame = 2};
    write_strip(false, TWO_TAGS);
    start();
    struct vg3_game *game = fixture.game;
    struct vg3_ofunc_object *objp = spawn_declared(&declared, 0);
    spawn_declared(&declared, 1);
    VG3_game_run(game, 9);
    for (int step = 0; step < 20; step++) {
        ck_assert_int_eq(VG3_animate(game, objp, "b", VGAG3_ONCE), step);
        VG3_game_run(game, 1);
        ck_assert(frame_at(0) == (step < 4 ? 5 : 6) && frame_at(1) == 2);
    }
    ck_assert_int_eq(VG3_animate(game, objp, "b", VGAG3_RESTART), 0);
    ck_assert_int_eq(frame_at(0), 5);
    ck_assert_int_eq(VG3_animate(game, objp, NULL, 0), 0);
    ck_assert_int_eq(frame_at(0), 2);
}
END_TEST

static void ask_for_steps(struct vg3_game *game, int step)
{
    (void)step;
    VG3_var_set(game->ofstruct, "steps", VG3_tag_steps(game, "strip", "b"));
}

START_TEST(a_tags_length_needs_no_picture)
{
    write_strip(true, TWO_TAGS);
    fixture.on_step = ask_for_steps;
    ck_assert_int_eq(play("--frames 5 --record a.play"), 0);
    ck_assert_int_eq(play("--headless --replay a.play"), 0);
    write_strip(true, "{\"name\": \"b\", \"from\": 0, \"to\": 6}");
    ck_assert_int_eq(play("--headless --replay a.play"), 1);
}
END_TEST

START_TEST(mistakes_in_sheets_are_named)
{
    static const char *const cases[][2] = {
        {"", "no tag 't'; export it with its tags"},
        {"{\"name\": \"t\", \"from\": 3, \"to\": 12}", "the last is 11"},
        {"{\"name\": \"t\", \"from\": 3}", "tag 0 is not as Aseprite"},
        {"{\"name\": \"t\", \"from\": 3, \"to\": 3, \"direction\": \"up\"}", "needs a direction"},
        {"{\"name\": \"t\", \"from\": 3, \"to\": 3, \"repeat\": \"x\"}", "a repeat of"},
        {"{", "strip.json:1: this is no valid JSON"}};
    write_strip(false, cases[_i][0]);
    start();
    sprite = (struct vg3_sprite){"strip", .tag = "t"};
    ck_assert_int_eq(VG3_tag_steps(fixture.game, "strip", "t"), -1);
    ck_assert_int_eq(VG3_game_draw(fixture.game, NULL), -1);
    assert_error(_i == 0 ? ENOENT : EINVAL, cases[_i][1]);
}
END_TEST

START_TEST(a_frame_outside_the_picture_is_an_error)
{
    write_strip(false, "");
    start();
    sprite = (struct vg3_sprite){"strip", .tag = "", .frames = 1, .frame = 1};
    ck_assert_int_eq(frame_at(0), 1);
    VG3_picture_define(fixture.game, "strip", 1, 1, &(uint32_t){0});
    ck_assert_int_eq(VG3_game_draw(fixture.game, NULL), -1);
    assert_error(EINVAL, "outside the picture of 1 by 1");
}
END_TEST

static void change_while_drawing(struct vg3_game *game)
{
    for (int x = 0; x < 2; x++) {
        const uint32_t color = 0xff000008U + (uint32_t)x;
        ck_assert_int_eq(VG3_picture_define(game, "dot", 1, 1, &color), 0);
        VG3_draw_sprite(game, (struct vg3_rect){x, 0, 1, 1},
                        &(struct vg3_sprite){.picture = "dot"});
    }
    ck_assert_int_eq(VG3_picture_define(game, "dot", 2, 1, pixels[0]), -1);
}

START_TEST(a_picture_can_be_changed_and_read)
{
    fixture.config.f_backdrop = change_while_drawing;
    start();
    ck_assert(frame_at(0) == 7 && frame_at(1) == 8);
    int width = 0;
    int height = 0;
    const uint32_t *read = VG3_picture_pixels(fixture.game, "strip", &width, &height);
    ck_assert(width == FRAMES && height == 1 && read[3] == 0xff000004U);
    ck_assert_ptr_null(VG3_picture_pixels(fixture.game, "missing", &width, &height));
    assert_error(ENOENT, "missing");
}
END_TEST

/* Frame 0 is `color`, and the others are white. */
static void write_picture(uint32_t color, int height)
{
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, FRAMES, height, 24, SDL_PIXELFORMAT_BGR24);
    SDL_FillRect(surface, NULL, WHITE);
    SDL_FillRect(surface, &(SDL_Rect){0, 0, 1, 1}, color);
    ck_assert_int_eq(SDL_SaveBMP(surface, "strip.bmp"), 0);
    SDL_FreeSurface(surface);
}

static void edit_files(int frame)
{
    static const uint32_t colors[] = {RED, GREEN, GREEN, BLUE, BLUE, WHITE};
    if (frame % 50 != 49) {
        return;
    }
    ck_assert_uint_eq(shown(0, 0), colors[frame / 50]);
    if (frame / 50 == 0 || frame / 50 == 2) {
        write_picture(colors[frame / 50 + 1], 2 + frame / 50);
    } else if (frame / 50 == 1) {
        write_text("strip.bmp", "broken");
    } else {
        write_strip(false, frame / 50 == 3 ? "{" : "{\"name\": \"a\", \"from\": 1, \"to\": 1}");
    }
}

START_TEST(pictures_and_sheets_reload)
{
    write_picture(RED, 1);
    write_strip(false, TWO_TAGS);
    sprite = (struct vg3_sprite){"strip", .tag = "a", .frames = 1};
    fixture.config.f_hud = draw_the_sprite;
    fixture.on_frame = edit_files;
    play("--frames 310");
    ck_assert_int_ge(fixture.frames, 300);
    ck_assert_int_eq(count_of(fixture.err, "strip.bmp: cannot read"), 1);
    ck_assert_int_eq(count_of(fixture.err, "strip.json:1"), 1);
}
END_TEST

void add_sheet_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "sheets");
    tcase_add_loop_test(tests, tags_play_as_the_model_does, 0, 48);
    tcase_add_loop_test(tests, a_trimmed_frame_is_drawn_as_the_whole_one, 0, 4);
    tcase_add_loop_test(tests, a_declared_sprite_plays_once_from_its_spawn, 0, 2);
    tcase_add_test(tests, each_instance_plays_its_own_tag);
    tcase_add_test(tests, a_tags_length_needs_no_picture);
    tcase_add_loop_test(tests, mistakes_in_sheets_are_named, 0, 6);
    tcase_add_test(tests, a_frame_outside_the_picture_is_an_error);
    tcase_add_test(tests, a_picture_can_be_changed_and_read);
    tcase_add_test(tests, pictures_and_sheets_reload);
}
