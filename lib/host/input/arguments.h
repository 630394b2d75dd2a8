/* Checks that the public calls of this folder share. Each sets the error if it fails. */
#ifndef VG3_HOST_INPUT_ARGUMENTS_H
#define VG3_HOST_INPUT_ARGUMENTS_H

#include "host/base/host.h"
#include "host/input/devices.h"

static inline struct bindings *bindings_of(const struct vg3_game *game)
{
    return vg3_devices_bindings(game->host->devices);
}

static inline int check_player(int player)
{
    return player >= 0 && player < VGAG3_PLAYERS
               ? 0
               : FAIL(EINVAL, "there is no player %d; they are 0..%d", player, VGAG3_PLAYERS - 1);
}

static inline int check_device(enum vg3_device device)
{
    return device == VGAG3_KEYS || device == VGAG3_PAD
               ? 0
               : FAIL(EINVAL, "device %d is neither VGAG3_KEYS nor VGAG3_PAD", (int)device);
}

/* Checks all three, and returns the action's position or -1. */
static inline int find_action(const struct vg3_game *game, int player, const char *action)
{
    if (!check_game(game) || check_player(player) < 0) {
        return -1;
    }
    if (!action) {
        return FAIL(IS_NULL("action"));
    }
    const int position = vg3_bindings_action(bindings_of(game), action);
    return position >= 0
               ? position
               : FAIL(EINVAL, "there is no action \"%s\"; add it to the config's actions", action);
}

#endif
