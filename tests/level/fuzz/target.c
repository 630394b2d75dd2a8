/* libFuzzer's entry for levels; it reads, spawns and draws its input. The environment variable
 * FUZZED chooses the syntax: text, tmx or json.
 *
 * It runs in a scratch folder that has the test maps' art. What follows a zero byte in the input
 * becomes the file "extra", which a map may name as a tileset or a template. */
#include "../types.h"
#include "host/draw/scenery.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
int real_stat(const char *path, struct stat *status) __asm__("__real_stat");
int confined_stat(const char *path, struct stat *status) __asm__("__wrap_stat");

/* Keeps made-up paths inside the scratch folder. */
int confined_stat(const char *path, struct stat *status)
{
    errno = ENOENT;
    return *path == '/' || strstr(path, "..") ? -1 : real_stat(path, status);
}

static void write_file(const char *name, const uint8_t *data, size_t size)
{
    (void)remove(name);
    FILE *file = fopen(name, "wb");
    if (!file || fwrite(data, 1, size, file) != size || fclose(file) != 0) {
        abort();
    }
}

/* Every refusal is one line with a file and a cause. */
static void check_error(void)
{
    char text[2048];
    if (VG3_errmsg(text, sizeof text) == 0 || !strstr(text, ": ") || strchr(text, '\n')) {
        abort();
    }
}

static void check_mistake(const char *text, void *context)
{
    (void)context;
    if (!strstr(text, ": ") || strchr(text, '\n')) {
        abort();
    }
}

/* A map's rules stand between its first two ~, as in an attribute that Tiled does not have. */
static const char *rules_in(const uint8_t *data, size_t size)
{
    static char rules[1024];
    const uint8_t *first = memchr(data, '~', size);
    const uint8_t *last = first ? memchr(first + 1, '~', size - (size_t)(first + 1 - data)) : NULL;
    if (last) {
        (void)snprintf(rules, sizeof rules, "%.*s", (int)(last - first - 1), first + 1);
    }
    return last ? rules : NULL;
}

static void draw(const struct vg3_level *level, struct vg3_ofunc *world)
{
    static SDL_Renderer *renderer;
    static struct batch batch;
    if (!renderer) {
        renderer = SDL_CreateSoftwareRenderer(
            SDL_CreateRGBSurfaceWithFormat(0, 64, 48, 32, SDL_PIXELFORMAT_RGB888));
    }
    const struct vg3_rect bounds = VG3_level_info(level)->rect;
    const struct vg3_scenery_view view = {
        .camera = {bounds.x, bounds.y, 64, 48}, .milliseconds = 120, .world = world};
    vg3_batch_set_renderer(&batch, renderer);
    struct vg3_scenery *scenery = vg3_scenery_new(level, &batch);
    vg3_scenery_draw(scenery, &view, SCENERY_BEHIND);
    vg3_scenery_draw(scenery, &view, SCENERY_IN_FRONT);
    SDL_RenderFlush(renderer);
    vg3_scenery_free(scenery);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0) {
        return 0;
    }
    const bool is_map = data[0] == '<' || data[0] == '{';
    const char *fuzzed = getenv("FUZZED");
    if (fuzzed && strcmp(fuzzed, !is_map ? "text" : data[0] == '<' ? "tmx" : "json") != 0) {
        return 0;
    }
    const uint8_t *zero = is_map ? memchr(data, 0, size) : NULL;
    const size_t main_size = zero ? (size_t)(zero - data) : size;
    write_file("input", data, main_size);
    if (is_map) {
        write_file("extra", zero ? zero + 1 : data, zero ? size - main_size - 1 : 0);
    }

    struct vg3_ofunc *world = world_with_types();
    struct vg3_level_options options = {.map_rules = rules_in(data, main_size), .ofstruct = world};
    struct vg3_level *level = VG3_level_read_with("input", &options);
    const bool is_sound = level && VG3_level_check(level, world) == 0;
    if (!is_sound) {
        check_error();
    }
    /* Going on after mistakes finds one exactly if stopping at the first does. */
    options.f_mistake = check_mistake;
    struct vg3_level *again = VG3_level_read_with("input", &options);
    if ((again != NULL) != is_sound) {
        abort();
    }
    VG3_level_free(again);
    if (!level) {
        free_world(world);
        return 0;
    }
    const uint64_t before = VG3_hash(world);
    if (VG3_level_spawn(level, world, world) != 0) {
        check_error();
        if (VG3_hash(world) != before) {
            abort();
        }
    }
    draw(level, world);
    free_world(world);
    VG3_level_free(level);
    return 0;
}
