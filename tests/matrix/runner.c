/* Runs the core's tests without Check, which the other platforms lack, and then prints the hashes
 * of two long games. */
#include "../core/support/full-game.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#ifndef SMALL
#define SMALL 0 /* 1: shorter games, and no tests are linked in */
#endif

static const char *current_test = "the long games";

void report_failure(const char *message)
{
    (void)fprintf(stderr, "%s: %s\n", current_test, message);
    exit(EXIT_FAILURE);
}

int main(void)
{
    const uint64_t long_game = play_full_game(1, 60, SMALL ? 1000 : 10000);
    const uint64_t large_game = play_full_game(2, 1500, SMALL ? 20 : 300);
    int count = 0;
    for (const struct test *test = first_test; test; test = test->next, count++) {
        current_test = test->name;
        set_context("%s", "");
        test->run();
    }
    printf("tests=%d hashes=%016" PRIx64 ",%016" PRIx64 "\n", count, long_game, large_game);
    return count > 0 || SMALL ? EXIT_SUCCESS : EXIT_FAILURE;
}
