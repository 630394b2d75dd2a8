#include "files.h"
#include "host.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define FILE_NAME "best-score"

enum { LINE_SIZE = 32 };

void vg3_best_load(struct best *best, const char *game_name, const char *level)
{
    char path[PATH_MAX];
    FILE *file =
        vg3_preference_path(path, game_name, level, FILE_NAME) == 0 ? fopen(path, "r") : NULL;
    if (!file) {
        return;
    }
    char line[LINE_SIZE];
    errno = 0;
    const int64_t score = fgets(line, sizeof line, file) ? strtoll(line, NULL, 10) : 0;
    if (errno == 0 && score > best->kept) {
        best->kept = score;
        best->score = SDL_max(best->score, score);
    }
    fclose(file);
}

int vg3_best_keep(struct best *best, const char *game_name, const char *level)
{
    if (best->score > best->kept) {
        /* A second window of the same game may have done better meanwhile. */
        vg3_best_load(best, game_name, level);
    }
    if (best->score <= best->kept) {
        return 0;
    }
    best->kept = best->score;
    char path[PATH_MAX];
    char line[LINE_SIZE];
    const int length = snprintf(line, sizeof line, "%" PRId64 "\n", best->score);
    return vg3_preference_path(path, game_name, level, FILE_NAME) < 0
               ? -1
               : vg3_write_file(path, line, (size_t)length);
}

void VG3_best_offer(struct vg3_game *game, int64_t score)
{
    if (game && score > game->host->best.score) {
        game->host->best.score = score;
    }
}

int64_t VG3_best(const struct vg3_game *game)
{
    return game ? game->host->best.score : 0;
}
