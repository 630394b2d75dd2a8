/* The players' build of sunnyboy, which prints what each frame shows. With $PADS, two virtual
 * gamepads play it from the title to "Quit". */
#define VGAG3_SHIPPED
#include "../../game/sunnyboy.h"

#include <SDL.h>
#include <fnmatch.h>
#include <stdio.h>

enum { NONE = -1, TAP_FRAMES = 12 };

/* A pad taps a button or holds an axis, until a frame's line matches. */
static const struct move {
    int pad, button, axis, value;
    const char *until;
} moves[] = {
    {1, SDL_CONTROLLER_BUTTON_DPAD_DOWN, NONE, 0, "*row=Two players *"},
    {1, SDL_CONTROLLER_BUTTON_A, NONE, 0, "*level=levels/1-* 1=51,131 2=51,149 *"},
    {1, NONE, SDL_CONTROLLER_AXIS_LEFTY, 16000, "* 1=51,131 2=51,1[6-9]? shots=0 *"},
    {0, NONE, SDL_CONTROLLER_AXIS_RIGHTY, -32000, "* 1=51,131 * shots=[2-9] *"},
    {0, SDL_CONTROLLER_BUTTON_START, NONE, 0, "*menu=pause *"},
    {0, SDL_CONTROLLER_BUTTON_DPAD_UP, NONE, 0, "*row=Quit *"},
    {0, SDL_CONTROLLER_BUTTON_A, NONE, 0, "the end"},
};

static void use_pads(const char *line)
{
    static SDL_Joystick *pads[2];
    static size_t next;
    static int clock;
    for (int i = 0; i < 2 && !pads[1]; i++) {
        pads[i] = SDL_JoystickOpen(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                                             SDL_CONTROLLER_AXIS_TRIGGERLEFT,
                                                             SDL_CONTROLLER_BUTTON_MAX, 0));
    }
    const struct move *move = &moves[next];
    const bool is_done = fnmatch(move->until, line, 0) == 0;
    if (move->button != NONE) {
        SDL_JoystickSetVirtualButton(pads[move->pad], move->button,
                                     !is_done && ++clock % TAP_FRAMES == 0);
    } else {
        SDL_JoystickSetVirtualAxis(pads[move->pad], move->axis,
                                   (Sint16)(is_done ? 0 : move->value));
    }
    next += is_done;
}

static char menu[64], row[64];

/* Takes the place of drawing a menu, whose rows stay where they are. */
static void note_page(struct vg3_game *game, struct vg3_menu_page *page)
{
    (void)game;
    snprintf(menu, sizeof menu, "%s", page->name);
    snprintf(row, sizeof row, "%s", page->selected < 0 ? "" : page->rows[page->selected].label);
}

static void print_frame(struct vg3_game *game)
{
    struct vg3_rect heroes[2] = {{0}};
    unsigned int id = 0;
    if (VG3_query_all(game->ofstruct, &(struct vg3_filter){.oid = "director"}, &id, 1) > 0) {
        const struct director *director = VG3_ofunc_objlist_find_id(game->ofstruct, id)->ostruct;
        for (int i = 0; i < 2; i++) {
            heroes[i] = VG3_rect_of(VG3_ofunc_objlist_find_id(game->ofstruct, director->heroes[i]));
        }
    }
    char line[256];
    snprintf(line, sizeof line, "menu=%s row=%s level=%s 1=%d,%d 2=%d,%d shots=%d .", menu, row,
             VG3_game_level(game), heroes[0].x, heroes[0].y, heroes[1].x, heroes[1].y,
             VG3_query_all(game->ofstruct, &(struct vg3_filter){.oid = "shot"}, NULL, 0));
    *menu = *row = '\0';
    puts(line);
    fflush(stdout);
    if (getenv("PADS")) {
        use_pads(line);
    }
}

int main(int argc, char **argv)
{
    static const struct vg3_menu_style watching = {.f_draw = note_page};
    static struct vg3_menu menus[VGAG3_MAX_MENUS];
    static struct vg3_menu_style styles[VGAG3_MAX_MENUS];
    struct vg3_config config = sunnyboy_config();
    for (int i = 0; config.menus[i].name; i++) {
        menus[i] = config.menus[i];
        styles[i] = menus[i].style ? *menus[i].style : watching;
        styles[i].f_draw = note_page;
        menus[i].style = &styles[i];
    }
    config.menus = menus;
    config.menu_style = &watching;
    config.f_hud = print_frame;
    return VG3_game_main(&config, argc, argv);
}
