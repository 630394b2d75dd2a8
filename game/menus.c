/* The menus, and the saves behind "Continue". */
#include "sunnyboy.h"

#include <ctype.h>
#include <string.h>

/* A game of two, or an online one, has its own slot, so that it does not replace the progress of
 * one. */
static const char *const slots[] = {"one player", "two players"};

void save_progress(struct vg3_game *game)
{
    VG3_slot_save(game, slots[VG3_var(game->ofstruct, "players") > 1]);
}

static void go_to_title(struct vg3_game *game)
{
    VG3_game_goto(game, "levels/title.level");
}

/* "Save and leave" leaves only once the save is written. Its variable is in that save too. */
static void slot_done(void *vgame, const struct vg3_event *event, void *context)
{
    (void)context;
    struct vg3_game *game = vgame;
    if (event->value != 0) {
        VG3_menu_open(game, VGAG3_ANY_PLAYER,
                      event->kind == VGAG3_EVENT_SAVED ? "not saved" : "not loaded");
    } else if (event->kind == VGAG3_EVENT_SAVED && VG3_var(game->ofstruct, "leaving")) {
        go_to_title(game);
    }
    VG3_var_set(game->ofstruct, "leaving", 0);
}

static void offer_new_game(struct vg3_game *game, const char *label, int players)
{
    if (VG3_menu_item(game, "%s", label)) {
        VG3_var_set(game->ofstruct, "players", players);
        VG3_var_set(game->ofstruct, "lives", 0); /* so the director starts anew */
        VG3_game_goto(game, "levels/1-dusk.level");
    }
}

static void offer_slot(struct vg3_game *game, const char *label, const char *name)
{
    const struct vg3_slot *slot = VG3_slot(game, name);
    if (!slot) {
        return;
    }
    const char *file = strrchr(slot->level, '/');
    if (file && isdigit((unsigned char)file[1])
            ? VG3_menu_item(game, "%s (level %c)", label, file[1])
            : VG3_menu_item(game, "%s", label)) {
        VG3_slot_load(game, name);
    }
}

static void title(struct vg3_game *game, int player)
{
    (void)player;
    if (is_online(game)) {
        offer_slot(game, "Continue together", slots[1]);
        offer_new_game(game, "Start", 2);
    } else {
        offer_slot(game, "Continue", slots[0]);
        offer_slot(game, "Continue together", slots[1]);
        offer_new_game(game, "One player", 1);
        offer_new_game(game, "Two players", 2);
    }
    VG3_menu_link(game, "Online", "online");
    VG3_menu_link(game, "Options", "options");
    VG3_menu_link(game, "Quit", "quit");
}

static void paused(struct vg3_game *game, int player)
{
    (void)player;
    VG3_menu_link(game, "Resume", "back");
    VG3_menu_link(game, "Options", "options");
    if (is_online(game)) {
        VG3_menu_link(game, "Online", "online");
    }
    if (VG3_menu_item(game, "Save and leave")) {
        VG3_var_set(game->ofstruct, "leaving", 1);
        save_progress(game);
    }
    if (VG3_menu_item(game, "Leave without saving")) {
        go_to_title(game);
    }
    VG3_menu_link(game, "Quit", "quit");
}

static void victory(struct vg3_game *game, int player)
{
    (void)player;
    if (VG3_menu_item(game, "Back to the title")) {
        go_to_title(game);
    }
}

static void game_over(struct vg3_game *game, int player)
{
    if (VG3_menu_item(game, "Try this level again")) {
        VG3_game_goto(game, NULL);
    }
    victory(game, player);
}

static void not_saved(struct vg3_game *game, int player)
{
    (void)player;
    VG3_menu_text(game, "The disk may be full or read-only.");
    VG3_menu_item(game, "Play on");
}

static void not_loaded(struct vg3_game *game, int player)
{
    (void)player;
    VG3_menu_text(game, "The save is damaged, or from a newer game.");
    VG3_menu_item(game, "Back");
}

static void list_bindings(struct vg3_game *game, int player)
{
    static const struct {
        const char *label, *action;
    } rows[] = {{"Fly left", "left"},
                {"Fly right", "right"},
                {"Fly up", "up"},
                {"Fly down", "down"},
                {"Shoot", "fire"},
                {"Flare", "flare"},
                {"Shoot left", "aim left"},
                {"Shoot right", "aim right"},
                {"Shoot up", "aim up"},
                {"Shoot down", "aim down"},
                {"Shoot at the pointer", "click"}};
    for (size_t i = 0; i < VGAG3_COUNT(rows); i++) {
        VG3_menu_binding(game, rows[i].label, player, rows[i].action);
    }
    VG3_menu_link(game, "Back", "back");
}

static void first_controls(struct vg3_game *game, int player)
{
    (void)player;
    list_bindings(game, 0);
}

static void second_controls(struct vg3_game *game, int player)
{
    (void)player;
    list_bindings(game, 1);
}

static void controls(struct vg3_game *game, int player)
{
    (void)player;
    VG3_menu_link(game, "Player 1", "controls 1");
    VG3_menu_link(game, "Player 2", "controls 2");
    VG3_menu_link(game, "Reset all", "reset-controls");
    VG3_menu_link(game, "Back", "back");
}

/* Draws the rows with no panel, and a star on each side of the selected one. */
static void draw_bare(struct vg3_game *game, struct vg3_menu_page *page)
{
    for (int i = 0; i < page->count; i++) {
        const struct vg3_menu_row *row = &page->rows[i];
        const bool selected = i == page->selected;
        if (row->rect.h == 0) {
            continue;
        }
        draw_centred_text(game, row->rect.y + 1, 1, selected ? YELLOW : WHITE, row->label);
        const int reach = VG3_measure_text(game, NULL, "%s", row->label).width / 2 + 12;
        for (int side = -1; selected && side <= 1; side += 2) {
            VG3_draw_sprite(game, (struct vg3_rect){MIDDLE + side * reach, row->rect.y, 0, 10},
                            &(struct vg3_sprite){"star", 13, 13, .frames = 4});
        }
    }
}

#define STYLE .text = {.color = GREY, .shadow = INK}, .move_sound = "bounce", .choose_sound = "star"

const struct vg3_menu_style sunnyboy_menu_style = {STYLE, .selected = YELLOW, .panel = 0x241a52,
                                                   .shade = 0x901a1030};
static const struct vg3_menu_style title_style = {STYLE, .area = {150, 122, 180, 104},
                                                  .f_draw = draw_bare};
static const struct vg3_menu_style victory_style = {STYLE, .area = {150, 230, 180, 28},
                                                    .f_draw = draw_bare};

/* A recording knows a menu by its position, so add new ones at the end. */
const struct vg3_menu sunnyboy_menus[] = {
    {"title", title, .style = &title_style, .stays_open = 1, .keeps_running = 1},
    {"pause", paused, .title = "Pause"},
    {"game over", game_over, .title = "Game over", .stays_open = 1, .keeps_running = 1},
    {"victory", victory, .style = &victory_style, .stays_open = 1, .keeps_running = 1},
    {"not saved", not_saved, .title = "Not saved", .can_cancel = 1},
    {"not loaded", not_loaded, .title = "Not loaded", .can_cancel = 1},
    {"controls", controls, .title = "Controls"},
    {"controls 1", first_controls, .title = "Player 1"},
    {"controls 2", second_controls, .title = "Player 2"},
    {0},
};

static const struct vg3_subscription subscriptions[] = {
    {.kind = VGAG3_EVENT_SAVED, .f_event = slot_done},
    {.kind = VGAG3_EVENT_LOADED, .f_event = slot_done},
};

VGAG3_PLUGIN(menus, VGAG3_SUBSCRIPTIONS(subscriptions))
