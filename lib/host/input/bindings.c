#include "host/input/bindings.h"

#include "host/base/buffer.h"
#include "host/base/last_error.h"

#include <stdio.h>

static const struct vg3_action default_actions[] = {
    {.name = "left", .keys = {"Left, A", "J"}, .pad = "dpleft, -leftx"},
    {.name = "right", .keys = {"Right, D", "L"}, .pad = "dpright, +leftx"},
    {.name = "up", .keys = {"Up, W", "I"}, .pad = "dpup, -lefty"},
    {.name = "down", .keys = {"Down, S", "K"}, .pad = "dpdown, +lefty"},
    {.name = "fire", .keys = {"Space, X", "O"}, .pad = "x, b, +righttrigger"},
    {.name = "jump", .keys = {"Z, Up, W", "U, I"}, .pad = "a"},
    {.name = "start", .keys = {"Return, Keypad Enter", "Right Shift"}, .pad = "a"},
    {.name = "click", .keys = {"Mouse Left"}},
    {0},
};

/* An action has a set for each player and device. */
enum { SETS_PER_ACTION = 2 * VGAG3_PLAYERS, SUFFIX_SIZE = 32 };

static struct binding_set set_numbered(int number)
{
    return (struct binding_set){.player = number / 2 % VGAG3_PLAYERS,
                                .action = number / SETS_PER_ACTION,
                                .device = number % 2 ? VGAG3_PAD : VGAG3_KEYS};
}

static struct binding_set set_of(struct binding binding)
{
    return (struct binding_set){binding.player, binding.action, (int)device_of(binding.control)};
}

int vg3_bindings_control(const struct binding_list *list, struct binding_set set, int position)
{
    for (size_t i = 0; position >= 0 && i < list->count; i++) {
        if (is_in_set(list->items[i], set) && position-- == 0) {
            return list->items[i].control;
        }
    }
    return -1;
}

static bool has_control(const struct binding_list *list, struct binding_set set, int control)
{
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i].control == control && is_in_set(list->items[i], set)) {
            return true;
        }
    }
    return false;
}

static int add(struct binding_list *list, struct binding binding)
{
    if (!ARRAY_ROOM(*list)) {
        return -1;
    }
    ARRAY_PUSH(*list, binding);
    return 0;
}

static int copy_set(struct binding_list *list, const struct binding_list *from,
                    struct binding_set set)
{
    for (size_t i = 0; i < from->count; i++) {
        if (is_in_set(from->items[i], set) && add(list, from->items[i]) < 0) {
            return -1;
        }
    }
    return 0;
}

static int copy_all(struct binding_list *list, const struct binding_list *from)
{
    return copy_set(list, from, (struct binding_set){ALL, ALL, ALL});
}

/* `control` may be ALL. */
static void unbind(struct binding_list *list, struct binding_set set, int control)
{
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        const struct binding binding = list->items[i];
        if (!is_in_set(binding, set) || (control != ALL && control != binding.control)) {
            list->items[kept++] = binding;
        }
    }
    list->count = kept;
}

/* Replaces a set by the controls that are named up to the end of the line. */
static int bind_names(const struct bindings *bindings, struct binding_list *list,
                      struct binding_set set, const char *names)
{
    bool is_named[CONTROLS] = {false};
    unbind(list, set, ALL);
    for (size_t length; (length = strcspn(names += strspn(names, ", "), ",\r\n")) > 0;
         names += length) {
        while (names[length - 1] == ' ') {
            length--;
        }
        char name[CONTROL_NAME_SIZE];
        snprintf(name, sizeof name, "%.*s", (int)MIN(length, sizeof name), names);
        const int control = vg3_control_named((enum vg3_device)set.device, name);
        if (control < 0) {
            char action[MESSAGE_SIZE / 4];
            snprintf(action, sizeof action, "action \"%s\"", bindings->actions[set.action].name);
            return vg3_prefix_error(action);
        }
        if (!is_named[control] &&
            add(list, (struct binding){set.player, set.action, control}) < 0) {
            return -1;
        }
        is_named[control] = true;
    }
    return 0;
}

/* What follows the action's name in a line of the text. */
static void write_suffix(struct binding_set set, char suffix[SUFFIX_SIZE])
{
    snprintf(suffix, SUFFIX_SIZE, ".%d.%s", set.player, set.device == VGAG3_PAD ? "pad" : "keys");
}

static bool is_default(const struct bindings *bindings, const struct binding_list *list,
                       struct binding_set set)
{
    int control = 0;
    for (int i = 0; control >= 0; i++) {
        control = vg3_bindings_control(list, set, i);
        if (control != vg3_bindings_control(&bindings->defaults, set, i)) {
            return false;
        }
    }
    return true;
}

static void put_text(struct buffer *text, const char *part)
{
    vg3_buffer_add(text, part, strlen(part));
}

static void put_line(struct buffer *text, const struct bindings *bindings,
                     const struct binding_list *list, struct binding_set set)
{
    char suffix[SUFFIX_SIZE];
    write_suffix(set, suffix);
    put_text(text, bindings->actions[set.action].name);
    put_text(text, suffix);
    put_text(text, " =");
    for (int i = 0, control; (control = vg3_bindings_control(list, set, i)) >= 0; i++) {
        char name[CONTROL_NAME_SIZE];
        vg3_control_list_name(control, name);
        put_text(text, i ? ", " : " ");
        put_text(text, name);
    }
    put_text(text, "\n");
}

/* Ends a change, which is made on a copy: `list` becomes the current one, unless the change's
 * `result` is a failure. */
static int commit(struct bindings *bindings, struct binding_list *list, int result)
{
    struct buffer text = {0};
    for (int i = 0; result == 0 && i < bindings->action_count * SETS_PER_ACTION; i++) {
        if (!is_default(bindings, list, set_numbered(i))) {
            put_line(&text, bindings, list, set_numbered(i));
        }
    }
    vg3_buffer_add(&text, "", 1);
    if (result < 0 || text.failed) {
        free(text.items);
        free(list->items);
        return result < 0 ? -1 : FAIL(NO_MEMORY);
    }
    free(bindings->text);
    free(bindings->current.items);
    bindings->text = (char *)text.items;
    bindings->current = *list;
    return 0;
}

int vg3_bindings_action(const struct bindings *bindings, const char *name)
{
    for (int i = 0; name && i < bindings->action_count; i++) {
        if (strcmp(bindings->actions[i].name, name) == 0) {
            return i;
        }
    }
    return -1;
}

int vg3_bindings_init(struct bindings *bindings, const struct vg3_action *actions)
{
    *bindings = (struct bindings){.actions = actions ? actions : default_actions};
    for (const struct vg3_action *action = bindings->actions; action->name; action++) {
        if (bindings->action_count == VGAG3_MAX_ACTIONS) {
            return FAIL(EINVAL, "a game has at most %d actions, and then a NULL name",
                        VGAG3_MAX_ACTIONS);
        }
        if (vg3_bindings_action(bindings, action->name) >= 0) {
            return FAIL(EEXIST, "action \"%s\" is there twice; join the two", action->name);
        }
        bindings->action_count++;
    }
    for (int i = 0; i < bindings->action_count * SETS_PER_ACTION; i++) {
        const struct binding_set set = set_numbered(i);
        const struct vg3_action *action = &bindings->actions[set.action];
        const char *names = set.device == VGAG3_PAD ? action->pad : action->keys[set.player];
        if (names && bind_names(bindings, &bindings->defaults, set, names) < 0) {
            return -1;
        }
    }
    return vg3_bindings_read(bindings, "");
}

void vg3_bindings_free(struct bindings *bindings)
{
    free(bindings->defaults.items);
    free(bindings->current.items);
    free(bindings->text);
}

int vg3_bindings_replace(struct bindings *bindings, struct binding_set set, const char *names)
{
    struct binding_list list = {0};
    int result = copy_all(&list, &bindings->current);
    if (result == 0) {
        unbind(&list, set, ALL);
        result = names ? bind_names(bindings, &list, set, names)
                       : copy_set(&list, &bindings->defaults, set);
    }
    return commit(bindings, &list, result);
}

/* Returns true if one press would trigger both, and the defaults do not pair their actions. */
static bool is_conflict(const struct bindings *bindings, struct binding one, struct binding other)
{
    if (one.control != other.control || is_in_set(one, set_of(other)) ||
        (device_of(one.control) == VGAG3_PAD && one.player != other.player)) {
        return false;
    }
    const struct binding_list *defaults = &bindings->defaults;
    for (int i = 0, control; (control = vg3_bindings_control(defaults, set_of(one), i)) >= 0; i++) {
        if (has_control(defaults, set_of(other), control)) {
            return false;
        }
    }
    return true;
}

static bool has_conflict(const struct bindings *bindings, const struct binding_list *list,
                         struct binding binding)
{
    for (size_t i = 0; i < list->count; i++) {
        if (is_conflict(bindings, binding, list->items[i])) {
            return true;
        }
    }
    return false;
}

/* Takes a control from `loser`. If that was its last, it gets one that `winner` has given up. */
static int take_away(const struct bindings *bindings, struct binding_list *list,
                     struct binding loser, struct binding_set winner)
{
    unbind(list, set_of(loser), loser.control);
    if (vg3_bindings_control(list, set_of(loser), 0) >= 0) {
        return 0;
    }
    for (int i = 0; (loser.control = vg3_bindings_control(&bindings->current, winner, i)) >= 0;
         i++) {
        if (!has_conflict(bindings, list, loser)) {
            return add(list, loser);
        }
    }
    return 0;
}

int vg3_bindings_claim(struct bindings *bindings, struct binding claim)
{
    struct binding_list list = {0};
    int result = copy_all(&list, &bindings->current);
    unbind(&list, set_of(claim), ALL);
    result = result < 0 ? -1 : add(&list, claim);
    for (size_t i = 0; result == 0 && i < bindings->current.count; i++) {
        if (is_conflict(bindings, claim, bindings->current.items[i])) {
            result = take_away(bindings, &list, bindings->current.items[i], set_of(claim));
        }
    }
    return commit(bindings, &list, result);
}

static const char *after(const char *text, const char *start)
{
    return text && strncmp(text, start, strlen(start)) == 0 ? text + strlen(start) : NULL;
}

/* An action's name may have any character, so each is tried against the start of the line. */
static int read_line(const struct bindings *bindings, struct binding_list *list, const char *line)
{
    for (int i = 0; i < bindings->action_count * SETS_PER_ACTION; i++) {
        const struct binding_set set = set_numbered(i);
        const char *rest = after(line, bindings->actions[set.action].name);
        if (rest) {
            char suffix[SUFFIX_SIZE];
            write_suffix(set, suffix);
            rest = after(rest, suffix);
        }
        const char *names = rest ? after(rest + strspn(rest, " "), "=") : NULL;
        if (names) {
            return bind_names(bindings, list, set, names);
        }
    }
    const size_t length = strcspn(line, "\r\n");
    if (strspn(line, " ") < length && !memchr(line, '=', length)) {
        return FAIL(EINVAL, "\"%.*s\" is no binding; write one as \"jump.0.keys = Space, W\"",
                    (int)MIN(length, (size_t)80), line);
    }
    return 0;
}

int vg3_bindings_read(struct bindings *bindings, const char *text)
{
    struct binding_list list = {0};
    int result = copy_all(&list, &bindings->defaults);
    for (; result == 0 && *(text += strspn(text, "\r\n")); text += strcspn(text, "\r\n")) {
        result = read_line(bindings, &list, text);
    }
    return commit(bindings, &list, result);
}
