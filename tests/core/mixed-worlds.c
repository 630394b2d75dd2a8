/* All parts of the core in one world, whose callbacks do anything at any moment. */
#include "support/mixed-game.h"

enum { STEPS = 20 };

static void expect_same_notes(struct mixed_game *game, const struct mixed_game *model)
{
    for (int at = 0; at < smaller(game->note_count, model->note_count); at++) {
        const struct mixed_note got = game->notes[at];
        const struct mixed_note expected = model->notes[at];
        if (got.value != expected.value || got.line != expected.line) {
            FAIL_TEST("note %d is %lld from line %d, and should be %lld from line %d", at,
                      (long long)got.value, got.line, (long long)expected.value, expected.line);
        }
    }
    EXPECT_EQ(game->note_count, model->note_count);
}

static void play_step(struct mixed_game *game)
{
    game->note_count = 0;
    step_mixed_game(game);
}

static void play(struct mixed_game *game, int steps)
{
    for (int step = 0; step < steps; step++) {
        play_step(game);
    }
}

static void restore(struct mixed_game *game, const struct mixed_game *saved,
                    struct vg3_snapshot snapshot)
{
    EXPECT_OK(VG3_restore(game->world, NULL, snapshot.bytes, snapshot.size));
    struct mixed_game restored = *saved;
    restored.world = game->world;
    restored.notes = game->notes;
    *game = restored;
}

static void plays_on_alike(struct dice *dice)
{
    const enum mixed_rules rules = one_in(dice, 3) ? WALLS_IN_A_GRID : ANYTHING_GOES;
    struct mixed_game unsaved = new_mixed_game(*dice, rules);
    struct mixed_game copies[] = {new_mixed_game(*dice, rules),
                                  new_mixed_game((struct dice){~dice->state}, ANYTHING_GOES)};
    const int before = roll(dice, 0, STEPS);
    play(&unsaved, before);
    play(&copies[0], before);
    struct vg3_snapshot snapshot = snapshot_of(copies[0].world);
    for (int at = 0; at < COUNT(copies); at++) {
        play(&copies[at], roll(dice, 0, STEPS / 2));
        restore(&copies[at], &unsaved, snapshot);
    }
    for (int step = 0; step < STEPS; step++) {
        play_step(&unsaved);
        for (int at = 0; at < COUNT(copies); at++) {
            play_step(&copies[at]);
            expect_same_notes(&copies[at], &unsaved);
            EXPECT_EQ(VG3_hash(copies[at].world), VG3_hash(unsaved.world));
        }
    }
    VG3_snapshot_free(&snapshot);
    free_mixed_game(&unsaved);
    free_mixed_game(&copies[0]);
    free_mixed_game(&copies[1]);
}

TEST(a_restored_mixed_world_plays_on_alike_whatever_it_held_before)
{
    for_each_seed(30, plays_on_alike);
}

static void expect_none_in_a_wall(const struct mixed_game *game)
{
    unsigned int ids[256];
    const int count =
        VG3_query_all(game->world, &(struct vg3_filter){.categories = MIXED_BODY}, ids, COUNT(ids));
    EXPECT_BETWEEN(count, 0, COUNT(ids));
    for (int at = 0; at < count; at++) {
        const struct vg3_ofunc_object *body = VG3_ofunc_objlist_find_id(game->world, ids[at]);
        const struct vg3_filter walls = {.categories = MIXED_WALL,
                                         .round = is_round_in_mixed_game(body)};
        struct vg3_hit wall;
        if (VG3_query_rect(VG3_tree(game->world), VG3_rect_of(body), &walls, &wall, 1) != 0) {
            FAIL_TEST("the %s %u is in the wall %u", body->oid, ids[at], wall.id);
        }
    }
}

static void plays_as_with_spawned_walls(struct dice *dice)
{
    struct mixed_game grid = new_mixed_game(*dice, WALLS_IN_A_GRID);
    struct mixed_game spawned = new_mixed_game(*dice, WALLS_SPAWNED);
    for (int step = 0; step < 2 * STEPS; step++) {
        expect_same_notes(&grid, &spawned);
        expect_none_in_a_wall(&grid);
        play_step(&grid);
        play_step(&spawned);
    }
    free_mixed_game(&grid);
    free_mixed_game(&spawned);
}

TEST(a_mixed_world_plays_alike_with_its_walls_in_a_grid_and_nobody_gets_into_one)
{
    for_each_seed(30, plays_as_with_spawned_walls);
}
