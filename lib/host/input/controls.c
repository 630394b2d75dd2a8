#include "host/input/controls.h"

#include "host/base/last_error.h"

#include <stdio.h>

static const char *const mouse_names[FIRST_PAD_BUTTON - FIRST_MOUSE_BUTTON] = {
    "Mouse Left", "Mouse Middle", "Mouse Right", "Mouse 4", "Mouse 5", "Wheel Up", "Wheel Down"};

/* For a key that SDL has no name for, or only one with a comma or that another key has too. */
static const char numbered_key[] = "Key ";

static int key_numbered(const char *name)
{
    const size_t length = strlen(numbered_key);
    if (SDL_strncasecmp(name, numbered_key, length) != 0) {
        return -1;
    }
    char *end;
    const long key = strtol(name + length, &end, 10);
    return !*end && key > SDL_SCANCODE_UNKNOWN && key < SDL_NUM_SCANCODES ? (int)key : -1;
}

static int key_named(const char *name)
{
    for (int i = 0; i < (int)VGAG3_COUNT(mouse_names); i++) {
        if (SDL_strcasecmp(name, mouse_names[i]) == 0) {
            return FIRST_MOUSE_BUTTON + i;
        }
    }
    const SDL_Scancode key =
        SDL_GetScancodeFromName(SDL_strcasecmp(name, "Comma") == 0 ? "," : name);
    return key == SDL_SCANCODE_UNKNOWN ? key_numbered(name) : (int)key;
}

static int pad_control_named(const char *name)
{
    const int button = SDL_GameControllerGetButtonFromString(name);
    if (button != SDL_CONTROLLER_BUTTON_INVALID) {
        return FIRST_PAD_BUTTON + button;
    }
    const int axis = SDL_GameControllerGetAxisFromString(name + (name[0] == '-' || name[0] == '+'));
    return axis == SDL_CONTROLLER_AXIS_INVALID ? -1 : axis_control(axis, name[0] == '-');
}

int vg3_control_named(enum vg3_device device, const char *name)
{
    const int control = device == VGAG3_PAD ? pad_control_named(name) : key_named(name);
    return control >= 0 ? control
                        : FAIL(EINVAL, "\"%s\" is none of SDL's names for a %s", name,
                               device == VGAG3_PAD ? "gamepad's button or axis" : "key");
}

static void write_key_name(SDL_Scancode key, char name[CONTROL_NAME_SIZE])
{
    SDL_strlcpy(name, key == SDL_SCANCODE_COMMA ? "Comma" : SDL_GetScancodeName(key),
                CONTROL_NAME_SIZE);
    if (strchr(name, ',') || key_named(name) != (int)key) {
        snprintf(name, CONTROL_NAME_SIZE, "%s%d", numbered_key, (int)key);
    }
}

void vg3_control_list_name(int control, char name[CONTROL_NAME_SIZE])
{
    if (control >= FIRST_PAD_AXIS) {
        const int half = control - FIRST_PAD_AXIS;
        snprintf(name, CONTROL_NAME_SIZE, "%c%s", half % 2 ? '-' : '+',
                 SDL_GameControllerGetStringForAxis(half / 2));
    } else if (control >= FIRST_PAD_BUTTON) {
        SDL_strlcpy(name, SDL_GameControllerGetStringForButton(control - FIRST_PAD_BUTTON),
                    CONTROL_NAME_SIZE);
    } else if (is_on_mouse(control)) {
        SDL_strlcpy(name, mouse_names[control - FIRST_MOUSE_BUTTON], CONTROL_NAME_SIZE);
    } else {
        write_key_name((SDL_Scancode)control, name);
    }
}

#define BUTTON(name) [SDL_CONTROLLER_BUTTON_##name]
#define AXIS(name, negative)                                                                       \
    [SDL_CONTROLLER_BUTTON_MAX + 2 * SDL_CONTROLLER_AXIS_##name + (negative)]

enum { XBOX, PLAYSTATION, NINTENDO, PAD_STYLES };

/* A missing label is as on an Xbox pad. SDL numbers Nintendo's A, B, X and Y by their labels. */
static const char *const pad_labels[CONTROLS - FIRST_PAD_BUTTON][PAD_STYLES] = {
    BUTTON(A) = {"A", "Cross"},
    BUTTON(B) = {"B", "Circle"},
    BUTTON(X) = {"X", "Square"},
    BUTTON(Y) = {"Y", "Triangle"},
    BUTTON(BACK) = {"Back", "Share", "-"},
    BUTTON(GUIDE) = {"Guide", "PS", "Home"},
    BUTTON(START) = {"Start", "Options", "+"},
    BUTTON(LEFTSTICK) = {"Left Stick Click", "L3"},
    BUTTON(RIGHTSTICK) = {"Right Stick Click", "R3"},
    BUTTON(LEFTSHOULDER) = {"LB", "L1", "L"},
    BUTTON(RIGHTSHOULDER) = {"RB", "R1", "R"},
    BUTTON(DPAD_UP) = {"D-pad Up"},
    BUTTON(DPAD_DOWN) = {"D-pad Down"},
    BUTTON(DPAD_LEFT) = {"D-pad Left"},
    BUTTON(DPAD_RIGHT) = {"D-pad Right"},
    BUTTON(MISC1) = {"Share", "Microphone", "Capture"},
    BUTTON(PADDLE1) = {"Paddle 1"},
    BUTTON(PADDLE2) = {"Paddle 2"},
    BUTTON(PADDLE3) = {"Paddle 3"},
    BUTTON(PADDLE4) = {"Paddle 4"},
    BUTTON(TOUCHPAD) = {"Touchpad"},
    AXIS(LEFTX, false) = {"Left Stick Right"},
    AXIS(LEFTX, true) = {"Left Stick Left"},
    AXIS(LEFTY, false) = {"Left Stick Down"},
    AXIS(LEFTY, true) = {"Left Stick Up"},
    AXIS(RIGHTX, false) = {"Right Stick Right"},
    AXIS(RIGHTX, true) = {"Right Stick Left"},
    AXIS(RIGHTY, false) = {"Right Stick Down"},
    AXIS(RIGHTY, true) = {"Right Stick Up"},
    AXIS(TRIGGERLEFT, false) = {"LT", "L2", "ZL"},
    AXIS(TRIGGERRIGHT, false) = {"RT", "R2", "ZR"},
};

static const char *pad_label(int control, SDL_GameControllerType type)
{
    const char *const *labels = pad_labels[control - FIRST_PAD_BUTTON];
    const bool is_sony = type == SDL_CONTROLLER_TYPE_PS3 || type == SDL_CONTROLLER_TYPE_PS4 ||
                         type == SDL_CONTROLLER_TYPE_PS5;
    const int other = type == SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO ? NINTENDO : XBOX;
    const char *label = labels[is_sony ? PLAYSTATION : other];
    return label ? label : labels[XBOX];
}

/* Of the small letters that Latin layouts have on keys of their own. Other symbols stay. */
static SDL_Keycode capital(SDL_Keycode symbol)
{
    if (symbol >= 0xe0 && symbol <= 0xfe && symbol != 0xf7) {
        return symbol - 0x20;
    }
    /* From U+0100 on each capital comes just before its letter, but for the dotless i. */
    const bool capitals_are_odd =
        (symbol > 0x138 && symbol < 0x149) || (symbol > 0x178 && symbol < 0x17f);
    const bool is_small = symbol > 0x100 && symbol <= 0x21b && symbol % 2 != capitals_are_odd;
    return is_small && symbol != 0x131 ? symbol - 1 : symbol;
}

/* Returns NULL where the US name is right: a keyboard for another alphabet shows the Latin letters
 * too, and a French one its digits. */
static const char *key_label(SDL_Scancode key)
{
    enum { END_OF_LATIN = 0x250 };
    const SDL_Keycode symbol = SDL_GetKeyFromScancode(key);
    const bool is_digit = key >= SDL_SCANCODE_1 && key <= SDL_SCANCODE_0;
    if (is_digit || symbol <= ' ' || symbol >= END_OF_LATIN) {
        return NULL;
    }
    return symbol == ',' ? "Comma" : SDL_GetKeyName(capital(symbol));
}

void vg3_control_label(int control, SDL_GameControllerType type, char label[CONTROL_NAME_SIZE])
{
    const char *known = NULL;
    if (device_of(control) == VGAG3_PAD) {
        known = pad_label(control, type);
    } else if (!is_on_mouse(control)) {
        known = key_label((SDL_Scancode)control);
    }
    if (known) {
        SDL_strlcpy(label, known, CONTROL_NAME_SIZE);
    } else {
        vg3_control_list_name(control, label);
    }
}

static bool is_french(void)
{
    return SDL_GetKeyFromScancode(SDL_SCANCODE_Q) == SDLK_a &&
           SDL_GetKeyFromScancode(SDL_SCANCODE_COMMA) == SDLK_SEMICOLON;
}

/* A key counts by its own symbol if that is a Latin letter or one of the host's, and otherwise by
 * its place on a US keyboard. */
SDL_Keycode vg3_host_key(const SDL_Keysym *key)
{
    const SDL_Keycode own = key->sym;
    if ((own >= SDLK_a && own <= SDLK_z) || own == SDLK_PERIOD || own == SDLK_MINUS ||
        own == SDLK_EQUALS || own == SDLK_PLUS) {
        return own;
    }
    switch (key->scancode) {
    case SDL_SCANCODE_P:
        return SDLK_p;
    case SDL_SCANCODE_M:
        return SDLK_m;
    case SDL_SCANCODE_PERIOD:
        return SDLK_PERIOD;
    case SDL_SCANCODE_MINUS:
        return SDLK_MINUS;
    case SDL_SCANCODE_EQUALS:
        return SDLK_EQUALS;
    case SDL_SCANCODE_COMMA: /* SDL reports the ; of the key that has . too */
        return is_french() ? SDLK_PERIOD : own;
    case SDL_SCANCODE_6: /* and the 6 of the key that has - too */
        return is_french() ? SDLK_MINUS : own;
    default:
        return own;
    }
}
