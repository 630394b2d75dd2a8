/* The name map, and with it the hash table, against a plain array. */
#include <stdio.h>

#include "common/name_map.h"
#include "support/harness.h"

enum { NAME_COUNT = 200 };

static void matches_an_array(struct dice *dice)
{
    static char names[NAME_COUNT][16];
    bool is_in[NAME_COUNT] = {false};
    struct name_map map = {0};
    const int used = roll(dice, 1, NAME_COUNT);
    for (int at = 0; at < used; at++) {
        (void)snprintf(names[at], sizeof names[at], "%d.%d", at, roll(dice, 0, 1 << at % 20));
    }
    for (int turn = 0; turn < 300; turn++) {
        const int chosen = roll(dice, 0, used - 1);
        if (is_in[chosen]) {
            name_map_remove(&map, names[chosen]);
        } else {
            EXPECT(name_map_add(&map, names[chosen], &is_in[chosen]));
        }
        is_in[chosen] = !is_in[chosen];
        size_t count = 0;
        for (int at = 0; at < used; at++) {
            EXPECT(name_map_find(&map, names[at]) == (is_in[at] ? &is_in[at] : NULL));
            count += is_in[at];
        }
        EXPECT_EQ(map.entries.count, count);
    }
    name_map_free(&map);
}

TEST(a_name_map_finds_what_was_added_and_not_removed)
{
    for_each_seed(20, matches_an_array);
}
