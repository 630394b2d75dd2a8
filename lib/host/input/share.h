/* One player's share of a step's input, as bytes that are the same on every platform. */
#ifndef VG3_HOST_SHARE_H
#define VG3_HOST_SHARE_H

#include <vg3obj-host.h>

enum { SHARE_WORDS = 12, SHARE_SIZE = VGAG3_MAX_ACTIONS + 4 * SHARE_WORDS };

/* The mouse belongs to the share of player 0. doc/replay.md has the layout. */
void vg3_share_pack(const struct vg3_input *input, int player, uint8_t share[SHARE_SIZE]);

/* Leaves the other players' shares as they are. Any bytes make a valid input. */
void vg3_share_unpack(struct vg3_input *input, int player, const uint8_t share[SHARE_SIZE]);

#endif
