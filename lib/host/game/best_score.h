/* The best score, and its file in the user's preference folder. */
#ifndef VG3_HOST_BEST_SCORE_H
#define VG3_HOST_BEST_SCORE_H

struct best_score;

struct best_score *vg3_best_score_new(void);
void vg3_best_score_free(struct best_score *best);

/* Chooses the file, as in vg3_preference_path, and raises the score to that in it, if that can be
 * read. The strings must last until the last save. */
void vg3_best_score_load(struct best_score *best, const char *game_name, const char *level);

/* Writes the score if it has risen. After a failure it tries again, but fails once for each score.
 */
int vg3_best_score_save(struct best_score *best);

#endif
