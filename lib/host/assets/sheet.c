#include "host/assets/sheet.h"

#include "host/base/last_error.h"
#include "host/files/json_file.h"

#include <string.h>
#include <vg3obj-host/game.h>

/* Aseprite's own file keeps each of these in 16 bits. */
enum { MAX_FRAMES = 65535, MAX_DURATION = 65535, MAX_REPEATS = 65535 };

enum { DIRECTIONS = 4 };

static bool is_side(int pixels)
{
    return pixels >= 0 && pixels <= VGAG3_MAX_VIEW;
}

/* Reads the frame that follows the sheet's last. */
static int read_frame(struct sheet *sheet, const char *path, json_t *value)
{
    struct sheet_frame *frame = &sheet->frames[sheet->frame_count];
    struct vg3_rect *source = &frame->source;
    struct vg3_rect *full = &frame->in_full;
    json_int_t duration = 0;
    int is_rotated = 0;
    json_error_t error;
    if (json_unpack_ex(value, &error, 0, "{s{sisisisi} s{sisi} s{sisi} sI s?b}", "frame", "x",
                       &source->x, "y", &source->y, "w", &source->w, "h", &source->h,
                       "spriteSourceSize", "x", &full->x, "y", &full->y, "sourceSize", "w",
                       &full->w, "h", &full->h, "duration", &duration, "rotated",
                       &is_rotated) < 0) {
        return FAIL(EINVAL, "%s: frame %zu is not as Aseprite writes it: %s", path,
                    sheet->frame_count, error.text);
    }
    if (is_rotated) {
        return FAIL(EINVAL, "%s: frame %zu is rotated; export the sheet without rotation", path,
                    sheet->frame_count);
    }
    if (!is_side(source->x) || !is_side(source->y) || !is_side(source->w) || !is_side(source->h) ||
        !is_side(full->x) || !is_side(full->y) || !is_side(full->w) || !is_side(full->h) ||
        !full->w || !full->h || duration < 1 || duration > MAX_DURATION) {
        return FAIL(
            EINVAL,
            "%s: frame %zu needs places and sizes of up to %d pixels, and a duration of 1 to %d",
            path, sheet->frame_count, VGAG3_MAX_VIEW, MAX_DURATION);
    }
    /* Aseprite's inner padding lies within `frame`, round the pixels that were kept. */
    int kept_w = source->w;
    int kept_h = source->h;
    json_unpack(value, "{s{sisi}}", "spriteSourceSize", "w", &kept_w, "h", &kept_h);
    if (kept_w >= 0 && kept_h >= 0 && kept_w < source->w && kept_h < source->h) {
        *source = (struct vg3_rect){source->x + (source->w - kept_w) / 2,
                                    source->y + (source->h - kept_h) / 2, kept_w, kept_h};
    }
    sheet->largest.x = MAX(sheet->largest.x, full->w);
    sheet->largest.y = MAX(sheet->largest.y, full->h);
    frame[1].start = frame->start + duration;
    sheet->frame_count++;
    return 0;
}

/* Jansson keeps the members of an object in the file's order, which is that of the frames. */
static int read_frames(struct sheet *sheet, const char *path, json_t *frames)
{
    const size_t count =
        json_is_object(frames) ? json_object_size(frames) : json_array_size(frames);
    if (count < 1 || count > MAX_FRAMES) {
        return FAIL(EINVAL,
                    "%s: a sheet has 1 to %d \"frames\"; export it from Aseprite with JSON data",
                    path, MAX_FRAMES);
    }
    sheet->frames = vg3_arena_allocate(&sheet->arena, (count + 1) * sizeof *sheet->frames);
    if (!sheet->frames) {
        return FAIL(NO_MEMORY);
    }
    void *member = json_object_iter(frames);
    for (size_t at = 0; at < count; at++, member = json_object_iter_next(frames, member)) {
        if (read_frame(sheet, path,
                       member ? json_object_iter_value(member) : json_array_get(frames, at)) < 0) {
            return -1;
        }
    }
    return 0;
}

/* Aseprite allows several tags of one name. The first counts. */
static int add_tag(struct sheet *sheet, const char *name, struct sheet_tag tag)
{
    if (name_map_find(&sheet->tags, name)) {
        return 0;
    }
    struct sheet_tag *kept = vg3_arena_allocate(&sheet->arena, sizeof *kept);
    const char *kept_name = vg3_arena_copy(&sheet->arena, name, strlen(name));
    if (!kept || !kept_name || !name_map_add(&sheet->tags, kept_name, kept)) {
        return FAIL(NO_MEMORY);
    }
    *kept = tag;
    kept->is_ping_pong &= tag.first < tag.last;
    return 0;
}

/* Aseprite writes the count as a text. Returns -1 if it is no number. */
static json_int_t repeats_of(const json_t *value)
{
    if (!json_is_string(value)) {
        return !value || json_is_integer(value) ? json_integer_value(value) : -1;
    }
    char *end = NULL;
    const long long count = strtoll(json_string_value(value), &end, 10);
    return *end ? -1 : count;
}

static int read_tag(struct sheet *sheet, const char *path, json_t *value, size_t index)
{
    const char *name = NULL;
    const char *direction = "forward";
    json_int_t first = 0;
    json_int_t last = 0;
    json_error_t error;
    if (json_unpack_ex(value, &error, 0, "{ss sI sI s?s}", "name", &name, "from", &first, "to",
                       &last, "direction", &direction) < 0) {
        return FAIL(EINVAL, "%s: tag %zu is not as Aseprite writes it: %s", path, index,
                    error.text);
    }
    if (first < 0 || last < first || (uint64_t)last >= sheet->frame_count) {
        return FAIL(EINVAL,
                    "%s: tag %zu goes from frame %lld to %lld, but the last is %zu; export all "
                    "frames, also empty ones, under different names",
                    path, index, (long long)first, (long long)last, sheet->frame_count - 1);
    }
    static const char *const directions[DIRECTIONS] = {"forward", "reverse", "pingpong",
                                                       "pingpong_reverse"};
    size_t way = 0;
    while (way < DIRECTIONS && strcmp(direction, directions[way]) != 0) {
        way++;
    }
    const json_int_t repeats = repeats_of(json_object_get(value, "repeat"));
    if (way == DIRECTIONS || repeats < 0 || repeats > MAX_REPEATS) {
        return FAIL(EINVAL,
                    "%s: tag %zu needs a direction of forward, reverse, pingpong or "
                    "pingpong_reverse, and a repeat of 0 to %d",
                    path, index, MAX_REPEATS);
    }
    return add_tag(sheet, name,
                   (struct sheet_tag){(size_t)first, (size_t)last, .is_reversed = way % 2,
                                      .is_ping_pong = way >= 2, .repeats = (int)repeats});
}

int vg3_sheet_read(struct sheet *sheet, const char *path)
{
    json_t *root = vg3_json_read(path);
    int result = root && read_frames(sheet, path, json_object_get(root, "frames")) == 0
                     ? add_tag(sheet, "", (struct sheet_tag){.last = sheet->frame_count - 1})
                     : -1;
    const json_t *tags = json_object_get(json_object_get(root, "meta"), "frameTags");
    for (size_t index = 0; result == 0 && index < json_array_size(tags); index++) {
        result = read_tag(sheet, path, json_array_get(tags, index), index);
    }
    json_decref(root);
    if (result < 0) {
        vg3_sheet_free(sheet);
    }
    return result;
}

void vg3_sheet_free(struct sheet *sheet)
{
    name_map_free(&sheet->tags);
    vg3_arena_free(&sheet->arena);
    *sheet = (struct sheet){0};
}

/* In milliseconds. A ping-pong shows the frame at each turn only once, so its later ways are
 * shorter than the first. */
struct ways {
    int64_t first, back, forth;
};

static struct ways ways_of(const struct sheet *sheet, const struct sheet_tag *tag)
{
    const struct sheet_frame *first = &sheet->frames[tag->first];
    const struct sheet_frame *last = &sheet->frames[tag->last];
    const int64_t whole = last[1].start - first->start;
    if (!tag->is_ping_pong) {
        return (struct ways){whole, whole, whole};
    }
    const int64_t without_last = last->start - first->start;
    const int64_t without_first = last[1].start - first[1].start;
    return tag->is_reversed ? (struct ways){whole, without_first, without_last}
                            : (struct ways){whole, without_last, without_first};
}

int64_t vg3_tag_length(const struct sheet *sheet, const struct sheet_tag *tag)
{
    const struct ways ways = ways_of(sheet, tag);
    const int count = tag->repeats ? tag->repeats : 1 + tag->is_ping_pong;
    return ways.first + count / 2 * ways.back + (count - 1) / 2 * ways.forth;
}

const struct sheet_frame *vg3_tag_frame(const struct sheet *sheet, const struct sheet_tag *tag,
                                        int64_t time, bool once)
{
    const struct ways ways = ways_of(sheet, tag);
    if (once || tag->repeats) {
        time = MIN(time, vg3_tag_length(sheet, tag) - 1);
    }
    time %= tag->is_ping_pong ? ways.back + ways.forth : ways.first;
    if (time >= ways.first) {
        time = ways.back - 1 - (time - ways.first);
    }
    time = sheet->frames[tag->first].start + (tag->is_reversed ? ways.first - 1 - time : time);
    size_t low = tag->first;
    for (size_t high = tag->last; low < high;) {
        const size_t middle = high - (high - low) / 2;
        if (sheet->frames[middle].start <= time) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return &sheet->frames[low];
}
