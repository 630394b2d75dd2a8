#include "host/menu/settings_file.h"

#include "host/assets/assets.h"
#include "host/base/allocate.h"
#include "host/base/ascii.h"
#include "host/base/host.h"
#include "host/files/preferences.h"
#include "host/files/whole_file.h"
#include "host/menu/settings.h"
#include "host/platform/utf16.h"

#include <SDL.h>
#include <stdio.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum { MAX_FILE_SIZE = 1 << 20, MAX_WARNINGS = 10 };

struct settings_file {
    struct vg3_game *game;
    char path[PATH_SIZE]; /* "" if there is no preference folder */
    struct buffer saved;  /* as `describe` wrote it after the file was last read or written */
};

/* A piece of a text that may hold zero bytes. */
struct piece {
    const char *start, *end;
};

/* `whole` includes `ending`. A line that is no "NAME = VALUE" has an empty name. */
struct line {
    struct piece whole, name, value, ending;
};

static size_t length_of(struct piece piece)
{
    return (size_t)(piece.end - piece.start);
}

static struct piece piece_of(const struct buffer *buffer)
{
    const char *start = buffer->items ? (const char *)buffer->items : "";
    return (struct piece){start, start + (buffer->items ? buffer->count : 0)};
}

static void add_piece(struct buffer *buffer, struct piece piece)
{
    vg3_buffer_add(buffer, piece.start, length_of(piece));
}

static void add_text(struct buffer *buffer, const char *text)
{
    vg3_buffer_add(buffer, text, strlen(text));
}

static bool are_equal(struct piece first, struct piece second)
{
    return length_of(first) == length_of(second) &&
           memcmp(first.start, second.start, length_of(first)) == 0;
}

static struct piece trimmed(const char *start, const char *end)
{
    while (start < end && (*start == ' ' || *start == '\t')) {
        start++;
    }
    const char *kept = start;
    for (const char *at = start; at < end; at++) {
        kept = *at == ' ' || *at == '\t' ? kept : at + 1;
    }
    return (struct piece){start, kept};
}

/* Takes a line off the front of a text. Returns false at its end. */
static bool take_line(struct piece *text, struct line *line)
{
    const char *start = text->start;
    const char *end = start;
    while (end < text->end && *end != '\n' && *end != '\r') {
        end++;
    }
    text->start = end + (end < text->end && *end == '\r');
    text->start += text->start < text->end && *text->start == '\n';
    const struct piece content = trimmed(start, end);
    const char *equals = memchr(content.start, '=', length_of(content));
    const bool is_entry =
        equals && *content.start != '#' && !memchr(content.start, '\0', length_of(content));
    *line = (struct line){.whole = {start, text->start},
                          .name = trimmed(content.start, is_entry ? equals : content.start),
                          .value = is_entry ? trimmed(equals + 1, end) : content,
                          .ending = {end, text->start}};
    return start < text->end;
}

/* Finds the first line with a name, in any letter case. */
static bool find_line(struct piece text, struct piece name, struct line *line)
{
    const size_t length = length_of(name);
    while (length > 0 && take_line(&text, line)) {
        size_t same = 0;
        while (length_of(line->name) == length && same < length &&
               ascii_lower(line->name.start[same]) == ascii_lower(name.start[same])) {
            same++;
        }
        if (same == length) {
            return true;
        }
    }
    return false;
}

/* Returns the text after the mark that some editors put at its start. */
static struct piece without_mark(struct piece text)
{
    const size_t size = strlen(BYTE_ORDER_MARK);
    const bool has_mark = length_of(text) >= size && memcmp(text.start, BYTE_ORDER_MARK, size) == 0;
    return (struct piece){text.start + (has_mark ? size : 0), text.end};
}

/* Writes a line for each setting that has been set, and for each binding that has been changed. */
static void describe(const struct vg3_game *game, struct buffer *out)
{
    const struct settings *settings = game->host->settings;
    const struct vg3_setting *setting;
    for (int i = 0; (setting = vg3_settings_at(settings, i)); i++) {
        if (vg3_settings_is_set(settings, i)) {
            char value[SETTING_TEXT_SIZE];
            vg3_setting_format(setting, vg3_settings_get(settings, i), value);
            add_text(out, setting->name);
            add_text(out, " = ");
            add_text(out, value);
            add_text(out, "\n");
        }
    }
    add_text(out, VG3_bindings(game));
}

/* A new file starts with what a player may write in it. */
static void add_help(const struct vg3_game *game, struct buffer *out)
{
    add_text(out, "# Each line is NAME = VALUE. The names and their values are:\n");
    const struct vg3_setting *setting;
    for (int i = 0; (setting = vg3_settings_at(game->host->settings, i)); i++) {
        char range[SETTING_TEXT_SIZE];
        snprintf(range, sizeof range, "%d to %d", setting->min, setting->max);
        add_text(out, "#   ");
        add_text(out, setting->name);
        add_text(out, ": ");
        add_text(out, setting->choices ? setting->choices : range);
        add_text(out, "\n");
    }
    add_text(out, "#   ACTION.0.keys, ACTION.0.pad: the first player's controls, with commas\n");
}

static void warn(const struct settings_file *file, const char *consequence)
{
    char text[2 * MESSAGE_SIZE];
    snprintf(text, sizeof text, "%s; %s", vg3_save_error().text, consequence);
    vg3_assets_warn(file->game->host->assets, text);
}

/* A missing file is an empty one. UTF-16, which Notepad offers, becomes UTF-8. */
static int read_text(const struct settings_file *file, struct buffer *text)
{
    const int error = vg3_try_read_file(file->path, "", MAX_FILE_SIZE, text);
    if (error) {
        return error == ENOENT ? 0 : vg3_fail_file(error, file->path, "cannot read it");
    }
    if (text->count < 2 ||
        (memcmp(text->items, "\xff\xfe", 2) != 0 && memcmp(text->items, "\xfe\xff", 2) != 0)) {
        return 0;
    }
    size_t size = 2 * text->count;
    char *utf8 = allocate_zeroed(size + 1);
    const int failure =
        utf8 ? vg3_utf16_to_utf8((const char *)text->items, text->count, utf8, &size) : ENOMEM;
    free(text->items);
    *text = (struct buffer){0};
    if (failure) {
        free(utf8);
        return vg3_fail_file(failure, file->path, "cannot read its UTF-16");
    }
    text->items = (unsigned char *)utf8;
    text->count = text->capacity = size;
    return 0;
}

/* `name` is "ACTION.PLAYER.keys" or "ACTION.PLAYER.pad". */
static int read_binding(struct vg3_game *game, char *name, const char *controls)
{
    char *device = strrchr(name, '.');
    const bool is_keys = equal_any_case(device, ".keys");
    if (device - name < 2 || device[-2] != '.' || !(is_keys || equal_any_case(device, ".pad"))) {
        return FAIL(EINVAL, "\"%.80s\" is no ACTION.PLAYER.keys or ACTION.PLAYER.pad", name);
    }
    device[-2] = '\0';
    return VG3_bind(game, device[-1] - '0', name, is_keys ? VGAG3_KEYS : VGAG3_PAD, controls);
}

static int read_setting(struct settings *settings, const char *name, const char *text)
{
    const int index = vg3_settings_find(settings, name);
    int value;
    if (index < 0) {
        return FAIL(ENOENT, "there is no setting \"%.80s\"", name);
    }
    if (!vg3_setting_parse(vg3_settings_at(settings, index), text, &value)) {
        return FAIL(EINVAL, "\"%.80s\" is no value of %s", text, name);
    }
    vg3_settings_put(settings, index, value);
    return 0;
}

/* It ends the name and the value with zero bytes, inside `text`. */
static int read_line(struct vg3_game *game, char *text, const struct line *line)
{
    if (length_of(line->name) == 0) {
        return length_of(line->value) == 0 || *line->value.start == '#'
                   ? 0
                   : FAIL(EINVAL, "this is no NAME = VALUE");
    }
    char *name = text + (line->name.start - text);
    text[line->name.end - text] = text[line->value.end - text] = '\0';
    return strchr(name, '.') ? read_binding(game, name, line->value.start)
                             : read_setting(game->host->settings, name, line->value.start);
}

static void read_lines(const struct settings_file *file, struct buffer *text)
{
    struct piece rest = without_mark(piece_of(text));
    struct line line;
    for (int number = 1, warnings = 0; take_line(&rest, &line); number++) {
        if (read_line(file->game, (char *)text->items, &line) < 0 && warnings++ < MAX_WARNINGS) {
            char place[PATH_SIZE + 16];
            snprintf(place, sizeof place, "%s:%d", file->path, number);
            vg3_prefix_error(place);
            warn(file, "the line is skipped");
        }
    }
}

struct settings_file *vg3_settings_file_open(struct vg3_game *game, const char *game_name)
{
    struct settings_file *file = allocate_zeroed(sizeof *file);
    if (!file) {
        return NULL;
    }
    file->game = game;
    struct buffer text = {0};
    if (vg3_preference_path(file->path, game_name, NULL, "settings.txt") < 0) {
        *file->path = '\0';
    } else if (read_text(file, &text) < 0) {
        warn(file, "the settings are the default ones");
    }
    if (text.items) {
        read_lines(file, &text);
    }
    free(text.items);
    describe(game, &file->saved);
    return file;
}

void vg3_settings_file_free(struct settings_file *file)
{
    if (file) {
        free(file->saved.items);
        free(file);
    }
}

/* Returns whether a name's line differs between two results of `describe`. */
static bool has_changed(struct piece was, struct piece now, struct piece name)
{
    struct line before;
    struct line after;
    const bool was_there = find_line(was, name, &before);
    return was_there != find_line(now, name, &after) ||
           (was_there && !are_equal(before.value, after.value));
}

static void add_entry(struct buffer *out, const struct line *line, struct piece ending)
{
    add_piece(out, (struct piece){line->whole.start, line->ending.start});
    add_piece(out, ending);
}

/* Writes `old` with the changes from `was` to `now`. New lines end as its first one does. */
static void merge(struct buffer *out, struct piece old, struct piece was, struct piece now)
{
    static const char line_feed[] = "\n";
    struct piece ending = {line_feed, line_feed + 1};
    const struct piece body = without_mark(old);
    struct piece rest = body;
    struct line line;
    if (take_line(&rest, &line) && length_of(line.ending) > 0) {
        ending = line.ending;
    }
    add_piece(out, (struct piece){old.start, body.start});
    for (rest = body; take_line(&rest, &line);) {
        struct line entry;
        if (!has_changed(was, now, line.name)) {
            add_entry(out, &line, length_of(line.ending) > 0 ? line.ending : ending);
        } else if (find_line(now, line.name, &entry)) {
            add_entry(out, &entry, ending);
        }
    }
    for (rest = now; take_line(&rest, &line);) {
        struct line entry;
        if (!find_line(body, line.name, &entry)) {
            add_entry(out, &line, ending);
        }
    }
}

static int write_changes(const struct settings_file *file, const struct buffer *now)
{
    if (!*file->path) {
        return FAIL(ENOENT, "there is no preference folder");
    }
    struct buffer old = {0};
    if (read_text(file, &old) < 0) {
        return -1;
    }
    if (old.count == 0) {
        add_help(file->game, &old);
    }
    struct buffer out = {0};
    merge(&out, piece_of(&old), piece_of(&file->saved), piece_of(now));
    const int result = now->failed || old.failed || out.failed
                           ? FAIL(NO_MEMORY)
                           : vg3_write_file(file->path, piece_of(&out).start, out.count);
    free(old.items);
    free(out.items);
    return result;
}

void vg3_settings_file_save(struct settings_file *file)
{
    struct buffer now = {0};
    describe(file->game, &now);
    if (are_equal(piece_of(&now), piece_of(&file->saved))) {
        free(now.items);
    } else if (write_changes(file, &now) < 0) {
        warn(file, "the settings are not saved");
        free(now.items);
    } else {
        free(file->saved.items);
        file->saved = now;
    }
}
