#include "support.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifndef MAPS
#define MAPS "tests/level/maps"
#endif

static char folder[] = "/tmp/vg3obj-levels-XXXXXX";

static void enter_scratch_folder(void)
{
    ck_assert(mkdtemp(folder) && chdir(folder) == 0);
    ck_assert(symlink(MAPS, "maps") == 0 && symlink("maps/art", "art") == 0);
}

static void remove_scratch_folder(void)
{
    DIR *entries = opendir(".");
    for (const struct dirent *entry; entries && (entry = readdir(entries));) {
        (void)unlink(entry->d_name);
    }
    ck_assert(entries && closedir(entries) == 0 && rmdir(folder) == 0);
}

Suite *test_suite(void)
{
    TCase *tests = tcase_create("levels");
    tcase_add_unchecked_fixture(tests, enter_scratch_folder, remove_scratch_folder);
    add_text_tests(tests);
    add_spawn_tests(tests);
    add_grid_tests(tests);
    add_all_mistakes_tests(tests);
    add_memory_tests(tests);
#ifdef HAVE_TMX
    add_tiled_tests(tests);
    add_rule_tests(tests);
    add_tiled_mistake_tests(tests);
    add_tiled_warning_tests(tests);
    add_json_tests(tests);
    add_scenery_tests(tests);
#endif
    Suite *suite = suite_create("levels");
    suite_add_tcase(suite, tests);
    return suite;
}

void write_bytes(const char *path, const void *bytes, size_t size)
{
    (void)unlink(path);
    FILE *file = fopen(path, "wb");
    ck_assert(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

void write_text(const char *path, const char *text)
{
    write_bytes(path, text, strlen(text));
}

static const char *last_error(void)
{
    static char text[2048];
    VG3_errmsg(text, sizeof text);
    return text;
}

struct vg3_level *read_file(const char *path)
{
    struct vg3_level *level = VG3_level_read(path);
    ck_assert_msg(level, "%s", last_error());
    return level;
}

struct vg3_level *read_text(const char *text)
{
    write_text("level", text);
    return read_file("level");
}

static void print_property(FILE *stream, const struct vg3_property *property)
{
    static const char *const kinds[] = {"int", "milli", "bool", "text", "color", "object"};
    (void)fprintf(stream, " %s=%s:", property->name, kinds[property->kind]);
    if (property->kind == VGAG3_PROPERTY_TEXT || property->kind == VGAG3_PROPERTY_OBJECT) {
        (void)fputs(property->text, stream);
    } else if (property->kind == VGAG3_PROPERTY_COLOR) {
        (void)fprintf(stream, "%08x", (unsigned int)property->number);
    } else {
        (void)fprintf(stream, "%lld", (long long)property->number);
    }
}

static void print_object(const struct vg3_spawn *spawn, void *stream)
{
    const struct vg3_rect rect = spawn->rect;
    (void)fprintf(stream, "%s %d %d %d %d", *spawn->oid ? spawn->oid : "-", rect.x, rect.y, rect.w,
                  rect.h);
    if (spawn->slope.left || spawn->slope.right) {
        (void)fprintf(stream, " slope=%d,%d", spawn->slope.left, spawn->slope.right);
    }
    for (size_t index = 0; index < spawn->point_count; index++) {
        (void)fprintf(stream, " (%d,%d)", spawn->points[index].x, spawn->points[index].y);
    }
    for (size_t index = 0; index < spawn->property_count; index++) {
        print_property(stream, &spawn->properties[index]);
    }
    (void)fputc('\n', stream);
}

const char *listing(struct vg3_level *level)
{
    static char text[4096];
    text[0] = '\0';
    FILE *stream = fmemopen(text, sizeof text, "w");
    ck_assert(stream && VG3_level_each(level, print_object, stream) == 0 && fclose(stream) == 0);
    VG3_level_free(level);
    return text;
}

void expect_error(int errnum, const char *start)
{
    const char *text = last_error();
    ck_assert_msg(strncmp(text, start, strlen(start)) == 0, "wanted \"%s\", got \"%s\"", start,
                  text);
    ck_assert_int_eq(VG3_errmsg(NULL, 0), errnum);
}

void expect_refusal(const char *text, const char *start)
{
    write_text("level", text);
    struct vg3_ofunc *world = world_with_types();
    struct vg3_level *level = VG3_level_read("level");
    ck_assert_msg(!level || VG3_level_check(level, world) == -1, "no refusal: %s", start);
    expect_error(strstr(start, "No such file") ? ENOENT : EINVAL, start);
    VG3_level_free(level);
    free_world(world);
}

struct vg3_ofunc *spawned(struct vg3_level *level)
{
    struct vg3_ofunc *world = world_with_types();
    const int result = VG3_level_spawn(level, world, world);
    ck_assert_msg(result == 0, "%s", last_error());
    return world;
}

int instance_count(struct vg3_ofunc *world)
{
    return VG3_query_all(world, NULL, NULL, 0);
}
