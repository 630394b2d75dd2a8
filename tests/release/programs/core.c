/* A game on the core alone: pairs with and without a function, messages, queries, placing, and a
 * snapshot that is taken and restored. */
#include "dump.h"

enum { CATEGORY_TARGET = 4 };

static int init_ball(void *game, struct vg3_ofunc_object *self, const struct vg3_spawn *spawn)
{
    (void)game;
    return VG3_aim(self->ostruct, VG3_property_int(spawn, "angle", 0), 3500);
}

static void run_ball(void *game, struct vg3_ofunc_object *self)
{
    VG3_move(game, self, self->ostruct);
}

static int tell_speed(void *game, struct vg3_ofunc_object *self, void *data)
{
    (void)game;
    *(int *)data = ((const struct vg3_motion *)self->ostruct)->vx;
    return 5;
}

static int ball_brick(void *game, struct vg3_ofunc_object *ball, struct vg3_ofunc_object *brick,
                      struct vg3_coll_ret *contact)
{
    printf("ball %u breaks brick %u on side %d\n", ball->instanceid, brick->instanceid,
           contact->side);
    VG3_var_add(VG3_world_of(ball), "score", 10);
    VG3_free(game, brick);
    return VG3_respond(contact, VGAG3_BOUNCE);
}

static const struct vg3_ofunc_objfunc types[] = {
    {.oid = "wall"},
    {"brick", .categories = CATEGORY_TARGET, .width = 18, .height = 8},
    {"ball", .state_size = sizeof(struct vg3_motion), .f_init = init_ball, .f_run = run_ball,
     .f_data = tell_speed, .width = 4, .height = 4},
};
static const struct vg3_ofunc_objobjfunc pairs[] = {
    {"ball", "wall", NULL, VGAG3_BOUNCE},
    {"ball", "ball", NULL, VGAG3_BOUNCE},
    {"ball", "brick", ball_brick, VGAG3_CUSTOM, 1},
};
VGAG3_PLUGIN(bricks, VGAG3_TYPES(types), VGAG3_PAIRS(pairs))

static struct vg3_hit hits[3];

static void print_hits(const char *query, int count)
{
    printf("%s: %d", query, count);
    for (int i = 0; i < count && i < 3; i++) {
        printf(" (id=%u side=%d at=%d,%d distance=%" PRId64 ")", hits[i].id, hits[i].side,
               hits[i].at.x, hits[i].at.y, hits[i].distance);
    }
    putchar('\n');
}

static void query(struct vg3_quadtree *tree)
{
    const struct vg3_filter targets = {NULL, CATEGORY_TARGET}, walls = {"wall"};
    const struct vg3_point point = {75, 60};
    print_hits("rect", VG3_query_rect(tree, (struct vg3_rect){30, 0, 80, 40}, NULL, hits, 3));
    print_hits("point", VG3_query_point(tree, (struct vg3_point){12, 22}, NULL, hits, 3));
    print_hits("radius", VG3_query_radius(tree, point, 40, &targets, hits, 3));
    print_hits("nearest", VG3_query_nearest(tree, point, &walls, hits, 2));
    print_hits("ray", VG3_query_ray(tree, point, (struct vg3_point){75, -50}, NULL, hits, 3));
    print_hits("sweep", VG3_query_sweep(tree, (struct vg3_rect){70, 60, 9, 9},
                                        (struct vg3_point){300, 0}, &walls, hits, 3));
}

static void play(struct vg3_ofunc *world)
{
    for (int step = 0; step < 100; step++) {
        VG3_step(world, NULL);
    }
    dump_instances(world, NULL);
    dump_variables(world, (const char *[]){"score", NULL});
    printf("random: %d\n", VG3_random(world, -1000000, 1000000));
}

int main(void)
{
    static const struct vg3_rect walls[] = {
        {0, 0, 140, 5}, {0, 95, 140, 5}, {0, 5, 5, 90}, {135, 5, 5, 90}};
    struct vg3_ofunc *world = VG3_ofunc_new();
    VG3_plugin_add(world, vg3_plugin_bricks());
    VG3_seed(world, 99);
    for (int i = 0; i < 4; i++) {
        VG3_spawn(NULL, world, &(struct vg3_spawn){"wall", walls[i]});
    }
    for (int i = 0; i < 6; i++) {
        VG3_spawn(NULL, world, &(struct vg3_spawn){"brick", {10 + 20 * i, 20}});
    }
    query(VG3_tree(world));

    struct vg3_ofunc_object *ball = NULL;
    for (int i = 0; i < 2; i++) {
        const struct vg3_property angle = {"angle", VGAG3_PROPERTY_INT, 25 + 130 * i};
        ball = VG3_spawn(NULL, world, &(struct vg3_spawn){"ball", {40 + 50 * i, 70}, 0, &angle, 1});
    }
    int speed = 0;
    printf("send: %d", VG3_send(NULL, world, ball->instanceid, &speed));
    printf(", vx=%d\n", speed);
    printf("into a wall: %d\n", VG3_try_place(ball, (struct vg3_rect){133, 70, 4, 4}));
    VG3_place(ball, (struct vg3_rect){133, 70, 4, 4});
    printf("escape: %d", VG3_escape(ball, 8));
    printf(", touching %u\n", VG3_probe(ball, VGAG3_COLLSIDE_RIGHT));

    struct vg3_snapshot snapshot = {0};
    VG3_snapshot(world, &snapshot);
    play(world);
    const uint64_t hash = VG3_hash(world);
    printf("restore: %d\n", VG3_restore(world, NULL, snapshot.bytes, snapshot.size));
    play(world);
    printf("the hash is %s\n", hash == VG3_hash(world) ? "the same" : "another");
    VG3_snapshot_free(&snapshot);
    VG3_ofunc_free(world);
    return 0;
}
