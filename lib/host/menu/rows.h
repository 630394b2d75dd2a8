/* The config's menus, and calling a menu's `f_rows`: to list its rows, or to carry out a choice. */
#ifndef VG3_HOST_ROWS_H
#define VG3_HOST_ROWS_H

#include <stdbool.h>
#include <vg3obj-host.h>

/* What a row does when it is chosen. */
struct row_target {
    enum {
        TARGET_NONE,
        TARGET_ITEM,
        TARGET_LINK,
        TARGET_SETTING,
        TARGET_BINDING,
        TARGET_LOCAL
    } kind;
    int number; /* of the item among the items, of the setting, of the player or of a local row */
    const char *name; /* of the linked menu, or of the action */
};

/* It lasts until the next menu is listed. */
struct listing {
    struct vg3_menu_row *rows;
    const struct row_target *targets;
    int count;
};

struct rows;

/* `config` must last as long as the result does. */
struct rows *vg3_rows_new(struct vg3_game *game, const struct vg3_config *config);
void vg3_rows_free(struct rows *rows);

/* Returns one of the config's menus, or NULL if there is none with that index. */
const struct vg3_menu *vg3_menu_at(const struct rows *rows, int index);

/* Returns the index of one of the config's menus, or -1 and sets the error. */
int vg3_menu_index(const struct rows *rows, const char *name);

const struct vg3_menu_style *vg3_menu_style(const struct rows *rows, const struct vg3_menu *menu);

/* Returns the text in the player's language. */
const char *vg3_menu_translate(const struct rows *rows, const struct vg3_menu *menu,
                               const char *text);

/* A row that is wrong, or for which there is no memory, is reported and left out. */
struct listing vg3_rows_list(struct rows *rows, const struct vg3_menu *menu, int player);

/* Return whether an `f_rows` is running: to list its rows, and for either reason. */
bool vg3_rows_are_listing(const struct rows *rows);
bool vg3_rows_are_busy(const struct rows *rows);

/* Call it in a step. Returns false if the menu has no such item. */
bool vg3_rows_choose(struct rows *rows, const struct vg3_menu *menu, int player, int item);

/* In a local menu's `f_rows`: adds a row, with a value unless that is NULL. */
void vg3_rows_add_local(struct vg3_game *game, const char *label, const char *value, int number);

/* Has rows of bindings show the controls of that device. */
void vg3_rows_show_device(struct rows *rows, enum vg3_device device);

/* Prints the last error as a warning, once. */
void vg3_rows_report(struct rows *rows);

#endif
