/* The library against the literal model of the platform rules, and against what a player would
 * notice, on random levels. */
#include "model/platform.h"

#include <stdlib.h>

enum { STEPS = 100 };

static void roll_any_level(struct level *level, struct dice *dice)
{
    struct features features = {.ceilings = true};
    features.slopes = !one_in(dice, 4);
    features.ramps = !one_in(dice, 4);
    features.tiled_lifts = one_in(dice, 2);
    features.springs = one_in(dice, 3);
    features.lifts = roll(dice, 0, 4);
    features.bodies = roll(dice, 1, one_in(dice, 4) ? 30 : 10);
    roll_level(level, features, dice);
}

static void expect_same(const struct level *level, const struct level *expected,
                        bool has_same_calls)
{
    for (int at = 0; at < level->count; at++) {
        const struct piece *a = &level->pieces[at];
        const struct piece *b = &expected->pieces[at];
        if (a->rect.x != b->rect.x || a->rect.y != b->rect.y || a->motion.vy != b->motion.vy ||
            a->motion.xremainder != b->motion.xremainder ||
            a->motion.yremainder != b->motion.yremainder || a->result != b->result ||
            a->crushes != b->crushes || (has_same_calls && a->calls != b->calls)) {
            FAIL_TEST("step %d, piece %d: at %d,%d with vy %d, result %d, %d crushes and calls %x; "
                      "expected "
                      "%d,%d, %d, %d, %d and %x",
                      level->step, at, a->rect.x, a->rect.y, a->motion.vy, a->result, a->crushes,
                      a->calls, b->rect.x, b->rect.y, b->motion.vy, b->result, b->crushes,
                      b->calls);
        }
    }
}

static void play_in_library_and_model(struct dice *dice)
{
    static struct level level;
    static struct level model;
    roll_any_level(&level, dice);
    model = level;
    struct vg3_ofunc *world = world_of_level(&level);
    while (level.step < STEPS) {
        step_in_library(world, &level);
        step_in_model(&model);
        expect_same(&level, &model, true);
    }
    end_world(world, &level);
}

TEST(platform_levels_agree_with_the_model)
{
    for_each_seed(150, play_in_library_and_model);
}

/* The rules break two ties towards one side: a nudge that is as short both ways, and the way out of
 * the middle of something. So heroes here always head somewhere, and no f_collision passes. */
static void play_mirrored(struct dice *dice)
{
    static struct level level;
    static struct level mirrored;
    static struct level back;
    roll_any_level(&level, dice);
    for (struct piece *piece = level.pieces; piece < level.pieces + level.count; piece++) {
        piece->kind = piece->kind == HOLOGRAM ? COIN : piece->kind;
        piece->motion.nudge = piece->motion.vx ? piece->motion.nudge : 0;
    }
    mirrored = level;
    mirror_level(&mirrored);
    struct vg3_ofunc *worlds[] = {world_of_level(&level), world_of_level(&mirrored)};
    while (level.step < STEPS) {
        step_in_library(worlds[0], &level);
        step_in_library(worlds[1], &mirrored);
        back = mirrored;
        mirror_level(&back);
        expect_same(&back, &level, false);
    }
    end_world(worlds[0], &level);
    end_world(worlds[1], &mirrored);
}

TEST(a_mirrored_level_plays_mirrored)
{
    for_each_seed(150, play_mirrored);
}

/* Whether feet are over a piece, and not in it. */
static bool is_above(const struct piece *piece, struct vg3_rect rect)
{
    return common_length(piece->rect.x, piece->rect.w, rect.x, rect.w) > 0 &&
           rect.y + rect.h <= part_of(piece, rect).y;
}

/* Whether a body was above a piece, too far from its edges to have gone round one since. */
static bool was_well_above(const struct level *before, const struct level *level, int body,
                           int other)
{
    const struct vg3_rect rect = before->pieces[body].rect;
    const struct piece *piece = &before->pieces[other];
    const int there_and_back = 2 * (abs(before->pieces[body].motion.vx) / VGAG3_PIXEL + 1);
    const int way = there_and_back + abs(level->pieces[body].rect.x - rect.x) +
                    abs(level->pieces[other].rect.x - piece->rect.x);
    return is_above(piece, rect) && rect.x + rect.w - piece->rect.x > way &&
           piece->rect.x + piece->rect.w - rect.x > way;
}

static void expect_nobody_in_or_through(const struct level *before, const struct level *level)
{
    for (int at = 0; at < level->count * level->count; at++) {
        const int body = at / level->count;
        const int other = at % level->count;
        const struct piece *piece = &level->pieces[other];
        const struct vg3_rect rect = level->pieces[body].rect;
        if (!is_body(&level->pieces[body]) || !has_pair(level, body, other) ||
            piece->kind >= HOLOGRAM) {
            continue;
        }
        if (piece->kind != LEDGE && is_inside(piece, rect)) {
            FAIL_TEST("step %d: %d is inside %d", level->step, body, other);
        }
        if (piece->kind == LEDGE && was_well_above(before, level, body, other) &&
            !is_above(piece, rect)) {
            FAIL_TEST("step %d: %d has fallen through %d", level->step, body, other);
        }
    }
}

static void play_for_invariants(struct dice *dice)
{
    static struct level level;
    static struct level before;
    roll_any_level(&level, dice);
    struct vg3_ofunc *world = world_of_level(&level);
    while (level.step < STEPS) {
        before = level;
        step_in_library(world, &level);
        expect_nobody_in_or_through(&before, &level);
    }
    end_world(world, &level);
}

TEST(nobody_ends_inside_a_solid_or_falls_through_a_platform)
{
    for_each_seed(150, play_for_invariants);
}
