#include "host/input/devices.h"

#include "host/base/allocate.h"
#include "host/input/pads.h"
#include "host/input/strength.h"

enum { DEFAULT_DEAD_ZONE = 200, MAX_DEAD_ZONE = 900, STEPS_ACROSS_SCREEN = 80 };

/* In SDL's unit: an axis is down from the first value, until it is back within the second. */
enum { AXIS_PUSHED = 14000, AXIS_LET_GO = 10000 };

/* The strength from which a script holds an action: about that of AXIS_PUSHED. */
enum { SCRIPT_PUSHED = 300 };

/* The keys and the mouse are there once, and then each player's gamepad. */
enum {
    PAD_CONTROLS = CONTROLS - FIRST_PAD_BUTTON,
    STATES = FIRST_PAD_BUTTON + VGAG3_PLAYERS * PAD_CONTROLS
};

struct control_state {
    int16_t strength;
    bool is_down;
    bool is_taken; /* by VG3_bind_next, so it triggers nothing until it is let go */
};

struct devices {
    struct bindings bindings;
    struct pads pads;
    struct pointers pointers;
    int dead_zone;
    int pointer_actions[DIRECTIONS]; /* positions, or -1 */
    bool has_pointer_actions;

    struct control_state states[STATES];
    struct control_state by_controls[VGAG3_PLAYERS][VGAG3_MAX_ACTIONS]; /* the strongest of each */
    int16_t scripted[VGAG3_PLAYERS][VGAG3_MAX_ACTIONS];                 /* strengths */
    bool used_pad_last[VGAG3_PLAYERS], has_acted[VGAG3_PLAYERS];
    bool is_waiting;
    struct binding_set awaited;

    /* Sets of actions, with a bit for each. */
    uint32_t holding[VGAG3_PLAYERS]; /* now */
    uint32_t pressed[VGAG3_PLAYERS]; /* since the last step */
    uint32_t held[VGAG3_PLAYERS];    /* in the last step */
    uint8_t analog[VGAG3_PLAYERS][VGAG3_MAX_ACTIONS];

    char labels[STATES][CONTROL_NAME_SIZE];
};

static int state_number(int player, int control)
{
    return control + (device_of(control) == VGAG3_PAD ? player * PAD_CONTROLS : 0);
}

/* Joins what the controls and the script do to an action. */
static void update_action(struct devices *devices, int player, int action)
{
    const struct control_state controls = devices->by_controls[player][action];
    const int scripted = devices->scripted[player][action];
    const bool is_held = controls.is_down || scripted >= SCRIPT_PUSHED;
    const uint32_t bit = 1U << action;
    const uint32_t holding = (devices->holding[player] & ~bit) | (is_held ? bit : 0);
    devices->pressed[player] |= holding & ~devices->holding[player];
    devices->holding[player] = holding;

    /* Keys leave `analog` at 0, so that a recording need not store it for them. */
    const int steps = (MAX(controls.strength, scripted) + STRENGTH_STEP / 2) / STRENGTH_STEP;
    const bool is_implied = is_held && steps * STRENGTH_STEP == VGAG3_FULL;
    devices->analog[player][action] = (uint8_t)(is_implied ? 0 : MAX(steps, (int)is_held));
    devices->has_acted[player] |= steps > 0 || is_held;
}

/* Call it after a control or a binding has changed. */
static void update_actions(struct devices *devices)
{
    memset(devices->by_controls, 0, sizeof devices->by_controls);
    const struct binding_list *list = &devices->bindings.current;
    for (size_t i = 0; i < list->count; i++) {
        const struct binding binding = list->items[i];
        const struct control_state state =
            devices->states[state_number(binding.player, binding.control)];
        if (!state.is_taken) {
            struct control_state *all = &devices->by_controls[binding.player][binding.action];
            all->strength = (int16_t)MAX(all->strength, state.strength);
            all->is_down |= state.is_down;
        }
    }
    for (int player = 0; player < VGAG3_PLAYERS; player++) {
        for (int action = 0; action < devices->bindings.action_count; action++) {
            update_action(devices, player, action);
        }
    }
}

void vg3_devices_rebound(struct devices *devices)
{
    const struct binding_list *list = &devices->bindings.current;
    unsigned int players = 0;
    for (size_t i = 0; i < list->count; i++) {
        players |= (unsigned int)is_on_mouse(list->items[i].control) << list->items[i].player;
    }
    devices->pointers.mouse_players = players ? players : 1;
    update_actions(devices);
}

static int configure(struct devices *devices, const struct vg3_config *config)
{
    static const char *const pointer_actions[DIRECTIONS] = {"pointer left", "pointer right",
                                                            "pointer up", "pointer down"};
    if (config->dead_zone > MAX_DEAD_ZONE) {
        return FAIL(EINVAL, "a config's dead_zone is at most %d", MAX_DEAD_ZONE);
    }
    if (config->pointer_speed < 0 || config->pointer_speed > VGAG3_MAX_VIEW) {
        return FAIL(EINVAL, "a config's pointer_speed is 0..%d", VGAG3_MAX_VIEW);
    }
    if (vg3_bindings_init(&devices->bindings, config->actions) < 0) {
        return -1;
    }
    devices->dead_zone = config->dead_zone ? MAX(config->dead_zone, 0) : DEFAULT_DEAD_ZONE;
    const int usual_speed = MAX(config->width / STEPS_ACROSS_SCREEN, 1);
    devices->pointers =
        (struct pointers){.width = config->width,
                          .height = config->height,
                          .speed = config->pointer_speed ? config->pointer_speed : usual_speed};
    for (int i = 0; i < DIRECTIONS; i++) {
        devices->pointer_actions[i] = vg3_bindings_action(&devices->bindings, pointer_actions[i]);
        devices->has_pointer_actions |= devices->pointer_actions[i] >= 0;
    }
    vg3_devices_rebound(devices);
    return 0;
}

struct devices *vg3_devices_new(const struct vg3_config *config)
{
    struct devices *devices = allocate_zeroed(sizeof *devices);
    if (devices && configure(devices, config) < 0) {
        vg3_devices_free(devices);
        return NULL;
    }
    return devices;
}

void vg3_devices_free(struct devices *devices)
{
    if (devices) {
        vg3_devices_close_pads(devices);
        vg3_bindings_free(&devices->bindings);
        free(devices);
    }
}

struct bindings *vg3_devices_bindings(struct devices *devices)
{
    return &devices->bindings;
}

struct pointers *vg3_devices_pointers(struct devices *devices)
{
    return &devices->pointers;
}

void vg3_devices_wait_for_press(struct devices *devices, const struct binding_set *set)
{
    devices->is_waiting = set != NULL;
    devices->awaited = set ? *set : (struct binding_set){0};
}

bool vg3_devices_is_waiting(const struct devices *devices)
{
    return devices->is_waiting;
}

enum vg3_device vg3_devices_last_used(const struct devices *devices, int player)
{
    return devices->used_pad_last[player] ? VGAG3_PAD : VGAG3_KEYS;
}

const char *vg3_devices_label(struct devices *devices, int player, int control)
{
    SDL_GameController *pad = devices->pads.of_player[player];
    char *label = devices->labels[state_number(player, control)];
    vg3_control_label(control, pad ? SDL_GameControllerGetType(pad) : SDL_CONTROLLER_TYPE_UNKNOWN,
                      label);
    return label;
}

/* Without memory the bindings stay as they are, which the player sees. */
static void end_wait(struct devices *devices, int control)
{
    const struct binding claim = {devices->awaited.player, devices->awaited.action, control};
    devices->is_waiting = false;
    if (is_in_set(claim, devices->awaited) && control != SDL_SCANCODE_ESCAPE &&
        control != FIRST_PAD_BUTTON + SDL_CONTROLLER_BUTTON_START) {
        vg3_bindings_claim(&devices->bindings, claim);
    }
    /* Whatever else is down may have a new action now, which the player has not pressed. */
    for (int i = 0; i < STATES; i++) {
        devices->states[i].is_taken |= devices->states[i].is_down;
    }
    vg3_devices_rebound(devices);
}

/* Returns a bit for each player who has the control bound. */
static unsigned int players_of(const struct devices *devices, int pad_player, int control)
{
    const struct binding_list *list = &devices->bindings.current;
    unsigned int players = 0;
    for (size_t i = 0; i < list->count; i++) {
        players |= (unsigned int)(list->items[i].control == control) << list->items[i].player;
    }
    return device_of(control) == VGAG3_PAD ? players & 1U << pad_player : players;
}

/* The caller updates the actions. Returns true if the control was taken by VG3_bind_next. */
static bool set_state(struct devices *devices, int player, int control, int strength, bool down)
{
    struct control_state *state = &devices->states[state_number(player, control)];
    const bool is_new = down && !state->is_down;
    *state = (struct control_state){(int16_t)strength, down, state->is_taken && down};
    if (is_new && devices->is_waiting) {
        end_wait(devices, control);
    }
    const unsigned int players = is_new ? players_of(devices, player, control) : 0;
    for (int i = 0; i < VGAG3_PLAYERS; i++) {
        if (players >> i & 1) {
            devices->used_pad_last[i] = device_of(control) == VGAG3_PAD;
        }
    }
    return state->is_taken;
}

bool vg3_devices_press(struct devices *devices, int player, int control, bool down)
{
    const bool is_taken = set_state(devices, player, control, down ? VGAG3_FULL : 0, down);
    update_actions(devices);
    return is_taken || players_of(devices, player, control);
}

void vg3_devices_script(struct devices *devices, int player, int action, int strength)
{
    devices->scripted[player][action] = (int16_t)strength;
    update_action(devices, player, action);
}

/* Returns as set_state does. */
static bool set_axis_states(struct devices *devices, int player, int axis)
{
    const int value = vg3_pads_axis(&devices->pads, player, axis, devices->dead_zone);
    bool is_taken = false;
    for (int sign = -1; sign <= 1; sign += 2) {
        const int control = axis_control(axis, sign < 0);
        const int strength = MAX(sign * value, 0);
        const bool was_down = devices->states[state_number(player, control)].is_down;
        const int threshold = was_down ? AXIS_LET_GO : AXIS_PUSHED;
        is_taken |= set_state(devices, player, control, strength,
                              strength > 0 && sign * devices->pads.axes[player][axis] >= threshold);
    }
    return is_taken;
}

static bool move_axis(struct devices *devices, const SDL_ControllerAxisEvent *event)
{
    const int player = vg3_pads_player(&devices->pads, event->which);
    if (player < 0 || event->axis >= SDL_CONTROLLER_AXIS_MAX) {
        return false;
    }
    devices->pads.axes[player][event->axis] = event->value;
    const bool is_taken = set_axis_states(devices, player, event->axis);
    if (event->axis < SDL_CONTROLLER_AXIS_TRIGGERLEFT) { /* a stick's axes share a dead zone */
        set_axis_states(devices, player, event->axis ^ 1);
    }
    update_actions(devices);
    return is_taken;
}

static bool press_pad_button(struct devices *devices, const SDL_ControllerButtonEvent *event)
{
    const int player = vg3_pads_player(&devices->pads, event->which);
    return player >= 0 && event->button < SDL_CONTROLLER_BUTTON_MAX &&
           vg3_devices_press(devices, player, FIRST_PAD_BUTTON + event->button,
                             event->type == SDL_CONTROLLERBUTTONDOWN);
}

static void close_pad(struct devices *devices, int player)
{
    if (player >= 0) {
        vg3_pads_close(&devices->pads, player);
        memset(&devices->states[state_number(player, FIRST_PAD_BUTTON)], 0,
               PAD_CONTROLS * sizeof *devices->states);
        devices->used_pad_last[player] = false;
        update_actions(devices);
    }
}

/* A repeat is no press: the key that began a wait for one may still be down. */
static bool press_key(struct devices *devices, const SDL_KeyboardEvent *event)
{
    const SDL_Scancode key = event->keysym.scancode;
    if (key == SDL_SCANCODE_UNKNOWN || key >= SDL_NUM_SCANCODES) {
        return false;
    }
    if (event->repeat) {
        return devices->is_waiting || devices->states[key].is_taken ||
               players_of(devices, 0, (int)key);
    }
    return vg3_devices_press(devices, 0, (int)key, event->type == SDL_KEYDOWN);
}

static void move_mouse(struct devices *devices, int x, int y)
{
    vg3_pointers_put_mouse(&devices->pointers, (struct pointer_place){.point = {x, y}});
}

/* A notch of the wheel is a tap. */
static bool turn_wheel(struct devices *devices, int notches)
{
    const int control = notches > 0 ? WHEEL_UP : WHEEL_DOWN;
    const bool is_used = vg3_devices_press(devices, 0, control, true);
    vg3_devices_press(devices, 0, control, false);
    return is_used;
}

bool vg3_devices_handle(struct devices *devices, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return press_key(devices, &event->key);
    case SDL_MOUSEMOTION:
        move_mouse(devices, event->motion.x, event->motion.y);
        return false;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: {
        const int button = event->button.button;
        move_mouse(devices, event->button.x, event->button.y);
        return button >= SDL_BUTTON_LEFT && button <= SDL_BUTTON_X2 &&
               vg3_devices_press(devices, 0, FIRST_MOUSE_BUTTON + button - SDL_BUTTON_LEFT,
                                 event->type == SDL_MOUSEBUTTONDOWN);
    }
    case SDL_MOUSEWHEEL:
        return event->wheel.y != 0 && turn_wheel(devices, event->wheel.y);
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        return press_pad_button(devices, &event->cbutton);
    case SDL_CONTROLLERAXISMOTION:
        return move_axis(devices, &event->caxis);
    case SDL_CONTROLLERDEVICEREMOVED:
        close_pad(devices, vg3_pads_player(&devices->pads, event->cdevice.which));
        vg3_pads_assign(&devices->pads);
        return false;
    case SDL_CONTROLLERDEVICEADDED:
        vg3_pads_assign(&devices->pads);
        return false;
    default:
        return false;
    }
}

static void push_pointers(struct devices *devices, const struct pointer_mapping *mapping,
                          const struct vg3_input *input)
{
    for (int player = 0; player < VGAG3_PLAYERS; player++) {
        int strengths[DIRECTIONS];
        for (int i = 0; i < DIRECTIONS; i++) {
            strengths[i] = strength_in(input, player, devices->pointer_actions[i]);
        }
        const struct vg3_point stick = stick_of(strengths);
        if (stick.x || stick.y) {
            vg3_pointers_push(&devices->pointers, mapping, player, stick);
        }
    }
}

void vg3_devices_take_input(struct devices *devices, const struct pointer_mapping *mapping,
                            struct vg3_input *input)
{
    for (int player = 0; player < VGAG3_PLAYERS; player++) {
        const uint32_t pressed = devices->pressed[player];
        input->pressed[player] = pressed;
        input->held[player] = devices->holding[player] | pressed;
        input->released[player] = devices->held[player] & (~devices->holding[player] | pressed);
        devices->held[player] = input->held[player];
        devices->pressed[player] = 0;
        input->presence[player] = player > 0 && devices->has_acted[player] ? VGAG3_LOCAL : 0;
    }
    memcpy(input->analog, devices->analog, sizeof input->analog);
    if (devices->has_pointer_actions && !mapping->are_sticks_busy) {
        push_pointers(devices, mapping, input);
    }
    vg3_pointers_write(&devices->pointers, mapping, input);
}

uint32_t vg3_devices_holding(const struct devices *devices, int player)
{
    return devices->holding[player];
}

void vg3_devices_forget_taps(struct devices *devices)
{
    for (int player = 0; player < VGAG3_PLAYERS; player++) {
        devices->pressed[player] &= devices->holding[player];
    }
}

int vg3_devices_pad_player(const struct devices *devices, SDL_JoystickID pad)
{
    return vg3_pads_player(&devices->pads, pad);
}

void vg3_devices_close_pads(struct devices *devices)
{
    for (int player = 0; player < VGAG3_PLAYERS; player++) {
        close_pad(devices, player);
    }
}
