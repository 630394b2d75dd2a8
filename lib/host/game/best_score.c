#include "host/game/best_score.h"

#include "host/base/allocate.h"
#include "host/base/host.h"
#include "host/files/preferences.h"
#include "host/files/whole_file.h"
#include "host/platform/file_system.h"

#include <inttypes.h>

enum { LINE_SIZE = 32 };

struct best_score {
    int64_t score;
    int64_t saved;        /* what the file is known to hold */
    int64_t tried;        /* the last that was written, or that failed */
    char path[PATH_SIZE]; /* "" until it is found */
    const char *game_name, *level;
};

struct best_score *vg3_best_score_new(void)
{
    return allocate_zeroed(sizeof(struct best_score));
}

void vg3_best_score_free(struct best_score *best)
{
    free(best);
}

static int find_file(struct best_score *best)
{
    if (!*best->path &&
        vg3_preference_path(best->path, best->game_name, best->level, "best-score") < 0) {
        *best->path = '\0';
        return -1;
    }
    return 0;
}

static void read_file(struct best_score *best)
{
    FILE *file = find_file(best) == 0 ? vg3_file_open(best->path) : NULL;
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

void vg3_best_score_load(struct best_score *best, const char *game_name, const char *level)
{
    best->game_name = game_name;
    best->level = level;
    read_file(best);
}

int vg3_best_score_save(struct best_score *best)
{
    if (best->score > best->saved) {
        /* A second window of the same game may have done better meanwhile. */
        read_file(best);
    }
    if (best->score <= best->saved) {
        return 0;
    }
    const bool is_retry = best->tried == best->score;
    best->tried = best->score;
    char line[LINE_SIZE];
    const int length = snprintf(line, sizeof line, "%" PRId64 "\n", best->score);
    if (find_file(best) < 0 || vg3_write_file(best->path, line, (size_t)length) < 0) {
        return is_retry ? 0 : -1;
    }
    best->saved = best->score;
    return 0;
}

void VG3_best_offer(struct vg3_game *game, int64_t score)
{
    if (check_game(game) && !game->host->run.is_guess && score > game->host->best_score->score) {
        game->host->best_score->score = score;
    }
}

int64_t VG3_best(const struct vg3_game *game)
{
    return check_game(game) && !game->host->run.is_shared ? game->host->best_score->score : 0;
}
