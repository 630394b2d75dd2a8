/* The library against the literal model of the move rules, on random worlds. */
#include "model/scene.h"

static int random_action_period(struct dice *dice)
{
    return one_in(dice, 4) ? 0 : roll(dice, 2, 12);
}

static void crowded_world(struct dice *dice)
{
    struct settings settings = {.frames = 4, .action_period = random_action_period(dice)};
    settings.things = roll(dice, 3, 30);
    settings.extent = roll(dice, 20, 120);
    settings.size = roll(dice, 2, 20);
    settings.grid = one_in(dice, 2) ? 1 : roll(dice, 2, 8);
    settings.max_factor = one_in(dice, 3) ? 30 : 300;
    play_both(settings, dice);
}

TEST(crowded_worlds_agree_with_the_model)
{
    for_each_seed(2000, crowded_world);
}

/* A few things that lie deep inside each other, so that their nearest sides change on the way. */
static void overlapping_world(struct dice *dice)
{
    struct settings settings = {.frames = 6, .things = 2, .grid = 1, .max_factor = 150};
    settings.extent = roll(dice, 2, 15);
    settings.size = roll(dice, 10, 40);
    play_both(settings, dice);
}

TEST(overlapping_movers_agree_with_the_model)
{
    for_each_seed(3000, overlapping_world);
}

static void fast_world(struct dice *dice)
{
    struct settings settings = {
        .frames = 2, .grid = 1, .action_period = random_action_period(dice)};
    const bool fastest = one_in(dice, 40);
    settings.things = fastest ? 6 : roll(dice, 10, 40);
    settings.max_factor = fastest ? VGAG3_MAX_FACTOR : roll(dice, 1000, 10000);
    settings.extent = settings.max_factor / 10;
    settings.size = settings.extent / roll(dice, 3, 30);
    play_both(settings, dice);
}

TEST(long_moves_agree_with_the_model)
{
    for_each_seed(80, fast_world);
}

/* More things than a cell of the tree holds, at times all on one spot. */
static void dense_world(struct dice *dice)
{
    struct settings settings = {
        .frames = 2, .grid = 1, .action_period = random_action_period(dice)};
    settings.things = roll(dice, 70, 300);
    settings.extent = one_in(dice, 4) ? roll(dice, 1, 20) : roll(dice, 100, 600);
    settings.size = roll(dice, 1, 40);
    settings.max_factor = one_in(dice, 4) ? 1000 : 60;
    play_both(settings, dice);
}

TEST(dense_worlds_agree_with_the_model)
{
    for_each_seed(30, dense_world);
}

/* Types with hundreds of entries that are busy, idle, sought and ignored in turn, and waves of
 * deaths: all that makes the library rearrange its quadtrees and its instance list. */
static void changing_world(struct dice *dice)
{
    struct settings settings = {.frames = 48, .phase = 12, .grid = 1, .max_factor = 20, .size = 12};
    settings.action_period = random_action_period(dice);
    settings.things = roll(dice, 680, 800);
    settings.extent = roll(dice, 400, 1500);
    play_both(settings, dice);
}

TEST(large_changing_worlds_agree_with_the_model)
{
    for_each_seed(4, changing_world);
}

/* Many movers among partners that seldom change, which the library then keeps a map of. The widest
 * worlds are too wide for that map, so it wraps round. */
static void world_of_shots(struct dice *dice)
{
    struct settings settings = {.frames = 60, .phase = 30, .grid = 1, .has_shots = true};
    settings.action_period = one_in(dice, 3) ? 0 : roll(dice, 10, 40);
    settings.things = one_in(dice, 4) ? 700 : roll(dice, 100, 250);
    settings.size = roll(dice, 2, 40);
    settings.extent = settings.size * roll(dice, 30, one_in(dice, 4) ? 400 : 60);
    settings.max_factor = settings.things > 250 ? 40 : roll(dice, 20, 200);
    play_both(settings, dice);
}

TEST(worlds_of_shots_agree_with_the_model)
{
    for_each_seed(12, world_of_shots);
}

static void world_of_everything(struct dice *dice)
{
    struct settings settings = {.frames = 8, .grid = 1, .max_factor = 100, .whole_api = true};
    settings.action_period = roll(dice, 1, 6);
    settings.things = roll(dice, 3, one_in(dice, 20) ? 300 : 30);
    settings.extent = roll(dice, 30, 100 + settings.things);
    settings.size = roll(dice, 2, 20);
    play_both(settings, dice);
}

TEST(the_whole_api_at_random_agrees_with_the_model)
{
    for_each_seed(300, world_of_everything);
}
