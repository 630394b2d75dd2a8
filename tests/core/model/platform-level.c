/* Making random platform levels, and playing them in the library. */
#include "platform.h"

#include <stdlib.h>

static const char *const names[KINDS] = {"hero", "crate",  "lift",     "ledge",
                                         "wall", "spring", "hologram", "coin"};

int response_of(const struct level *level, enum kind first, enum kind second)
{
    static const int of_heroes[KINDS] = {VGAG3_PUSH,  VGAG3_PUSH,   VGAG3_SLIDE,  VGAG3_ONE_WAY,
                                         VGAG3_SLIDE, VGAG3_CUSTOM, VGAG3_CUSTOM, VGAG3_PASS};
    static const int of_crates[KINDS] = {-1,          VGAG3_PUSH,  VGAG3_SLIDE, VGAG3_ONE_WAY,
                                         VGAG3_SLIDE, VGAG3_SLIDE, -1,          -1};
    if (first == HERO && (second != HERO || level->heroes_push_heroes)) {
        return of_heroes[second];
    }
    return first == CRATE ? of_crates[second] : -1;
}

void steer(struct piece *piece, int step)
{
    struct vg3_motion *motion = &piece->motion;
    if (piece->period && step % piece->period == piece->period - 1) {
        motion->vx = -motion->vx;
        motion->vy = is_body(piece) ? (step % 3 ? motion->vy : -4000) : -motion->vy;
    }
    if (is_body(piece)) {
        motion->vy = (int)smaller(motion->vy + piece->gravity, 6000);
    }
}

int answer_for(struct piece *hero, struct vg3_rect rect, const struct level *level, int other,
               int side)
{
    hero->calls = 31 * hero->calls + (uint32_t)(other + 97 * side + 1009 * rect.x + 10007 * rect.y);
    if (level->pieces[other].kind == HOLOGRAM) {
        return VGAG3_COLL_RETURN_NOOP;
    }
    if (side == VGAG3_COLLSIDE_TOP && other % 4 == 0) {
        hero->motion.vy = -2500;
    }
    return VGAG3_COLL_RETURN_HALFSTOP;
}

static struct piece *add(struct level *level, enum kind kind, struct vg3_rect rect)
{
    EXPECT(level->count < MAX_PIECES);
    level->pieces[level->count] = (struct piece){.kind = kind, .rect = rect};
    return &level->pieces[level->count++];
}

static struct vg3_slope roll_slope(struct dice *dice, int height)
{
    const int low = one_in(dice, 4) ? roll(dice, 0, height) : 0;
    return one_in(dice, 2) ? (struct vg3_slope){low, height} : (struct vg3_slope){height, low};
}

/* Ground from x = -120 to 120 that begins at y = 0, between two walls. */
static void add_ground(struct level *level, struct features features, struct dice *dice)
{
    add(level, WALL, RECT(-130, -400, 10, 600));
    add(level, WALL, RECT(120, -400, 10, 600));
    for (int x = -120, top = 0; x < 120;) {
        const int width = roll(dice, 12, 60);
        const int most = (int)smaller(2 * (int64_t)width, 30);
        const int rise = features.slopes && !one_in(dice, 3) ? roll(dice, -most, most) : 0;
        const int next = abs(top - rise) > 50 ? top + rise : top - rise;
        const int y = (int)smaller(top, next);
        struct piece *piece = add(level, features.springs && one_in(dice, 2) ? SPRING : WALL,
                                  RECT(x, y, width, 100 - y));
        piece->slope = rise ? (struct vg3_slope){100 - top, 100 - next} : piece->slope;
        top = next + (one_in(dice, 8) ? roll(dice, -4, 4) : 0);
        x += width;
    }
}

static struct vg3_rect roll_place(struct dice *dice, int width, int height)
{
    const int x = roll(dice, -120, 120 - width);
    return RECT(x, roll(dice, -90, 20) - height, width, height);
}

static void add_scenery(struct level *level, struct features features, struct dice *dice)
{
    static const enum kind kinds[] = {LEDGE, LEDGE, LEDGE, WALL, WALL, COIN, SPRING, HOLOGRAM};
    for (int count = roll(dice, 1, 6); count > 0; count--) {
        const enum kind kind = kinds[roll(dice, 0, features.springs ? 7 : 5)];
        const int width = roll(dice, 4, 90);
        const int height = roll(dice, 1, kind == LEDGE ? 60 : 24);
        struct piece *piece = add(level, kind, roll_place(dice, width, height));
        const struct vg3_slope slope = roll_slope(dice, height);
        if (kind == LEDGE ? features.ramps && !one_in(dice, 4)
                          : features.slopes && one_in(dice, 3)) {
            piece->slope = slope;
        } else if (features.ceilings && one_in(dice, 2)) {
            piece->slope = (struct vg3_slope){-slope.left, -slope.right};
        }
    }
}

static void add_lift(struct level *level, struct features features, struct dice *dice)
{
    const bool is_piston = one_in(dice, 3);
    const enum kind kind = one_in(dice, 4) ? LEDGE : LIFT;
    const int tiles = features.tiled_lifts && !is_piston ? roll(dice, 1, 4) : 1;
    const int width = tiles > 1 ? roll(dice, 6, 16) : roll(dice, 8, 50);
    struct piece lift = {.kind = kind, .period = roll(dice, 10, 60)};
    lift.rect = roll_place(dice, width * tiles, is_piston ? roll(dice, 16, 70) : 8);
    lift.rect.w = width;
    lift.motion.vx = one_in(dice, 4) ? 0 : roll(dice, -3500, 3500);
    lift.motion.vy = is_piston || one_in(dice, 4) ? 0 : roll(dice, -3500, 3500);
    if (tiles == 1 && (kind == LEDGE ? features.ramps : features.slopes) && one_in(dice, 3)) {
        lift.slope = roll_slope(dice, lift.rect.h);
    }
    for (int tile = 0; tile < tiles; tile++, lift.rect.x += width) {
        *add(level, kind, lift.rect) = lift;
    }
}

static bool is_free(const struct level *level, struct vg3_rect rect)
{
    bool fits = rect.x >= -120 && rect.x + rect.w <= 120;
    for (int at = 0; at < level->count && fits; at++) {
        fits = level->pieces[at].kind == COIN || !is_inside(&level->pieces[at], rect);
    }
    return fits;
}

/* Most are put on or beside an earlier piece, so that there are riders, stacks and rows. */
static void add_body(struct level *level, struct dice *dice)
{
    const enum kind kind = one_in(dice, 3) ? HERO : CRATE;
    const struct vg3_rect other =
        level->pieces[roll(dice, level->count / 2, level->count - 1)].rect;
    struct vg3_rect rect = kind == HERO ? roll_place(dice, 10, 14) : roll_place(dice, 16, 16);
    if (one_in(dice, 4)) {
        rect.w = roll(dice, 1, 30);
        rect.h = roll(dice, 1, 20);
    }
    if (!one_in(dice, 4)) {
        rect.x =
            one_in(dice, 3) ? other.x + other.w : other.x + roll(dice, 1 - rect.w, other.w - 1);
        rect.x = rect.x < -120 ? -120 : (int)smaller(rect.x, 120 - rect.w);
        rect.y = other.y;
    }
    rect.x = (int)smaller(rect.x, 120 - rect.w);
    while (!is_free(level, rect)) {
        rect.y--;
    }
    struct piece *piece = add(level, kind, rect);
    piece->gravity = one_in(dice, 8) ? roll(dice, 20, 1500) : 280;
    if (kind == HERO || one_in(dice, 8)) {
        piece->motion.vx = one_in(dice, 4) ? roll(dice, -9000, 9000) : roll(dice, -2500, 2500);
        piece->motion.nudge = one_in(dice, 2) ? roll(dice, 0, 4) : 0;
        piece->period = roll(dice, 8, 80);
    }
}

void roll_level(struct level *level, struct features features, struct dice *dice)
{
    *level = (struct level){.heroes_push_heroes = one_in(dice, 2)};
    add_ground(level, features, dice);
    add_scenery(level, features, dice);
    for (int lift = 0; lift < features.lifts; lift++) {
        add_lift(level, features, dice);
    }
    for (int body = 0; body < features.bodies; body++) {
        add_body(level, dice);
    }
    for (int at = level->count - 1; at > 0; at--) {
        struct piece *other = &level->pieces[roll(dice, 0, at)];
        const struct piece piece = *other;
        *other = level->pieces[at];
        level->pieces[at] = piece;
    }
}

void mirror_level(struct level *level)
{
    for (struct piece *piece = level->pieces; piece < level->pieces + level->count; piece++) {
        piece->rect.x = -piece->rect.x - piece->rect.w;
        piece->slope = (struct vg3_slope){piece->slope.right, piece->slope.left};
        piece->motion.vx = -piece->motion.vx;
        piece->motion.xremainder = -piece->motion.xremainder;
    }
}

static struct piece *piece_of(struct level *level, const struct vg3_ofunc_object *objp)
{
    return &level->pieces[objp->instanceid - 1];
}

static void run_piece(void *vgame, struct vg3_ofunc_object *objp)
{
    struct level *level = vgame;
    struct piece *piece = piece_of(level, objp);
    steer(piece, level->step);
    piece->result = (is_body(piece) ? VG3_walk : VG3_move_solid)(level, objp, &piece->motion);
}

static void count_crush(void *vgame, struct vg3_ofunc_object *objp, const struct vg3_event *event)
{
    piece_of(vgame, objp)->crushes += event->kind == VGAG3_EVENT_CRUSH;
}

static int meet(void *vgame, struct vg3_ofunc_object *hero, struct vg3_ofunc_object *other,
                struct vg3_coll_ret *collret)
{
    return answer_for(piece_of(vgame, hero), VG3_rect_of(hero), vgame, (int)other->instanceid - 1,
                      collret->side);
}

struct vg3_ofunc *world_of_level(struct level *level)
{
    struct vg3_ofunc *world = new_world();
    for (enum kind kind = HERO; kind < KINDS; kind++) {
        struct vg3_ofunc_objfunc type = {.state_size = 1,
                                         .f_run = kind < WALL ? run_piece : NULL,
                                         .f_event = count_crush,
                                         .movable = kind <= CRATE};
        set_name(type.oid, names[kind]);
        EXPECT_OK(VG3_ofunc_add_objfunc(world, &type));
    }
    for (int at = 0; at < KINDS * KINDS; at++) {
        const int response = response_of(level, (enum kind)(at / KINDS), (enum kind)(at % KINDS));
        struct vg3_ofunc_objobjfunc pair = {.f_collision = response == VGAG3_CUSTOM ? meet : NULL,
                                            .response = (enum vg3_response)response};
        set_name(pair.oid1, names[at / KINDS]);
        set_name(pair.oid2, names[at % KINDS]);
        EXPECT(response < 0 || VG3_ofunc_add_objobjfunc(world, &pair) == 0);
    }
    for (int at = 0; at < level->count; at++) {
        const struct piece *piece = &level->pieces[at];
        EXPECT_OK(VG3_set_slope(put(world, names[piece->kind], piece->rect), piece->slope));
    }
    return world;
}

void step_in_library(struct vg3_ofunc *world, struct level *level)
{
    run_steps(world, level, 1);
    for (int at = 0; at < level->count; at++) {
        level->pieces[at].rect =
            VG3_rect_of(VG3_ofunc_objlist_find_id(world, (unsigned int)at + 1));
    }
    level->step++;
}
