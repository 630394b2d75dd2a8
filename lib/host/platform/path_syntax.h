/* The parts of a path. Windows has drives and network shares, and takes both kinds of slash. */
#ifndef VG3_HOST_PATH_SYNTAX_H
#define VG3_HOST_PATH_SYNTAX_H

#include <stdbool.h>
#include <string.h>

#ifdef _WIN32
#define PATH_SEPARATORS "/\\"
#define PATH_FORBIDDEN "<>:\"|?*"
#else
#define PATH_SEPARATORS "/"
#define PATH_FORBIDDEN ""
#endif

static inline bool is_separator(char character)
{
    return character && strchr(PATH_SEPARATORS, character);
}

/* Returns the length of a path's "/", "C:/", "C:" or "//server/share/". A relative one has none. */
static inline size_t vg3_path_root_length(const char *path)
{
    size_t length = 0;
#ifdef _WIN32
    if (is_separator(path[0]) && is_separator(path[1])) {
        length = 2 + strcspn(path + 2, PATH_SEPARATORS);
        length += is_separator(path[length]);
        length += strcspn(path + length, PATH_SEPARATORS);
    } else if (path[0] && path[1] == ':') {
        length = 2;
    }
#endif
    return length + is_separator(path[length]);
}

static inline bool vg3_path_is_absolute(const char *path)
{
    return vg3_path_root_length(path) > 0;
}

/* Returns the part of a path after its last folder. */
static inline const char *vg3_path_file_name(const char *path)
{
    const char *name = path + vg3_path_root_length(path);
    for (const char *next = name; *next; next++) {
        if (is_separator(*next)) {
            name = next + 1;
        }
    }
    return name;
}

#endif
