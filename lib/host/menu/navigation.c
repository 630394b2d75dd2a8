#include "host/menu/navigation.h"

#include "host/base/allocate.h"
#include "host/base/host.h"
#include "host/menu/host_menus.h"
#include "host/menu/message.h"
#include "host/menu/navigation_state.h"
#include "host/menu/settings.h"

struct navigation *vg3_navigation_new(struct vg3_game *game, const struct vg3_config *config)
{
    struct navigation *navigation = allocate_zeroed(sizeof *navigation);
    if (navigation) {
        *navigation = (struct navigation){.game = game, .config = config};
    }
    return navigation;
}

void vg3_navigation_free(struct navigation *navigation)
{
    if (navigation) {
        free(navigation->drawn.items);
        free(navigation);
    }
}

void vg3_navigation_watch_only(struct navigation *navigation)
{
    navigation->watches_only = true;
}

void vg3_navigation_set_paused(struct navigation *navigation, bool paused)
{
    const bool is_title = vg3_world_shows_title(navigation->game);
    start_stack(&navigation->paused,
                paused && !is_title ? vg3_menu_find(navigation->game->host->rows, "pause") : NULL);
}

bool vg3_navigation_is_paused(const struct navigation *navigation)
{
    return navigation->paused.depth > 0;
}

bool vg3_navigation_is_shown(const struct navigation *navigation)
{
    return vg3_navigation_is_paused(navigation) || vg3_world_menu_shown(navigation->game).menu;
}

bool vg3_navigation_has_quit(const struct navigation *navigation)
{
    return navigation->has_quit;
}

static struct stack *top_stack(struct navigation *navigation)
{
    vg3_navigation_follow_world(navigation);
    return vg3_navigation_is_paused(navigation) ? &navigation->paused : &navigation->in_world;
}

bool vg3_navigation_is_on_top(struct navigation *navigation, const struct vg3_menu *menu)
{
    const struct stack *stack = top_stack(navigation);
    return stack->depth > 0 && stack->places[stack->depth - 1].menu == menu;
}

void vg3_navigation_show(struct navigation *navigation, const struct vg3_menu *menu, int row)
{
    if (!vg3_navigation_is_on_top(navigation, menu)) {
        start_stack(&navigation->paused, menu);
    }
    struct stack *stack = top_stack(navigation);
    if (row >= 0) {
        stack->places[stack->depth - 1] = (struct place){menu, row, {.follows = true}};
    }
}

void vg3_navigation_hide(struct navigation *navigation, const struct vg3_menu *menu)
{
    if (!vg3_navigation_is_on_top(navigation, menu)) {
        return;
    }
    navigation->paused.depth = 0;
    /* The world's menu may have other rows now, so the link's row could be anything. */
    if (navigation->in_world.depth > 1) {
        navigation->in_world.depth = 1;
        navigation->selection = pack_message(
            MESSAGE_SELECT, (int)(navigation->followed.menu - navigation->config->menus), 0);
    }
}

void vg3_navigation_take_messages(struct navigation *navigation, struct vg3_input *input)
{
    memset(input->menu, 0, sizeof input->menu);
    if (!navigation->config->menus && !navigation->config->settings) {
        return;
    }
    vg3_navigation_follow_world(navigation);
    navigation->steps_followed = MIN(navigation->steps_followed + 1, STEPS_BEFORE_CONFIRM);
    navigation->typewriter.steps++;
    /* Settings go first, as a choice such as "New game" may read them. */
    input->menu[0] = vg3_settings_next_message(navigation->game->host->settings);
    if (!input->menu[0]) {
        uint32_t *message = navigation->selection ? &navigation->selection : &navigation->choice;
        /* Online, player 0's share goes to this machine's seat. */
        input->menu[navigation->game->host->is_online ? 0 : navigation->sender] = *message;
        /* The choice may bring the next page. */
        navigation->typewriter.is_skipped &= message != &navigation->choice || !*message;
        *message = 0;
    }
}
