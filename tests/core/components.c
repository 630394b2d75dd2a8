/* Components against a table of who has what. */
#include "support/fixture.h"

#include <stdio.h>
#include <string.h>

enum { KINDS = 4, MAX_ID = 400 };

static const size_t sizes[KINDS] = {1, 8, 0, 37};

struct table {
    struct vg3_ofunc *world;
    struct dice *dice;
    unsigned int born;
    int depth;
    int components[KINDS];
    int has[MAX_ID + 1];      /* a bit for each kind */
    int had[MAX_ID + 1];      /* when the outermost iteration began */
    int detached[MAX_ID + 1]; /* since then */
    unsigned char fill[MAX_ID + 1][KINDS];
};

struct iteration {
    struct table *table;
    int count, mask, kinds[KINDS];
    bool seen[MAX_ID + 1];
};

static void check_and_refill(struct table *table, unsigned int id, int kind, unsigned char *data)
{
    EXPECT(sizes[kind] != 8 || (uintptr_t)data % 8 == 0);
    for (size_t i = 0; i < sizes[kind]; i++) {
        EXPECT_EQ(data[i], table->fill[id][kind]);
    }
    table->fill[id][kind] = (unsigned char)roll(table->dice, 1, 255);
    if (sizes[kind] > 0) {
        memset(data, table->fill[id][kind], sizes[kind]);
    }
}

static void iterate(struct table *table);

static void change_something(struct table *table, unsigned int id)
{
    struct vg3_ofunc_object *objp = VG3_ofunc_objlist_find_id(table->world, id);
    const int kind = roll(table->dice, 0, KINDS - 1);
    const int choice = roll(table->dice, 0, 19);
    if (!objp || choice == 0) {
        if (table->born < MAX_ID) {
            EXPECT(++table->born % 2 ? put(table->world, "managed", RECT(0, 0, 1, 1))
                                     : new_own(table->world, "own"));
        }
    } else if (choice == 1) {
        VG3_free(NULL, objp);
        table->has[id] = 0;
    } else if (choice < 6) {
        EXPECT_OK(VG3_detach(objp, table->components[kind]));
        table->has[id] &= ~(1 << kind);
        table->detached[id] |= 1 << kind;
        table->fill[id][kind] = 0;
    } else {
        unsigned char *data = choice < 15 ? VG3_attach(objp, table->components[kind])
                                          : VG3_component_of(objp, table->components[kind]);
        table->has[id] |= choice < 15 ? 1 << kind : 0;
        EXPECT_EQ(data != NULL, table->has[id] >> kind & 1);
        if (data) {
            check_and_refill(table, id, kind, data);
        }
    }
}

static void visit(const struct vg3_batch *batch, void *context)
{
    struct iteration *iteration = context;
    struct table *table = iteration->table;
    for (size_t row = 0; row < batch->count; row++) {
        if (!batch->objects[row]) {
            continue;
        }
        const unsigned int id = batch->objects[row]->instanceid;
        EXPECT(batch->objects[row] == VG3_ofunc_objlist_find_id(table->world, id));
        EXPECT(!iteration->seen[id] && (table->had[id] & iteration->mask) == iteration->mask);
        iteration->seen[id] = true;
        for (int column = 0; column < iteration->count; column++) {
            const int kind = iteration->kinds[column];
            if (sizes[kind] > 0 && !(table->detached[id] & 1 << kind)) {
                check_and_refill(table, id, kind,
                                 (unsigned char *)batch->columns[column] + row * sizes[kind]);
            }
        }
        while (one_in(table->dice, 2)) {
            const int other = roll(table->dice, 1, (int)table->born);
            change_something(table, one_in(table->dice, 2) ? id : (unsigned int)other);
        }
        if (table->depth < 2 && one_in(table->dice, 40)) {
            iterate(table);
        }
    }
}

static void iterate(struct table *table)
{
    struct iteration iteration = {.table = table, .count = roll(table->dice, 1, 3)};
    int components[KINDS];
    const int first = roll(table->dice, 0, KINDS - 1);
    for (int column = 0; column < iteration.count; column++) {
        iteration.kinds[column] = (first + 3 * column) % KINDS;
        iteration.mask |= 1 << iteration.kinds[column];
        components[column] = table->components[iteration.kinds[column]];
    }
    if (table->depth++ == 0) {
        memcpy(table->had, table->has, sizeof table->had);
        memset(table->detached, 0, sizeof table->detached);
    }
    EXPECT_OK(VG3_each_with(table->world, components, iteration.count, visit, &iteration));
    table->depth--;
    for (unsigned int id = 1; id <= table->born; id++) {
        EXPECT(iteration.seen[id] || (table->had[id] & iteration.mask) != iteration.mask ||
               !VG3_ofunc_objlist_find_id(table->world, id));
    }
}

static void shuffle_components(struct dice *dice)
{
    static const char *const names[KINDS] = {"byte", "word", "tag", "odd"};
    struct table table = {.world = new_world(), .dice = dice};
    ADD_TYPE(table.world, .oid = "managed", .state_size = 1);
    ADD_TYPE(table.world, .oid = "own", .f_free = free_own);
    for (int kind = 0; kind < KINDS; kind++) {
        table.components[kind] = VG3_component(table.world, names[kind], sizes[kind]);
        EXPECT_EQ(table.components[kind], kind);
    }
    for (int count = roll(dice, 1, 150); count > 0; count--) {
        change_something(&table, 0);
    }
    for (int round = 0; round < 12; round++) {
        for (int choice = 0; choice < 150; choice++) {
            change_something(&table, (unsigned int)roll(dice, 1, (int)table.born));
        }
        iterate(&table);
    }
    end_world(table.world, NULL);
}

TEST(components_agree_with_the_model_while_iterating_too)
{
    for_each_seed(100, shuffle_components);
}

static void count_rows(const struct vg3_batch *batch, void *context)
{
    *(size_t *)context += batch->count;
}

TEST(a_component_is_named_once_and_there_are_64)
{
    struct vg3_ofunc *world = new_world();
    ADD_TYPE(world, .oid = "t", .state_size = 1);
    struct vg3_ofunc_object *objp = put(world, "t", RECT(0, 0, 0, 0));
    for (int i = 0; i < VGAG3_MAX_COMPONENTS; i++) {
        char name[16];
        (void)snprintf(name, sizeof name, "c%d", i);
        EXPECT_EQ(VG3_component(world, name, sizeof i), i);
        int *data = VG3_attach(objp, i);
        EXPECT(data);
        *data = i;
    }
    EXPECT_EQ(VG3_component(world, "c9", sizeof(int)), 9);
    EXPECT_FAILS(VG3_component(world, "c9", 1), EEXIST, "c9");
    EXPECT_FAILS(VG3_component(world, "more", 1), ENOSPC, "64");
    for (int i = 0; i < VGAG3_MAX_COMPONENTS; i++) {
        EXPECT_EQ(*(const int *)VG3_component_of(objp, i), i);
    }
    const int components[VGAG3_MAX_BATCH_COLUMNS] = {63, 0, 31, 32, 1, 2, 3, 62};
    size_t rows = 0;
    EXPECT_OK(VG3_each_with(world, components, COUNT(components), count_rows, &rows));
    EXPECT_OK(VG3_detach(objp, 63));
    EXPECT_OK(VG3_each_with(world, components, COUNT(components), count_rows, &rows));
    EXPECT_EQ(rows, 1);
    end_world(world, NULL);
}

struct swarm {
    struct vg3_ofunc *world;
    int velocity, newcomers;
};

static int burst_and_bounce(void *vgame, struct vg3_ofunc_object *mover,
                            struct vg3_ofunc_object *struck, struct vg3_coll_ret *collret)
{
    const struct swarm *swarm = vgame;
    (void)mover;
    VG3_free(vgame, struck);
    for (int i = 0; i < swarm->newcomers; i++) {
        EXPECT(VG3_attach(put(swarm->world, "ball", RECT(0, 100, 1, 1)), swarm->velocity));
    }
    return VG3_respond(collret, VGAG3_BOUNCE);
}

TEST(a_mover_may_keep_its_motion_in_a_component)
{
    for (int newcomers = 0; newcomers <= 100; newcomers += 100) {
        struct swarm swarm = {new_world(), .newcomers = newcomers};
        swarm.velocity = VG3_component(swarm.world, "velocity", sizeof(struct vg3_motion));
        ADD_TYPE(swarm.world, "ball", .state_size = 1);
        ADD_PAIR(swarm.world, "ball", "ball", .f_collision = burst_and_bounce);
        EXPECT(VG3_attach(put(swarm.world, "ball", RECT(10, 0, 8, 8)), swarm.velocity));
        struct vg3_ofunc_object *ball = put(swarm.world, "ball", RECT(0, 0, 8, 8));
        struct vg3_motion *motion = VG3_attach(ball, swarm.velocity);
        motion->vx = 2500;
        motion->xremainder = 600;
        EXPECT_OK(VG3_move(&swarm, ball, motion));
        motion = VG3_component_of(ball, swarm.velocity);
        EXPECT_EQ(motion->vx, -2500);
        EXPECT_EQ(motion->xremainder, 0);
        end_world(swarm.world, NULL);
    }
}
