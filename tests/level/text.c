/* The text format. */
#include "support.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

START_TEST(sample_has_all_that_the_format_can_say)
{
    struct vg3_level *level = read_file("maps/sample.level");
    const struct vg3_spawn *info = VG3_level_info(level);
    ck_assert_mem_eq(&info->rect, (&(struct vg3_rect){0, 0, 96, 24}), sizeof info->rect);
    ck_assert_str_eq(VG3_property_text(info, "title", ""), "Café #1");
    ck_assert_int_eq(VG3_property(info, "background")->number, 0xff203040);
    ck_assert_str_eq(VG3_level_file(level, 0), "maps/sample.level");
    ck_assert_ptr_null(VG3_level_file(level, 1));
    ck_assert_str_eq(listing(level),
                     "wall 0 0 16 8\nwall 16 0 16 8\nwall 32 0 16 8\nwall 48 0 16 8\n"
                     "wall 64 0 16 8\nwall 80 0 16 8\nwall 0 8 16 8\n"
                     "thing 18 10 0 0 speed=milli:1500 target=object:@exit\n"
                     "coin 52 10 8 4 value=int:2\nwall 80 8 16 8\nwall 0 16 16 8\n"
                     "wall 48 16 16 8 slope=0,8\nwall 64 16 16 8\nwall 80 16 16 8\n"
                     "thing 64 8 16 8 target=object:@hero locked=bool:1 hint=text:Say \"please\" "
                     "tint=color:80ff8000\n"
                     "own -20 12 32 4 (-20,12) (40,12) target=object:@exit count=int:-3\n");
}

static const char CLEAN[] = "tile = 8\n[legend]\n# = wall\no = coin value=2\n[map]\n#..\n.o#\n";
static const char *const UNTIDY[] = {
    "tile = 8\r\n[legend]\r\n# = wall\r\no = coin value=2\r\n[map]\r\n#..\r\n.o#\r\n",
    "tile = 8\r[legend]\r# = wall\ro = coin value=2\r[map]\r#..\r.o#\r",
    "\xef\xbb\xbftile = 8\n[legend]\n# = wall\no = coin value=2\n[map]\n#..\n.o#\n",
    "tile = 8\n[legend]\n# = wall\no = coin value=2\n[map]\n#\n o#\n",
    "tile = 8 \n[legend]\t\n# = wall \no = coin value=2\t\n[map] \n#..  \t\n.o#     \n",
    "tile = 8\n[legend]\n# = wall\no = coin value=2\n[map]\n#..\n.o#",
    "\n\ntile = 8\n\n[legend]\n\n# = wall\n \no = coin value=2\n[map]\n\n \n#..\n.o#\n\n\n",
    "TILE = 8X8\n[Legend]\n# = WALL\no = Coin VALUE=2\n[MAP]\n#..\n.o#\n",
    "  tile=8\n[legend]\n\t#=wall\n  o\t=\tcoin\tvalue = 2.0\n[map]\n#..\n.o#\n",
    "tile = 8\n[map]\n#..\n.o#\n[legend]\n# = wall\no = coin value=\"2\"\n",
    "#\ntile = 8 # b\n[legend] #\n# ===\n# = wall # d\n# e\no = coin value=2 #f\n[map]\n#\n.o#",
};

static uint64_t hash_of(struct vg3_level *level)
{
    ck_assert_int_eq(VG3_level_info(level)->rect.w, 24);
    ck_assert_int_eq(VG3_level_info(level)->rect.h, 16);
    struct vg3_ofunc *world = spawned(level);
    ck_assert_int_eq(instance_count(world), 3);
    const uint64_t hash = VG3_hash(world);
    free_world(world);
    VG3_level_free(level);
    return hash;
}

START_TEST(untidy_files_give_the_same_world)
{
    const uint64_t clean = hash_of(read_text(CLEAN));
    for (int index = 0; index < COUNT(UNTIDY); index++) {
        ck_assert_msg(hash_of(read_text(UNTIDY[index])) == clean, "%s", UNTIDY[index]);
    }
}

START_TEST(utf16_gives_the_same_world)
{
    unsigned char wide[2 * sizeof CLEAN] = {0};
    wide[_i] = 0xff;
    wide[!_i] = 0xfe;
    for (size_t index = 0; CLEAN[index]; index++) {
        wide[2 + 2 * index + (size_t)_i] = (unsigned char)CLEAN[index];
    }
    write_bytes("wide", wide, sizeof wide);
    ck_assert_uint_eq(hash_of(read_file("wide")), hash_of(read_text(CLEAN)));
}

static const struct example EXAMPLES[] = {
    {"[legend]\n# = wall\n[map]\n.\n\n#", "wall 0 32 16 16\n"},
    {"[legend]\n. = coin\n= = wall\n[map]\n. =", "coin 0 0 16 16\nwall 32 0 16 16\n"},
    {"[legend]\n🌲 = wall 1 2 points=1,2, 3,-4\n[map]\n.🌲", "wall 17 2 0 0 (17,2) (19,-4)\n"},
    {"[objects]\na 0 0\n[legend]\nb = b\n[map]\nb\n[objects]\nc 0 0",
     "a 0 0 0 0\nb 0 0 16 16\nc 0 0 0 0\n"},
    {"[objects]\n\"big bat\" -1.5 2.5 +3 4", "big bat -1 3 3 4\n"},
    {"[objects]\na 0 0 b=-.0015 c=FALSE d=#12 e=\"1\" f=\"\" g=\"\\\\\\n#\" h=1,5",
     "a 0 0 0 0 b=milli:-2 c=bool:0 d=text:#12 e=text:1 f=text: g=text:\\\n# h=text:1,5\n"},
    {"[objects]", ""},
};

START_TEST(objects_are_where_the_text_says)
{
    for (int index = 0; index < COUNT(EXAMPLES); index++) {
        ck_assert_str_eq(listing(read_text(EXAMPLES[index].text)), EXAMPLES[index].expected);
    }
}

static void expect_bounds(const char *text, struct vg3_rect expected)
{
    struct vg3_level *level = read_text(text);
    ck_assert_mem_eq(&VG3_level_info(level)->rect, &expected, sizeof expected);
    VG3_level_free(level);
}

START_TEST(bounds_come_from_settings_or_objects)
{
    expect_bounds("width = 100\n[map]\n..\n..", (struct vg3_rect){0, 0, 100, 32});
    expect_bounds("[objects]\na -5 10 2 2\na 40 50", (struct vg3_rect){-5, 0, 61, 66});
}

static const struct example MISTAKES[] = {
    {"", "level:1: the file is empty"},
    {"[objects]\n\x1b[31m# red", "level:2: the control character 0x1b has no place"},
    {"hello", "level:1: expected NAME = VALUE, [legend], [map] or [objects], not 'hello'"},
    {"format = 2\n[future]", "level:1: the level has format '2', and this vg3obj reads 1"},
    {"a = 1\nA = 2", "level:2: 'A' is set twice"},
    {"a = \"b\" c", "level:1: 'c' follows the closing quote"},
    {"tile = 0", "level:1: 'tile' must be 1 to 16384 pixels"},
    {"tile = 8x", "level:1: 'tile' must be"},
    {"width = 1.5", "level:1: 'width' must be"},
    {"\nbackground = red\n[map]",
     "level:2: 'background' must be a colour such as #ff8000, not 'red'"},
    {"[map]\n..\n[objets]",
     "level:3: unknown section [objets]; the nearest known one is [objects]"},
    {"[map]\n[map]", "level:2: this is a second [map]"},
    {"[legend]\nS = wall\n[map]\r\n\r\nS.s",
     "level:5: unknown symbol 's' in column 3; the nearest known one is 'S'"},
    {"[legend]\n# = wall\né = coin\n[map]\néü",
     "level:5: unknown symbol 'ü' in column 2; the legend has # é"},
    {"[map]\n\t.", "level:2: a tab in column 1 has no certain width"},
    {"[legend]\nab = wall", "level:2: expected one character, = and a type"},
    {"[legend]\na = wall\na = coin", "level:3: the symbol 'a' has a meaning already, from line 2"},
    {"[legend]\na =", "level:2: the name of a type is missing"},
    {"[legend]\na = wal\n[map]\na", "level:2: unknown type 'wal'; the nearest known one is 'wall'"},
    {"[objects]\ndragon 0 0", "level:2: unknown type 'dragon'; is a plug-in missing?"},
    {"[objects]\n\nCOINS 0 0", "level:3: unknown type 'COINS'; the nearest known one is 'coin'"},
    {"[objects]\ncoin 0 0 sped=1",
     "level:2: unknown property 'sped' of the type 'coin'; the nearest known one is 'speed'"},
    {"[objects]\ncoin 0 0 value=1.5", "level:2: 'value' must be a whole number, not '1.5'"},
    {"[objects]\ncoin 0 0 speed=1,5", "level:2: 'speed' must be a number such as 1.5, not '1,5'"},
    {"[objects]\ncoin 0 0 secret=2", "level:2: 'secret' must be true or false"},
    {"[objects]\ncoin 0 0 target=3", "level:2: 'target' must be a reference to an object"},
    {"[objects]\na: coin 0 0 sound=@a", "level:2: 'sound' must be text, not the reference '@a'"},
    {"[objects]\nwall", "level:2: the wall needs a place"},
    {"[objects]\ntitle = late", "level:2: expected a type, not 'title ='"},
    {"[objects]\nwall 1 2 3", "level:2: expected two numbers, X Y, or four"},
    {"[objects]\nwall 1,2", "level:2: '1,2' is no number of pixels"},
    {"[objects]\nwall 0 0 -1 5", "level:2: the size is -1 by 5"},
    {"[objects]\nwall 2000000000 0", "level:2: 2000000000 is out of range"},
    {"[objects]\nwall 1000000000 0 1000000000 1", "level:2: an object reaches more than"},
    {"[objects]\nwall 0 0 a=two words", "level:2: expected NAME=VALUE at 'words'"},
    {"[objects]\nwall 0 0 a= b=1", "level:2: 'a' has no value"},
    {"[objects]\nwall 0 0 a=1 A=2", "level:2: 'A' is given twice"},
    {"[objects]\nwall 0 0 a=\"open\\", "level:2: a text lacks its closing quote"},
    {"[objects]\nwall 0 0 slope=-1,4", "level:2: a slope is two heights of 0 to 65535"},
    {"[objects]\nwall 0 0 points=1,2,3", "level:2: 'points' must be pairs of numbers"},
    {"[objects]\nwall 0 0 a=@", "level:2: a label needs a name"},
    {"[objects]\nexit: wall 0 0\nwall 0 0 a=@exti",
     "level:3: no object has the label 'exti'; the nearest known one is 'exit'"},
    {"[legend]\n# = a: wall\n[map]\n#\n#", "level:5: a second object has the label 'a'"},
    {"[objects]\na1234567890123456789012345678901234567890123456789012345678901234 0 0",
     "level:2: the type 'a123"},
    {"\ntitle = caf\xe9\n[map]", "level:2: this is not UTF-8 text"},
    {"\xff\xfe!", "level:1: the file is damaged UTF-16"},
};

START_TEST(mistakes_name_file_line_and_cause)
{
    for (int index = 0; index < COUNT(MISTAKES); index++) {
        expect_refusal(MISTAKES[index].text, MISTAKES[index].expected);
    }
}

START_TEST(files_that_cannot_be_read_are_named)
{
    ck_assert_ptr_null(VG3_level_read("missing"));
    expect_error(ENOENT, "missing: cannot read the level: No such file");
    ck_assert_ptr_null(VG3_level_read("maps"));
    expect_error(EINVAL, "maps: cannot read the level: it is a folder");
    write_text("huge", "");
    ck_assert_int_eq(truncate("huge", (1 << 28) + 1), 0);
    ck_assert_ptr_null(VG3_level_read("huge"));
    expect_error(EFBIG, "huge: cannot read the level: it is larger than 256 MiB");
    ck_assert_ptr_null(VG3_level_read(NULL));
    expect_error(EINVAL, "path is NULL");
}

START_TEST(properties_have_a_limit)
{
    static char text[16384] = "[objects]\nwall 0 0";
    for (int count = 0; count < 1000; count++) {
        (void)snprintf(text + strlen(text), 16, " p%d=1", count);
    }
    VG3_level_free(read_text(text));
    (void)snprintf(text + strlen(text), 16, " more=1");
    expect_refusal(text, "level:2: there are more than 1000 properties");
}

#ifndef HAVE_TMX
START_TEST(a_build_without_tiled_says_what_to_install)
{
    ck_assert_ptr_null(VG3_level_read("maps/sample.tmx"));
    expect_error(ENOTSUP, "maps/sample.tmx:1: this build cannot read Tiled maps; install libexpat");
}
#endif

void add_text_tests(TCase *tests)
{
    tcase_add_test(tests, sample_has_all_that_the_format_can_say);
    tcase_add_test(tests, untidy_files_give_the_same_world);
    tcase_add_loop_test(tests, utf16_gives_the_same_world, 0, 2);
    tcase_add_test(tests, objects_are_where_the_text_says);
    tcase_add_test(tests, bounds_come_from_settings_or_objects);
    tcase_add_test(tests, mistakes_name_file_line_and_cause);
    tcase_add_test(tests, files_that_cannot_be_read_are_named);
    tcase_add_test(tests, properties_have_a_limit);
#ifndef HAVE_TMX
    tcase_add_test(tests, a_build_without_tiled_says_what_to_install);
#endif
}
