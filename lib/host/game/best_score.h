/* The best score, and its file in the user's preference folder. */
#ifndef VG3_HOST_BEST_SCORE_H
#define VG3_HOST_BEST_SCORE_H

struct best_score;

struct best_score *vg3_best_score_new(void);
void vg3_best_score_free(struct best_score *best);

/* `game_name` and `level` choose the file, as in vg3_preference_path. */

/* Raises the score to that in the file, if that can be read. */
void vg3_best_score_load(struct best_score *best, const char *game_name, const char *level);

/* Writes the score if it has risen. A failure is not tried again until it rises further. */
int vg3_best_score_save(struct best_score *best, const char *game_name, const char *level);

#endif
