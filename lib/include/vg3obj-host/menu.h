/* Menus and dialogues, for keyboard, gamepad and mouse.
 *
 * A menu is a function that names its rows. The host calls it to show them, and then it must change
 * nothing. When an item is chosen, the host calls it once more inside a step, where VG3_menu_item
 * returns 1 for that item. So a choice may change the world, and it replays. */
#ifndef VG3OBJ_HOST_MENU_H
#define VG3OBJ_HOST_MENU_H

#include "text.h"

VGAG3_BEGIN_API

struct vg3_game;

enum { VGAG3_MAX_MENUS = 250, VGAG3_MAX_MENU_ROWS = 4096 };

enum vg3_row_kind { VGAG3_ROW_TEXT, VGAG3_ROW_ITEM, VGAG3_ROW_SLIDER, VGAG3_ROW_VALUE };

/* A row, as it is about to be drawn. */
struct vg3_menu_row {
    enum vg3_row_kind kind;
    const char *label;
    const char *value;    /* of a setting or a binding, such as "On"; else "" */
    int part, whole;      /* how full a slider is */
    struct vg3_rect rect; /* on the screen; all 0 while it is scrolled out */
    struct vg3_rect bar;  /* of a slider */
    VGAG3_RESERVED(4);
};

/* A menu, as it is about to be drawn. */
struct vg3_menu_page {
    const char *name, *title;
    int player;
    struct vg3_menu_row *rows;
    int count;
    int selected;         /* a row, or -1 if there is only text */
    struct vg3_rect rect; /* of the panel */
    int untyped; /* the characters at the end of its text rows that a typewriter has yet to show */
    VGAG3_RESERVED(3);
};

/* How menus look and sound. */
struct vg3_menu_style {
    /* The font, size and colour of rows. With a `typewriter` of N, the text rows of a menu that
     * VG3_menu_open has opened appear a character each N steps, and then its other rows. */
    struct vg3_text text;
    uint32_t selected; /* the colour of the selected row and the title; 0: yellow */
    uint32_t panel;    /* 0: dark blue */
    uint32_t shade;    /* over the rest of the screen; 0: none, or half black in a pause */
    /* The panel; all 0: centred. A `w` or `h` of 0 is as large as needed, and it then moves as far
     * as it must to lie on the screen. */
    struct vg3_rect area;
    const char *move_sound, *choose_sound;

    /* Draws in place of the host, in screen coordinates. It may move the rows' `rect` and `bar`,
     * and the mouse then finds them there. */
    void (*f_draw)(struct vg3_game *game, struct vg3_menu_page *page);
    /* Returns a title, a label or a value in the player's language. The host's own pass too. */
    const char *(*f_translate)(struct vg3_game *game, const char *text);
    /* Not 0: `area` counts from where the player's pointer was when the menu opened, and a click
     * beside the panel cancels. */
    int at_pointer;
    VGAG3_RESERVED(5);
};

/* An entry of the config's `menus`. The host has "pause", "options" and "controls", unless the game
 * has its own of that name. */
struct vg3_menu {
    const char *name;
    /* Names the rows. Which items there are must depend only on the world and the slots. `player`
     * is the one who chooses. */
    void (*f_rows)(struct vg3_game *game, int player);
    const char *title;                  /* NULL: none */
    const struct vg3_menu_style *style; /* NULL: the config's `menu_style` */

    /* The rest is for VG3_menu_open. */
    int stays_open;    /* not 0: a choice does not close it */
    int can_cancel;    /* not 0: Esc and a gamepad's B close it */
    int keeps_running; /* not 0: the world goes on behind it */
    /* Runs in each step while it is shown. It may read the input and change the world. */
    void (*f_step)(struct vg3_game *game, int player);
    VGAG3_RESERVED(6);
};

/* Opens a menu for a player or for VGAG3_ANY_PLAYER, in place of the one that was open for them;
 * NULL closes that. From the next step on, the world stands still. Several players' menus are shown
 * one after the other. What is open is part of the world, and ends with the level. */
int VG3_menu_open(struct vg3_game *game, int player, const char *name);

/* Returns the name of the menu that VG3_menu_open has opened for a player or for VGAG3_ANY_PLAYER,
 * or NULL. */
const char *VG3_menu_of(const struct vg3_game *game, int player);

/* In `f_rows`: adds an item, with a label as printf makes it. Returns 1 in the step in which it is
 * chosen, else 0. The menu has then closed, unless it `stays_open`. */
VGAG3_PRINTF(2, 3)
int VG3_menu_item(struct vg3_game *game, const char *format, ...);

/* In `f_rows`: adds text that cannot be chosen, and is wrapped to the menu's width. */
VGAG3_PRINTF(2, 3)
void VG3_menu_text(struct vg3_game *game, const char *format, ...);

/* In `f_rows`: adds a row that leads to a submenu, such as "options". The name "back" leaves this
 * menu as Esc does, "quit" ends the game, and "reset-controls" restores the config's bindings. */
void VG3_menu_link(struct vg3_game *game, const char *label, const char *name);

/* In `f_rows`: adds a toggle, a slider or a list of choices, whichever suits the setting. */
void VG3_menu_setting(struct vg3_game *game, const char *label, const char *setting);

/* In `f_rows`: adds a row that shows what is bound to a player's action, and asks for a new key or
 * button when it is chosen. */
void VG3_menu_binding(struct vg3_game *game, const char *label, int player, const char *action);

/* For tests and scripts: chooses the first item or link of the shown menu whose label starts with
 * `label`. An item takes effect in the next step. ENOENT if there is none. */
int VG3_script_choose(struct vg3_game *game, const char *label);

VGAG3_END_API

#endif
