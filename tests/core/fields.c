/* Described states and components, through snapshots and reloads. */
#include <string.h>

#include "support/fixture.h"

VGAG3_STRUCT(old_item, (int8_t, kind), (int16_t, count));
VGAG3_STRUCT(old_hero, (int8_t, lives), (int32_t, coins, gone), (struct vg3_motion, motion),
             (struct old_item, items[2]), (uint8_t, map[2][3]), (char, name[8]));

VGAG3_STRUCT(new_item, (int32_t, count), (bool, is_rare), (int64_t, kind));
VGAG3_STRUCT(new_hero, (char, name[4]), (uint16_t, map[3][2]), (int32_t, added),
             (struct new_item, items[3]), (int64_t, coins), (struct vg3_motion, motion),
             (int32_t, lives));

VGAG3_STRUCT(narrow_hero, (int8_t, lives, coins));

static const struct old_hero old_values = {
    -3, 1000, 7, {.vx = 5, .nudge = 2}, {{1, 20}, {-2, 30}}, {{1, 2, 3}, {4, 5, 6}}, "Adaline"};

static void expect_carried(const struct new_hero *hero)
{
    static const uint16_t map[3][2] = {{1, 2}, {4, 5}};
    EXPECT(hero != NULL);
    EXPECT(hero->lives == -3 && hero->coins == 1000 && hero->added == 0);
    EXPECT(hero->motion.vx == 5 && hero->motion.nudge == 2);
    EXPECT(hero->items[1].kind == -2 && hero->items[1].count == 30 && !hero->items[1].is_rare);
    EXPECT(hero->items[0].count == 20 && hero->items[2].count == 0);
    EXPECT(memcmp(hero->map, map, sizeof map) == 0);
    EXPECT_TEXT(hero->name, "Ada");
}

static const struct vg3_ofunc_objfunc old_type = {"hero", VGAG3_STATE(struct old_hero)};
static const struct vg3_ofunc_objfunc new_type = {"hero", VGAG3_STATE(struct new_hero)};
static const struct vg3_ofunc_objfunc narrow_type = {"hero", VGAG3_STATE(struct narrow_hero)};

static struct vg3_plugin plugin_of(const struct vg3_ofunc_objfunc *type)
{
    return (struct vg3_plugin){VGAG3_ABI, "hero", type, .type_count = 1};
}

static struct vg3_ofunc_object *first_of(struct vg3_ofunc *world)
{
    return VG3_ofunc_objlist_find_id(world, 1);
}

/* One hero, who has the old values as his state and as the component "twin". */
static struct vg3_ofunc *old_world(const struct vg3_plugin *plugin)
{
    struct vg3_ofunc *world = new_world();
    EXPECT_OK(VG3_plugin_add(world, plugin));
    struct vg3_ofunc_object *hero = put(world, "hero", RECT(1, 2, 3, 4));
    memcpy(hero->ostruct, &old_values, sizeof old_values);
    memcpy(VG3_attach(hero, VGAG3_COMPONENT(world, "twin", struct old_hero)), &old_values,
           sizeof old_values);
    return world;
}

static void expect_all_carried(struct vg3_ofunc *world)
{
    expect_carried(first_of(world)->ostruct);
    expect_carried(
        VG3_component_of(first_of(world), VGAG3_COMPONENT(world, "twin", struct new_hero)));
    EXPECT_RECT(VG3_rect_of(first_of(world)), 1, 2, 3, 4);
    EXPECT(!VG3_component_warning(world));
}

TEST(a_reload_and_a_rewind_across_it_carry_fields_by_name)
{
    const struct vg3_plugin old = plugin_of(&old_type), new = plugin_of(&new_type);
    struct vg3_ofunc *world = old_world(&old);
    struct vg3_snapshot before = snapshot_of(world);
    EXPECT_OK(VG3_plugin_replace(world, NULL, &old, &new, NULL));
    expect_all_carried(world);
    ((struct new_hero *)first_of(world)->ostruct)->added = 9;
    EXPECT_OK(VG3_restore(world, NULL, before.bytes, before.size));
    expect_all_carried(world);
    VG3_snapshot_free(&before);
    end_world(world, NULL);
}

TEST(an_old_snapshot_opens_whether_or_not_the_component_was_asked_for_yet)
{
    const struct vg3_plugin old = plugin_of(&old_type);
    struct vg3_ofunc *source = old_world(&old);
    struct vg3_snapshot snapshot = snapshot_of(source);
    for (int is_asked = 0; is_asked <= 1; is_asked++) {
        struct vg3_ofunc *world = new_world();
        EXPECT_OK(VG3_ofunc_add_objfunc(world, &new_type));
        EXPECT(!is_asked || VGAG3_COMPONENT(world, "twin", struct new_hero) == 0);
        EXPECT_OK(VG3_restore(world, NULL, snapshot.bytes, snapshot.size));
        expect_all_carried(world);
        EXPECT_FAILS(VGAG3_COMPONENT(world, "twin", struct old_hero), EEXIST, "twin");
        end_world(world, NULL);
    }
    VG3_snapshot_free(&snapshot);
    end_world(source, NULL);
}

TEST(a_value_that_no_longer_fits_is_refused_by_name)
{
    const struct vg3_plugin old = plugin_of(&old_type), narrow = plugin_of(&narrow_type);
    struct vg3_ofunc *world = old_world(&old);
    const uint64_t hash = VG3_hash(world);
    EXPECT_FAILS(VG3_plugin_replace(world, NULL, &old, &narrow, NULL), ERANGE, "coins");
    EXPECT(VG3_hash(world) == hash);

    struct vg3_snapshot snapshot = snapshot_of(world);
    ((struct old_hero *)first_of(world)->ostruct)->coins = -128;
    EXPECT_OK(VG3_plugin_replace(world, NULL, &old, &narrow, NULL));
    EXPECT_FAILS(VG3_restore(world, NULL, snapshot.bytes, snapshot.size), ERANGE, "coins");
    EXPECT_EQ(((struct narrow_hero *)first_of(world)->ostruct)->coins, -128);

    /* In a callback there is no refusing, so the component gets the nearest value. */
    const int twin = VGAG3_COMPONENT(world, "twin", struct narrow_hero);
    EXPECT_EQ(((struct narrow_hero *)VG3_component_of(first_of(world), twin))->coins, 127);
    EXPECT(strstr(VG3_component_warning(world), "\"twin\" has a field that is now too narrow"));
    VG3_snapshot_free(&snapshot);
    end_world(world, NULL);
}

static int count_in_cents(void *state, const void *old_state, size_t old_size,
                          unsigned int old_version)
{
    EXPECT(old_version == 0 && old_size == sizeof old_values);
    EXPECT_EQ(((const struct old_hero *)old_state)->gone, 7);
    expect_carried(state);
    ((struct new_hero *)state)->coins *= 100;
    return 0;
}

TEST(f_upgrade_starts_from_the_carried_fields)
{
    const struct vg3_ofunc_objfunc type = {"hero", VGAG3_STATE(struct new_hero), .state_version = 1,
                                           .f_upgrade = count_in_cents};
    const struct vg3_plugin old = plugin_of(&old_type), new = plugin_of(&type);
    struct vg3_ofunc *world = old_world(&old);
    struct vg3_snapshot before = snapshot_of(world);
    EXPECT_OK(VG3_plugin_replace(world, NULL, &old, &new, NULL));
    EXPECT_EQ(((struct new_hero *)first_of(world)->ostruct)->coins, 100000);
    EXPECT_OK(VG3_restore(world, NULL, before.bytes, before.size));
    EXPECT_EQ(((struct new_hero *)first_of(world)->ostruct)->coins, 100000);
    VG3_snapshot_free(&before);
    end_world(world, NULL);
}

TEST(a_state_can_gain_its_description_or_its_first_field)
{
    const struct vg3_ofunc_objfunc bytes = {"hero", .state_size = sizeof(struct old_hero)};
    const struct vg3_ofunc_objfunc stateless = {.oid = "hero"};
    const struct vg3_plugin builds[] = {plugin_of(&bytes), plugin_of(&old_type),
                                        plugin_of(&new_type), plugin_of(&stateless),
                                        plugin_of(&narrow_type)};
    struct vg3_ofunc *world = old_world(builds);
    for (int at = 1; at < COUNT(builds); at++) {
        EXPECT_OK(VG3_plugin_replace(world, NULL, &builds[at - 1], &builds[at], NULL));
        EXPECT(first_of(world) != NULL);
        if (at == 2) {
            expect_all_carried(world);
        }
    }
    EXPECT_EQ(((struct narrow_hero *)first_of(world)->ostruct)->lives, 0);
    end_world(world, NULL);
}

static void grow_in_mid_iteration(const struct vg3_batch *batch, void *world)
{
    const int32_t *old_column = batch->columns[0];
    struct vg3_ofunc_object *late = put(world, "hero", RECT(0, 0, 1, 1));
    *(int32_t *)VG3_attach(late, 0) = 6;
    const int heat = VG3_component(world, "heat", 12);
    const int32_t *grown = VG3_component_of(batch->objects[0], heat);
    EXPECT(heat == 0 && grown[0] == 5 && grown[1] == 0 && grown[2] == 0 && old_column[0] == 5);
    grown = VG3_component_of(late, heat);
    EXPECT(grown[0] == 6 && grown[2] == 0);
}

TEST(a_component_without_a_description_keeps_its_first_bytes)
{
    const struct vg3_plugin old = plugin_of(&narrow_type), new = old;
    struct vg3_ofunc *world = new_world();
    EXPECT_OK(VG3_plugin_add(world, &old));
    *(int32_t *)VG3_attach(put(world, "hero", RECT(0, 0, 1, 1)), VG3_component(world, "heat", 4)) =
        5;
    EXPECT_FAILS(VG3_component(world, "heat", 12), EEXIST, "heat");
    EXPECT_OK(VG3_plugin_replace(world, NULL, &old, &new, NULL));
    EXPECT_OK(VG3_each_with(world, &(int){0}, 1, grow_in_mid_iteration, world));
    EXPECT(strstr(VG3_component_warning(world), "\"heat\" has a new size"));
    EXPECT(!VG3_component_warning(world));
    EXPECT_EQ(((int32_t *)VG3_component_of(VG3_ofunc_objlist_find_id(world, 2), 0))[0], 6);
    end_world(world, NULL);
}

TEST(a_component_that_no_code_has_asked_for_takes_each_snapshot_as_it_is)
{
    struct vg3_ofunc *world = new_world();
    ADD_TYPE(world, .oid = "t");
    for (int turn = 0; turn < 2; turn++) {
        struct vg3_ofunc *source = new_world();
        ADD_TYPE(source, .oid = "t");
        const int component = VG3_component(source, "c", turn ? 100000 : 4);
        for (int at = 0; at < (turn ? 1 : 5); at++) {
            *(char *)VG3_attach(put(source, "t", RECT(0, 0, 1, 1)), component) = 7;
        }
        struct vg3_snapshot snapshot = snapshot_of(source);
        EXPECT_OK(VG3_restore(world, NULL, snapshot.bytes, snapshot.size));
        EXPECT(VG3_hash(world) == VG3_hash(source));
        VG3_snapshot_free(&snapshot);
        end_world(source, NULL);
    }
    end_world(world, NULL);
}

/* Sets every byte, and then each field to 0. */
static void dirty_padding(struct new_hero *hero, int garbage)
{
    memset(hero, garbage, sizeof *hero);
    memset(hero, 0, offsetof(struct new_hero, added) + sizeof hero->added);
    for (int at = 0; at < 3; at++) {
        memset(&hero->items[at], 0, offsetof(struct new_item, is_rare) + 1);
        memset(&hero->items[at].kind, 0, sizeof hero->items[at].kind);
    }
    memset(&hero->coins, 0, sizeof hero->coins + sizeof hero->motion + sizeof hero->lives);
}

TEST(padding_is_in_neither_the_hash_nor_the_snapshot)
{
    struct vg3_snapshot snapshots[2];
    uint64_t hashes[2];
    for (int turn = 0; turn < 2; turn++) {
        struct vg3_ofunc *world = new_world();
        EXPECT_OK(VG3_ofunc_add_objfunc(world, &new_type));
        struct vg3_ofunc_object *hero = put(world, "hero", RECT(0, 0, 1, 1));
        dirty_padding(hero->ostruct, 0x5a * turn);
        dirty_padding(VG3_attach(hero, VGAG3_COMPONENT(world, "twin", struct new_hero)),
                      0x5a * turn);
        hashes[turn] = VG3_hash(world);
        snapshots[turn] = snapshot_of(world);
        end_world(world, NULL);
    }
    EXPECT(hashes[0] == hashes[1] && snapshots[0].size == snapshots[1].size);
    EXPECT(memcmp(snapshots[0].bytes, snapshots[1].bytes, snapshots[0].size) == 0);
    VG3_snapshot_free(&snapshots[0]);
    VG3_snapshot_free(&snapshots[1]);
}

/* tests/matrix runs this on each platform. */
TEST(a_described_struct_has_one_layout_everywhere)
{
    EXPECT_EQ(offsetof(struct new_item, kind), 8);
    EXPECT_EQ(offsetof(struct new_hero, items), 24);
    EXPECT_EQ(sizeof(struct new_hero), 104);
}

VGAG3_STRUCT(cube, (uint8_t, cells[2][2][2]));
#pragma pack(push, 1)
VGAG3_STRUCT(packed, (int8_t, small), (int32_t, large));
#pragma pack(pop)

TEST(a_description_that_cannot_hold_is_refused)
{
    struct vg3_ofunc *world = new_world();
    struct vg3_ofunc_objfunc type = old_type;
    type.state_size += 4;
    EXPECT_FAILS(VG3_ofunc_add_objfunc(world, &type), EINVAL, "size");
    EXPECT_FAILS(VGAG3_COMPONENT(world, "cube", struct cube), EINVAL, "dimensions");
    EXPECT_FAILS(VGAG3_COMPONENT(world, "packed", struct packed), EINVAL, "pack");
    EXPECT_FAILS(VG3_component_as(world, "nothing", NULL), EINVAL, "type");
    EXPECT_EQ(VGAG3_COMPONENT(world, "count", int32_t), 0);
    EXPECT_EQ(VG3_component(world, "count", 4), 0);
    EXPECT_FAILS(VGAG3_COMPONENT(world, "count", uint32_t), EEXIST, "count");
    end_world(world, NULL);
}
