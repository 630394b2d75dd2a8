#include "host/input/pads.h"

/* A worn stick does not quite reach its end, so it is at full strength from here on. */
enum { FULL_FROM = SDL_JOYSTICK_AXIS_MAX * 95 / 100 };

/* A trigger rests against a stop, so it needs only this part of a stick's dead zone. */
enum { TRIGGER_DIVISOR = 4 };

int vg3_pads_player(const struct pads *pads, SDL_JoystickID instance)
{
    for (int player = 0; player < VGAG3_PLAYERS; player++) {
        SDL_GameController *pad = pads->of_player[player];
        if (pad && SDL_JoystickInstanceID(SDL_GameControllerGetJoystick(pad)) == instance) {
            return player;
        }
    }
    return -1;
}

void vg3_pads_assign(struct pads *pads)
{
    for (int index = 0; index < SDL_NumJoysticks(); index++) {
        int player = 0;
        while (player < VGAG3_PLAYERS && pads->of_player[player]) {
            player++;
        }
        if (player < VGAG3_PLAYERS && SDL_IsGameController(index) &&
            vg3_pads_player(pads, SDL_JoystickGetDeviceInstanceID(index)) < 0) {
            pads->of_player[player] = SDL_GameControllerOpen(index);
        }
    }
}

void vg3_pads_close(struct pads *pads, int player)
{
    if (pads->of_player[player]) {
        SDL_GameControllerClose(pads->of_player[player]);
    }
    pads->of_player[player] = NULL;
    memset(pads->axes[player], 0, sizeof pads->axes[player]);
}

/* The dead zone is round: a stick keeps its direction, and its length grows from 0 at the edge. */
int vg3_pads_axis(const struct pads *pads, int player, int axis, int dead_zone)
{
    const bool is_trigger = axis >= SDL_CONTROLLER_AXIS_TRIGGERLEFT;
    const int value = pads->axes[player][axis];
    const int64_t length = VG3_length(value, is_trigger ? 0 : pads->axes[player][axis ^ 1]);
    const int64_t dead = (int64_t)dead_zone * SDL_JOYSTICK_AXIS_MAX / VGAG3_FULL /
                         (is_trigger ? TRIGGER_DIVISOR : 1);
    if (length <= dead) {
        return 0;
    }
    const int64_t pushed = SDL_min(length, FULL_FROM) - dead;
    return (int)(pushed * value * VGAG3_FULL / (length * (FULL_FROM - dead)));
}
