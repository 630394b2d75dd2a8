#include "error.h"

#include <stdarg.h>
#include <stdio.h>
#include <vgagames3.h>

/* Long enough for a message that names two paths. */
enum { TEXT_SIZE = 2048 };

static _Thread_local int last_number;
static _Thread_local char last_text[TEXT_SIZE];

void vg3_set_error(int errnum, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(last_text, sizeof last_text, format, arguments);
    va_end(arguments);
    last_number = errnum;
    errno = errnum;
}

void VG3_seterror(int errnum, const char *text)
{
    vg3_set_error(errnum, "%s", text ? text : "");
}

int VG3_errmsg(char *text, size_t size)
{
    if (text && size > 0) {
        (void)snprintf(text, size, "%s", last_text);
    }
    return last_number;
}
