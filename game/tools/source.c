#include "source.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static FILE *file;
static const char *file_path;
static int line_number;

void source_open(const char *path)
{
    file_path = path;
    line_number = 0;
    file = fopen(path, "r");
    SOURCE_REQUIRE(file != NULL, "cannot read it", strerror(errno));
}

char *source_line(void)
{
    static char line[1024];
    while (fgets(line, sizeof line, file)) {
        line_number++;
        SOURCE_REQUIRE(strlen(line) < sizeof line - 1, "too long", "the limit is 1000 characters");
        line[strcspn(line, "\r\n")] = '\0';
        if (line[0] != ';' && line[strspn(line, " \t")] != '\0') {
            return line;
        }
    }
    fclose(file);
    return NULL;
}

void source_fail(const char *problem, const char *detail)
{
    fprintf(stderr, "%s:%d: %s: %s\n", file_path, line_number, problem, detail);
    exit(EXIT_FAILURE);
}
