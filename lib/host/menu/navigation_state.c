#include "host/menu/navigation_state.h"

#include "host/base/host.h"

void vg3_navigation_follow_world(struct navigation *navigation)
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

struct top vg3_navigation_top(struct navigation *navigation)
{
    vg3_navigation_follow_world(navigation);
    const bool is_paused = navigation->paused.depth > 0;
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
