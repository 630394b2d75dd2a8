/* How flying and shooting feel, with both settings on and with both off. It prints the rates. */
#include "peek.h"
#include "world.h"

#include <stdio.h>

enum { MOST_STARS = 64, TILE = 16 };

struct rate {
    int hits, tries;
};

static int percent(struct rate rate)
{
    ck_assert_int_gt(rate.tries, 100);
    return 100 * rate.hits / rate.tries;
}

static void start(const char *level, int helped)
{
    start_game(sunnyboy_config(), level);
    ck_assert_int_eq(VG3_setting_set(game, "steady", helped), 0);
    ck_assert_int_eq(VG3_setting_set(game, "assist", helped), 0);
    run(2);
}

static void free_all(const char *oid)
{
    VG3_ofunc_objlist_call_free(game->ofstruct, game, oid);
}

static void push(int x, int y)
{
    VG3_script_stick(game, 0, "left", "right", "up", "down", (struct vg3_point){x, y});
}

static struct vg3_ofunc_object *new_hero(struct vg3_point centre)
{
    free_all("sunnyboy");
    return VG3_game_spawn(game, "sunnyboy", centre.x - 5, centre.y - 5);
}

static bool is_free(struct vg3_point from, struct vg3_point to)
{
    struct vg3_hit wall;
    return VG3_query_sweep(game->qdtr, (struct vg3_rect){from.x - 5, from.y - 5, 10, 10},
                           (struct vg3_point){to.x - from.x, to.y - from.y},
                           &(struct vg3_filter){.categories = CATEGORY_SOLID}, &wall, 1) == 0;
}

/* As a player does it: he comes at the row from its side at full speed, turns into it `late` steps
 * after he is level with it, and holds that one key. The row goes from `a` to `b`. */
static void fly_row(struct vg3_point a, struct vg3_point b, int side, int late, struct rate *rate)
{
    const struct vg3_point along = {(b.x > a.x) - (b.x < a.x), (b.y > a.y) - (b.y < a.y)};
    const struct vg3_point across = {side * along.y, side * along.x};
    const struct vg3_point turn = {a.x - 2 * TILE * along.x, a.y - 2 * TILE * along.y};
    const struct vg3_point from = {turn.x - TILE * across.x, turn.y - TILE * across.y};
    const int most = (abs(b.x - turn.x) + abs(b.y - turn.y)) / 2 + 20;
    if (!is_free(from, turn) || !is_free(turn, b)) {
        return;
    }
    free_all("star");
    VG3_game_spawn(game, "star", a.x - 8, a.y - 8);
    VG3_game_spawn(game, "star", b.x - 8, b.y - 8);
    const struct vg3_ofunc_object *hero = new_hero(from);
    *motion_of(hero) = (struct vg3_motion){.vx = 2400 * across.x, .vy = 2400 * across.y};
    push(VGAG3_FULL * across.x, VGAG3_FULL * across.y);
    run(7 + late);
    push(VGAG3_FULL * along.x, VGAG3_FULL * along.y);
    for (int step = 0; step < most && count("star") > 0; step++) {
        run(1);
    }
    rate->hits += 2 - count("star");
    rate->tries += 2;
}

/* Flies from each star of a level to each that lies in line with it, up to eight tiles on. */
static void fly_rows(const char *level, int helped, struct rate *rate)
{
    static const char *const others[] = {"director", "cloud", "bat",     "roost",  "ram", "moon",
                                         "frost",    "shot",  "eclipse", "slider", "gate"};
    start(level, helped);
    for (size_t i = 0; i < VGAG3_COUNT(others); i++) {
        free_all(others[i]);
    }
    struct vg3_hit stars[MOST_STARS];
    const int total = VG3_query_rect(game->qdtr, VG3_game_bounds(game),
                                     &(struct vg3_filter){.oid = "star"}, stars, MOST_STARS);
    ck_assert_int_le(total, MOST_STARS);
    for (int pair = 0; pair < total * total; pair++) {
        const struct vg3_point a = VG3_centre(stars[pair / total].rect);
        const struct vg3_point b = VG3_centre(stars[pair % total].rect);
        if ((a.x == b.x) != (a.y == b.y) && abs(a.x - b.x) + abs(a.y - b.y) <= 8 * TILE) {
            for (int late = -3; late <= 3; late++) {
                fly_row(a, b, 1, late, rate);
                fly_row(a, b, -1, late, rate);
            }
        }
    }
    free_game();
}

START_TEST(a_flight_along_a_row_collects_its_stars)
{
    static const char *const levels[] = {"levels/1-dusk.level",       "levels/2-bricks.level",
                                         "levels/3-pinball.level",    "levels/4-mill.level",
                                         "levels/5-long-night.level", "levels/6-blizzard.level"};
    struct rate rates[2] = {{0}};
    for (size_t i = 0; i < 2 * VGAG3_COUNT(levels); i++) {
        fly_rows(levels[i / 2], (int)(i % 2), &rates[i % 2]);
    }
    printf("stars of a row: %d off, %d on, of %d\n", rates[0].hits, rates[1].hits, rates[1].tries);
    ck_assert_int_ge(percent(rates[1]), 99);
    ck_assert_int_lt(percent(rates[0]), 90);
}
END_TEST

enum aim { BUTTON, POINTER, STICK };

/* Fires one ray at where a foe is now, with the pointer and the stick `error` degrees off. */
static bool hits(enum aim aim, const char *oid, int degrees, int distance, int error)
{
    const int angle = degrees * VGAG3_DEGREE, aimed = angle + error * VGAG3_DEGREE;
    free_all(NULL);
    new_hero((struct vg3_point){0, 0});
    struct vg3_ofunc_object *foe = VG3_game_spawn(game, oid, 0, 0);
    struct vg3_rect rect = VG3_rect_of(foe);
    rect.x = VG3_cos(angle, distance) - rect.w / 2;
    rect.y = VG3_sin(angle, distance) - rect.h / 2;
    VG3_place(foe, rect);
    const unsigned int id = foe->instanceid;
    const int health = health_of(foe);
    const struct vg3_point stick = {VG3_cos(aimed, VGAG3_FULL), VG3_sin(aimed, VGAG3_FULL)};
    VG3_script_pointer(game, 0, stick, 0);
    if (aim == STICK) {
        VG3_script_stick(game, 0, "aim left", "aim right", "aim up", "aim down", stick);
        run(1);
        VG3_script_stick(game, 0, "aim left", "aim right", "aim up", "aim down",
                         (struct vg3_point){0, 0});
    } else {
        hold(aim == BUTTON ? "fire" : "click", 1);
    }
    while (count("shot") > 0) {
        run(1);
    }
    foe = VG3_ofunc_objlist_find_id(game->ofstruct, id);
    return !foe || health_of(foe) < health;
}

START_TEST(aimed_fire_hits_a_foe_that_moves)
{
    static const char *const names[] = {"button", "pointer", "stick"};
    const int most_error = _i == BUTTON ? 0 : _i == POINTER ? 2 : 8;
    struct rate rates[2] = {{0}};
    for (int helped = 0; helped < 2; helped++) {
        start(NULL, helped);
        for (int degrees = 0; degrees < 360; degrees += 10) {
            for (int distance = 40; distance <= 140; distance += 20) {
                for (int foe = 0; foe < 2; foe++) {
                    const int error = (rates[helped].tries++ % 5 - 2) * most_error / 2;
                    rates[helped].hits +=
                        hits((enum aim)_i, foe ? "bat" : "cloud", degrees, distance, error);
                }
            }
        }
        free_game();
    }
    printf("rays by %s: %d off, %d on, of %d\n", names[_i], rates[0].hits, rates[1].hits,
           rates[1].tries);
    ck_assert_int_ge(percent(rates[1]), 99);
    ck_assert_int_lt(percent(rates[0]), 90);
}
END_TEST

START_TEST(a_stick_sets_speed_and_direction)
{
    start(NULL, _i);
    const struct vg3_ofunc_object *hero = new_hero((struct vg3_point){0, 0});
    push(400, -200);
    run(2 * SECOND);
    ck_assert_int_lt(abs(motion_of(hero)->vx - 970), 20);
    ck_assert_int_lt(abs(motion_of(hero)->vy + 485), 20);
    free_game();
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("feel");
    TCase *tests = tcase_create("feel");
    tcase_add_test(tests, a_flight_along_a_row_collects_its_stars);
    tcase_add_loop_test(tests, aimed_fire_hits_a_foe_that_moves, BUTTON, STICK + 1);
    tcase_add_loop_test(tests, a_stick_sets_speed_and_direction, 0, 2);
    suite_add_tcase(suite, tests);
    return suite;
}
