#include "scene.h"

#include "grid.h"
#include "measure.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    WALL_KIND,
    WORLD_SIDE = 1 << 20,
    STOREY = 4 * TILE,
    SEARCH_SIZE = 128,
    MAX_ATTEMPTS = 100000
};

struct builder {
    struct scene *scene;
    uint32_t capacity;
    struct grid taken;
    struct vg3_point corner; /* of the room being filled */
    uint64_t random;
};

static int pick(struct builder *builder, int low, int high)
{
    return random_in(&builder->random, low, high);
}

static void add_pair(struct scene *scene, int first, int second)
{
    scene->kinds[first].meets |= 1U << second;
    scene->kinds[second].meets |= 1U << first;
}

/* Every kind but the walls meets the walls. */
static int add_kind(struct scene *scene, enum behaviour behaviour)
{
    static const char *const names[] = {"wall", "ball", "walker", "shot", "spark"};
    int number = scene->kind_count++;
    struct kind *kind = &scene->kinds[number];
    kind->behaviour = behaviour;
    snprintf(kind->name, sizeof kind->name, "%s%d", names[behaviour], number);
    if (behaviour != WALL) {
        add_pair(scene, number, WALL_KIND);
    }
    if (behaviour == BALL || behaviour == WALKER) {
        add_pair(scene, number, number);
    }
    return number;
}

static int pick_delta(struct builder *builder)
{
    int size = pick(builder, 20, MAX_DELTA);
    return pick(builder, 0, 1) ? size : -size;
}

static void put(struct builder *builder, int kind, struct vg3_rect rect)
{
    static const struct {
        int low, high;
    } factors[] = {[BALL] = {10, 40}, [WALKER] = {30, 50}, [SHOT] = {200, 600}, [SPARK] = {20, 60}};
    struct scene *scene = builder->scene;
    if (scene->thing_count == builder->capacity) {
        builder->capacity = 2 * builder->capacity + 64;
        struct thing *things = realloc(scene->things, builder->capacity * sizeof *things);
        if (!things) {
            die("out of memory");
        }
        scene->things = things;
    }
    struct mover start = {.rect = rect, .thing = scene->thing_count++};
    enum behaviour behaviour = scene->kinds[kind].behaviour;
    if (behaviour != WALL) {
        start.xdelta = pick_delta(builder);
        start.ydelta = pick_delta(builder);
        start.factor = (short)pick(builder, factors[behaviour].low, factors[behaviour].high);
        start.timer = (short)pick(builder, 10, 40);
        scene->mover_count++;
    }
    scene->things[start.thing] = (struct thing){start, kind};
    grid_add(&builder->taken, grid_span(&builder->taken, rect), start.thing);
}

static bool is_free(const struct builder *builder, struct vg3_rect rect)
{
    struct span span = grid_span(&builder->taken, rect);
    for (int row = span.top; row <= span.bottom; row++) {
        for (int column = span.left; column <= span.right; column++) {
            const uint32_t *cell = grid_cell(&builder->taken, column, row);
            for (uint32_t i = 1; i <= cell[0]; i++) {
                if (overlap(rect, builder->scene->things[cell[i]].start.rect)) {
                    return false;
                }
            }
        }
    }
    return true;
}

static struct vg3_rect pick_spot(struct builder *builder, int width, int height)
{
    int x = builder->corner.x + pick(builder, 0, builder->scene->side - width);
    int y = builder->corner.y + pick(builder, 0, builder->scene->side - height);
    return (struct vg3_rect){x, y, width, height};
}

static void put_at_random(struct builder *builder, int kind, int width, int height)
{
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        struct vg3_rect rect = pick_spot(builder, width, height);
        if (builder->scene->kinds[kind].behaviour == WALKER) {
            rect.y += STOREY - TILE - height - rect.y % STOREY; /* on its storey's floor */
        }
        if (rect.y + height <= builder->corner.y + builder->scene->side && is_free(builder, rect)) {
            put(builder, kind, rect);
            return;
        }
    }
    die("the room is too full at this size; try another size or seed");
}

static void put_many(struct builder *builder, int count, int kind, int width, int height)
{
    for (int i = 0; i < count; i++) {
        put_at_random(builder, kind, width, height);
    }
}

static void put_tile(struct builder *builder, int x, int y)
{
    put(builder, WALL_KIND,
        (struct vg3_rect){builder->corner.x + x, builder->corner.y + y, TILE, TILE});
}

static void add_border(struct builder *builder)
{
    int side = builder->scene->side;
    for (int along = 0; along <= side; along += TILE) {
        put_tile(builder, along, -TILE);
        put_tile(builder, side, along);
        put_tile(builder, along - TILE, side);
        put_tile(builder, -TILE, along - TILE);
    }
}

/* The balls take the kinds from `first_kind` to `last_kind` at random. */
static void put_balls(struct builder *builder, int count, int first_kind, int last_kind)
{
    for (int i = 0; i < count; i++) {
        int size = pick(builder, 8, 16);
        put_at_random(builder, pick(builder, first_kind, last_kind), size, size);
    }
}

static void add_walls(struct builder *builder, int walls)
{
    add_border(builder);
    put_many(builder, walls, WALL_KIND, TILE, TILE);
}

static void build_swarm(struct builder *builder, int size)
{
    int ball = add_kind(builder->scene, BALL);
    add_walls(builder, size / 10);
    put_balls(builder, size, ball, ball);
}

/* Each room lies somewhere in its own ninth of the world. */
static void build_islands(struct builder *builder, int size)
{
    int ball = add_kind(builder->scene, BALL), region = WORLD_SIDE / 3;
    for (int room = 0; room < 8; room++) {
        builder->corner.x = room % 3 * region + pick(builder, TILE, region / 2);
        builder->corner.y = room / 3 * region + pick(builder, TILE, region / 2);
        add_walls(builder, size / 8 / 10);
        put_balls(builder, size / 8, ball, ball);
    }
}

static void build_mixed(struct builder *builder, int size)
{
    int ball = add_kind(builder->scene, BALL);
    add_walls(builder, size / 10);
    for (int i = 0; i < size; i++) {
        int power = 1 << pick(builder, 1, 7), side = pick(builder, power, 2 * power);
        put_at_random(builder, ball, side, side);
    }
}

static void build_bullets(struct builder *builder, int size)
{
    add_border(builder);
    put_many(builder, size / 50, WALL_KIND, 1, 64);
    put_many(builder, size, add_kind(builder->scene, SHOT), 2, 2);
}

static void build_idle(struct builder *builder, int size)
{
    int ball = add_kind(builder->scene, BALL);
    add_walls(builder, size);
    put_balls(builder, size / 100, ball, ball);
}

static void build_churn(struct builder *builder, int size)
{
    int ball = add_kind(builder->scene, BALL), spark = add_kind(builder->scene, SPARK);
    add_pair(builder->scene, ball, spark);
    add_walls(builder, size / 10);
    put_balls(builder, size / 4, ball, ball);
    put_many(builder, size - size / 4, spark, 4, 4);
}

/* One floor tile in sixteen is missing, and one has a block on it. */
static void build_walkers(struct builder *builder, int size)
{
    int side = builder->scene->side;
    add_border(builder);
    for (int y = STOREY - TILE; y < side; y += STOREY) {
        for (int x = 0; x < side; x += TILE) {
            int choice = pick(builder, 0, 15);
            if (choice != 0) {
                put_tile(builder, x, y);
            }
            if (choice == 1) {
                put_tile(builder, x, y - TILE);
            }
        }
    }
    put_many(builder, size, add_kind(builder->scene, WALKER), 12, 24);
}

static void build_turrets(struct builder *builder, int size)
{
    struct scene *scene = builder->scene;
    build_bullets(builder, size);
    scene->search_count = size / 100;
    scene->search_areas = allocate((size_t)scene->search_count, sizeof *scene->search_areas);
    for (int i = 0; i < scene->search_count; i++) {
        scene->search_areas[i] = pick_spot(builder, SEARCH_SIZE, SEARCH_SIZE);
    }
}

/* Each type of ball meets the walls, its own type, and two others on average. */
static void build_types(struct builder *builder, int size)
{
    enum { BALL_KINDS = 30 };
    for (int i = 0; i < BALL_KINDS; i++) {
        add_kind(builder->scene, BALL);
    }
    for (int kind = 1; kind <= BALL_KINDS; kind++) {
        add_pair(builder->scene, kind, pick(builder, 1, BALL_KINDS));
    }
    add_walls(builder, size / 10);
    put_balls(builder, size, 1, BALL_KINDS);
}

struct scene *scene_new(enum layout layout, int size, uint64_t seed)
{
    static const struct {
        void (*build)(struct builder *builder, int size);
        int spacing; /* a room's side over the root of its share of `size` */
        int rooms;
    } layouts[] = {
        [SWARM] = {build_swarm, 40, 1},     [ISLANDS] = {build_islands, 40, 8},
        [MIXED] = {build_mixed, 200, 1},    [BULLETS] = {build_bullets, 40, 1},
        [IDLE] = {build_idle, 64, 1},       [CHURN] = {build_churn, 40, 1},
        [WALKERS] = {build_walkers, 96, 1}, [TURRETS] = {build_turrets, 40, 1},
        [TYPES] = {build_types, 40, 1},
    };
    struct scene *scene = allocate(1, sizeof *scene);
    double rooms = layouts[layout].rooms;
    scene->side = TILE * (int)lround(layouts[layout].spacing * sqrt(size / rooms) / TILE);
    scene->extent = (int)((scene->side + 2 * TILE) * sqrt(rooms));

    struct builder builder = {.scene = scene, .random = mix_bits(seed)};
    grid_init(&builder.taken, 2 * TILE, scene->extent);
    add_kind(scene, WALL);
    layouts[layout].build(&builder, size);
    free(builder.taken.words);
    return scene;
}

void scene_free(struct scene *scene)
{
    free(scene->things);
    free(scene->search_areas);
    free(scene);
}

uint64_t mover_checksum(const struct mover *mover)
{
    const int fields[] = {mover->rect.x,     mover->rect.y,     mover->xdelta, mover->ydelta,
                          mover->xremainder, mover->yremainder, mover->timer};
    uint64_t sum = mover->thing;
    for (size_t i = 0; i < COUNT(fields); i++) {
        sum = mix_bits(sum) + (uint32_t)fields[i];
    }
    return mix_bits(sum);
}
