/* Reading a level in whichever format it has, and freeing it. */
#include "host/level/encoding.h"
#include "host/level/formats.h"
#include "host/level/level_check.h"
#include "host/level/level_grids.h"
#include "host/level/rules.h"
#include "host/level/tile_map.h"

#include <stdlib.h>
#include <string.h>

static void read_any_format(struct reader *reader, const char *path)
{
    const struct content raw = vg3_read_content(reader, path, "level");
    reader->at = (struct location){reader->level->files.items[0], 1};
    vg3_read_label(reader, "");

    struct content text = raw;
    vg3_decode_by_bom(reader, &text);
    const size_t blanks = strspn(text.bytes, " \t\r\n");
    if (blanks == text.size) { /* as it is for a moment while an editor saves it */
        REFUSE(reader, "the file is empty");
    }
    const char first = text.bytes[blanks];
    if (first != '<' && first != '{') {
        vg3_read_text_level(reader, text);
        return;
    }
#ifdef HAVE_TMX
    vg3_read_tmx(reader, raw);
#else
    vg3_level_error(ENOTSUP, reader->at,
                    "this build cannot read Tiled maps; install libexpat1-dev, zlib1g-dev, "
                    "libzstd-dev and libsdl2-image-dev, and configure and build vg3obj again");
    vg3_read_abort(reader);
#endif
}

static void plan_grids(void *reader)
{
    vg3_plan_grids(reader);
}

/* The reader lives in the caller, as the locals of this function do not survive the jump. */
static bool try_reading(struct reader *reader, const char *path, const char *rules)
{
    if (setjmp(reader->on_failure) != 0) {
        return false;
    }
    vg3_rules_parse(reader, rules);
    read_any_format(reader, path);
    if (reader->level->map) {
        vg3_rules_finish(reader);
    }
    vg3_read_attempt(reader, plan_grids, reader);
    return true;
}

/* Returns whether there are none. */
static bool report_mistakes(struct reader *reader, bool is_complete, const char *path,
                            const struct vg3_level_options *options)
{
    struct mistakes *mistakes = reader->mistakes;
    /* What ended the search is the last error. If it is listed already, adding it does no harm. */
    if (!is_complete || vg3_check_strictly(reader->level, reader->world, mistakes) != 0) {
        vg3_mistakes_add(mistakes, reader->level);
    }
    if (mistakes->found == 0) {
        return true;
    }
    vg3_mistakes_report(mistakes, path, options);
    return false;
}

struct vg3_level *VG3_level_read_with(const char *path, const struct vg3_level_options *options)
{
    static const struct vg3_level_options defaults = {0};
    options = options ? options : &defaults;
    if (!path) {
        VG3_seterror(EINVAL, "path is NULL; pass the name of a level file");
        return NULL;
    }
    struct vg3_level *level = calloc(1, sizeof *level);
    if (!level) {
        vg3_level_no_memory(path);
        return NULL;
    }
    level->info.oid = "";
    struct mistakes mistakes = {0};
    struct reader reader = {.level = level,
                            .at = {path, 0},
                            .blueprint_tail = &level->blueprints,
                            .world = options->ofstruct,
                            .class_tail = &level->unknown_classes,
                            .mistakes = options->f_mistake ? &mistakes : NULL};
    bool is_sound = try_reading(&reader, path, options->map_rules);
    if (options->f_mistake) {
        is_sound = report_mistakes(&reader, is_sound, path, options);
    }
    vg3_rules_free(reader.rules);
    vg3_reader_free(&reader);
    if (!is_sound) {
        VG3_level_free(level);
        return NULL;
    }
    return level;
}

struct vg3_level *VG3_level_read(const char *path)
{
    return VG3_level_read_with(path, NULL);
}

void VG3_level_free(struct vg3_level *level)
{
    if (!level) {
        return;
    }
    for (struct map_picture *picture = level->map ? level->map->pictures : NULL; picture;
         picture = picture->next) {
        vg3_image_free(&picture->image);
    }
    vg3_arena_free(&level->arena);
    free(level->files.items);
    free(level->warnings.items);
    free(level->placements.items);
    free(level->labels.items);
    free(level->ids);
    free(level->by_origin.slots);
    free(level);
}

const struct vg3_spawn *VG3_level_info(const struct vg3_level *level)
{
    static const struct vg3_spawn nothing = {.oid = ""};
    return level ? &level->info : &nothing;
}

const char *VG3_level_file(const struct vg3_level *level, size_t index)
{
    return level && index < level->files.count ? level->files.items[index] : NULL;
}

const char *VG3_level_warning(const struct vg3_level *level, size_t index)
{
    return level && index < level->warnings.count ? level->warnings.items[index] : NULL;
}
