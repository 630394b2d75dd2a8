/* A struct is changed at random between a save and a load, or a reload. The model is a table of
 * values by name, row and column. The descriptions are made as VGAG3_STRUCT would make them. */
#include <stdio.h>
#include <string.h>

#include "support/fixture.h"

enum { NAMES = 10, MAX_LENGTH = 3, INSTANCES = 3, NESTED = NAMES / 2 };

/* The names from NESTED on lie in the member `inner`. */
struct member {
    bool is_there, is_signed;
    size_t item_size, offset;
    int dimensions, rows, columns;
    char declarator[24];
};

struct build {
    struct member members[NAMES];
    struct vg3_field outer[NESTED + 2], inner[NAMES - NESTED + 1];
    struct vg3_field whole;
    struct vg3_ofunc_objfunc type;
    struct vg3_plugin plugin;
};

static struct build builds[2];

static const struct vg3_field *old_outer(void)
{
    return builds[0].outer;
}

static const struct vg3_field *old_inner(void)
{
    return builds[0].inner;
}

static const struct vg3_field *new_outer(void)
{
    return builds[1].outer;
}

static const struct vg3_field *new_inner(void)
{
    return builds[1].inner;
}

static size_t round_up(size_t size, size_t alignment)
{
    return (size + alignment - 1) / alignment * alignment;
}

static void roll_member(struct dice *dice, struct member *member, int name)
{
    member->is_there = name % NESTED == 0 || !one_in(dice, 4);
    member->is_signed = one_in(dice, 2);
    member->item_size = (size_t)1 << roll(dice, 0, 3);
    member->dimensions = one_in(dice, 2) ? 0 : roll(dice, 1, 2);
    member->rows = member->dimensions == 2 ? roll(dice, 1, MAX_LENGTH) : 1;
    member->columns = member->dimensions > 0 ? roll(dice, 1, MAX_LENGTH) : 1;
    static const char *const brackets[] = {"", "[N]", "[ROWS][sizeof list[0]]"};
    (void)snprintf(member->declarator, sizeof member->declarator, "%c%s", 'a' + name % NESTED,
                   brackets[member->dimensions]);
}

/* Lays out NESTED members in a random order from `*end`, and returns the next field. */
static struct vg3_field *lay_out(struct dice *dice, struct member *members, struct vg3_field *field,
                                 size_t *end, size_t *alignment)
{
    const int first = roll(dice, 0, NESTED - 1), stride = roll(dice, 1, NESTED - 1);
    for (int turn = 0; turn < NESTED; turn++) {
        struct member *member = &members[(first + turn * stride) % NESTED];
        if (member->is_there) {
            const size_t row = member->item_size * (size_t)member->columns;
            const size_t size = row * (size_t)member->rows;
            member->offset = round_up(*end, member->item_size);
            *end = member->offset + size;
            *alignment = *alignment > member->item_size ? *alignment : member->item_size;
            const size_t past[] = {0, size, size + row};
            *field++ =
                (struct vg3_field){member->declarator,
                                   member->offset + past[member->dimensions],
                                   size,
                                   member->item_size,
                                   member->is_signed ? VGAG3_FIELD_SIGNED : VGAG3_FIELD_UNSIGNED,
                                   NULL};
        }
    }
    return field;
}

static void make_build(struct dice *dice, int number)
{
    struct build *build = memset(&builds[number], 0, sizeof *build);
    for (int name = 0; name < NAMES; name++) {
        if (number == 0 || one_in(dice, 2)) {
            roll_member(dice, &build->members[name], name);
        } else {
            build->members[name] = builds[0].members[name];
        }
    }
    size_t inner_size = 0, size = 0, alignment = 1;
    lay_out(dice, build->members + NESTED, build->inner, &inner_size, &alignment);
    const size_t inner_alignment = alignment;
    inner_size = round_up(inner_size, inner_alignment);
    struct vg3_field *last = lay_out(dice, build->members, build->outer, &size, &alignment);
    const size_t offset = round_up(size, inner_alignment);
    *last = (struct vg3_field){"inner",
                               offset,
                               inner_size,
                               inner_size,
                               VGAG3_FIELD_STRUCT,
                               number ? new_inner : old_inner};
    for (int name = NESTED; name < NAMES; name++) {
        build->members[name].offset += offset;
    }
    size = round_up(offset + inner_size, alignment);
    build->whole =
        (struct vg3_field){"", 0, size, size, VGAG3_FIELD_STRUCT, number ? new_outer : old_outer};
    build->type =
        (struct vg3_ofunc_objfunc){"t", .state_size = size, .fields = build->whole.members};
    build->plugin = (struct vg3_plugin){VGAG3_ABI, "p", &build->type, .type_count = 1};
}

static bool has(const struct member *member, int row, int column)
{
    return member->is_there && row < member->rows && column < member->columns;
}

static bool fits(const struct member *member, int64_t value)
{
    const int bits = 8 * (int)member->item_size - member->is_signed;
    return (member->is_signed || value >= 0) &&
           (bits >= 63 || (value < 0 ? ~value : value) >> bits == 0);
}

/* The tests' platforms are all little-endian. */
static unsigned char *place_of(void *data, const struct member *member, int row, int column)
{
    return (unsigned char *)data + member->offset +
           member->item_size * (size_t)(row * member->columns + column);
}

static int64_t values[INSTANCES][NAMES][MAX_LENGTH][MAX_LENGTH];

/* Returns whether all values fit the new build. */
static bool fill(struct dice *dice, int instance, void *state, void *component, bool may_overflow)
{
    bool all_fit = true;
    memset(state, 0xee, builds[0].whole.size);
    for (int at = 0; at < NAMES * MAX_LENGTH * MAX_LENGTH; at++) {
        const int name = at % NAMES, row = at / NAMES / MAX_LENGTH,
                  column = at / NAMES % MAX_LENGTH;
        const struct member *old = &builds[0].members[name], *new = &builds[1].members[name];
        int64_t value = 0;
        while (has(old, row, column)) {
            value = roll(dice, -255, 255);
            value *= INT64_C(1) << roll(dice, 0, 50);
            value = one_in(dice, 2) ? value : roll(dice, -130, 260);
            if (fits(old, value) && (fits(new, value) || (may_overflow && one_in(dice, 10)))) {
                memcpy(place_of(state, old, row, column), &value, old->item_size);
                break;
            }
        }
        values[instance][name][row][column] = value;
        all_fit &= !has(new, row, column) || fits(new, value);
    }
    memcpy(component, state, builds[0].whole.size);
    return all_fit;
}

static void expect_values(int instance, void *data)
{
    for (int at = 0; at < NAMES * MAX_LENGTH * MAX_LENGTH; at++) {
        const int name = at % NAMES, row = at / NAMES / MAX_LENGTH,
                  column = at / NAMES % MAX_LENGTH;
        const struct member *new = &builds[1].members[name];
        EXPECT(!has(new, row, column) ||
               memcmp(place_of(data, new, row, column), &values[instance][name][row][column],
                      new->item_size) == 0);
    }
}

static void expect_world(struct vg3_ofunc *world)
{
    const int component = VG3_component_as(world, "c", &builds[1].whole);
    for (int instance = 0; instance < INSTANCES; instance++) {
        struct vg3_ofunc_object *objp =
            VG3_ofunc_objlist_find_id(world, (unsigned int)instance + 1);
        EXPECT(objp && component >= 0);
        expect_values(instance, objp->ostruct);
        expect_values(instance, VG3_component_of(objp, component));
    }
}

static int refusals;

static void carries_fields_by_name(struct dice *dice)
{
    make_build(dice, 0);
    make_build(dice, 1);
    struct vg3_ofunc *world = new_world(), *later = new_world();
    EXPECT_OK(VG3_plugin_add(world, &builds[0].plugin));
    EXPECT_OK(VG3_plugin_add(later, &builds[1].plugin));
    EXPECT(one_in(dice, 2) || VG3_component_as(later, "c", &builds[1].whole) == 0);
    const bool may_overflow = one_in(dice, 3);
    bool all_fit = true;
    for (int instance = 0; instance < INSTANCES; instance++) {
        struct vg3_ofunc_object *objp = put(world, "t", RECT(instance, 0, 1, 1));
        void *component = VG3_attach(objp, VG3_component_as(world, "c", &builds[0].whole));
        EXPECT(component != NULL);
        all_fit &= fill(dice, instance, objp->ostruct, component, may_overflow);
    }
    struct vg3_snapshot snapshot = snapshot_of(world);
    if (all_fit) {
        EXPECT_OK(VG3_restore(later, NULL, snapshot.bytes, snapshot.size));
        expect_world(later);
        EXPECT_OK(VG3_plugin_replace(world, NULL, &builds[0].plugin, &builds[1].plugin, NULL));
        expect_world(world);
        EXPECT(VG3_hash(world) == VG3_hash(later));
    } else {
        const uint64_t hash = VG3_hash(world), later_hash = VG3_hash(later);
        EXPECT_FAILS(VG3_restore(later, NULL, snapshot.bytes, snapshot.size), ERANGE, "fit");
        EXPECT_FAILS(VG3_plugin_replace(world, NULL, &builds[0].plugin, &builds[1].plugin, NULL),
                     ERANGE, "fit");
        EXPECT(VG3_hash(world) == hash && VG3_hash(later) == later_hash);
        refusals++;
    }
    VG3_snapshot_free(&snapshot);
    end_world(world, NULL);
    end_world(later, NULL);
}

TEST(a_struct_that_changes_at_random_keeps_its_values)
{
    for_each_seed(500, carries_fields_by_name);
    EXPECT(refusals > 5);
}
