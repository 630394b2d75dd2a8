#include "core/world/registration.h"

#include "core/events/subscriptions.h"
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

int VG3_ofunc_add_objfunc(struct vg3_ofunc *ofstruct, const struct vg3_ofunc_objfunc *ofc)
{
    if (!ofc) {
        return FAIL(IS_NULL("ofc"));
    }
    struct type *type = check_unlocked(ofstruct) ? vg3_check_type(ofstruct, ofc, NULL) : NULL;
    if (!type) {
        return -1;
    }
    define_type(type, ofc, NULL);
    return 0;
}

int VG3_ofunc_add_objobjfunc(struct vg3_ofunc *ofstruct, const struct vg3_ofunc_objobjfunc *oofc)
{
    if (!oofc) {
        return FAIL(IS_NULL("oofc"));
    }
    struct pair *pair = check_unlocked(ofstruct) ? vg3_check_pair(ofstruct, oofc, NULL) : NULL;
    if (!pair) {
        return -1;
    }
    vg3_define_pair(pair, oofc, NULL);
    vg3_pairs_changed(ofstruct);
    return 0;
}

size_t vg3_plugin_find_type(const struct vg3_plugin *plugin, const char *name)
{
    size_t at = 0;
    while (at < plugin->type_count && strcmp(plugin->types[at].oid, name) != 0) {
        at++;
    }
    return at;
}

static bool is_same_pair(const struct vg3_ofunc_objobjfunc *a, const struct vg3_ofunc_objobjfunc *b)
{
    return (strcmp(a->oid1, b->oid1) == 0 && strcmp(a->oid2, b->oid2) == 0) ||
           (strcmp(a->oid1, b->oid2) == 0 && strcmp(a->oid2, b->oid1) == 0);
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
            plugin->version / 10000, plugin->version / 100 % 100);
    }
    if ((plugin->type_count && !plugin->types) || (plugin->pair_count && !plugin->pairs) ||
        (plugin->subscription_count && !plugin->subscriptions)) {
        return FAIL(EINVAL, "the plug-in counts an array that is NULL; fill its table with "
                            "VGAG3_TYPES and its like");
    }
    return 0;
}

int vg3_check_plugin(struct vg3_ofunc *world, const struct vg3_plugin *plugin,
                     const struct vg3_plugin *replaced)
{
    if (check_table(plugin) < 0) {
        return -1;
    }
    for (size_t at = 0; at < plugin->type_count; at++) {
        if (!vg3_check_type(world, &plugin->types[at], replaced)) {
            return -1;
        }
        if (vg3_plugin_find_type(plugin, plugin->types[at].oid) < at) {
            return FAIL(EEXIST,
                        "the plug-in has the type \"%s\" twice; give each type its own name",
                        plugin->types[at].oid);
        }
    }
    for (size_t at = 0; at < plugin->pair_count; at++) {
        const struct vg3_ofunc_objobjfunc *pair = &plugin->pairs[at];
        if (!vg3_check_pair(world, pair, replaced)) {
            return -1;
        }
        for (size_t earlier = 0; earlier < at; earlier++) {
            if (is_same_pair(pair, &plugin->pairs[earlier])) {
                return FAIL(EEXIST,
                            "the plug-in has the pair of \"%s\" and \"%s\" twice; one serves both "
                            "directions",
                            pair->oid1, pair->oid2);
            }
        }
    }
    for (size_t at = 0; at < plugin->subscription_count; at++) {
        if (!vg3_check_subscription(world, &plugin->subscriptions[at])) {
            return -1;
        }
    }
    return vg3_reserve_subscribers(world->subscriptions, plugin->subscription_count) ? 0 : -1;
}

void vg3_define_plugin(struct vg3_ofunc *world, const struct vg3_plugin *plugin,
                       const struct vg3_plugin *replaced)
{
    for (size_t at = 0; at < plugin->type_count; at++) {
        define_type(vg3_mention_type(world, plugin->types[at].oid), &plugin->types[at], plugin);
    }
    for (size_t at = 0; at < plugin->pair_count; at++) {
        vg3_define_pair(vg3_mention_pair(world, plugin->pairs[at].oid1, plugin->pairs[at].oid2),
                        &plugin->pairs[at], plugin);
    }
    vg3_pairs_changed(world);
    vg3_subscribe_plugin(world, plugin, replaced);
}

int VG3_plugin_add(struct vg3_ofunc *ofstruct, const struct vg3_plugin *plugin)
{
    if (!check_unlocked(ofstruct) || vg3_check_plugin(ofstruct, plugin, NULL) < 0) {
        return -1;
    }
    vg3_define_plugin(ofstruct, plugin, NULL);
    return 0;
}
