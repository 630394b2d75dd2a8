/* Maps that were made for other engines: unknown classes and properties, and rules. */
#include "support.h"

#include <stdio.h>
#include <string.h>

#define FOREIGN "maps/foreign.tmx"

static struct vg3_level *read_for(struct vg3_ofunc *world, const char *path, const char *rules)
{
    return VG3_level_read_with(path,
                               &(struct vg3_level_options){.map_rules = rules, .ofstruct = world});
}

/* Returns "TYPE X Y W H;" for all in a map's world, oldest first. A cell has a # after its type,
 * and a slope its heights at the end. */
static const char *world_of(const char *path, const char *rules)
{
    enum { MOST = 32 };
    static char text[MOST * 64];
    struct vg3_ofunc *world = world_with_types();
    struct vg3_level *level = read_for(world, path, rules);
    ck_assert_ptr_nonnull(level);
    ck_assert_int_eq(VG3_level_spawn(level, world, world), 0);
    unsigned int ids[MOST];
    const int count = VG3_query_all(world, NULL, ids, MOST);
    ck_assert_int_lt(count, MOST);
    size_t used = 0;
    *text = '\0';
    for (int at = 0; at < count; at++) {
        const struct vg3_ofunc_object *objp = VG3_ofunc_objlist_find_id(world, ids[at]);
        const struct vg3_rect rect = VG3_rect_of(objp);
        const struct vg3_slope slope = VG3_slope_of(objp);
        if (strcmp(objp->oid, VGAG3_GRID_TYPE) != 0) {
            used += (size_t)snprintf(text + used, sizeof text - used, "%s%s %d %d %d %d", objp->oid,
                                     VG3_cell_of(world, ids[at], NULL) ? "#" : "", rect.x, rect.y,
                                     rect.w, rect.h);
            used += (size_t)(slope.left || slope.right
                                 ? snprintf(text + used, sizeof text - used, " %d,%d;", slope.left,
                                            slope.right)
                                 : snprintf(text + used, sizeof text - used, ";"));
        }
    }
    VG3_level_free(level);
    free_world(world);
    return text;
}

#define SHAPES "wall# 64 18 16 4;wall# 80 32 16 16 0,16;"
#define GROUND SHAPES "wall# 0 48 16 16;wall# 16 48 16 16;wall# 32 48 16 16;"
#define ROCK "wall# 80 48 16 16;"

static const struct example RULES[] = {
    {"", ""},
    {"wall=layer:Solid ground", GROUND},
    {" Wall = LAYER : level ;\n;", GROUND},
    {"wall=shapes", SHAPES},
    {"wall=property:solid", ROCK},
    {"wall=property:kind=2", ROCK},
    {"wall=class:Rock", ROCK},
    {"wall=tile:1", ROCK},
    {"wall=tile: Tiles : 7, 2 - 5", GROUND},
    {"wall=class:hitbox", "wall# 64 18 16 4;"},
    {"wall?=layer:Water; wall=class:rock; thing?=at:Exit", ROCK},
    {"coin=property:solid; wall=class:rock", "coin# 80 48 16 16;"},
    {"thing=class:rock", "thing 80 48 16 16;"},
    {"coin=name:Start", "coin 24 48 1 1;"},
    {"wall=name:Fence", "wall 0 0 40 1;wall 40 0 4 2;wall 44 2 4 2;"},
    {"wall=layer:Level; thing=at:player", GROUND "thing 21 42 5 6;"},
    {"thing=at:Start", "thing 22 43 5 6;"},
    {"thing=anywhere; wall=layer:Level", GROUND "thing 37 42 5 6;"},
};

START_TEST(a_rule_gives_a_type_to_what_it_matches)
{
    ck_assert_str_eq(world_of(FOREIGN, RULES[_i].text), RULES[_i].expected);
}
END_TEST

#define POLYGON(points) OBJECTS("<object name='a'><polygon points='" points "'/></object>")

static const struct {
    const char *map, *rules, *expected;
} MAPS_AND_RULES[] = {
    /* A class that has a type wins, except against a rule for that class. */
    {MAP("<layer name='a' width='2' height='2'><data encoding='csv'>1,7,0,0</data></layer>"),
     "wall=layer:a", "wall# 0 0 16 16;coin 16 0 16 16;"},
    {MAP(CELLS("0,7,0,0")), "wall=class:coin", "wall# 16 0 16 16;"},
    /* A tile blocks its cell, however large its picture is. */
    {MAP_START
     "<tileset firstgid='1'><tile id='0'><image source='art/tree.png'/></tile></tileset>"
     "<layer name='a' width='2' height='2'><data encoding='csv'>0,0,0,1</data></layer></map>",
     "wall=layer:a", "wall 16 16 16 16;"},
    {MAP(OBJECTS("<object gid='2' y='16'/><object gid='3'/>")), "wall=tile:1", "wall 0 0 16 16;"},
    /* A cell would lose a property that its type lists. */
    {MAP(CELLS("0,7,0,0")), "coin=class:coin", "coin 16 0 16 16;"},
    {MAP(POLYGON("0,0 9,0 9,8 0,8")), "wall=name:a", "wall 0 0 9 8;"},
    {MAP(POLYGON("0,8 9,0 9,8")), "wall=name:a", "wall 0 0 9 8 0,8;"},
    {MAP(POLYGON("0,0 20,0 20,9 9,9 9,20 0,20")), "wall=name:a",
     "wall 0 0 20 1;wall 20 0 1 9;wall 9 9 11 1;wall 9 9 1 11;wall 0 20 9 1;wall 0 0 1 20;"},
    {MAP(POLYGON("0,0 20,0 20,9 9,9 9,20 0,20")), "thing=name:a", "thing 0 0 20 20;"},
    /* A reference to an object that is scenery holds up no `f_new`. */
    {MAP(OBJECTS("<object id='1' type='own'><properties><property name='target' type='object' "
                 "value='2'/></properties></object><object id='2' type='door'/>")),
     "", "own 0 0 0 0;"},
};

START_TEST(classes_properties_and_shapes_decide_what_a_rule_makes)
{
    write_text("level", MAPS_AND_RULES[_i].map);
    ck_assert_str_eq(world_of("level", MAPS_AND_RULES[_i].rules), MAPS_AND_RULES[_i].expected);
}
END_TEST

#define NOTHING(rule) rule, FOREIGN ": the rule '" rule "' matches nothing"
#define MALFORMED(rule) rule, FOREIGN ": the rule '" rule "' must be TYPE="

static const struct example BAD_RULES[] = {
    {NOTHING("wall=layer:Walls") "; the map's layers are: 'Floor', 'Level', 'Solid ground', "
                                 "'Things'"},
    {NOTHING("wall=property:kind=3") "; the map's properties are: 'solid=false', 'solid=true', "
                                     "'kind=2.0', 'hp=3'"},
    {NOTHING("wall=class:door") "; the map's classes are: 'grass', 'rock', 'hitbox', 'player'"},
    {NOTHING("wall=name:Exit") "; the map's objects' names are: 'Start', 'Fence'"},
    {NOTHING("wall=tile:other:1") "; the map's tilesets are: 'tiles'"},
    {NOTHING("wall=tile:3,6-99")},
    {NOTHING("thing=at:Exit")},
    {"wlal=shapes", FOREIGN ": unknown type 'wlal' in the rule 'wlal=shapes'; the nearest known "
                            "one is 'wall'"},
    {"wall=layer:Floor; thing=anywhere", FOREIGN ": the rule 'thing=anywhere' finds no free place"},
    {MALFORMED("wall")},
    {MALFORMED("=shapes")},
    {MALFORMED("wall=Floor")},
    {MALFORMED("wall=layer:")},
    {MALFORMED("wall=shapes:all")},
    {MALFORMED("wall=tile:3-1")},
    {MALFORMED("wall=tile:1,")},
    {MALFORMED("wall=tile:1 2")},
    {MALFORMED("wall=tile:tiles")},
    {MALFORMED("wall?x=shapes")},
};

START_TEST(a_rule_that_cannot_be_followed_says_why)
{
    struct vg3_ofunc *world = world_with_types();
    ck_assert_ptr_null(read_for(world, FOREIGN, BAD_RULES[_i].text));
    expect_error(EINVAL, BAD_RULES[_i].expected);
    free_world(world);
}
END_TEST

/* `_i` is whether the reader knows the world. */
START_TEST(unknown_classes_and_properties_give_one_warning_each)
{
    write_text("level",
               MAP(OBJECTS("<object type='door'/><object type='door'/><object type='wlal'/>"
                           "<object type='coin'><properties><property name='valeu' value='1'/>"
                           "<property name='hp' value='1'/></properties></object>")));
    struct vg3_ofunc *world = world_with_types();
    struct vg3_level *level = read_for(_i ? world : NULL, "level", NULL);
    ck_assert_int_eq(VG3_level_check(level, world), -1);
    expect_error(EINVAL, "level:1: unknown type 'door'; is a plug-in missing?");
    ck_assert_int_eq(VG3_level_spawn(level, world, world), 0);
    ck_assert_int_eq(VG3_level_spawn(level, world, world), 0);
    ck_assert_int_eq(instance_count(world), 2);
    ck_assert_str_eq(VG3_level_warning(level, 0),
                     "level: no type has these classes, so they are scenery: 'door', 'wlal' (did "
                     "you mean 'wall'?)");
    ck_assert_str_eq(VG3_level_warning(level, 1),
                     "level: these properties are left out, as their types do not list them: "
                     "'coin.valeu' (did you mean 'value'?), 'coin.hp'");
    ck_assert_ptr_null(VG3_level_warning(level, 2));
    ck_assert_ptr_nonnull(strstr(listing(level), "door 0 0 1 1\ndoor 0 0 1 1\nwlal 0 0 1 1\n"));
    free_world(world);
}
END_TEST

void add_rule_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_rule_gives_a_type_to_what_it_matches, 0, COUNT(RULES));
    tcase_add_loop_test(tests, classes_properties_and_shapes_decide_what_a_rule_makes, 0,
                        COUNT(MAPS_AND_RULES));
    tcase_add_loop_test(tests, a_rule_that_cannot_be_followed_says_why, 0, COUNT(BAD_RULES));
    tcase_add_loop_test(tests, unknown_classes_and_properties_give_one_warning_each, 0, 2);
}
