/* Finding all of a level's mistakes in one reading. */
#include "support.h"

#include <stdio.h>
#include <string.h>

static char places[4096];
static char last[2048];

/* Keeps what stands between the file's name and the cause. */
static void note_mistake(const char *text, void *count)
{
    const char *place = text + strlen("level:");
    const size_t used = strlen(places);
    place += *place == ' ';
    (void)snprintf(places + used, sizeof places - used, "%.*s ", (int)strcspn(place, ": "), place);
    (void)snprintf(last, sizeof last, "%s", text);
    ++*(int *)count;
}

static int count_mistakes(const char *text)
{
    write_text("level", text);
    int count = 0;
    *places = '\0';
    struct vg3_ofunc *world = world_with_types();
    struct vg3_level *level = VG3_level_read_with(
        "level", &(struct vg3_level_options){
                     .ofstruct = world, .f_mistake = note_mistake, .context = &count});
    ck_assert_int_eq(level == NULL, count > 0);
    VG3_level_free(level);
    free_world(world);
    return count;
}

static const struct example LEVELS[] = {
    {"[objects]\nwall 0 0\n", ""},
    /* The passes find them in another order. */
    {"tile = 0\nbackground = red\n[objects]\ndoor 0 0\nwall 1\ncoin 0 0 hp=1 value=x\n"
     "thing 0 0 target=@gone\n[map]\nxy\n[legend]\nw wall\n",
     "1 2 4 5 6 6 7 9 9 11 "},
    /* One for each type and symbol, but one for each line with a wrong property. */
    {"[objects]\ndoor 0 0\ndoor 1 1 a=1\ncoin 0 0 hp=1\ncoin 1 1 hp=1\n[map]\nxx\nx\n", "2 4 5 7 "},
    /* What a line with a mistake would have defined is not missed. */
    {"[legend]\na = wall 1\nb wall\n[map]\nab\n[objects]\nexit: wall\nthing 0 0 target=@exit\n",
     "2 3 7 "},
    {"[map]\n#\n[legnd]\n# = wall\n[objects]\nwall 1\n", "3 6 "},
    {"[objetcs]\nwall 0 0\nwall 1 1\n", "1 "},
    {"format = 2\nnew words\n[objects]\nnew words\n", "1 "},
#ifdef HAVE_TMX
    {MAP("\n" OBJECTS("<object type='door'/>\n<object x='a'/>\n<object type='coin'><properties>"
                      "<property name='value' type='int' value='x'/>\n"
                      "<property name='hp' value='1'/></properties></object>\n")
             CELLS("1,x") "\n" OBJECTS(
                 "<object template='gone.tx'/>\n<object template='gone.tx'/>\n"
                 "<object type='door'/><object type='key'/>")),
     "2 3 4 5 6 7 9 "},
    {"{\"type\":\"map\",\"width\":1,\"height\":1,\"tilewidth\":8,\"tileheight\":8,\"layers\":[{"
     "\"type\":\"objectgroup\",\"objects\":[{},{},{\"type\":\"door\"},{},{},{},{},{},{},{},"
     "{\"gid\":3}]}]}",
     "layers[0].objects[2] layers[0].objects[10] "},
#endif
};

START_TEST(each_mistake_is_reported_once_in_the_files_order)
{
    count_mistakes(LEVELS[_i].text);
    ck_assert_str_eq(places, LEVELS[_i].expected);
}
END_TEST

START_TEST(the_first_hundred_are_listed)
{
    static const int LINES[] = {99, 100, 20000};
    static char text[1 << 17];
    size_t used = (size_t)snprintf(text, sizeof text, "[objects]\ndoor 0 0\n");
    for (int line = 0; line < LINES[_i]; line++) {
        used += (size_t)snprintf(text + used, sizeof text - used, "wall\n");
    }
    ck_assert_int_eq(count_mistakes(text), _i == 0 ? 100 : 101);
    ck_assert_int_eq(strstr(last, "there are more mistakes") != NULL, _i > 0);
    ck_assert_int_eq(strncmp(places, "2 3 4 ", 6) == 0, _i < 2); /* the search stops at 10,000 */
}
END_TEST

void add_all_mistakes_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_mistake_is_reported_once_in_the_files_order, 0, COUNT(LEVELS));
    tcase_add_loop_test(tests, the_first_hundred_are_listed, 0, 3);
}
