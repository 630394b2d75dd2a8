/* Pairs and subscriptions by category, against a model that looks through all that is registered.
 */
#include "support/fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FOE = 1, WALL = 2, FLYING = 4 };
enum { NAMES = 6, SLOTS = 4, MOST = 3 };

static const char *const names[NAMES] = {"a", "b", "c", "d", "e", "f"};

static int log_collision(const char *mark, const struct vg3_ofunc_object *one,
                         const struct vg3_ofunc_object *other)
{
    log_word("%s:%s%s", mark, one->oid, other->oid);
    return VGAG3_COLL_RETURN_NOOP;
}

static int meet_x(void *vgame, struct vg3_ofunc_object *one, struct vg3_ofunc_object *other,
                  struct vg3_coll_ret *contact)
{
    (void)vgame, (void)contact;
    return log_collision("x", one, other);
}

static int meet_y(void *vgame, struct vg3_ofunc_object *one, struct vg3_ofunc_object *other,
                  struct vg3_coll_ret *contact)
{
    (void)vgame, (void)contact;
    return log_collision("y", one, other);
}

static void hear(void *vgame, const struct vg3_event *event, void *context)
{
    (void)vgame;
    log_word("%d/%d:%s%s", *(const int *)context, event->kind, event->objp1->oid,
             event->objp2->oid);
}

/* A plug-in, or with no `table.abi` what was registered by single calls. */
struct part {
    struct vg3_plugin table;
    struct vg3_ofunc_objfunc types[MOST];
    struct vg3_ofunc_objobjfunc pairs[MOST];
    struct vg3_subscription subscriptions[MOST];
    int marks[MOST];
    int ages[MOST]; /* of the subscriptions */
};

struct model {
    struct part *parts[SLOTS];
};

static void roll_side(struct dice *dice, const char **name, uint32_t *categories)
{
    *name = one_in(dice, 3) ? names[roll(dice, 0, NAMES - 1)] : NULL;
    *categories = *name ? 0 : (uint32_t)roll(dice, 1, 6);
}

static void roll_pair(struct dice *dice, struct vg3_ofunc_objobjfunc *pair)
{
    const char *first = NULL, *second = NULL;
    roll_side(dice, &first, &pair->categories1);
    roll_side(dice, &second, &pair->categories2);
    set_name(pair->oid1, first ? first : "");
    set_name(pair->oid2, second ? second : "");
    pair->f_collision = one_in(dice, 3) ? meet_x : meet_y;
    pair->ordered = 1;
}

static struct part *roll_part(struct dice *dice, bool is_single)
{
    struct part *part = allocate(1, sizeof *part);
    for (int i = 0; i < MOST; i++) {
        set_name(part->types[i].oid, names[roll(dice, 0, NAMES - 1)]);
        part->types[i].categories = (uint32_t)roll(dice, 0, 7);
        roll_pair(dice, &part->pairs[i]);
        struct vg3_subscription *subscription = &part->subscriptions[i];
        part->marks[i] = roll(dice, 0, 999);
        *subscription = (struct vg3_subscription){
            .kind = roll(dice, 0, 3), .f_event = hear, .context = &part->marks[i]};
        roll_side(dice, &subscription->oid1, &subscription->categories1);
        roll_side(dice, &subscription->oid2, &subscription->categories2);
    }
    size_t counts[3];
    const int single = roll(dice, 0, 2);
    for (int i = 0; i < 3; i++) {
        counts[i] = is_single ? i == single : (size_t)roll(dice, 0, MOST);
    }
    part->table = (struct vg3_plugin){is_single ? 0 : VGAG3_ABI,
                                      "part",
                                      part->types,
                                      counts[0],
                                      part->pairs,
                                      counts[1],
                                      part->subscriptions,
                                      counts[2],
                                      .family = !is_single && one_in(dice, 5) ? "other" : NULL};
    return part;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): it declares its arguments */
#define FOR_EACH_IN_MODEL(model, it, at, count)                                                    \
    for (struct part *const *slot_##at = (model)->parts, *it = NULL;                               \
         slot_##at < (model)->parts + SLOTS; slot_##at++)                                          \
        for (size_t at = 0; (it = *slot_##at) && at < it->table.count; at++)
/* NOLINTEND(bugprone-macro-parentheses) */

static int count_types(const struct model *model, const char *name)
{
    int count = 0;
    FOR_EACH_IN_MODEL (model, part, at, type_count) {
        count += strcmp(part->types[at].oid, name) == 0;
    }
    return count;
}

static bool selects(const struct model *model, const struct part *owner, const char *side,
                    uint32_t categories, const char *name)
{
    bool has_bit = false;
    FOR_EACH_IN_MODEL (model, part, at, type_count) {
        has_bit |= strcmp(part->types[at].oid, name) == 0 &&
                   (part->types[at].categories & categories) &&
                   part->table.family == owner->table.family;
    }
    return categories ? has_bit : strcmp(side, name) == 0;
}

/* 1 if the mover is the first, 2 if it is the second, and 0 if they do not match. */
#define MATCH(model, part, it, mover, other)                                                       \
    (selects(model, part, (it)->oid1, (it)->categories1, mover) &&                                 \
             selects(model, part, (it)->oid2, (it)->categories2, other)                            \
         ? 1                                                                                       \
         : 2 * (selects(model, part, (it)->oid1, (it)->categories1, other) &&                      \
                selects(model, part, (it)->oid2, (it)->categories2, mover)))

/* Writes what the best pair logs. Returns false for a tie. */
static bool predict_collision(const struct model *model, const char *mover, const char *other,
                              char word[8])
{
    int best = -1;
    bool is_tie = false;
    word[0] = '\0';
    FOR_EACH_IN_MODEL (model, part, at, pair_count) {
        const struct vg3_ofunc_objobjfunc *pair = &part->pairs[at];
        const int match = MATCH(model, part, pair, mover, other);
        const int rank = !pair->categories1 + !pair->categories2;
        char own[8];
        snprintf(own, sizeof own, "%s:%s%s", pair->f_collision == meet_x ? "x" : "y",
                 match == 1 ? mover : other, match == 1 ? other : mover);
        if (match && rank >= best) {
            is_tie = rank == best && (is_tie || strcmp(word, own) != 0);
            best = rank;
            memcpy(word, own, sizeof own);
        }
    }
    return !is_tie;
}

static bool is_same_pair(const struct vg3_ofunc_objobjfunc *a, const struct vg3_ofunc_objobjfunc *b)
{
    return (strcmp(a->oid1, b->oid1) == 0 && strcmp(a->oid2, b->oid2) == 0 &&
            a->categories1 == b->categories1 && a->categories2 == b->categories2) ||
           (strcmp(a->oid1, b->oid2) == 0 && strcmp(a->oid2, b->oid1) == 0 &&
            a->categories1 == b->categories2 && a->categories2 == b->categories1);
}

static bool is_allowed(const struct model *model)
{
    bool is_fine = true;
    for (int i = 0; i < NAMES * NAMES; i++) {
        char word[8];
        is_fine &= count_types(model, names[i / NAMES]) <= 1 &&
                   predict_collision(model, names[i / NAMES], names[i % NAMES], word);
    }
    FOR_EACH_IN_MODEL (model, one, i, pair_count) {
        FOR_EACH_IN_MODEL (model, two, j, pair_count) {
            const struct vg3_ofunc_objobjfunc *a = &one->pairs[i], *b = &two->pairs[j];
            is_fine &=
                a == b || !is_same_pair(a, b) ||
                ((a->categories1 || a->categories2) && one->table.family != two->table.family);
        }
    }
    return is_fine;
}

static void predict_events(const struct model *model, const char *mover, const char *other,
                           int kind, int ages)
{
    for (int age = 0; age < ages; age++) {
        FOR_EACH_IN_MODEL (model, part, at, subscription_count) {
            const struct vg3_subscription *it = &part->subscriptions[at];
            const int match = part->ages[at] == age ? MATCH(model, part, it, mover, other) : 0;
            if (match && (!it->kind || it->kind == kind)) {
                log_word("%d/%d:%s%s", part->marks[at], kind, match == 1 ? mover : other,
                         match == 1 ? other : mover);
            }
        }
    }
}

static void compare_meeting(struct vg3_ofunc *world, const struct model *model, const char *mover,
                            const char *other, int ages)
{
    char word[8], expected[1000];
    predict_collision(model, mover, other, word);
    if (word[0]) {
        log_word("%s", word);
    }
    predict_events(model, mover, other, VGAG3_EVENT_ENTER, ages);
    predict_events(model, mover, other, VGAG3_EVENT_LEAVE, ages);
    snprintf(expected, sizeof expected, "%s", take_log());
    put(world, other, RECT(10, 0, 4, 4));
    VG3_move(NULL, put(world, mover, RECT(0, 0, 4, 4)), &(struct vg3_motion){.vx = 30000});
    run_steps(world, NULL, 1);
    EXPECT_LOG(expected);
    VG3_ofunc_objlist_call_free(world, NULL, NULL);
}

static void compare_unknown(struct vg3_ofunc *world, const struct model *model, const char *name)
{
    bool is_mentioned = false, is_reported = false;
    FOR_EACH_IN_MODEL (model, part, at, pair_count) {
        is_mentioned |= part->pairs[at].oid1[0] == name[0] || part->pairs[at].oid2[0] == name[0];
    }
    FOR_EACH_IN_MODEL (model, part, at, subscription_count) {
        is_mentioned |=
            part->subscriptions[at].oid1 == name || part->subscriptions[at].oid2 == name;
    }
    for (int i = 0; VG3_unknown_type(world, i); i++) {
        is_reported |= strcmp(VG3_unknown_type(world, i), name) == 0;
    }
    EXPECT_EQ(is_reported, is_mentioned && !count_types(model, name));
}

static int register_part(struct vg3_ofunc *world, const struct part *old, const struct part *part)
{
    return old               ? VG3_plugin_replace(world, NULL, &old->table, &part->table, NULL)
           : part->table.abi ? VG3_plugin_add(world, &part->table)
           : part->table.type_count ? VG3_ofunc_add_objfunc(world, part->types)
           : part->table.pair_count ? VG3_ofunc_add_objobjfunc(world, part->pairs)
                                    : VG3_subscribe(world, part->subscriptions);
}

static void register_at_random(struct dice *dice)
{
    struct vg3_ofunc *world = new_world();
    struct model model = {0};
    int ages = 0;
    for (int turn = 0; turn < 40; turn++) {
        const int slot = roll(dice, 0, SLOTS - 1);
        struct part *old = model.parts[slot];
        if (old && !old->table.abi) {
            continue;
        }
        struct part *part = model.parts[slot] = roll_part(dice, !old && one_in(dice, 4));
        for (size_t at = 0; at < part->table.subscription_count; at++) {
            part->ages[at] = old && at < old->table.subscription_count ? old->ages[at] : ages++;
        }
        if (is_allowed(&model)) {
            EXPECT(register_part(world, old, part) >= 0);
            free(old);
        } else {
            EXPECT_FAILS(register_part(world, old, part), EEXIST, "");
            model.parts[slot] = old;
            free(part);
        }
        for (int i = 0; i < NAMES; i++) {
            compare_unknown(world, &model, names[i]);
            for (int j = 0; j < NAMES && count_types(&model, names[i]); j++) {
                if (count_types(&model, names[j])) {
                    compare_meeting(world, &model, names[i], names[j], ages);
                }
            }
        }
    }
    end_world(world, NULL);
    for (int slot = 0; slot < SLOTS; slot++) {
        free(model.parts[slot]);
    }
}

TEST(random_registrations_meet_as_the_model_says)
{
    for_each_seed(60, register_at_random);
}

TEST(a_tie_is_refused_by_name_unless_both_answer_alike_or_names_settle_it)
{
    struct vg3_ofunc *world = new_world();
    ADD_PAIR(world, .categories1 = FOE, .categories2 = WALL, .response = VGAG3_SLIDE);
    ADD_PAIR(world, .categories1 = WALL, .categories2 = FOE | WALL, .response = VGAG3_SLIDE);
    ADD_PAIR(world, .categories1 = FLYING, .categories2 = WALL, .response = VGAG3_PASS);
    ADD_TYPE(world, "wall", .categories = WALL);
    ADD_TYPE(world, "rat", .categories = FOE);
    const struct vg3_ofunc_objfunc bat = {"bat", .categories = FOE | FLYING};
    EXPECT_FAILS(VG3_ofunc_add_objfunc(world, &bat), EEXIST, "\"bat\" and \"wall\" match both");
    EXPECT_NULL(VG3_ofunc_get_objfunc(world, "bat"), EINVAL, "not registered");
    ADD_PAIR(world, "bat", .categories2 = WALL, .response = VGAG3_PASS);
    EXPECT_OK(VG3_ofunc_add_objfunc(world, &bat));
    put(world, "wall", RECT(10, 0, 4, 4));
    EXPECT_EQ(VG3_fits(put(world, "bat", RECT(0, 0, 4, 4)), RECT(9, 0, 4, 4)), 1);
    EXPECT_EQ(VG3_fits(put(world, "rat", RECT(0, 0, 4, 4)), RECT(9, 0, 4, 4)), 0);
    end_world(world, NULL);
}

TEST(a_side_needs_a_name_or_categories_and_not_both)
{
    struct vg3_ofunc *world = new_world();
    const struct vg3_ofunc_objobjfunc both = {"bat", "wall", .categories2 = WALL};
    const struct vg3_ofunc_objobjfunc neither = {.categories1 = FOE};
    const struct vg3_subscription half = {.categories2 = FOE, .f_event = hear};
    const struct vg3_plugin nameless = {VGAG3_ABI, "p", .pairs = &neither, 1, .family = ""};
    EXPECT_FAILS(VG3_ofunc_add_objobjfunc(world, &both), EINVAL, "oid2 is set, and so");
    EXPECT_FAILS(VG3_ofunc_add_objobjfunc(world, &neither), EINVAL, "oid2");
    EXPECT_FAILS(VG3_subscribe(world, &half), EINVAL, "oid1");
    EXPECT_FAILS(VG3_plugin_add(world, &nameless), EINVAL, "family");
    end_world(world, NULL);
}
