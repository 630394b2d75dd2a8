/* A text level as lines, each in its section. */
#ifndef VG3_HOST_TEXT_SECTIONS_H
#define VG3_HOST_TEXT_SECTIONS_H

#include "host/level/reader.h"

enum section { SETTINGS, LEGEND, MAP, OBJECTS, SECTION_COUNT };

struct line {
    char *text; /* without trailing blanks; NULL for a section's header */
    enum section section;
    bool has_mistake;
};

/* Cuts `content` into lines in place. */
struct line *vg3_split_lines(struct reader *reader, struct content content, int *count);

/* For a line in brackets that is no section's header. */
_Noreturn void vg3_refuse_header(struct reader *reader, const char *line);

#endif
