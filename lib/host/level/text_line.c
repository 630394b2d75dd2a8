#include "host/level/text_line.h"

#include "host/base/ascii.h"
#include "host/level/values.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

struct cursor {
    struct reader *reader;
    char *next;
};

char *vg3_skip_blanks(char *text)
{
    return text + strspn(text, " \t");
}

static bool at_end(struct cursor *cursor)
{
    cursor->next = vg3_skip_blanks(cursor->next);
    return *cursor->next == '\0' || *cursor->next == '#';
}

static bool accept(struct cursor *cursor, char mark)
{
    cursor->next = vg3_skip_blanks(cursor->next);
    const bool found = *cursor->next == mark;
    cursor->next += found;
    return found;
}

static char *take(struct cursor *cursor, size_t length)
{
    char *word = memcpy(KEEP(cursor->reader, char, length + 1), cursor->next, length);
    cursor->next += length;
    return word;
}

/* The opening quote has been read. */
static char *take_quoted(struct cursor *cursor)
{
    char *const start = cursor->next;
    char *from = start;
    char *to = start;
    for (; *from != '"'; from++) {
        if (*from == '\0') {
            REFUSE(cursor->reader, "a text lacks its closing quote");
        }
        if (*from == '\\' && from[1] == 'n') {
            *++from = '\n';
        } else if (*from == '\\' && (from[1] == '"' || from[1] == '\\')) {
            from++;
        }
        *to++ = *from;
    }
    char *text = take(cursor, (size_t)(to - start));
    cursor->next = from + 1;
    return text;
}

static char *take_name(struct cursor *cursor)
{
    return accept(cursor, '"') ? take_quoted(cursor) : take(cursor, strcspn(cursor->next, " \t=:"));
}

/* A value ends at a blank, unless that follows the comma of a list of numbers. */
static size_t value_length(char *start)
{
    char *end = start + strcspn(start, " \t");
    while (end > start && end[-1] == ',') {
        char *more = vg3_skip_blanks(end);
        if (!isdigit((unsigned char)*more) && *more != '-') {
            break;
        }
        end = more + strcspn(more, " \t");
    }
    return (size_t)(end - start);
}

static size_t label_of(struct reader *reader, const char *name)
{
    const size_t length = strlen(name);
    if (length == 0) {
        REFUSE(reader, "a label needs a name, as in exit: and @exit");
    }
    char *lower = SCRATCH(reader, char, length + 1);
    for (size_t index = 0; index < length; index++) {
        lower[index] = ascii_lower(name[index]);
    }
    return vg3_read_label(reader, lower);
}

static struct property take_property(struct cursor *cursor)
{
    struct reader *reader = cursor->reader;
    struct property property = {.value.name = take_name(cursor), .location = reader->at};
    struct vg3_property *value = &property.value;
    if (!*value->name || !accept(cursor, '=')) {
        REFUSE(reader, "expected NAME=VALUE at '%.40s'; text with blanks needs \"quotes\"",
               *value->name ? value->name : cursor->next);
    }
    const char *const after_equals = cursor->next;
    if (accept(cursor, '"')) {
        value->kind = VGAG3_PROPERTY_TEXT;
        value->text = take_quoted(cursor);
        return property;
    }
    const bool set_apart = cursor->next != after_equals;
    value->text = take(cursor, value_length(cursor->next));
    if (!*value->text || (set_apart && strchr(value->text, '='))) {
        REFUSE(reader, "'%.64s' has no value; empty text is \"\"", value->name);
    }
    if (*value->text == '@') {
        value->kind = VGAG3_PROPERTY_OBJECT;
        value->number = (int64_t)label_of(reader, value->text + 1);
    } else {
        vg3_classify(value);
        property.too_large = vg3_is_too_large(value->text);
    }
    return property;
}

/* Reads X,Y,X,Y,... and returns the number of pairs. */
static size_t parse_pairs(struct reader *reader, const struct vg3_property *list,
                          struct vg3_point **pairs)
{
    size_t count = 1;
    for (const char *next = list->text; *next; next++) {
        count += *next == ',';
    }
    *pairs = KEEP(reader, struct vg3_point, count / 2);
    const char *next = list->text;
    for (size_t index = 0; index < count; index++) {
        double number;
        next += strspn(next, " \t");
        if (count % 2 != 0 || !vg3_scan_number(&next, &number) || (*next && *next++ != ',')) {
            REFUSE(reader, "'%s' must be pairs of numbers with commas, such as 0,16, not '%.80s'",
                   list->name, list->text);
        }
        struct vg3_point *pair = &(*pairs)[index / 2];
        *(index % 2 ? &pair->y : &pair->x) = vg3_read_pixels(reader, number);
    }
    return count / 2;
}

static void set_slope(struct reader *reader, struct blueprint *blueprint,
                      const struct vg3_property *list)
{
    struct vg3_point *heights;
    if (parse_pairs(reader, list, &heights) != 1 || abs(heights->x) > MAX_SLOPE ||
        abs(heights->y) > MAX_SLOPE || (int64_t)heights->x * heights->y < 0) {
        REFUSE(reader,
               "a slope is two heights of 0 to %d pixels, such as slope=0,16, or slope=0,-16 for a "
               "ceiling",
               MAX_SLOPE);
    }
    blueprint->slope = (struct vg3_slope){heights->x, heights->y};
}

static void set_points(struct reader *reader, const struct description *description,
                       const struct vg3_property *list)
{
    struct vg3_point *points;
    description->blueprint->point_count = parse_pairs(reader, list, &points);
    description->blueprint->points = points;
    for (size_t index = 0; index < description->blueprint->point_count; index++) {
        points[index].x = vg3_read_pixels(reader, (double)points[index].x - description->rect.x);
        points[index].y = vg3_read_pixels(reader, (double)points[index].y - description->rect.y);
    }
}

static void take_properties(struct cursor *cursor, const struct description *description)
{
    struct reader *reader = cursor->reader;
    struct properties *list = &description->blueprint->properties;
    size_t room = 0;
    for (const char *next = cursor->next; *next && room < MAX_PROPERTIES; next++) {
        room += *next == '=';
    }
    list->items = KEEP(reader, struct property, room);
    while (!at_end(cursor)) {
        const struct property property = take_property(cursor);
        const size_t before = list->count;
        if (equal_any_case(property.value.name, "slope")) {
            set_slope(reader, description->blueprint, &property.value);
        } else if (equal_any_case(property.value.name, "points")) {
            set_points(reader, description, &property.value);
        } else {
            vg3_read_set_property(reader, list, property, equal_any_case);
            if (list->count == before) {
                REFUSE(reader, "'%.64s' is given twice", property.value.name);
            }
        }
    }
}

static void take_rect(struct cursor *cursor, struct description *description)
{
    int numbers[5] = {0};
    int count = 0;
    while (count < 5 && !at_end(cursor) && strchr("+-.0123456789", *cursor->next)) {
        const char *end = cursor->next;
        double number;
        if (!vg3_scan_number(&end, &number) || !strchr(" \t", *end)) {
            REFUSE(cursor->reader, "'%.40s' is no number of pixels; write X Y W H with blanks",
                   take(cursor, strcspn(cursor->next, " \t")));
        }
        numbers[count++] = vg3_read_pixels(cursor->reader, number);
        cursor->next += end - cursor->next;
    }
    if (count % 2 != 0) {
        REFUSE(cursor->reader, "expected two numbers, X Y, or four, X Y W H");
    }
    if (count == 4 && (numbers[2] < 1 || numbers[3] < 1) && (numbers[2] || numbers[3])) {
        REFUSE(cursor->reader, "the size is %d by %d; both must be at least 1", numbers[2],
               numbers[3]);
    }
    description->has_place = count > 0;
    description->rect = (struct vg3_rect){numbers[0], numbers[1], numbers[2], numbers[3]};
}

struct description vg3_parse_description(struct reader *reader, char *line,
                                         const struct description *previous)
{
    struct cursor cursor = {reader, vg3_skip_blanks(line)};
    struct description description = {0};
    const char *type = at_end(&cursor) ? "" : take_name(&cursor);
    if (accept(&cursor, ':')) {
        description.label = label_of(reader, type);
        reader->level->labels.items[description.label].line = reader->at.line;
        type = at_end(&cursor) ? "" : take_name(&cursor);
    }
    if (!*type) {
        REFUSE(reader, "the name of a type is missing");
    }
    if (accept(&cursor, '=')) {
        REFUSE(reader,
               "expected a type, not '%.64s ='; settings go before the first section, and symbols "
               "under [legend]",
               type);
    }
    const bool is_same_type =
        previous && previous->rest && strcmp(previous->blueprint->type, type) == 0;
    description.blueprint = is_same_type ? NULL : vg3_read_blueprint(reader, type);
    take_rect(&cursor, &description);
    /* Reading a quoted text changes the line. */
    description.rest = description.label || strchr(cursor.next, '"') ? NULL : cursor.next;
    if (is_same_type && description.rest && strcmp(description.rest, previous->rest) == 0) {
        description.blueprint = previous->blueprint;
        return description;
    }
    description.blueprint = is_same_type ? vg3_read_blueprint(reader, type) : description.blueprint;
    take_properties(&cursor, &description);
    if (description.blueprint->point_count > 0) {
        description.rest = NULL; /* they are kept from the corner */
    }
    return description;
}

/* In bare text, only a # between blanks starts a comment: "Level #1" is a title. */
static size_t length_before_comment(const char *text)
{
    size_t length = 0;
    for (size_t index = 0; text[index]; index++) {
        if (text[index] == '#' && (index == 0 || length < index) &&
            strchr(" \t", text[index + 1])) {
            break;
        }
        if (!strchr(" \t", text[index])) {
            length = index + 1;
        }
    }
    return length;
}

struct property vg3_parse_setting(struct reader *reader, char *line)
{
    struct cursor cursor = {reader, vg3_skip_blanks(line)};
    struct property setting = {.value.name = take_name(&cursor), .location = reader->at};
    if (!*setting.value.name || !accept(&cursor, '=')) {
        REFUSE(reader, "expected NAME = VALUE, [legend], [map] or [objects], not '%.40s'", line);
    }
    if (!accept(&cursor, '"')) {
        setting.value.text = take(&cursor, length_before_comment(cursor.next));
        vg3_classify(&setting.value);
        setting.too_large = vg3_is_too_large(setting.value.text);
        return setting;
    }
    setting.value.kind = VGAG3_PROPERTY_TEXT;
    setting.value.text = take_quoted(&cursor);
    if (!at_end(&cursor)) {
        REFUSE(reader, "'%.40s' follows the closing quote", cursor.next);
    }
    return setting;
}
