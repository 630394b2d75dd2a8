/* Round shapes: against a model on sets of pixels, and as a player would notice them. */
#include "model/round-move.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static const enum vg3_response responses[] = {VGAG3_SLIDE, VGAG3_BOUNCE, VGAG3_PASS};
/* By response, as a box and round. */
static const char *const obstacle_names[][2] = {
    {"wall", "pillar"}, {"cushion", "bumper"}, {"zone", "coin"}};
static const char *const mover_names[] = {"crate", "ball"};

static int log_and_respond(void *vgame, struct vg3_ofunc_object *mover,
                           struct vg3_ofunc_object *other, struct vg3_coll_ret *collret)
{
    (void)vgame;
    (void)mover;
    log_word("%u%c%d", other->instanceid, side_letter(collret->side), collret->inside);
    return VG3_respond(collret, responses[other->subid]);
}

static struct vg3_ofunc *round_world(collision_function *f_collision)
{
    struct vg3_ofunc *world = new_world();
    for (int is_round = 0; is_round < 2; is_round++) {
        for (int i = 0; i <= COUNT(responses); i++) {
            struct vg3_ofunc_objfunc type = {.state_size = 1, .round = is_round};
            set_name(type.oid,
                     i < COUNT(responses) ? obstacle_names[i][is_round] : mover_names[is_round]);
            EXPECT_OK(VG3_ofunc_add_objfunc(world, &type));
        }
    }
    for (int i = 0; i < 4 * COUNT(responses); i++) {
        struct vg3_ofunc_objobjfunc pair = {.f_collision = f_collision,
                                            .response = responses[i / 4]};
        set_name(pair.oid1, mover_names[i % 2]);
        set_name(pair.oid2, obstacle_names[i / 4][i / 2 % 2]);
        EXPECT_OK(VG3_ofunc_add_objobjfunc(world, &pair));
    }
    return world;
}

static struct vg3_rect roll_shape(struct dice *dice, int extent, int size)
{
    struct vg3_rect rect = roll_rect(dice, extent, size);
    rect.h = one_in(dice, 2) ? rect.w : rect.h;
    return rect;
}

/* Fills a world and its model alike. Returns the mover. */
static struct vg3_ofunc_object *fill(struct vg3_ofunc *world, struct shaped_world *model,
                                     struct dice *dice)
{
    *model = (struct shaped_world){.count = roll(dice, 1, MOST_OBSTACLES)};
    for (int i = 0; i < model->count; i++) {
        const int kind = one_in(dice, 2) ? 0 : roll(dice, 1, 2);
        const struct vg3_rect rect = roll_shape(dice, 40, one_in(dice, 4) ? 50 : 16);
        struct vg3_ofunc_object *objp = put(world, obstacle_names[kind][!one_in(dice, 3)], rect);
        objp->subid = (unsigned short)kind;
        if (one_in(dice, 8)) {
            const int height = roll(dice, 1, rect.h);
            const bool rises = one_in(dice, 2);
            EXPECT_OK(VG3_set_slope(objp, (struct vg3_slope){!rises * height, rises * height}));
        }
        model->obstacles[i] =
            (struct shaped_obstacle){pixels_of(objp, rect), responses[kind], objp->instanceid};
    }
    const struct vg3_rect rect = roll_shape(dice, 40, 16);
    struct vg3_ofunc_object *mover = put(world, mover_names[!one_in(dice, 3)], rect);
    model->mover = pixels_of(mover, rect);
    return mover;
}

static void move_among_shapes(struct dice *dice)
{
    struct vg3_ofunc *world = round_world(log_and_respond);
    struct shaped_world model;
    struct vg3_ofunc_object *mover = fill(world, &model, dice);
    for (int i = 0; i < 12; i++) {
        const int pull = roll(dice, 10, one_in(dice, 5) ? 3000 : 300);
        model.motion.vx = one_in(dice, 5) ? 0 : roll(dice, -9000, 9000) - model.mover.rect.x * pull;
        model.motion.vy = one_in(dice, 5) ? 0 : roll(dice, -9000, 9000) - model.mover.rect.y * pull;
        model.motion.vx %= 90 * VGAG3_PIXEL;
        model.motion.vy %= 90 * VGAG3_PIXEL;
        struct vg3_motion motion = model.motion;
        const bool did_fit = model_fits(&model, model.mover.rect);
        const int result = model_round_move(&model);
        char *reports = strdup(take_log());
        EXPECT_EQ(VG3_move(NULL, mover, &motion), result);
        EXPECT_LOG(reports);
        free(reports);
        expect_rect(HERE, VG3_rect_of(mover), model.mover.rect);
        EXPECT(memcmp(&motion, &model.motion, sizeof motion) == 0);
        EXPECT_EQ(VG3_fits(mover, model.mover.rect), model_fits(&model, model.mover.rect));
        EXPECT(!did_fit || model_fits(&model, model.mover.rect));
        for (int side = 0; side < 4; side++) {
            EXPECT_EQ(VG3_probe(mover, 1 << side),
                      model_blocker(&model, model.mover.rect, 1 << (side ^ 1)));
        }
    }
    end_world(world, NULL);
}

TEST(moves_probes_and_fits_agree_with_the_pixels)
{
    for_each_seed(600, move_among_shapes);
}

static void move_in_a_mirror(struct dice *dice)
{
    struct vg3_ofunc *worlds[] = {round_world(NULL), round_world(NULL)};
    struct vg3_ofunc_object *movers[2];
    const bool upside_down = one_in(dice, 2);
    for (int i = 0; i < 9; i++) {
        const char *name = i < 8 ? obstacle_names[i % 2][!one_in(dice, 3)] : "ball";
        struct vg3_rect rect = i < 8 ? roll_shape(dice, 40, 30) : RECT(-90, -90, 9, 12);
        movers[0] = put(worlds[0], name, rect);
        *(upside_down ? &rect.y : &rect.x) = upside_down ? -rect.y - rect.h : -rect.x - rect.w;
        movers[1] = put(worlds[1], name, rect);
    }
    struct vg3_motion motion = {.vx = roll(dice, 2000, 4000)};
    motion.vy = roll(dice, 2000, 4000);
    struct vg3_motion mirrored = motion;
    *(upside_down ? &mirrored.vy : &mirrored.vx) *= -1;
    for (int step = 0; step < 80; step++) {
        EXPECT_EQ(VG3_move(NULL, movers[0], &motion), VG3_move(NULL, movers[1], &mirrored));
        const struct vg3_rect rect = VG3_rect_of(movers[0]);
        expect_rect(HERE, VG3_rect_of(movers[1]),
                    upside_down ? RECT(rect.x, -rect.y - 12, 9, 12)
                                : RECT(-rect.x - 9, rect.y, 9, 12));
    }
    end_world(worlds[0], NULL);
    end_world(worlds[1], NULL);
}

TEST(a_mirrored_world_of_round_shapes_plays_mirrored)
{
    for_each_seed(200, move_in_a_mirror);
}

static void nudge_among_shapes(struct dice *dice)
{
    struct vg3_ofunc *world = round_world(NULL);
    struct shaped_world model;
    struct vg3_ofunc_object *mover = fill(world, &model, dice);
    EXPECT_EQ(VG3_escape(mover, 200), 1);
    for (int i = 0; i < 20; i++) {
        const struct vg3_rect rect = VG3_rect_of(mover);
        struct vg3_motion motion = {-300 * rect.x, -300 * rect.y, .nudge = roll(dice, 1, 8)};
        EXPECT_BETWEEN(VG3_move(NULL, mover, &motion), 0, VGAG3_COLL_RETURN_CATCHED);
        EXPECT(model_fits(&model, VG3_rect_of(mover)));
    }
    end_world(world, NULL);
}

TEST(nudges_and_slips_together_never_end_inside)
{
    for_each_seed(200, nudge_among_shapes);
}

static void escape_from_shapes(struct dice *dice)
{
    struct vg3_ofunc *world = round_world(NULL);
    struct shaped_world model;
    struct vg3_ofunc_object *mover = fill(world, &model, dice);
    const struct vg3_rect start = model.mover.rect;
    const int reach = roll(dice, 0, 14);
    int least = INT_MAX;
    for (int y = -reach; y <= reach; y++) {
        for (int x = -reach; x <= reach; x++) {
            if (x * x + y * y < least &&
                model_fits(&model, RECT(start.x + x, start.y + y, start.w, start.h))) {
                least = x * x + y * y;
            }
        }
    }
    EXPECT_EQ(VG3_escape(mover, reach), least < INT_MAX);
    const struct vg3_rect end = VG3_rect_of(mover);
    EXPECT_EQ((end.x - start.x) * (end.x - start.x) + (end.y - start.y) * (end.y - start.y),
              least < INT_MAX ? least : 0);
    EXPECT_EQ(model_fits(&model, end), least < INT_MAX);
    end_world(world, NULL);
}

TEST(an_escape_takes_the_shortest_way_out_of_the_pixels)
{
    for_each_seed(500, escape_from_shapes);
}

TEST(any_two_small_ellipses_overlap_as_their_pixels_do)
{
    struct vg3_ofunc *world = round_world(NULL);
    struct vg3_ofunc_object *pillar = put(world, "pillar", RECT(0, 0, 1, 1));
    const struct vg3_ofunc_object *ball = put(world, "ball", RECT(0, 0, 1, 1));
    static const int sizes[][2] = {{1, 1}, {2, 2},   {3, 3},   {4, 4},  {5, 5},  {7, 7},
                                   {8, 8}, {13, 13}, {20, 20}, {20, 2}, {2, 20}, {9, 4}};
    for (int i = 0; i < COUNT(sizes) * COUNT(sizes); i++) {
        const int *one = sizes[i / COUNT(sizes)];
        const int *other = sizes[i % COUNT(sizes)];
        EXPECT_OK(VG3_place(pillar, RECT(0, 0, one[0], one[1])));
        for (int y = -other[1]; y <= one[1]; y++) {
            for (int x = -other[0]; x <= one[0]; x++) {
                const struct vg3_rect rect = {x, y, other[0], other[1]};
                EXPECT_EQ(
                    VG3_fits(ball, rect),
                    !share_a_pixel(pixels_of(pillar, VG3_rect_of(pillar)), pixels_of(ball, rect)));
            }
        }
    }
    end_world(world, NULL);
}

TEST(a_shot_through_the_middle_hits_and_one_past_the_corner_does_not)
{
    struct vg3_ofunc *world = round_world(log_and_respond);
    put(world, "coin", RECT(0, 0, 32, 32))->subid = 2;
    for (int speed = 1; speed <= 100000; speed *= 10) {
        for (int middle = 0; middle < 2; middle++) {
            struct vg3_ofunc_object *shot = put(world, "crate", RECT(-20, middle ? 50 : 24, 2, 2));
            struct vg3_motion motion = {.vx = speed * VGAG3_PIXEL, .vy = -speed * VGAG3_PIXEL};
            while (VG3_rect_of(shot).x < 40) {
                EXPECT_EQ(VG3_move(NULL, shot, &motion), VGAG3_COLL_RETURN_NOOP);
            }
            EXPECT_EQ(take_log()[0] != '\0', middle);
        }
    }
    end_world(world, NULL);
}

static void chase_round_a_pillar(struct dice *dice)
{
    struct vg3_ofunc *world = round_world(NULL);
    const int radius = roll(dice, 4, 40);
    const int size = 2 * roll(dice, 2, 10);
    put(world, "pillar", RECT(-radius, -radius, 2 * radius, 2 * radius));
    const int angle = roll(dice, 0, 359) * VGAG3_DEGREE;
    const int off_centre = (one_in(dice, 2) ? 1 : -1) * roll(dice, 4 + radius / 6, radius + 3);
    const struct vg3_point along = {VG3_cos(angle, 1000), VG3_sin(angle, 1000)};
    struct vg3_ofunc_object *ball =
        put(world, "ball",
            RECT((-80 * along.x - off_centre * along.y) / 1000 - size / 2,
                 (-80 * along.y + off_centre * along.x) / 1000 - size / 2, size, size));
    const int speed = roll(dice, 1, 12);
    struct vg3_motion motion = {.vx = along.x * speed / 3, .vy = along.y * speed / 3};
    for (int step = 0; step < 3 * 250 / speed; step++) {
        EXPECT(VG3_move(NULL, ball, &motion) >= 0);
    }
    EXPECT(VG3_rect_of(ball).x * along.x + VG3_rect_of(ball).y * along.y > 60 * 1000);
    end_world(world, NULL);
}

TEST(a_slider_gets_round_a_pillar_from_any_direction)
{
    for_each_seed(1000, chase_round_a_pillar);
}

TEST(a_ball_rests_on_a_seam_and_in_a_gap_and_slides_off_a_ledge)
{
    for (int gap = 0; gap < 14; gap++) {
        for (int x = -4; x <= 4; x++) {
            struct vg3_ofunc *world = round_world(NULL);
            put(world, "wall", RECT(-32, 0, 32, 16));
            put(world, "wall", RECT(gap, 0, 32, 16));
            struct vg3_ofunc_object *ball = put(world, "ball", RECT(x + gap / 2 - 8, -30, 16, 16));
            struct vg3_motion motion = {.vy = 40 * VGAG3_PIXEL};
            EXPECT_EQ(VG3_move(NULL, ball, &motion), VGAG3_COLL_RETURN_HALFSTOP);
            const struct vg3_rect rest = VG3_rect_of(ball);
            EXPECT(gap > 0 || rest.x == x - 8);
            motion.vy = VGAG3_PIXEL;
            EXPECT_EQ(VG3_move(NULL, ball, &motion), VGAG3_COLL_RETURN_HALFSTOP);
            expect_rect(HERE, VG3_rect_of(ball), rest);

            EXPECT_OK(VG3_place(ball, RECT(gap + 25, -30, 16, 16)));
            motion.vy = 60 * VGAG3_PIXEL;
            EXPECT_EQ(VG3_move(NULL, ball, &motion), VGAG3_COLL_RETURN_NOOP);
            EXPECT_EQ(VG3_rect_of(ball).x, gap + 32);
            end_world(world, NULL);
        }
    }
}

static void log_event(void *vgame, const struct vg3_event *event, void *context)
{
    (void)vgame;
    (void)context;
    log_word(event->kind == VGAG3_EVENT_ENTER  ? "enter"
             : event->kind == VGAG3_EVENT_STAY ? "stay"
                                               : "leave");
}

TEST(a_contact_lasts_while_the_pixels_touch)
{
    struct vg3_ofunc *world = round_world(NULL);
    EXPECT(VG3_subscribe(world, &(struct vg3_subscription){"ball", "coin", .f_event = log_event}) >
           0);
    put(world, "coin", RECT(0, 0, 20, 20));
    struct vg3_ofunc_object *ball = put(world, "ball", RECT(-20, -20, 20, 20));
    static const int moves[] = {5, 2, -1, -1};
    static const char *const events[] = {"", "enter", "stay", "leave"};
    for (int i = 0; i < COUNT(moves); i++) {
        struct vg3_motion motion = {.vx = moves[i] * VGAG3_PIXEL, .vy = moves[i] * VGAG3_PIXEL};
        EXPECT_OK(VG3_move(NULL, ball, &motion));
        run_steps(world, NULL, 1);
        EXPECT_LOG(events[i]);
    }
    end_world(world, NULL);
}

TEST(the_largest_disc_is_exact_and_quick)
{
    /* Its radius is 5 times this, so 3, 4 times this is on its edge. */
    enum { UNIT = 200000000, RADIUS = 5 * UNIT };
    struct vg3_ofunc *world = round_world(NULL);
    struct vg3_quadtree *tree = VG3_tree(world);
    put(world, "pillar", RECT(-RADIUS, -RADIUS, 2 * RADIUS, 2 * RADIUS));
    EXPECT_EQ(VG3_query_point(tree, POINT(3 * UNIT - 1, 4 * UNIT - 1), NULL, NULL, 0), 1);
    EXPECT_EQ(VG3_query_point(tree, POINT(3 * UNIT, 4 * UNIT - 1), NULL, NULL, 0), 1);
    EXPECT_EQ(VG3_query_point(tree, POINT(3 * UNIT - 1, 4 * UNIT), NULL, NULL, 0), 0);
    struct vg3_hit hit;
    EXPECT_EQ(VG3_query_ray(tree, POINT(3 * UNIT, RADIUS), POINT(3 * UNIT, 0), NULL, &hit, 1), 1);
    EXPECT_EQ(hit.at.y, 4 * UNIT);
    EXPECT_EQ(VG3_query_nearest(tree, POINT(-3 * UNIT - 600, -4 * UNIT - 800), NULL, &hit, 1), 1);
    EXPECT_BETWEEN(hit.distance, 999, 1000);
    struct vg3_ofunc_object *shot = put(world, "crate", RECT(3 * UNIT, 4 * UNIT + 90000, 1, 1));
    struct vg3_motion motion = {.vy = -VGAG3_MAX_VELOCITY};
    EXPECT(VG3_move(NULL, shot, &motion) >= 0);
    EXPECT(VG3_rect_of(shot).x > 3 * UNIT && VG3_fits(shot, VG3_rect_of(shot)) == 1);
    const struct vg3_ofunc_object *ball = put(world, "ball", RECT(0, 0, 1, 1));
    for (int depth = -2; depth <= 2; depth += 4) {
        const struct vg3_rect rect = {3 * UNIT + 3 * 5000 - 5 * 5000,
                                      4 * UNIT + 4 * 5000 - 5 * 5000 - depth, 10 * 5000, 10 * 5000};
        EXPECT_EQ(VG3_fits(ball, rect), depth < 0);
    }
    end_world(world, NULL);
}
