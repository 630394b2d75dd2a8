/* Reading a recording, and holding a world to it. */
#ifndef VG3_REPLAY_H
#define VG3_REPLAY_H

#include "origin.h"

#include <vg3obj-host.h>

/* All zero: not replaying. */
struct replay {
    const char *path;
    struct chunk_file file;
    struct origin origin;
    struct vg3_input input; /* the last step's */
    uint64_t frame;         /* how many steps were given out */
    uint64_t recoded_at;    /* the frames before the last reload of a plug-in, or 0 */
    bool finished;          /* the game that recorded it came to a clean end */
};

/* Reads and checks the whole file. The caller frees the replay, after a failure too. */
int vg3_replay_read(struct replay *replay, const char *path);

/* Comes at the start and after each step. It fails if the world is not the recorded one. Then it
 * follows any jump of the recorded world, and gives 1 if there was one. */
int vg3_replay_follow(struct replay *replay, struct vg3_ofunc *world, void *vgame);

/* Gives the next step's input, or false at the end. */
bool vg3_replay_next(struct replay *replay, struct vg3_input *input);

void vg3_replay_free(struct replay *replay);

#endif
