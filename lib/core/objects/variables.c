#include "core/objects/variables.h"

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

int VG3_var_set(struct vg3_ofunc *ofstruct, const char *name, int64_t value)
{
    struct variable *variable = vg3_variable(ofstruct, name);
    if (!variable) {
        return -1;
    }
    variable->value = value;
    return 0;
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
    variable->value = sum;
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
    uint64_t bits = ofstruct->variables->random_state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    bits ^= bits >> 31;
    return (int)(low + (int64_t)(bits % (uint64_t)((int64_t)high - low + 1)));
}
