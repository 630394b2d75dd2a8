#include "host/game/best_score.h"

#include "host/base/allocate.h"
#include "host/base/host.h"
#include "host/files/paths.h"
#include "host/files/whole_file.h"
#include "host/platform/file_system.h"

#include <inttypes.h>

#define FILE_NAME "best-score"

enum { LINE_SIZE = 32 };

struct best_score {
    int64_t score;
    int64_t saved; /* what the file is known to hold */
};

struct best_score *vg3_best_score_new(void)
{
    return allocate_zeroed(sizeof(struct best_score));
}

void vg3_best_score_free(struct best_score *best)
{
    free(best);
}

void vg3_best_score_load(struct best_score *best, const char *game_name, const char *level)
{
    char path[PATH_SIZE];
    FILE *file =
        vg3_preference_path(path, game_name, level, FILE_NAME) == 0 ? vg3_file_open(path) : NULL;
    if (!file) {
        return;
    }
    char line[LINE_SIZE];
    errno = 0;
    const int64_t score = fgets(line, sizeof line, file) ? strtoll(line, NULL, 10) : 0;
    if (errno == 0 && score > best->saved) {
        best->saved = score;
        best->score = MAX(best->score, score);
    }
    fclose(file);
}

int vg3_best_score_save(struct best_score *best, const char *game_name, const char *level)
{
    if (best->score > best->saved) {
        /* A second window of the same game may have done better meanwhile. */
        vg3_best_score_load(best, game_name, level);
    }
    if (best->score <= best->saved) {
        return 0;
    }
    best->saved = best->score;
    char path[PATH_SIZE];
    char line[LINE_SIZE];
    const int length = snprintf(line, sizeof line, "%" PRId64 "\n", best->score);
    return vg3_preference_path(path, game_name, level, FILE_NAME) < 0
               ? -1
               : vg3_write_file(path, line, (size_t)length);
}

void VG3_best_offer(struct vg3_game *game, int64_t score)
{
    if (game && score > game->host->best_score->score) {
        game->host->best_score->score = score;
    }
}

int64_t VG3_best(const struct vg3_game *game)
{
    return game ? game->host->best_score->score : 0;
}
