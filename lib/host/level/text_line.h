/* The grammar of one line of a text level. Each function cuts its line into pieces in place. */
#ifndef VG3_HOST_TEXT_LINE_H
#define VG3_HOST_TEXT_LINE_H

#include "host/level/reader.h"

/* [LABEL:] TYPE [X Y [W H]] [NAME=VALUE]... */
struct description {
    size_t label; /* 0 for none */
    struct blueprint *blueprint;
    struct vg3_rect rect;
    bool has_place;
    const char *rest; /* the text after the place, if another line may share the blueprint */
};

/* Returns the first character that is no blank. */
char *vg3_skip_blanks(char *text);

/* The result has the blueprint of `previous`, which may be NULL, if only their places differ. */
struct description vg3_parse_description(struct reader *reader, char *line,
                                         const struct description *previous);

/* NAME = VALUE, where the value is the rest of the line. */
struct property vg3_parse_setting(struct reader *reader, char *line);

#endif
