/* The step of a horde, beside the same game on a uniform grid. Their rules of spacing differ in
 * detail, so the table shows that both did about the same. */
#include "horde.h"
#include "options.h"
#include "table.h"

#include <math.h>
#include <stdlib.h>

enum { SETTLING_STEPS = 600 };

static void fill(const struct arena *arena, struct vg3_rect tiles, bool is_wall)
{
    for (int i = 0; i < tiles.w * tiles.h; i++) {
        arena->walls[(tiles.y + i / tiles.w) * arena->side + tiles.x + i % tiles.w] = is_wall;
    }
}

/* Square rooms with a pillar and doors, and about 140 foes for each. */
static struct arena arena_for(int foes, uint64_t random)
{
    const int side = HORDE_ROOM * (int)fmax(2, round(sqrt(foes / 140.0))) + 1;
    const struct arena arena = {side, allocate((size_t)side * (size_t)side, sizeof(uint16_t)),
                                foes};
    fill(&arena, (struct vg3_rect){0, 0, side, side}, true);
    for (int y = 0; y < side - 1; y += HORDE_ROOM) {
        for (int x = 0; x < side - 1; x += HORDE_ROOM) {
            const int door = random_in(&random, 2, 9), width = random_in(&random, 2, 5);
            fill(&arena, (struct vg3_rect){x + 1, y + 1, HORDE_ROOM - 1, HORDE_ROOM - 1}, false);
            fill(&arena, (struct vg3_rect){x + door, y, width, 1}, y == 0);
            fill(&arena, (struct vg3_rect){x, y + 11 - door, 1, width}, x == 0);
            fill(&arena, (struct vg3_rect){x + door + 2, y + 12, 2, 2}, true);
        }
    }
    return arena;
}

struct vg3_point horde_start(const struct arena *arena, uint64_t *random)
{
    for (;;) {
        const int tile = random_in(random, 0, arena->side * arena->side - 1);
        const int spot = random_in(random, 0, 15);
        if (!arena->walls[tile]) {
            return (struct vg3_point){tile % arena->side * HORDE_TILE + spot % 4,
                                      tile / arena->side * HORDE_TILE + spot / 4};
        }
    }
}

static struct vg3_point on_circle(int degrees, int radius)
{
    const int angle = degrees % 360 * VGAG3_DEGREE;
    return (struct vg3_point){VG3_cos(angle, radius), VG3_sin(angle, radius)};
}

struct vg3_point horde_hero_at(const struct arena *arena, int step)
{
    const int corner = arena->side / HORDE_ROOM / 2 * HORDE_ROOM * HORDE_TILE;
    const struct vg3_point offset = on_circle(step, 70);
    return (struct vg3_point){corner + 128 + offset.x, corner + 100 + offset.y};
}

struct vg3_point horde_orb_at(int orb, int step)
{
    return on_circle(4 * step + orb * 360 / ORBS, 34);
}

struct vg3_point horde_bolt_velocity(int step)
{
    return on_circle(step * 37, BOLT_SPEED);
}

struct side {
    const char *style, *label;
    const struct horde_player *player;
    void *game;
    int steps;
};

static void warm_caches(void *context)
{
    const struct side *side = context;
    side->player->step(side->game);
}

static void play(void *context)
{
    const struct side *side = context;
    for (int i = 0; i < side->steps; i++) {
        side->player->step(side->game);
    }
}

/* How many others overlap a foe, on average over a sample. */
static double overlaps_of(const struct vg3_rect *rects, int count)
{
    enum { SAMPLES = 100 };
    int overlaps = -SAMPLES;
    for (int i = 0; i < SAMPLES; i++) {
        const struct vg3_rect a = rects[(size_t)i * (size_t)count / SAMPLES];
        for (const struct vg3_rect *b = rects; b < rects + count; b++) {
            overlaps +=
                a.x < b->x + b->w && b->x < a.x + a.w && a.y < b->y + b->h && b->y < a.y + a.h;
        }
    }
    return (double)overlaps / SAMPLES;
}

static void time_horde(int foes)
{
    const struct arena arena = arena_for(foes, options.seed);
    struct side sides[] = {{"declared", "declared, boxes", .player = &horde_declared},
                           {"declared", "declared, round", .player = &horde_of_discs},
                           {"velocity", "velocity", .player = &horde_by_calls},
                           {"grid", "grid", .player = &horde_on_grid}};
    struct task tasks[COUNT(sides)] = {0};
    for (size_t i = 0; i < COUNT(sides); i++) {
        if (wants_implementation(sides[i].style) && wants_row(sides[i].label)) {
            sides[i].game = sides[i].player->start(&arena, options.seed);
            sides[i].steps = SETTLING_STEPS;
            play(&sides[i]);
            sides[i].steps = options.work / foes + 1;
            tasks[i] = (struct task){warm_caches, play, &sides[i], sides[i].steps, 0};
        }
    }
    measure(tasks, COUNT(tasks), options.rounds);
    for (size_t i = 0; i < COUNT(sides); i++) {
        if (sides[i].game) {
            struct tally tally = {.rects = allocate((size_t)foes, sizeof *tally.rects)};
            sides[i].player->finish(sides[i].game, &tally);
            table_row("%d|%s|%s|%s|%s|%ld|%ld|%ld", foes, sides[i].label, figure(tasks[i].ns / 1e6),
                      figure(tasks[i].ns / foes), figure(overlaps_of(tally.rects, foes)),
                      tally.kills, tally.bites, tally.sightings);
            free(tally.rects);
        }
    }
    free(arena.walls);
}

bool bench_horde(void)
{
    table_begin("A horde's step", "Foes|On|ms|ns a foe|Overlaps of a foe|Kills|Bites|Sightings");
    if (!options.size) {
        time_horde(5000);
    }
    time_horde(size_or(20000));
    table_end();
    return true;
}
