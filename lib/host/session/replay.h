/* Reading a recording, and checking a world against it. */
#ifndef VG3_REPLAY_H
#define VG3_REPLAY_H

#include "host/saves/head_chunk.h"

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
    /* The world has departed, and plays on to a sample that can tell how. */
    bool has_departed;
    uint64_t departed_at;
};

/* What a recording has between two steps. */
struct interlude {
    enum { INTERLUDE_JUMP, INTERLUDE_EVENT, INTERLUDE_SLOTS } kind;
    struct span bytes; /* the snapshot to restore, or the list of slots */
    struct vg3_event event;
};

/* Reads and checks the whole file. The caller frees the replay, after a failure too. */
int vg3_replay_read(struct replay *replay, const char *path);

/* Fails if the world is not the one that the recording has here. */
int vg3_replay_check(struct replay *replay, struct vg3_ofunc *world);

/* Call it at the start and after each step. It fails if the world is not the recorded one. If it
 * returns 1, carry out `interlude` and call it again. */
int vg3_replay_follow(struct replay *replay, struct vg3_ofunc *world, struct interlude *interlude);

/* Writes the next step's input, or returns false at the end. */
bool vg3_replay_next(struct replay *replay, struct vg3_input *input);

/* Call it before the game starts, and before each step that was returned. If the game read a new
 * list of slots there, it writes that and returns true. */
bool vg3_replay_slots(struct replay *replay, struct span *list);

/* Call it when the game ends. It fails if the world has departed and that is not yet reported. */
int vg3_replay_finish(struct replay *replay);

void vg3_replay_free(struct replay *replay);

#endif
