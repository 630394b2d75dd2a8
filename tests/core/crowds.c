/* What a player sees of a crowd. Each bound is well clear of what was measured. */
#include "support/fixture.h"

#include <stdio.h>
#include <stdlib.h>

enum { FOE = 1, MOST = 2000, DOOR_X = 320, MIDDLE = 240, REACTION = 15 };

struct foe {
    struct vg3_motion motion;
    int32_t speed;
};

struct scene {
    struct vg3_ofunc *world;
    struct vg3_rect goal;
    int door; /* the height of the gap in a wall at DOOR_X, or 0 for no wall */
    bool uses_deltas;
    int count;
    struct track {
        struct vg3_rect rect;
        int heading[2], moved_at[2];
    } tracks[MOST];
    int first_id;
    int turns_back; /* of any foe on an axis, within REACTION steps of its last move there */
};

static void chase(void *vgame, struct vg3_ofunc_object *self)
{
    const struct scene *scene = vgame;
    struct foe *foe = self->ostruct;
    struct vg3_rect rect = VG3_rect_of(self);
    const bool is_lined_up = rect.y >= MIDDLE && rect.y + rect.h <= MIDDLE + scene->door;
    const struct vg3_rect door = {is_lined_up ? DOOR_X + 60 : DOOR_X - rect.w, MIDDLE, rect.w,
                                  scene->door};
    struct vg3_motion *motion = &foe->motion;
    VG3_aim_at(motion, rect, scene->door && rect.x < DOOR_X + 16 ? door : scene->goal, foe->speed);
    if (scene->door && rect.x < DOOR_X && rect.x + rect.w >= DOOR_X - 2 &&
        abs(rect.y - MIDDLE) < 3) {
        motion->vx = foe->speed; /* or a fast one could overshoot a door that it just fits */
    }
    motion->nudge = 3;
    const struct vg3_motion wanted = *motion;
    if (scene->uses_deltas) {
        int x = motion->vx / 40, y = motion->vy / 40;
        VG3_move_object_check_collision(vgame, scene->world, VG3_tree(scene->world), self, &rect,
                                        40, &x, &y, &motion->xremainder, &motion->yremainder);
        EXPECT(x == wanted.vx / 40 && y == wanted.vy / 40);
    } else {
        VG3_move(vgame, self, motion);
        EXPECT(motion->vx == wanted.vx && motion->vy == wanted.vy && motion->nudge == 3);
    }
}

static struct vg3_ofunc *crowd_world(void)
{
    struct vg3_ofunc *world = new_world();
    ADD_TYPE(world, "rat", .state_size = sizeof(struct foe), .f_run = chase, .categories = FOE);
    ADD_TYPE(world, "bat", .state_size = sizeof(struct foe), .f_run = chase, .categories = FOE);
    ADD_TYPE(world, "sheep", .categories = FOE);
    ADD_TYPE(world, .oid = "hero");
    ADD_TYPE(world, .oid = "wall");
    ADD_PAIR(world, .categories1 = FOE, .categories2 = FOE, .response = VGAG3_CROWD);
    ADD_PAIR(world, .categories1 = FOE, .oid2 = "hero", .response = VGAG3_GIVE_WAY);
    ADD_PAIR(world, .categories1 = FOE, .oid2 = "wall", .response = VGAG3_SLIDE);
    return world;
}

/* A room with a hero, whose id is 1, at the goal. */
static struct scene *new_scene(int door)
{
    struct scene *scene = allocate(1, sizeof *scene);
    scene->world = crowd_world();
    scene->goal = RECT(600, MIDDLE, 10, 10);
    scene->door = door;
    put(scene->world, "hero", scene->goal);
    put(scene->world, "wall", RECT(-16, -16, 1000, 16));
    put(scene->world, "wall", RECT(-16, 0, 16, 2 * MIDDLE));
    put(scene->world, "wall", RECT(-16, 2 * MIDDLE, 1000, 16));
    if (door) {
        put(scene->world, "wall", RECT(DOOR_X, 0, 16, MIDDLE));
        put(scene->world, "wall", RECT(DOOR_X, MIDDLE + door, 16, MIDDLE - door));
    }
    scene->first_id = door ? 7 : 5;
    return scene;
}

static void add_foe(struct scene *scene, const char *oid, struct vg3_rect rect, int speed)
{
    struct foe *foe = put(scene->world, oid, rect)->ostruct;
    if (foe) {
        foe->speed = speed;
    }
    scene->tracks[scene->count++].rect = rect;
}

static void add_horde(struct dice *dice, struct scene *scene, int count, int least, int most,
                      int speed)
{
    for (int i = 0; i < count; i++) {
        const int size = roll(dice, least, most), x = roll(dice, 0, 280), y = roll(dice, 0, 440);
        add_foe(scene, i % 2 ? "rat" : "bat", RECT(x, y, size, size),
                speed * roll(dice, 80, 120) / 100);
    }
}

/* Nobody may ever be in a wall. */
static void play(struct scene *scene, int steps)
{
    scene->turns_back = 0;
    for (int step = 0; step < steps; step++) {
        run_steps(scene->world, scene, 1);
        const int now = (int)VG3_step_count(scene->world);
        for (int i = 0; i < scene->count; i++) {
            struct track *track = &scene->tracks[i];
            const struct vg3_ofunc_object *objp =
                VG3_ofunc_objlist_find_id(scene->world, (unsigned int)(scene->first_id + i));
            const struct vg3_rect rect = VG3_rect_of(objp);
            const int moved[] = {rect.x - track->rect.x, rect.y - track->rect.y};
            EXPECT(!(moved[0] | moved[1]) || VG3_fits(objp, rect));
            for (int axis = 0; axis < 2; axis++) {
                if (moved[axis]) {
                    scene->turns_back += moved[axis] * track->heading[axis] < 0 &&
                                         now - track->moved_at[axis] <= REACTION;
                    track->heading[axis] = moved[axis];
                    track->moved_at[axis] = now;
                }
            }
            track->rect = rect;
        }
    }
}

/* How much of the foes' area other foes overlap, in percent. */
static int stacking(const struct scene *scene)
{
    int64_t shared = 0, area = 1;
    for (int i = 0; i < scene->count; i++) {
        const struct vg3_rect a = scene->tracks[i].rect;
        area += (int64_t)a.w * a.h;
        for (int j = 0; j < i; j++) {
            const struct vg3_rect b = scene->tracks[j].rect;
            shared += overlap(a, b)
                          ? common_length(a.x, a.w, b.x, b.w) * common_length(a.y, a.h, b.y, b.h)
                          : 0;
        }
    }
    return (int)(100 * shared / area);
}

static int count_beyond(const struct scene *scene, int x)
{
    int count = 0;
    for (int i = 0; i < scene->count; i++) {
        count += scene->tracks[i].rect.x >= x;
    }
    return count;
}

static void end_scene(struct scene *scene)
{
    EXPECT_RECT(VG3_rect_of(VG3_ofunc_objlist_find_id(scene->world, 1)), 600, MIDDLE, 10, 10);
    end_world(scene->world, NULL);
    free(scene);
}

static void gather(struct dice *dice)
{
    enum { FOES = 200 };
    struct scene *scene = new_scene(0);
    const int size = roll(dice, 6, 16), speed = size * roll(dice, 100, 200);
    scene->uses_deltas = one_in(dice, 3);
    add_horde(dice, scene, FOES, size, size + roll(dice, 0, 6), speed);
    play(scene, 900000 / speed);
    play(scene, 120);
    EXPECT_BETWEEN(stacking(scene), 0, 25);
    EXPECT_BETWEEN(count_beyond(scene, scene->goal.x + 5), FOES / 10, FOES);
    /* Each turns back at most once in the time that it takes to go 100 pixels. */
    EXPECT_BETWEEN(scene->turns_back, 0, FOES * 120 * speed / (100 * VGAG3_PIXEL));
    end_scene(scene);
}

TEST(a_horde_surrounds_its_prey_without_stacking_or_trembling)
{
    for_each_seed(4, gather);
}

static void pass_door(struct dice *dice)
{
    enum { FOES = 50 };
    const int size = roll(dice, 6, 16), speed = size * roll(dice, 100, 200);
    struct scene *scene = new_scene(size + roll(dice, 0, 2) * size / 2);
    add_horde(dice, scene, FOES, size - roll(dice, 0, 2), size, speed);
    const int in_single_file = (DOOR_X + FOES * size) * VGAG3_PIXEL / speed;
    for (int steps = 0; count_beyond(scene, DOOR_X) < FOES; steps += 20) {
        EXPECT_BETWEEN(steps, 0, 3 * in_single_file);
        play(scene, 20);
        EXPECT(steps < 40 || stacking(scene) < 25);
    }
    end_scene(scene);
}

TEST(a_horde_gets_through_any_door_that_its_members_fit)
{
    for_each_seed(20, pass_door);
}

static void pass_hero(int size, int degrees, int speed)
{
    struct scene *scene = new_scene(0);
    const int angle = degrees * VGAG3_DEGREE;
    const int x = VG3_cos(angle, 100), y = VG3_sin(angle, 100), corner = 5 - size / 2;
    add_foe(scene, "rat", RECT(600 + corner - x, MIDDLE + corner - y, size, size), speed);
    scene->goal = RECT(600 + x, MIDDLE + y, 10, 10);
    play(scene, 1200);
    EXPECT(overlap(scene->tracks[0].rect, scene->goal));
    end_scene(scene);
}

static void pass_hero_somehow(struct dice *dice)
{
    const int size = roll(dice, 4, 24), degrees = roll(dice, 0, 23) * 15;
    pass_hero(size, degrees, roll(dice, 700, 2500));
}

TEST(a_body_gets_round_a_hero_who_is_right_in_its_way)
{
    for_each_seed(40, pass_hero_somehow);
    /* So large and slow that no try of a flank takes it past him. */
    pass_hero(24, 315, 737);
    pass_hero(22, 135, 728);
}

TEST(a_pile_on_one_spot_spreads_out_and_comes_to_rest)
{
    enum { FOES = 100 };
    struct scene *scene = new_scene(0);
    for (int i = 0; i < FOES; i++) {
        add_foe(scene, i % 3 ? "sheep" : "rat", RECT(0, 100, 12, 12), 0);
    }
    play(scene, 600);
    play(scene, 120);
    EXPECT_BETWEEN(scene->turns_back, 0, 6 * FOES);
    end_scene(scene);
}

static void count_event(void *vgame, const struct vg3_event *event, void *context)
{
    (void)vgame;
    ((int *)context)[event->kind]++;
}

TEST(a_chaser_reaches_its_prey_and_stays_in_contact)
{
    struct scene *scene = new_scene(0);
    int events[VGAG3_EVENT_LEAVE + 1] = {0};
    EXPECT(VG3_subscribe(scene->world, &(struct vg3_subscription){"hero", .categories2 = FOE,
                                                                  .f_event = count_event,
                                                                  .context = events}) > 0);
    add_foe(scene, "rat", RECT(500, MIDDLE + 1, 8, 8), 2000);
    play(scene, 150);
    EXPECT_EQ(events[VGAG3_EVENT_ENTER], 1);
    EXPECT_BETWEEN(events[VGAG3_EVENT_STAY], 100, 105);
    EXPECT_EQ(events[VGAG3_EVENT_LEAVE], 0);
    EXPECT_EQ(scene->turns_back, 0);
    end_scene(scene);
}

TEST(a_restored_crowd_goes_on_as_the_original)
{
    struct scene *scene = new_scene(20);
    add_horde(&(struct dice){7}, scene, 300, 5, 20, 1500);
    for (unsigned int id = 10; id < 300; id += 7) {
        run_steps(scene->world, scene, 1);
        VG3_free(NULL, VG3_ofunc_objlist_find_id(scene->world, id));
    }
    struct vg3_ofunc *copy = crowd_world();
    struct vg3_snapshot snapshot = snapshot_of(scene->world);
    EXPECT_OK(VG3_restore(copy, scene, snapshot.bytes, snapshot.size));
    run_steps(scene->world, scene, 100);
    run_steps(copy, scene, 100);
    EXPECT(VG3_hash(copy) == VG3_hash(scene->world));
    VG3_snapshot_free(&snapshot);
    end_world(copy, NULL);
    end_scene(scene);
}

static void keep_moving(void *vgame, struct vg3_ofunc_object *self)
{
    VG3_move(vgame, self, self->ostruct);
}

static void keep_walking(void *vgame, struct vg3_ofunc_object *self)
{
    ((struct vg3_motion *)self->ostruct)->vy += 200;
    VG3_walk(vgame, self, self->ostruct);
}

TEST(balls_in_a_crowd_bounce_at_their_own_speed_and_walkers_queue_on_the_ground)
{
    struct vg3_ofunc *world = crowd_world();
    ADD_TYPE(world, "ball", VGAG3_STATE(struct vg3_motion), .f_run = keep_moving,
             .categories = FOE);
    ADD_TYPE(world, "walker", VGAG3_STATE(struct vg3_motion), .f_run = keep_walking,
             .categories = FOE);
    ADD_PAIR(world, "ball", "wall", .response = VGAG3_BOUNCE);
    put(world, "wall", RECT(200, -1000, 8, 2000));
    put(world, "wall", RECT(-1000, 0, 1200, 8));
    struct vg3_ofunc_object *bodies[10];
    for (int i = 0; i < COUNT(bodies); i++) {
        bodies[i] = i < 2 ? put(world, "ball", RECT(185, -500 + 13 * i, 12, 12))
                          : put(world, "walker", RECT(20 * i, -12, 12, 12));
        ((struct vg3_motion *)bodies[i]->ostruct)->vx = 1500;
    }
    run_steps(world, NULL, 200);
    for (int i = 0; i < COUNT(bodies); i++) {
        const struct vg3_rect rect = VG3_rect_of(bodies[i]);
        EXPECT_EQ(((struct vg3_motion *)bodies[i]->ostruct)->vx, i < 2 ? -1500 : 1500);
        EXPECT(i < 3 || (rect.y == -12 && rect.x - VG3_rect_of(bodies[i - 1]).x >= 10));
    }
    end_world(world, NULL);
}
