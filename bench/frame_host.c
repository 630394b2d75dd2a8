/* The scenes of the frame benchmark as games on the host, with its defaults. */
#include "frame.h"

#include <stdio.h>
#include <stdlib.h>
#include <vg3obj-host.h>

enum { BALL = 1, WALL_SIZE = 32 };

static const struct scene *scene;
static bool is_declared;
static struct thing *things; /* of text and shapes */

VGAG3_STRUCT(ball, (struct vg3_motion, motion), (uint32_t, tint));

static void ball_run(void *vgame, struct vg3_ofunc_object *objp)
{
    struct ball *ball = objp->ostruct;
    VG3_move(vgame, objp, &ball->motion);
}

static void ball_draw(void *vgame, struct vg3_ofunc_object *objp)
{
    const struct ball *ball = objp->ostruct;
    VG3_draw_sprite(vgame, VG3_rect_of(objp),
                    &(struct vg3_sprite){.picture = "ball", .tint = ball->tint});
}

static void throw_particles(void *vgame)
{
    if (scene->kind == PARTICLES) {
        const int step = (int)VG3_step_count(((struct vg3_game *)vgame)->ofstruct);
        VG3_particles(vgame, (struct vg3_rect){100, 100, WIDTH - 200, HEIGHT - 200},
                      &(struct vg3_burst){.count = particles_thrown(scene->count, step),
                                          .color = tints[0],
                                          .end_color = tints[1],
                                          .gravity = 20,
                                          .steps = PARTICLE_LIFE,
                                          .size = PARTICLE_SIZE});
    }
}

static const struct vg3_ofunc_objfunc types[] = {
    {.oid = "ball",
     VGAG3_STATE(struct ball),
     .categories = BALL,
     .f_run = ball_run,
     .f_draw = ball_draw},
    {.oid = "rock", VGAG3_STATE(struct ball), .f_draw = ball_draw},
    {.oid = "wall", .drawlevel = VGAG3_HIDDEN},
    {.oid = "camera",
     VGAG3_STATE(struct vg3_motion),
     .moves = VGAG3_MOVES,
     .drawlevel = VGAG3_HIDDEN},
    {.oid = "fountain", .f_manage = throw_particles},
};

static struct vg3_ofunc_object *spawn(struct vg3_game *game, const char *oid, struct vg3_rect rect)
{
    struct vg3_ofunc_object *objp =
        VG3_spawn(game, game->ofstruct, &(struct vg3_spawn){.oid = oid, .rect = rect});
    must(objp != NULL);
    return objp;
}

/* A declared sprite has one tint, so there is a type for each. */
static struct vg3_ofunc_objfunc declared_type(int tint)
{
    static struct vg3_sprite sprites[TINTS];
    sprites[tint] = (struct vg3_sprite){.picture = "ball", .tint = tints[tint]};
    struct vg3_ofunc_objfunc type = {VGAG3_STATE(struct ball), .categories = BALL,
                                     .moves = VGAG3_MOVES, .sprite = &sprites[tint]};
    snprintf(type.oid, sizeof type.oid, "ball%d", tint);
    return type;
}

static int set_up(struct vg3_game *game)
{
    for (size_t i = 0; i < COUNT(types); i++) {
        must(VG3_ofunc_add_objfunc(game->ofstruct, &types[i]) == 0);
    }
    for (int tint = 0; is_declared && tint < TINTS; tint++) {
        const struct vg3_ofunc_objfunc type = declared_type(tint);
        must(VG3_ofunc_add_objfunc(game->ofstruct, &type) == 0);
    }
    const struct vg3_ofunc_objobjfunc pair = {
        .categories1 = BALL, .oid2 = "wall", .response = VGAG3_BOUNCE};
    must(VG3_ofunc_add_objobjfunc(game->ofstruct, &pair) == 0);
    uint32_t pixels[SPRITE_SIZE * SPRITE_SIZE];
    fill_sprite(pixels);
    return VG3_picture_define(game, "ball", SPRITE_SIZE, SPRITE_SIZE, pixels);
}

/* The rocks lie all round the view, and are of the same ages as the balls. */
static void spawn_rocks(struct vg3_game *game, int count, uint64_t *random)
{
    while (count > 0) {
        const int x = random_in(random, -4 * WIDTH, 5 * WIDTH);
        const int y = random_in(random, -4 * HEIGHT, 5 * HEIGHT);
        if (x <= -SPRITE_SIZE || x >= WIDTH || y <= -SPRITE_SIZE || y >= HEIGHT) {
            spawn(game, "rock", (struct vg3_rect){x, y, SPRITE_SIZE, SPRITE_SIZE});
            count--;
        }
    }
}

static void spawn_balls(struct vg3_game *game)
{
    const int across = WIDTH + 2 * WALL_SIZE;
    spawn(game, "wall", (struct vg3_rect){-WALL_SIZE, -WALL_SIZE, across, WALL_SIZE});
    spawn(game, "wall", (struct vg3_rect){-WALL_SIZE, HEIGHT, across, WALL_SIZE});
    spawn(game, "wall", (struct vg3_rect){-WALL_SIZE, 0, WALL_SIZE, HEIGHT});
    spawn(game, "wall", (struct vg3_rect){WIDTH, 0, WALL_SIZE, HEIGHT});
    uint64_t random = 1;
    for (int i = 0; i < scene->count; i++) {
        const struct thing thing = thing_at(i);
        const struct vg3_ofunc_objfunc type = is_declared ? declared_type(i % TINTS) : types[0];
        const struct vg3_rect rect = {thing.x, thing.y, SPRITE_SIZE, SPRITE_SIZE};
        *(struct ball *)spawn(game, type.oid, rect)->ostruct =
            (struct ball){{.vx = thing.vx, .vy = thing.vy}, tints[i % TINTS]};
        spawn_rocks(game, scene->out_of_view / scene->count, &random);
    }
}

static int start(struct vg3_game *game)
{
    if (scene->kind == SPRITES) {
        spawn_balls(game);
        /* A world chooses how to store each type in its first steps, which count as start-up. */
        for (int step = 0; step < VGAG3_STEPS_PER_SECOND; step++) {
            must(VG3_step(game->ofstruct, game) == 0);
        }
    } else if (scene->kind == MAP) {
        struct vg3_ofunc_object *camera =
            spawn(game, "camera", (struct vg3_rect){WIDTH / 2, HEIGHT / 2, 1, 1});
        ((struct vg3_motion *)camera->ostruct)->vx = SCROLL_SPEED * VGAG3_PIXEL;
        return VG3_camera_follow(game, camera);
    }
    return 0;
}

static void draw_shape(struct vg3_game *game, enum shape_kind kind, struct thing at, uint32_t color)
{
    const struct vg3_rect rect = {at.x, at.y, SHAPE_SIZE, SHAPE_SIZE};
    if (kind == BOX) {
        VG3_draw_box(game, rect, color);
    } else if (kind == OUTLINE) {
        VG3_draw_outline(game, rect, color);
    } else if (kind == DISC) {
        VG3_draw_disc(game, rect, color);
    } else {
        VG3_draw_line(game, (struct vg3_point){at.x, at.y},
                      (struct vg3_point){at.x + at.vx / 200, at.y + at.vy / 200}, color);
    }
}

static void draw_hud(struct vg3_game *game)
{
    const int step = (int)VG3_step_count(game->ofstruct);
    for (int i = 0; scene->kind == TEXT && i < scene->count / LETTERS_A_LINE; i++) {
        VG3_draw_text(game, things[i].x % (WIDTH - LETTERS_A_LINE * LETTER_WIDTH), things[i].y,
                      &(struct vg3_text){.color = tints[i % TINTS]}, LINE_FORMAT, i, step);
    }
    for (int i = 0; scene->kind == SHAPES && i < scene->count; i++) {
        draw_shape(game, (enum shape_kind)(i % SHAPE_KINDS), things[i], tints[i % TINTS]);
    }
    if (!end_frame()) {
        VG3_game_quit(game);
    }
}

void play_with_callbacks(const struct scene *chosen)
{
    scene = chosen;
    things = allocate((size_t)scene->count, sizeof *things);
    for (int i = 0; i < scene->count; i++) {
        things[i] = thing_at(i);
    }
    const struct vg3_config config = {.name = "frame",
                                      .width = WIDTH,
                                      .height = HEIGHT,
                                      .f_setup = set_up,
                                      .f_start = start,
                                      .f_hud = draw_hud};
    char *arguments[] = {"frame", "--level", MAP_FILE};
    if (VG3_game_main(&config, scene->kind == MAP ? 3 : 1, arguments) != 0) {
        exit(1);
    }
    free(things);
}

void play_declared(const struct scene *chosen)
{
    is_declared = true;
    play_with_callbacks(chosen);
}
