#include "host/files/letter_case.h"

#include "host/base/ascii.h"
#include "host/platform/file_system.h"

static int take_spelling(const char *name, void *wanted)
{
    if (!equal_any_case(name, wanted)) {
        return 0;
    }
    memcpy(wanted, name, strlen(name));
    return EEXIST; /* ends the listing */
}

bool vg3_explain_letter_case(char text[MESSAGE_SIZE], const char *path)
{
    char found[PATH_SIZE];
    if (snprintf(found, sizeof found, "%s", path) >= PATH_SIZE) {
        return false;
    }
    for (char *part = found + vg3_path_root_length(found); *part;) {
        char *end = part + strcspn(part, PATH_SEPARATORS);
        const char separator = *end;
        *end = '\0';
        char folder[PATH_SIZE + 1];
        snprintf(folder, sizeof folder, "%.*s.", (int)(part - found), found);
        if (vg3_file_status(found).kind == KIND_MISSING &&
            (vg3_file_status(folder).kind != KIND_FOLDER ||
             vg3_folder_each(folder, take_spelling, part) != EEXIST)) {
            return false;
        }
        *end = separator;
        part = end + (separator != '\0');
    }
    snprintf(text, MESSAGE_SIZE, "no such file, but there is %.900s; letter case counts", found);
    return vg3_file_status(found).kind == KIND_FILE;
}
