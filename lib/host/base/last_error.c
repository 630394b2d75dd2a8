#include "host/base/last_error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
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

int vg3_fail_file(int errnum, const char *path, const char *what)
{
    return FAIL(errnum, "%s: %s: %s", path, what, strerror(errnum));
}

int vg3_prefix_error(const char *path)
{
    const struct saved_error error = vg3_save_error();
    return FAIL(error.errnum, "%s: %s", path, error.text);
}

void vg3_print_error(const char *program)
{
    const struct saved_error error = vg3_save_error();
    fprintf(stderr, "%s: %s\n", program, error.text);
}

struct saved_error vg3_save_error(void)
{
    struct saved_error error;
    error.errnum = VG3_errmsg(error.text, sizeof error.text);
    return error;
}

void vg3_restore_error(const struct saved_error *error)
{
    VG3_seterror(error->errnum, error->text);
}
