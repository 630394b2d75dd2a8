/* Writing a recording while the game runs. */
#ifndef VG3_RECORDER_H
#define VG3_RECORDER_H

#include "host/base/last_error.h"
#include "host/saves/head_chunk.h"

#include <stdio.h>
#include <vg3obj-host.h>

/* All zero: not recording. A call that fails ends the recording; what was written still replays.
 * A call that cannot report its failure leaves that to the next one that can. */
struct recorder {
    const char *path;
    FILE *stream;
    struct chunk_writer writer;
    struct vg3_ofunc *world;
    struct vg3_input input;   /* the last step's */
    struct vg3_digest digest; /* after the last step */
    bool jumped;              /* something other than a step has changed the world since */
    bool code_reloaded;       /* a plug-in was reloaded */
    bool is_in_step;
    struct saved_error failure;  /* `errnum` is 0 for none */
    uint64_t steps_since_sample; /* a snapshot, for telling where a replay differs */
    uint64_t sample_interval;
};

struct recording_start {
    const char *path;
    struct vg3_ofunc *world;
    const struct head_chunk *head;
    const struct vg3_plugins *plugins; /* or NULL */
    struct span slot_list;             /* as the game saw it while it started */
};

/* After vg3_recorder_note_jump, it starts from the world as it is and not from the level. If it
 * fails, an old file of that name stays. */
int vg3_recorder_start(struct recorder *recorder, const struct recording_start *start);

/* The input is in the file when this returns, so a step that crashes is replayed too. */
int vg3_recorder_before_step(struct recorder *recorder, const struct vg3_input *input);

void vg3_recorder_after_step(struct recorder *recorder);

/* Call it when anything but a step has changed the world: a load, a rewind or a reload. */
void vg3_recorder_note_jump(struct recorder *recorder, bool code_reloaded);

/* Publishes an event between steps and records it. It fails only if publishing does. */
int vg3_recorder_publish(struct recorder *recorder, struct vg3_ofunc *world,
                         const struct vg3_event *event);

/* Call it when the game has seen another list of slots, in a step or between two. */
void vg3_recorder_note_slots(struct recorder *recorder, struct span list);

/* Notes a step that was run earlier, and that a replay does not check. */
int vg3_recorder_add_past_step(struct recorder *recorder, const struct vg3_input *input);

/* `expected` is the digest that a replay must end with; NULL: the world's. */
int vg3_recorder_finish(struct recorder *recorder, const struct vg3_digest *expected);

void vg3_recorder_free(struct recorder *recorder);

#endif
