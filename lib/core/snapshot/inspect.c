/* Showing the values of a world, and comparing them with another's. */
#include <stdio.h>

#include "common/hash_table.h"
#include "core/snapshot/values.h"

struct inspection {
    void (*visit)(const struct vg3_value *value, void *context);
    void *context;
};

static void pass_on(const struct keyed_value *keyed, void *context)
{
    const struct inspection *inspection = context;
    inspection->visit(&keyed->value, inspection->context);
}

int VG3_inspect(struct vg3_ofunc *ofstruct, unsigned int instanceid,
                void (*visit)(const struct vg3_value *value, void *context), void *context)
{
    struct inspection inspection = {visit, context};
    struct value_sums sums;
    return visit
               ? vg3_visit_values(ofstruct, "VG3_inspect", instanceid, pass_on, &inspection, &sums)
               : FAIL(IS_NULL("visit"));
}

enum { LABEL_SIZE = 512 };

/* A value of either world. One that a world lacks is 0 there. */
struct balance {
    uint64_t key;
    uint64_t difference; /* of its terms */
    uint32_t id;
};

struct comparison {
    ARRAY(struct balance) balances;
    struct hash_table by_key;
    uint64_t key; /* that is being looked for */
    uint64_t sign;
    bool has_failed;
    char label[LABEL_SIZE], expected[LABEL_SIZE];
};

static uint64_t key_of(const struct keyed_value *keyed)
{
    return subkey(keyed->subject, keyed->field);
}

static bool has_key(uint32_t position, const void *context)
{
    const struct comparison *comparison = context;
    return comparison->balances.items[position].key == comparison->key;
}

static void add_to_balance(const struct keyed_value *keyed, void *context)
{
    struct comparison *comparison = context;
    const size_t count = comparison->balances.count;
    comparison->key = key_of(keyed);
    const uint32_t hash = hash_number(comparison->key);
    const uint32_t position = hash_table_find(&comparison->by_key, hash, has_key, comparison);
    if (position != NOT_FOUND) {
        comparison->balances.items[position].difference += comparison->sign * keyed->term;
    } else if (ARRAY_ROOM(comparison->balances) &&
               hash_table_reserve(&comparison->by_key, count + 1)) {
        hash_table_add(&comparison->by_key, hash, count);
        ARRAY_PUSH(
            comparison->balances,
            (struct balance){comparison->key, comparison->sign * keyed->term, keyed->value.id});
    } else {
        comparison->has_failed = true;
    }
}

/* The first difference of the oldest instance that has one, else the first of all, or NULL. */
static const struct balance *first_difference(const struct comparison *comparison)
{
    const struct balance *first = NULL;
    for (size_t at = 0; at < comparison->balances.count; at++) {
        const struct balance *balance = &comparison->balances.items[at];
        if (balance->difference && (!first || balance->id - 1 < first->id - 1)) {
            first = balance;
        }
    }
    return first;
}

static void note_own(const struct keyed_value *keyed, void *context)
{
    struct comparison *comparison = context;
    if (key_of(keyed) == comparison->key) {
        vg3_label_value(&keyed->value, comparison->label, LABEL_SIZE);
    }
}

static void note_expected(const struct keyed_value *keyed, void *context)
{
    struct comparison *comparison = context;
    if (key_of(keyed) == comparison->key) {
        struct vg3_value missing = keyed->value;
        missing.text = "not there";
        (void)snprintf(comparison->expected, LABEL_SIZE, "%s", keyed->value.text);
        if (!*comparison->label) {
            vg3_label_value(&missing, comparison->label, LABEL_SIZE);
        }
    }
}

static bool visit(struct vg3_ofunc *world, value_visitor *visitor, struct comparison *comparison)
{
    struct value_sums sums;
    return vg3_visit_values(world, "VG3_compare", 0, visitor, comparison, &sums) == 0 &&
           !comparison->has_failed;
}

static int compare(struct vg3_ofunc *world, struct vg3_ofunc *expected,
                   struct comparison *comparison)
{
    comparison->sign = 1;
    if (!visit(world, add_to_balance, comparison)) {
        return -1;
    }
    comparison->sign = UINT64_MAX;
    if (!visit(expected, add_to_balance, comparison)) {
        return -1;
    }
    const struct balance *first = first_difference(comparison);
    if (!first) {
        return 0;
    }
    comparison->key = first->key;
    return visit(world, note_own, comparison) && visit(expected, note_expected, comparison) ? 1
                                                                                            : -1;
}

int VG3_compare(struct vg3_ofunc *ofstruct, struct vg3_ofunc *expected, char *text, size_t size)
{
    if (size > 0 && !text) {
        return FAIL(IS_NULL("text"));
    }
    struct comparison comparison = {.expected = "not there"};
    const int result = compare(ofstruct, expected, &comparison);
    if (result > 0) {
        (void)snprintf(text, size, "%s, but was %s", comparison.label, comparison.expected);
    }
    free(comparison.balances.items);
    free(comparison.by_key.slots);
    return result;
}
