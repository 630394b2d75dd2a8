/* Random players of a game that uses levels, menus, settings, slots and timers, on machines that
 * hear of each other late, join and drop out. The model is a local game on the confirmed input. */
#include "machines.h"

#include <stdio.h>
#include <stdlib.h>

enum { STEPS = 400, SEEDS = 6 };

VGAG3_STRUCT(hero, (struct vg3_motion, motion), (int32_t, player), (uint32_t, seen));

static uint64_t random_state;
static int choices_seen, levels_started;

static int random_below(int limit)
{
    random_state = random_state * 6364136223846793005U + 1442695040888963407U;
    return (int)((random_state >> 33) % (uint64_t)limit);
}

static void add_to(const struct vg3_game *game, const char *name, int64_t amount)
{
    VG3_var_set(game->ofstruct, name, VG3_var(game->ofstruct, name) + amount);
}

static void act(struct vg3_game *game, struct vg3_ofunc_object *objp, int player)
{
    switch (VG3_random(game->ofstruct, 0, 8)) {
    case 0:
        VG3_game_goto(game, *VG3_game_level(game) ? "" : "second");
        break;
    case 1:
        VG3_travel(game, objp, &(struct vg3_trip){.level = "second"});
        break;
    case 2:
    case 3:
        VG3_slot_save(game, player % 2 ? "odd" : "even");
        break;
    case 4:
        VG3_slot_load(game, "even");
        break;
    case 5:
        VG3_slot_delete(game, "odd");
        break;
    case 6:
        VG3_slot_save(game, "even");
        VG3_game_goto(game, NULL);
        break;
    default:
        VG3_menu_open(game, player, "gift");
    }
}

static void hero_run(void *vgame, struct vg3_ofunc_object *objp)
{
    struct vg3_game *game = vgame;
    struct hero *hero = objp->ostruct;
    const int player = hero->player;
    const struct vg3_point stick = VG3_stick(game, player, "left", "right", "up", "down");
    hero->motion.vx = stick.x * (1 + VG3_setting(game, "speed"));
    hero->motion.vy = stick.y;
    hero->seen = hero->seen * 31 + (uint32_t)(VG3_pointer_of(game, player).world.x +
                                              VG3_released(game, player, "fire") +
                                              VG3_slot_var(VG3_slot(game, "odd"), "coins"));
    VG3_move(game, objp, &hero->motion);
    if (VG3_pressed(game, player, "fire")) {
        VG3_game_spawn(game, "coin", VG3_random(game->ofstruct, 0, 60), VG3_rect_of(objp).y + 20);
    }
    if (VG3_pressed(game, player, "start")) {
        act(game, objp, player);
    }
}

static void seat_heroes(void *vgame)
{
    static const char *const names[] = {"hero.0", "hero.1", "hero.2", "hero.3"};
    struct vg3_game *game = vgame;
    for (int player = 0; player < VGAG3_PLAYERS; player++) {
        struct vg3_ofunc_object *objp = VG3_ofunc_objlist_find_id(
            game->ofstruct, (unsigned int)VG3_var(game->ofstruct, names[player]));
        if (objp && !VG3_present(game, player)) {
            VG3_free(game, objp);
        } else if (!objp && VG3_present(game, player)) {
            objp = VG3_game_spawn(game, "hero", 12 * player, 0);
            ((struct hero *)objp->ostruct)->player = player;
            VG3_var_set(game->ofstruct, names[player], objp->instanceid);
        }
    }
}

static void coin_free(void *vgame, struct vg3_ofunc_object *objp)
{
    VG3_remember(vgame, objp, VGAG3_GONE);
    add_to(vgame, "coins", 1);
}

static const struct vg3_ofunc_objfunc types[] = {
    {.oid = "referee", .f_manage = seat_heroes},
    {.oid = "hero", VGAG3_STATE(struct hero), .width = 8, .height = 8, .f_run = hero_run},
    {.oid = "coin", .state_size = 1, .width = 8, .height = 8, .f_free = coin_free},
};

static const struct vg3_ofunc_objobjfunc pairs[] = {
    {.oid1 = "hero", .oid2 = "hero", .response = VGAG3_STOP},
    {.oid1 = "hero", .oid2 = "coin", .response = VGAG3_DESTROY_SECOND}};

VGAG3_PLUGIN(arena, VGAG3_TYPES(types), VGAG3_PAIRS(pairs))

static void gift_rows(struct vg3_game *game, int player)
{
    if (VG3_menu_item(game, "Take")) {
        add_to(game, "gifts", 1 + player);
        choices_seen += !game->context;
    }
}

static void note_slot(void *vgame, const struct vg3_event *event, void *context)
{
    (void)context;
    const struct vg3_game *game = vgame;
    add_to(game, "slot events", event->kind % 16 + 16 * event->value);
}

static int set_up(struct vg3_game *game)
{
    for (int kind = VGAG3_EVENT_SAVED; kind <= VGAG3_EVENT_DELETED; kind++) {
        VG3_subscribe(game->ofstruct,
                      &(struct vg3_subscription){NULL, NULL, kind, note_slot, .context = NULL});
    }
    return 0;
}

static int start(struct vg3_game *game)
{
    add_to(game, "widths", VG3_game_bounds(game).w);
    levels_started += !game->context;
    return 0;
}

/* What each machine's script held for each step, as a bit for "fire". */
static bool fired[VGAG3_PLAYERS][STEPS + MAX_INPUT_DELAY + 1];

static void play_at_random(struct vg3_game *game)
{
    const struct machine *machine = game->context;
    const int seat = (int)(machine - machines);
    const uint64_t step = progress_of(seat).taken;
    fired[seat][step] = random_below(6) ? step > 0 && fired[seat][step - 1] : random_below(2);
    VG3_script_hold(game, 0, "fire", fired[seat][step]);
    VG3_script_hold(game, 0, "start", random_below(25) == 0);
    if (random_below(8) == 0) {
        VG3_script_stick(game, 0, "left", "right", "up", "down",
                         (struct vg3_point){random_below(2001) - 1000, random_below(1501) - 500});
        VG3_script_pointer(game, 0, (struct vg3_point){random_below(100), 5}, 0);
    }
    if (random_below(40) == 0) {
        VG3_setting_set(game, "speed", random_below(3));
    }
    if (random_below(3) == 0) {
        VG3_script_choose(game, "Take");
    }
    VG3_script_hold(game, 1, "left", 1); /* which is no seat's */
}

static void use_arena(void)
{
    static vg3_pluginfunc *const plugins[] = {vg3_plugin_arena, NULL};
    static const struct vg3_menu menus[] = {{"gift", .f_rows = gift_rows}, {0}};
    static const struct vg3_setting settings[] = {{"speed", .max = 2}, {0}};
    write_text("first.level", "width = 100\n[objects]\nreferee 0 0\ncoin 0 12\ncoin 24 12\n");
    write_text("second.level", "width = 130\n[objects]\nreferee 0 0\ncoin 12 12\ncoin 12 30\n");
    fixture.config.plugins = plugins;
    fixture.config.level = "first";
    fixture.config.seed = 1;
    fixture.config.menus = menus;
    fixture.config.settings = settings;
    fixture.config.f_setup = set_up;
    fixture.config.f_start = start;
    fixture.config.f_script = play_at_random;
}

/* The model's hash after each number of steps. */
static uint64_t hashes[STEPS + 1];
static uint64_t modelled;

static void follow_with_model(struct vg3_game *model)
{
    for (; modelled < progress_of(0).confirmed && modelled < STEPS; modelled++) {
        struct vg3_input input = {0};
        for (int seat = 0; seat < VGAG3_PLAYERS; seat++) {
            const struct seat_input *given =
                vg3_rollback_input(machines[0].rollback, seat, modelled);
            if (given) {
                vg3_share_unpack(&input, seat, given->bytes);
                input.presence[seat] |= VGAG3_ONLINE;
            } else {
                input.released[seat] = model->input.held[seat];
            }
        }
        ck_assert_int_eq(VG3_game_step(model, &input), 0);
        for (int seat = 0; seat < VGAG3_PLAYERS; seat++) {
            ck_assert(!machines[seat].is_seated || !VG3_present(model, seat) ||
                      !fired[seat][modelled] || VG3_held(model, seat, "fire"));
        }
        hashes[modelled + 1] = hash_of(model);
    }
}

static void come_and_go(int seat)
{
    struct machine *machine = &machines[seat];
    if (machine->rollback && random_below(250) == 0 && progress_of(0).run < STEPS / 2) {
        shut_down(seat);
    } else if (!machine->rollback && random_below(30) == 0 &&
               !vg3_rollback_input(machines[0].rollback, seat, progress_of(0).confirmed)) {
        memset(fired[seat], 0, sizeof fired[seat]);
        machine->delay = random_below(4);
        join(seat);
    }
}

static void run_one(int seat, int lateness)
{
    struct machine *machine = &machines[seat];
    machine->is_paused =
        random_below(machine->is_paused ? 4 : 300) == 0 ? !machine->is_paused : machine->is_paused;
    if (progress_of(seat).run < STEPS) {
        run_frame(seat);
    } else {
        ck_assert_int_eq(vg3_rollback_update(machine->rollback, true), 0);
    }
    if (seat > 0 && random_below(lateness) == 0) {
        send_to_server(seat, random_below(3 * lateness + 1));
    }
    if (seat > 0 && random_below(lateness) == 0) {
        send_from_server(seat, random_below(3 * lateness + 1));
    }
}

static bool is_done(int count)
{
    for (int seat = 0; seat < count; seat++) {
        if (!machines[seat].rollback || progress_of(seat).settled < STEPS ||
            progress_of(seat).needs_answer) {
            return false;
        }
    }
    return true;
}

START_TEST(late_input_ends_in_the_world_of_a_local_game)
{
    random_state = (uint64_t)_i;
    use_arena();
    const int count = 2 + _i % 3;
    const int lateness = (int[]){1, 4, 15}[_i / 2 % 3];
    machines[0].delay = _i % 2 * 2;
    boot(1);
    /* Only the server's slots count. */
    ck_assert(VG3_var_set(machines[1].game->ofstruct, "coins", 99) == 0 &&
              VG3_slot_save(machines[1].game, "odd") == 0);
    shut_down(1);
    start_machines(2);
    struct vg3_game *model = new_game();

    for (int tick = 0; !is_done(count); tick++) {
        if (tick > 100 * STEPS) {
            ck_abort_msg("the machines wait for each other");
        }
        const int seat = random_below(count);
        if (seat > 0) {
            come_and_go(seat);
        }
        if (machines[seat].rollback) {
            run_one(seat, lateness);
        }
        confirm_steps();
        follow_with_model(model);
    }
    ck_assert_msg(choices_seen > 0 && levels_started > 1, "the players did too little");
    for (int seat = count - 1; seat >= 0; seat--) {
        ck_assert_int_eq(vg3_rollback_stop(machines[seat].rollback), 0);
        ck_assert_uint_eq(hash_of(machines[seat].game), hashes[STEPS]);
        ck_assert_str_eq(VG3_game_level(machines[seat].game), VG3_game_level(model));
        shut_down(seat);
    }

    VG3_game_free(model);
    fixture.game = NULL;
    fixture.config.f_script = NULL;
    char expected[32];
    snprintf(expected, sizeof expected, "hash=%016llx", (unsigned long long)hashes[STEPS]);
    for (int seat = 0; seat < count; seat++) {
        char arguments[64];
        snprintf(arguments, sizeof arguments, "--headless --replay %d.play%s", seat,
                 seat == 1 ? " --check-rollback" : "");
        ck_assert_msg(play(arguments) == 0 && strstr(fixture.out, expected), "%s%s", fixture.out,
                      fixture.err);
    }
}
END_TEST

START_TEST(any_bytes_are_a_safe_input)
{
    random_state = 7;
    use_arena();
    join(0);
    for (uint64_t step = 0; step < STEPS; step++) {
        struct seat_input input;
        for (size_t at = 0; at < sizeof input.bytes; at++) {
            input.bytes[at] = (uint8_t)(random_below(3) ? 0 : random_below(256));
        }
        vg3_rollback_give(machines[0].rollback, 3, step, &input);
        run_frame(0);
        ck_assert(vg3_rollback_confirm(machines[0].rollback, 1 | 1 << 3));
        const struct vg3_pointer pointer = VG3_pointer_of(machines[0].game, 3);
        ck_assert(abs(pointer.world.x) <= VGAG3_MAX_COORDINATE && pointer.screen.y >= 0 &&
                  pointer.screen.y < HEIGHT && (unsigned int)pointer.active <= 1);
        ck_assert_int_eq(VG3_present(machines[0].game, 3), VGAG3_ONLINE);
    }
}
END_TEST

/* A damaged snapshot either fails and leaves the game as it was, or is another world. */
START_TEST(a_damaged_snapshot_is_refused_or_harmless)
{
    random_state = 3;
    use_arena();
    join(0);
    for (int i = 0; i < 60; i++) {
        run_frame(0);
        confirm_steps();
    }
    struct buffer bytes = {0};
    ck_assert_int_eq(vg3_rollback_write_snapshot(machines[0].rollback, &bytes), 0);
    const struct machine *guest = boot(1);
    int refused = 0;
    for (int i = 0; i < 300; i++) {
        const uint64_t before = hash_of(guest->game);
        const size_t at = (size_t)random_below((int)bytes.count);
        const unsigned char change = (unsigned char)(1 + random_below(255));
        bytes.items[at] ^= change;
        struct rollback *rollback = vg3_rollback_new(
            &(struct rollback_start){guest->game, guest->session, 1, 0,
                                     (struct span){bytes.items, .size = i % 4 ? bytes.count : at}});
        bytes.items[at] ^= change;
        refused += !rollback;
        ck_assert(rollback || hash_of(guest->game) == before);
        vg3_rollback_free(rollback);
    }
    ck_assert_int_gt(refused, 75);
    free(bytes.items);
}
END_TEST

void add_arena_tests(Suite *suite)
{
    const char *scale = getenv("VG3_TEST_SCALE");
    TCase *tests = add_online_case(suite, "arena");
    tcase_add_loop_test(tests, late_input_ends_in_the_world_of_a_local_game, 0,
                        SEEDS * (scale ? (int)strtol(scale, NULL, 10) : 1));
    tcase_add_test(tests, any_bytes_are_a_safe_input);
    tcase_add_test(tests, a_damaged_snapshot_is_refused_or_harmless);
}
