/* A pair of two names is stored in its `struct pair`. Any other is a rule, and each two types that
 * have no named pair get the answer of the best rule that matches them. */
#include "core/objects/pair_rules.h"

#include <inttypes.h>
#include <stdio.h>

#include "core/objects/responses.h"

struct rule {
    struct selector sides[2];
    struct answer answer;
    const struct vg3_plugin *owner;
};

/* The rules that a change adds lie after the registry's own, up to `rule_count`. */
struct resolver {
    const struct registration *change;
    struct registry *registry;
    size_t rule_count;
};

static int names_in(const struct rule *rule)
{
    return (rule->sides[0].type != NULL) + (rule->sides[1].type != NULL);
}

static bool is_dropped(const struct resolver *resolver, size_t at)
{
    return at < resolver->registry->rules.count &&
           is_replaced(resolver->change, resolver->registry->rules.items[at].owner);
}

enum { SIDE_TEXT_SIZE = VGAG3_OID_SIZE + 2 };

struct rule_text {
    char text[2 * SIDE_TEXT_SIZE + 8];
};

static struct rule_text text_of(const struct rule *rule)
{
    char sides[2][SIDE_TEXT_SIZE];
    for (int at = 0; at < 2; at++) {
        const struct selector *side = &rule->sides[at];
        side->type
            ? snprintf(sides[at], sizeof sides[at], "\"%s\"", side->type->functions.oid)
            : snprintf(sides[at], sizeof sides[at], "categories 0x%" PRIx32, side->categories.bits);
    }
    struct rule_text result;
    snprintf(result.text, sizeof result.text, "%s and %s", sides[0], sides[1]);
    return result;
}

/* Reads one of a change's pairs, or sets an error. Once it has succeeded, it cannot fail. */
static bool read_rule(const struct registration *change, size_t at, struct rule *rule)
{
    const struct vg3_ofunc_objobjfunc *pair = &change->table->pairs[at];
    const char *names[] = {pair->oid1, pair->oid2};
    const uint32_t bits[] = {pair->categories1, pair->categories2};
    *rule = (struct rule){.answer = {pair->f_collision, pair->response, pair->ordered != 0},
                          .owner = change->owner};
    for (int side = 0; side < 2; side++) {
        if (!vg3_make_selector(
                &rule->sides[side], change->world, side ? "the pair's oid2" : "the pair's oid1",
                bits[side] && !*names[side] ? NULL : names[side], bits[side], change->owner)) {
            return false;
        }
    }
    if (!is_response(pair->response)) {
        vg3_set_error(EINVAL, "the response of %s is unknown; use one of enum vg3_response",
                      text_of(rule).text);
        return false;
    }
    return true;
}

static bool is_same_side(const struct selector *a, const struct selector *b)
{
    return a->type == b->type && a->categories.bits == b->categories.bits &&
           a->categories.family == b->categories.family;
}

static bool has_same_sides(const struct rule *a, const struct rule *b)
{
    return (is_same_side(&a->sides[0], &b->sides[0]) && is_same_side(&a->sides[1], &b->sides[1])) ||
           (is_same_side(&a->sides[0], &b->sides[1]) && is_same_side(&a->sides[1], &b->sides[0]));
}

/* Whether one of the change's first `count` pairs names these two types. */
static bool table_names(const struct registration *change, size_t count, const struct type *one,
                        const struct type *other)
{
    const char *a = one->functions.oid;
    const char *b = other->functions.oid;
    for (size_t at = 0; at < count; at++) {
        const struct vg3_ofunc_objobjfunc *pair = &change->table->pairs[at];
        if ((strcmp(pair->oid1, a) == 0 && strcmp(pair->oid2, b) == 0) ||
            (strcmp(pair->oid1, b) == 0 && strcmp(pair->oid2, a) == 0)) {
            return true;
        }
    }
    return false;
}

static bool stays_named(const struct registration *change, const struct pair *pair)
{
    return pair && pair->is_named && !is_replaced(change, pair->owner);
}

/* Checks that one of the change's pairs is new, and makes room for it. */
static bool stage_pair(struct resolver *resolver, size_t position)
{
    const struct registration *change = resolver->change;
    struct rule rule;
    if (!read_rule(change, position, &rule)) {
        return false;
    }
    struct type *one = rule.sides[0].type;
    struct type *other = rule.sides[1].type;
    bool is_twice = one && other && table_names(change, position, one, other);
    bool is_taken = one && other && stays_named(change, known_pair(one, other));
    for (size_t at = 0; !(one && other) && at < resolver->rule_count; at++) {
        if (!is_dropped(resolver, at) &&
            has_same_sides(&rule, &resolver->registry->rules.items[at])) {
            *(at < resolver->registry->rules.count ? &is_taken : &is_twice) = true;
        }
    }
    if (is_taken || is_twice) {
        vg3_set_error(EEXIST, "the pair of %s is %s; one registration serves both directions",
                      text_of(&rule).text,
                      is_taken ? "registered already" : "in the plug-in twice");
        return false;
    }
    if (one && other) {
        return vg3_make_pair(one, other) != NULL;
    }
    if (!ARRAY_RESERVE(resolver->registry->rules, resolver->rule_count + 1)) {
        return false;
    }
    resolver->registry->rules.items[resolver->rule_count++] = rule;
    return true;
}

/* The best rule for two types, and one that is as good but answers differently. */
struct choice {
    const struct rule *best, *rival;
    enum match match;
};

static bool answers_alike(struct choice choice, const struct rule *rule, enum match match)
{
    const struct answer a = choice.best->answer;
    const struct answer b = rule->answer;
    return a.f_collision == b.f_collision && a.response == b.response && a.ordered == b.ordered &&
           (match == choice.match || (!a.f_collision && !depends_on_order(a.response)));
}

static struct choice choose(const struct resolver *resolver, const struct type *mover,
                            const struct type *other)
{
    struct choice choice = {0};
    for (size_t at = 0; at < resolver->rule_count; at++) {
        const struct rule *rule = &resolver->registry->rules.items[at];
        const enum match match = vg3_match(rule->sides, mover, other);
        if (match == NO_MATCH || is_dropped(resolver, at)) {
            continue;
        }
        if (!choice.best || names_in(rule) > names_in(choice.best)) {
            choice = (struct choice){rule, NULL, match};
        } else if (names_in(rule) == names_in(choice.best) && !answers_alike(choice, rule, match)) {
            choice.rival = rule;
        }
    }
    return choice;
}

static bool check_choice(struct type *mover, struct type *other, void *context)
{
    const struct resolver *resolver = context;
    const struct registration *change = resolver->change;
    const struct choice choice = choose(resolver, mover, other);
    if (choice.rival && !stays_named(change, known_pair(mover, other)) &&
        !table_names(change, change->table->pair_count, mover, other)) {
        vg3_set_error(EEXIST,
                      "\"%s\" and \"%s\" match both the pair of %s and that of %s; register a pair "
                      "of their two names first, or change their categories",
                      mover->functions.oid, other->functions.oid, text_of(choice.best).text,
                      text_of(choice.rival).text);
        return false;
    }
    return !choice.best || vg3_make_pair(mover, other);
}

static void set_answer(struct type *mover, struct type *other, struct answer answer,
                       enum match match)
{
    struct pair *pair = known_pair(mover, other);
    pair->first = match == MOVER_SECOND ? other : mover;
    pair->second = match == MOVER_SECOND ? mover : other;
    pair->functions = answer;
    pair->can_answer = answer.f_collision || is_answer_to_move(answer.response);
    if (!answer.f_collision && answer.response == VGAG3_CUSTOM) {
        pair->functions.response = VGAG3_PASS;
    }
}

static bool apply_choice(struct type *mover, struct type *other, void *context)
{
    const struct resolver *resolver = context;
    struct pair *pair = known_pair(mover, other);
    if (!pair || stays_named(resolver->change, pair)) {
        return true;
    }
    if (pair->is_named) {
        pair->is_named = false;
        mover->mentions--;
    }
    const struct choice choice = choose(resolver, mover, other);
    set_answer(mover, other, choice.best ? choice.best->answer : (struct answer){0}, choice.match);
    return true;
}

/* Visits each two types whose best rule the change may have altered. */
static bool visit_affected(struct resolver *resolver, pair_visitor *visit)
{
    const struct registry *registry = resolver->registry;
    for (size_t at = 0; at < resolver->rule_count; at++) {
        const bool is_kept = at < registry->rules.count && !is_dropped(resolver, at);
        if (!vg3_visit_matches(registry, registry->rules.items[at].sides,
                               is_kept ? CHANGED_TYPES : ALL_TYPES, visit, resolver)) {
            return false;
        }
    }
    for (size_t at = 0; resolver->change->replaced && at < registry->types.count; at++) {
        struct type *mover = registry->types.items[at];
        for (size_t other = 0; other < mover->pairs.count; other++) {
            const struct pair *pair = mover->pairs.items[other];
            if (pair && pair->is_named && !stays_named(resolver->change, pair) &&
                !visit(mover, registry->types.items[other], resolver)) {
                return false;
            }
        }
    }
    return true;
}

static struct resolver resolver_of(const struct registration *change)
{
    return (struct resolver){change, change->world->registry, change->world->registry->rules.count};
}

bool vg3_check_pairs(const struct registration *change)
{
    struct resolver resolver = resolver_of(change);
    for (size_t at = 0; at < change->table->pair_count; at++) {
        if (!stage_pair(&resolver, at)) {
            return false;
        }
    }
    return visit_affected(&resolver, check_choice);
}

static void define_named(const struct rule *rule)
{
    for (int side = 0; side < 2; side++) {
        struct type *mover = rule->sides[side].type;
        struct type *other = rule->sides[!side].type;
        struct pair *pair = known_pair(mover, other);
        set_answer(mover, other, rule->answer, side ? MOVER_SECOND : MOVER_FIRST);
        mover->mentions += !pair->is_named;
        pair->is_named = true;
        pair->owner = rule->owner;
    }
}

void vg3_define_pairs(const struct registration *change)
{
    struct resolver resolver = resolver_of(change);
    struct registry *registry = resolver.registry;
    for (size_t at = 0; at < change->table->pair_count; at++) {
        resolver.rule_count +=
            change->table->pairs[at].categories1 || change->table->pairs[at].categories2;
    }
    visit_affected(&resolver, apply_choice);
    size_t kept = 0;
    for (size_t at = 0; at < resolver.rule_count; at++) {
        const struct rule rule = registry->rules.items[at];
        const bool goes = is_dropped(&resolver, at);
        vg3_count_mentions(rule.sides, (at >= registry->rules.count) - goes);
        registry->rules.items[kept] = rule;
        kept += !goes;
    }
    registry->rules.count = kept;
    for (size_t at = 0; at < change->table->pair_count; at++) {
        struct rule rule;
        if (read_rule(change, at, &rule) && rule.sides[0].type && rule.sides[1].type) {
            define_named(&rule);
        }
    }
}
