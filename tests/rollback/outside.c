/* State outside the world: what the host hides from a step, and how the rest is found. */
#include "host/base/host.h"
#include "host/game/current_level.h"
#include "host/platform/system_paths.h"
#include "machines.h"

#include <sys/stat.h>

static int start_actor(struct vg3_game *game)
{
    struct vg3_ofunc_object *actor = add_actor(game, 0, 0, 1);
    for (int player = 0; player < 2; player++) {
        VG3_camera(game, player,
                   &(struct vg3_camera){{actor->instanceid},
                                        .screen = {player * WIDTH / 2, 0, WIDTH / 2, HEIGHT},
                                        .players = 1U << player});
    }
    return 0;
}

static struct actor *actor_of(const struct vg3_game *game)
{
    return VG3_ofunc_objlist_find_id(game->ofstruct, 1)->ostruct;
}

static void read_the_machine(struct vg3_game *game, int runs)
{
    (void)runs;
    actor_of(game)->color =
        (uint32_t)(VG3_best(game) + VG3_local_player(game) + VG3_bind_waiting(game) +
                   *VG3_bindings(game) + *VG3_control_name(game, 0, "jump", VGAG3_KEYS, 0) +
                   VG3_view(game).w + VG3_to_screen(game, 1, (struct vg3_point){0, 0}).x +
                   (VG3_slot_at(game, 0) != NULL));
}

START_TEST(a_step_learns_nothing_of_its_machine)
{
    fixture.config.f_start = start_actor;
    fixture.on_step = read_the_machine;
    struct vg3_game *guest = boot(1)->game;
    VG3_best_offer(guest, 1000);
    ck_assert(VG3_bind(guest, 0, "jump", VGAG3_KEYS, "Q") == 0 &&
              VG3_slot_save(guest, "own") == 0 && VG3_bind_next(guest, 0, "fire", VGAG3_KEYS) == 0);
    start_machines(2);
    run_apart(3);
    settle();
    ck_assert_uint_eq(hash_of(machines[0].game), hash_of(guest));
    ck_assert(VG3_best(guest) == 1000 && VG3_local_player(guest) == 1);
    ck_assert_str_eq(VG3_control_name(guest, 1, "jump", VGAG3_KEYS, 0), "Q");
    ck_assert_int_eq(VG3_slot_save(guest, "own"), -1);
    assert_error(EBUSY, "only a step");
}
END_TEST

static bool is_guest(const struct vg3_game *game)
{
    return game->context == &machines[1];
}

static void depart_at_step_70(struct vg3_game *game, int runs)
{
    (void)runs;
    if (VG3_step_count(game->ofstruct) == 70 && is_guest(game)) {
        actor_of(game)->color = BLUE;
    }
}

static int start_crowd(struct vg3_game *game)
{
    start_actor(game);
    for (int i = 0; i < 1500; i++) {
        VG3_game_spawn(game, "block", 10 * i, 50);
    }
    return 0;
}

/* Returns the seat whose update fails first. */
static int run_until_failure(void)
{
    for (int frame = 0; frame < 400; frame++) {
        struct rollback *rollback = machines[frame % 2].rollback;
        exchange();
        if (vg3_rollback_update(rollback, false) < 0) {
            return frame % 2;
        }
        ck_assert(!vg3_rollback_may_step(rollback) || vg3_rollback_step(rollback, false) == 0);
    }
    return -1;
}

START_TEST(a_difference_is_named_and_recorded)
{
    const bool is_large = _i;
    fixture.config.f_start = is_large ? start_crowd : start_actor;
    fixture.on_step = depart_at_step_70;
    start_machines(2);
    ck_assert_int_eq(run_until_failure(), 0);
    assert_error(EILSEQ, is_large ? "player 2 between steps 69 and 72" : "player 2 at step 71");
    assert_error(EILSEQ, "color");
    assert_error(EILSEQ, "machine0/difference-1.play");
    shut_down(1);
    shut_down(0);
    ck_assert_int_eq(play("--headless --replay machine0/difference-1.play"), 1);
    ck_assert_msg(strstr(fixture.err, "departs") && strstr(fixture.err, "color"), "%s",
                  fixture.err);
    ck_assert_int_eq(play("--headless --replay 0.play"), 0);
}
END_TEST

static bool does_guest_save;

static void save_on_one_machine(struct vg3_game *game, int runs)
{
    (void)runs;
    if (VG3_step_count(game->ofstruct) == 20 && is_guest(game) == does_guest_save) {
        VG3_slot_save(game, "auto");
    }
}

START_TEST(a_save_on_one_machine_alone_is_a_difference_and_no_endless_wait)
{
    does_guest_save = _i;
    fixture.config.f_start = start_actor;
    fixture.on_step = save_on_one_machine;
    start_machines(2);
    ck_assert_int_eq(run_until_failure(), 1);
    assert_error(EILSEQ, does_guest_save ? "only this machine uses" : "only the server uses");
}
END_TEST

START_TEST(a_snapshot_opens_no_level_outside_the_folders)
{
    static const char *const names[] = {"../secret", "in/../../secret", "in/../inside", "secret"};
    ck_assert(mkdir("data", 0700) == 0 && mkdir("data/in", 0700) == 0);
    write_text("secret.level", "width = 50\n");
    write_text("data/inside.level", "width = 50\n");
    char data[PATH_SIZE];
    char name[LEVEL_NAME_SIZE];
    snprintf(data, sizeof data, "%s/data", fixture.config.data);
    snprintf(name, sizeof name, "%s%s%s", _i == 3 ? fixture.config.data : "", _i == 3 ? "/" : "",
             names[_i]);
    fixture.config.data = data;
    struct vg3_game *server = boot(0)->game;
    ck_assert(VG3_game_goto(server, name) == 0 && VG3_game_run(server, 1) == 0);
    struct buffer bytes = {0};
    ck_assert_int_eq(vg3_rollback_write_snapshot(join(0)->rollback, &bytes), 0);
    struct machine *guest = boot(1);
    guest->rollback = vg3_rollback_new(&(struct rollback_start){
        guest->game, guest->session, 1, 0, (struct span){bytes.items, .size = bytes.count}});
    free(bytes.items);
    ck_assert_int_eq(guest->rollback != NULL, _i == 2);
    if (!guest->rollback) {
        assert_error(ENOENT, "within the game's folders");
    }
}
END_TEST

static void count_in_a_global(struct vg3_game *game, int runs)
{
    actor_of(game)->color = VG3_step_count(game->ofstruct) > 6 ? (uint32_t)runs : RED;
}

static void read_best_score(struct vg3_game *game, int runs)
{
    (void)runs;
    actor_of(game)->color = (uint32_t)VG3_best(game);
    VG3_best_offer(game, VG3_step_count(game->ofstruct) > 5);
}

START_TEST(the_check_names_what_a_global_has_decided)
{
    fixture.config.f_start = start_actor;
    ck_assert_int_eq(play("--headless --frames 20"), 0);
    char plain[OUTPUT_SIZE];
    memcpy(plain, fixture.out, sizeof plain);
    ck_assert_int_eq(play("--headless --frames 20 --check-rollback"), 0);
    ck_assert_str_eq(fixture.out, plain);
    fixture.on_step = _i ? read_best_score : count_in_a_global;
    ck_assert_int_eq(play("--headless --frames 20 --check-rollback"), 1);
    ck_assert_msg(strstr(fixture.err, "frame 8 differs") && strstr(fixture.err, "actor") &&
                      strstr(fixture.err, "color"),
                  "%s", fixture.err);
}
END_TEST

void add_outside_tests(Suite *suite)
{
    TCase *tests = add_online_case(suite, "outside");
    tcase_add_test(tests, a_step_learns_nothing_of_its_machine);
    tcase_add_loop_test(tests, a_difference_is_named_and_recorded, 0, 2);
    tcase_add_loop_test(tests, a_save_on_one_machine_alone_is_a_difference_and_no_endless_wait, 0,
                        2);
    tcase_add_loop_test(tests, a_snapshot_opens_no_level_outside_the_folders, 0, 4);
    tcase_add_loop_test(tests, the_check_names_what_a_global_has_decided, 0, 2);
}
