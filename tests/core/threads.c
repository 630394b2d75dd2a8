/* Two worlds on two threads play as they do alone, and each thread has its own last error.
 * `make check-threads` runs this under ThreadSanitizer. */
#include "support/full-game.h"

#include <pthread.h>

struct player {
    pthread_t thread;
    int seed;
    uint64_t hash;
};

static void *play(void *argument)
{
    struct player *player = argument;
    VG3_seterror(player->seed, "this thread's");
    player->hash = play_full_game((uint64_t)player->seed, 100, 150);
    return NULL;
}

TEST(two_worlds_on_two_threads_share_nothing)
{
    struct player players[] = {{.seed = 1}, {.seed = 2}};
    VG3_seterror(EDOM, "the main thread's");
    for (int i = 0; i < COUNT(players); i++) {
        EXPECT_OK(pthread_create(&players[i].thread, NULL, play, &players[i]));
    }
    for (int i = 0; i < COUNT(players); i++) {
        EXPECT_OK(pthread_join(players[i].thread, NULL));
    }
    expect_error(HERE, EDOM, "the main thread's");
    for (int i = 0; i < COUNT(players); i++) {
        struct player alone = players[i];
        play(&alone);
        EXPECT(alone.hash == players[i].hash);
    }
}
