/* Maps, tilesets and templates in JSON. tiled-json.sh has those that Tiled itself writes. */
#include "host/files/json_file.h"
#include "support.h"

#include <stdlib.h>
#include <string.h>

/* As MAP and its parts. Single quotes stand for double ones. */
#define JSON_MAP_WITH(tileset, layers)                                                             \
    "{'type':'map','width':2,'height':2,'tilewidth':16,'tileheight':16,"                           \
    "'tilesets':[{'firstgid':1," tileset "}],'layers':[" layers "]}"
#define JSON_MAP(layers) JSON_MAP_WITH("'source':'art/tiles.tsx'", layers)
#define JSON_TILES(members) "{'type':'tilelayer','width':2,'height':2," members "}"
#define JSON_OBJECTS(objects) "{'type':'objectgroup','objects':[" objects "]}"
#define SHEET "'tilewidth':16,'tileheight':16,'image':'art/tiles.png'"

static const char *quoted(const char *text)
{
    static char result[1 << 16];
    stpcpy(result, text);
    for (char *next = result; (next = strchr(next, '\''));) {
        *next = '"';
    }
    return result;
}

static void expect_examples(const struct example *examples, int count)
{
    for (int index = 0; index < count; index++) {
        ck_assert_str_eq(listing(read_text(quoted(examples[index].text))),
                         examples[index].expected);
    }
}

START_TEST(the_sample_is_the_same_in_both_syntaxes)
{
    struct vg3_level *levels[] = {read_file("maps/sample.tmx"), read_file("maps/sample.tmj")};
    struct vg3_ofunc *worlds[] = {spawned(levels[0]), spawned(levels[1])};
    ck_assert_uint_eq(VG3_hash(worlds[0]), VG3_hash(worlds[1]));
    free_world(worlds[0]);
    free_world(worlds[1]);
    ck_assert_str_eq(VG3_property_text(VG3_level_info(levels[1]), "title", ""), "Café");
    ck_assert_int_eq(VG3_property(VG3_level_info(levels[1]), "background")->number, 0xff203040);
    char *expected = strdup(listing(levels[0]));
    ck_assert_str_eq(listing(levels[1]), expected);
    free(expected);
}

START_TEST(cells_come_as_arrays_or_base64_whole_or_in_chunks)
{
    static const char *const maps[] = {
        JSON_MAP(JSON_TILES("'data':[5,0,1,2147483654]")),
        "\xef\xbb\xbf\r\n" JSON_MAP(JSON_TILES("'data' :\r\n[\r\n\t5 , 0,\r\n1,2147483654\r\n]")),
        JSON_MAP(JSON_TILES("'data':[5.0,0,'1',2.147483654e9]")),
        JSON_MAP(JSON_TILES("'d\\u0061ta':[5,0,1,2147483654],'encoding':'csv'")),
        JSON_MAP(
            JSON_TILES("'data':'BQAAAAAAAAABAAAABgAAgA==','encoding':'base64','compression':''")),
        JSON_MAP(JSON_TILES(
            "'data':'KLUv\\/"
            "SAQgQAABQAAAAAAAAABAAAABgAAgA==','encoding':'base64','compression':'zstd'")),
        JSON_MAP(JSON_TILES("'chunks':[{'x':0,'y':0,'width':1,'height':2,'data':[5,1]},"
                            "{'x':1,'y':1,'width':1,'height':1,'data':[2147483654]}]")),
        JSON_MAP(JSON_TILES("'encoding':'base64','compression':'zlib','chunks':"
                            "[{'width':2,'height':2,'data':'eJxjZYAARiBmY2BoAAABAACN'}]")),
    };
    for (int index = 0; index < COUNT(maps); index++) {
        ck_assert_str_eq(listing(read_text(quoted(maps[index]))),
                         "wall 0 0 16 16\nwall 16 16 16 16 slope=16,0 (32,32) (16,16) (16,32)\n");
    }
}

START_TEST(files_of_both_syntaxes_mix)
{
    write_text("set.tsj", quoted("{'type':'tileset'," SHEET ",'tileoffset':{'x':1,'y':2},"
                                 "'tiles':[{'id':0,'type':'a'}]}"));
    write_text("in.tx", "<template><tileset firstgid='1' source='set.tsj'/><object gid='1'/>"
                        "</template>");
    ck_assert_str_eq(listing(read_text(MAP(OBJECTS("<object template='art/coin.tj' y='32'/>")))),
                     "coin 0 0 32 32 name=text:bonus value=int:5 sound=text:ding "
                     "jingle=text:art/coin.wav\n");
    static const struct example examples[] = {
        {JSON_MAP(JSON_OBJECTS("{'template':'in.tx','y':16}")), "a 1 2 16 16\n"},
        {JSON_MAP_WITH("'source':'set.tsj'", JSON_TILES("'data':[1,0,0,0]")), "a 1 2 16 16\n"},
        {JSON_MAP(JSON_OBJECTS("{'template':'art/coin.tx','name':'','width':0,'height':0,'y':32}")),
         "coin 0 0 32 32 name=text:bonus value=int:5 sound=text:ding jingle=text:art/coin.wav\n"},
    };
    expect_examples(examples, COUNT(examples));
}

START_TEST(values_of_old_and_new_versions_are_read)
{
    static const struct example examples[] = {
        {JSON_MAP_WITH(SHEET ",'tiles':{'0':{'type':'a'},'1':{'type':'b'}},"
                             "'tileproperties':{'0':{'c':'#ff0000'},'2':{'n':2}},"
                             "'tilepropertytypes':{'0':{'c':'color'}}",
                       JSON_TILES("'data':[1,2,0,0]") "," JSON_OBJECTS(
                           "{'gid':3,'y':16,'properties':{'f':1},'propertytypes':{'f':'float'}}")),
         "a 0 0 16 16 c=color:ffff0000\nb 16 0 16 16\n- 0 0 16 16 n=int:2 f=milli:1000\n"},
        {JSON_MAP(JSON_OBJECTS("{'class':'a','text':{'text':'\\'data\\':[1]','wrap':true}}")),
         "a 0 0 1 1 text=text:\"data\":[1]\n"},
        {JSON_MAP(JSON_OBJECTS("{'width':20,'height':10,'rotation':45,'capsule':true,"
                               "'ellipse':false,'polygon':null,'properties':[]}")),
         "- -5 2 17 17\n"},
        {JSON_MAP(JSON_OBJECTS(
             "{'properties':[{'name':'l','type':'list','value':[{'type':'float','value':2},"
             "{'type':'list','value':[{'type':'bool','value':false}]},"
             "{'type':'class','value':{'a':0.25,'b':{'c':'x'}}}]}]}")),
         "- 0 0 1 1 l=int:3 l.0=milli:2000 l.1=int:1 l.1.0=bool:0 l.2.a=milli:250 "
         "l.2.b.c=text:x\n"},
    };
    expect_examples(examples, COUNT(examples));
}

START_TEST(mistakes_name_the_line_or_the_way_to_the_value)
{
    static const struct example mistakes[] = {
        {"{'layers':[\n", "level:2: the file ends too early"},
        {"{'data':[1,\n2,\n3],\n'a':1,}", "level:4: this is no valid JSON in UTF-8: "},
        {"{'data':[1 2]}", "level:1: this is no valid JSON in UTF-8: "},
        {"{'a':'\xff'}", "level:1: this is no valid JSON in UTF-8: "},
        {"{'frames':[]}", "level: expected a Tiled map, but the file holds other JSON"},
        {"{'type':'tileset'}", "level: expected a Tiled map, but the file holds a tileset"},
        {"{'type':'map','orientation':'isometric'}", "level: the orientation 'isometric' is not"},
        {"{'type':'map','layers':[1]}", "level: 'layers' must be an array of objects"},
        {JSON_MAP("{'type':'tiles'}"), "level: layers[0]: unknown layer type 'tiles'"},
        {JSON_MAP(JSON_TILES("'data':[1,2,3]")),
         "level: layers[0]: the data has 3 tiles, but its width and height call for 4"},
        {JSON_MAP(JSON_TILES("'data':[1,-2,3,4]")), "level: layers[0]: tile 2 of the data is no"},
        {JSON_MAP(JSON_TILES("'data':[1,2,null,4]")), "level: layers[0]: tile 3 of the data is no"},
        {JSON_MAP(
             "{'type':'group','layers':[" JSON_OBJECTS("") "," JSON_OBJECTS("{},{},{'x':[]}") "]}"),
         "level: layers[0].layers[1].objects[2]: 'x' must be a number, not '[...]'"},
        {JSON_MAP(JSON_OBJECTS("{'polygon':[{'x':1}]}")),
         "level: layers[0].objects[0]: 'points' must be pairs"},
        {JSON_MAP(JSON_OBJECTS("{'type':'coin','properties':[{'name':'value','value':'many'}]}")),
         "level: layers[0].objects[0]: 'value' must be a whole number"},
        {JSON_MAP_WITH("'source':'gone.tsj'", JSON_TILES("'data':[1,0,0,0]")),
         "level: tilesets[0]: cannot read the tileset gone.tsj: No such file"},
        {JSON_MAP(JSON_OBJECTS("{'template':'maps/sample.tmj'}")),
         "maps/sample.tmj: expected a Tiled template, but the file holds a map"},
    };
    for (int index = 0; index < COUNT(mistakes); index++) {
        expect_refusal(quoted(mistakes[index].text), mistakes[index].expected);
    }
}

START_TEST(nesting_has_the_limit_of_xml)
{
    char text[300 * 32];
    char *next = stpcpy(text, "{'layers':[");
    for (int depth = 0; depth < 2 * 256; depth++) {
        next = stpcpy(next, depth < 256 ? "{'type':'group','layers':[" : "]}");
    }
    stpcpy(next, "]}");
    expect_refusal(quoted(text), "level: elements are nested more than 256 deep");
}

/* Writes the file "level" with an array of MAX_JSON_VALUES + 4096 zeros in its tile layer. */
static void write_large_map(const char *key)
{
    enum { COUNT = MAX_JSON_VALUES + 4096 };
    char *text = malloc(2 * COUNT + 256);
    ck_assert_ptr_nonnull(text);
    char *next = stpcpy(text, quoted("{'tilewidth':1,'tileheight':1,'layers':[{'type':'tilelayer',"
                                     "'width':4096,'height':2049,"));
    next = stpcpy(stpcpy(next, key), ":[0");
    for (int index = 1; index < COUNT; index++) {
        *next++ = ',';
        *next++ = '0';
    }
    write_bytes("level", text, (size_t)(stpcpy(next, "]}]}") - text));
    free(text);
}

START_TEST(values_have_a_limit_and_cells_do_not_count_for_it)
{
    write_large_map("\"data\"");
    VG3_level_free(read_file("level"));
    write_large_map("\"other\"");
    ck_assert_ptr_null(VG3_level_read("level"));
    expect_error(EFBIG, "level: the file has more than 8388608 JSON values");
}

void add_json_tests(TCase *tests)
{
    tcase_add_test(tests, the_sample_is_the_same_in_both_syntaxes);
    tcase_add_test(tests, cells_come_as_arrays_or_base64_whole_or_in_chunks);
    tcase_add_test(tests, files_of_both_syntaxes_mix);
    tcase_add_test(tests, values_of_old_and_new_versions_are_read);
    tcase_add_test(tests, mistakes_name_the_line_or_the_way_to_the_value);
    tcase_add_test(tests, nesting_has_the_limit_of_xml);
    tcase_add_test(tests, values_have_a_limit_and_cells_do_not_count_for_it);
}
