#include "host/menu/navigation.h"

#include "host/base/host.h"
#include "host/menu/navigation_state.h"

#include <SDL.h>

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
    const struct top top = vg3_navigation_top(navigation);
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
