/* What a game asks about this step's input. */
#include "host/input/arguments.h"
#include "host/input/strength.h"

static bool is_meant(int player, int asked)
{
    return player == asked || asked == VGAG3_ANY_PLAYER;
}

/* An action that the game lacks is never set, so that any type runs in any game. */
static int is_set(const struct vg3_game *game, const uint32_t *masks, int player,
                  const char *action)
{
    uint32_t mask = 0;
    for (int i = 0; i < VGAG3_PLAYERS; i++) {
        mask |= is_meant(i, player) ? masks[i] : 0;
    }
    const int position = mask ? vg3_bindings_action(bindings_of(game), action) : -1;
    return position >= 0 && mask >> position & 1;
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

int VG3_strength(const struct vg3_game *game, int player, const char *action)
{
    const int position = check_game(game) ? vg3_bindings_action(bindings_of(game), action) : -1;
    int strongest = 0;
    for (int i = 0; position >= 0 && i < VGAG3_PLAYERS; i++) {
        const int strength = is_meant(i, player) ? strength_in(&game->input, i, position) : 0;
        strongest = MAX(strongest, strength);
    }
    return strongest;
}

struct vg3_point VG3_stick(const struct vg3_game *game, int player, const char *left,
                           const char *right, const char *up, const char *down)
{
    return stick_of(
        (const int[DIRECTIONS]){VG3_strength(game, player, left), VG3_strength(game, player, right),
                                VG3_strength(game, player, up), VG3_strength(game, player, down)});
}

struct vg3_pointer VG3_pointer_of(const struct vg3_game *game, int player)
{
    for (int i = 0; check_game(game) && i < VGAG3_PLAYERS; i++) {
        if (is_meant(i, player) && game->input.pointers[i].active) {
            return game->input.pointers[i];
        }
    }
    return (struct vg3_pointer){0};
}

struct vg3_point VG3_pointer(const struct vg3_game *game)
{
    return check_game(game) ? (struct vg3_point){game->input.pointer_x, game->input.pointer_y}
                            : (struct vg3_point){0, 0};
}

int VG3_present(const struct vg3_game *game, int player)
{
    if (!check_game(game) || player < 0 || player >= VGAG3_PLAYERS) {
        return 0;
    }
    const uint32_t presence = game->input.presence[player];
    return presence & VGAG3_ONLINE ? VGAG3_ONLINE : player == 0 || presence & VGAG3_LOCAL;
}

int VG3_local_player(const struct vg3_game *game)
{
    return check_game(game) && game->host->is_online && !game->host->run.is_shared
               ? game->host->seat
               : VGAG3_ANY_PLAYER;
}
