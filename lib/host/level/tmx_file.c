#include "host/level/tmx_file.h"

#include "host/files/paths.h"
#include "host/level/encoding.h"
#include "host/level/json_nodes.h"
#include "host/level/xml.h"

#include <string.h>

const struct node *vg3_tmx_parse(struct reader *reader, const char *path, struct content content,
                                 const char *kind)
{
    reader->at = (struct location){path, 1};
    const bool is_utf8 = vg3_decode_by_bom(reader, &content);
    return content.bytes[strspn(content.bytes, " \t\r\n")] == '{'
               ? vg3_json_nodes(reader, path, content, kind)
               : vg3_xml_parse(reader, content, is_utf8, kind);
}

/* Returns the length of a folder's path, which ends in a slash, without its last name. That is
 * `length` if there is no name to take off. */
static size_t without_last_name(const char *path, size_t length)
{
    const size_t root = vg3_path_root_length(path);
    for (size_t end = length; end > root;) {
        size_t start = end - 1;
        while (start > root && !is_separator(path[start - 1])) {
            start--;
        }
        const size_t size = end - 1 - start;
        if (size == 2 && strncmp(path + start, "..", 2) == 0) {
            break;
        }
        if (size > 1 || (size == 1 && path[start] != '.')) {
            return start;
        }
        end = start;
    }
    return length;
}

const char *vg3_tmx_path(struct reader *reader, const struct node *node, const char *name)
{
    size_t length = vg3_path_prefix_length(node->file, name);
    char *path = KEEP(reader, char, length + strlen(name) + 2);
    memcpy(path, node->file, length);
    while (*name) {
        size_t size = strcspn(name, "/");
        size += name[size] == '/';
        const size_t shorter =
            strncmp(name, "../", 3) == 0 ? without_last_name(path, length) : length;
        if (shorter < length) {
            length = shorter;
        } else if (strncmp(name, "./", 2) != 0) {
            memcpy(path + length, name, size);
            length += size;
        }
        name += size;
    }
    if (length == 0) {
        path[length++] = '.';
    }
    path[length] = '\0';
    return path;
}

const struct saved_error *vg3_tmx_try(struct reader *reader, void (*read)(void *context),
                                      void *context)
{
    const struct location user = reader->at;
    if (vg3_read_try(reader, read, context)) {
        return NULL;
    }
    struct saved_error *error = SCRATCH(reader, struct saved_error, 1);
    *error = vg3_save_error();
    reader->at = (struct location){error->text, 0}; /* which starts with its own place */
    WARN(reader, "this matters only if the map uses it");
    reader->at = user;
    return error;
}

void vg3_tmx_require(struct reader *reader, const struct saved_error *error)
{
    if (error) {
        vg3_restore_error(error);
        vg3_read_abort(reader);
    }
}
