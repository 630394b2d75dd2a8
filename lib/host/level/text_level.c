/* The text format: its settings, legend, map and objects. */
#include "host/base/ascii.h"
#include "host/level/encoding.h"
#include "host/level/formats.h"
#include "host/level/mistakes.h"
#include "host/level/origin.h"
#include "host/level/text_line.h"
#include "host/level/text_sections.h"
#include "host/level/values.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

enum { FORMAT = 1, DEFAULT_TILE = 16, ASCII = 128, SYMBOL_SIZE = 5 };

struct text_level {
    struct reader *reader;
    struct line *lines;
    int line_count;
    struct properties settings;
    int tile_width, tile_height;
    int width, height;          /* 0: not set */
    void *ascii_symbols[ASCII]; /* the others are in the reader's map */
    char symbol_list[200];
    int first_row; /* its line number */
    int columns, rows;
    struct description last_object;
    bool lacks_section; /* one was skipped for its header, so it may have any symbol or label */
    /* What each_line is at. */
    void (*read)(struct text_level *text, struct line line);
    int index;
};

/* The meaning of a symbol that has been reported, or whose line in the legend has. */
static const struct description REPORTED = {0};

/* The lines under it are skipped, as each would be another mistake. */
static void refuse_unknown_header(struct text_level *text, char *line)
{
    line = vg3_skip_blanks(line);
    if (*line != '[' || !strchr(line, ']')) {
        return;
    }
    for (int index = text->index; index < text->line_count && text->lines[index].text; index++) {
        text->lines[index].text = NULL;
    }
    text->lacks_section = true;
    vg3_refuse_header(text->reader, line);
}

static bool scan_size(const char **text, int largest, int *size)
{
    double number;
    *text += strspn(*text, " ");
    if (!vg3_scan_number(text, &number) || number < 1 || number > largest) {
        return false;
    }
    *text += strspn(*text, " ");
    *size = (int)number;
    return *size == number;
}

static void read_tile_size(struct text_level *text, const char *value)
{
    const char *next = value;
    bool valid = scan_size(&next, MAX_TILE_SIZE, &text->tile_width);
    text->tile_height = text->tile_width;
    if (valid && (*next == 'x' || *next == 'X')) {
        next++;
        valid = scan_size(&next, MAX_TILE_SIZE, &text->tile_height);
    }
    if (!valid || *next) {
        REFUSE(text->reader, "'tile' must be 1 to %d pixels, such as 16 or 16x24, not '%.40s'",
               MAX_TILE_SIZE, value);
    }
}

static int read_extent(struct reader *reader, const struct vg3_property *setting)
{
    const char *next = setting->text;
    int size;
    if (!scan_size(&next, VGAG3_MAX_COORDINATE, &size) || *next) {
        REFUSE(reader, "'%s' must be 1 to %d pixels, not '%.40s'", setting->name,
               VGAG3_MAX_COORDINATE, setting->text);
    }
    return size;
}

static void read_setting(struct text_level *text, char *line)
{
    struct reader *reader = text->reader;
    const struct property setting = vg3_parse_setting(reader, line);
    const struct vg3_property *value = &setting.value;
    const size_t before = text->settings.count;
    vg3_read_set_property(reader, &text->settings, setting, equal_any_case);
    if (text->settings.count == before) {
        REFUSE(reader, "'%.64s' is set twice", value->name);
    }
    double number;
    if (equal_any_case(value->name, "format")) {
        if (!vg3_parse_number(value->text, &number) || number != FORMAT) {
            GIVE_UP(reader,
                    "the level has format '%.20s', and this vg3obj reads %d; get a newer one",
                    value->text, FORMAT);
        }
    } else if (equal_any_case(value->name, "tile")) {
        read_tile_size(text, value->text);
    } else if (equal_any_case(value->name, "width")) {
        text->width = read_extent(reader, value);
    } else if (equal_any_case(value->name, "height")) {
        text->height = read_extent(reader, value);
    }
}

/* Returns the address of the description for the character at `at`. */
static void **symbol_slot(struct text_level *text, const char *at, size_t size)
{
    if (size == 1) {
        return &text->ascii_symbols[(unsigned char)*at];
    }
    char symbol[SYMBOL_SIZE] = "";
    memcpy(symbol, at, size);
    return vg3_read_lookup(text->reader, &text->reader->symbols, symbol);
}

/* Returns what follows "SYMBOL =", or NULL. */
static char *after_symbol(char *line)
{
    char *equals = vg3_skip_blanks(line + vg3_character_size(line));
    if (*equals != '=' || (*line == '#' && equals[1] == '=')) { /* "# ====" is a comment */
        return NULL;
    }
    return equals + 1;
}

static void read_symbol(struct text_level *text, char *line)
{
    struct reader *reader = text->reader;
    const size_t size = vg3_character_size(line);
    void **slot = symbol_slot(text, line, size);
    if (*slot && *slot != &REPORTED) {
        const struct description *first = *slot;
        REFUSE(reader, "the symbol '%.*s' has a meaning already, from line %d", (int)size, line,
               first->blueprint->location.line);
    }
    *slot = (void *)&REPORTED; /* if this line fails */
    struct description *description = SCRATCH(reader, struct description, 1);
    *description = vg3_parse_description(reader, after_symbol(line), NULL);
    if (!description->has_place) {
        description->rect = (struct vg3_rect){0, 0, text->tile_width, text->tile_height};
    }
    description->blueprint->is_in_grid = true;
    description->blueprint->starts_outside_cell =
        (unsigned)description->rect.x >= (unsigned)text->tile_width ||
        (unsigned)description->rect.y >= (unsigned)text->tile_height;
    *slot = description;
    const size_t used = strlen(text->symbol_list);
    if (used + size + 1 < sizeof text->symbol_list) {
        text->symbol_list[used] = ' ';
        memcpy(text->symbol_list + used + 1, line, size);
    }
}

static void place(struct reader *reader, const struct description *description,
                  struct vg3_rect rect)
{
    vg3_read_place(reader, description->blueprint, rect)->cell = (struct vg3_point){rect.x, rect.y};
    if (description->label) {
        struct label *label = &reader->level->labels.items[description->label];
        if (label->placement) {
            MISTAKE(reader, "a second object has the label '%.64s'", label->name);
        }
        label->placement = reader->level->placements.count;
        description->blueprint->name = label->name;
        description->blueprint->key = vg3_read_unique_key(reader, vg3_key_add_text(1, label->name));
        description->blueprint->is_in_grid = false;
    }
}

static void refuse_symbol(struct text_level *text, char *line, const char *at, int column)
{
    struct reader *reader = text->reader;
    const size_t size = vg3_character_size(at);
    refuse_unknown_header(text, line);
    *symbol_slot(text, at, size) = (void *)&REPORTED;
    const int other_case = size == 1 && isalpha(*at) ? *at ^ ('a' ^ 'A') : 0;
    if (*at == '\t') {
        MISTAKE(reader, "a tab in column %d has no certain width; use spaces or dots", column + 1);
    } else if (text->ascii_symbols[other_case] && text->ascii_symbols[other_case] != &REPORTED) {
        MISTAKE(reader, "unknown symbol '%c' in column %d; the nearest known one is '%c'", *at,
                column + 1, other_case);
    } else if (!text->lacks_section) {
        MISTAKE(reader, "unknown symbol '%.*s' in column %d; the legend has%s", (int)size, at,
                column + 1, *text->symbol_list ? text->symbol_list : " none");
    }
}

static void read_row(struct text_level *text, char *line)
{
    struct reader *reader = text->reader;
    if (!text->first_row) {
        text->first_row = reader->at.line;
    }
    const int row = reader->at.line - text->first_row;
    int column = 0;
    for (const char *at = line; *at; column++) {
        const size_t size = vg3_character_size(at);
        const struct description *description = *symbol_slot(text, at, size);
        if (description && description->blueprint) {
            struct vg3_rect rect = description->rect;
            rect.x = vg3_read_pixels(reader, (double)column * text->tile_width + rect.x);
            rect.y = vg3_read_pixels(reader, (double)row * text->tile_height + rect.y);
            place(reader, description, rect);
        } else if (!description && *at != ' ' && *at != '.') {
            refuse_symbol(text, line, at, column);
        }
        at += size;
    }
    text->columns = column > text->columns ? column : text->columns;
    text->rows = row + 1;
}

/* The first pass reads settings and legend, so that the map may stand before its legend. */
static void read_definition(struct text_level *text, struct line line)
{
    char *start = vg3_skip_blanks(line.text);
    if (line.section == LEGEND && after_symbol(start)) {
        read_symbol(text, start);
    } else if (*start != '#' && (line.section == SETTINGS || line.section == LEGEND)) {
        refuse_unknown_header(text, start);
        if (line.section == LEGEND) {
            void **slot = symbol_slot(text, start, vg3_character_size(start));
            *slot = *slot ? *slot : (void *)&REPORTED;
            REFUSE(text->reader, "expected one character, = and a type, not '%.40s'", start);
        }
        read_setting(text, start);
    }
}

static void read_object(struct text_level *text, char *line)
{
    struct reader *reader = text->reader;
    /* Lines that shared a blueprint would share one report too. */
    struct description description =
        vg3_parse_description(reader, line, reader->mistakes ? NULL : &text->last_object);
    struct blueprint *blueprint = description.blueprint;
    if (!description.has_place) {
        REFUSE(reader, "the %s needs a place: X Y, or X Y W H", blueprint->type);
    }
    const bool is_new = !blueprint->is_for_lines;
    const uint64_t type_key = is_new ? vg3_key_add_number(blueprint->key, 0) : blueprint->key;
    const uint64_t usual_key =
        vg3_key_add_point(type_key, (struct vg3_point){description.rect.x, description.rect.y});
    const uint64_t key = vg3_read_unique_key(reader, usual_key);
    if (description.rest && key == usual_key) {
        blueprint->is_for_lines = true;
        blueprint->key = type_key;
        vg3_read_place(reader, blueprint, description.rect)->line = reader->at.line;
        text->last_object = description;
        return;
    }
    if (!is_new) { /* a second object on one spot needs a key of its own */
        description.blueprint = vg3_read_blueprint(reader, blueprint->type);
        description.blueprint->properties = blueprint->properties;
        description.blueprint->slope = blueprint->slope;
    }
    description.blueprint->key = key;
    place(reader, &description, description.rect);
}

/* A row of the map may start with a [ if the legend has that. */
static void check_header(struct text_level *text, struct line line)
{
    if (line.section == OBJECTS || (line.section == MAP && !text->ascii_symbols['['])) {
        refuse_unknown_header(text, line.text);
    }
}

static void read_content(struct text_level *text, struct line line)
{
    if (line.section == MAP) {
        read_row(text, line.text);
    } else if (line.section == OBJECTS && *vg3_skip_blanks(line.text) != '#') {
        read_object(text, line.text);
    }
}

static void read_line(void *context)
{
    struct text_level *text = context;
    text->read(text, text->lines[text->index]);
}

static void each_line(struct text_level *text, void (*read)(struct text_level *, struct line))
{
    text->read = read;
    for (text->index = 0; text->index < text->line_count; text->index++) {
        struct line *line = &text->lines[text->index];
        if (line->text && *line->text && !line->has_mistake) {
            text->reader->at.line = text->index + 1;
            line->has_mistake = !vg3_read_attempt(text->reader, read_line, text);
        }
    }
}

static void refuse_label(struct reader *reader, const char *name)
{
    enum { MOST_COMPARED = 1000000 }; /* in all, as there may be many mistakes and many labels */
    const struct vg3_level *level = reader->level;
    const size_t earlier = reader->mistakes ? reader->mistakes->found : 0;
    struct nearest nearest = {.wanted = name};
    for (size_t known = 0;
         earlier * level->labels.count < MOST_COMPARED && known < level->labels.count; known++) {
        if (level->labels.items[known].placement) {
            vg3_consider_name(&nearest, level->labels.items[known].name);
        }
    }
    if (vg3_near_miss(&nearest)) {
        MISTAKE(reader, "no object has the label '%.64s'; the nearest known one is '%.64s'", name,
                nearest.name);
    } else {
        MISTAKE(reader, "no object has the label '%.64s'", name);
    }
}

static void check_references(const struct text_level *text)
{
    struct reader *reader = text->reader;
    const struct vg3_level *level = reader->level;
    for (const struct blueprint *used = level->blueprints; used; used = used->next) {
        for (size_t index = 0; index < used->properties.count; index++) {
            const struct vg3_property *value = &used->properties.items[index].value;
            if (value->kind != VGAG3_PROPERTY_OBJECT || text->lacks_section) {
                continue;
            }
            const struct label *label = &level->labels.items[value->number];
            if (!label->placement && !(label->line && text->lines[label->line - 1].has_mistake)) {
                reader->at = used->location;
                refuse_label(reader, value->text + 1);
            }
        }
    }
}

static void set_bounds(struct text_level *text)
{
    struct reader *reader = text->reader;
    struct vg3_level *level = reader->level;
    double left = 0;
    double top = 0;
    double right = (double)text->columns * text->tile_width;
    double bottom = (double)text->rows * text->tile_height;
    for (size_t index = 0; text->rows == 0 && index < level->placements.count; index++) {
        const struct vg3_rect rect = level->placements.items[index].rect;
        left = fmin(left, rect.x);
        top = fmin(top, rect.y);
        right = fmax(right, rect.x + (rect.w ? rect.w : text->tile_width));
        bottom = fmax(bottom, rect.y + (rect.h ? rect.h : text->tile_height));
    }
    level->info.rect =
        (struct vg3_rect){text->width ? 0 : (int)left, text->height ? 0 : (int)top,
                          text->width ? text->width : vg3_read_pixels(reader, right - left),
                          text->height ? text->height : vg3_read_pixels(reader, bottom - top)};
}

void vg3_read_text_level(struct reader *reader, struct content content)
{
    struct text_level text = {
        .reader = reader,
        .settings.items = SCRATCH(reader, struct property, MAX_PROPERTIES),
        .tile_width = DEFAULT_TILE,
        .tile_height = DEFAULT_TILE,
    };
    text.lines = vg3_split_lines(reader, content, &text.line_count);
    each_line(&text, read_definition);
    each_line(&text, check_header);
    each_line(&text, read_content);
    check_references(&text);
    set_bounds(&text);
    reader->level->cell = (struct vg3_point){text.tile_width, text.tile_height};
    vg3_read_settings(reader, text.settings);
}
