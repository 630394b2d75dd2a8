#include "host/menu/host_menus.h"

#include "host/base/host.h"
#include "host/menu/settings.h"

#include <SDL.h>

static void pause_rows(struct vg3_game *game, int player)
{
    (void)player;
    VG3_menu_link(game, "Resume", "back");
    VG3_menu_link(game, "Options", "options");
    if (game->host->is_online) {
        VG3_menu_link(game, "Online", "online");
    }
    VG3_menu_link(game, "Quit", "quit");
}

static void options_rows(struct vg3_game *game, int player)
{
    (void)player;
    const struct vg3_setting *setting;
    for (int i = 0; (setting = vg3_settings_at(game->host->settings, i)); i++) {
        if (setting->label) {
            VG3_menu_setting(game, setting->label, setting->name);
        }
    }
    VG3_menu_link(game, "Controls", "controls");
    VG3_menu_link(game, "Back", "back");
}

static bool has_keys(const struct vg3_game *game, int player)
{
    const struct vg3_action *action = VG3_actions(game);
    while (action->name && !action->keys[player]) {
        action++;
    }
    return action->name != NULL;
}

/* It lists the first player, those who share the keyboard, and the one whose gamepad steers it. */
static void controls_rows(struct vg3_game *game, int player)
{
    static const char *const headings[VGAG3_PLAYERS] = {"Player 1", "Player 2", "Player 3",
                                                        "Player 4"};
    bool is_listed[VGAG3_PLAYERS] = {true};
    bool has_several = false;
    for (int i = 1; i < VGAG3_PLAYERS; i++) {
        is_listed[i] = !game->host->is_online && (i == player || has_keys(game, i));
        has_several = has_several || is_listed[i];
    }
    for (int i = 0; i < VGAG3_PLAYERS; i++) {
        if (is_listed[i] && has_several) {
            VG3_menu_text(game, "%s", headings[i]);
        }
        for (const struct vg3_action *action = VG3_actions(game); is_listed[i] && action->name;
             action++) {
            char label[VGAG3_OID_SIZE];
            SDL_utf8strlcpy(label, action->name, sizeof label);
            *label = (char)(*label >= 'a' && *label <= 'z' ? *label - 'a' + 'A' : *label);
            VG3_menu_binding(game, label, i, action->name);
        }
    }
    VG3_menu_link(game, "Reset", "reset-controls");
    VG3_menu_link(game, "Back", "back");
}

const struct vg3_menu *vg3_menu_find(const struct rows *rows, const char *name)
{
    static const struct vg3_menu host_menus[] = {
        {"pause", pause_rows, .title = "Paused"},
        {"options", options_rows, .title = "Options"},
        {"controls", controls_rows, .title = "Controls"},
    };
    const struct vg3_menu *menu = vg3_menu_at(rows, vg3_menu_index(rows, name));
    for (size_t i = 0; !menu && i < VGAG3_COUNT(host_menus); i++) {
        menu = strcmp(host_menus[i].name, name) == 0 ? &host_menus[i] : NULL;
    }
    return menu;
}
