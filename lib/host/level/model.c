#include "host/level/model.h"

#include <stdarg.h>
#include <stdio.h>

enum { TEXT_SIZE = 2048, MAX_WARNINGS = 100 /* doc/levels.md states it */ };

__attribute__((format(printf, 3, 0))) static void
format_at(char text[TEXT_SIZE], struct location location, const char *format, va_list arguments)
{
    char cause[1200];
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    if (location.line > 0) {
        (void)snprintf(text, TEXT_SIZE, "%.800s:%d: %s", location.file, location.line, cause);
    } else {
        (void)snprintf(text, TEXT_SIZE, "%.800s: %s", location.file, cause);
    }
    /* Quoted input must not break the line or send control codes to a terminal. */
    for (char *next = text; *next; next++) {
        if ((unsigned char)*next < ' ') {
            *next = '?';
        }
    }
}

int vg3_level_error(int errnum, struct location location, const char *format, ...)
{
    char text[TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    format_at(text, location, format, arguments);
    va_end(arguments);
    VG3_seterror(errnum, text);
    return -1;
}

int vg3_level_warn(struct vg3_level *level, struct location location, const char *format, ...)
{
    if (level->warnings.count == MAX_WARNINGS) {
        return 0;
    }
    char text[TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    format_at(text, location, format, arguments);
    va_end(arguments);
    for (size_t index = 0; index < level->warnings.count; index++) {
        if (strcmp(level->warnings.items[index], text) == 0) {
            return 0;
        }
    }
    const char *copy = vg3_arena_copy(&level->arena, text, strlen(text));
    if (!copy || !ARRAY_ROOM(level->warnings)) {
        return vg3_level_no_memory(location.file);
    }
    ARRAY_PUSH(level->warnings, copy);
    return 0;
}

int vg3_level_no_memory(const char *file)
{
    return vg3_level_error(ENOMEM, (struct location){file, 0},
                           "out of memory; free some and load the level again");
}
