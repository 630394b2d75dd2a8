/* What Tiled maps spawn. */
#include "support.h"

#include <string.h>

#define TILESET(attributes, content)                                                               \
    MAP_START "<tileset firstgid='1' tilewidth='16' tileheight='16' " attributes ">"               \
              "<image source='art/tiles.png'/>" content "</tileset>"
#define SHAPES(shapes) TILESET("", "<tile id='0' type='a'>" OBJECTS(shapes) "</tile>")
#define TILE_OBJECT OBJECTS("<object gid='1' x='32' y='64' width='16' height='16'/>") "</map>"
#define ALIGNED(alignment) TILESET("objectalignment='" alignment "'", "") TILE_OBJECT
#define HALF_SLOPE "<object x='0' y='16'><polygon points='0,0 16,-8 16,0'/></object>"

static void expect_examples(const struct example *examples, int count)
{
    for (int index = 0; index < count; index++) {
        ck_assert_str_eq(listing(read_text(examples[index].text)), examples[index].expected);
    }
}

START_TEST(every_encoding_gives_the_same_world)
{
    static const char *const maps[] = {
        MAP(CELLS("\r\n5,0,\r\n1, 2147483654\r\n")),
        MAP(DATA("", "\n <tile gid='5'/>\n <tile/><tile gid='1'></tile><tile gid='2147483654'/>")),
        MAP(DATA("encoding='base64'", "\n  BQAAAAAAAAABAAAABgAAgA==\n ")),
        MAP(DATA("encoding='base64' compression='zlib'", "eJxjZYAARiBmY2BoAAABAACN")),
        MAP(DATA("encoding='base64' compression='gzip'",
                 "H4sIAAAAAAACA2NlgABGIGZjYGgAACFKm5IQAAAA")),
        MAP(DATA("encoding='base64' compression='zstd'", "KLUv/SAQgQAABQAAAAAAAAABAAAABgAAgA==")),
        "\xef\xbb\xbf\n<?xml version='1.0'?><!DOCTYPE map SYSTEM 'map.dtd'>" MAP(
            CELLS("5,0,1,2147483654")),
    };
    for (int index = 0; index < COUNT(maps); index++) {
        ck_assert_str_eq(listing(read_text(maps[index])),
                         "wall 0 0 16 16\nwall 16 16 16 16 slope=16,0 (32,32) (16,16) (16,32)\n");
    }
}

START_TEST(type_and_class_are_the_same)
{
    static const struct example examples[] = {
        {MAP(OBJECTS("<object type='a' width='2' height='3'/>")), "a 0 0 2 3\n"},
        {MAP(OBJECTS("<object class='a' width='2' height='3'/>")), "a 0 0 2 3\n"},
        {TILESET("", "<tile id='0' type='a'/>") CELLS("0,2,1,0") "</map>", "a 0 16 16 16\n"},
        {TILESET("", "<tile id='0' class='a'/>") CELLS("0,2,1,0") "</map>", "a 0 16 16 16\n"},
    };
    expect_examples(examples, COUNT(examples));
}

START_TEST(tile_objects_follow_their_alignment)
{
    static const struct example examples[] = {
        {TILESET("", "") TILE_OBJECT, "- 32 48 16 16\n"},
        {ALIGNED("unspecified"), "- 32 48 16 16\n"},
        {ALIGNED("topleft"), "- 32 64 16 16\n"},
        {ALIGNED("top"), "- 24 64 16 16\n"},
        {ALIGNED("topright"), "- 16 64 16 16\n"},
        {ALIGNED("left"), "- 32 56 16 16\n"},
        {ALIGNED("center"), "- 24 56 16 16\n"},
        {ALIGNED("right"), "- 16 56 16 16\n"},
        {ALIGNED("bottomleft"), "- 32 48 16 16\n"},
        {ALIGNED("bottom"), "- 24 48 16 16\n"},
        {ALIGNED("bottomright"), "- 16 48 16 16\n"},
        {TILESET("", "<tileoffset x='2' y='-3'/>") TILE_OBJECT, "- 34 45 16 16\n"},
        {MAP(OBJECTS("<object gid='4026531841' x='32' y='64'/>")), "- 32 48 16 16\n"},
        {MAP(OBJECTS("<object gid='1' x='32' y='64' width='8' height='4' rotation='90'/>")),
         "- 32 64 4 8\n"},
    };
    expect_examples(examples, COUNT(examples));
}

START_TEST(shapes_spawn_with_their_bounding_box)
{
    static const struct example examples[] = {
        {MAP(OBJECTS("<object x='3.5' y='-3.5'><point/></object>")), "- 4 -3 1 1\n"},
        {MAP(OBJECTS("<object width='10' height='4' rotation='90'/>")), "- -4 0 4 10\n"},
        {MAP(OBJECTS("<object width='10' height='10' rotation='45'/>")), "- -7 0 14 14\n"},
        {MAP(OBJECTS("<object width='10' height='10' rotation='45'><ellipse/></object>")),
         "- -5 2 10 10\n"},
        {MAP(OBJECTS("<object width='10' height='20' rotation='45'><capsule/></object>")),
         "- -12 2 17 17\n"},
        {MAP(OBJECTS("<object x='5' y='5'><polygon points='0,0 -4,8.5 6,1e0'/></object>")),
         "- 1 5 10 9 (5,5) (1,14) (11,6)\n"},
        {MAP(OBJECTS("<object x='5' rotation='-90'><polyline points='0,0 9,0'/></object>")),
         "- 5 -9 1 9 (5,0) (5,-9)\n"},
        {MAP(OBJECTS("<object width='9' height='8'><text>A &amp; B</text></object>")),
         "- 0 0 9 8 text=text:A & B\n"},
    };
    expect_examples(examples, COUNT(examples));
}

START_TEST(offsets_add_up_and_are_rounded_once)
{
    static const struct example examples[] = {
        {MAP("<group offsetx='0.4' offsety='10.1'><group offsetx='0.4' offsety='0.2'>"
             "<objectgroup offsetx='0.4'><object x='0.4' y='0.2' width='2.5' height='2.4'/>"
             "</objectgroup></group>" CELLS("0,0,0,5") "</group>" CELLS("5,0,0,0")),
         "- 2 11 3 2\nwall 16 26 16 16\nwall 0 0 16 16\n"},
    };
    expect_examples(examples, COUNT(examples));
}

START_TEST(collision_shapes_give_rectangles_and_slopes)
{
    static const struct example examples[] = {
        {SHAPES("<object x='1' y='2' width='3' height='4'/>")
             CELLS("1,2147483649,1073741825,536870913") "</map>",
         "a 1 2 3 4\na 28 2 3 4\na 1 26 3 4\na 18 17 4 3\n"},
        {SHAPES("<object x='1' y='2' width='3' height='4'/>")
             CELLS("268435457,2684354561,0,0") "</map>",
         "a 1 2 3 4\na 26 1 4 3\n"},
        {SHAPES("<object width='16' height='2'/><object type='b' y='8' width='4' height='8'/>")
             CELLS("1,0,0,0") TILE_OBJECT,
         "a 0 0 16 2\nb 0 8 4 8\na 32 48 16 16\n"},
        {SHAPES(HALF_SLOPE) CELLS("1,1073741825,0,0") "</map>",
         "a 0 8 16 8 slope=0,8 (0,16) (16,8) (16,16)\na 16 0 16 8 slope=0,-8 (16,0) (32,8) "
         "(32,0)\n"},
        {SHAPES(HALF_SLOPE) CELLS("3221225473,536870913,0,0") "</map>",
         "a 0 0 16 8 slope=-8,0 (16,0) (0,8) (0,0)\na 24 0 8 16 slope=0,16 (32,0) (24,16) "
         "(32,16)\n"},
        {SHAPES("<object><polygon points='0,0 16,0 16,4 0,12'/></object>")
             CELLS("1,0,0,0") "</map>",
         "a 0 0 16 12 slope=-12,-4 (0,0) (16,0) (16,4) (0,12)\n"},
        {SHAPES("<object><polygon points='0.2,8 16,0 15.8,16 0,15.7'/></object>")
             CELLS("1,0,0,0") "</map>",
         "a 0 0 16 16 slope=8,16 (0,8) (16,0) (16,16) (0,16)\n"},
        {SHAPES("<object><polygon points='0,16 8,0 16,16'/></object>") CELLS("1,0,0,0") "</map>",
         "a 0 0 16 16 (0,16) (8,0) (16,16)\n"},
        {SHAPES(HALF_SLOPE) OBJECTS("<object gid='1' y='32' width='64' height='32'/>") "</map>",
         "a 0 16 64 16 slope=0,16 (0,32) (64,16) (64,32)\n"},
    };
    expect_examples(examples, COUNT(examples));
}

START_TEST(templates_and_tiles_pass_things_on_and_the_object_wins)
{
    static const struct example examples[] = {
        {MAP(OBJECTS("<object gid='7' y='16'/>")), "coin 0 0 16 16 value=int:1 sound=text:ding\n"},
        {MAP_START OBJECTS("<object template='art/coin.tx' x='1' y='32'/>") "</map>",
         "coin 1 0 32 32 name=text:bonus value=int:5 sound=text:ding jingle=text:art/coin.wav\n"},
        {MAP(OBJECTS("<object template='art/coin.tx' name='' type='gem' y='8' width='4' height='8'>"
                     "<properties><property name='value' type='int' value='9'/></properties>"
                     "</object>")),
         "gem 0 0 4 8 name=text:bonus value=int:9 sound=text:ding jingle=text:art/coin.wav\n"},
        {MAP(OBJECTS("<object template='path.tx' x='10'/>")), "lift 10 0 4 2 (10,0) (14,2)\n"},
    };
    write_text("path.tx",
               "<template><object class='lift'><polyline points='0,0 4,2'/></object></template>");
    expect_examples(examples, COUNT(examples));
}

#define PROPERTIES(properties) "<properties>" properties "</properties>"
#define CLASS(name, members)                                                                       \
    "<property name='" name "' type='class'>" PROPERTIES(members) "</property>"
#define INT(name, value) "<property name='" name "' type='int' value='" value "'/>"
#define OVERRIDING(properties)                                                                     \
    MAP(OBJECTS("<object template='whole.tx'>" PROPERTIES(properties) "</object>"))

START_TEST(a_class_or_a_list_is_overridden_as_a_whole)
{
    static const struct example examples[] = {
        {OVERRIDING(""), "- 0 0 1 1 s.a=int:1 s.b.c=int:2 s.x=int:3 l=int:2 l.0=text:a l.1=int:1 "
                         "l.1.0=bool:1\n"},
        {OVERRIDING(CLASS("s", CLASS("b", INT("d", "9"))) "<property name='l' type='list'/>"),
         "- 0 0 1 1 s.x=int:3 l=int:0 s.b.d=int:9\n"},
        {OVERRIDING("<property name='s' type='class'/>" INT("l", "7")),
         "- 0 0 1 1 s.x=int:3 l=int:7 s=text:\n"},
    };
    write_text("whole.tx",
               "<template><object><properties>" CLASS("s", INT("a", "1") CLASS("b", INT("c", "2")))
                   INT("s.x", "3") "<property name='l' type='list'><item value='a'/>"
                                   "<item type='list'><item type='bool' value='true'/></item>"
                                   "</property></properties></object></template>");
    expect_examples(examples, COUNT(examples));
}

static void expect_both_cases(const struct vg3_spawn *spawn, void *count)
{
    ck_assert_int_eq(VG3_property_int(spawn, "value", 0), 2);
    ck_assert_str_eq(VG3_property_text(spawn, "VALUE", ""), "many");
    ck_assert_ptr_nonnull(VG3_property(spawn, "Value"));
    ++*(int *)count;
}

START_TEST(of_names_that_differ_in_letter_case_the_exact_one_wins)
{
#define UPPER "<property name='VALUE' value='many'/>"
    struct vg3_level *level = read_text(MAP(OBJECTS("<object type='coin'>" PROPERTIES(UPPER INT(
        "value", "2")) "</object>"
                       "<object type='coin'>" PROPERTIES(INT("value", "2") UPPER) "</object>")));
    int count = 0;
    ck_assert(VG3_level_each(level, expect_both_cases, &count) == 0 && count == 2);
    struct vg3_ofunc *world = spawned(level);
    for (unsigned int id = 1; id <= 2; id++) {
        const struct given *coin = VG3_ofunc_objlist_find_id(world, id)->ostruct;
        ck_assert_int_eq(coin->value, 2);
    }
    free_world(world);
    VG3_level_free(level);
}

START_TEST(pictures_may_be_parts_embedded_or_scaled_to_the_grid)
{
    static const struct example examples[] = {
        {MAP_START "<tileset firstgid='1'><tile id='3' type='a' x='2' y='2' width='5' height='30'>"
                   "<image source='art/tree.png'/></tile></tileset>" CELLS("0,0,4,0") "</map>",
         "a 0 2 5 30\n"},
        {MAP_START "<tileset firstgid='1' tilerendersize='grid' fillmode='preserve-aspect-fit'>"
                   "<tile id='0' type='a'><image source='art/sky.png'/></tile></tileset>" CELLS(
                       "1,0,0,0") "</map>",
         "a 0 3 16 10\n"},
        {MAP_START "<tileset firstgid='1'><tile id='0' type='a'><image><data encoding='base64'>"
                   "iVBORw0KGgoAAAANSUhEUgAAAAMAAAACAQMAAACnuvRZAAAAA1BMVEX/"
                   "AAAZ4gk3AAAADElEQVQI12NgYGAAAAAEAAEnNCcKAAAAAElFTkSuQmCC"
                   "</data></image></tile></tileset>" CELLS("1,0,0,0") "</map>",
         "a 0 14 3 2\n"},
    };
    expect_examples(examples, COUNT(examples));
}

START_TEST(an_infinite_map_has_tiles_at_negative_places)
{
    struct vg3_level *level = read_file("maps/infinite.tmx");
    ck_assert_mem_eq(&VG3_level_info(level)->rect, (&(struct vg3_rect){-256, -256, 512, 256}),
                     sizeof(struct vg3_rect));
    ck_assert_str_eq(listing(level), "wall -16 -16 16 16\n");
    ck_assert_str_eq(
        listing(read_text("<map infinite='1' tilewidth='8' tileheight='8'>" CELLS("\n") "</map>")),
        "");
}

START_TEST(sample_has_properties_of_every_type_and_files_in_another_folder)
{
    static const char *const files[] = {
        "maps/sample.tmx",  "maps/art/tiles.png", "maps/art/things.tsx", "maps/art/tree.png",
        "maps/art/sky.png", "maps/art/coin.tx",   "maps/art/tiles.tsx"};
    struct vg3_level *level = read_file("maps/sample.tmx");
    for (int index = 0; index < COUNT(files); index++) {
        ck_assert_pstr_eq(VG3_level_file(level, (size_t)index), files[index]);
    }
    ck_assert_ptr_null(VG3_level_file(level, VGAG3_COUNT(files)));
    ck_assert_str_eq(VG3_property_text(VG3_level_info(level), "title", ""), "Café");
    ck_assert_int_eq(VG3_property(VG3_level_info(level), "background")->number, 0xff203040);

    struct vg3_ofunc *world = spawned(level);
    const struct given *thing = VG3_ofunc_objlist_find_id(world, 5)->ostruct;
    const struct vg3_ofunc_object *target = VG3_ofunc_objlist_find_id(world, thing->target);
    ck_assert_str_eq(target->oid, "own");
    ck_assert_int_eq(((const struct given *)target->ostruct)->point_count, 3);
    ck_assert_int_eq(instance_count(world), 7);
    free_world(world);

    ck_assert_str_eq(strstr(listing(level), "thing"),
                     "thing -1 5 8 9 name=text:first target=object:2 count=int:-3 speed=milli:1500 "
                     "locked=bool:1 tint=color:80ff8000 hint=text:one\ntwo stats.health=int:7\n"
                     "own 20 4 1 1 (8,9) (28,9) (28,5) target=object:3\n"
                     "- 8 5 20 5 (8,9) (28,9) (28,5)\n"
                     "coin 30 1 32 32 name=text:bonus value=int:5 sound=text:ding "
                     "jingle=text:maps/art/coin.wav\n");
}

START_TEST(scenery_and_unused_classes_cost_nothing)
{
    struct vg3_level *level =
        read_text(TILESET("", "<tile id='5' type='unknown'/>") CELLS("1,2,3,4") TILE_OBJECT);
    struct vg3_ofunc *world = spawned(level);
    ck_assert_int_eq(instance_count(world), 0);
    free_world(world);
    VG3_level_free(level);
}

START_TEST(a_reference_to_a_deleted_object_is_0)
{
    struct vg3_level *level = read_text(MAP(OBJECTS(
        "<object id='1' type='coin'><properties><property name='target' type='object' value='9'/>"
        "<property name='value' value='12'/></properties></object>")));
    struct vg3_ofunc *world = spawned(level);
    const struct given *coin = VG3_ofunc_objlist_find_id(world, 1)->ostruct;
    ck_assert_uint_eq(coin->target, 0);
    ck_assert_int_eq(coin->value, 12);
    free_world(world);
    VG3_level_free(level);
}

void add_tiled_tests(TCase *tests)
{
    tcase_add_test(tests, every_encoding_gives_the_same_world);
    tcase_add_test(tests, type_and_class_are_the_same);
    tcase_add_test(tests, tile_objects_follow_their_alignment);
    tcase_add_test(tests, shapes_spawn_with_their_bounding_box);
    tcase_add_test(tests, offsets_add_up_and_are_rounded_once);
    tcase_add_test(tests, collision_shapes_give_rectangles_and_slopes);
    tcase_add_test(tests, templates_and_tiles_pass_things_on_and_the_object_wins);
    tcase_add_test(tests, a_class_or_a_list_is_overridden_as_a_whole);
    tcase_add_test(tests, of_names_that_differ_in_letter_case_the_exact_one_wins);
    tcase_add_test(tests, pictures_may_be_parts_embedded_or_scaled_to_the_grid);
    tcase_add_test(tests, an_infinite_map_has_tiles_at_negative_places);
    tcase_add_test(tests, sample_has_properties_of_every_type_and_files_in_another_folder);
    tcase_add_test(tests, scenery_and_unused_classes_cost_nothing);
    tcase_add_test(tests, a_reference_to_a_deleted_object_is_0);
}
