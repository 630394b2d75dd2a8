/* Plays examples/platformer.c by script, from its title to its ending with every coin. That file is
 * compiled with -DVG3_game_main=test_main. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vg3obj-host.h>

int test_main(const struct vg3_config *config, int argc, char **argv);

/* The steps after which a move has failed. */
enum { PATIENCE = 900 };

struct move {
    int line;
    bool (*is_done)(const struct move *move); /* steers for one step, unless it is done */
    const char *name;
    int x, y;
};

static struct vg3_game *game;
static int age; /* of the present move, in steps */

static struct vg3_ofunc_object *the(const char *oid)
{
    unsigned int id = 0;
    VG3_query_all(game->ofstruct, &(struct vg3_filter){.oid = oid}, &id, 1);
    return VG3_ofunc_objlist_find_id(game->ofstruct, id);
}

/* Returns the middle of the hero's bottom edge. */
static struct vg3_point feet(void)
{
    const struct vg3_rect rect = VG3_rect_of(the("hero"));
    return (struct vg3_point){rect.x + rect.w / 2, rect.y + rect.h};
}

static bool stands(void)
{
    return VG3_probe(the("hero"), VGAG3_COLLSIDE_BOTTOM) != 0;
}

static int count_in(const char *oid, struct vg3_rect area)
{
    return VG3_query_rect(game->qdtr, area, &(struct vg3_filter){.oid = oid}, NULL, 0);
}

/* Steers towards `x`, strikes at a foe ahead, and returns whether the hero is there. */
static bool head_for(int x)
{
    const struct vg3_point at = feet();
    const struct vg3_rect ahead = {x < at.x ? at.x - 30 : at.x, at.y - 14, 30, 14};
    VG3_script_hold(game, 0, "strike", count_in("beetle", ahead) || count_in("bat", ahead));
    VG3_script_hold(game, 0, "left", at.x > x + 4);
    VG3_script_hold(game, 0, "right", at.x < x - 4);
    return abs(at.x - x) <= 4;
}

static bool walk(const struct move *move)
{
    return head_for(move->x) && stands();
}

/* Jumps towards `x`, and must land at the height `y` unless that is 0. */
static bool jump(const struct move *move)
{
    VG3_script_hold(game, 0, "jump", age > 0);
    head_for(move->x);
    return age > 2 && stands() && (!move->y || feet().y == move->y);
}

/* Holds an action until the hero stands at the height `y`. */
static bool hold_to(const struct move *move)
{
    VG3_script_hold(game, 0, move->name, 1);
    return feet().y == move->y && stands();
}

/* Runs to the right until the hero has died, and is back at `x`. */
static bool run_until_back(const struct move *move)
{
    VG3_script_hold(game, 0, "right", 1);
    return feet().x == move->x;
}

static bool use(const struct move *move)
{
    (void)move;
    VG3_script_hold(game, 0, "up", age == 10);
    return age > 11;
}

/* Returns `condition`, and fails the move at once if it is false. */
static bool holds(bool condition)
{
    age = condition ? age : PATIENCE;
    return condition;
}

static bool choose(const struct move *move)
{
    if (age == 20) {
        holds(VG3_script_choose(game, move->name) == 0);
    }
    return age == 22;
}

static bool await(const struct move *move)
{
    return count_in(move->name, (struct vg3_rect){move->x, move->y, 1, 1}) > 0;
}

static bool in_level(const struct move *move)
{
    return holds(strcmp(VG3_game_level(game), move->name) == 0);
}

static bool has_left(const struct move *move)
{
    const struct vg3_filter filter = {.oid = move->name};
    return holds(VG3_query_all(game->ofstruct, &filter, NULL, 0) == move->x);
}

static bool variable_is(const struct move *move)
{
    return holds(VG3_var(game->ofstruct, move->name) == move->x);
}

#define DO(...)                                                                                    \
    {                                                                                              \
        __LINE__, .is_done = __VA_ARGS__                                                           \
    }

static const struct move moves[] = {
    DO(choose, "Options"),
    DO(choose, "Back"),
    DO(choose, "New game"),
    DO(in_level, "meadow"),

    /* With no sword and no flag yet, the beetle sends the hero back to the start. */
    DO(walk, .x = 200),
    DO(run_until_back, .x = 40),
    DO(has_left, "beetle", 2),
    DO(walk, .x = 104),
    DO(use),
    DO(choose, "Not now"),
    DO(variable_is, "has.sword", 0),
    DO(use),
    DO(choose, "Lend me"),
    DO(choose, "Goodbye"),

    /* Over the hill, past a beetle, and up and down the ledges. */
    DO(walk, .x = 360),
    DO(has_left, "beetle", 1),
    DO(jump, .x = 326, 144),
    DO(jump, .x = 326, 112),
    DO(jump, .x = 312, 80),
    DO(hold_to, "down", .y = 176),

    /* Past the flag into the water, and so back to the flag. */
    DO(walk, .x = 410),
    DO(await, "lift", 540, 178),
    DO(jump, .x = 450),
    DO(await, "hero", 392, 170),
    DO(has_left, "coin", 2),

    /* By the ferry, and with the crate up the cliff. */
    DO(walk, .x = 420),
    DO(await, "lift", 433, 178),
    DO(walk, .x = 460),
    DO(await, "lift", 550, 178),
    DO(jump, .x = 584, 176),
    DO(walk, .x = 584),
    DO(use),
    DO(choose, "Go on"),
    DO(walk, .x = 670),
    DO(jump, .x = 684, 160),
    DO(jump, .x = 700, 128),
    DO(walk, .x = 772),
    DO(hold_to, "down", .y = 176),
    DO(walk, .x = 920),
    DO(use),
    DO(in_level, "cave"),

    /* The meadow remembers. */
    DO(use),
    DO(in_level, "meadow"),
    DO(has_left, "coin", 0),
    DO(has_left, "beetle", 0),
    DO(has_left, "crate", 1),
    DO(use),

    /* Down the ladders, over the spikes, and up with the lift. */
    DO(walk, .x = 246),
    DO(hold_to, "down", .y = 224),
    DO(walk, .x = 188),
    DO(jump, .x = 120, 224),
    DO(walk, .x = 74),
    DO(hold_to, "down", .y = 352),
    DO(walk, .x = 306),
    DO(jump, .x = 380, 352),
    DO(walk, .x = 510),
    DO(await, "lift", 540, 351),
    DO(jump, .x = 548),
    DO(await, "lift", 540, 129),
    DO(jump, .x = 490, 128),
    DO(walk, .x = 408),
    DO(use),
    DO(in_level, "tower"),

    DO(walk, .x = 294),
    DO(walk, .x = 266),
    DO(hold_to, "up", .y = 352),
    DO(walk, .x = 26),
    DO(walk, .x = 54),
    DO(hold_to, "up", .y = 256),
    DO(jump, .x = 110, 224),
    DO(walk, .x = 130),
    DO(jump, .x = 184, 192),
    DO(walk, .x = 196),
    DO(jump, .x = 240, 160),
    DO(jump, .x = 200, 128),
    DO(walk, .x = 160),
    DO(use),
    DO(choose, "Light it"),
    DO(in_level, "ending"),
    DO(variable_is, "has.coins", 12),

    /* The saved game is that of the last flag. */
    DO(choose, "To the title"),
    DO(choose, "Continue"),
    DO(in_level, "tower"),
    DO(variable_is, "has.coins", 9),
    DO(has_left, "coin", 3),
    DO(walk, .x = 200),
    {0},
};

static void play(struct vg3_game *running)
{
    static const struct move *move = moves;
    game = running;
    while (move->is_done && move->is_done(move)) {
        for (const struct vg3_action *action = VG3_actions(game); action->name; action++) {
            VG3_script_hold(game, 0, action->name, 0);
        }
        move++;
        age = 0;
    }
    if (!move->is_done) {
        puts("played to the end");
        VG3_game_quit(game);
    } else if (age++ >= PATIENCE) {
        fprintf(stderr, "line %d failed, in '%s' at %d, %d\n", move->line, VG3_game_level(game),
                feet().x, feet().y);
        exit(EXIT_FAILURE);
    }
}

int test_main(const struct vg3_config *config, int argc, char **argv)
{
    struct vg3_config scripted = *config;
    scripted.f_script = play;
    return VG3_game_main(&scripted, argc, argv);
}
