#include "core/objects/variables.h"

#include "core/base/mix.h"

struct variable *vg3_variable(struct vg3_ofunc *world, const char *name)
{
    if (!check_world(world)) {
        return NULL;
    }
    struct variable *variable = name ? name_map_find(&world->variables->by_name, name) : NULL;
    if (variable || !vg3_check_name("name", name)) {
        return variable;
    }
    return vg3_name_add(&world->variables->by_name, name, sizeof *variable);
}

int64_t VG3_var(const struct vg3_ofunc *ofstruct, const char *name)
{
    const struct variable *variable =
        check_world(ofstruct) && name ? name_map_find(&ofstruct->variables->by_name, name) : NULL;
    return variable ? variable->value : 0;
}

enum { SPARE_VARIABLES = 16 };

static bool is_zero(const struct name_entry *entry)
{
    return ((const struct variable *)entry->value)->value == 0;
}

void vg3_drop_zero_variables(struct variables *variables)
{
    struct name_map *map = &variables->by_name;
    size_t zeros = 0;
    for (size_t at = 0; at < map->entries.count; at++) {
        zeros += is_zero(&map->entries.items[at]);
    }
    variables->zeroings = 0;
    if (zeros <= SPARE_VARIABLES + map->entries.count / 4) {
        return;
    }
    for (size_t at = map->entries.count; at-- > 0;) {
        if (is_zero(&map->entries.items[at])) {
            vg3_name_remove(map, map->entries.items[at].name);
        }
    }
    name_map_shrink(map);
}

static int store(const struct vg3_ofunc *world, struct variable *variable, int64_t value)
{
    struct variables *variables = world->variables;
    variable->value = value;
    /* A restore holds pointers to variables. */
    if (value == 0 && !world->is_locked &&
        ++variables->zeroings > SPARE_VARIABLES + variables->by_name.entries.count / 2) {
        vg3_drop_zero_variables(variables);
    }
    return 0;
}

int VG3_var_set(struct vg3_ofunc *ofstruct, const char *name, int64_t value)
{
    struct variable *variable = vg3_variable(ofstruct, name);
    return variable ? store(ofstruct, variable, value) : -1;
}

int VG3_var_add(struct vg3_ofunc *ofstruct, const char *name, int64_t amount)
{
    struct variable *variable = vg3_variable(ofstruct, name);
    if (!variable) {
        return -1;
    }
    int64_t sum = 0;
    if (__builtin_add_overflow(variable->value, amount, &sum)) {
        return FAIL(EOVERFLOW, "the variable \"%s\" would overflow; keep it within 64 bits", name);
    }
    return store(ofstruct, variable, sum);
}

int VG3_var_clear(struct vg3_ofunc *ofstruct, const char *prefix)
{
    if (!check_world(ofstruct) || !vg3_check_name("prefix", prefix)) {
        return -1;
    }
    const struct name_map *map = &ofstruct->variables->by_name;
    const size_t length = strlen(prefix);
    for (size_t at = 0; at < map->entries.count; at++) {
        if (strncmp(map->entries.items[at].name, prefix, length) == 0) {
            ((struct variable *)map->entries.items[at].value)->value = 0;
        }
    }
    if (!ofstruct->is_locked) {
        vg3_drop_zero_variables(ofstruct->variables);
    }
    return 0;
}

void VG3_seed(struct vg3_ofunc *ofstruct, uint64_t seed)
{
    if (check_world(ofstruct)) {
        ofstruct->variables->random_state = seed;
    }
}

/* SplitMix64. Recordings depend on the sequence, so it must never change. */
int VG3_random(struct vg3_ofunc *ofstruct, int low, int high)
{
    if (!check_world(ofstruct)) {
        return -1;
    }
    if (low > high) {
        return FAIL(EINVAL, "low is %d and high is %d; pass the smaller one first", low, high);
    }
    const uint64_t bits = mix(ofstruct->variables->random_state += UINT64_C(0x9e3779b97f4a7c15));
    return (int)(low + (int64_t)(bits % (uint64_t)((int64_t)high - low + 1)));
}
