/* What a Tiled map looks like. */
#include "host/draw/scenery.h"
#include "support.h"

#include <SDL_image.h>
#include <stdbool.h>
#include <stdio.h>

/* The colours of the test tiles, by gid. */
enum {
    NOTHING = 0x203040,
    RED = 0xc82828,
    GREEN = 0x28a028,
    YELLOW = 0xdcc828,
    GREY = 0x828282,
    ORANGE = 0xf09600,
    CYAN = 0x00c8c8
};

static struct vg3_level *level;
static SDL_Surface *screen;
static SDL_Renderer *renderer;
static struct batch batch;
static struct vg3_scenery *scenery;
static struct vg3_scenery_view view;

static SDL_Surface *blank_surface(int width, int height)
{
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGB888);
    ck_assert(surface && SDL_FillRect(surface, NULL, NOTHING) == 0);
    return surface;
}

static void start(struct vg3_level *new_level, struct vg3_rect camera)
{
    level = new_level;
    screen = blank_surface(camera.w, camera.h);
    renderer = SDL_CreateSoftwareRenderer(screen);
    vg3_batch_set_renderer(&batch, renderer);
    scenery = vg3_scenery_new(level, &batch);
    ck_assert_ptr_nonnull(scenery);
    view = (struct vg3_scenery_view){.camera = camera, .world = spawned(level)};
}

static void finish(void)
{
    vg3_scenery_free(scenery);
    SDL_DestroyRenderer(renderer);
    SDL_FreeSurface(screen);
    free_world(view.world);
    VG3_level_free(level);
}

static void draw(enum vg3_scenery_part last)
{
    SDL_FillRect(screen, NULL, NOTHING);
    vg3_scenery_draw(scenery, &view, SCENERY_BEHIND);
    if (last == SCENERY_IN_FRONT) {
        vg3_scenery_draw(scenery, &view, SCENERY_IN_FRONT);
    }
    SDL_RenderFlush(renderer);
}

static int pixel(const SDL_Surface *surface, int x, int y)
{
    return (int)(((const uint32_t *)surface->pixels)[y * (surface->pitch / 4) + x] & 0xffffff);
}

/* Draws, and returns the colour of the tile whose corner is at x,y on the screen. */
static int tile_at(int x, int y)
{
    draw(SCENERY_IN_FRONT);
    return pixel(screen, x + 8, y + 11);
}

/* SDL and Qt round blended colours differently. */
static bool alike(int first, int second, int slack)
{
    bool same = true;
    for (int shift = 0; shift < 24; shift += 8) {
        same = same && abs((first >> shift & 0xff) - (second >> shift & 0xff)) <= slack;
    }
    return same;
}

/* Each has a PNG from tmxrasterizer, which starts at `corner` of the map. */
static const struct {
    const char *name;
    struct vg3_point corner;
    int slack;
} PICTURES[] = {{"flips", {0, 0}, 0},
                {"infinite", {-256, -256}, 0},
                {"objects", {0, 0}, 0},
                {"layers", {-7, 0}, 3}};

static void compare(const SDL_Surface *expected, struct vg3_point from, int slack)
{
    for (int y = 0; y < screen->h && from.y + y < expected->h; y++) {
        for (int x = 0; x < screen->w && from.x + x < expected->w; x++) {
            const int wanted = pixel(expected, from.x + x, from.y + y);
            if (!alike(pixel(screen, x, y), wanted, slack)) {
                ck_abort_msg("%s at %d,%d: %06x, not %06x", VG3_level_file(level, 0), from.x + x,
                             from.y + y, pixel(screen, x, y), wanted);
            }
        }
    }
}

/* Through a small camera, so that tiles reach in from cells out of sight. */
START_TEST(maps_look_as_tmxrasterizer_draws_them)
{
    char path[64];
    (void)snprintf(path, sizeof path, "maps/%s.png", PICTURES[_i].name);
    SDL_Surface *picture = IMG_Load(path);
    ck_assert_ptr_nonnull(picture);
    SDL_Surface *expected = blank_surface(picture->w, picture->h);
    ck_assert_int_eq(SDL_BlitSurface(picture, NULL, expected, NULL), 0);

    (void)snprintf(path, sizeof path, "maps/%s.tmx", PICTURES[_i].name);
    start(read_file(path), (struct vg3_rect){0, 0, 37, 29});
    for (int top = 0; top < expected->h; top += screen->h) {
        for (int left = 0; left < expected->w; left += screen->w) {
            view.camera.x = PICTURES[_i].corner.x + left;
            view.camera.y = PICTURES[_i].corner.y + top;
            draw(SCENERY_IN_FRONT);
            compare(expected, (struct vg3_point){left, top}, PICTURES[_i].slack);
        }
    }
    SDL_FreeSurface(expected);
    SDL_FreeSurface(picture);
    finish();
}

START_TEST(animated_tiles_follow_the_time)
{
    start(read_text(MAP(CELLS("4,0,0,0") OBJECTS("<object gid='4' x='16' y='16'/>"))),
          (struct vg3_rect){0, 0, 32, 32});
    static const int colors[][2] = {
        {0, YELLOW}, {99, YELLOW}, {100, CYAN}, {149, CYAN}, {150, YELLOW}};
    for (int index = 0; index < COUNT(colors); index++) {
        view.milliseconds = (uint64_t)colors[index][0];
        ck_assert_int_eq(tile_at(0, 0), colors[index][1]);
        ck_assert_int_eq(tile_at(16, 0), colors[index][1]);
    }
    finish();
}

#define ANIMATED(frames)                                                                           \
    MAP_START "<tileset firstgid='1' tilewidth='16' tileheight='16' spacing='2' margin='1'>"       \
              "<image source='art/tiles.png'/><tile id='0'><animation>" frames                     \
              "</animation></tile></tileset>" CELLS("1,0,0,0") "</map>"

START_TEST(an_animation_stops_at_a_frame_without_duration)
{
    start(read_text(ANIMATED("<frame tileid='99' duration='10'/><frame tileid='1' duration='0'/>"
                             "<frame tileid='3' duration='10'/>")),
          (struct vg3_rect){0, 0, 32, 32});
    for (view.milliseconds = 0; view.milliseconds < 50; view.milliseconds += 5) {
        ck_assert_int_eq(tile_at(0, 0), view.milliseconds < 10 ? RED : GREEN);
    }
    finish();
}

/* The tile is 24 by 39, and its frame is as large as a cell. */
START_TEST(a_frame_is_drawn_at_the_size_of_its_tile)
{
    start(read_text(MAP_START
                    "<tileset firstgid='1'><tile id='0'><image source='art/tree.png'/>"
                    "<animation><frame tileid='1' duration='9'/></animation></tile>"
                    "<tile id='1' x='1' y='1' width='16' height='16'>"
                    "<image source='art/tiles.png'/></tile></tileset>" CELLS("0,0,1,0") "</map>"),
          (struct vg3_rect){0, -16, 48, 48});
    draw(SCENERY_IN_FRONT);
    ck_assert(pixel(screen, 23, 9) != NOTHING && pixel(screen, 23, 47) != NOTHING);
    ck_assert(pixel(screen, 24, 9) == NOTHING && pixel(screen, 23, 8) == NOTHING);
    finish();
}

#define BLENDED(attributes, object)                                                                \
    MAP("<objectgroup " attributes "><object gid='1' y='16' " object "/></objectgroup>")

/* RED on NOTHING. */
START_TEST(blend_modes_and_the_opacity_of_objects_are_drawn)
{
    static const struct {
        const char *map;
        int color;
    } examples[] = {{BLENDED("", "opacity='0.5'"), 0x742c34},
                    {BLENDED("opacity='0.5'", "opacity='0.5'"), 0x4a2e3a},
                    {BLENDED("mode='add'", ""), 0xe85868},
                    {BLENDED("mode='multiply'", ""), 0x19080a},
                    {BLENDED("mode='multiply' opacity='0.5'", ""), 0x1d1c25}};
    for (int index = 0; index < COUNT(examples); index++) {
        start(read_text(examples[index].map), (struct vg3_rect){0, 0, 32, 32});
        ck_assert_msg(alike(tile_at(0, 0), examples[index].color, 2), "%d: %06x", index,
                      tile_at(0, 0));
        finish();
    }
}

START_TEST(parallax_factors_multiply_and_count_from_the_middle_of_the_view)
{
    start(read_text(MAP("<group parallaxx='0.5'><group parallaxx='0.5' parallaxy='0'>" CELLS(
              "1,0,0,0") "</group></group>")),
          (struct vg3_rect){-32, -32, 64, 64});
    ck_assert_int_eq(tile_at(32, 32), RED);
    view.camera = (struct vg3_rect){96, 500, 64, 64};
    ck_assert_int_eq(tile_at(0, 32), RED);
    ck_assert_int_eq(pixel(screen, 15, 32), RED);
    ck_assert_int_eq(pixel(screen, 16, 32), NOTHING);
    finish();
}

START_TEST(layers_above_the_last_visible_one_that_spawns_are_in_front)
{
    start(read_text(MAP(CELLS("1,0,0,0") OBJECTS("<object type='thing'/>")
                            CELLS("2,0,0,0") "<group visible='0'>" CELLS("5,0,0,0") "</group>")),
          (struct vg3_rect){0, 0, 32, 32});
    draw(SCENERY_BEHIND);
    ck_assert_int_eq(pixel(screen, 0, 0), RED);
    ck_assert_int_eq(tile_at(0, 0), GREEN);
    finish();
}

START_TEST(a_picture_follows_its_instance_through_moves_death_and_restoring)
{
    start(read_text(_i ? MAP(CELLS("7,0,0,0")) : MAP(OBJECTS("<object gid='7' y='16'/>"))),
          (struct vg3_rect){0, 0, 32, 32});
    struct vg3_snapshot snapshot = {0};
    ck_assert_int_eq(VG3_snapshot(view.world, &snapshot), 0);
    const uint64_t hash = VG3_hash(view.world);
    ck_assert_int_eq(tile_at(0, 0), ORANGE);
    ck_assert_uint_eq(VG3_hash(view.world), hash);

    struct vg3_ofunc_object *coin = VG3_ofunc_objlist_find_id(view.world, 1);
    VG3_place(coin, (struct vg3_rect){1000, 0, 16, 16});
    ck_assert_int_eq(tile_at(0, 0), NOTHING);
    view.camera.x = 1000;
    ck_assert_int_eq(tile_at(0, 0), ORANGE);
    VG3_free(view.world, coin);
    ck_assert_int_eq(tile_at(0, 0), NOTHING);

    ck_assert_int_eq(VG3_restore(view.world, view.world, snapshot.bytes, snapshot.size), 0);
    view.camera.x = 0;
    ck_assert_int_eq(tile_at(0, 0), ORANGE);
    VG3_snapshot_free(&snapshot);
    finish();
}

START_TEST(a_type_that_draws_replaces_its_picture_unless_it_hides)
{
    start(read_text(MAP(CELLS("5,0,0,0") OBJECTS("<object gid='1' type='thing' x='16' y='16'/>"
                                                 "<object type='wall' visible='0'/>"
                                                 "<object type='wall'/>"))),
          (struct vg3_rect){0, 0, 32, 32});
    ck_assert_int_eq(tile_at(0, 0), GREY);
    ck_assert_int_eq(tile_at(16, 0), NOTHING);
    static const bool hidden[] = {true, false, true, false};
    for (unsigned int id = 1; id <= VGAG3_COUNT(hidden); id++) {
        ck_assert_int_eq(VG3_ofunc_objlist_find_id(view.world, id)->drawlevel == VGAG3_HIDDEN,
                         hidden[id - 1]);
    }
    finish();
}

START_TEST(a_cell_of_a_grid_shows_its_tile_while_it_is_filled)
{
    start(read_text(MAP("<properties><property name='grid_types' value='wall'/></properties>" CELLS(
              "5,6,1,0"))),
          (struct vg3_rect){0, 0, 32, 32});
    ck_assert(tile_at(0, 0) == GREY && tile_at(16, 16) == NOTHING && tile_at(0, 16) == RED);
    struct vg3_ofunc_object *holder = VG3_ofunc_objlist_find_id(view.world, 1);
    VG3_set_cells(holder, (struct vg3_rect){1, 1, 1, 1}, VG3_grid_of(holder)->cells[0]);
    VG3_free(view.world, VG3_ofunc_objlist_find_id(view.world, VG3_grid_of(holder)->first_id));
    ck_assert(tile_at(0, 0) == NOTHING && tile_at(16, 16) == GREY);
    finish();
}
END_TEST

void add_scenery_tests(TCase *tests)
{
    tcase_add_loop_test(tests, maps_look_as_tmxrasterizer_draws_them, 0, COUNT(PICTURES));
    tcase_add_test(tests, a_cell_of_a_grid_shows_its_tile_while_it_is_filled);
    tcase_add_test(tests, animated_tiles_follow_the_time);
    tcase_add_test(tests, an_animation_stops_at_a_frame_without_duration);
    tcase_add_test(tests, a_frame_is_drawn_at_the_size_of_its_tile);
    tcase_add_test(tests, blend_modes_and_the_opacity_of_objects_are_drawn);
    tcase_add_test(tests, parallax_factors_multiply_and_count_from_the_middle_of_the_view);
    tcase_add_test(tests, layers_above_the_last_visible_one_that_spawns_are_in_front);
    tcase_add_loop_test(tests, a_picture_follows_its_instance_through_moves_death_and_restoring, 0,
                        2);
    tcase_add_test(tests, a_type_that_draws_replaces_its_picture_unless_it_hides);
}
