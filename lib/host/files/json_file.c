#include "host/files/json_file.h"

#include "host/base/last_error.h"
#include "host/files/whole_file.h"

/* Jansson has no limit of its own, and takes 80 times the size of a file of empty objects. */
static size_t count_values(const char *text, size_t size)
{
    size_t count = 0;
    bool in_string = false;
    for (size_t at = 0; at < size; at++) {
        in_string ^= text[at] == '"';
        count += !in_string && (text[at] == ',' || text[at] == '[' || text[at] == '{');
        at += text[at] == '\\';
    }
    return count;
}

static void report(const char *path, json_error_t *error)
{
    /* Jansson names no cause for some allocations that fail. */
    if (!*error->text || json_error_code(error) == json_error_out_of_memory) {
        vg3_host_error(ENOMEM, "%s: out of memory", path);
    } else if (json_error_code(error) == json_error_premature_end_of_input) {
        vg3_host_error(EINVAL, "%s:%d: the file ends too early; is it still being saved?", path,
                       error->line);
    } else {
        /* It quotes the file, which must not send control codes to a terminal. */
        for (char *next = error->text; *next; next++) {
            if ((unsigned char)*next < ' ') {
                *next = '?';
            }
        }
        vg3_host_error(EINVAL, "%s:%d: this is no valid JSON in UTF-8: %s", path, error->line,
                       error->text);
    }
}

json_t *vg3_json_parse(const char *path, const char *text, size_t size)
{
    if (size > MAX_JSON_VALUES && count_values(text, size) > MAX_JSON_VALUES) {
        return FAIL_NULL(EFBIG, "%s: the file has more than %d JSON values", path, MAX_JSON_VALUES);
    }
    const size_t bom = size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    json_error_t error;
    json_t *root = json_loadb(text + bom, size - bom, 0, &error);
    if (!root) {
        report(path, &error);
    }
    return root;
}

json_t *vg3_json_read(const char *path)
{
    struct buffer file = {0};
    if (vg3_read_file(path, "", &file) < 0) {
        return NULL;
    }
    json_t *root = vg3_json_parse(path, (const char *)file.items, file.count);
    free(file.items);
    return root;
}
