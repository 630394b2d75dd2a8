/* Reading a recording, and checking a world against it. */
#ifndef VG3_HOST_REPLAY_H
#define VG3_HOST_REPLAY_H

#include "host/session/head_chunk.h"

#include <vg3obj-host.h>

/* All zero: not replaying. */
struct replay {
    const char *path;
    struct chunk_file file;
    struct head_chunk head;
    struct vg3_input input;    /* the last step's */
    uint64_t frame;            /* how many steps have been returned */
    uint64_t code_reloaded_at; /* the frames before the last reload of a plug-in, or 0 */
    bool finished;             /* the game that recorded it came to a clean end */
};

/* Reads and checks the whole file. The caller frees the replay, after a failure too. */
int vg3_replay_read(struct replay *replay, const char *path);

/* Call it at the start and after each step. It fails if the world is not the recorded one. If the
 * recording has a load, rewind or reload here, it restores that world and returns 1. */
int vg3_replay_follow(struct replay *replay, struct vg3_ofunc *world, void *vgame);

/* Writes the next step's input, or returns false at the end. */
bool vg3_replay_next(struct replay *replay, struct vg3_input *input);

void vg3_replay_free(struct replay *replay);

#endif
