/* The best score, kept where vg3_preference_path says. */
#ifndef VG3_HOST_BEST_H
#define VG3_HOST_BEST_H

#include <vg3obj-host.h>

struct best {
    int64_t score;
    int64_t kept; /* what the file is known to hold */
};

/* Raises the score to that in the file, if there is a sound one. */
void vg3_best_load(struct best *best, const char *game_name, const char *level);

/* Writes the score if it has risen. A failure is not tried again until it rises further. */
int vg3_best_keep(struct best *best, const char *game_name, const char *level);

#endif
