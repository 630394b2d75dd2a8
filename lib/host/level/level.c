/* Reading a level in whichever format it has, and freeing it. */
#include "host/level/encoding.h"
#include "host/level/formats.h"
#include "host/level/level_grids.h"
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

/* The reader lives in the caller, as the locals of this function do not survive the jump. */
static bool try_reading(struct reader *reader, const char *path)
{
    if (setjmp(reader->on_failure) != 0) {
        return false;
    }
    read_any_format(reader, path);
    vg3_plan_grids(reader);
    return true;
}

struct vg3_level *VG3_level_read(const char *path)
{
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
    struct reader reader = {.level = level, .at = {path, 0}, .blueprint_tail = &level->blueprints};
    const bool complete = try_reading(&reader, path);
    vg3_reader_free(&reader);
    if (!complete) {
        VG3_level_free(level);
        return NULL;
    }
    return level;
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
