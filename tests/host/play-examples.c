/* Takes the place of VG3_game_main in an example, and plays it from a script. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vg3obj-host.h>

#define EXPECT(condition) expect(condition, #condition, __LINE__)

static struct vg3_game *game;

static void expect(int holds, const char *text, int line)
{
    if (!holds) {
        fprintf(stderr, "line %d: expected %s\n", line, text);
        exit(EXIT_FAILURE);
    }
}

static int count(const char *oid)
{
    return VG3_query_all(game->ofstruct, &(struct vg3_filter){.oid = oid}, NULL, 0);
}

static void hold(const char *action, int down, int steps)
{
    EXPECT(VG3_script_hold(game, 0, action, down) == 0 && VG3_game_run(game, steps) == 0);
}

static void mouse(int x, int y, int down)
{
    VG3_script_point(game, (struct vg3_point){x, y});
    hold("click", down, 1);
}

static unsigned int at(const char *oid, int x, int y)
{
    struct vg3_hit top = {0};
    VG3_query_point(game->qdtr, (struct vg3_point){x, y}, &(struct vg3_filter){.oid = oid}, &top,
                    1);
    return top.id;
}

static void play_balls(void)
{
    VG3_ofunc_objlist_call_free(game->ofstruct, game, "ball");
    mouse(100, 100, 1);
    mouse(100, 100, 0);
    const unsigned int first = at("ball", 100, 100);
    EXPECT(count("ball") == 1 && first);

    mouse(100, 100, 1);
    mouse(500, 300, 1);
    mouse(500, 300, 0);
    EXPECT(count("ball") == 1 && at("ball", 500, 300) == first);

    EXPECT(VG3_spawn(game, game->ofstruct,
                     &(struct vg3_spawn){.oid = "ball", .rect = {480, 280, 40, 40}}) != NULL);
    mouse(500, 300, 1);
    mouse(500, 300, 0);
    EXPECT(count("ball") == 1 && VG3_ofunc_objlist_find_id(game->ofstruct, first));

    hold("fire", 1, 20);
    EXPECT(count("ball") == 10001);
    const struct vg3_rect room = {16, 16, VG3_view(game).w - 32, VG3_view(game).h - 32};
    EXPECT(VG3_query_rect(game->qdtr, room, NULL, NULL, 0) == 10001);
}

static void play_rocks(void)
{
    EXPECT(VG3_game_run(game, 100) == 0 && count("ship") == 3 && count("rock") == 4);
    struct vg3_hit nearest;
    VG3_query_nearest(game->qdtr, (struct vg3_point){320, 300}, &(struct vg3_filter){.oid = "ship"},
                      &nearest, 1);
    mouse(320, 300, 1);
    EXPECT(at("ship", 320, 300) == nearest.id);
    mouse(320, 300, 0);

    EXPECT(VG3_var(game->ofstruct, "score") == 0);
    hold("left", 1, 0);
    hold("fire", 1, 600);
    EXPECT(VG3_var(game->ofstruct, "score") >= 140);
    hold("fire", 0, 165);
    EXPECT(count("bullet") > 0);
    EXPECT(VG3_game_run(game, 16) == 0 && count("bullet") == 0);
}

/* Runs so many steps of the horde's world, and takes an orb at each level. Returns how many. */
static int survive(int steps)
{
    int levels = 0;
    for (; steps > 0; steps--) {
        EXPECT(VG3_game_run(game, 1) == 0);
        while (VG3_menu_of(game, 0) || VG3_menu_of(game, 1)) {
            EXPECT(VG3_script_choose(game, "One more orb") == 0 && VG3_game_run(game, 1) == 0);
            levels++;
        }
    }
    return levels;
}

/* The second player joins, walks at half speed and shoots to the left. */
static void play_second_hero(void)
{
    EXPECT(VG3_game_goto(game, "empty.level") == 0 && VG3_game_run(game, 1) == 0);
    EXPECT(count("hero") == 1 && VG3_view(game).w == 640);
    VG3_script_stick(game, 1, "left", "right", "up", "down", (struct vg3_point){0, 500});
    VG3_script_hold(game, 1, "aim left", 1);
    EXPECT(VG3_game_run(game, 26) == 0 && count("hero") == 2 && VG3_view(game).w < 320);
    const unsigned int second = at("hero", 398, 398 + 20);
    EXPECT(second && VG3_camera_of(game, 1).follow[0] == second);
    const struct vg3_filter bolts = {.oid = "bolt"};
    EXPECT(count("bolt") > 0);
    EXPECT(VG3_query_rect(game->qdtr, (struct vg3_rect){0, 392, 400, 32}, &bolts, NULL, 0) ==
           count("bolt"));
}

/* The hero stands still: foes find him through the doors, and his weapons kill them. */
static void play_horde(void)
{
    enum { FOE = 1, FOES = 600 };
    EXPECT(VG3_game_run(game, 60) == 0);
    EXPECT(VG3_query_all(game->ofstruct, &(struct vg3_filter){.categories = FOE}, NULL, 0) >=
           19990);
    EXPECT(VG3_game_goto(game, "small.level") == 0);
    const int levels = survive(700);
    unsigned int ids[FOES];
    EXPECT(VG3_query_all(game->ofstruct, &(struct vg3_filter){.categories = FOE}, ids, FOES) >=
           FOES - 20);
    for (int i = 0; i < FOES - 20; i++) {
        const struct vg3_ofunc_object *foe = VG3_ofunc_objlist_find_id(game->ofstruct, ids[i]);
        EXPECT(VG3_fits(foe, VG3_rect_of(foe)) == 1);
    }
    EXPECT(VG3_var(game->ofstruct, "kills") >= 50 && count("orb") == 1 + levels &&
           count("gem") > 0);
    EXPECT(VG3_query_radius(game->qdtr, (struct vg3_point){398, 398}, 120,
                            &(struct vg3_filter){.categories = FOE}, NULL, 0) >= 20);

    const unsigned int hero = at("hero", 398, 398);
    hold("left", 1, 0);
    survive(10);
    EXPECT(hero && at("hero", 398 - 16, 398) == hero);
    VG3_free(game, VG3_ofunc_objlist_find_id(game->ofstruct, hero));
    EXPECT(count("orb") == 0 && VG3_game_spawn(game, "hero", 392, 392));
    hold("left", 0, 0);
    for (int i = 0; i < 10; i++) {
        VG3_game_spawn(game, "gem", 394, 394);
    }
    EXPECT(survive(5) == 1 && count("orb") == 2);
    play_second_hero();
}

int VG3_game_main(const struct vg3_config *config, int argc, char **argv)
{
    (void)argc;
    (void)argv;
    game = VG3_game_new(config);
    EXPECT(game != NULL);
    (strcmp(config->name, "balls") == 0   ? play_balls
     : strcmp(config->name, "rocks") == 0 ? play_rocks
                                          : play_horde)();
    EXPECT(VG3_game_draw(game, NULL) == 0);
    VG3_game_free(game);
    return EXIT_SUCCESS;
}
