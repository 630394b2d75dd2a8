/* What a frame costs to draw in software: with a large world out of view, and by kind of sprite. */
#include "measure.h"
#include "table.h"

#include <vg3obj-host.h>

enum { WIDTH = 640, HEIGHT = 360, SIZE = 8, IN_VIEW = 1000, FRAMES = 4, ROUNDS = 31 };

struct scene {
    const char *name;
    int objects;
    struct vg3_sprite sprite; /* without a picture: nothing is drawn */
};

static void thing_draw(void *vgame, struct vg3_ofunc_object *objp)
{
    const struct scene *scene = ((struct vg3_game *)vgame)->context;
    VG3_draw_sprite(vgame, VG3_rect_of(objp), &scene->sprite);
}

static const struct vg3_ofunc_objfunc types[] = {
    {.oid = "thing", .state_size = 4, .width = SIZE, .height = SIZE, .f_draw = thing_draw}};

VGAG3_PLUGIN(things, VGAG3_TYPES(types))

/* The others lie all round the view, as densely as those in it, and their ages are mixed. */
static struct vg3_game *make_game(struct scene *scene)
{
    static vg3_pluginfunc *const plugins[] = {vg3_plugin_things, NULL};
    struct vg3_game *game =
        VG3_game_new(&(struct vg3_config){.plugins = plugins, .context = scene});
    must(game != NULL);
    uint32_t pixels[SIZE * SIZE];
    for (uint32_t i = 0; i < COUNT(pixels); i++) {
        pixels[i] = i % 5 ? 0xff000000 | i * 0x030507 : 0;
    }
    must(VG3_picture_define(game, "thing", SIZE, SIZE, pixels) == 0);
    uint64_t inside = 1;
    uint64_t outside = 2;
    for (int i = 0; i < scene->objects; i++) {
        int x = 0;
        int y = 0;
        if (i % (scene->objects / IN_VIEW) == 0) {
            x = random_in(&inside, 0, WIDTH - SIZE);
            y = random_in(&inside, 0, HEIGHT - SIZE);
        } else {
            while (x > -SIZE && x < WIDTH && y > -SIZE && y < HEIGHT) {
                x = random_in(&outside, -9 * WIDTH / 2, 11 * WIDTH / 2);
                y = random_in(&outside, -9 * HEIGHT / 2, 11 * HEIGHT / 2);
            }
        }
        must(VG3_game_spawn(game, "thing", x, y) != NULL);
    }
    must(VG3_query_rect(game->qdtr, VG3_view(game), NULL, NULL, 0) == IN_VIEW);
    return game;
}

static void draw_frames(void *game)
{
    for (int i = 0; i < FRAMES; i++) {
        must(VG3_game_draw(game, NULL) == 0);
    }
}

int main(void)
{
    struct scene scenes[] = {
        {"plain", IN_VIEW, {.picture = "thing"}},
        {"plain", 100 * IN_VIEW, {.picture = "thing"}},
        {"none: finding and sorting alone", IN_VIEW, {0}},
        {"none: finding and sorting alone", 100 * IN_VIEW, {0}},
        {"tinted", IN_VIEW, {.picture = "thing", .tint = 0xc080ff80}},
        {"flipped", IN_VIEW, {.picture = "thing", .flip = VGAG3_FLIP_X}},
        {"turned", IN_VIEW, {.picture = "thing", .degrees = 30}},
    };
    struct task tasks[COUNT(scenes)];
    for (size_t i = 0; i < COUNT(scenes); i++) {
        tasks[i] = (struct task){
            .run = draw_frames, .context = make_game(&scenes[i]), .operations = FRAMES};
    }
    measure(tasks, COUNT(tasks), ROUNDS);
    table_begin("Drawing 1,000 sprites of 8 by 8 pixels in software",
                "Sprites|Objects in the world|Microseconds a frame");
    for (size_t i = 0; i < COUNT(scenes); i++) {
        table_row("%s|%d|%s", scenes[i].name, scenes[i].objects, figure(tasks[i].ns / 1000));
        VG3_game_free(tasks[i].context);
    }
    table_end();
    return 0;
}
