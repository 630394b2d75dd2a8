/* What is wrong with a Tiled map, and where. */
#include "support.h"

#include <string.h>

#define PACKED(compression, text) MAP(DATA("encoding='base64' compression='" compression "'", text))
#define COIN_WITH(property)                                                                        \
    MAP(OBJECTS("<object type='coin'><properties>\n" property "</properties></object>"))

static const struct example MISTAKES[] = {
    {"\n<map orientation='isometric'/>", "level:2: the orientation 'isometric' is not supported"},
    {"<map orientation='hexagonal'/>", "level:1: the orientation 'hexagonal' is not supported"},
    {"<map orientation='staggered'/>", "level:1: the orientation 'staggered' is not supported"},
    {"<map/>", "level:1: 'tilewidth' must be a whole number from 1 to 16384, but is missing"},
    {"<tileset/>", "level:1: expected a Tiled map, but the file holds a <tileset>"},
    {MAP_START "\n<layer>", "level:2: the file ends too early"},
    {MAP_START "\n</layer>", "level:2: this is no valid XML in UTF-8: mismatched tag"},
    {"<!DOCTYPE map [<!ENTITY a 'b'>]><map/>", "level:1: a DOCTYPE with declarations"},

    {MAP("\n<tileset firstgid='9' source='art/gone.tsx'/>" CELLS("1,0,0,12")),
     "level:2: cannot read the tileset art/gone.tsx: No such file"},
    {MAP("<tileset firstgid='9' source='blind.tsx'/>" OBJECTS("<object gid='9'/>")),
     "blind.tsx:2: cannot read the picture gone.png: No such file"},
    {MAP("<tileset firstgid='9'><tile id='1'>\n<image source='gone.png'/></tile></tileset>" CELLS(
         "10,0,0,0")),
     "level:2: cannot read the picture gone.png: No such file"},
    {MAP("<imagelayer>\n<image source='set.tsj'/></imagelayer>"),
     "level:2: cannot read the picture set.tsj: "},
    {MAP("<imagelayer><image><data>iVBORw0KGgoAAAANSUhEUgAAw1AAAMNQ</data></image></imagelayer>"),
     "level:1: the picture in this file is more than 16384 pixels wide or high"},

    {MAP_START CELLS("0,0,0,9") "</map>", "level:1: the tile id 9 is out of range"},
    {MAP("\n" CELLS("1,2,3")),
     "level:2: the data has 3 tiles, but its width and height call for 4"},
    {MAP(CELLS("1,2,3,4,1")), "level:1: the data has more than the 4 tiles"},
    {MAP(CELLS("1,2,,4")), "level:1: tile 3 of the data is no tile number"},
    {MAP(CELLS("1,4294967296,3,4")), "level:1: tile 2 of the data is no tile number"},
    {MAP(DATA("", "<tile/>")), "level:1: the data has 1 tiles"},
    {PACKED("", "AAAAAA=="), "level:1: the data has 1 tiles"},
    {PACKED("", "AA*A"), "level:1: the data is no base64 at '*A'"},
    {PACKED("zlib", "eJxjZYAARiAGAABMAAc="), "level:1: the data has 3 tiles"},
    {PACKED("zlib", "eJxjZYAARiBmY2BoYB3lj/JH+XA+ABM2G1k="),
     "level:1: the data has more than the 4 tiles"},
    {PACKED("zlib", "eJxjZYAARiBmY2BoAAA="),
     "level:1: the compressed data is damaged: it ends too early"},
    {PACKED("gzip", "AAAAAAAA"), "level:1: the compressed data is damaged"},
    {PACKED("zstd", "KLUv/WAgAr0AAGAFAAEAAAAGAACABQADAAVnVgAGGgAW"),
     "level:1: the data has more than the 4 tiles"},
    {PACKED("zstd", "AAAAAAAA"), "level:1: the compressed data is damaged"},
    {PACKED("lzma", "AAAA"), "level:1: unknown compression 'lzma'"},
    {MAP(DATA("encoding='hex'", "0")), "level:1: unknown encoding 'hex'"},
    {MAP("<layer width='100000' height='100000'><data>1</data></layer>"),
     "level:1: with these 100000 by 100000, the tile layers have more than the limit"},

    {MAP(OBJECTS("<object template='self.tx'/>")),
     "self.tx:2: the template self.tx includes itself"},
    {MAP(OBJECTS("<object template='round.tx'/>")),
     "round.tx:1: the template ./round.tx includes itself"},
    {MAP(OBJECTS("\n<object template='gone.tx'/>")),
     "level:2: cannot read the template gone.tx: No such file"},
    {MAP(OBJECTS("\n<object x='1,5'/>")), "level:2: 'x' must be a number, not '1,5'"},
    {MAP(OBJECTS("<object x='1e12'/>")), "level:1: 1000000000000 is out of range"},
    {MAP(OBJECTS("<object>\n<polygon points='1 2'/></object>")), "level:2: 'points' must be pairs"},
    {MAP(OBJECTS("\n<object class='Walls'/>")),
     "level:2: unknown type 'Walls'; the nearest known one is 'wall'"},
    {COIN_WITH("<property name='valu' value='1'/>"), "level:2: unknown property 'valu'"},
    {COIN_WITH("<property name='value' value='many'/>"), "level:2: 'value' must be a whole number"},
    {COIN_WITH("<property name='a' type='bool' value='x&#10;'/>"),
     "level:2: 'a' must be true or false, not 'x?'"},
};

START_TEST(map_mistakes_name_file_line_and_cause)
{
    write_text("blind.tsx", "<tileset>\n<image source='gone.png'/></tileset>");
    write_text("set.tsj", "{}");
    write_text("self.tx", "<template>\n<object template='self.tx'/></template>");
    write_text("round.tx", "<template><object template='./round.tx'/></template>");
    for (int index = 0; index < COUNT(MISTAKES); index++) {
        expect_refusal(MISTAKES[index].text, MISTAKES[index].expected);
    }
}

static const char *repeated(const char *start, const char *piece, int count, const char *end)
{
    static char text[1 << 18];
    char *next = stpcpy(text, start);
    while (count-- > 0) {
        next = stpcpy(next, piece);
    }
    stpcpy(next, end);
    return text;
}

START_TEST(nesting_layers_and_shapes_have_limits)
{
    expect_refusal(repeated(MAP_START, "<group>", 256, ""),
                   "level:1: elements are nested more than 256 deep");
    expect_refusal(repeated(MAP_START, "<imagelayer/>", 16385, "</map>"),
                   "level:1: the map has more than 16384 layers");
    expect_refusal(repeated(MAP_START "<tileset firstgid='1'><tile id='0'>"
                                      "<image source='art/sky.png'/><objectgroup>",
                            "<object/>", 257, "</objectgroup></tile></tileset></map>"),
                   "level:1: the tile has more than 256 collision shapes");
}

void add_tiled_mistake_tests(TCase *tests)
{
    tcase_add_test(tests, map_mistakes_name_file_line_and_cause);
    tcase_add_test(tests, nesting_layers_and_shapes_have_limits);
}
