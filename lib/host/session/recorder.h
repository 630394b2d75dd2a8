/* Writing a recording while the game runs. */
#ifndef VG3_HOST_RECORDER_H
#define VG3_HOST_RECORDER_H

#include "host/session/chunks.h"

#include <stdio.h>
#include <vg3obj-host.h>

struct vg3_plugins;

/* All zero: not recording. A call that fails ends the recording; what was written still replays. */
struct recorder {
    const char *path;
    FILE *stream;
    struct chunk_writer writer;
    struct vg3_ofunc *world;
    struct vg3_input input; /* the last step's */
    uint64_t hash;          /* after the last step */
    bool jumped;            /* something other than a step has changed the world since */
    bool code_reloaded;     /* a plug-in was reloaded */
};

/* After vg3_recorder_note_jump, it starts from the world as it is and not from the level. */
int vg3_recorder_start(struct recorder *recorder, const char *path, struct vg3_ofunc *world,
                       uint64_t seed, const char *level, const struct vg3_plugins *plugins);

/* The input is in the file when this returns, so a step that crashes is replayed too. */
int vg3_recorder_before_step(struct recorder *recorder, const struct vg3_input *input);

void vg3_recorder_after_step(struct recorder *recorder);

/* Call it when anything but a step has changed the world: a load, a rewind or a reload. */
void vg3_recorder_note_jump(struct recorder *recorder, bool code_reloaded);

int vg3_recorder_finish(struct recorder *recorder);

void vg3_recorder_free(struct recorder *recorder);

#endif
