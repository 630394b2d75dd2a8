#include "host/level/text_sections.h"

#include "host/base/ascii.h"
#include "host/level/encoding.h"
#include "host/level/text_line.h"
#include "host/level/values.h"

#include <string.h>

static const char *const HEADERS[SECTION_COUNT] = {"", "[legend]", "[map]", "[objects]"};

/* Cuts off the line at `*next`, and moves past it. */
static char *cut_line(struct reader *reader, char **next, const char *end_of_file)
{
    char *const start = *next;
    char *end = start;
    while (end < end_of_file && *end != '\n' && *end != '\r') {
        const size_t size = vg3_character_size(end);
        if ((unsigned char)*end < ' ' && *end != '\t') {
            REFUSE(reader, "the control character 0x%02x has no place in a text level", *end);
        }
        if (size == 0) {
            REFUSE(reader, "this is not UTF-8 text; if it is a level, save it as UTF-8");
        }
        end += size;
    }
    *next = end + 1 + (end[0] == '\r' && end[1] == '\n');
    while (end > start && (end[-1] == ' ' || end[-1] == '\t')) {
        end--;
    }
    *end = '\0';
    return start;
}

/* Returns the section that a line starts, or SETTINGS if it is no header. */
static enum section header_of(char *line)
{
    line = vg3_skip_blanks(line);
    for (enum section section = LEGEND; *line == '[' && section < SECTION_COUNT; section++) {
        if (skip_any_case(line, HEADERS[section]) &&
            strchr("#", *vg3_skip_blanks(line + strlen(HEADERS[section])))) {
            return section;
        }
    }
    return SETTINGS;
}

struct line *vg3_split_lines(struct reader *reader, struct content content, int *count)
{
    const char *const end = content.bytes + content.size;
    size_t room = 1;
    for (const char *next = content.bytes; next < end; next++) {
        room += *next == '\n' || (*next == '\r' && next[1] != '\n');
    }
    struct line *lines = SCRATCH(reader, struct line, room);

    *count = 0;
    enum section section = SETTINGS;
    bool has_map = false;
    for (char *next = content.bytes; next < end;) {
        reader->at.line = *count + 1;
        char *line = cut_line(reader, &next, end);
        const enum section header = header_of(line);
        if (header == MAP && has_map) {
            MISTAKE(reader, "this is a second [map]; a level has one");
        }
        has_map |= header == MAP;
        section = header == SETTINGS ? section : header;
        lines[(*count)++] =
            (struct line){.text = header == SETTINGS ? line : NULL, .section = section};
    }
    return lines;
}

void vg3_refuse_header(struct reader *reader, const char *line)
{
    struct nearest nearest = {.wanted = line};
    for (enum section section = LEGEND; section < SECTION_COUNT; section++) {
        vg3_consider_name(&nearest, HEADERS[section]);
    }
    if (vg3_near_miss(&nearest)) {
        REFUSE(reader, "unknown section %.40s; the nearest known one is %s", line, nearest.name);
    }
    REFUSE(reader, "unknown section %.40s; a level has [legend], [map] and [objects]", line);
}
