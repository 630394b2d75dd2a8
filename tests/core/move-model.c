/* The library against the literal model of the move rules, on random worlds. */
#include "model/scene.h"

static int random_mischief(struct dice *dice)
{
    return one_in(dice, 4) ? 0 : roll(dice, 2, 12);
}

static void crowded_world(struct dice *dice)
{
    struct recipe recipe = {.frames = 4, .mischief = random_mischief(dice)};
    recipe.things = roll(dice, 3, 30);
    recipe.extent = roll(dice, 20, 120);
    recipe.size = roll(dice, 2, 20);
    recipe.grid = one_in(dice, 2) ? 1 : roll(dice, 2, 8);
    recipe.max_factor = one_in(dice, 3) ? 30 : 300;
    play_both(recipe, dice);
}

TEST(crowded_worlds_agree_with_the_model)
{
    for_each_seed(2000, crowded_world);
}

/* A few things that lie deep inside each other, so that their nearest sides change on the way. */
static void buried_world(struct dice *dice)
{
    struct recipe recipe = {.frames = 6, .things = 2, .grid = 1, .max_factor = 150};
    recipe.extent = roll(dice, 2, 15);
    recipe.size = roll(dice, 10, 40);
    play_both(recipe, dice);
}

TEST(buried_movers_agree_with_the_model)
{
    for_each_seed(3000, buried_world);
}

static void fast_world(struct dice *dice)
{
    struct recipe recipe = {.frames = 2, .grid = 1, .mischief = random_mischief(dice)};
    const bool fastest = one_in(dice, 40);
    recipe.things = fastest ? 6 : roll(dice, 10, 40);
    recipe.max_factor = fastest ? VGAG3_MAX_FACTOR : roll(dice, 1000, 10000);
    recipe.extent = recipe.max_factor / 10;
    recipe.size = recipe.extent / roll(dice, 3, 30);
    play_both(recipe, dice);
}

TEST(long_moves_agree_with_the_model)
{
    for_each_seed(80, fast_world);
}

/* More things than a cell of the tree holds, at times all on one spot. */
static void dense_world(struct dice *dice)
{
    struct recipe recipe = {.frames = 2, .grid = 1, .mischief = random_mischief(dice)};
    recipe.things = roll(dice, 70, 300);
    recipe.extent = one_in(dice, 4) ? roll(dice, 1, 20) : roll(dice, 100, 600);
    recipe.size = roll(dice, 1, 40);
    recipe.max_factor = one_in(dice, 4) ? 1000 : 60;
    play_both(recipe, dice);
}

TEST(dense_worlds_agree_with_the_model)
{
    for_each_seed(30, dense_world);
}

/* Types with hundreds of entries that are busy, idle, sought and ignored in turn, and waves of
 * deaths: all that makes the library rearrange its indexes and its list. */
static void changing_world(struct dice *dice)
{
    struct recipe recipe = {.frames = 48, .phase = 12, .grid = 1, .max_factor = 20, .size = 12};
    recipe.mischief = random_mischief(dice);
    recipe.things = roll(dice, 680, 800);
    recipe.extent = roll(dice, 400, 1500);
    play_both(recipe, dice);
}

TEST(large_changing_worlds_agree_with_the_model)
{
    for_each_seed(4, changing_world);
}

static void world_of_everything(struct dice *dice)
{
    struct recipe recipe = {.frames = 8, .grid = 1, .max_factor = 100, .whole_api = true};
    recipe.mischief = roll(dice, 1, 6);
    recipe.things = roll(dice, 3, one_in(dice, 20) ? 300 : 30);
    recipe.extent = roll(dice, 30, 100 + recipe.things);
    recipe.size = roll(dice, 2, 20);
    play_both(recipe, dice);
}

TEST(the_whole_api_at_random_agrees_with_the_model)
{
    for_each_seed(300, world_of_everything);
}
