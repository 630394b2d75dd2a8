/* All the mistakes of a level, in the order of its files and lines. */
#ifndef VG3_HOST_MISTAKES_H
#define VG3_HOST_MISTAKES_H

#include "host/level/model.h"

/* doc/levels.md states these. */
enum { MAX_MISTAKES_LISTED = 100, MAX_MISTAKES_FOUND = 10000 };

/* All zero is an empty list. */
struct mistakes {
    struct mistake {
        char *text;
        size_t file;             /* its number among the level's */
        size_t place, place_end; /* in `text`: a line, or a path in JSON; empty for a whole file */
        int errnum;
    } first[MAX_MISTAKES_LISTED];
    size_t count, found; /* `found` counts repeats too */
    bool has_more, lacks_memory;
};

/* Adds the last error. Returns 0 if the search is to go on, or else -1, as it does if `mistakes`
 * is NULL. */
int vg3_mistakes_add(struct mistakes *mistakes, const struct vg3_level *level);

/* Hands each to `options->f_mistake`, frees them, and makes the first the last error. */
void vg3_mistakes_report(struct mistakes *mistakes, const char *path,
                         const struct vg3_level_options *options);

#endif
