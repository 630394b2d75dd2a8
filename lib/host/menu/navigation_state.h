/* The open menus and the one on top, which all parts of navigation.h work on. */
#ifndef VG3_HOST_NAVIGATION_STATE_H
#define VG3_HOST_NAVIGATION_STATE_H

#include "common/array.h"
#include "host/menu/layout.h"
#include "host/menu/typewriter.h"
#include "host/menu/world_menus.h"

enum { MAX_DEPTH = 16 };

/* A player who is firing when the world opens a menu must not choose by accident. */
enum { STEPS_BEFORE_CONFIRM = 15 };

struct place {
    const struct vg3_menu *menu;
    int row; /* if that cannot be selected, the nearest one that can is meant */
    struct scroll scroll;
};

/* A menu and the submenus that were entered from it. */
struct stack {
    struct place places[MAX_DEPTH];
    int depth;
};

/* Where a row was last drawn. */
struct drawn_row {
    struct vg3_rect rect, bar;
};

struct navigation {
    struct vg3_game *game;
    const struct vg3_config *config;
    struct stack paused, in_world;
    struct open_menu followed; /* the world's, which is at the bottom of `in_world` */
    int steps_followed;
    struct vg3_point opened_at; /* its player's pointer then */
    struct typewriter typewriter;
    bool watches_only, has_quit;
    bool is_dragging; /* the last press of the mouse was on a slider */

    /* Messages that wait for a step, or 0. */
    uint32_t selection, choice;
    int sender;

    const struct vg3_menu *drawn_menu;
    struct vg3_rect drawn_panel;
    ARRAY(struct drawn_row) drawn;
};

/* The menu on top, with its rows as they are now. */
struct top {
    struct stack *stack;
    struct place *place; /* NULL: there is none */
    struct listing list;
    const struct vg3_menu_style *style;
    int player, selected;
    int untyped; /* the characters that its typewriter has yet to show */
};

/* Returns the first row from `row` on, in a direction, that can be selected, or -1. */
static inline int selectable_from(const struct listing *list, int row, int direction)
{
    for (; row >= 0 && row < list->count; row += direction) {
        if (list->targets[row].kind != TARGET_NONE) {
            return row;
        }
    }
    return -1;
}

static inline bool is_in_world(const struct navigation *navigation, const struct top *top)
{
    return top->stack == &navigation->in_world;
}

static inline void start_stack(struct stack *stack, const struct vg3_menu *menu)
{
    stack->places[0] = (struct place){.menu = menu};
    stack->depth = menu != NULL;
}

/* A step, a load or a rewind may have changed what is open and selected in the world. */
void vg3_navigation_follow_world(struct navigation *navigation);

struct top vg3_navigation_top(struct navigation *navigation);

#endif
