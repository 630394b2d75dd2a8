#include "host/menu/rows.h"

#include "common/array.h"
#include "host/assets/assets.h"
#include "host/base/allocate.h"
#include "host/base/arena.h"
#include "host/base/host.h"
#include "host/input/arguments.h"
#include "host/menu/settings.h"

#include <stdarg.h>
#include <stdio.h>

enum { CONTROLS_SHOWN = 3 };

struct rows {
    struct vg3_game *game;
    const struct vg3_config *config;
    int menu_count;
    enum vg3_device device; /* whose bindings are shown */

    /* While an `f_rows` runs: */
    enum { IDLE, LISTING, CHOOSING } mode;
    const struct vg3_menu *menu;
    int items;  /* so far */
    int chosen; /* the item for which VG3_menu_item returns 1 */

    ARRAY(struct vg3_menu_row) shown;
    ARRAY(struct row_target) targets;
    struct arena texts;
};

static int count_menus(struct rows *rows)
{
    const struct vg3_menu *menu = rows->config->menus;
    for (; menu && menu->name; menu++, rows->menu_count++) {
        if (rows->menu_count == VGAG3_MAX_MENUS) {
            return FAIL(EINVAL, "a game has at most %d menus, and then a NULL name",
                        VGAG3_MAX_MENUS);
        }
        for (const struct vg3_menu *earlier = rows->config->menus; earlier < menu; earlier++) {
            if (strcmp(earlier->name, menu->name) == 0) {
                return FAIL(EEXIST, "menu \"%s\" is there twice; rename one", menu->name);
            }
        }
    }
    return 0;
}

struct rows *vg3_rows_new(struct vg3_game *game, const struct vg3_config *config)
{
    struct rows *rows = allocate_zeroed(sizeof *rows);
    if (!rows) {
        return NULL;
    }
    *rows = (struct rows){.game = game, .config = config, .device = VGAG3_KEYS};
    if (count_menus(rows) < 0) {
        free(rows);
        return NULL;
    }
    return rows;
}

void vg3_rows_free(struct rows *rows)
{
    if (rows) {
        free(rows->shown.items);
        free(rows->targets.items);
        vg3_arena_free(&rows->texts);
        free(rows);
    }
}

const struct vg3_menu *vg3_menu_at(const struct rows *rows, int index)
{
    return index >= 0 && index < rows->menu_count ? &rows->config->menus[index] : NULL;
}

int vg3_menu_index(const struct rows *rows, const char *name)
{
    for (int i = 0; i < rows->menu_count; i++) {
        if (strcmp(rows->config->menus[i].name, name) == 0) {
            return i;
        }
    }
    return FAIL(ENOENT, "there is no menu \"%s\"; add it to the config's menus", name);
}

const struct vg3_menu_style *vg3_menu_style(const struct rows *rows, const struct vg3_menu *menu)
{
    static const struct vg3_menu_style plain = {0};
    return menu->style ? menu->style : rows->config->menu_style ? rows->config->menu_style : &plain;
}

const char *vg3_menu_translate(const struct rows *rows, const struct vg3_menu *menu,
                               const char *text)
{
    const struct vg3_menu_style *style = vg3_menu_style(rows, menu);
    const char *translated =
        style->f_translate && text && *text ? style->f_translate(rows->game, text) : NULL;
    return translated ? translated : text;
}

void vg3_rows_report(struct rows *rows)
{
    vg3_assets_warn(rows->game->host->assets, vg3_save_error().text);
}

void vg3_rows_show_device(struct rows *rows, enum vg3_device device)
{
    rows->device = device;
}

static void call_menu(struct rows *rows, const struct vg3_menu *menu, int player)
{
    rows->menu = menu;
    rows->items = 0;
    if (menu->f_rows) {
        menu->f_rows(rows->game, player);
    }
    rows->mode = IDLE;
}

struct listing vg3_rows_list(struct rows *rows, const struct vg3_menu *menu, int player)
{
    rows->shown.count = rows->targets.count = 0;
    vg3_arena_free(&rows->texts);
    rows->mode = LISTING;
    call_menu(rows, menu, player);
    return (struct listing){rows->shown.items, rows->targets.items, (int)rows->shown.count};
}

bool vg3_rows_are_listing(const struct rows *rows)
{
    return rows->mode == LISTING;
}

bool vg3_rows_are_busy(const struct rows *rows)
{
    return rows->mode != IDLE;
}

bool vg3_rows_choose(struct rows *rows, const struct vg3_menu *menu, int player, int item)
{
    /* A label may depend on a local setting, such as the language. */
    struct settings *settings = rows->game->host->settings;
    const enum local_access access = vg3_settings_lock(settings, LOCAL_INITIAL);
    rows->mode = CHOOSING;
    rows->chosen = item;
    call_menu(rows, menu, player);
    vg3_settings_lock(settings, access);
    return item < rows->items;
}

/* Returns NULL outside an `f_rows`. */
static struct rows *rows_of(const struct vg3_game *game)
{
    if (!check_game(game)) {
        return NULL;
    }
    return game->host->rows->mode != IDLE
               ? game->host->rows
               : FAIL_NULL(EINVAL, "a row can only be added by a menu's `f_rows`");
}

/* The same, but NULL also while an item is being chosen. */
static struct rows *listing_rows_of(const struct vg3_game *game)
{
    struct rows *rows = rows_of(game);
    return rows && rows->mode == LISTING ? rows : NULL;
}

static const char *keep(struct rows *rows, const char *text)
{
    return text ? vg3_arena_copy(&rows->texts, text, strlen(text)) : "";
}

static void add_row(struct rows *rows, struct vg3_menu_row row, struct row_target target)
{
    if (rows->shown.count == VGAG3_MAX_MENU_ROWS) {
        vg3_host_error(ERANGE, "menu \"%s\" has more than %d rows", rows->menu->name,
                       VGAG3_MAX_MENU_ROWS);
    } else if ((row.label = keep(rows, vg3_menu_translate(rows, rows->menu, row.label))) &&
               (row.value = keep(rows, vg3_menu_translate(rows, rows->menu, row.value))) &&
               (target.name = keep(rows, target.name)) && ARRAY_ROOM(rows->shown) &&
               ARRAY_ROOM(rows->targets)) {
        ARRAY_PUSH(rows->shown, row);
        ARRAY_PUSH(rows->targets, target);
        return;
    }
    vg3_rows_report(rows);
}

__attribute__((format(printf, 3, 0))) static void
add_formatted(struct rows *rows, struct row_target target, const char *format, va_list arguments)
{
    char label[VGAG3_MAX_TEXT + 1];
    if (!format || vsnprintf(label, sizeof label, format, arguments) < 0) {
        *label = '\0';
    }
    const enum vg3_row_kind kind = target.kind == TARGET_NONE ? VGAG3_ROW_TEXT : VGAG3_ROW_ITEM;
    add_row(rows, (struct vg3_menu_row){kind, .label = label}, target);
}

int VG3_menu_item(struct vg3_game *game, const char *format, ...)
{
    struct rows *rows = rows_of(game);
    if (!rows) {
        return 0;
    }
    const int item = rows->items++;
    if (rows->mode == CHOOSING) {
        return item == rows->chosen;
    }
    va_list arguments;
    va_start(arguments, format);
    add_formatted(rows, (struct row_target){TARGET_ITEM, .number = item}, format, arguments);
    va_end(arguments);
    return 0;
}

void VG3_menu_text(struct vg3_game *game, const char *format, ...)
{
    struct rows *rows = listing_rows_of(game);
    if (rows) {
        va_list arguments;
        va_start(arguments, format);
        add_formatted(rows, (struct row_target){.kind = TARGET_NONE}, format, arguments);
        va_end(arguments);
    }
}

void VG3_menu_link(struct vg3_game *game, const char *label, const char *name)
{
    struct rows *rows = listing_rows_of(game);
    if (rows) {
        add_row(rows, (struct vg3_menu_row){VGAG3_ROW_ITEM, .label = label},
                (struct row_target){TARGET_LINK, .name = name});
    }
}

void vg3_rows_add_local(struct vg3_game *game, const char *label, const char *value, int number)
{
    add_row(game->host->rows,
            (struct vg3_menu_row){value ? VGAG3_ROW_VALUE : VGAG3_ROW_ITEM, label, .value = value},
            (struct row_target){TARGET_LOCAL, .number = number});
}

void VG3_menu_setting(struct vg3_game *game, const char *label, const char *setting)
{
    struct rows *rows = listing_rows_of(game);
    if (!rows) {
        return;
    }
    const struct settings *settings = game->host->settings;
    const int index = vg3_settings_find(settings, setting);
    if (index < 0) {
        vg3_rows_report(rows);
        return;
    }
    const struct vg3_setting *declared = vg3_settings_at(settings, index);
    const int value = vg3_settings_get(settings, index);
    char text[SETTING_TEXT_SIZE];
    vg3_setting_format(declared, value, text);
    add_row(rows,
            (struct vg3_menu_row){declared->choices ? VGAG3_ROW_VALUE : VGAG3_ROW_SLIDER, label,
                                  text, .part = value - declared->min,
                                  .whole = declared->max - declared->min},
            (struct row_target){TARGET_SETTING, .number = index});
}

void VG3_menu_binding(struct vg3_game *game, const char *label, int player, const char *action)
{
    struct rows *rows = listing_rows_of(game);
    if (!rows) {
        return;
    }
    if (find_action(game, player, action) < 0) {
        vg3_rows_report(rows);
        return;
    }
    char names[CONTROLS_SHOWN * (CONTROL_NAME_SIZE + 2)] = "";
    for (int i = 0; i < CONTROLS_SHOWN; i++) {
        const char *name = VG3_control_name(game, player, action, rows->device, i);
        SDL_strlcat(names, i > 0 && *name ? ", " : "", sizeof names);
        SDL_strlcat(names, name, sizeof names);
    }
    add_row(rows, (struct vg3_menu_row){VGAG3_ROW_VALUE, label, .value = *names ? names : "-"},
            (struct row_target){TARGET_BINDING, player, action});
}
