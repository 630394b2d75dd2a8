/* What a tile grid costs beside the same walls as instances, and what its paths cost. */
#include "measure.h"
#include "options.h"
#include "table.h"

#include <stdlib.h>
#include <vgagames3.h>

enum { CELL = 16, FOES = 2000, SIGHT = 160 };

struct arena {
    struct vg3_ofunc *world;
    struct vg3_ofunc_object *hero, *foes[FOES];
    struct vg3_snapshot snapshot;
    int middle, turn;
    uint64_t sum; /* of all results */
};

/* A square of the arena's cells, with its first one at `first`. */
static void add_grid(const struct arena *arena, const uint16_t *cells, int side, int first,
                     int piece)
{
    static const struct vg3_cell_kind kinds[] = {[1] = {.oid = "wall"}};
    uint16_t *own = allocate((size_t)piece * (size_t)piece, sizeof *own);
    for (int at = 0; at < piece * piece; at++) {
        own[at] = cells[first + at / piece * side + at % piece];
    }
    const struct vg3_grid grid = {{first % side * CELL, first / side * CELL, CELL, CELL},
                                  piece,
                                  piece,
                                  VGAG3_KINDS(kinds),
                                  .cells = own};
    must(VG3_set_grid(VG3_create(arena->world, &(struct vg3_spawn){.oid = VGAG3_GRID_TYPE}),
                      &grid) == 0);
    free(own);
}

/* In grids of `piece` cells a side, or for 0 as instances. */
static void add_walls(const struct arena *arena, const uint16_t *cells, int side, int piece)
{
    for (int at = 0; at < side * side; at++) {
        const struct vg3_rect rect = {at % side * CELL, at / side * CELL, CELL, CELL};
        if (!piece) {
            must(!cells[at] || VG3_create(arena->world, &(struct vg3_spawn){"wall", .rect = rect}));
        } else if (at % side % piece == 0 && at / side % piece == 0) {
            add_grid(arena, cells, side, at, piece);
        }
    }
}

/* Blocks of 2 by 2 cells cover a tenth of it, but for the hero's row. */
static void fill(struct arena *arena, int side, int piece)
{
    struct vg3_ofunc *world = arena->world = VG3_ofunc_new();
    static const struct vg3_ofunc_objfunc types[] = {
        {.oid = "wall"}, {.oid = "hero"}, {"foe", VGAG3_STATE(struct vg3_motion)}};
    static const struct vg3_ofunc_objobjfunc pairs[] = {{"foe", "wall", .response = VGAG3_BOUNCE}};
    static const struct vg3_plugin plugin = {VGAG3_ABI, "arena", VGAG3_TYPES(types),
                                             VGAG3_PAIRS(pairs)};
    must(VG3_plugin_add(world, &plugin) == 0);
    arena->middle = side / 2 * CELL;
    arena->hero = VG3_create(
        world, &(struct vg3_spawn){"hero", .rect = {arena->middle, arena->middle, 10, 10}});
    uint16_t *cells = allocate((size_t)side * (size_t)side, sizeof *cells);
    for (int at = 0; at < side * side; at++) {
        const uint64_t block = (uint64_t)(at / side / 2) << 16 | (uint64_t)(at % side / 2);
        cells[at] = at / side != side / 2 && mix_bits(block + options.seed) % 10 == 0;
    }
    add_walls(arena, cells, side, piece);
    uint64_t random = options.seed;
    for (int count = 0; count < FOES;) {
        const int at = random_in(&random, 0, side * side - 1);
        const struct vg3_rect rect = {at % side * CELL, at / side * CELL, 10, 10};
        if (!cells[at]) {
            struct vg3_ofunc_object *foe =
                VG3_create(world, &(struct vg3_spawn){"foe", .rect = rect});
            must(foe && VG3_aim(foe->ostruct, at, 1500) == 0);
            arena->foes[count++] = foe;
        }
    }
    free(cells);
}

static void move(void *context)
{
    struct arena *arena = context;
    for (int at = 0; at < FOES; at++) {
        VG3_move(NULL, arena->foes[at], arena->foes[at]->ostruct);
    }
}

static void look(void *context)
{
    struct arena *arena = context;
    for (int at = 0; at < FOES; at++) {
        const struct vg3_rect rect = VG3_rect_of(arena->foes[at]);
        const struct vg3_point target = {rect.x + at % 201 - 100, rect.y + SIGHT};
        struct vg3_hit hit = {0};
        VG3_query_ray(VG3_tree(arena->world), (struct vg3_point){rect.x, rect.y}, target,
                      &(struct vg3_filter){.oid = "wall"}, &hit, 1);
        arena->sum += (uint64_t)(hit.distance + rect.x);
    }
}

static void snapshot(void *context)
{
    struct arena *arena = context;
    must(VG3_snapshot(arena->world, &arena->snapshot) == 0);
}

static void chase(void *context)
{
    const struct arena *arena = context;
    for (int at = 0; at < FOES; at++) {
        must(VG3_chase(arena->foes[at], &(struct vg3_motion){0}, &(struct vg3_goal){.oid = "hero"},
                       1500) >= 0);
    }
}

static void change_cell_of_hero(void *context)
{
    struct arena *arena = context;
    VG3_place(arena->hero,
              (struct vg3_rect){arena->middle + ++arena->turn % 2 * CELL, arena->middle, 10, 10});
}

static uint64_t try_arena(int side, int piece)
{
    enum { MOVE, RAY, SNAPSHOT, NEW_FIELD, CHASE, TASKS };
    struct arena *arena = allocate(1, sizeof *arena);
    const double bytes_before = heap_bytes();
    fill(arena, side, piece);
    const double bytes = heap_bytes() - bytes_before;
    struct task tasks[TASKS] = {
        [MOVE] = {.run = move, arena, .operations = FOES},
        [RAY] = {.run = look, arena, .operations = FOES},
        [SNAPSHOT] = {.run = snapshot, arena, .operations = 1000},
        [NEW_FIELD] = {change_cell_of_hero, piece == side ? chase : NULL, arena,
                       .operations = 1000},
        [CHASE] = {.run = piece == side ? chase : NULL, arena, .operations = FOES}};
    /* One after another, or a new field would leave the others an empty cache. */
    for (size_t at = 0; at < TASKS; at++) {
        measure(&tasks[at], 1, options.rounds);
    }
    table_row("%d by %d, %s|%s|%s|%s|%s|%s|%s|%s", side, side,
              piece == side ? "grid"
              : piece       ? "625 grids"
                            : "instances",
              figure(bytes / (1 << 20)), figure(tasks[MOVE].ns), figure(tasks[RAY].ns),
              figure(tasks[SNAPSHOT].ns), figure((double)arena->snapshot.size / 1024),
              figure(tasks[CHASE].ns), figure(tasks[NEW_FIELD].ns));
    const uint64_t sum = arena->sum;
    VG3_snapshot_free(&arena->snapshot);
    VG3_ofunc_free(arena->world);
    free(arena);
    return sum;
}

bool bench_tile_grids(void)
{
    table_begin("2,000 movers among the walls of a tile grid",
                "Cells|MiB|move, ns|ray, ns|snapshot, us|snapshot, KiB|chase, ns|new field, us");
    bool agree = true;
    for (int side = 100; side <= 1000 && side <= size_or(1000); side *= 10) {
        const uint64_t with_grid = try_arena(side, side);
        agree &= try_arena(side, side / 25) == with_grid;
        agree &= try_arena(side, 0) == with_grid;
    }
    table_end();
    return agree;
}
