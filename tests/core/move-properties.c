/* What follows from the move rules, checked without the model. */
#include "support/mover.h"

#include <stdlib.h>

enum { WALLS = 30 };

static void meet_thin_wall(struct dice *dice)
{
    const int factor = roll(dice, 1000, 1000 << roll(dice, 0, 9)) * 19 / 10;
    const int speed = roll(dice, 20, 100);
    const int gap = roll(dice, 0, speed * factor / 1000 - 1);
    const int drift = roll(dice, -100, 100);
    const bool forwards = one_in(dice, 2);
    const bool across = one_in(dice, 2);
    const int line = forwards ? 1 + gap : -1 - gap;

    struct mover mover = new_mover(RECT(0, 0, 1, 1), NULL, VGAG3_STOP);
    put(mover.world, "wall",
        across ? RECT(line, -200000, 1, 400000) : RECT(-200000, line, 400000, 1));
    *(across ? &mover.xdelta : &mover.ydelta) = forwards ? speed : -speed;
    *(across ? &mover.ydelta : &mover.xdelta) = drift;
    EXPECT_EQ(advance(&mover, factor), VGAG3_COLL_RETURN_FULLSTOP);
    EXPECT_EQ(across ? mover.rect.x : mover.rect.y, forwards ? gap : -gap);
    end_world(mover.world, NULL);
}

TEST(no_speed_tunnels_through_a_thin_wall)
{
    for_each_seed(300, meet_thin_wall);
}

static void move_freely(struct dice *dice)
{
    struct mover mover = new_mover(RECT(0, 0, 5, 5), NULL, VGAG3_STOP);
    mover.xdelta = roll(dice, -100, 100);
    mover.ydelta = -mover.xdelta;
    int64_t travelled = 0;
    for (int call = 0; call < 20; call++) {
        const int factor = roll(dice, 0, one_in(dice, 5) ? VGAG3_MAX_FACTOR : 40);
        EXPECT_EQ(advance(&mover, factor), VGAG3_COLL_RETURN_NOOP);
        travelled += (int64_t)mover.xdelta * factor;
        EXPECT_RECT(mover.rect, (int)(travelled / 1000), (int)(-travelled / 1000), 5, 5);
        EXPECT_EQ(mover.xremainder, travelled % 1000);
        EXPECT_EQ(mover.yremainder, -travelled % 1000);
    }
    end_world(mover.world, NULL);
}

TEST(free_moves_cover_the_same_distance_in_every_direction)
{
    for_each_seed(200, move_freely);
}

/* Returns a ball that starts free among the `walls`. */
static struct mover among_walls(struct dice *dice, enum vg3_response response,
                                struct vg3_rect walls[WALLS])
{
    struct mover mover = new_mover(roll_rect(dice, 5, 10), NULL, response);
    for (int i = 0; i < WALLS; i++) {
        do {
            walls[i] = roll_rect(dice, 50, 25);
        } while (overlap(walls[i], mover.rect));
        put(mover.world, "wall", walls[i]);
    }
    mover.xdelta = roll(dice, -100, 100);
    mover.ydelta = roll(dice, -100, 100);
    return mover;
}

static void split_a_call(struct dice *dice)
{
    struct vg3_rect walls[WALLS];
    struct mover once = among_walls(dice, VGAG3_BOUNCE, walls);
    struct mover twice = once;
    const int first = roll(dice, 0, 2000);
    const int second = roll(dice, 0, 2000);
    EXPECT_EQ(advance(&once, first + second), VGAG3_COLL_RETURN_NOOP);
    EXPECT_EQ(advance(&twice, first), VGAG3_COLL_RETURN_NOOP);
    EXPECT_EQ(advance(&twice, second), VGAG3_COLL_RETURN_NOOP);
    expect_rect(HERE, twice.rect, once.rect);
    EXPECT(twice.xdelta == once.xdelta && twice.ydelta == once.ydelta);
    EXPECT(twice.xremainder == once.xremainder && twice.yremainder == once.yremainder);
    end_world(once.world, NULL);
}

TEST(one_call_equals_two_among_bouncing_walls)
{
    for_each_seed(300, split_a_call);
}

static void stay_free(struct dice *dice)
{
    struct vg3_rect walls[WALLS];
    const enum vg3_response response = (enum vg3_response)roll(dice, VGAG3_BOUNCE, VGAG3_STOP);
    struct mover mover = among_walls(dice, response, walls);
    for (int call = 0; call < 30; call++) {
        const int result = advance(&mover, roll(dice, 0, 300));
        EXPECT(result != -1 && result != VGAG3_COLL_RETURN_CATCHED);
        for (int i = 0; i < WALLS; i++) {
            EXPECT(!overlap(mover.rect, walls[i]));
        }
        mover.xdelta = roll(dice, -100, 100);
        mover.ydelta = roll(dice, -100, 100);
    }
    end_world(mover.world, NULL);
}

TEST(a_mover_that_starts_free_stays_free)
{
    for_each_seed(200, stay_free);
}
