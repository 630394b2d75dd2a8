/* top_hero and side_hero: for walking round a map that has no game yet, seen from above or from the
 * side. They stop at `wall`, and side_hero stands on `one_way`. Their speed goes with their size.
 */
#include <stdlib.h>
#include <vg3obj-host.h>

/* In 1/1000 of the hero's height, a step. A jump is about five heights. */
enum { RUN = 160, GRAVITY = 25, JUMP = 500, FALL = 600 };
enum { DIAGONAL = RUN * 707 / 1000, MAX_SIZE = 256, BODY = 0xff5c8a, INK = 0x1a1030 };

VGAG3_STRUCT(map_hero, (struct vg3_motion, motion), (struct vg3_rect, start), (int32_t, size));

static int init(void *game, struct vg3_ofunc_object *self, const struct vg3_spawn *spawn)
{
    (void)spawn;
    struct map_hero *hero = self->ostruct;
    hero->start = VG3_rect_of(self);
    hero->size = hero->start.h < MAX_SIZE ? hero->start.h : MAX_SIZE;
    hero->motion.nudge = hero->size / 4;
    return VG3_camera_follow(game, self);
}

/* Returns a speed that ends at the level's edge, from the room that is left on both sides. */
static int within(int speed, int64_t before, int64_t after)
{
    const int64_t room = (speed < 0 ? before : after) * VGAG3_PIXEL;
    const int allowed = room <= 0 ? 0 : room < abs(speed) ? (int)room : abs(speed);
    return speed < 0 ? -allowed : allowed;
}

static int across(struct vg3_rect rect, struct vg3_rect bounds, int speed)
{
    const int64_t left = (int64_t)rect.x - bounds.x;
    return within(speed, left, bounds.w - rect.w - left);
}

static void run_top(void *game, struct vg3_ofunc_object *self)
{
    struct map_hero *hero = self->ostruct;
    const struct vg3_rect rect = VG3_rect_of(self), bounds = VG3_game_bounds(game);
    const int dx = VG3_axis(game, 0, "left", "right"), dy = VG3_axis(game, 0, "up", "down");
    const int speed = (dx && dy ? DIAGONAL : RUN) * hero->size;
    const int64_t top = (int64_t)rect.y - bounds.y;
    hero->motion.vx = across(rect, bounds, dx * speed);
    hero->motion.vy = within(dy * speed, top, bounds.h - rect.h - top);
    VG3_move(game, self, &hero->motion);
}

/* It jumps in the air too, as the map may have been made for a higher jump, or for ladders. */
static void run_side(void *game, struct vg3_ofunc_object *self)
{
    struct map_hero *hero = self->ostruct;
    struct vg3_motion *motion = &hero->motion;
    const struct vg3_rect rect = VG3_rect_of(self), bounds = VG3_game_bounds(game);
    motion->vx = across(rect, bounds, VG3_axis(game, 0, "left", "right") * RUN * hero->size);
    motion->vy += motion->vy < FALL * hero->size ? GRAVITY * hero->size : 0;
    if (VG3_pressed(game, 0, "jump") && rect.y > bounds.y) {
        motion->vy = -JUMP * hero->size;
    } else if (VG3_pressed(game, 0, "down")) {
        VG3_drop_through(self);
    }
    VG3_walk(game, self, motion);
    if (rect.y > bounds.y + bounds.h) {
        motion->vy = 0;
        VG3_place(self, hero->start);
    }
}

static void draw(void *game, struct vg3_ofunc_object *self)
{
    const struct vg3_motion *motion = self->ostruct;
    const struct vg3_rect r = VG3_rect_of(self);
    const int unit = r.w < 16 ? 1 : r.w / 8;
    const int middle = r.x + r.w / 2 + unit * ((motion->vx > 0) - (motion->vx < 0));
    VG3_draw_box(game, r, BODY);
    VG3_draw_outline(game, r, INK);
    VG3_draw_box(game, (struct vg3_rect){middle - 2 * unit, r.y + r.h / 4, unit, r.h / 4}, INK);
    VG3_draw_box(game, (struct vg3_rect){middle + unit, r.y + r.h / 4, unit, r.h / 4}, INK);
}

static const struct vg3_ofunc_objfunc types[] = {
    {"top_hero", VGAG3_STATE(struct map_hero), .f_init = init, .f_run = run_top, .f_draw = draw,
     .drawlevel = 100},
    {"side_hero", VGAG3_STATE(struct map_hero), .f_init = init, .f_run = run_side, .f_draw = draw,
     .drawlevel = 100},
    {.oid = "one_way"},
};

static const struct vg3_ofunc_objobjfunc pairs[] = {
    {"top_hero", "wall", .response = VGAG3_SLIDE},
    {"side_hero", "wall", .response = VGAG3_SLIDE},
    {"side_hero", "one_way", .response = VGAG3_ONE_WAY},
};

VGAG3_PLUGIN(map_heroes, VGAG3_TYPES(types), VGAG3_PAIRS(pairs))
