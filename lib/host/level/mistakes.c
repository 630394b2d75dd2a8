#include "host/level/mistakes.h"

#include "host/base/allocate.h"

#include <errno.h>

/* An error's text starts with "FILE: ", "FILE:LINE: " or "FILE: layers[2].objects[5]: ". */
static struct mistake locate(const struct vg3_level *level, char *text)
{
    for (size_t file = 0; file < level->files.count; file++) {
        const size_t length = strlen(level->files.items[file]);
        if (strncmp(text, level->files.items[file], length) == 0 && text[length] == ':') {
            const size_t place = length + 1 + (text[length + 1] == ' ');
            const size_t end = place + strcspn(text + place, ": ");
            return (struct mistake){text, file, place, text[end] == ':' ? end : place, 0};
        }
    }
    return (struct mistake){.text = text};
}

/* Places are compared as texts, but numbers in them by their values. */
static bool comes_after(const struct mistake *a, const struct mistake *b)
{
    if (a->file != b->file) {
        return a->file > b->file;
    }
    size_t at_a = a->place;
    size_t at_b = b->place;
    for (; at_a < a->place_end && at_b < b->place_end; at_a++, at_b++) {
        const size_t digits_a = strspn(a->text + at_a, "0123456789");
        const size_t digits_b = strspn(b->text + at_b, "0123456789");
        if (digits_a != digits_b) {
            return digits_a > digits_b;
        }
        if (a->text[at_a] != b->text[at_b]) {
            return a->text[at_a] > b->text[at_b];
        }
    }
    return at_a < a->place_end;
}

static void insert(struct mistakes *mistakes, struct mistake mistake)
{
    const char *text = mistake.text;
    size_t place = 0;
    for (; place < mistakes->count && !comes_after(&mistakes->first[place], &mistake); place++) {
        if (strcmp(mistakes->first[place].text, text) == 0) {
            return;
        }
    }
    mistakes->has_more |= mistakes->count == MAX_MISTAKES_LISTED;
    if (place == MAX_MISTAKES_LISTED) {
        return;
    }
    mistake.text = duplicate_text(text);
    if (!mistake.text) {
        mistakes->lacks_memory = true;
        return;
    }
    if (mistakes->count == MAX_MISTAKES_LISTED) {
        free(mistakes->first[--mistakes->count].text);
    }
    memmove(&mistakes->first[place + 1], &mistakes->first[place],
            (mistakes->count++ - place) * sizeof mistake);
    mistakes->first[place] = mistake;
}

int vg3_mistakes_add(struct mistakes *mistakes, const struct vg3_level *level)
{
    if (!mistakes) {
        return -1;
    }
    char text[LEVEL_ERROR_SIZE];
    const int errnum = VG3_errmsg(text, sizeof text);
    mistakes->lacks_memory |= errnum == ENOMEM;
    if (errnum != 0 && errnum != ENOMEM) {
        struct mistake mistake = locate(level, text);
        mistake.errnum = errnum;
        insert(mistakes, mistake);
    }
    mistakes->found++;
    return mistakes->lacks_memory || mistakes->found >= MAX_MISTAKES_FOUND ? -1 : 0;
}

void vg3_mistakes_report(struct mistakes *mistakes, const char *path,
                         const struct vg3_level_options *options)
{
    for (size_t index = 0; index < mistakes->count; index++) {
        options->f_mistake(mistakes->first[index].text, options->context);
    }
    if (mistakes->lacks_memory) {
        vg3_level_no_memory(path);
    } else {
        vg3_level_error(EINVAL, (struct location){path, 0},
                        "there %s more mistakes; mend these and check again",
                        mistakes->has_more ? "are" : "may be");
    }
    if (mistakes->lacks_memory || mistakes->has_more || mistakes->found >= MAX_MISTAKES_FOUND) {
        char text[LEVEL_ERROR_SIZE];
        const int errnum = VG3_errmsg(text, sizeof text);
        options->f_mistake(text, options->context);
        VG3_seterror(errnum, text);
    }
    if (mistakes->count > 0 && !mistakes->lacks_memory) {
        VG3_seterror(mistakes->first[0].errnum, mistakes->first[0].text);
    }
    while (mistakes->count > 0) {
        free(mistakes->first[--mistakes->count].text);
    }
}
