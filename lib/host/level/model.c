#include "host/level/model.h"

#include <stdarg.h>
#include <stdio.h>

enum {
    MAX_WARNINGS = 100, /* doc/levels.md states it */
    PLACE_SIZE = 820    /* for "FILE:LINE: " */
};

__attribute__((format(printf, 4, 0))) static void
format_at(char *text, size_t size, struct location location, const char *format, va_list arguments)
{
    const int used = location.line > 0
                         ? snprintf(text, size, "%.800s:%d: ", location.file, location.line)
                         : snprintf(text, size, "%.800s: ", location.file);
    (void)vsnprintf(text + used, size - (size_t)used, format, arguments);
    /* Quoted input must not break the line or send control codes to a terminal. */
    for (char *next = text; *next; next++) {
        if ((unsigned char)*next < ' ') {
            *next = '?';
        }
    }
}

int vg3_level_error(int errnum, struct location location, const char *format, ...)
{
    char text[LEVEL_ERROR_SIZE];
    va_list arguments;
    va_start(arguments, format);
    format_at(text, sizeof text, location, format, arguments);
    va_end(arguments);
    VG3_seterror(errnum, text);
    return -1;
}

/* Returns false for lack of memory. */
static bool add_warning(struct vg3_level *level, const char *text)
{
    for (size_t index = 0; index < level->warnings.count; index++) {
        if (strcmp(level->warnings.items[index], text) == 0) {
            return true;
        }
    }
    const char *copy = vg3_arena_copy(&level->arena, text, strlen(text));
    if (!copy || !ARRAY_ROOM(level->warnings)) {
        return false;
    }
    ARRAY_PUSH(level->warnings, copy);
    return true;
}

int vg3_level_warn(struct vg3_level *level, struct location location, const char *format, ...)
{
    if (level->warnings.count == MAX_WARNINGS) {
        return 0;
    }
    va_list arguments;
    va_start(arguments, format);
    const size_t size = PLACE_SIZE + (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *text = malloc(size);
    if (text) {
        va_start(arguments, format);
        format_at(text, size, location, format, arguments);
        va_end(arguments);
    }
    const bool added = text && add_warning(level, text);
    free(text);
    return added ? 0 : vg3_level_no_memory(location.file);
}

int vg3_level_no_memory(const char *file)
{
    return vg3_level_error(ENOMEM, (struct location){file, 0},
                           "out of memory; free some and load the level again");
}
