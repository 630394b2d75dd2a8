#include "core/objects/pairs.h"

static bool make_room_for_partner(struct type *type, const struct type *partner)
{
    if (!ARRAY_RESERVE(type->pairs, partner->number + 1U)) {
        return false;
    }
    while (type->pairs.count <= partner->number) {
        ARRAY_PUSH(type->pairs, NULL);
    }
    return true;
}

struct pair *vg3_make_pair(struct type *mover, struct type *other)
{
    struct pair *pair = known_pair(mover, other);
    if (pair) {
        return pair;
    }
    if (!make_room_for_partner(mover, other) || !make_room_for_partner(other, mover) ||
        !(pair = malloc(2 * sizeof *pair))) {
        return FAIL_NULL(NO_MEMORY);
    }
    pair[0] = pair[1] =
        (struct pair){.functions.response = VGAG3_PASS, .first = mover, .second = other};
    /* The type with the lower number holds the start of the allocation. */
    other->pairs.items[mover->number] = &pair[mover->number <= other->number];
    mover->pairs.items[other->number] = &pair[mover->number > other->number];
    return known_pair(mover, other);
}

struct pair *vg3_mention_pair(struct vg3_ofunc *world, const char *mover, const char *other)
{
    struct type *one = vg3_mention_type(world, mover);
    struct type *two = one ? vg3_mention_type(world, other) : NULL;
    return two ? vg3_make_pair(one, two) : NULL;
}

void vg3_pairs_free(struct registry *registry)
{
    for (size_t at = registry->types.count; at-- > 0;) {
        struct type *type = registry->types.items[at];
        for (size_t other = 0; other < type->pairs.count; other++) {
            struct pair *pair = type->pairs.items[other];
            if (pair) {
                free(pair->listeners.keys.items);
                free(other >= at ? pair : NULL);
            }
        }
        free(type->pairs.items);
    }
    free(registry->rules.items);
}

bool vg3_make_selector(struct selector *selector, struct vg3_ofunc *world, const char *what,
                       const char *name, uint32_t bits, const struct vg3_plugin *owner)
{
    *selector = (struct selector){0};
    if (bits && name) {
        vg3_set_error(EINVAL, "%s is set, and so are that side's categories; set one of the two",
                      what);
        return false;
    }
    if (bits) {
        return vg3_make_categories(&selector->categories, world, bits, owner);
    }
    return vg3_check_name(what, name) && (selector->type = vg3_mention_type(world, name));
}

void vg3_count_mentions(const struct selector sides[2], int change)
{
    for (int at = 0; at < 2; at++) {
        if (sides[at].type) {
            sides[at].type->mentions += change;
        }
    }
}

static bool have_common(struct categories a, struct categories b)
{
    return (a.bits & b.bits) && a.family == b.family;
}

static bool selects(const struct selector *side, const struct type *type)
{
    return side->type == type || have_common(side->categories, type->next_categories);
}

static bool selects_before_or_after(const struct selector *side, const struct type *type)
{
    return selects(side, type) || have_common(side->categories, type->categories);
}

enum match vg3_match(const struct selector sides[2], const struct type *mover,
                     const struct type *other)
{
    return selects(&sides[0], mover) && selects(&sides[1], other)   ? MOVER_FIRST
           : selects(&sides[1], mover) && selects(&sides[0], other) ? MOVER_SECOND
                                                                    : NO_MATCH;
}

struct candidates {
    struct type *const *types;
    size_t count;
};

static struct candidates candidates_for(const struct registry *registry,
                                        const struct selector *side)
{
    return side->type ? (struct candidates){&side->type, 1}
                      : (struct candidates){registry->types.items, registry->types.count};
}

static bool visit_side(const struct registry *registry, struct candidates ones,
                       const struct selector *one, const struct selector *other,
                       pair_visitor *visit, void *context)
{
    const struct candidates others = candidates_for(registry, other);
    for (size_t i = 0; i < ones.count; i++) {
        struct type *a = ones.types[i];
        const size_t count = selects_before_or_after(one, a) ? others.count : 0;
        for (size_t j = 0; j < count; j++) {
            struct type *b = others.types[j];
            if (selects_before_or_after(other, b) &&
                (!visit(a, b, context) || !visit(b, a, context))) {
                return false;
            }
        }
    }
    return true;
}

bool vg3_visit_matches(const struct registry *registry, const struct selector sides[2],
                       enum scope scope, pair_visitor *visit, void *context)
{
    if (scope == ALL_TYPES) {
        return visit_side(registry, candidates_for(registry, &sides[0]), &sides[0], &sides[1],
                          visit, context);
    }
    const struct candidates changed = {registry->changed.items, registry->changed.count};
    for (int at = 0; at < 2; at++) {
        if (!sides[at].type &&
            !visit_side(registry, changed, &sides[at], &sides[!at], visit, context)) {
            return false;
        }
    }
    return true;
}
