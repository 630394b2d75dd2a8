/* Types that declare a goal. A random game is played three times: with declared goals, with calls
 * of VG3_chase and VG3_move, and with no crowd pairs but the model's steering. */
#include "model/crowd.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FOE = 1, USUAL_KINDS = 5, MOST_KINDS = 300, MOST_FOES = 400 };
enum { WALL = 1, KERB, RAMP, LAVA };
enum style { DECLARED, CALLED, MODELLED, STYLES };

struct game {
    enum style style;
    struct vg3_ofunc *world;
    struct dice dice;
    struct vg3_ofunc_object *map, *hero, *traps[2];
    struct vg3_rect cell;
    int side; /* in cells */
    int kind_count, spawned;
    struct kind {
        struct vg3_ofunc_objfunc type; /* as it is declared */
        struct vg3_goal goal;
        struct vg3_rect target;
        int width, height;
    } kinds[MOST_KINDS];
    uint64_t history; /* a hash of all callbacks */
};

static void note(struct game *game, int64_t number)
{
    game->history = (game->history + (uint64_t)number + 1) * 0x100000001b3U;
}

static struct vg3_rect roll_place(struct game *game, int width, int height)
{
    const int x = roll(&game->dice, -4, game->side * game->cell.w - width + 4);
    const int y = roll(&game->dice, -4, game->side * game->cell.h - height + 4);
    return RECT(game->cell.x + x, game->cell.y + y, width, height);
}

static void set_some_cells(struct game *game, int kind, int longest)
{
    struct vg3_rect cells = {.w = 1, .h = 1};
    *(one_in(&game->dice, 2) ? &cells.w : &cells.h) = roll(&game->dice, 1, longest);
    cells.x = roll(&game->dice, 0, game->side - cells.w);
    cells.y = roll(&game->dice, 0, game->side - cells.h);
    EXPECT_OK(VG3_set_cells(game->map, cells, kind));
}

static void spawn_foe(struct game *game)
{
    struct dice *dice = &game->dice;
    const int number = game->spawned++ % game->kind_count;
    const struct kind *kind = &game->kinds[number];
    const int growth = one_in(dice, 20) ? roll(dice, 1, game->cell.w) : 0;
    struct vg3_ofunc_object *objp =
        put(game->world, kind->type.oid, roll_place(game, kind->width + growth, kind->height));
    struct vg3_chaser *chaser = objp->ostruct;
    objp->subid = (unsigned short)number;
    chaser->motion.nudge = one_in(dice, 8) ? roll(dice, 0, 40) : 0;
    chaser->boost = one_in(dice, 8) ? roll(dice, -3000, 12000) : 0;
    EXPECT(VG3_escape(objp, 8) >= 0);
}

static int list_foes(const struct game *game, unsigned int ids[MOST_FOES])
{
    return (int)smaller(
        VG3_query_all(game->world, &(struct vg3_filter){.categories = FOE}, ids, MOST_FOES),
        MOST_FOES);
}

/* Changes something that the moves of later chasers depend on. */
static void meddle(struct game *game, const struct vg3_ofunc_object *mover)
{
    struct dice *dice = &game->dice;
    struct vg3_ofunc_object *next =
        VG3_ofunc_objlist_find_id(game->world, mover->instanceid + (unsigned int)roll(dice, 1, 9));
    const int choice = roll(dice, 0, 40);
    if (choice == 0) {
        set_some_cells(game, roll(dice, 0, WALL), 3);
    } else if (choice == 1 && VG3_query_all(game->world, &(struct vg3_filter){.categories = FOE},
                                            NULL, 0) < MOST_FOES) {
        spawn_foe(game);
    } else if (choice == 2) {
        EXPECT_OK(VG3_place(game->hero, roll_place(game, 9, 9)));
    } else if (!next || choice > 7) {
        return;
    } else if (choice == 3) {
        VG3_free(game, next);
    } else if (choice == 4) {
        ((struct vg3_chaser *)next->ostruct)->boost = roll(dice, -500, 500);
    } else if (choice == 5) {
        EXPECT_OK(VG3_place(next, roll_place(game, VG3_rect_of(next).w, VG3_rect_of(next).h)));
    } else {
        EXPECT_OK(VG3_place(game->traps[choice % 2], VG3_rect_of(next)));
    }
}

static int collide(void *vgame, struct vg3_ofunc_object *objp1, struct vg3_ofunc_object *objp2,
                   struct vg3_coll_ret *collret)
{
    note(vgame, objp1->instanceid * 16 + (unsigned int)collret->side);
    note(vgame, ((struct vg3_motion *)objp1->ostruct)->vx);
    meddle(vgame, objp1);
    return strcmp(objp2->oid, "trap") == 0 ? VGAG3_COLL_RETURN_NOOP : VGAG3_COLL_RETURN_HALFSTOP;
}

static void moved(void *vgame, struct vg3_ofunc_object *objp, int result)
{
    note(vgame, objp->instanceid * 8 + (unsigned int)result);
    meddle(vgame, objp);
}

static void touch(void *vgame, const struct vg3_event *event, void *context)
{
    (void)context;
    note(vgame, (event->id1 * INT64_C(4096) + event->id2) * 8 + event->kind);
}

static struct model_cover cover_in_model(const struct game *game, const struct vg3_rect *rects,
                                         int count, int own)
{
    struct model_overlaps overlaps = {0};
    for (int other = 0; other < count; other++) {
        if (other != own && abs(rects[other].x - rects[own].x) < 200) {
            model_add_overlap(&overlaps, rects[own], rects[other], false);
        }
    }
    model_add_overlap(&overlaps, rects[own], VG3_rect_of(game->hero), true);
    return model_cover(&overlaps, rects[own]);
}

static void move_foe(struct game *game, struct vg3_ofunc_object *objp, struct model_cover cover)
{
    const struct vg3_ofunc_objfunc *type = &game->kinds[objp->subid].type;
    struct vg3_chaser *chaser = objp->ostruct;
    const int speed = type->speed + chaser->boost;
    EXPECT(VG3_chase(objp, &chaser->motion, type->goal, speed < 0 ? 0 : speed) >= 0);
    const int result = game->style == CALLED ? VG3_move(game, objp, &chaser->motion)
                                             : model_crowd_move(game, objp, &chaser->motion, cover);
    if (result != VGAG3_COLL_RETURN_NOOP && result != VGAG3_COLL_RETURN_DEAD && type->f_moved) {
        type->f_moved(game, objp, result);
    }
}

/* The only `f_run`. It moves the hero, and then the foes unless the library does. */
static void run_map(void *vgame, struct vg3_ofunc_object *self)
{
    (void)self;
    struct game *game = vgame;
    unsigned int ids[MOST_FOES];
    struct vg3_rect rects[MOST_FOES];
    static struct model_cover covers[MOST_FOES];
    const int count = game->style == DECLARED ? 0 : list_foes(game, ids);
    for (int i = 0; i < count; i++) {
        rects[i] = VG3_rect_of(VG3_ofunc_objlist_find_id(game->world, ids[i]));
    }
    for (int i = 0; i < count && game->style == MODELLED; i++) {
        covers[i] = cover_in_model(game, rects, count, i);
    }
    const int angle = (int)VG3_step_count(game->world) * 9 * VGAG3_DEGREE;
    VG3_move(game, game->hero,
             &(struct vg3_motion){.vx = VG3_cos(angle, 3000), .vy = VG3_sin(angle, 3000)});
    for (int i = 0; i < count; i++) {
        struct vg3_ofunc_object *objp = VG3_ofunc_objlist_find_id(game->world, ids[i]);
        if (objp) {
            move_foe(game, objp, covers[i]);
        }
    }
}

static void add_pair(struct game *game, const struct kind *kind, const char *other,
                     enum vg3_response response)
{
    struct vg3_ofunc_objobjfunc pair = {.response = response,
                                        .f_collision = response == VGAG3_CUSTOM ? collide : NULL};
    set_name(pair.oid1, kind->type.oid);
    set_name(pair.oid2, other);
    EXPECT_OK(VG3_ofunc_add_objobjfunc(game->world, &pair));
}

static void subscribe(struct game *game, const char *oid1, const char *oid2)
{
    EXPECT(VG3_subscribe(game->world, &(struct vg3_subscription){oid1, oid2, .f_event = touch}) >
           0);
}

static void add_kind(struct game *game, int number)
{
    static const enum vg3_response rare[] = {VGAG3_BOUNCE, VGAG3_STOP, VGAG3_PASS, VGAG3_CUSTOM};
    struct dice *dice = &game->dice;
    struct kind *kind = &game->kinds[number];
    kind->width = roll(dice, 2, game->cell.w * (one_in(dice, 6) ? 2 : 1));
    kind->height =
        one_in(dice, 3) ? roll(dice, 1, one_in(dice, 2) ? 2 : game->cell.h) : kind->width;
    kind->target = roll_place(game, 3, 3);
    if (game->kind_count <= USUAL_KINDS && one_in(dice, 2)) {
        /* No free spot overlaps a target in the corner of a kerb's cell. */
        const int at = roll(dice, 2, game->side - 3);
        EXPECT_OK(VG3_set_cells(game->map, RECT(at - 2, at + 1, 5, 1), KERB));
        EXPECT_OK(VG3_set_cells(game->map, RECT(at, at, 1, 1), KERB));
        kind->target = RECT(game->cell.x + (at + 1) * game->cell.w - 1,
                            game->cell.y + (at + 1) * game->cell.h - 1, 1, 1);
    }
    kind->goal = game->kind_count > USUAL_KINDS || one_in(dice, 5)
                     ? (struct vg3_goal){.rects = &kind->target, .rect_count = 1}
                     : (struct vg3_goal){.oid = one_in(dice, 12) ? "0" : "hero"};
    kind->goal.range = one_in(dice, 6) ? roll(dice, 3, 20) : 0;
    struct vg3_ofunc_objfunc type = {VGAG3_STATE(struct vg3_chaser), .categories = FOE,
                                     .round = one_in(dice, 2)};
    if (game->kind_count == 1) { /* an ellipse that does not reach its rectangle's ends */
        kind->width = 9;
        kind->height = 2;
        type.round = 1;
    }
    snprintf(type.oid, sizeof type.oid, "%d", number);
    kind->type = type;
    kind->type.moves = VGAG3_MOVES;
    kind->type.goal = &kind->goal;
    kind->type.speed = roll(dice, 200, one_in(dice, 4) ? 8000 : 2500);
    kind->type.f_moved = one_in(dice, 10) ? moved : NULL;
    EXPECT_OK(VG3_ofunc_add_objfunc(game->world, game->style == DECLARED ? &kind->type : &type));
    add_pair(game, kind, "wall",
             one_in(dice, 5) ? rare[roll(dice, 0, COUNT(rare) - 1)] : VGAG3_SLIDE);
    if (one_in(dice, 4)) {
        add_pair(game, kind, "trap", one_in(dice, 2) ? VGAG3_CUSTOM : VGAG3_DESTROY_FIRST);
    }
    static const char *const touched[] = {"hero", "hero", "hero", "trap", "lava", "wall", "0"};
    const int choice = roll(dice, 0, 2 * COUNT(touched));
    if (choice < COUNT(touched)) {
        subscribe(game, type.oid, touched[choice]);
    }
}

static void idle(void *vgame, struct vg3_ofunc_object *self)
{
    (void)vgame;
    (void)self;
}

static void build_arena(struct game *game)
{
    struct dice *dice = &game->dice;
    const struct vg3_cell_kind cells[] = {[WALL] = {"wall"},
                                          [KERB] = {"wall", .part = {1, 1, 3, 3}},
                                          [RAMP] = {"wall", .slope = {1, 4}},
                                          [LAVA] = {"lava"}};
    game->map = put(game->world, "map", RECT(0));
    EXPECT_OK(VG3_set_grid(
        game->map, &(struct vg3_grid){game->cell, game->side, game->side, VGAG3_KINDS(cells)}));
    for (int count = roll(dice, 0, game->side); count > 0; count--) {
        set_some_cells(game, one_in(dice, 5) ? roll(dice, KERB, LAVA) : WALL, game->side / 2);
    }
    for (int count = roll(dice, -3, 3); count > 0; count--) {
        put(game->world, "wall", roll_place(game, 20, 7));
    }
    game->hero = put(game->world, "hero", roll_place(game, 9, 9));
    for (int i = 0; i < COUNT(game->traps); i++) {
        game->traps[i] = put(game->world, "trap", roll_place(game, 5, 5));
    }
}

static struct game *new_game(enum style style, struct dice seed, int kind_count)
{
    struct game *game = allocate(1, sizeof *game);
    struct dice *dice = &game->dice;
    *dice = seed;
    game->style = style;
    game->world = new_world();
    game->cell = roll_rect(dice, 100, 12);
    game->cell.w += 5;
    game->cell.h = one_in(dice, 4) ? game->cell.h + 5 : game->cell.w;
    game->side = roll(dice, 12, 28);
    ADD_TYPE(game->world, "map", .f_run = run_map);
    ADD_TYPE(game->world, "trap", .f_run = idle);
    ADD_TYPE(game->world, .oid = "wall");
    ADD_TYPE(game->world, .oid = "lava");
    ADD_TYPE(game->world, .oid = "hero");
    if (style != MODELLED) {
        ADD_PAIR(game->world, .categories1 = FOE, .categories2 = FOE, .response = VGAG3_CROWD);
        ADD_PAIR(game->world, .categories1 = FOE, .oid2 = "hero", .response = VGAG3_GIVE_WAY);
    }
    build_arena(game);
    game->kind_count = kind_count;
    for (int i = 0; i < game->kind_count; i++) {
        add_kind(game, i);
    }
    for (int count = game->kind_count == MOST_KINDS ? MOST_FOES : roll(dice, 40, 160); count > 0;
         count--) {
        spawn_foe(game);
    }
    return game;
}

static void compare(const struct game *game, const struct game *model)
{
    unsigned int ids[MOST_FOES];
    const int count = list_foes(game, ids);
    EXPECT_EQ(count, list_foes(model, ids));
    for (int i = 0; i < count; i++) {
        const struct vg3_ofunc_object *objp = VG3_ofunc_objlist_find_id(game->world, ids[i]);
        const struct vg3_ofunc_object *expected = VG3_ofunc_objlist_find_id(model->world, ids[i]);
        EXPECT(objp && memcmp(objp->ostruct, expected->ostruct, sizeof(struct vg3_chaser)) == 0);
        expect_rect(HERE, VG3_rect_of(objp), VG3_rect_of(expected));
    }
    EXPECT(game->history == model->history);
}

static void play_in_each_style(const struct dice *dice, int kind_count, int steps)
{
    struct game *games[STYLES];
    for (enum style style = DECLARED; style < STYLES; style++) {
        games[style] = new_game(style, *dice, kind_count);
    }
    for (int step = 0; step < steps; step++) {
        for (enum style style = DECLARED; style < STYLES; style++) {
            run_steps(games[style]->world, games[style], 1);
        }
        compare(games[CALLED], games[MODELLED]);
        compare(games[DECLARED], games[MODELLED]);
    }
    for (enum style style = DECLARED; style < STYLES; style++) {
        end_world(games[style]->world, games[style]);
        free(games[style]);
    }
}

static void play_usual_game(struct dice *dice)
{
    play_in_each_style(dice, roll(dice, 1, USUAL_KINDS), 50);
}

static void play_with_many_goals(struct dice *dice)
{
    play_in_each_style(dice, MOST_KINDS, 12);
}

TEST(declared_and_called_chasers_move_as_in_the_model)
{
    for_each_seed(60, play_usual_game);
}

TEST(declared_and_called_chasers_agree_when_not_all_goals_keep_their_fields)
{
    for_each_seed(3, play_with_many_goals);
}

static const struct vg3_goal hero_goal = {.oid = "hero"};

static void chase_hero(void *vgame, struct vg3_ofunc_object *self)
{
    struct vg3_chaser *chaser = self->ostruct;
    EXPECT(VG3_chase(self, &chaser->motion, &hero_goal, chaser->boost) >= 0);
    EXPECT(VG3_move(vgame, self, &chaser->motion) >= 0);
}

/* A dense crowd among short walls, so that many are pressed against their ends. */
static struct vg3_ofunc *new_maze(struct dice dice, bool is_declared)
{
    enum { SIDE = 10, SHAPES = 4 };
    static const struct vg3_cell_kind cells[] = {[WALL] = {"wall"}};
    struct vg3_ofunc *world = new_world();
    const struct vg3_rect cell = RECT(0, 0, roll(&dice, 8, 20), roll(&dice, 8, 20));
    ADD_TYPE(world, .oid = "wall");
    ADD_TYPE(world, .oid = "hero");
    ADD_PAIR(world, .categories1 = FOE, .categories2 = FOE, .response = VGAG3_CROWD);
    ADD_PAIR(world, .categories1 = FOE, .oid2 = "wall", .response = VGAG3_SLIDE);
    struct vg3_ofunc_object *hero = put(world, "hero", RECT(5 * cell.w, 5 * cell.h, 2, 2));
    EXPECT_OK(VG3_set_grid(hero, &(struct vg3_grid){cell, SIDE, SIDE, VGAG3_KINDS(cells)}));
    for (int i = 0; i < 2 * SIDE; i++) {
        const int x = roll(&dice, 0, SIDE - 1), y = roll(&dice, 0, SIDE - 1);
        EXPECT_OK(VG3_set_cells(hero, RECT(x, y, 1, 1), x == 5 && y == 5 ? 0 : WALL));
    }
    for (int shape = 0; shape < SHAPES; shape++) {
        struct vg3_ofunc_objfunc type = {{(char)('a' + shape)},
                                         VGAG3_STATE(struct vg3_chaser),
                                         .categories = FOE,
                                         .round = shape % 2};
        if (is_declared) {
            type.moves = VGAG3_MOVES;
            type.goal = &hero_goal;
        } else {
            type.f_run = chase_hero;
        }
        EXPECT_OK(VG3_ofunc_add_objfunc(world, &type));
        for (int i = 0; i < 30; i++) {
            const int size = roll(&dice, 1, 8),
                      speed = roll(&dice, 500, one_in(&dice, 3) ? 5000 : 1500);
            const int x = roll(&dice, 0, SIDE - 1) * cell.w, y = roll(&dice, 0, SIDE - 1) * cell.h;
            struct vg3_chaser *chaser =
                put(world, type.oid, RECT(x, y, size, shape ? size : roll(&dice, 1, 8)))->ostruct;
            *chaser = (struct vg3_chaser){.motion.nudge = one_in(&dice, 6) ? roll(&dice, 1, 20) : 0,
                                          .boost = speed};
        }
    }
    return world;
}

static void play_in_maze(struct dice *dice)
{
    struct game declared = {.world = new_maze(*dice, true)};
    struct game called = {.world = new_maze(*dice, false)};
    for (int step = 0; step < 80; step++) {
        run_steps(declared.world, NULL, 1);
        run_steps(called.world, NULL, 1);
        compare(&declared, &called);
    }
    end_world(declared.world, NULL);
    end_world(called.world, NULL);
}

TEST(declared_chasers_slide_and_slip_at_the_ends_of_walls_as_called_ones_do)
{
    for_each_seed(40, play_in_maze);
}

static void log_result(void *vgame, struct vg3_ofunc_object *objp, int result)
{
    (void)vgame;
    log_word("%u:%d", objp->instanceid, result);
}

#define CHASER VGAG3_STATE(struct vg3_chaser), .moves = VGAG3_MOVES, .goal = &hero_goal

TEST(chasers_move_after_the_others_and_are_told_of_a_bad_goal)
{
    struct vg3_ofunc *world = new_world();
    ADD_TYPE(world, "foe", CHASER, .speed = 2000, .f_moved = log_result);
    ADD_TYPE(world, "hero", VGAG3_STATE(struct vg3_motion), .moves = VGAG3_MOVES);
    const struct vg3_ofunc_object *foe = put(world, "foe", RECT(40, 0, 8, 8));
    struct vg3_ofunc_object *hero = put(world, "hero", RECT(0, 0, 8, 8));
    run_steps(world, NULL, 1);
    EXPECT_LOG("1:-1");
    EXPECT_OK(VG3_set_grid(
        hero, &(struct vg3_grid){.first_cell = {0, 0, 8, 8}, .columns = 20, .rows = 1}));
    ((struct vg3_motion *)hero->ostruct)->vx = 120 * VGAG3_PIXEL;
    ((struct vg3_chaser *)foe->ostruct)->boost = 1000;
    run_steps(world, NULL, 1);
    EXPECT_RECT(VG3_rect_of(foe), 43, 0, 8, 8);
    end_world(world, NULL);
}

VGAG3_STRUCT(no_chaser, (struct vg3_motion, motion), (int32_t, health));

#define REFUSED(word, ...)                                                                         \
    EXPECT_FAILS(VG3_ofunc_add_objfunc(world, &(struct vg3_ofunc_objfunc){"foe", __VA_ARGS__}),    \
                 EINVAL, word)

TEST(a_wrong_declaration_of_a_goal_is_refused)
{
    struct vg3_ofunc *world = new_world();
    REFUSED("no `goal`", .speed = 1);
    REFUSED("VGAG3_MOVES", VGAG3_STATE(struct vg3_chaser), .goal = &hero_goal);
    REFUSED("gravity", CHASER, .gravity = 1);
    REFUSED("out of range", CHASER, .speed = -1);
    REFUSED("vg3_chaser", VGAG3_STATE(struct no_chaser), .moves = VGAG3_MOVES, .goal = &hero_goal);
    REFUSED("vg3_chaser", .state_size = sizeof(struct vg3_motion), .moves = VGAG3_MOVES,
            .goal = &hero_goal);
    end_world(world, NULL);
}
