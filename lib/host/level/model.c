#include "host/level/model.h"

#include <stdarg.h>
#include <stdio.h>

int vg3_level_error(int errnum, struct location location, const char *format, ...)
{
    char cause[1200];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);

    char text[2048];
    if (location.line > 0) {
        (void)snprintf(text, sizeof text, "%.800s:%d: %s", location.file, location.line, cause);
    } else {
        (void)snprintf(text, sizeof text, "%.800s: %s", location.file, cause);
    }
    /* Quoted input must not break the line or send control codes to a terminal. */
    for (char *next = text; *next; next++) {
        if ((unsigned char)*next < ' ') {
            *next = '?';
        }
    }
    VG3_seterror(errnum, text);
    return -1;
}

int vg3_level_no_memory(const char *file)
{
    return vg3_level_error(ENOMEM, (struct location){file, 0},
                           "out of memory; free some and load the level again");
}
