#include "host.h"

#include <string.h>

_Static_assert(sizeof(struct vg3_input) == (3 * VGAG3_PLAYERS + 2) * sizeof(uint32_t),
               "recordings rely on an input without padding");

/* An action that the game lacks is never held, so that any type runs in any game. */
static uint32_t bit_of(const struct vg3_game *game, const char *action)
{
    const struct devices *devices = &game->host->devices;
    for (int i = 0; action && i < devices->action_count; i++) {
        if (strcmp(devices->actions[i].name, action) == 0) {
            return 1U << i;
        }
    }
    return 0;
}

static int is_set(const struct vg3_game *game, const uint32_t *masks, int player,
                  const char *action)
{
    uint32_t mask = 0;
    for (int i = 0; i < VGAG3_PLAYERS; i++) {
        mask |= player == i || player == VGAG3_ANY_PLAYER ? masks[i] : 0;
    }
    return mask && mask & bit_of(game, action);
}

int VG3_held(const struct vg3_game *game, int player, const char *action)
{
    return game && is_set(game, game->input.held, player, action);
}

int VG3_pressed(const struct vg3_game *game, int player, const char *action)
{
    return game && is_set(game, game->input.pressed, player, action);
}

int VG3_released(const struct vg3_game *game, int player, const char *action)
{
    return game && is_set(game, game->input.released, player, action);
}

int VG3_axis(const struct vg3_game *game, int player, const char *minus, const char *plus)
{
    return VG3_held(game, player, plus) - VG3_held(game, player, minus);
}

struct vg3_point VG3_pointer(const struct vg3_game *game)
{
    return game ? (struct vg3_point){game->input.pointer_x, game->input.pointer_y}
                : (struct vg3_point){0, 0};
}

int VG3_script_hold(struct vg3_game *game, int player, const char *action, int down)
{
    if (!game || !action) {
        return FAIL(IS_NULL(game ? "action" : "game"));
    }
    if (player < 0 || player >= VGAG3_PLAYERS) {
        return FAIL(EINVAL, "there is no player %d; they are 0..%d", player, VGAG3_PLAYERS - 1);
    }
    const uint32_t bit = bit_of(game, action);
    if (!bit) {
        return FAIL(EINVAL, "there is no action \"%s\"; add it to the config's actions", action);
    }
    struct devices *devices = &game->host->devices;
    if (!(devices->scripted[player] & bit) != !down) {
        devices->scripted[player] ^= bit;
        vg3_devices_update(devices);
    }
    return 0;
}

int VG3_script_point(struct vg3_game *game, struct vg3_point point)
{
    if (!game) {
        return FAIL(IS_NULL("game"));
    }
    game->host->devices.pointer = point;
    game->host->devices.pointer_scripted = true;
    return 0;
}
