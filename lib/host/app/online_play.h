/* Frames of a game that may be online: it puts the network around the loop, and goes online and
 * back as the command line or the menu says. */
#ifndef VG3_HOST_ONLINE_PLAY_H
#define VG3_HOST_ONLINE_PLAY_H

#include "host/app/loop.h"

struct online_play;

/* Serves or joins if the options say so. The arguments must last until it is freed. */
struct online_play *vg3_online_play_new(struct vg3_game *game, struct vg3_session *session,
                                        struct loop *loop, const struct options *options);

/* NULL is allowed. */
void vg3_online_play_free(struct online_play *play);

/* As vg3_loop_frame. With `must_end` an online game takes its leave, in some more frames. */
int vg3_online_play_frame(struct online_play *play, bool must_end);

/* Returns whether frames must go on, although the game may be over. */
bool vg3_online_play_is_busy(const struct online_play *play);

#endif
