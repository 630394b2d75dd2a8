#include "devices.h"

#include "fail.h"

#include <string.h>

/* A stick counts as pushed from the first value, until it is back within the second. */
enum { STICK_PUSHED = 14000, STICK_LET_GO = 10000 };

static const struct vg3_action default_actions[] = {
    {"left", {"Left, A"}, "dpleft, -leftx"},
    {"right", {"Right, D"}, "dpright, +leftx"},
    {"up", {"Up, W"}, "dpup, -lefty"},
    {"down", {"Down, S"}, "dpdown, +lefty"},
    {"fire", {"Space, X"}, "x, b, +righttrigger"},
    {"jump", {"Z, Up, W"}, "a"},
    {"start", {"Return, Keypad Enter"}, "a"},
    {"click", {"Mouse Left"}, NULL},
    {0},
};

static int pad_button(int player, int button)
{
    return FIRST_PAD + player * PAD_CONTROLS + button;
}

static int pad_direction(int player, int axis, bool negative)
{
    return pad_button(player, SDL_CONTROLLER_BUTTON_MAX + 2 * axis + negative);
}

/* These two give a control's number, or -1. */
static int key_named(const char *name, int player)
{
    (void)player;
    static const char *const buttons[] = {"Mouse Left", "Mouse Middle", "Mouse Right"};
    for (int i = 0; i < (int)VGAG3_COUNT(buttons); i++) {
        if (SDL_strcasecmp(name, buttons[i]) == 0) {
            return FIRST_MOUSE_BUTTON + SDL_BUTTON_LEFT + i;
        }
    }
    const SDL_Scancode key =
        SDL_GetScancodeFromName(SDL_strcasecmp(name, "Comma") == 0 ? "," : name);
    return key == SDL_SCANCODE_UNKNOWN ? -1 : (int)key;
}

static int pad_control_named(const char *name, int player)
{
    const int button = SDL_GameControllerGetButtonFromString(name);
    if (button != SDL_CONTROLLER_BUTTON_INVALID) {
        return pad_button(player, button);
    }
    const int axis = SDL_GameControllerGetAxisFromString(name + (name[0] == '-' || name[0] == '+'));
    return axis == SDL_CONTROLLER_AXIS_INVALID ? -1 : pad_direction(player, axis, name[0] == '-');
}

static int bind_list(struct devices *devices, int action, int player, const char *list,
                     int (*control_named)(const char *name, int player))
{
    while (list && *(list += strspn(list, ", "))) {
        size_t length = strcspn(list, ",");
        while (list[length - 1] == ' ') {
            length--;
        }
        char name[VGAG3_OID_SIZE];
        SDL_strlcpy(name, list, SDL_min(length + 1, sizeof name));
        const int control = control_named(name, player);
        if (control < 0) {
            return FAIL(EINVAL, "action \"%s\": \"%s\" is none of SDL's names for a %s",
                        devices->actions[action].name, name,
                        control_named == key_named ? "key" : "gamepad's button or axis");
        }
        devices->bound[control][player] |= 1U << action;
        list += length;
    }
    return 0;
}

int vg3_devices_bind(struct devices *devices, const struct vg3_action *actions)
{
    devices->actions = actions ? actions : default_actions;
    for (int i = 0; devices->actions[i].name; i++) {
        const struct vg3_action *action = &devices->actions[i];
        if (i == VGAG3_MAX_ACTIONS) {
            return FAIL(EINVAL, "a game has at most %d actions, and then a NULL name", i);
        }
        for (int earlier = 0; earlier < i; earlier++) {
            if (strcmp(action->name, devices->actions[earlier].name) == 0) {
                return FAIL(EEXIST, "action \"%s\" is there twice; join the two", action->name);
            }
        }
        for (int player = 0; player < VGAG3_PLAYERS; player++) {
            if (bind_list(devices, i, player, action->keys[player], key_named) < 0 ||
                bind_list(devices, i, player, action->pad, pad_control_named) < 0) {
                return -1;
            }
        }
        devices->action_count++;
    }
    return 0;
}

void vg3_devices_update(struct devices *devices)
{
    for (int player = 0; player < VGAG3_PLAYERS; player++) {
        uint32_t holding = devices->scripted[player];
        for (int control = 0; control < CONTROLS; control++) {
            holding |= devices->down[control] ? devices->bound[control][player] : 0;
        }
        devices->pressed[player] |= holding & ~devices->holding[player];
        devices->holding[player] = holding;
    }
}

/* Gives true if the control is bound. */
static bool set_control(struct devices *devices, int control, bool down)
{
    if (devices->down[control] != down) {
        devices->down[control] = down;
        vg3_devices_update(devices);
    }
    uint32_t actions = 0;
    for (int player = 0; player < VGAG3_PLAYERS; player++) {
        actions |= devices->bound[control][player];
    }
    return actions != 0;
}

static int player_with_pad(const struct devices *devices, SDL_JoystickID instance)
{
    for (int player = 0; player < VGAG3_PLAYERS; player++) {
        SDL_GameController *pad = devices->pads[player];
        if (pad && SDL_JoystickInstanceID(SDL_GameControllerGetJoystick(pad)) == instance) {
            return player;
        }
    }
    return -1;
}

/* Each pad that has no player goes to the first player who has no pad. */
static void hand_out_pads(struct devices *devices)
{
    for (int index = 0; index < SDL_NumJoysticks(); index++) {
        int player = 0;
        while (player < VGAG3_PLAYERS && devices->pads[player]) {
            player++;
        }
        if (player < VGAG3_PLAYERS && SDL_IsGameController(index) &&
            player_with_pad(devices, SDL_JoystickGetDeviceInstanceID(index)) < 0) {
            devices->pads[player] = SDL_GameControllerOpen(index);
        }
    }
}

static void take_pad_away(struct devices *devices, int player)
{
    if (player >= 0 && devices->pads[player]) {
        SDL_GameControllerClose(devices->pads[player]);
        devices->pads[player] = NULL;
        memset(&devices->down[pad_button(player, 0)], 0, PAD_CONTROLS * sizeof(bool));
        vg3_devices_update(devices);
    }
}

static void move_stick(struct devices *devices, const SDL_ControllerAxisEvent *stick)
{
    const int player = player_with_pad(devices, stick->which);
    if (player < 0 || stick->axis >= SDL_CONTROLLER_AXIS_MAX) {
        return;
    }
    for (int sign = -1; sign <= 1; sign += 2) {
        const int control = pad_direction(player, stick->axis, sign < 0);
        const int threshold = devices->down[control] ? STICK_LET_GO : STICK_PUSHED;
        set_control(devices, control, sign * stick->value >= threshold);
    }
}

static void move_pointer(struct devices *devices, int x, int y)
{
    devices->pointer = (struct vg3_point){x, y};
    devices->pointer_scripted = false;
}

bool vg3_devices_notice(struct devices *devices, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return event->key.keysym.scancode < SDL_NUM_SCANCODES &&
               set_control(devices, (int)event->key.keysym.scancode, event->type == SDL_KEYDOWN);
    case SDL_MOUSEMOTION:
        move_pointer(devices, event->motion.x, event->motion.y);
        return false;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        move_pointer(devices, event->button.x, event->button.y);
        return event->button.button < MOUSE_BUTTONS &&
               set_control(devices, FIRST_MOUSE_BUTTON + event->button.button,
                           event->type == SDL_MOUSEBUTTONDOWN);
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP: {
        const int player = player_with_pad(devices, event->cbutton.which);
        return player >= 0 && event->cbutton.button < SDL_CONTROLLER_BUTTON_MAX &&
               set_control(devices, pad_button(player, event->cbutton.button),
                           event->type == SDL_CONTROLLERBUTTONDOWN);
    }
    case SDL_CONTROLLERAXISMOTION:
        move_stick(devices, &event->caxis);
        return false;
    case SDL_CONTROLLERDEVICEREMOVED:
        take_pad_away(devices, player_with_pad(devices, event->cdevice.which));
        hand_out_pads(devices);
        return false;
    case SDL_CONTROLLERDEVICEADDED:
        hand_out_pads(devices);
        return false;
    default:
        return false;
    }
}

struct vg3_input vg3_devices_take(struct devices *devices, struct vg3_point view)
{
    struct vg3_input input = {
        .pointer_x = devices->pointer.x + (devices->pointer_scripted ? 0 : view.x),
        .pointer_y = devices->pointer.y + (devices->pointer_scripted ? 0 : view.y),
    };
    for (int player = 0; player < VGAG3_PLAYERS; player++) {
        const uint32_t pressed = devices->pressed[player];
        input.pressed[player] = pressed;
        input.held[player] = devices->holding[player] | pressed;
        input.released[player] = devices->held[player] & (~devices->holding[player] | pressed);
        devices->held[player] = input.held[player];
        devices->pressed[player] = 0;
    }
    return input;
}

void vg3_devices_free(struct devices *devices)
{
    for (int player = 0; player < VGAG3_PLAYERS; player++) {
        take_pad_away(devices, player);
    }
}
