/* What the main loop calls for plug-ins, hot reload, recordings, saves and rewind.
 *
 * A function that returns -1 or NULL has set the last error, which the loop prints. Failures that
 * the game survives (a bad reload, a failed quick save) are written to stderr here. */
#ifndef VG3_HOST_SESSION_H
#define VG3_HOST_SESSION_H

#include "host/session/session_options.h"

struct interlude;
struct recorder;
struct vg3_config;
struct vg3_game;
struct vg3_input;
struct vg3_session;

enum vg3_session_action {
    SESSION_FAILED = -1,
    SESSION_STEP,    /* run a step with the input, then call vg3_session_after_step */
    SESSION_REWOUND, /* time went backwards instead: draw, but run no step */
    SESSION_OVER     /* the replay has ended */
};

/* Call it first. It reads the files of --replay and --load, and puts their seed in `options`, and
 * their level unless one is given. */
struct vg3_session *vg3_session_new(struct vg3_session_options *options);

/* Makes the game, with its own types but no level yet. The caller frees it. */
struct vg3_game *vg3_session_make_game(struct vg3_session *session,
                                       const struct vg3_config *config);

/* Loads the plug-ins, starts the first level and applies --load. */
int vg3_session_start(struct vg3_session *session);

/* Call it last of all that can fail before the first step, as it replaces the file of --record. */
int vg3_session_begin(struct vg3_session *session);

/* Call it between steps, in every frame, paused or headless too. It reloads the plug-ins
 * and level files that changed. It looks at the disk ten times a second at most. */
void vg3_session_poll(struct vg3_session *session);

/* Call it when a step is due. A replay overwrites `input`. */
enum vg3_session_action vg3_session_before_step(struct vg3_session *session,
                                                struct vg3_input *input, bool rewind_held);

/* Call it after the step and any change of level that it asked for. Fails if a replay differs from
 * its recording. */
int vg3_session_after_step(struct vg3_session *session);

/* Changes the game between steps as a replay does, and records that. `source` stands for the
 * file in messages. It is for what an online game's server has sent. */
int vg3_session_play(struct vg3_session *session, const struct interlude *interlude,
                     const char *source);

/* Starts another recording than that of --record, from the world as it is. */
int vg3_session_start_recorder(struct vg3_session *session, struct recorder *recorder,
                               const char *path);

/* Call it when the game goes online, where nothing is rewound or reloaded. It fails in a replay. */
int vg3_session_go_online(struct vg3_session *session);

/* For F5 and F9, between steps. Each returns a short text to show to the player. */
const char *vg3_session_quick_save(struct vg3_session *session);
const char *vg3_session_quick_load(struct vg3_session *session);

/* Call it at the exit, while the world lives. It serves the game's last requests for slots, ends
 * the recording and applies --save. */
int vg3_session_finish(struct vg3_session *session);

/* Call it last, after the world is freed, since it unloads the plug-ins' code. NULL is allowed. */
void vg3_session_free(struct vg3_session *session);

#endif
