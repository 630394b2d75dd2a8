#include "report.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vgagames3.h>

int report_last_error(void)
{
    char text[2048];
    VG3_errmsg(text, sizeof text);
    (void)fprintf(stderr, "vg3obj: %s\n", text);
    return EXIT_FAILURE;
}

int finish_output(void)
{
    if (fflush(stdout) != 0 || ferror(stdout)) {
        (void)fprintf(stderr, "vg3obj: cannot write the output: %s\n", strerror(errno));
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
