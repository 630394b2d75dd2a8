/* shot: one of sunnyboy's rays, a hostile bolt, or hostile snow that rays melt. */
#include "common.h"

enum { RAY_STEPS = 45, HOSTILE_STEPS = 9 * SECOND, MELT_SIZE = 21, MOST_MELTED = 64 };
enum { BEND_RANGE = 64, BEND_CONE = 50 * VGAG3_DEGREE, MOST_BEND = 6 * VGAG3_DEGREE };

static int init(void *game, struct vg3_ofunc_object *self, const struct vg3_spawn *spawn)
{
    (void)game;
    struct vg3_motion *motion = self->ostruct;
    motion->vx = VG3_property_milli(spawn, "vx", 0);
    motion->vy = VG3_property_milli(spawn, "vy", 0);
    if (VG3_property_int(spawn, "snow", 0)) {
        self->subid = SHOT_SNOW;
    } else if (VG3_property_int(spawn, "hostile", 0)) {
        self->subid = SHOT_BOLT;
    }
    return VG3_free_after(self, self->subid == SHOT_RAY ? RAY_STEPS : HOSTILE_STEPS);
}

/* The few rays query for snow, which costs far less than a shot-shot pair would. */
static void melt_snow(struct vg3_game *game, struct vg3_rect ray)
{
    struct vg3_hit hits[MOST_MELTED];
    const int count = VG3_query_rect(game->qdtr, around(ray, MELT_SIZE),
                                     &(struct vg3_filter){.oid = "shot"}, hits, MOST_MELTED);
    for (int i = 0; i < count && i < MOST_MELTED; i++) {
        struct vg3_ofunc_object *shot = VG3_ofunc_objlist_find_id(game->ofstruct, hits[i].id);
        if (shot->subid == SHOT_SNOW) {
            VG3_particles(game, hits[i].rect, &(struct vg3_burst){1, CREAM, ORANGE, .speed = 700});
            VG3_free(game, shot);
        }
    }
}

/* Turns a ray a little toward the nearest foe that it sees ahead, so that one that moves is hit. */
static void bend(struct vg3_game *game, struct vg3_rect ray, struct vg3_motion *motion)
{
    enum { HALF_TURN = 180 * VGAG3_DEGREE };
    const struct vg3_point from = VG3_centre(ray);
    struct vg3_hit foes[4];
    const int count = VG3_query_radius(game->qdtr, from, BEND_RANGE,
                                       &(struct vg3_filter){.categories = CATEGORY_FOE}, foes, 4);
    for (int i = 0; i < count && i < 4; i++) {
        const struct vg3_point to = VG3_centre(foes[i].rect);
        const int heading = VG3_angle(motion->vx, motion->vy);
        const int off =
            (VG3_angle(to.x - from.x, to.y - from.y) - heading + 3 * HALF_TURN) % (2 * HALF_TURN) -
            HALF_TURN;
        if (abs(off) <= BEND_CONE && in_sight(game, ray, foes[i].rect)) {
            const int turn = off < -MOST_BEND ? -MOST_BEND : off > MOST_BEND ? MOST_BEND : off;
            const int speed = (int)VG3_length(motion->vx, motion->vy);
            motion->vx = VG3_cos(heading + turn, speed);
            motion->vy = VG3_sin(heading + turn, speed);
            return;
        }
    }
}

static void run(void *game, struct vg3_ofunc_object *self)
{
    const int result = VG3_move(game, self, self->ostruct);
    if (result == VGAG3_COLL_RETURN_DEAD) {
        return;
    }
    if (result == VGAG3_COLL_RETURN_HIT) {
        const uint32_t colors[] = {[SHOT_RAY] = YELLOW, [SHOT_BOLT] = PINK, [SHOT_SNOW] = CYAN};
        VG3_particles(game, VG3_rect_of(self),
                      &(struct vg3_burst){self->subid == SHOT_SNOW ? 1 : 6, colors[self->subid],
                                          .speed = 1200, .steps = 16, .size = 1});
        VG3_free(game, self);
    } else if (self->subid == SHOT_RAY) {
        melt_snow(game, VG3_rect_of(self));
        if (VG3_setting(game, "assist")) {
            bend(game, VG3_rect_of(self), self->ostruct);
        }
    }
}

static void draw(void *game, struct vg3_ofunc_object *self)
{
    const struct vg3_sprite sprites[] = {
        [SHOT_RAY] = {.picture = "shot-ray"},
        [SHOT_BOLT] = {"shot-bolt", 9, 9, .frames = 2},
        [SHOT_SNOW] = {"shot-snow", 5, 5, .frame = (int)(self->instanceid % 2)},
    };
    const struct vg3_motion *motion = self->ostruct;
    const struct vg3_rect rect = VG3_rect_of(self);
    for (int i = 4; i > 0 && self->subid == SHOT_RAY; i--) {
        const struct vg3_rect tail = {rect.x - motion->vx / 8 * i / 250,
                                      rect.y - motion->vy / 8 * i / 250, rect.w, rect.h};
        VG3_draw_box(game, tail, VG3_fade(ORANGE, 5 - i, 5));
    }
    VG3_draw_sprite(game, rect, &sprites[self->subid]);
}

static int meet_foe(void *game, struct vg3_ofunc_object *foe, struct vg3_ofunc_object *shot,
                    struct vg3_coll_ret *contact)
{
    if (shot->subid != SHOT_RAY) {
        return VGAG3_COLL_RETURN_NOOP;
    }
    VG3_particles(game, VG3_rect_of(shot), &(struct vg3_burst){4, WHITE, ORANGE, .steps = 14});
    send_message(game, foe->instanceid, HURT);
    return VG3_respond(contact, VGAG3_DESTROY_SECOND);
}

static const struct vg3_property properties[] = {
    {"vx", .kind = VGAG3_PROPERTY_DECIMAL},
    {"vy", .kind = VGAG3_PROPERTY_DECIMAL},
    {"hostile", .kind = VGAG3_PROPERTY_BOOL},
    {"snow", .kind = VGAG3_PROPERTY_BOOL},
    {0},
};

static const struct vg3_ofunc_objfunc types[] = {{
    "shot",
    VGAG3_STATE(struct vg3_motion),
    .f_init = init,
    .f_run = run,
    .f_draw = draw,
    .drawlevel = LAYER_SHOTS,
    .width = SHOT_SIZE,
    .height = SHOT_SIZE,
    .properties = properties,
}};

static const struct vg3_ofunc_objobjfunc pairs[] = {
    {.categories1 = CATEGORY_FOE, .oid2 = "shot", meet_foe, VGAG3_PASS, .ordered = 1},
};

VGAG3_PLUGIN(shot, VGAG3_TYPES(types), VGAG3_PAIRS(pairs), FAMILY)
