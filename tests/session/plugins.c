/* Loading and reloading plug-in files. The variants are builds of counter.c. */
#include "scratch.h"
#include "suite.h"

#include <dlfcn.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <vg3obj-host/session.h>

static const char file[] = "counter.so";
static struct vg3_ofunc *world;
static struct vg3_plugins *plugins;

static struct bytes variant(const char *name)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/counter-%s.so", VARIANT_FOLDER, name);
    return read_bytes(path);
}

static void build(const char *path, const char *name)
{
    const struct bytes bytes = variant(name);
    write_bytes(path, bytes.data, bytes.size);
    free(bytes.data);
}

static void setup(void)
{
    enter_scratch();
    ck_assert(mkdir("installed", 0777) == 0 && setenv("VG3OBJ_PLUGINS", "installed", 1) == 0);
    world = VG3_ofunc_new();
    plugins = VG3_plugins_new(world);
    const struct vg3_ofunc_objfunc taken = {.oid = "taken", .state_size = 1};
    ck_assert_int_eq(VG3_ofunc_add_objfunc(world, &taken), 0);
}

static void teardown(void)
{
    VG3_ofunc_free(world);
    VG3_plugins_free(plugins);
    leave_scratch();
}

static struct vg3_ofunc_object *spawn(const char *oid)
{
    const struct vg3_spawn what = {.oid = oid, .rect = {0, 0, 8, 8}};
    struct vg3_ofunc_object *object = VG3_spawn(NULL, world, &what);
    ck_assert_ptr_nonnull(object);
    return object;
}

static int64_t step(void)
{
    ck_assert_int_eq(VG3_step(world, NULL), 0);
    return VG3_var(world, "count");
}

static void count_to_two(void)
{
    build(file, "plain");
    ck_assert_int_eq(VG3_plugins_load(plugins, file), 0);
    spawn("counter");
    step();
    ck_assert_int_eq(step(), 2);
}

/* Polls until a change has come to rest, and checks that it is dealt with only once. */
static int reload(void)
{
    ck_assert_int_eq(VG3_plugins_reload(plugins, NULL, NULL, NULL), 0);
    const char *changed = NULL;
    const int result = VG3_plugins_reload(plugins, NULL, NULL, &changed);
    ck_assert_pstr_eq(changed, file);
    for (int i = 0; i < 3; i++) {
        ck_assert_int_eq(VG3_plugins_reload(plugins, NULL, NULL, NULL), 0);
    }
    return result;
}

static const struct {
    const char *variant;
    int count; /* after one more step */
} rebuilds[] = {{"faster", 102}, {"upgraded", 102}, {"wider", 100}, {"reversioned", 100}};

START_TEST(state_is_kept_unless_its_layout_changes)
{
    count_to_two();
    build(file, rebuilds[_i].variant);
    ck_assert_int_eq(reload(), 1);
    ck_assert_int_eq(step(), rebuilds[_i].count);
    ck_assert_int_eq(VG3_query_all(world, NULL, NULL, 0), 1);
}
END_TEST

static const struct {
    const char *variant, *cause;
} faults[] = {
    {"missing", "No such file"},
    {"half", "incomplete"},
    {"text", "not a shared library"},
    {"entryless", "vg3_plugin_entry"},
    {"foreign", "ABI version"},
    {"duplicate", "taken"},
    {"unresolved", "function_that_nobody_defines"},
};

static void build_fault(const char *name)
{
    if (strcmp(name, "missing") == 0) {
        unlink(file);
    } else if (strcmp(name, "text") == 0) {
        write_bytes(file, "int main;\n", 10);
    } else if (strcmp(name, "half") == 0) {
        build(file, "faster");
        ck_assert_int_eq(truncate(file, 5000), 0);
    } else {
        build(file, name);
    }
}

START_TEST(a_bad_file_is_refused_at_the_start)
{
    build_fault(faults[_i].variant);
    ck_assert_int_eq(VG3_plugins_load(plugins, file), -1);
    assert_error(file, faults[_i].cause);
    ck_assert_ptr_null(VG3_type_at(world, 1));
}
END_TEST

START_TEST(after_a_bad_rebuild_the_old_code_runs_on)
{
    count_to_two();
    const int files = count_entries("/proc/self/fd");
    build_fault(faults[_i].variant);
    ck_assert_int_eq(reload(), -1);
    assert_error(file, faults[_i].cause);
    ck_assert_ptr_null(VG3_ofunc_get_objfunc(world, "fresh"));
    ck_assert_int_eq(count_entries("/proc/self/fd"), files);
    ck_assert_int_eq(step(), 3);

    build(file, "faster");
    ck_assert_int_eq(reload(), 1);
    ck_assert_int_eq(step(), 103);
}
END_TEST

/* The rest of the file is missing, or is there but still zero. */
START_TEST(no_part_of_a_file_crashes_the_loader)
{
    count_to_two();
    const struct bytes whole = variant("faster");
    const size_t last_section_header = 64;
    for (size_t rest = last_section_header; rest <= whole.size; rest += 61) {
        memset(whole.data + whole.size - rest, 0, rest);
        write_bytes(file, whole.data, _i ? whole.size : whole.size - rest);
        ck_assert_int_eq(reload(), -1);
    }
    free(whole.data);
    ck_assert_int_eq(step(), 3);
}
END_TEST

START_TEST(a_file_that_is_still_growing_is_left_alone)
{
    count_to_two();
    const struct bytes whole = variant("faster");
    for (size_t size = 0; size < whole.size; size += 1000) {
        write_bytes(file, whole.data, size);
        ck_assert_int_eq(VG3_plugins_reload(plugins, NULL, NULL, NULL), 0);
    }
    free(whole.data);
}
END_TEST

START_TEST(a_library_that_never_unloads_does_not_shadow_its_successors)
{
    count_to_two();
    build(file, "sticky");
    ck_assert_int_eq(reload(), 1);
    ck_assert_int_eq(step(), 102);
    for (int i = 1; i <= 4; i++) {
        build(file, "plain");
        ck_assert_int_eq(reload(), 1);
        ck_assert_int_eq(step(), 102 + i);
    }
}
END_TEST

static size_t heap_in_use(void)
{
    size_t (*sanitizer_count)(void);
    void *program = dlopen(NULL, RTLD_NOW);
    *(void **)&sanitizer_count = dlsym(program, "__sanitizer_get_current_allocated_bytes");
    dlclose(program);
    return sanitizer_count ? sanitizer_count() : mallinfo2().uordblks;
}

static int count_mapped_copies(void)
{
    FILE *maps = fopen("/proc/self/maps", "r");
    ck_assert_ptr_nonnull(maps);
    int count = 0;
    for (char line[4096]; fgets(line, sizeof line, maps);) {
        count += strstr(line, "vg3obj-plugin") != NULL;
    }
    fclose(maps);
    return count;
}

static void reload_often(int times)
{
    for (int i = 0; i < times; i++) {
        const int64_t before = VG3_var(world, "count");
        build(file, i % 2 ? "plain" : "faster");
        ck_assert_int_eq(reload(), 1);
        ck_assert_int_eq(step(), before + (i % 2 ? 1 : 100));
    }
}

START_TEST(five_hundred_reloads_leak_nothing)
{
    count_to_two();
    reload_often(20);
    const int files = count_entries("/proc/self/fd");
    const int mappings = count_mapped_copies();
    const size_t heap = heap_in_use();
    reload_often(500);
    ck_assert_int_eq(count_entries("/proc/self/fd"), files);
    ck_assert_int_gt(mappings, 0);
    ck_assert_int_eq(count_mapped_copies(), mappings);
    ck_assert_uint_lt(heap_in_use(), heap + 4000); /* less than the smallest block for each */
    ck_assert_int_eq(count_entries("."), 2);
}
END_TEST

static int counter_is_solid(void)
{
    const struct vg3_ofunc_object *taken = spawn("taken");
    return !VG3_fits(spawn("counter"), VG3_rect_of(taken));
}

START_TEST(a_pair_may_come_from_another_file_in_any_order)
{
    const char *const order[] = {"a.so", "b.so"};
    build(order[_i], "pairs");
    build(order[!_i], "plain");
    ck_assert_int_eq(VG3_plugins_load(plugins, "a.so"), 0);
    ck_assert_int_eq(VG3_plugins_load(plugins, "b.so"), 0);
    ck_assert(counter_is_solid());
}
END_TEST

START_TEST(an_installed_plugin_is_found_by_name)
{
    build("installed/counter.so", "plain");
    ck_assert_int_eq(VG3_plugins_load(plugins, "counter.so"), -1);
    ck_assert_int_eq(mkdir("counter", 0777), 0);
    ck_assert_int_eq(VG3_plugins_load(plugins, "counter"), 0);
    ck_assert_int_eq(VG3_plugins_load_installed(plugins), 0);
    spawn("counter");
    ck_assert_int_eq(step(), 1);
}
END_TEST

START_TEST(installed_plugins_give_way_to_the_users)
{
    build("installed/counter.so", "plain");
    build("installed/counter-taken.so", "pairs");
    build(file, "faster");
    ck_assert_int_eq(VG3_plugins_load(plugins, file), 0);
    ck_assert_int_eq(VG3_plugins_load_installed(plugins), 0);
    ck_assert(!counter_is_solid());
    ck_assert_int_eq(step(), 100);
}
END_TEST

START_TEST(installed_plugins_give_way_to_a_reload_unless_it_is_refused)
{
    build("installed/counter.so", "plain");
    build(file, "pairs");
    build("other.so", "other");
    ck_assert_int_eq(VG3_plugins_load(plugins, file), 0);
    ck_assert_int_eq(VG3_plugins_load(plugins, "other.so"), 0);
    ck_assert_int_eq(VG3_plugins_load_installed(plugins), 0);
    spawn("counter");

    build(file, "duplicate");
    ck_assert_int_eq(reload(), -1);
    ck_assert_int_eq(step(), 1);

    build(file, "faster");
    ck_assert_int_eq(reload(), 1);
    ck_assert_int_eq(VG3_query_all(world, NULL, NULL, 0), 1);
    ck_assert_int_eq(step(), 100);
}
END_TEST

START_TEST(null_arguments_are_refused)
{
    ck_assert_ptr_null(VG3_plugins_new(NULL));
    ck_assert_int_eq(VG3_plugins_load(NULL, file), -1);
    ck_assert_int_eq(VG3_plugins_load(plugins, NULL), -1);
    assert_error("file_or_name", "NULL");
    ck_assert_int_eq(VG3_plugins_load_installed(NULL), -1);
    ck_assert_int_eq(VG3_plugins_reload(NULL, NULL, NULL, NULL), -1);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = tcase_create("plugins");
    tcase_add_checked_fixture(tests, setup, teardown);
    tcase_add_loop_test(tests, state_is_kept_unless_its_layout_changes, 0, VGAG3_COUNT(rebuilds));
    tcase_add_loop_test(tests, a_bad_file_is_refused_at_the_start, 0, VGAG3_COUNT(faults));
    tcase_add_loop_test(tests, after_a_bad_rebuild_the_old_code_runs_on, 0, VGAG3_COUNT(faults));
    tcase_add_loop_test(tests, no_part_of_a_file_crashes_the_loader, 0, 2);
    tcase_add_test(tests, a_file_that_is_still_growing_is_left_alone);
    tcase_add_test(tests, a_library_that_never_unloads_does_not_shadow_its_successors);
    tcase_add_test(tests, five_hundred_reloads_leak_nothing);
    tcase_add_loop_test(tests, a_pair_may_come_from_another_file_in_any_order, 0, 2);
    tcase_add_test(tests, an_installed_plugin_is_found_by_name);
    tcase_add_test(tests, installed_plugins_give_way_to_the_users);
    tcase_add_test(tests, installed_plugins_give_way_to_a_reload_unless_it_is_refused);
    tcase_add_test(tests, null_arguments_are_refused);
    Suite *suite = suite_create("plugins");
    suite_add_tcase(suite, tests);
    return suite;
}
