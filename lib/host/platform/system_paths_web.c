/* A page keeps its files in memory, with the game's assets in /game. */
#include "host/platform/system_paths.h"

#include <stdlib.h>
#include <string.h>

bool vg3_path_resolve(char resolved[PATH_SIZE], const char *path)
{
    return realpath(path, resolved) != NULL;
}

bool vg3_path_of_program(char path[PATH_SIZE])
{
    static const char program[] = "/game/game.wasm";
    memcpy(path, program, sizeof program);
    return true;
}

bool vg3_path_of_host_library(char path[PATH_SIZE])
{
    return vg3_path_of_program(path);
}
