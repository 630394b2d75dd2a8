#include "fail.h"

#include <stdarg.h>
#include <stdio.h>
#include <vgagames3.h>

void vg3_host_error(int errnum, const char *format, ...)
{
    char text[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    VG3_seterror(errnum, text);
}
