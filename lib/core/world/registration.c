#include "core/world/registration.h"

#include "core/crowd/crowd.h"
#include "core/events/subscriptions.h"
#include "core/objects/pair_rules.h"
#include "core/space/tree.h"

/* A managed type's f_free becomes VG3_free, so that a game can call it like any other type's. */
static void define_type(struct type *type, const struct vg3_ofunc_objfunc *functions,
                        const struct vg3_plugin *owner)
{
    vg3_define_type(type, functions, owner);
    if (type->games_f_free == VG3_free) {
        type->games_f_free = NULL;
    }
    if (type->is_managed) {
        type->functions.f_free = VG3_free;
    }
}

size_t vg3_plugin_find_type(const struct vg3_plugin *plugin, const char *name)
{
    size_t at = 0;
    while (at < plugin->type_count && strcmp(plugin->types[at].oid, name) != 0) {
        at++;
    }
    return at;
}

static int check_table(const struct vg3_plugin *plugin)
{
    if (!plugin) {
        return FAIL(IS_NULL("the plug-in"));
    }
    if (plugin->abi != VGAG3_ABI) {
        return FAIL(ENOEXEC,
                    "the plug-in was built for ABI version %u, and this library has %d; rebuild it",
                    plugin->abi, VGAG3_ABI);
    }
    if (plugin->version / 100 > VGAG3_VERSION / 100) {
        return FAIL(
            ENOEXEC,
            "the plug-in was built for vg3obj %u.%u, and this library is " VGAG3_VERSION_TEXT
            "; update the library, or rebuild the plug-in",
            (unsigned)(plugin->version / 10000), (unsigned)(plugin->version / 100 % 100));
    }
    if ((plugin->type_count && !plugin->types) || (plugin->pair_count && !plugin->pairs) ||
        (plugin->subscription_count && !plugin->subscriptions)) {
        return FAIL(EINVAL, "the plug-in counts an array that is NULL; fill its table with "
                            "VGAG3_TYPES and its like");
    }
    return 0;
}

static bool stage_categories(struct type *type, struct categories categories)
{
    struct registry *registry = type->world->registry;
    if (!(categories.bits | type->categories.bits)) {
        return true;
    }
    if (!ARRAY_ROOM(registry->changed)) {
        return false;
    }
    ARRAY_PUSH(registry->changed, type);
    type->next_categories = categories;
    return true;
}

/* Checks a change's types, and notes the categories that all types will have after it. */
static bool stage_types(const struct registration *change)
{
    struct registry *registry = change->world->registry;
    /* A change that failed may have left some. */
    while (registry->changed.count > 0) {
        struct type *type = registry->changed.items[--registry->changed.count];
        type->next_categories = type->categories;
    }
    for (size_t at = 0; change->replaced && at < registry->types.count; at++) {
        struct type *type = registry->types.items[at];
        if (is_replaced(change, type->owner) && !stage_categories(type, (struct categories){0})) {
            return false;
        }
    }
    for (size_t at = 0; at < change->table->type_count; at++) {
        const struct vg3_ofunc_objfunc *functions = &change->table->types[at];
        struct type *type = vg3_check_type(change->world, functions, change->replaced);
        struct categories categories;
        if (!type ||
            !vg3_make_categories(&categories, change->world, functions->categories,
                                 change->owner) ||
            !stage_categories(type, categories)) {
            return false;
        }
        if (vg3_plugin_find_type(change->table, functions->oid) < at) {
            vg3_set_error(EEXIST,
                          "the plug-in has the type \"%s\" twice; give each type its own name",
                          functions->oid);
            return false;
        }
    }
    return true;
}

static bool check_change(const struct registration *change)
{
    return stage_types(change) && vg3_check_pairs(change) && vg3_check_subscriptions(change);
}

static void make_change(const struct registration *change)
{
    struct registry *registry = change->world->registry;
    const struct vg3_plugin *table = change->table;
    if (table->type_count || table->pair_count || change->replaced) {
        vg3_wake_all(change->world);
        registry->knows_passive_types = false;
    }
    for (size_t at = 0; at < table->type_count; at++) {
        define_type(vg3_mention_type(change->world, table->types[at].oid), &table->types[at],
                    change->owner);
    }
    vg3_define_pairs(change);
    if (table->pair_count || change->replaced || registry->changed.count) {
        vg3_pairs_changed(change->world);
        change->world->crowd->are_types_current = false;
    }
    vg3_define_subscriptions(change);
    while (registry->changed.count > 0) {
        struct type *type = registry->changed.items[--registry->changed.count];
        type->categories = type->next_categories;
    }
}

int vg3_check_plugin(struct vg3_ofunc *world, const struct vg3_plugin *plugin,
                     const struct vg3_plugin *replaced)
{
    return check_table(plugin) == 0 &&
                   check_change(&(struct registration){world, plugin, plugin, replaced})
               ? 0
               : -1;
}

void vg3_define_plugin(struct vg3_ofunc *world, const struct vg3_plugin *plugin,
                       const struct vg3_plugin *replaced)
{
    make_change(&(struct registration){world, plugin, plugin, replaced});
}

int VG3_plugin_add(struct vg3_ofunc *ofstruct, const struct vg3_plugin *plugin)
{
    if (!check_unlocked(ofstruct) || vg3_check_plugin(ofstruct, plugin, NULL) < 0) {
        return -1;
    }
    vg3_define_plugin(ofstruct, plugin, NULL);
    return 0;
}

/* Registers a table that belongs to no plug-in. */
static int add_table(struct vg3_ofunc *world, struct vg3_plugin table)
{
    const struct registration change = {.world = world, .table = &table};
    if (!check_unlocked(world) || !check_change(&change)) {
        return -1;
    }
    make_change(&change);
    return 0;
}

int VG3_ofunc_add_objfunc(struct vg3_ofunc *ofstruct, const struct vg3_ofunc_objfunc *ofc)
{
    return ofc ? add_table(ofstruct, (struct vg3_plugin){.types = ofc, .type_count = 1})
               : FAIL(IS_NULL("ofc"));
}

int VG3_ofunc_add_objobjfunc(struct vg3_ofunc *ofstruct, const struct vg3_ofunc_objobjfunc *oofc)
{
    return oofc ? add_table(ofstruct, (struct vg3_plugin){.pairs = oofc, .pair_count = 1})
                : FAIL(IS_NULL("oofc"));
}

int VG3_subscribe(struct vg3_ofunc *ofstruct, const struct vg3_subscription *subscription)
{
    if (!subscription) {
        return FAIL(IS_NULL("subscription"));
    }
    const struct vg3_plugin table = {.subscriptions = subscription, .subscription_count = 1};
    return add_table(ofstruct, table) < 0 ? -1 : ofstruct->subscriptions->last_handle;
}
