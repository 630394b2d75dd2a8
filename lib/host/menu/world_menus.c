#include "host/menu/world_menus.h"

#include "host/base/host.h"
#include "host/draw/canvas.h"
#include "host/menu/host_menus.h"
#include "host/menu/message.h"
#include "host/menu/rows.h"
#include "host/menu/settings.h"

#include <SDL.h>

/* A shared variable for VGAG3_ANY_PLAYER and for each player. It is 0, or it has IS_OPEN, the
 * CRC-32 of the menu's name below that, and the selected row above it. Saves depend on this. */
static const char *const variables[1 + VGAG3_PLAYERS] = {"host.menu", "host.menu.0", "host.menu.1",
                                                         "host.menu.2", "host.menu.3"};

#define IS_OPEN (INT64_C(1) << 32)
enum { ROW_SHIFT = 33 };

static uint32_t checksum_of(const struct vg3_menu *menu)
{
    return SDL_crc32(0, menu->name, strlen(menu->name));
}

static int store(const struct vg3_game *game, struct open_menu open)
{
    const int64_t value =
        open.menu ? (int64_t)open.row << ROW_SHIFT | IS_OPEN | checksum_of(open.menu) : 0;
    const char *variable = variables[1 + open.player];
    return VG3_var(game->ofstruct, variable) == value
               ? 0
               : VG3_var_set(game->ofstruct, variable, value);
}

/* A menu that a save names, and that the game no longer has, counts as closed. */
static struct open_menu menu_of(const struct vg3_game *game, int player)
{
    const uint64_t value = (uint64_t)VG3_var(game->ofstruct, variables[1 + player]);
    const struct vg3_menu *menu;
    for (int i = 0; value && (menu = vg3_menu_at(game->host->rows, i)); i++) {
        if (checksum_of(menu) == (uint32_t)value) {
            return (struct open_menu){menu, player,
                                      (int)((value >> ROW_SHIFT) % VGAG3_MAX_MENU_ROWS)};
        }
    }
    return (struct open_menu){.player = player};
}

struct open_menu vg3_world_menu_shown(const struct vg3_game *game)
{
    struct open_menu open = {0};
    if (vg3_menu_at(game->host->rows, 0)) {
        for (int player = VGAG3_ANY_PLAYER; !open.menu && player < VGAG3_PLAYERS; player++) {
            open = menu_of(game, player);
        }
    }
    return open;
}

bool vg3_world_shows_title(const struct vg3_game *game)
{
    const struct vg3_menu *shown = vg3_world_menu_shown(game).menu;
    return shown && shown->stays_open && !shown->can_cancel;
}

int vg3_pausing_player(const struct vg3_game *game)
{
    for (int player = 0; player < VGAG3_PLAYERS; player++) {
        if (game->input.presence[player] & VGAG3_PAUSING) {
            return player;
        }
    }
    return -1;
}

bool vg3_menu_obeys(const struct vg3_game *game, int owner, int player)
{
    return owner == VGAG3_ANY_PLAYER || owner == player ||
           (player == 0 && VG3_present(game, 0) == VGAG3_ONLINE && !VG3_present(game, owner));
}

bool vg3_world_is_stopped(const struct vg3_game *game)
{
    const struct vg3_menu *menu = vg3_world_menu_shown(game).menu;
    return (menu && !menu->keeps_running) || vg3_pausing_player(game) >= 0;
}

void vg3_world_menus_close(struct vg3_game *game)
{
    for (int player = VGAG3_ANY_PLAYER; player < VGAG3_PLAYERS; player++) {
        store(game, (struct open_menu){.player = player});
    }
}

/* Returns whether links lead from one menu to another. */
static bool leads_to(struct vg3_game *game, const struct vg3_menu *from, const struct vg3_menu *to,
                     int player)
{
    enum { HOST_MENUS = 3 };
    const struct vg3_menu *reached[VGAG3_MAX_MENUS + HOST_MENUS] = {from};
    int count = 1;
    int at = 0;
    const enum local_access access = vg3_settings_lock(game->host->settings, LOCAL_INITIAL);
    for (; at < count && reached[at] != to; at++) {
        const struct listing list = vg3_rows_list(game->host->rows, reached[at], player);
        for (int row = 0; row < list.count; row++) {
            const struct vg3_menu *linked =
                list.targets[row].kind == TARGET_LINK
                    ? vg3_menu_find(game->host->rows, list.targets[row].name)
                    : NULL;
            for (int i = 0; i < count && linked; i++) {
                linked = reached[i] == linked ? NULL : linked;
            }
            if (linked && count < (int)VGAG3_COUNT(reached)) {
                reached[count++] = linked;
            }
        }
    }
    vg3_settings_lock(game->host->settings, access);
    return at < count;
}

/* A machine's choice may come too late, after another menu has opened, or be made up. */
static bool could_choose(struct vg3_game *game, const struct vg3_menu *open,
                         const struct vg3_menu *menu, int player)
{
    if (VG3_present(game, 0) != VGAG3_ONLINE) {
        return true;
    }
    return open ? leads_to(game, open, menu, player)
                : !vg3_world_shows_title(game) &&
                      leads_to(game, vg3_menu_find(game->host->rows, "pause"), menu, player);
}

/* It closes first, so that the item can open another menu. */
static int choose(struct vg3_game *game, struct open_menu shown, int sender, struct message message)
{
    struct vg3_host *host = game->host;
    const struct vg3_menu *menu = vg3_menu_at(host->rows, message.index);
    const int player = shown.menu && shown.player >= 0 ? shown.player : sender;
    if (!could_choose(game, shown.menu, menu, player)) {
        return 0;
    }
    if (shown.menu && !shown.menu->stays_open && !menu->stays_open) {
        store(game, (struct open_menu){.player = shown.player});
    }
    host->run.is_others_choice = host->is_online && sender != host->seat;
    const bool is_chosen = vg3_rows_choose(host->rows, menu, player, message.value);
    host->run.is_others_choice = false;
    /* An item that has gone meanwhile must not use up the player's choice. */
    return is_chosen || !shown.menu ? 0 : store(game, shown);
}

static int receive(struct vg3_game *game, int player, uint32_t word)
{
    const struct message message = unpack_message(word);
    if (message.kind == MESSAGE_SETTING) {
        return player == 0 ? vg3_settings_receive(game->host->settings, word) : 0;
    }
    const struct vg3_menu *menu = vg3_menu_at(game->host->rows, message.index);
    if (menu && message.kind == MESSAGE_CHOOSE_PAUSED) {
        return choose(game, (struct open_menu){0}, player, message);
    }
    struct open_menu shown = vg3_world_menu_shown(game);
    if (!menu || !shown.menu || !vg3_menu_obeys(game, shown.player, player)) {
        return 0;
    }
    if (message.kind == MESSAGE_CHOOSE) {
        return choose(game, shown, player, message);
    }
    if (menu == shown.menu && message.kind == MESSAGE_SELECT) {
        shown.row = message.value % VGAG3_MAX_MENU_ROWS;
    } else if (menu == shown.menu && message.kind == MESSAGE_CANCEL && menu->can_cancel) {
        shown.menu = NULL;
    }
    return store(game, shown);
}

int vg3_world_menus_step(struct vg3_game *game)
{
    /* The world also rests in the step that closes a menu, so the input that did is not its own. */
    const struct open_menu before = vg3_world_menu_shown(game);
    bool has_messages = false;
    for (int player = 0; player < VGAG3_PLAYERS; player++) {
        const uint32_t word = game->input.menu[player];
        has_messages = has_messages || word;
        if (word && receive(game, player, word) < 0) {
            return -1;
        }
    }
    const struct open_menu now = has_messages ? vg3_world_menu_shown(game) : before;
    if (vg3_pausing_player(game) >= 0) {
        return 1;
    }
    if (now.menu && now.menu == before.menu && now.menu->f_step) {
        now.menu->f_step(game, now.player);
    }
    return (before.menu && !before.menu->keeps_running) || (now.menu && !now.menu->keeps_running);
}

static bool check_player(const struct vg3_game *game, int player)
{
    if (!check_game(game)) {
        return false;
    }
    if (player < VGAG3_ANY_PLAYER || player >= VGAG3_PLAYERS) {
        vg3_host_error(EINVAL, "a menu is for a player 0..%d or for VGAG3_ANY_PLAYER, not for %d",
                       VGAG3_PLAYERS - 1, player);
        return false;
    }
    return true;
}

int VG3_menu_open(struct vg3_game *game, int player, const char *name)
{
    if (!check_player(game, player)) {
        return -1;
    }
    if (game->host->canvas->is_drawing || vg3_rows_are_listing(game->host->rows)) {
        return FAIL(EBUSY, "opening a menu changes the world; do it in a step");
    }
    const int index = name ? vg3_menu_index(game->host->rows, name) : -1;
    if (name && index < 0) {
        return -1;
    }
    return store(game, (struct open_menu){vg3_menu_at(game->host->rows, index), player, 0});
}

const char *VG3_menu_of(const struct vg3_game *game, int player)
{
    const struct vg3_menu *menu = check_player(game, player) ? menu_of(game, player).menu : NULL;
    return menu ? menu->name : NULL;
}
