/* Maps that Tiled opens although something is wrong with them. They run here too. */
#include "support.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

#define WALL CELLS("5,0,0,0")
#define LONG_CLASS "org.example.game.entities.enemies.flying.VeryLargeAndRatherSlowBat"
#define COLLECTION(tiles) "<tileset firstgid='9'>" tiles "</tileset>"

START_TEST(what_the_map_can_do_without_is_one_warning)
{
    static const struct example examples[] = {
        {MAP("\n<tileset firstgid='9' source='gone.tsx'/>" WALL),
         "level:2: cannot read the tileset gone.tsx: No such file"},
        {MAP_START "<tileset firstgid='1' source=':/automap-tiles.tsx'/>"
                   "<tileset firstgid='6' source='art/tiles.tsx'/>" CELLS("10,0,0,0") "</map>",
         "level:1: cannot read the tileset :/automap-tiles.tsx: No such file"},
        {MAP("<tileset firstgid='9' source='half.tsj'/>" WALL),
         "half.tsj:1: the file ends too early"},
        {MAP("<tileset firstgid='9'>\n<image source='gone.png'/></tileset>" WALL),
         "level:2: cannot read the picture gone.png: No such file"},
        {MAP(COLLECTION("<tile id='0'><image source='half.tsj'/></tile>"
                        "<tile id='1'><image source='art/sky.png'/></tile>") CELLS("5,10,0,0")),
         "level:1: cannot read the picture half.tsj: "},
        {MAP("<group visible='0'><imagelayer><image source='gone.png'/></imagelayer></group>" WALL),
         "level:1: cannot read the picture gone.png: No such file"},
        {MAP(COLLECTION("<tile id='0'><image source='art/sky.png'/><animation>\n"
                        "<frame tileid='1' duration='1'/></animation></tile>") WALL),
         "level:2: the tileset lacks the frame's tile 1"},
        {MAP("\n" CELLS("5,0,9,2147483700")),
         "level:2: the tile id 9 in column 0, row 1 is out of range"},
        {MAP("<tileset firstgid='9' source='art/things.tsx'/>" CELLS("5,10,0,0")),
         "level:1: the tile id 10 in column 1, row 0 is out of range"},
        {MAP(OBJECTS("\n<object type='wall' gid='52' y='16' width='16' height='16'/>")),
         "level:2: the tile id 52 is out of range"},
        {MAP("\n<layer name='glow' mode='screen'/>" WALL),
         "level:2: the blend mode 'screen' of 'glow' is drawn as normal"},
        {MAP("<group name='all' mode='add'>" WALL "</group>"),
         "level:1: the blend mode 'add' of 'all' is drawn as normal"},
        {MAP(COLLECTION("<tile id='0'><image source='art/sky.png'/><animation>"
                        "<frame tileid='-1' duration='1'/></animation></tile>") WALL),
         "level:1: the tileset lacks the frame's tile -1"},
        {MAP("<group tintcolor='red'/>" WALL), "level:1: 'tintcolor' must be a colour"},
        {MAP("<group visible='true'/>" WALL), "level:1: 'visible' must be 0 or 1, not 'true'"},
        {MAP("<properties>\n<property name='Background' value='sky.png'/></properties>" WALL),
         "level:2: 'background' must be a colour such as #ff8000, not 'sky.png'"},
    };
    write_text("half.tsj", "{");
    for (int index = 0; index < COUNT(examples); index++) {
        struct vg3_level *level = read_text(examples[index].text);
        const char *warning = VG3_level_warning(level, 0);
        ck_assert_msg(warning && strstr(warning, examples[index].expected) == warning,
                      "wanted \"%s\", got \"%s\"", examples[index].expected,
                      warning ? warning : "");
        ck_assert_ptr_null(VG3_level_warning(level, 1));
        ck_assert_str_eq(listing(level), "wall 0 0 16 16\n");
    }
}

START_TEST(layers_may_lack_cells_and_parts_may_exceed_their_picture)
{
    ck_assert_str_eq(listing(read_text(MAP("<layer/>" CELLS(" ")))), "");
    ck_assert_str_eq(listing(read_text(
                         MAP(COLLECTION("<tile id='0' type='a' x='4' width='99' height='99'>"
                                        "<image source='art/sky.png'/></tile>") CELLS("9,0,0,0")))),
                     "a 0 4 16 12\n");
}

START_TEST(what_other_programs_write_is_read_as_tiled_reads_it)
{
    static const struct example examples[] = {
        {MAP(OBJECTS("<object type='a' x='' y='3' gid='' width='' visible=''/>")), "a 0 3 1 1\n"},
        {MAP("<layer width='0' height='0'><data encoding='base64' compression='zlib'>"
             "eJwDAAAAAAE=</data></layer>"),
         ""},
        {MAP(OBJECTS("<object gid='-2147483643' y='16'/>")), "wall 0 0 16 16\n"},
        {MAP(OBJECTS("<object gid='5' x='40' y='16' width='-32' height='-8'/>")),
         "wall 8 16 32 8\n"},
        {MAP_START "<tileset firstgid='30' source='art/things.tsx'/>"
                   "<tileset firstgid='1' source='art/things.tsx'/>"
                   "<tileset firstgid='1' source='art/tiles.tsx'/>" WALL "</map>",
         "wall 0 0 16 16\n"},
        {MAP(COLLECTION("<tile id='0' type='a' width='4' height='4'><image source='art/sky.png'/>"
                        "<properties><property name='b' value='own'/></properties><objectgroup>"
                        "<properties><property name='b' value='x'/><property name='c' value='y'/>"
                        "</properties></objectgroup></tile>") CELLS("9,0,0,0")),
         "a 0 12 4 4 b=text:own c=text:y\n"},
        {MAP(OBJECTS("<object><properties><property name='l' type='list'><item>a\nb</item>"
                     "</property></properties></object>")),
         "- 0 0 1 1 l=int:1 l.0=text:a\nb\n"},
        {MAP(OBJECTS("<object type='" LONG_CLASS "'/>")), LONG_CLASS " 0 0 1 1\n"},
    };
    for (int index = 0; index < COUNT(examples); index++) {
        struct vg3_level *level = read_text(examples[index].text);
        ck_assert_ptr_null(VG3_level_warning(level, 0));
        ck_assert_str_eq(listing(level), examples[index].expected);
    }
}

START_TEST(two_dots_leave_a_linked_folder_by_the_way_in)
{
    ck_assert_int_eq(symlink(".", "linked"), 0);
    write_text("level", MAP_START "<tileset firstgid='1' source='./../maps/../art/tiles.tsx'/>" WALL
                                  "</map>");
    struct vg3_level *level = read_file("linked/level");
    ck_assert_str_eq(VG3_level_file(level, 1), "art/tiles.tsx");
    VG3_level_free(level);

    write_text("level", MAP("<properties><property name='f' type='file' value='../../../a'/>"
                            "</properties>"));
    level = read_file("././/level");
    ck_assert_str_eq(VG3_property_text(VG3_level_info(level), "f", ""), "././/../../../a");
    VG3_level_free(level);
}

START_TEST(a_png_with_an_odd_colour_profile_is_read_in_silence)
{
    enum { AFTER_HEADER = 33 };
    unsigned char profile[] = "\0\0\0\4iCCPa\0\0xSUM!";
    const uLong sum = crc32(0, profile + 4, 8);
    for (int index = 0; index < 4; index++) {
        profile[12 + index] = (unsigned char)(sum >> (24 - 8 * index));
    }
    unsigned char png[4096];
    FILE *file = fopen("art/sky.png", "rb");
    ck_assert(file && fread(png, 1, AFTER_HEADER, file) == AFTER_HEADER);
    const size_t start = AFTER_HEADER + sizeof profile - 1;
    memcpy(png + AFTER_HEADER, profile, sizeof profile - 1);
    write_bytes("odd.png", png, start + fread(png + start, 1, sizeof png - start, file));
    ck_assert_int_eq(fclose(file), 0);

    FILE *messages = tmpfile();
    const int terminal = dup(STDERR_FILENO);
    ck_assert(messages && dup2(fileno(messages), STDERR_FILENO) >= 0);
    VG3_level_free(read_text(MAP("<imagelayer><image source='odd.png'/></imagelayer>")));
    ck_assert(dup2(terminal, STDERR_FILENO) >= 0 && close(terminal) == 0);
    ck_assert_int_eq(lseek(fileno(messages), 0, SEEK_END), 0);
    ck_assert_int_eq(fclose(messages), 0);
}

void add_tiled_warning_tests(TCase *tests)
{
    tcase_add_test(tests, what_the_map_can_do_without_is_one_warning);
    tcase_add_test(tests, layers_may_lack_cells_and_parts_may_exceed_their_picture);
    tcase_add_test(tests, what_other_programs_write_is_read_as_tiled_reads_it);
    tcase_add_test(tests, two_dots_leave_a_linked_folder_by_the_way_in);
    tcase_add_test(tests, a_png_with_an_odd_colour_profile_is_read_in_silence);
}
