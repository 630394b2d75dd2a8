/* Times each public call of the core in a small and a large world. */
#include "operations.h"

#include "measure.h"
#include "options.h"
#include "rect.h"
#include "table.h"

#include <math.h>
#include <stdlib.h>

enum { ROOM_SIDE = 192 };

static void do_nothing(void *vgame, struct vg3_ofunc_object *objp)
{
    (void)vgame, (void)objp;
}

static int answer(void *vgame, struct vg3_ofunc_object *objp, void *vdata)
{
    (void)vgame, (void)objp, (void)vdata;
    return 0;
}

static int start(void *vgame, struct vg3_ofunc_object *objp, const struct vg3_spawn *spawn)
{
    (void)vgame, (void)objp, (void)spawn;
    return 0;
}

static void ignore_event(void *vgame, const struct vg3_event *event, void *context)
{
    (void)vgame, (void)event, (void)context;
}

#define MANAGED .state_size = sizeof(struct vg3_motion), .f_run = do_nothing, .f_draw = do_nothing

static const struct vg3_ofunc_objfunc types[] = {
    {.oid = "solid", MANAGED},
    {.oid = "ledge", MANAGED},
    {.oid = "hero", MANAGED, .f_data = answer, .drawlevel = 3, .movable = 1},
    {.oid = "crate", MANAGED, .drawlevel = 2, .movable = 1},
    {.oid = "coin", MANAGED, .f_init = start, .drawlevel = 2, .categories = 1},
    {.oid = "own"},
};
static const struct vg3_ofunc_objobjfunc pairs[] = {
    {.oid1 = "hero", .oid2 = "solid", .response = VGAG3_SLIDE},
    {.oid1 = "crate", .oid2 = "solid", .response = VGAG3_SLIDE},
    {.oid1 = "hero", .oid2 = "crate", .response = VGAG3_PUSH},
    {.oid1 = "hero", .oid2 = "ledge", .response = VGAG3_ONE_WAY},
};
static const struct vg3_subscription subscriptions[] = {{.f_event = ignore_event}};

const struct vg3_plugin test_plugin = {.abi = VGAG3_ABI,
                                       .name = "test",
                                       VGAG3_TYPES(types),
                                       VGAG3_PAIRS(pairs),
                                       VGAG3_SUBSCRIPTIONS(subscriptions)};

static const struct vg3_spawn roles[ROLES] = {
    [FLOOR] = {.oid = "solid", .rect = {0, 160, 176, 16}},
    [HERO] = {.oid = "hero", .rect = {20, 136, 12, 24}},
    [CRATE] = {.oid = "crate", .rect = {32, 144, 16, 16}},
    [LIFT] = {.oid = "solid", .rect = {16, 64, 48, 8}},
    [RIDER] = {.oid = "hero", .rect = {32, 40, 12, 24}},
    [LEDGE] = {.oid = "ledge", .rect = {112, 64, 48, 8}},
    [LEDGE_HERO] = {.oid = "hero", .rect = {128, 40, 12, 24}},
    [SLOPE] = {.oid = "solid", .rect = {96, 128, 64, 32}, .slope = {0, 32}},
    [SLOPE_HERO] = {.oid = "hero", .rect = {116, 120, 12, 24}},
    [COIN] = {.oid = "coin", .rect = {84, 92, 8, 8}},
};

static void fill_room(const struct test_world *test, struct room *room, int x, int y)
{
    room->centre = (struct vg3_point){x + ROOM_SIDE / 2, y + ROOM_SIDE / 2};
    for (int role = 0; role < ROLES; role++) {
        struct vg3_spawn spawn = roles[role];
        spawn.rect.x += x;
        spawn.rect.y += y;
        room->rects[role] = spawn.rect;
        room->objects[role] = VG3_create(test->world, &spawn);
        must(room->objects[role] != NULL);
    }
    must(VG3_attach(room->objects[HERO], test->health) != NULL);
}

struct run {
    struct test_world test;
    const struct operation *operation;
    int passes;
};

static void run_passes(void *context)
{
    struct run *run = context;
    struct test_world *test = &run->test;
    int rooms = run->operation->scope == WHOLE_WORLD ? 1 : test->room_count;
    for (int pass = 0; pass < run->passes; pass++) {
        for (int i = 0; i < rooms; i++) {
            if (run->operation->call(test, &test->rooms[i]) < 0) {
                char text[256];
                VG3_errmsg(text, sizeof text);
                die("'%s' did not do its job; the last error is: %s", run->operation->name, text);
            }
        }
        test->direction = -test->direction;
    }
    if (run->operation->scope == EACH_ROOM_THEN_STEP) {
        must(VG3_step(test->world, NULL) == 0);
    }
}

static struct task start_run(struct run *run, const struct operation *operation, int size)
{
    struct test_world *test = &run->test;
    *run = (struct run){{.world = VG3_ofunc_new(), .room_count = size / ROLES, .direction = 1},
                        operation,
                        max(1, options.work / size)};
    must(test->world && VG3_plugin_add(test->world, &test_plugin) == 0);
    test->qdtr = VG3_tree(test->world);
    test->health = VG3_component(test->world, "health", sizeof(int32_t));
    test->rooms = allocate((size_t)test->room_count, sizeof *test->rooms);
    test->ids = allocate((size_t)size, sizeof *test->ids);
    int columns = (int)ceil(sqrt(test->room_count));
    for (int i = 0; i < test->room_count; i++) {
        fill_room(test, &test->rooms[i], i % columns * ROOM_SIDE, i / columns * ROOM_SIDE);
    }
    double calls = (double)run->passes * test->room_count;
    return (struct task){run_passes, run_passes, run,
                         operation->scope == WHOLE_WORLD ? calls * ROLES : calls, 0};
}

bool bench_operations(void)
{
    const int sizes[] = {100, size_or(100000)};
    table_begin("Every other call, in ns", label("Call|%d objects|%d objects", sizes[0], sizes[1]));
    for (const struct operation *operation = operations; operation->name; operation++) {
        if (!wants_row(operation->name)) {
            continue;
        }
        struct run runs[COUNT(sizes)];
        struct task tasks[COUNT(sizes)];
        for (size_t i = 0; i < COUNT(sizes); i++) {
            tasks[i] = start_run(&runs[i], operation, sizes[i]);
        }
        measure(tasks, COUNT(tasks), (options.rounds + 1) / 2);
        table_row("%s%s|%s|%s", operation->name,
                  operation->scope == WHOLE_WORLD ? ", for an object" : "", figure(tasks[0].ns),
                  figure(tasks[1].ns));
        for (size_t i = 0; i < COUNT(sizes); i++) {
            VG3_ofunc_free(runs[i].test.world);
            free(runs[i].test.rooms);
            free(runs[i].test.ids);
        }
    }
    table_end();
    return true;
}
