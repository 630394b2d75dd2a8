#include "show.h"

#include "report.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vg3obj-host/session.h>

enum { HEAD_SIZE = 16384 };

static const char usage[] = "Usage: vg3obj show FILE\n";

/* Whose values are being printed. */
struct heading {
    unsigned int id;
    char owner[VGAG3_OID_SIZE];
};

/* Names come from the file, and must not steer the terminal. */
static void print_text(const char *text, const char *allowed)
{
    for (; *text; text++) {
        const unsigned char byte = (unsigned char)*text;
        if ((byte < ' ' || byte == 0x7f) && !strchr(allowed, byte)) {
            printf("\\x%02x", byte);
        } else {
            putchar(byte);
        }
    }
}

static void print_value(const struct vg3_value *value, void *context)
{
    struct heading *heading = context;
    if (value->id != heading->id || strcmp(value->owner, heading->owner) != 0) {
        heading->id = value->id;
        snprintf(heading->owner, sizeof heading->owner, "%s", value->owner);
        putchar('\n');
        print_text(value->owner, "");
        value->id ? printf(" %u\n", value->id) : putchar('\n');
    }
    fputs("  ", stdout);
    print_text(value->name, "");
    fputs(" = ", stdout);
    print_text(value->text, "");
    putchar('\n');
}

int show_command(int argc, char **argv)
{
    if (argc == 2 && (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0)) {
        printf("%sPrints a save as text, with one value on a line. It needs no plug-ins.\n", usage);
        return finish_output();
    }
    if (argc != 2 || argv[1][0] == '-') {
        fputs(usage, stderr);
        return EXIT_USAGE;
    }
    char head[HEAD_SIZE];
    struct vg3_ofunc *world = VG3_save_open(argv[1], head, sizeof head);
    if (!world) {
        return report_last_error();
    }
    print_text(head, "\n");
    const int status = VG3_inspect(world, 0, print_value, &(struct heading){0}) < 0
                           ? report_last_error()
                           : finish_output();
    VG3_ofunc_free(world);
    return status;
}
