/* A snapshot holds all that decides the future, and a bad one harms nothing. */
#include "support/full-game.h"

#include <stdlib.h>
#include <string.h>

/* Sums up the next 100 steps: every callback, and the world after each step. */
static uint64_t future_of(struct full_game *game)
{
    game->digest = 0;
    for (int step = 0; step < 100; step++) {
        run_steps(game->world, game, 1);
        EXPECT_OK(VG3_ofunc_objlist_call_draw(game->world, game));
        game->digest += step % 10 == 9 ? VG3_hash(game->world) : 0;
    }
    return game->digest;
}

static void rewind_a_game(struct dice *dice)
{
    struct full_game game;
    struct full_game fresh;
    open_full_game(&game);
    open_full_game(&fresh);
    populate(&game, dice->state, roll(dice, 1, 80));
    run_steps(game.world, &game, roll(dice, 0, 150));
    const uint64_t hash = VG3_hash(game.world);
    struct vg3_snapshot snapshot = snapshot_of(game.world);
    const uint64_t future = future_of(&game);
    EXPECT(VG3_hash(game.world) != hash);

    struct full_game *const targets[] = {&game, &fresh};
    for (int i = 0; i < COUNT(targets); i++) {
        EXPECT_OK(VG3_restore(targets[i]->world, targets[i], snapshot.bytes, snapshot.size));
        EXPECT(VG3_hash(targets[i]->world) == hash);
        struct vg3_snapshot again = snapshot_of(targets[i]->world);
        EXPECT(again.size == snapshot.size && memcmp(again.bytes, snapshot.bytes, again.size) == 0);
        VG3_snapshot_free(&again);
        EXPECT(future_of(targets[i]) == future);
        close_full_game(targets[i]);
    }
    VG3_snapshot_free(&snapshot);
    EXPECT(!snapshot.bytes && !snapshot.size && !snapshot.capacity);
}

TEST(a_restored_world_has_the_same_future_here_and_in_a_fresh_world)
{
    for_each_seed(8, rewind_a_game);
}

TEST(a_world_whose_first_slope_comes_from_a_snapshot_sees_its_shape)
{
    struct vg3_ofunc *world = new_world();
    ADD_TYPE(world, "ramp", .state_size = 4);
    EXPECT_OK(VG3_set_slope(put(world, "ramp", RECT(0, 0, 16, 16)), (struct vg3_slope){0, 16}));
    struct vg3_snapshot snapshot = snapshot_of(world);
    struct vg3_ofunc *opened = VG3_snapshot_open(snapshot.bytes, snapshot.size);
    EXPECT_EQ(VG3_query_rect(VG3_tree(opened), RECT(0, 0, 2, 2), NULL, NULL, 0), 0);
    EXPECT_EQ(VG3_query_rect(VG3_tree(opened), RECT(14, 14, 2, 2), NULL, NULL, 0), 1);
    VG3_ofunc_free(opened);
    VG3_snapshot_free(&snapshot);
    end_world(world, NULL);
}

TEST(the_same_seed_plays_the_same_game_and_another_seed_does_not)
{
    const uint64_t hash = play_full_game(1, 30, 100);
    EXPECT(play_full_game(1, 30, 100) == hash);
    EXPECT(play_full_game(2, 30, 100) != hash);
}

static struct vg3_snapshot small_game(struct full_game *game)
{
    open_full_game(game);
    populate(game, 3, 12);
    run_steps(game->world, game, 60);
    struct vg3_snapshot snapshot = snapshot_of(game->world);
    run_steps(game->world, game, 5);
    return snapshot;
}

/* The copy is exactly as long as it claims, so a sanitizer sees a read past its end. */
static unsigned char *copy_of(const struct vg3_snapshot *snapshot, size_t size)
{
    return memcpy(allocate(size, 1), snapshot->bytes,
                  size < snapshot->size ? size : snapshot->size);
}

TEST(every_cut_or_padded_snapshot_is_refused_and_changes_nothing)
{
    struct full_game game;
    struct vg3_snapshot snapshot = small_game(&game);
    const uint64_t hash = VG3_hash(game.world);
    for (size_t size = 0; size < snapshot.size + 9; size += size + 1 == snapshot.size ? 2 : 1) {
        set_context("size %d", (int)size);
        unsigned char *bytes = copy_of(&snapshot, size);
        EXPECT_FAILS(VG3_restore(game.world, &game, bytes, size), EINVAL, "snapshot");
        free(bytes);
        EXPECT(VG3_hash(game.world) == hash);
    }
    VG3_snapshot_free(&snapshot);
    close_full_game(&game);
}

static void restore_damaged(struct full_game *game, const unsigned char *bytes, size_t size)
{
    const uint64_t hash = VG3_hash(game->world);
    if (VG3_restore(game->world, game, bytes, size) < 0) {
        EXPECT(VG3_errmsg(NULL, 0) != ENOMEM && VG3_hash(game->world) == hash);
        return;
    }
    run_steps(game->world, game, 2);
    EXPECT_OK(VG3_ofunc_objlist_call_draw(game->world, game));
    EXPECT(count_in(VG3_tree(game->world), EVERYWHERE) <=
           VG3_query_all(game->world, NULL, NULL, 0));
    struct vg3_snapshot again = snapshot_of(game->world);
    EXPECT_OK(VG3_restore(game->world, game, again.bytes, again.size));
    VG3_snapshot_free(&again);
}

static void damage_each_byte(struct dice *dice)
{
    struct full_game game;
    struct vg3_snapshot snapshot = small_game(&game);
    game.may_fail = true;
    for (size_t place = 0; place < snapshot.size; place++) {
        unsigned char *bytes = copy_of(&snapshot, snapshot.size);
        if (one_in(dice, 3)) {
            const size_t length =
                (size_t)smaller(roll(dice, 1, 8), (int64_t)(snapshot.size - place));
            memset(bytes + place, one_in(dice, 2) ? 0xFF : 0, length);
        } else {
            bytes[place] ^= (unsigned char)(1 << roll(dice, 0, 7));
        }
        restore_damaged(&game, bytes, snapshot.size);
        free(bytes);
    }
    VG3_snapshot_free(&snapshot);
    close_full_game(&game);
}

TEST(a_damaged_snapshot_is_refused_or_gives_a_usable_world)
{
    for_each_seed(1, damage_each_byte);
}
