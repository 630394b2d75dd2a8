/* This machine's part in an online game, from the first packet to the last. The server has seat 0
 * and decides on inputs, joins and drops; the others talk only to it.
 *
 * online_enet.c implements it, or online_none.c on a platform with no sockets. */
#ifndef VG3_HOST_ONLINE_H
#define VG3_HOST_ONLINE_H

#include "host/online/online_state.h"

struct online;

struct online *vg3_online_new(const struct online_start *start);

const struct online_state *vg3_online_state(const struct online *online);

/* Call the first before each frame's steps, and the second after them. */
void vg3_online_receive(struct online *online);
void vg3_online_send(struct online *online);

/* Has a waiting server start with the players who are there. */
void vg3_online_start_now(struct online *online);

/* Starts to leave, with `has_failed` because of the last error. Go on with frames until the phase
 * is ONLINE_OVER, which is within seconds. */
void vg3_online_leave(struct online *online, bool has_failed);

/* Leaves the game at its settled world, as a local one, and frees the rest. Returns -1 with the
 * first error if anything has failed. */
int vg3_online_finish(struct online *online);

#endif
