/* Prints in each step what examples/platformer.c shows. That file is compiled with
 * -DVG3_game_main=test_main. */
#include <stdio.h>
#include <vg3obj-host.h>

int test_main(const struct vg3_config *config, int argc, char **argv);

/* A menu is printed once it is this old, since a new one ignores Return. */
enum { MENU_READY = 20 };

static void watch(struct vg3_game *game)
{
    static const char *last_menu;
    static int age;
    const char *menu = VG3_menu_of(game, 0);
    menu = menu ? menu : VG3_menu_of(game, VGAG3_ANY_PLAYER);
    age = menu == last_menu ? age + 1 : 0;
    last_menu = menu;

    unsigned int id = 0;
    VG3_query_all(game->ofstruct, &(struct vg3_filter){.oid = "hero"}, &id, 1);
    const struct vg3_rect hero = VG3_rect_of(VG3_ofunc_objlist_find_id(game->ofstruct, id));
    printf("level=%s menu=%s x=%d y=%d sword=%d swinging=%d hearts=%d\n", VG3_game_level(game),
           !menu              ? ""
           : age < MENU_READY ? "new"
                              : menu,
           hero.x, hero.y, (int)VG3_var(game->ofstruct, "has.sword"),
           VG3_query_all(game->ofstruct, &(struct vg3_filter){.oid = "sword"}, NULL, 0),
           VG3_setting(game, "hearts"));
    fflush(stdout);
}

int test_main(const struct vg3_config *config, int argc, char **argv)
{
    struct vg3_config watched = *config;
    watched.f_script = watch;
    return VG3_game_main(&watched, argc, argv);
}
