#include "host/input/devices.h"

#include "host/base/allocate.h"
#include "host/base/host.h"

/* Everything that can be down has one number: keys, then mouse buttons, then each player's pad. */
enum {
    FIRST_MOUSE_BUTTON = SDL_NUM_SCANCODES,
    MOUSE_BUTTONS = 8,
    FIRST_PAD = FIRST_MOUSE_BUTTON + MOUSE_BUTTONS,
    PAD_CONTROLS = SDL_CONTROLLER_BUTTON_MAX + 2 * SDL_CONTROLLER_AXIS_MAX,
    CONTROLS = FIRST_PAD + VGAG3_PLAYERS * PAD_CONTROLS
};

struct devices {
    const struct vg3_action *actions;
    int action_count;
    uint32_t bound[CONTROLS][VGAG3_PLAYERS]; /* the actions that each control triggers */
    bool down[CONTROLS];
    SDL_GameController *pads[VGAG3_PLAYERS];

    /* Sets of actions, with a bit for each. */
    uint32_t scripted[VGAG3_PLAYERS];
    uint32_t holding[VGAG3_PLAYERS]; /* now */
    uint32_t pressed[VGAG3_PLAYERS]; /* since the last step */
    uint32_t held[VGAG3_PLAYERS];    /* in the last step */

    struct vg3_point pointer; /* in the view; in the world if it is scripted */
    bool pointer_scripted;
};

/* A stick counts as pushed from the first value, until it is back within the second. */
enum { STICK_PUSHED = 14000, STICK_LET_GO = 10000 };

static const struct vg3_action default_actions[] = {
    {.name = "left", .keys = {"Left, A"}, .pad = "dpleft, -leftx"},
    {.name = "right", .keys = {"Right, D"}, .pad = "dpright, +leftx"},
    {.name = "up", .keys = {"Up, W"}, .pad = "dpup, -lefty"},
    {.name = "down", .keys = {"Down, S"}, .pad = "dpdown, +lefty"},
    {.name = "fire", .keys = {"Space, X"}, .pad = "x, b, +righttrigger"},
    {.name = "jump", .keys = {"Z, Up, W"}, .pad = "a"},
    {.name = "start", .keys = {"Return, Keypad Enter"}, .pad = "a"},
    {.name = "click", .keys = {"Mouse Left"}},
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

/* These two return a control's number, or -1. */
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

static int bind_actions(struct devices *devices, const struct vg3_action *actions)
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

struct devices *vg3_devices_new(const struct vg3_action *actions)
{
    struct devices *devices = allocate_zeroed(sizeof *devices);
    if (devices && bind_actions(devices, actions) < 0) {
        free(devices);
        return NULL;
    }
    return devices;
}

void vg3_devices_free(struct devices *devices)
{
    if (devices) {
        vg3_devices_close_pads(devices);
        free(devices);
    }
}

uint32_t vg3_devices_action_bit(const struct devices *devices, const char *action)
{
    for (int i = 0; action && i < devices->action_count; i++) {
        if (strcmp(devices->actions[i].name, action) == 0) {
            return 1U << i;
        }
    }
    return 0;
}

/* Call it after `scripted` or `down` has changed. */
static void update_holding(struct devices *devices)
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

/* Returns true if the control is bound. */
static bool set_control(struct devices *devices, int control, bool down)
{
    if (devices->down[control] != down) {
        devices->down[control] = down;
        update_holding(devices);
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
static void assign_pads(struct devices *devices)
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

static void close_pad(struct devices *devices, int player)
{
    if (player >= 0 && devices->pads[player]) {
        SDL_GameControllerClose(devices->pads[player]);
        devices->pads[player] = NULL;
        memset(&devices->down[pad_button(player, 0)], 0, PAD_CONTROLS * sizeof(bool));
        update_holding(devices);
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

bool vg3_devices_handle(struct devices *devices, const SDL_Event *event)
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
        close_pad(devices, player_with_pad(devices, event->cdevice.which));
        assign_pads(devices);
        return false;
    case SDL_CONTROLLERDEVICEADDED:
        assign_pads(devices);
        return false;
    default:
        return false;
    }
}

void vg3_devices_take_input(struct devices *devices, struct vg3_point view, struct vg3_input *input)
{
    input->pointer_x = devices->pointer.x + (devices->pointer_scripted ? 0 : view.x);
    input->pointer_y = devices->pointer.y + (devices->pointer_scripted ? 0 : view.y);
    for (int player = 0; player < VGAG3_PLAYERS; player++) {
        const uint32_t pressed = devices->pressed[player];
        input->pressed[player] = pressed;
        input->held[player] = devices->holding[player] | pressed;
        input->released[player] = devices->held[player] & (~devices->holding[player] | pressed);
        devices->held[player] = input->held[player];
        devices->pressed[player] = 0;
    }
}

void vg3_devices_forget_taps(struct devices *devices)
{
    for (int player = 0; player < VGAG3_PLAYERS; player++) {
        devices->pressed[player] &= devices->holding[player];
    }
}

void vg3_devices_close_pads(struct devices *devices)
{
    for (int player = 0; player < VGAG3_PLAYERS; player++) {
        close_pad(devices, player);
    }
}

int VG3_script_hold(struct vg3_game *game, int player, const char *action, int down)
{
    if (!check_game(game)) {
        return -1;
    }
    if (!action) {
        return FAIL(IS_NULL("action"));
    }
    if (player < 0 || player >= VGAG3_PLAYERS) {
        return FAIL(EINVAL, "there is no player %d; they are 0..%d", player, VGAG3_PLAYERS - 1);
    }
    struct devices *devices = game->host->devices;
    const uint32_t bit = vg3_devices_action_bit(devices, action);
    if (!bit) {
        return FAIL(EINVAL, "there is no action \"%s\"; add it to the config's actions", action);
    }
    if (!(devices->scripted[player] & bit) != !down) {
        devices->scripted[player] ^= bit;
        update_holding(devices);
    }
    return 0;
}

int VG3_script_point(struct vg3_game *game, struct vg3_point point)
{
    if (!check_game(game)) {
        return -1;
    }
    game->host->devices->pointer = point;
    game->host->devices->pointer_scripted = true;
    return 0;
}
