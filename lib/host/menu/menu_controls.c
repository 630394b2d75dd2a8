#include "host/menu/menu_controls.h"

#include "host/base/host.h"
#include "host/input/devices.h"
#include "host/menu/rows.h"

enum { NO_COMMAND = -1 };
enum { FIRST_REPEAT_MILLISECONDS = 400, REPEAT_MILLISECONDS = 90 };

/* A stick counts as pushed from the first value, until it is back within the second. */
enum { STICK_PUSHED = 18000, STICK_LET_GO = 10000 };

static int command_of_key(SDL_Scancode key)
{
    switch (key) {
    case SDL_SCANCODE_UP:
    case SDL_SCANCODE_W:
        return MENU_UP;
    case SDL_SCANCODE_DOWN:
    case SDL_SCANCODE_S:
        return MENU_DOWN;
    case SDL_SCANCODE_LEFT:
    case SDL_SCANCODE_A:
        return MENU_LEFT;
    case SDL_SCANCODE_RIGHT:
    case SDL_SCANCODE_D:
        return MENU_RIGHT;
    case SDL_SCANCODE_RETURN:
    case SDL_SCANCODE_KP_ENTER:
    case SDL_SCANCODE_SPACE:
        return MENU_CONFIRM;
    case SDL_SCANCODE_ESCAPE:
        return MENU_BACK;
    default:
        return NO_COMMAND;
    }
}

static int command_of_button(int button)
{
    switch (button) {
    case SDL_CONTROLLER_BUTTON_DPAD_UP:
        return MENU_UP;
    case SDL_CONTROLLER_BUTTON_DPAD_DOWN:
        return MENU_DOWN;
    case SDL_CONTROLLER_BUTTON_DPAD_LEFT:
        return MENU_LEFT;
    case SDL_CONTROLLER_BUTTON_DPAD_RIGHT:
        return MENU_RIGHT;
    case SDL_CONTROLLER_BUTTON_A:
        return MENU_CONFIRM;
    case SDL_CONTROLLER_BUTTON_B:
        return MENU_BACK;
    default:
        return NO_COMMAND;
    }
}

static bool is_direction(int command)
{
    return command != NO_COMMAND && command != MENU_CONFIRM && command != MENU_BACK;
}

/* While the host waits for a control to bind, each press is meant for that. */
static bool send(struct vg3_game *game, int player, int command)
{
    return command != NO_COMMAND && !VG3_bind_waiting(game) &&
           vg3_navigation_command(game->host->navigation, player, (enum menu_command)command);
}

static bool press_key(struct menu_controls *controls, struct vg3_game *game,
                      const SDL_KeyboardEvent *event)
{
    const SDL_Scancode key = event->keysym.scancode;
    const int command = command_of_key(key);
    if (!event->repeat) {
        /* A key that was held before the menu opened must not run through its rows. */
        const bool is_for_menu =
            vg3_navigation_is_shown(game->host->navigation) && !VG3_bind_waiting(game);
        controls->key = is_for_menu ? key : SDL_SCANCODE_UNKNOWN;
        controls->is_key_used = send(game, VGAG3_ANY_PLAYER, command);
    } else if (key != controls->key) {
        return false;
    } else if (is_direction(command)) {
        send(game, VGAG3_ANY_PLAYER, command);
    }
    return controls->is_key_used;
}

static bool press_on_pad(struct menu_controls *controls, struct vg3_game *game, int player,
                         int command)
{
    if (is_direction(command) && vg3_navigation_is_shown(game->host->navigation) &&
        !VG3_bind_waiting(game)) {
        controls->repeat_at = SDL_GetTicks64() + FIRST_REPEAT_MILLISECONDS;
        controls->repeated = (enum menu_command)command;
        controls->repeating_player = player;
    }
    return send(game, player, command);
}

static void release_on_pad(struct menu_controls *controls, int player, int command)
{
    if (player == controls->repeating_player && command == (int)controls->repeated) {
        controls->repeat_at = 0;
    }
}

static void move_stick(struct menu_controls *controls, struct vg3_game *game,
                       const SDL_ControllerAxisEvent *event)
{
    static const int commands[2][3] = {{MENU_LEFT, NO_COMMAND, MENU_RIGHT},
                                       {MENU_UP, NO_COMMAND, MENU_DOWN}};
    const int player = vg3_devices_pad_player(game->host->devices, event->which);
    if (player < 0 || event->axis > SDL_CONTROLLER_AXIS_LEFTY) {
        return;
    }
    int *pushed = &controls->sticks[player][event->axis];
    const bool is_free = !controls->sticks[player][!event->axis]; /* a diagonal is one direction */
    const int sign = event->value < 0 ? -1 : 1;
    const int threshold = sign == *pushed ? STICK_LET_GO : STICK_PUSHED;
    const int now = sign * event->value >= threshold && is_free ? sign : 0;
    if (now != *pushed) {
        release_on_pad(controls, player, commands[event->axis][*pushed + 1]);
        press_on_pad(controls, game, player, commands[event->axis][now + 1]);
        *pushed = now;
    }
}

static bool handle_button(struct menu_controls *controls, struct vg3_game *game,
                          const SDL_ControllerButtonEvent *event)
{
    const int player = vg3_devices_pad_player(game->host->devices, event->which);
    const int command = command_of_button(event->button);
    if (event->type == SDL_CONTROLLERBUTTONUP) {
        release_on_pad(controls, player, command);
        return false;
    }
    return player >= 0 && press_on_pad(controls, game, player, command);
}

static bool handle_mouse(struct vg3_game *game, const SDL_Event *event)
{
    struct navigation *navigation = game->host->navigation;
    if (event->type == SDL_MOUSEWHEEL) {
        return vg3_navigation_scroll(navigation, -event->wheel.y);
    }
    if (event->type == SDL_MOUSEMOTION) {
        vg3_navigation_point(navigation, (struct vg3_point){event->motion.x, event->motion.y},
                             event->motion.state & SDL_BUTTON_LMASK ? POINTER_DRAGS
                                                                    : POINTER_MOVES);
        return false;
    }
    if (event->button.button == SDL_BUTTON_RIGHT) {
        return send(game, VGAG3_ANY_PLAYER, MENU_BACK);
    }
    return event->button.button == SDL_BUTTON_LEFT &&
           vg3_navigation_point(navigation, (struct vg3_point){event->button.x, event->button.y},
                                POINTER_PRESSES);
}

static void note_device(const struct vg3_game *game, const SDL_Event *event)
{
    if (event->type == SDL_KEYDOWN || event->type == SDL_MOUSEBUTTONDOWN) {
        vg3_rows_show_device(game->host->rows, VGAG3_KEYS);
    } else if (event->type == SDL_CONTROLLERBUTTONDOWN ||
               (event->type == SDL_CONTROLLERAXISMOTION &&
                abs(event->caxis.value) >= STICK_PUSHED)) {
        vg3_rows_show_device(game->host->rows, VGAG3_PAD);
    }
}

bool vg3_menu_controls_handle(struct menu_controls *controls, struct vg3_game *game,
                              const SDL_Event *event)
{
    note_device(game, event);
    switch (event->type) {
    case SDL_KEYDOWN:
        return press_key(controls, game, &event->key);
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        return handle_button(controls, game, &event->cbutton);
    case SDL_CONTROLLERAXISMOTION:
        move_stick(controls, game, &event->caxis);
        return false;
    case SDL_CONTROLLERDEVICEREMOVED:
        memset(controls->sticks, 0, sizeof controls->sticks);
        controls->repeat_at = 0;
        return false;
    case SDL_MOUSEWHEEL:
    case SDL_MOUSEMOTION:
    case SDL_MOUSEBUTTONDOWN:
        return !VG3_bind_waiting(game) && handle_mouse(game, event);
    default:
        return false;
    }
}

void vg3_menu_controls_repeat(struct menu_controls *controls, struct vg3_game *game)
{
    if (controls->repeat_at && SDL_GetTicks64() >= controls->repeat_at) {
        const bool is_shown = vg3_navigation_is_shown(game->host->navigation);
        controls->repeat_at = is_shown ? SDL_GetTicks64() + REPEAT_MILLISECONDS : 0;
        send(game, controls->repeating_player, (int)controls->repeated);
    }
}
