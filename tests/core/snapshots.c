/* A snapshot holds all that decides the future, and a bad one harms nothing. */
#include "support/arena.h"

#include <stdlib.h>
#include <string.h>

/* Sums up the next 100 steps: every callback, and the world after each step. */
static uint64_t future_of(struct arena *arena)
{
    arena->digest = 0;
    for (int step = 0; step < 100; step++) {
        run_steps(arena->world, arena, 1);
        EXPECT_OK(VG3_ofunc_objlist_call_draw(arena->world, arena));
        arena->digest += step % 10 == 9 ? VG3_hash(arena->world) : 0;
    }
    return arena->digest;
}

static void rewind_a_game(struct dice *dice)
{
    struct arena arena;
    struct arena fresh;
    open_arena(&arena);
    open_arena(&fresh);
    populate(&arena, dice->state, roll(dice, 1, 80));
    run_steps(arena.world, &arena, roll(dice, 0, 150));
    const uint64_t hash = VG3_hash(arena.world);
    struct vg3_snapshot snapshot = snapshot_of(arena.world);
    const uint64_t future = future_of(&arena);
    EXPECT(VG3_hash(arena.world) != hash);

    struct arena *const targets[] = {&arena, &fresh};
    for (int i = 0; i < COUNT(targets); i++) {
        EXPECT_OK(VG3_restore(targets[i]->world, targets[i], snapshot.bytes, snapshot.size));
        EXPECT(VG3_hash(targets[i]->world) == hash);
        struct vg3_snapshot again = snapshot_of(targets[i]->world);
        EXPECT(again.size == snapshot.size && memcmp(again.bytes, snapshot.bytes, again.size) == 0);
        VG3_snapshot_free(&again);
        EXPECT(future_of(targets[i]) == future);
        close_arena(targets[i]);
    }
    VG3_snapshot_free(&snapshot);
    EXPECT(!snapshot.bytes && !snapshot.size && !snapshot.capacity);
}

TEST(a_restored_world_has_the_same_future_here_and_in_a_fresh_world)
{
    for_each_seed(8, rewind_a_game);
}

TEST(the_same_seed_plays_the_same_game_and_another_seed_does_not)
{
    const uint64_t hash = play_arena(1, 30, 100);
    EXPECT(play_arena(1, 30, 100) == hash);
    EXPECT(play_arena(2, 30, 100) != hash);
}

static struct vg3_snapshot small_game(struct arena *arena)
{
    open_arena(arena);
    populate(arena, 3, 12);
    run_steps(arena->world, arena, 60);
    struct vg3_snapshot snapshot = snapshot_of(arena->world);
    run_steps(arena->world, arena, 5);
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
    struct arena arena;
    struct vg3_snapshot snapshot = small_game(&arena);
    const uint64_t hash = VG3_hash(arena.world);
    for (size_t size = 0; size < snapshot.size + 9; size += size + 1 == snapshot.size ? 2 : 1) {
        set_context("size %d", (int)size);
        unsigned char *bytes = copy_of(&snapshot, size);
        EXPECT_FAILS(VG3_restore(arena.world, &arena, bytes, size), EINVAL, "snapshot");
        free(bytes);
        EXPECT(VG3_hash(arena.world) == hash);
    }
    VG3_snapshot_free(&snapshot);
    close_arena(&arena);
}

static void restore_damaged(struct arena *arena, const unsigned char *bytes, size_t size)
{
    const uint64_t hash = VG3_hash(arena->world);
    if (VG3_restore(arena->world, arena, bytes, size) < 0) {
        EXPECT(VG3_errmsg(NULL, 0) != ENOMEM && VG3_hash(arena->world) == hash);
        return;
    }
    run_steps(arena->world, arena, 2);
    EXPECT_OK(VG3_ofunc_objlist_call_draw(arena->world, arena));
    EXPECT(count_in(VG3_tree(arena->world), EVERYWHERE) <=
           VG3_query_all(arena->world, NULL, NULL, 0));
    struct vg3_snapshot again = snapshot_of(arena->world);
    EXPECT_OK(VG3_restore(arena->world, arena, again.bytes, again.size));
    VG3_snapshot_free(&again);
}

static void damage_each_byte(struct dice *dice)
{
    struct arena arena;
    struct vg3_snapshot snapshot = small_game(&arena);
    arena.lenient = true;
    for (size_t place = 0; place < snapshot.size; place++) {
        unsigned char *bytes = copy_of(&snapshot, snapshot.size);
        if (one_in(dice, 3)) {
            const size_t length =
                (size_t)smaller(roll(dice, 1, 8), (int64_t)(snapshot.size - place));
            memset(bytes + place, one_in(dice, 2) ? 0xFF : 0, length);
        } else {
            bytes[place] ^= (unsigned char)(1 << roll(dice, 0, 7));
        }
        restore_damaged(&arena, bytes, snapshot.size);
        free(bytes);
    }
    VG3_snapshot_free(&snapshot);
    close_arena(&arena);
}

TEST(a_damaged_snapshot_is_refused_or_gives_a_usable_world)
{
    for_each_seed(1, damage_each_byte);
}
