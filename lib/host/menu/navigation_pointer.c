/* What the mouse does to the menu on top, by where its rows were last drawn. */
#include "host/menu/navigation.h"

#include "host/base/host.h"
#include "host/menu/navigation_commands.h"
#include "host/menu/settings.h"

#include <SDL.h>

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
    vg3_navigation_put_setting(navigation, top,
                               part >= range ? setting->max
                                             : setting->min + (int)SDL_clamp(rounded, 0, range));
}

bool vg3_navigation_point(struct navigation *navigation, struct vg3_point point,
                          enum menu_pointing pointing)
{
    struct top top = vg3_navigation_top(navigation);
    if (!vg3_navigation_take_control(navigation, &top, VGAG3_ANY_PLAYER)) {
        return false;
    }
    if (pointing == POINTER_PRESSES && top.untyped > 0) {
        vg3_navigation_confirm(navigation, &top);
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
        return vg3_navigation_go_back(navigation, &top);
    }
    if (pointing == POINTER_MOVES || (pointing == POINTER_PRESSES && row >= 0)) {
        vg3_navigation_select(navigation, &top, row);
    }
    if (pointing == POINTER_PRESSES) {
        /* A press on a slider's label only selects it. */
        navigation->is_dragging = row >= 0 && top.list.rows[row].kind == VGAG3_ROW_SLIDER &&
                                  point.x >= drawn[row].bar.x - drawn[row].bar.h;
        if (row >= 0) {
            vg3_navigation_confirm(navigation, &top);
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
    const struct top top = vg3_navigation_top(navigation);
    if (top.place) {
        struct scroll *scroll = &top.place->scroll;
        scroll->first = (int)SDL_clamp((int64_t)scroll->first + rows, 0, top.list.count);
    }
    return top.place && top.selected >= 0;
}
