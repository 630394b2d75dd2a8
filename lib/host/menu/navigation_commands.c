#include "host/menu/navigation_commands.h"

#include "host/base/host.h"
#include "host/draw/canvas.h"
#include "host/menu/host_menus.h"
#include "host/menu/message.h"
#include "host/menu/navigation.h"
#include "host/menu/settings.h"

#include <SDL.h>

bool vg3_navigation_take_control(struct navigation *navigation, const struct top *top, int player)
{
    const struct vg3_host *host = navigation->game->host;
    player = host->is_online ? host->seat : player;
    if (!top->place || (is_in_world(navigation, top) && navigation->watches_only) ||
        (player >= 0 && !vg3_menu_obeys(navigation->game, top->player, player))) {
        return false;
    }
    if (!navigation->choice) {
        navigation->sender = top->player >= 0 ? top->player : MAX(player, 0);
    }
    return true;
}

static uint32_t message_about(const struct navigation *navigation, const struct top *top,
                              enum message_kind kind, int value)
{
    return pack_message(kind, (int)(top->place->menu - navigation->config->menus), value);
}

static void play(const struct navigation *navigation, const struct top *top, bool is_choice)
{
    const char *sound = is_choice ? top->style->choose_sound : top->style->move_sound;
    if (sound) {
        VG3_sound(navigation->game, sound, NULL);
    }
}

void vg3_navigation_select(struct navigation *navigation, struct top *top, int row)
{
    if (row >= 0 && row != top->selected) {
        top->selected = top->place->row = row;
        play(navigation, top, false);
        if (is_in_world(navigation, top) && top->stack->depth == 1) {
            navigation->selection = message_about(navigation, top, MESSAGE_SELECT, row);
        }
    }
}

/* Text that lies out of view on the way is scrolled to first, so that all of it can be read. */
static void move(struct navigation *navigation, struct top *top, int direction)
{
    struct scroll *scroll = &top->place->scroll;
    const struct listing *list = &top->list;
    const int next = selectable_from(list, top->selected + direction, direction);
    const int unseen = direction > 0 ? scroll->last + 1 : scroll->first - 1;
    if (navigation->drawn_menu == top->place->menu && unseen >= 0 && unseen < list->count &&
        (next < 0 || (next - unseen) * direction > 0)) {
        scroll->first += direction;
        scroll->last += direction;
        return;
    }
    const int wrapped = selectable_from(list, direction > 0 ? 0 : list->count - 1, direction);
    vg3_navigation_select(navigation, top, next >= 0 ? next : wrapped);
    scroll->follows = true;
}

void vg3_navigation_put_setting(struct navigation *navigation, const struct top *top, int value)
{
    struct settings *settings = navigation->game->host->settings;
    const int index = top->list.targets[top->selected].number;
    if (vg3_settings_may_change(settings, index) && value != vg3_settings_get(settings, index)) {
        vg3_settings_put(settings, index, value);
        play(navigation, top, false);
    }
}

/* Choices go round, and a slider stops at its ends. */
static void change_setting(struct navigation *navigation, const struct top *top, int direction)
{
    const struct settings *settings = navigation->game->host->settings;
    const int index = top->list.targets[top->selected].number;
    const struct vg3_setting *setting = vg3_settings_at(settings, index);
    const int value = vg3_settings_get(settings, index) + direction * setting->step;
    vg3_navigation_put_setting(navigation, top,
                               setting->choices ? (value + setting->max + 1) % (setting->max + 1)
                                                : SDL_clamp(value, setting->min, setting->max));
}

bool vg3_navigation_go_back(struct navigation *navigation, const struct top *top)
{
    if (top->stack->depth > 1 || !is_in_world(navigation, top)) {
        top->stack->depth--;
    } else if (top->place->menu->can_cancel) {
        navigation->choice = message_about(navigation, top, MESSAGE_CANCEL, 0);
    } else {
        return false;
    }
    return true;
}

static void follow_link(struct navigation *navigation, const struct top *top, const char *name)
{
    struct rows *rows = navigation->game->host->rows;
    if (strcmp(name, "back") == 0) {
        vg3_navigation_go_back(navigation, top);
        return;
    }
    if (strcmp(name, "quit") == 0) {
        navigation->has_quit = true;
        return;
    }
    if (strcmp(name, "reset-controls") == 0) {
        VG3_bind(navigation->game, VGAG3_ANY_PLAYER, NULL, VGAG3_ANY_DEVICE, NULL);
        return;
    }
    const struct vg3_menu *menu = vg3_menu_find(rows, name);
    const struct local_menu *online = navigation->game->host->online_menu;
    if (!menu && online && strcmp(name, online->menu.name) == 0) {
        menu = &online->menu;
    }
    if (!menu) {
        vg3_rows_report(rows);
        return;
    }
    /* A link to a menu on the way here leads back to it. */
    struct stack *stack = top->stack;
    int at = 0;
    while (at < MIN(stack->depth, MAX_DEPTH - 1) && stack->places[at].menu != menu) {
        at++;
    }
    if (at == stack->depth || stack->places[at].menu != menu) {
        stack->places[at] = (struct place){.menu = menu};
    }
    stack->depth = at + 1;
}

static void choose_item(struct navigation *navigation, const struct top *top, int item)
{
    if (!is_in_world(navigation, top)) {
        navigation->choice = message_about(navigation, top, MESSAGE_CHOOSE_PAUSED, item);
        top->stack->depth = 0;
    } else if (!navigation->choice) {
        navigation->choice = message_about(navigation, top, MESSAGE_CHOOSE, item);
        top->stack->depth = top->place->menu->stays_open ? top->stack->depth : 1;
    }
}

static bool command_local_menu(const struct navigation *navigation, const struct top *top,
                               enum menu_command command)
{
    const struct local_menu *local = navigation->game->host->online_menu;
    const struct row_target *target = top->selected >= 0 ? &top->list.targets[top->selected] : NULL;
    return local && top->place->menu == &local->menu &&
           local->f_command(local->context,
                            target && target->kind == TARGET_LOCAL ? target->number : -1, command);
}

static void activate(struct navigation *navigation, const struct top *top)
{
    const struct row_target target = top->list.targets[top->selected];
    if (target.kind == TARGET_SETTING) {
        if (top->list.rows[top->selected].kind != VGAG3_ROW_SLIDER) {
            change_setting(navigation, top, 1);
        }
        return;
    }
    play(navigation, top, true);
    if (target.kind == TARGET_ITEM) {
        choose_item(navigation, top, target.number);
    } else if (target.kind == TARGET_LINK) {
        follow_link(navigation, top, target.name);
    } else if (target.kind == TARGET_LOCAL) {
        command_local_menu(navigation, top, MENU_CONFIRM);
    } else {
        VG3_bind_next(navigation->game, target.number, target.name, VGAG3_ANY_DEVICE);
    }
}

void vg3_navigation_confirm(struct navigation *navigation, const struct top *top)
{
    if (is_in_world(navigation, top) && navigation->steps_followed < STEPS_BEFORE_CONFIRM) {
        return;
    }
    if (top->untyped > 0) {
        navigation->typewriter.is_skipped = true;
    } else if (top->selected >= 0) {
        activate(navigation, top);
    }
}

bool vg3_navigation_command(struct navigation *navigation, int player, enum menu_command command)
{
    struct top top = vg3_navigation_top(navigation);
    if (!vg3_navigation_take_control(navigation, &top, player)) {
        return false;
    }
    if (command != MENU_CONFIRM && command_local_menu(navigation, &top, command)) {
        return true;
    }
    if (command == MENU_BACK) {
        return vg3_navigation_go_back(navigation, &top);
    }
    const int direction = command == MENU_UP || command == MENU_LEFT ? -1 : 1;
    if (command == MENU_CONFIRM) {
        vg3_navigation_confirm(navigation, &top);
    } else if ((command == MENU_LEFT || command == MENU_RIGHT) && top.selected >= 0 &&
               top.list.targets[top.selected].kind == TARGET_SETTING) {
        change_setting(navigation, &top, direction);
    } else {
        move(navigation, &top, direction);
    }
    /* A direction that is held when the menu closes should move the hero at once. */
    const bool is_running =
        is_in_world(navigation, &top) && top.stack->places[0].menu->keeps_running;
    return top.selected >= 0 && (command == MENU_CONFIRM || is_running);
}

int VG3_script_choose(struct vg3_game *game, const char *label)
{
    if (!check_game(game)) {
        return -1;
    }
    if (!label) {
        return FAIL(IS_NULL("label"));
    }
    if (game->host->canvas->is_drawing || vg3_rows_are_busy(game->host->rows)) {
        return FAIL(EBUSY, "a script cannot choose while the game draws or names a menu's rows");
    }
    struct navigation *navigation = game->host->navigation;
    struct top top = vg3_navigation_top(navigation);
    if (!vg3_navigation_take_control(navigation, &top, VGAG3_ANY_PLAYER)) {
        return FAIL(ENOENT, "no menu is open to choose \"%s\" from", label);
    }
    for (top.selected = 0; top.selected < top.list.count; top.selected++) {
        if (top.list.targets[top.selected].kind != TARGET_NONE &&
            strncmp(top.list.rows[top.selected].label, label, strlen(label)) == 0) {
            activate(navigation, &top);
            return 0;
        }
    }
    return FAIL(ENOENT, "menu \"%s\" has nothing to choose that starts with \"%s\"",
                top.place->menu->name, label);
}
