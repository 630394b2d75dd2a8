/* What a game asks about this step's input. */
#include "host/base/host.h"
#include "host/input/devices.h"

/* An action that the game lacks is never set, so that any type runs in any game. */
static int is_set(const struct vg3_game *game, const uint32_t *masks, int player,
                  const char *action)
{
    uint32_t mask = 0;
    for (int i = 0; i < VGAG3_PLAYERS; i++) {
        mask |= player == i || player == VGAG3_ANY_PLAYER ? masks[i] : 0;
    }
    return mask && mask & vg3_devices_action_bit(game->host->devices, action);
}

int VG3_held(const struct vg3_game *game, int player, const char *action)
{
    return check_game(game) && is_set(game, game->input.held, player, action);
}

int VG3_pressed(const struct vg3_game *game, int player, const char *action)
{
    return check_game(game) && is_set(game, game->input.pressed, player, action);
}

int VG3_released(const struct vg3_game *game, int player, const char *action)
{
    return check_game(game) && is_set(game, game->input.released, player, action);
}

int VG3_axis(const struct vg3_game *game, int player, const char *minus, const char *plus)
{
    return VG3_held(game, player, plus) - VG3_held(game, player, minus);
}

struct vg3_point VG3_pointer(const struct vg3_game *game)
{
    return check_game(game) ? (struct vg3_point){game->input.pointer_x, game->input.pointer_y}
                            : (struct vg3_point){0, 0};
}
