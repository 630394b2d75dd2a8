#include "core/base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <vgagames3.h>

static _Thread_local unsigned error_count;
static _Thread_local int last_number;
static _Thread_local char last_text[ERROR_TEXT_SIZE];

void vg3_set_error(int errnum, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(last_text, sizeof last_text, format, arguments);
    va_end(arguments);
    last_number = errnum;
    errno = errnum;
    error_count++;
}

unsigned vg3_error_count(void)
{
    return error_count;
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
