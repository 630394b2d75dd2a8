#include "host/files/paths.h"

#include "host/base/last_error.h"

#include <SDL.h>
#include <string.h>

static int join(char path[PATH_SIZE], const char *folder, size_t folder_length, const char *name)
{
    if (folder_length + strlen(name) >= PATH_SIZE) {
        return FAIL(ENAMETOOLONG, "%.200s: the path is too long", name);
    }
    memmove(path + folder_length, name, strlen(name) + 1);
    memmove(path, folder, folder_length);
    return 0;
}

size_t vg3_path_prefix_length(const char *neighbour, const char *name)
{
    return vg3_path_is_absolute(name) ? 0 : (size_t)(vg3_path_file_name(neighbour) - neighbour);
}

int vg3_path_beside(char path[PATH_SIZE], const char *neighbour, const char *name)
{
    return join(path, neighbour, vg3_path_prefix_length(neighbour, name), name);
}

int vg3_path_beside_program(char path[PATH_SIZE], const char *name)
{
    char program[PATH_SIZE];
    return vg3_path_beside(path, vg3_path_of_program(program) ? program : "", name);
}

void vg3_path_relative(char path[PATH_SIZE], const char *from, const char *to)
{
    /* No relative path leads to another drive. */
    const size_t root = vg3_path_root_length(to);
    if (root != vg3_path_root_length(from) || strncmp(from, to, root) != 0) {
        SDL_strlcpy(path, to, PATH_SIZE);
        return;
    }
    for (;;) {
        from += strspn(from, "/");
        to += strspn(to, "/");
        const size_t length = strcspn(from, "/");
        if (length == 0 || length != strcspn(to, "/") || memcmp(from, to, length) != 0) {
            break;
        }
        from += length;
        to += length;
    }
    path[0] = '\0';
    while (*from) {
        SDL_strlcat(path, "../", PATH_SIZE);
        from += strcspn(from, "/");
        from += strspn(from, "/");
    }
    SDL_strlcat(path, to, PATH_SIZE);
}

/* `file` was installed in `file_folder`. Looks for `configured` at the same relative path from
 * where `file` is now. */
static bool find_relative_to(char path[PATH_SIZE], const char *file, const char *file_folder,
                             const char *configured)
{
    char relative[PATH_SIZE];
    char candidate[PATH_SIZE];
    vg3_path_relative(relative, file_folder, configured);
    return vg3_path_beside(candidate, file, relative) == 0 && vg3_path_resolve(path, candidate);
}

int vg3_installed_path(char path[PATH_SIZE], const char *configured)
{
    char file[PATH_SIZE];
    if ((vg3_path_of_host_library(file) && find_relative_to(path, file, LIBDIR, configured)) ||
        (vg3_path_of_program(file) && find_relative_to(path, file, BINDIR, configured))) {
        return 0;
    }
    return join(path, "", 0, configured);
}
