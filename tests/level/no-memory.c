/* Fails each allocation of loading a level in turn. The linker's --wrap sends them here. */
#include "support.h"

#include <stdbool.h>
#include <stdlib.h>

#define WRAP(type, name, ...)                                                                      \
    type real_##name(__VA_ARGS__) __asm__("__real_" #name);                                        \
    __attribute__((visibility("default"))) type wrap_##name(__VA_ARGS__) __asm__("__wrap_" #name); \
    type wrap_##name(__VA_ARGS__)

static long countdown; /* the allocation that takes it to 0 fails */
static long live_blocks;

static bool fails(void)
{
    return --countdown == 0;
}

static void *counted(void *memory)
{
    live_blocks += memory != NULL;
    return memory;
}

WRAP(void *, malloc, size_t size)
{
    return fails() ? NULL : counted(real_malloc(size));
}

WRAP(void *, calloc, size_t count, size_t size)
{
    return fails() ? NULL : counted(real_calloc(count, size));
}

WRAP(void *, aligned_alloc, size_t alignment, size_t size)
{
    return fails() ? NULL : counted(real_aligned_alloc(alignment, size));
}

WRAP(void *, realloc, void *memory, size_t size)
{
    if (!memory) {
        return wrap_malloc(size);
    }
    return fails() ? NULL : real_realloc(memory, size);
}

WRAP(void, free, void *memory)
{
    live_blocks -= memory != NULL;
    real_free(memory);
}

#ifdef HAVE_TMX
#include <expat.h>
#include <zlib.h>

/* Expat and zlib allocate inside their shared libraries, unless they are told otherwise. */
WRAP(XML_Parser, XML_ParserCreate, const XML_Char *encoding)
{
    static const XML_Memory_Handling_Suite suite = {wrap_malloc, wrap_realloc, wrap_free};
    return XML_ParserCreate_MM(encoding, &suite, NULL);
}

static voidpf zlib_allocate(voidpf context, uInt count, uInt size)
{
    (void)context;
    return wrap_calloc(count, size);
}

static void zlib_release(voidpf context, voidpf memory)
{
    (void)context;
    wrap_free(memory);
}

WRAP(int, inflateInit2_, z_streamp stream, int bits, const char *version, int size)
{
    stream->zalloc = zlib_allocate;
    stream->zfree = zlib_release;
    return real_inflateInit2_(stream, bits, version, size);
}
#endif

static const char *const LEVELS[] = {
    "maps/sample.level",
#ifdef HAVE_TMX
    "maps/sample.tmx",   "maps/sample.tmj", "maps/infinite.tmx", "maps/foreign.tmx",
#endif
};

struct outcome {
    bool struck; /* the load came as far as the failing allocation */
    int errnum;  /* 0 if it succeeded */
    bool changed;
    uint64_t hash; /* after a second try, if the first failed */
    long leaked;
};

/* It asserts nothing, as Check allocates too. */
static struct outcome load_failing(const char *path, long failing)
{
    const long blocks = live_blocks;
    struct vg3_ofunc *world = world_with_types();
    VG3_spawn(world, world, &(struct vg3_spawn){.oid = "thing"});
    const uint64_t before = VG3_hash(world);

    const struct vg3_level_options options = {
        .map_rules = "wall?=layer:Level; wall?=name:Fence; thing?=at:Start", .ofstruct = world};
    countdown = failing;
    struct vg3_level *level = VG3_level_read_with(path, &options);
    const bool loaded = level && VG3_level_spawn(level, world, world) == 0;
    struct outcome outcome = {.struck = countdown <= 0};
    countdown = 0;

    if (!loaded) {
        outcome.errnum = VG3_errmsg(NULL, 0);
        outcome.changed = VG3_hash(world) != before;
        level = level ? level : VG3_level_read_with(path, &options);
        VG3_level_spawn(level, world, world);
    }
    outcome.hash = VG3_hash(world);
    VG3_level_free(level);
    free_world(world);
    outcome.leaked = live_blocks - blocks;
    return outcome;
}

START_TEST(each_failed_allocation_gives_enomem_and_changes_nothing)
{
    struct outcome outcome = load_failing(LEVELS[_i], 0);
    ck_assert_int_eq(outcome.errnum, 0);
    const uint64_t expected = outcome.hash;
    int failures = 0;
    for (long failing = 1; outcome.struck; failing++) {
        outcome = load_failing(LEVELS[_i], failing);
        failures += outcome.errnum != 0;
        ck_assert_msg(!outcome.errnum || outcome.errnum == ENOMEM, "allocation %ld: errno %d",
                      failing, outcome.errnum);
        ck_assert_msg(!outcome.changed, "allocation %ld changes the world", failing);
        ck_assert_msg(outcome.hash == expected, "allocation %ld gives another world", failing);
        ck_assert_msg(outcome.leaked == 0, "allocation %ld leaks", failing);
    }
    ck_assert_int_gt(failures, 50);
}

void add_memory_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_failed_allocation_gives_enomem_and_changes_nothing, 0,
                        COUNT(LEVELS));
}
