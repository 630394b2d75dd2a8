#include "host/app/online_menu.h"

#include "host/app/text_field.h"
#include "host/base/allocate.h"
#include "host/base/host.h"
#include "host/menu/navigation.h"
#include "host/menu/rows.h"

#define DEFAULT_PORT "24816"

enum row {
    ROW_ADDRESS, /* these three are the first of both forms */
    ROW_CODE,
    ROW_CONNECT,
    ROW_PLAYERS,
    ROW_DELAY,
    ROW_TO_HOST,
    ROW_TO_JOIN,
    ROW_BACK,
    ROW_TYPED,
    ROW_START_NOW,
    ROW_LEAVE
};

/* What is typed for one role. */
struct form {
    char address[TEXT_FIELD_SIZE];
    char code[MAX_CODE_LENGTH + 1];
};

struct online_menu {
    struct local_menu local;
    struct vg3_game *game;
    struct online_options options; /* its role tells the page */
    struct form hosting, joining;
    struct text_field field;
    enum row typed_row;
    char message[MESSAGE_SIZE];
    enum online_wish wish;
    bool is_online;
    struct online_state state; /* if it is */
};

static struct form *form_of(struct online_menu *menu)
{
    return menu->options.role == ONLINE_SERVE ? &menu->hosting : &menu->joining;
}

static const char *label_of(const struct online_menu *menu, enum row field)
{
    return field == ROW_CODE ? "Code" : menu->options.role == ONLINE_SERVE ? "Port" : "Address";
}

static void add_number(struct vg3_game *game, const char *label, int number, enum row row)
{
    char text[16];
    snprintf(text, sizeof text, "%d", number);
    vg3_rows_add_local(game, label, text, (int)row);
}

static void list_form(struct online_menu *menu)
{
    struct vg3_game *game = menu->game;
    const struct form *form = form_of(menu);
    const bool is_host = menu->options.role == ONLINE_SERVE;
    vg3_rows_add_local(game, label_of(menu, ROW_ADDRESS), *form->address ? form->address : "-",
                       ROW_ADDRESS);
    vg3_rows_add_local(game, "Code", *form->code ? form->code : is_host ? "Random" : "-", ROW_CODE);
    vg3_rows_add_local(game, is_host ? "Host" : "Join", NULL, ROW_CONNECT);
    if (is_host) {
        add_number(game, "Players", menu->options.players, ROW_PLAYERS);
    }
    add_number(game, "Input delay", menu->options.delay, ROW_DELAY);
    vg3_rows_add_local(game, "Back", NULL, ROW_BACK);
}

static void list_typing(const struct online_menu *menu)
{
    char text[TEXT_FIELD_SIZE + 1];
    snprintf(text, sizeof text, "%s_", menu->field.text);
    VG3_menu_text(menu->game, "%s", label_of(menu, menu->typed_row));
    vg3_rows_add_local(menu->game, text, NULL, ROW_TYPED);
    VG3_menu_text(menu->game, "Type, or paste with Ctrl+V.");
    VG3_menu_text(menu->game, "Gamepad: up and down change,\nright adds, left deletes.");
}

static void list_state(const struct online_menu *menu)
{
    static const char *const phases[] = {[ONLINE_CONNECTING] = "Connecting...",
                                         [ONLINE_WAITING] = "Waiting for the others...",
                                         [ONLINE_LOADING] = "Getting the game...",
                                         [ONLINE_PLAYING] = "Connected",
                                         [ONLINE_RECONNECTING] =
                                             "The connection is lost. Trying again...",
                                         [ONLINE_LEAVING] = "Leaving...",
                                         [ONLINE_OVER] = "Leaving..."};
    struct vg3_game *game = menu->game;
    const struct online_state *state = &menu->state;
    const bool is_host = state->options.role == ONLINE_SERVE;
    const struct rows *rows = game->host->rows;
    VG3_menu_text(game, "%s", phases[state->phase]);
    if (state->phase == ONLINE_LOADING) {
        VG3_menu_text(game, "%d%%", state->percent);
    } else if (state->phase == ONLINE_WAITING || state->phase == ONLINE_PLAYING) {
        VG3_menu_text(game, "%s: %d/%d", vg3_menu_translate(rows, &menu->local.menu, "Players"),
                      state->present, state->options.players);
    }
    if (state->phase >= ONLINE_LEAVING) {
        return;
    }
    if (is_host) {
        VG3_menu_text(game, "%s: %d", vg3_menu_translate(rows, &menu->local.menu, "Port"),
                      state->options.port);
        VG3_menu_text(game, "%s: %s", vg3_menu_translate(rows, &menu->local.menu, "Code"),
                      state->options.code);
    }
    if (state->phase == ONLINE_PLAYING) {
        VG3_menu_link(game, "Back", "back");
        vg3_rows_add_local(game, is_host ? "End the online game" : "Leave", NULL, ROW_LEAVE);
        return;
    }
    if (is_host) {
        vg3_rows_add_local(game, "Start now", NULL, ROW_START_NOW);
    }
    vg3_rows_add_local(game, "Cancel", NULL, ROW_LEAVE);
}

static void list_rows(struct vg3_game *game, int player)
{
    (void)player;
    struct online_menu *menu = game->host->online_menu->context;
    if (menu->is_online) {
        list_state(menu);
        return;
    }
    if (menu->field.target) {
        list_typing(menu);
        return;
    }
    if (menu->options.role != ONLINE_OFF) {
        list_form(menu);
    } else {
        vg3_rows_add_local(game, "Host a game", NULL, ROW_TO_HOST);
        vg3_rows_add_local(game, "Join a game", NULL, ROW_TO_JOIN);
        VG3_menu_link(game, "Back", "back");
    }
    if (*menu->message) {
        VG3_menu_text(game, "%s", menu->message);
    }
}

static void show(const struct online_menu *menu, int row)
{
    vg3_navigation_show(menu->game->host->navigation, &menu->local.menu, row);
}

static void ask_to_connect(struct online_menu *menu)
{
    const struct form *form = form_of(menu);
    const bool is_host = menu->options.role == ONLINE_SERVE;
    char address[TEXT_FIELD_SIZE + sizeof DEFAULT_PORT];
    snprintf(address, sizeof address, "%s%s", form->address,
             is_host || strchr(form->address, ':') ? "" : ":" DEFAULT_PORT);
    memcpy(menu->options.code, form->code, sizeof form->code);
    const char *mistake =
        !vg3_online_read_address(&menu->options, address)
            ? is_host ? "The port is a number up to 65535."
                      : "Type the host's address, such as 192.168.1.5:" DEFAULT_PORT "."
        : !is_host && !*form->code ? "Type the code that the host's game shows."
                                   : "";
    SDL_strlcpy(menu->message, mistake, sizeof menu->message);
    menu->wish = *mistake ? WISH_NONE : WISH_CONNECT;
}

static void turn_page(struct online_menu *menu, enum row row)
{
    menu->options.role = row == ROW_TO_HOST   ? ONLINE_SERVE
                         : row == ROW_TO_JOIN ? ONLINE_JOIN
                                              : ONLINE_OFF;
    *menu->message = '\0';
    show(menu, row == ROW_TO_HOST ? ROW_CONNECT : 0);
}

static void choose(struct online_menu *menu, enum row row)
{
    struct form *form = form_of(menu);
    if (row == ROW_ADDRESS || row == ROW_CODE) {
        menu->typed_row = row;
        vg3_text_field_open(&menu->field, row == ROW_CODE ? form->code : form->address,
                            row == ROW_CODE ? sizeof form->code : sizeof form->address);
    } else if (row == ROW_CONNECT) {
        ask_to_connect(menu);
    } else if (row == ROW_START_NOW || row == ROW_LEAVE) {
        menu->wish = row == ROW_LEAVE ? WISH_LEAVE : WISH_START_NOW;
    } else {
        turn_page(menu, row);
    }
}

static int cycle(int value, int least, int most, enum menu_command command)
{
    const int count = most - least + 1;
    return least + (value - least + (command == MENU_LEFT ? count - 1 : 1)) % count;
}

static bool take_command(void *context, int row, enum menu_command command)
{
    struct online_menu *menu = context;
    struct online_options *options = &menu->options;
    const bool changes = command == MENU_LEFT || command == MENU_RIGHT || command == MENU_CONFIRM;
    if (menu->field.target) {
        vg3_text_field_command(&menu->field, command);
    } else if (command == MENU_BACK && menu->is_online && menu->state.phase != ONLINE_PLAYING) {
        menu->wish = WISH_LEAVE;
    } else if (command == MENU_BACK && !menu->is_online && options->role != ONLINE_OFF) {
        turn_page(menu, ROW_BACK);
    } else if (row == ROW_PLAYERS && changes) {
        options->players = cycle(options->players, 2, VGAG3_PLAYERS, command);
    } else if (row == ROW_DELAY && changes) {
        options->delay = cycle(options->delay, 0, MAX_INPUT_DELAY, command);
    } else if (row >= 0 && command == MENU_CONFIRM) {
        choose(menu, (enum row)row);
    } else {
        return false;
    }
    return true;
}

struct online_menu *vg3_online_menu_new(struct vg3_game *game)
{
    struct online_menu *menu = allocate_zeroed(sizeof *menu);
    if (menu) {
        *menu = (struct online_menu){{{"online", list_rows, .title = "Online"}, take_command, menu},
                                     game,
                                     .options.players = 2,
                                     .hosting.address = DEFAULT_PORT};
        game->host->online_menu = &menu->local;
    }
    return menu;
}

void vg3_online_menu_free(struct online_menu *menu)
{
    if (menu) {
        vg3_navigation_hide(menu->game->host->navigation, &menu->local.menu);
        menu->game->host->online_menu = NULL;
        free(menu);
    }
}

void vg3_online_menu_follow(struct online_menu *menu, const struct online_state *state)
{
    const bool is_new = state && (!menu->is_online || state->phase != menu->state.phase);
    if (state && state->phase != ONLINE_PLAYING) {
        show(menu, is_new ? 0 : -1);
    } else if (is_new) {
        vg3_navigation_hide(menu->game->host->navigation, &menu->local.menu);
    }
    menu->is_online = state != NULL;
    if (state) {
        menu->state = *state;
    }
}

void vg3_online_menu_report(struct online_menu *menu, const char *text)
{
    SDL_utf8strlcpy(menu->message, text, sizeof menu->message);
    *menu->message = (char)SDL_toupper(*menu->message);
    menu->is_online = false;
    show(menu, ROW_CONNECT);
}

enum online_wish vg3_online_menu_take_wish(struct online_menu *menu, struct online_options *options)
{
    const enum online_wish wish = menu->wish;
    menu->wish = WISH_NONE;
    if (wish == WISH_CONNECT) {
        *options = menu->options;
    }
    return wish;
}

bool vg3_online_menu_handle(struct online_menu *menu, const SDL_Event *event)
{
    /* A gamepad's Start, or the world, may have closed the menu. */
    if (menu->field.target &&
        !vg3_navigation_is_on_top(menu->game->host->navigation, &menu->local.menu)) {
        vg3_text_field_command(&menu->field, MENU_BACK);
    }
    return vg3_text_field_handle(&menu->field, event);
}
