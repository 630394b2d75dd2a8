/* Plays the code of doc/recipes.md in the levels of recipes.sh. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vg3obj-host.h>

#define EXPECT(condition) expect(condition, #condition, __LINE__)

extern const struct vg3_ofunc_objfunc climber, hitbox;
extern const struct vg3_ofunc_objobjfunc on_ladders;
extern const struct vg3_subscription doors, hits, checkpoints[2];
extern const struct vg3_menu menus[];
void strike(struct vg3_game *game, struct vg3_ofunc_object *hero, int facing);
int start_level(struct vg3_game *game);

VGAG3_STRUCT(foe, (struct vg3_motion, motion), (int32_t, health));

static struct vg3_game *game;

static void expect(int holds, const char *text, int line)
{
    if (!holds) {
        fprintf(stderr, "line %d: expected %s\n", line, text);
        exit(EXIT_FAILURE);
    }
}

static int set_up(struct vg3_game *new_game)
{
    struct vg3_ofunc *world = new_game->ofstruct;
    const struct vg3_ofunc_objfunc types[] = {
        climber,           hitbox,
        {.oid = "wall"},   {.oid = "ladder"},
        {.oid = "door"},   {.oid = "flag"},
        {.oid = "spikes"}, {"foe", VGAG3_STATE(struct foe), .categories = 1}};
    const struct vg3_ofunc_objobjfunc pairs[] = {on_ladders,
                                                 {"hero", "wall", .response = VGAG3_SLIDE}};
    const struct vg3_subscription subscriptions[] = {doors, hits, checkpoints[0], checkpoints[1]};
    for (size_t i = 0; i < VGAG3_COUNT(types); i++) {
        VG3_ofunc_add_objfunc(world, &types[i]);
    }
    for (size_t i = 0; i < VGAG3_COUNT(pairs); i++) {
        VG3_ofunc_add_objobjfunc(world, &pairs[i]);
    }
    for (size_t i = 0; i < VGAG3_COUNT(subscriptions); i++) {
        EXPECT(VG3_subscribe(world, &subscriptions[i]) > 0);
    }
    return 0;
}

static struct vg3_ofunc_object *the(const char *oid)
{
    unsigned int id = 0;
    VG3_query_all(game->ofstruct, &(struct vg3_filter){.oid = oid}, &id, 1);
    return VG3_ofunc_objlist_find_id(game->ofstruct, id);
}

static int hero_is_at(const char *level, int x, int y)
{
    const struct vg3_rect rect = VG3_rect_of(the("hero"));
    return strcmp(VG3_game_level(game), level) == 0 && rect.x == x && rect.y == y;
}

static void hold(const char *action, int steps)
{
    EXPECT(VG3_script_hold(game, 0, action, 1) == 0 && VG3_game_run(game, steps) == 0);
    EXPECT(VG3_script_hold(game, 0, action, 0) == 0 && VG3_game_run(game, 20) == 0);
}

static void choose(const char *label)
{
    EXPECT(VG3_script_choose(game, label) == 0 && VG3_game_run(game, 1) == 0);
}

static void climb(void)
{
    hold("right", 20);
    EXPECT(hero_is_at("meadow", 40, 86));
    hold("down", 30);
    EXPECT(hero_is_at("meadow", 43, 117));
    hold("up", 40);
    EXPECT(hero_is_at("meadow", 43, 86));
    hold("down", 60);
    EXPECT(hero_is_at("meadow", 43, 136));
}

static void fight(void)
{
    struct foe *foe = the("foe")->ostruct;
    foe->health = 2;
    strike(game, the("hero"), 1);
    EXPECT(VG3_game_run(game, 30) == 0 && foe->health == 1 && !the("hitbox"));
    strike(game, the("hero"), 1);
    EXPECT(VG3_game_run(game, 30) == 0 && !the("foe"));
}

static void buy_key_and_unlock(void)
{
    hold("right", 25);
    hold("up", 1);
    EXPECT(hero_is_at("meadow", 93, 136));
    VG3_var_set(game->ofstruct, "has.coins", 7);
    EXPECT(VG3_menu_open(game, 0, "shop") == 0);
    choose("Buy");
    EXPECT(VG3_script_choose(game, "Buy") < 0);
    choose("Leave");
    for (int visit = 0; visit < 2; visit++) {
        hold("up", 1);
        EXPECT(hero_is_at("cave", 3, 36) && VG3_var(game->ofstruct, "has.keys") == 0);
        hold("up", 1);
        EXPECT(hero_is_at("meadow", 93, 136) && !the("foe"));
    }
}

static void die_and_continue(void)
{
    hold("up", 1);
    hold("right", 44);
    EXPECT(hero_is_at("cave", 43, 36));
    EXPECT(VG3_game_goto(game, "title") == 0 && VG3_game_run(game, 1) == 0);
    choose("Continue");
    EXPECT(strcmp(VG3_game_level(game), "cave") == 0 && the("hero"));
    EXPECT(VG3_game_goto(game, "title") == 0 && VG3_game_run(game, 1) == 0);
    choose("New game");
    EXPECT(the("foe") && VG3_var(game->ofstruct, "has.coins") == 0);
}

int main(void)
{
    game = VG3_game_new(&(struct vg3_config){.name = "recipes",
                                             .level = "title",
                                             .menus = menus,
                                             .f_setup = set_up,
                                             .f_start = start_level});
    EXPECT(game != NULL);
    choose("New game");
    climb();
    fight();
    buy_key_and_unlock();
    die_and_continue();
    VG3_game_free(game);
    return EXIT_SUCCESS;
}
