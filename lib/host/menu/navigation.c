#include "host/menu/navigation.h"

#include "common/array.h"
#include "host/base/allocate.h"
#include "host/base/host.h"
#include "host/draw/canvas.h"
#include "host/menu/host_menus.h"
#include "host/menu/layout.h"
#include "host/menu/message.h"
#include "host/menu/settings.h"
#include "host/menu/typewriter.h"
#include "host/menu/world_menus.h"

#include <SDL.h>

enum { MAX_DEPTH = 16 };

/* A player who is firing when the world opens a menu must not choose by accident. */
enum { STEPS_BEFORE_CONFIRM = 15 };

struct place {
    const struct vg3_menu *menu;
    int row; /* if that cannot be selected, the nearest one that can is meant */
    struct scroll scroll;
};

/* A menu and the submenus that were entered from it. */
struct stack {
    struct place places[MAX_DEPTH];
    int depth;
};

/* Where a row was last drawn. */
struct drawn_row {
    struct vg3_rect rect, bar;
};

struct navigation {
    struct vg3_game *game;
    const struct vg3_config *config;
    struct stack paused, in_world;
    struct open_menu followed; /* the world's, which is at the bottom of `in_world` */
    int steps_followed;
    struct vg3_point opened_at; /* its player's pointer then */
    struct typewriter typewriter;
    bool watches_only, has_quit;
    bool is_dragging; /* the last press of the mouse was on a slider */

    /* Messages that wait for a step, or 0. */
    uint32_t selection, choice;
    int sender;

    const struct vg3_menu *drawn_menu;
    struct vg3_rect drawn_panel;
    ARRAY(struct drawn_row) drawn;
};

/* The menu on top, with its rows as they are now. */
struct top {
    struct stack *stack;
    struct place *place; /* NULL: there is none */
    struct listing list;
    const struct vg3_menu_style *style;
    int player, selected;
    int untyped; /* the characters that its typewriter has yet to show */
};

struct navigation *vg3_navigation_new(struct vg3_game *game, const struct vg3_config *config)
{
    struct navigation *navigation = allocate_zeroed(sizeof *navigation);
    if (navigation) {
        *navigation = (struct navigation){.game = game, .config = config};
    }
    return navigation;
}

void vg3_navigation_free(struct navigation *navigation)
{
    if (navigation) {
        free(navigation->drawn.items);
        free(navigation);
    }
}

void vg3_navigation_watch_only(struct navigation *navigation)
{
    navigation->watches_only = true;
}

static void start_stack(struct stack *stack, const struct vg3_menu *menu)
{
    stack->places[0] = (struct place){.menu = menu};
    stack->depth = menu != NULL;
}

void vg3_navigation_set_paused(struct navigation *navigation, bool paused)
{
    const bool is_title = vg3_world_shows_title(navigation->game);
    start_stack(&navigation->paused,
                paused && !is_title ? vg3_menu_find(navigation->game->host->rows, "pause") : NULL);
}

bool vg3_navigation_is_paused(const struct navigation *navigation)
{
    return navigation->paused.depth > 0;
}

bool vg3_navigation_is_shown(const struct navigation *navigation)
{
    return vg3_navigation_is_paused(navigation) || vg3_world_menu_shown(navigation->game).menu;
}

bool vg3_navigation_has_quit(const struct navigation *navigation)
{
    return navigation->has_quit;
}

/* A step, a load or a rewind may have changed what is open and selected in the world. */
static void follow_world(struct navigation *navigation)
{
    const struct open_menu was = navigation->followed;
    const struct open_menu now = vg3_world_menu_shown(navigation->game);
    const bool is_another = now.menu != was.menu || (now.menu && now.player != was.player);
    if (is_another) {
        start_stack(&navigation->in_world, now.menu);
        navigation->steps_followed = 0;
        const struct vg3_host *host = navigation->game->host;
        navigation->opened_at =
            VG3_pointer_of(navigation->game, host->is_online ? host->seat : now.player).screen;
        navigation->typewriter = (struct typewriter){0};
        navigation->selection = 0;
    }
    struct place *bottom = &navigation->in_world.places[0];
    if ((is_another || now.row != was.row) && !navigation->selection && bottom->row != now.row) {
        bottom->row = now.row;
        bottom->scroll.follows = true;
    }
    navigation->followed = now;
}

static struct stack *top_stack(struct navigation *navigation)
{
    follow_world(navigation);
    return vg3_navigation_is_paused(navigation) ? &navigation->paused : &navigation->in_world;
}

bool vg3_navigation_is_on_top(struct navigation *navigation, const struct vg3_menu *menu)
{
    const struct stack *stack = top_stack(navigation);
    return stack->depth > 0 && stack->places[stack->depth - 1].menu == menu;
}

void vg3_navigation_show(struct navigation *navigation, const struct vg3_menu *menu, int row)
{
    if (!vg3_navigation_is_on_top(navigation, menu)) {
        start_stack(&navigation->paused, menu);
    }
    struct stack *stack = top_stack(navigation);
    if (row >= 0) {
        stack->places[stack->depth - 1] = (struct place){menu, row, {.follows = true}};
    }
}

void vg3_navigation_hide(struct navigation *navigation, const struct vg3_menu *menu)
{
    if (vg3_navigation_is_on_top(navigation, menu)) {
        navigation->paused.depth = 0;
        navigation->in_world.depth = MIN(navigation->in_world.depth, 1);
    }
}

/* Returns the first row from `row` on, in a direction, that can be selected, or -1. */
static int selectable_from(const struct listing *list, int row, int direction)
{
    for (; row >= 0 && row < list->count; row += direction) {
        if (list->targets[row].kind != TARGET_NONE) {
            return row;
        }
    }
    return -1;
}

static struct top find_top(struct navigation *navigation)
{
    follow_world(navigation);
    const bool is_paused = vg3_navigation_is_paused(navigation);
    struct top top = {.stack = is_paused ? &navigation->paused : &navigation->in_world,
                      .player = is_paused ? VGAG3_ANY_PLAYER : navigation->followed.player};
    if (top.stack->depth > 0) {
        top.place = &top.stack->places[top.stack->depth - 1];
        const struct vg3_host *host = navigation->game->host;
        const int steering = host->is_online ? host->seat : navigation->sender;
        top.list =
            vg3_rows_list(host->rows, top.place->menu, top.player >= 0 ? top.player : steering);
        top.selected = selectable_from(&top.list, top.place->row, 1);
        if (top.selected < 0) {
            top.selected = selectable_from(&top.list, top.list.count - 1, -1);
        }
        top.style = vg3_menu_style(navigation->game->host->rows, top.place->menu);
        if (top.place == navigation->in_world.places) {
            top.untyped = vg3_typewriter_untyped(&navigation->typewriter, &top.list,
                                                 top.style->text.typewriter);
        }
    }
    return top;
}

static bool is_in_world(const struct navigation *navigation, const struct top *top)
{
    return top->stack == &navigation->in_world;
}

/* Returns whether the player may steer the menu, and notes whose input the messages go with. */
static bool take_control(struct navigation *navigation, const struct top *top, int player)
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

static void select_row(struct navigation *navigation, struct top *top, int row)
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
    select_row(navigation, top, next >= 0 ? next : wrapped);
    scroll->follows = true;
}

static void put_setting(struct navigation *navigation, const struct top *top, int value)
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
    put_setting(navigation, top,
                setting->choices ? (value + setting->max + 1) % (setting->max + 1)
                                 : SDL_clamp(value, setting->min, setting->max));
}

static bool go_back(struct navigation *navigation, const struct top *top)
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
        go_back(navigation, top);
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

static void confirm(struct navigation *navigation, const struct top *top)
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
    struct top top = find_top(navigation);
    if (!take_control(navigation, &top, player)) {
        return false;
    }
    if (command != MENU_CONFIRM && command_local_menu(navigation, &top, command)) {
        return true;
    }
    if (command == MENU_BACK) {
        return go_back(navigation, &top);
    }
    const int direction = command == MENU_UP || command == MENU_LEFT ? -1 : 1;
    if (command == MENU_CONFIRM) {
        confirm(navigation, &top);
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

static bool contains(struct vg3_rect rect, struct vg3_point point)
{
    return point.x >= rect.x && point.y >= rect.y && (int64_t)point.x - rect.x < rect.w &&
           (int64_t)point.y - rect.y < rect.h;
}

static void drag_slider(struct navigation *navigation, const struct top *top, int x)
{
    const struct vg3_rect bar = navigation->drawn.items[top->selected].bar;
    const struct vg3_setting *setting =
        vg3_settings_at(navigation->game->host->settings, top->list.targets[top->selected].number);
    const int64_t range = setting->max - setting->min;
    const int64_t part = ((int64_t)x - bar.x) * range / MAX(1, bar.w - 1);
    const int64_t rounded = (part + setting->step / 2) / setting->step * setting->step;
    put_setting(navigation, top,
                part >= range ? setting->max : setting->min + (int)SDL_clamp(rounded, 0, range));
}

bool vg3_navigation_point(struct navigation *navigation, struct vg3_point point,
                          enum menu_pointing pointing)
{
    struct top top = find_top(navigation);
    if (!take_control(navigation, &top, VGAG3_ANY_PLAYER)) {
        return false;
    }
    if (pointing == POINTER_PRESSES && top.untyped > 0) {
        confirm(navigation, &top);
        return true;
    }
    if (top.selected < 0 || top.untyped > 0) {
        return false;
    }
    const struct drawn_row *drawn = navigation->drawn.items;
    const int count = navigation->drawn_menu == top.place->menu
                          ? MIN(top.list.count, (int)navigation->drawn.count)
                          : 0;
    int row = count - 1;
    while (row >= 0 &&
           (top.list.targets[row].kind == TARGET_NONE || !contains(drawn[row].rect, point))) {
        row--;
    }
    if (pointing == POINTER_PRESSES && row < 0 && count > 0 && top.style->at_pointer &&
        !contains(navigation->drawn_panel, point)) {
        return go_back(navigation, &top);
    }
    if (pointing == POINTER_MOVES || (pointing == POINTER_PRESSES && row >= 0)) {
        select_row(navigation, &top, row);
    }
    if (pointing == POINTER_PRESSES) {
        /* A press on a slider's label only selects it. */
        navigation->is_dragging = row >= 0 && top.list.rows[row].kind == VGAG3_ROW_SLIDER &&
                                  point.x >= drawn[row].bar.x - drawn[row].bar.h;
        if (row >= 0) {
            confirm(navigation, &top);
        }
    }
    if (pointing != POINTER_MOVES && navigation->is_dragging && top.selected < count &&
        top.list.rows[top.selected].kind == VGAG3_ROW_SLIDER) {
        drag_slider(navigation, &top, point.x);
    }
    return pointing == POINTER_PRESSES && row >= 0;
}

bool vg3_navigation_scroll(struct navigation *navigation, int rows)
{
    const struct top top = find_top(navigation);
    if (top.place) {
        struct scroll *scroll = &top.place->scroll;
        scroll->first = (int)SDL_clamp((int64_t)scroll->first + rows, 0, top.list.count);
    }
    return top.place && top.selected >= 0;
}

void vg3_navigation_take_messages(struct navigation *navigation, struct vg3_input *input)
{
    memset(input->menu, 0, sizeof input->menu);
    if (!navigation->config->menus && !navigation->config->settings) {
        return;
    }
    follow_world(navigation);
    navigation->steps_followed = MIN(navigation->steps_followed + 1, STEPS_BEFORE_CONFIRM);
    navigation->typewriter.steps++;
    /* Settings go first, as a choice such as "New game" may read them. */
    input->menu[0] = vg3_settings_next_message(navigation->game->host->settings);
    if (!input->menu[0]) {
        uint32_t *message = navigation->selection ? &navigation->selection : &navigation->choice;
        /* Online, player 0's share goes to this machine's seat. */
        input->menu[navigation->game->host->is_online ? 0 : navigation->sender] = *message;
        /* The choice may bring the next page. */
        navigation->typewriter.is_skipped &= message != &navigation->choice || !*message;
        *message = 0;
    }
}

static void remember_rects(struct navigation *navigation, const struct top *top)
{
    const struct listing *list = &top->list;
    navigation->drawn_menu = top->place->menu;
    navigation->drawn.count = 0;
    for (int i = 0; i < list->count && ARRAY_ROOM(navigation->drawn); i++) {
        ARRAY_PUSH(navigation->drawn, (struct drawn_row){list->rows[i].rect, list->rows[i].bar});
    }
}

void vg3_navigation_draw(struct vg3_game *game)
{
    struct navigation *navigation = game->host->navigation;
    const struct top top = find_top(navigation);
    if (!top.place) {
        navigation->drawn_menu = NULL;
        return;
    }
    const struct vg3_menu *menu = top.place->menu;
    struct vg3_menu_style style = *top.style;
    if (style.at_pointer) {
        style.area.x += SDL_clamp(navigation->opened_at.x, 0, VGAG3_MAX_VIEW);
        style.area.y += SDL_clamp(navigation->opened_at.y, 0, VGAG3_MAX_VIEW);
    }
    if (!style.shade && !is_in_world(navigation, &top)) {
        style.shade = VG3_fade(0, 1, 2);
    }
    if (VG3_bind_waiting(game) && top.selected >= 0 &&
        top.list.targets[top.selected].kind == TARGET_BINDING) {
        top.list.rows[top.selected].value = vg3_menu_translate(game->host->rows, menu, "Press...");
    }
    struct vg3_menu_page page = {menu->name,
                                 vg3_menu_translate(game->host->rows, menu, menu->title),
                                 top.player,
                                 top.list.rows,
                                 top.list.count,
                                 .selected = top.selected,
                                 .untyped = top.untyped};
    vg3_page_draw(game, &page, &style,
                  (struct vg3_point){navigation->config->width, navigation->config->height},
                  &top.place->scroll);
    navigation->drawn_panel = page.rect;
    remember_rects(navigation, &top);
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
    struct top top = find_top(navigation);
    if (!take_control(navigation, &top, VGAG3_ANY_PLAYER)) {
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
