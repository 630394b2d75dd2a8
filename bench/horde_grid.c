/* The horde on a uniform grid and a flow field, as an expert would write it by hand.
 *
 * Each step sorts the foes themselves by cell, so the neighbours of each lie in three short runs of
 * one array. Places are floats. It checks no arguments, sweeps nothing, and cannot be saved. */
#include "horde.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { CELL = 16, MAX_BOLTS = 1024 };

struct foe {
    float x, y, radius; /* its centre, and half its side */
    int number;
    uint8_t health;
    bool sees_hero;
};

struct weapon {
    float x, y, vx, vy;
};

struct direction {
    float x, y;
};

struct game {
    const struct arena *arena;
    struct foe *foes, *moved;
    int *starts; /* of each cell's foes; cells are the arena's tiles */
    int *lengths, *queue;
    struct direction *flow;
    int hero_tile;
    float hero_x, hero_y;
    struct weapon orbs[ORBS], bolts[MAX_BOLTS];
    int bolt_count;
    uint64_t random;
    int step;
    struct tally tally;
};

static inline int tile_at(const struct game *game, float x, float y)
{
    return (int)((unsigned)(int)y / CELL) * game->arena->side + (int)((unsigned)(int)x / CELL);
}

static inline bool is_in_wall(const struct game *game, float x, float y, float radius)
{
    const uint16_t *walls = game->arena->walls;
    const float reach = radius - 0.01F;
    return walls[tile_at(game, x - reach, y - reach)] | walls[tile_at(game, x + reach, y - reach)] |
           walls[tile_at(game, x - reach, y + reach)] | walls[tile_at(game, x + reach, y + reach)];
}

static void start_foe(struct game *game, struct foe *foe, int number)
{
    const struct vg3_point at = horde_start(game->arena, &game->random);
    const float radius = (float)foe_size(number) / 2;
    *foe =
        (struct foe){(float)at.x + radius, (float)at.y + radius, radius, number, FOE_HEALTH, false};
}

/* A breadth-first search. A tile leads diagonally where both tiles on the way are nearer. */
static void find_flow(struct game *game)
{
    const int side = game->arena->side, steps[] = {1, -1, side, -side};
    int *lengths = game->lengths, count = 0;
    memset(lengths, 0x7f, (size_t)side * (size_t)side * sizeof *lengths);
    lengths[game->queue[count++] = game->hero_tile] = 0;
    for (int next = 0; next < count; next++) {
        const int tile = game->queue[next], length = lengths[tile];
        for (int i = 0; i < 4; i++) {
            if (lengths[tile + steps[i]] > length + 1 && !game->arena->walls[tile + steps[i]]) {
                lengths[game->queue[count++] = tile + steps[i]] = length + 1;
            }
        }
        const int x = lengths[tile + 1] < length ? 1 : -(lengths[tile - 1] < length);
        const int y = lengths[tile + side] < length ? 1 : -(lengths[tile - side] < length);
        const float scale = x && y ? 0.7071F : 1;
        game->flow[tile] = (struct direction){(float)x * scale, (float)y * scale};
    }
}

static void sort_foes(struct game *game)
{
    const int tiles = game->arena->side * game->arena->side, count = game->arena->foes;
    int *starts = memset(game->starts, 0, ((size_t)tiles + 2) * sizeof *starts);
    for (const struct foe *foe = game->moved; foe < game->moved + count; foe++) {
        starts[tile_at(game, foe->x, foe->y) + 2]++;
    }
    for (int i = 2, sum = 0; i < tiles + 2; i++) {
        starts[i] = sum += starts[i];
    }
    for (const struct foe *foe = game->moved; foe < game->moved + count; foe++) {
        game->foes[starts[tile_at(game, foe->x, foe->y) + 1]++] = *foe;
    }
}

/* Walks the tiles on the line to the hero. */
static bool sees_hero(const struct game *game, const struct foe *foe)
{
    const float x = game->hero_x - foe->x, y = game->hero_y - foe->y;
    if (x * x + y * y >= SIGHT * SIGHT) {
        return false;
    }
    const float x_pace = CELL / (fabsf(x) + 1e-6F), y_pace = CELL / (fabsf(y) + 1e-6F);
    const float x_part = foe->x / CELL - (float)(int)(foe->x / CELL);
    const float y_part = foe->y / CELL - (float)(int)(foe->y / CELL);
    float x_next = (x > 0 ? 1 - x_part : x_part) * x_pace,
          y_next = (y > 0 ? 1 - y_part : y_part) * y_pace;
    for (int tile = tile_at(game, foe->x, foe->y); !game->arena->walls[tile];) {
        if (x_next >= 1 && y_next >= 1) {
            return true;
        }
        if (x_next < y_next) {
            x_next += x_pace;
            tile += x > 0 ? 1 : -1;
        } else {
            y_next += y_pace;
            tile += y > 0 ? game->arena->side : -game->arena->side;
        }
    }
    return false;
}

/* What its neighbours do to a foe: they push it, and slow it down if they are ahead. */
struct spacing {
    struct direction heading, push;
    float ahead;
};

static inline void keep_distance(struct spacing *spacing, const struct foe *foe, float other_x,
                                 float other_y, float reach)
{
    const float x = other_x - foe->x, y = other_y - foe->y, square = x * x + y * y;
    if (square < reach * reach && square > 0) {
        const float depth = 1 / sqrtf(square) - 1 / reach;
        const float ahead = (x * spacing->heading.x + y * spacing->heading.y) * depth;
        spacing->push.x -= x * depth;
        spacing->push.y -= y * depth;
        spacing->ahead = ahead > spacing->ahead ? ahead : spacing->ahead;
    }
}

static inline struct foe moved_foe(struct game *game, struct foe foe)
{
    const int tile = tile_at(game, foe.x, foe.y), side = game->arena->side;
    if ((game->step + foe.number) % LOOK_PERIOD == 0) {
        foe.sees_hero = sees_hero(game, &foe);
        game->tally.sightings += foe.sees_hero;
    }
    struct spacing spacing = {.heading = game->flow[tile]};
    if (foe.sees_hero) {
        const float x = game->hero_x - foe.x, y = game->hero_y - foe.y;
        const float scale = 1 / sqrtf(x * x + y * y + 1);
        const float touch = foe.radius + HERO_SIZE / 2.0F;
        spacing.heading = (struct direction){x * scale, y * scale};
        keep_distance(&spacing, &foe, game->hero_x, game->hero_y, 1.3F * touch);
        game->tally.bites += fabsf(x) <= touch && fabsf(y) <= touch;
    }
    for (int row = tile - side; row <= tile + side; row += side) {
        const struct foe *end = game->foes + game->starts[row + 2];
        for (const struct foe *other = game->foes + game->starts[row - 1]; other < end; other++) {
            keep_distance(&spacing, &foe, other->x, other->y,
                          4.0F / 3 * (foe.radius + other->radius));
        }
    }
    const float kept = 1 - 4 * spacing.ahead;
    const float speed = (float)foe_speed(foe.number, foe.sees_hero) / 1000 * (kept > 0 ? kept : 0);
    const float x = foe.x + spacing.heading.x * speed + spacing.push.x;
    const float y = foe.y + spacing.heading.y * speed + spacing.push.y;
    foe.x = is_in_wall(game, x, foe.y, foe.radius) ? foe.x : x;
    foe.y = is_in_wall(game, foe.x, y, foe.radius) ? foe.y : y;
    return foe;
}

/* Moves a weapon, and hurts the foes that it touches now and did not before. */
static void move_weapon(struct game *game, struct weapon *weapon, int size)
{
    const struct weapon before = *weapon;
    weapon->x += weapon->vx;
    weapon->y += weapon->vy;
    const int tile = tile_at(game, weapon->x, weapon->y), side = game->arena->side;
    for (int row = tile - side; row <= tile + side; row += side) {
        for (int i = game->starts[row - 1]; i < game->starts[row + 2]; i++) {
            const struct foe *old = &game->foes[i];
            struct foe *foe = &game->moved[i];
            const float reach = foe->radius + (float)size / 2;
            if (fabsf(foe->x - weapon->x) < reach && fabsf(foe->y - weapon->y) < reach &&
                !(fabsf(old->x - before.x) < reach && fabsf(old->y - before.y) < reach) &&
                --foe->health == 0) {
                start_foe(game, foe, foe->number);
                game->tally.kills++;
            }
        }
    }
}

static void move_weapons(struct game *game)
{
    for (int i = 0; i < ORBS; i++) {
        const struct vg3_point offset = horde_orb_at(i, game->step);
        game->orbs[i].vx = game->hero_x + (float)offset.x - game->orbs[i].x;
        game->orbs[i].vy = game->hero_y + (float)offset.y - game->orbs[i].y;
        move_weapon(game, &game->orbs[i], ORB_SIZE);
    }
    for (int i = game->bolt_count - 1; i >= 0; i--) {
        struct weapon *bolt = &game->bolts[i];
        if (is_in_wall(game, bolt->x + bolt->vx, bolt->y + bolt->vy, BOLT_SIZE / 2.0F)) {
            *bolt = game->bolts[--game->bolt_count];
        } else {
            move_weapon(game, bolt, BOLT_SIZE);
        }
    }
    if (game->step % BOLT_PERIOD == 0 && game->bolt_count < MAX_BOLTS) {
        const struct vg3_point velocity = horde_bolt_velocity(game->step);
        game->bolts[game->bolt_count++] = (struct weapon){
            game->hero_x, game->hero_y, (float)velocity.x / 1000, (float)velocity.y / 1000};
    }
}

static void step(void *vgame)
{
    struct game *game = vgame;
    const struct vg3_point hero = horde_hero_at(game->arena, game->step);
    game->hero_x = (float)hero.x + HERO_SIZE / 2.0F;
    game->hero_y = (float)hero.y + HERO_SIZE / 2.0F;
    if (game->hero_tile != tile_at(game, game->hero_x, game->hero_y)) {
        game->hero_tile = tile_at(game, game->hero_x, game->hero_y);
        find_flow(game);
    }
    sort_foes(game);
    for (int i = 0; i < game->arena->foes; i++) {
        game->moved[i] = moved_foe(game, game->foes[i]);
    }
    move_weapons(game);
    game->step++;
}

static void *start(const struct arena *arena, uint64_t seed)
{
    const size_t tiles = (size_t)arena->side * (size_t)arena->side;
    struct game *game = allocate(1, sizeof *game);
    *game = (struct game){arena,
                          .foes = allocate((size_t)arena->foes, sizeof *game->foes),
                          .moved = allocate((size_t)arena->foes, sizeof *game->moved),
                          .starts = allocate(tiles + 2, sizeof *game->starts),
                          .lengths = allocate(tiles, sizeof *game->lengths),
                          .queue = allocate(tiles, sizeof *game->queue),
                          .flow = allocate(tiles, sizeof *game->flow),
                          .random = seed};
    for (int i = 0; i < arena->foes; i++) {
        start_foe(game, &game->moved[i], i);
    }
    return game;
}

static void finish(void *vgame, struct tally *tally)
{
    struct game *game = vgame;
    for (const struct foe *foe = game->moved; foe < game->moved + game->arena->foes; foe++) {
        const int size = foe_size(foe->number);
        tally->rects[foe->number] =
            (struct vg3_rect){(int)(foe->x - foe->radius), (int)(foe->y - foe->radius), size, size};
    }
    game->tally.rects = tally->rects;
    *tally = game->tally;
    free(game->foes);
    free(game->moved);
    free(game->starts);
    free(game->lengths);
    free(game->queue);
    free(game->flow);
    free(game);
}

const struct horde_player horde_on_grid = {start, step, finish};
