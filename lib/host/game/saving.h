/* Saving a game to a file and loading one, together with its level. */
#ifndef VG3_SAVING_H
#define VG3_SAVING_H

#include "host/saves/head_chunk.h"

#include <vg3obj-host.h>

/* What the command line adds to a game's config. The strings must outlive the game. */
struct game_start {
    uint64_t seed;
    const char *level;        /* or NULL */
    const char *first_plugin; /* or NULL */
    const char *map_rules;    /* before the config's; or NULL */
};

struct saving;

/* `config` must last as long as the result does. */
struct saving *vg3_saving_new(struct vg3_game *game, const struct vg3_config *config,
                              const struct game_start *start);
void vg3_saving_free(struct saving *saving);

/* Call it when the game has its world, so that VG3_save and VG3_load know the game by that. */
void vg3_saving_set_world(struct saving *saving, struct vg3_ofunc *world);

void vg3_saving_set_plugins(struct saving *saving, const struct vg3_plugins *plugins);

/* Makes the head of a save or a recording that is to be written to `path`. */
int vg3_saving_make_head(const struct saving *saving, const char *path, struct head_chunk *head,
                         struct level_paths *paths);

/* Writes the start of the path of each file that the game keeps for the player. */
int vg3_saving_preference_prefix(const struct saving *saving, char prefix[PATH_SIZE]);

int vg3_saving_save(const struct saving *saving, const char *path);

/* A snapshot from a save or a recording, which an older build may have written. */
struct stored_world {
    const char *path;
    uint32_t version; /* of the file */
    const struct head_chunk *head;
    struct span snapshot;
};

/* These two put the game in that state and level, or leave it as it was. */
int vg3_saving_restore(const struct saving *saving, const struct stored_world *stored);
int vg3_saving_load(const struct saving *saving, const char *path);

/* Prints the last error and what follows from it, if this game prints. */
void vg3_saving_report(const struct saving *saving, const char *consequence);

#endif
