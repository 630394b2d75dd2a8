/* Adding and replacing plug-ins. Both check and allocate everything first, and then cannot fail. */
#include <stdlib.h>

#include "tree.h"

/* An instance that did not survive a swap. */
struct casualty {
    uint32_t id;
    struct vg3_spawn spawn;
};

struct swap {
    struct vg3_ofunc *world;
    void *vgame;
    const struct vg3_plugin *old, *new;
    struct pool *pools; /* for each new type whose instances get a new layout */
    ARRAY(struct casualty) casualties;
};

/* The place in a plug-in of the type with a name, or its count. */
static size_t find_type(const struct vg3_plugin *plugin, const char *name)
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
    if ((plugin->type_count && !plugin->types) || (plugin->pair_count && !plugin->pairs) ||
        (plugin->subscription_count && !plugin->subscriptions)) {
        return FAIL(EINVAL, "the plug-in counts an array that is NULL; fill its table with "
                            "VGAG3_TYPES and its like");
    }
    return 0;
}

static int check_contents(struct vg3_ofunc *world, const struct vg3_plugin *plugin,
                          const struct vg3_plugin *replaced)
{
    for (size_t at = 0; at < plugin->type_count; at++) {
        if (!vg3_check_type(world, &plugin->types[at], replaced)) {
            return -1;
        }
        if (find_type(plugin, plugin->types[at].oid) < at) {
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
    return vg3_reserve_subscribers(&world->audience, plugin->subscription_count) ? 0 : -1;
}

static void define_contents(struct vg3_ofunc *world, const struct vg3_plugin *plugin,
                            const struct vg3_plugin *replaced)
{
    for (size_t at = 0; at < plugin->type_count; at++) {
        vg3_define_type(vg3_mention_type(world, plugin->types[at].oid), &plugin->types[at], plugin);
    }
    for (size_t at = 0; at < plugin->pair_count; at++) {
        vg3_define_pair(vg3_mention_pair(world, plugin->pairs[at].oid1, plugin->pairs[at].oid2),
                        &plugin->pairs[at], plugin);
    }
    vg3_subscribe_plugin(world, plugin, replaced);
}

int VG3_plugin_add(struct vg3_ofunc *ofstruct, const struct vg3_plugin *plugin)
{
    if (!check_open(ofstruct) || check_table(plugin) < 0 ||
        check_contents(ofstruct, plugin, NULL) < 0) {
        return -1;
    }
    define_contents(ofstruct, plugin, NULL);
    return 0;
}

/* What a type of the old plug-in becomes, or NULL. */
static const struct vg3_ofunc_objfunc *successor_of(const struct swap *swap,
                                                    const struct type *type)
{
    const size_t at = find_type(swap->new, type->functions.oid);
    return at < swap->new->type_count ? &swap->new->types[at] : NULL;
}

static bool keeps_layout(const struct type *type, const struct vg3_ofunc_objfunc *successor)
{
    return successor && vg3_can_create(successor) &&
           successor->state_size == type->functions.state_size &&
           successor->state_version == type->functions.state_version;
}

static bool can_upgrade(const struct vg3_ofunc_objfunc *successor)
{
    return successor && vg3_can_create(successor) && successor->f_upgrade;
}

static bool reserve(struct swap *swap)
{
    struct vg3_ofunc *world = swap->world;
    if (!(swap->pools = calloc(swap->new->type_count + 1, sizeof *swap->pools))) {
        vg3_set_error(NO_MEMORY);
        return false;
    }
    size_t population = 0;
    for (size_t at = 0; at < world->registry.types.count; at++) {
        const struct type *type = world->registry.types.items[at];
        const struct vg3_ofunc_objfunc *successor =
            type->owner == swap->old ? successor_of(swap, type) : NULL;
        if (!successor) {
            continue;
        }
        struct pool *pool = &swap->pools[successor - swap->new->types];
        *pool = vg3_pool_of(STATE_OFFSET + successor->state_size);
        if (!keeps_layout(type, successor) && can_upgrade(successor) &&
            !vg3_pool_reserve(pool, type->population)) {
            return false;
        }
        population += type->population;
    }
    const size_t total = world->roster.objects.count;
    return vg3_settle_components(&world->components) &&
           ARRAY_RESERVE(swap->casualties, population) &&
           vg3_roster_reserve(&world->roster, total, total);
}

static bool upgrade(const struct swap *swap, struct vg3_ofunc_object *object,
                    const struct vg3_ofunc_objfunc *successor)
{
    struct pool *pool = &swap->pools[successor - swap->new->types];
    const struct vg3_ofunc_objfunc *functions = &type_of(object)->functions;
    struct vg3_ofunc_object *heir = vg3_take_instance(pool, successor);
    if (successor->f_upgrade(heir->ostruct, object->ostruct, functions->state_size,
                             functions->state_version) < 0) {
        vg3_pool_release(pool, heir);
        return false;
    }
    vg3_transplant(object, heir);
    return true;
}

/* Lets an instance of the old plug-in live on, or frees it. */
static void carry_over(struct swap *swap, struct vg3_ofunc_object *object)
{
    const struct type *type = type_of(object);
    const struct vg3_ofunc_objfunc *successor = successor_of(swap, type);
    const bool is_pooled = instance_of(object)->is_pooled;
    if (is_pooled && (keeps_layout(type, successor) ||
                      (can_upgrade(successor) && upgrade(swap, object, successor)))) {
        return;
    }
    if (successor) {
        const struct vg3_spawn spawn = {.oid = type->functions.oid,
                                        .rect = VG3_rect_of(object),
                                        .parent = VG3_parent(object),
                                        .slope = VG3_slope_of(object)};
        ARRAY_PUSH(swap->casualties, (struct casualty){id_of(object), spawn});
        vg3_disown(object); /* its heir takes over the parent */
    }
    /* It does not die in the game, so a managed one needs no farewell. */
    is_pooled ? vg3_unlist(object) : VG3_free(swap->vgame, object);
}

static void retire_old(struct swap *swap)
{
    struct vg3_ofunc *world = swap->world;
    /* The game's f_free functions run first, while all that they may touch is still as they know
     * it. */
    for (int turn = 0; turn < 2; turn++) {
        for (size_t at = 0; at < world->roster.objects.count; at++) {
            struct vg3_ofunc_object *object = world->roster.objects.items[at];
            if (object && type_of(object)->owner == swap->old &&
                instance_of(object)->is_pooled == turn) {
                carry_over(swap, object);
            }
        }
    }
    for (size_t at = 0; at < world->registry.types.count; at++) {
        struct type *type = world->registry.types.items[at];
        if (type->owner != swap->old) {
            continue;
        }
        const struct vg3_ofunc_objfunc *successor = successor_of(swap, type);
        if (!successor) {
            vg3_undefine_type(type);
        } else if (!keeps_layout(type, successor)) {
            const struct pool outgrown = type->pool;
            type->pool = swap->pools[successor - swap->new->types];
            swap->pools[successor - swap->new->types] = outgrown;
        }
    }
    for (size_t at = 0; at < world->registry.pairs.count; at++) {
        if (world->registry.pairs.items[at]->owner == swap->old) {
            vg3_undefine_pair(world->registry.pairs.items[at]);
        }
    }
}

static void relist_runners(struct roster *roster)
{
    roster->runners.count = 0;
    for (uint32_t at = 0; at < roster->objects.count; at++) {
        if (roster->objects.items[at] && type_of(roster->objects.items[at])->functions.f_run) {
            ARRAY_PUSH(roster->runners, at);
        }
    }
}

int VG3_plugin_replace(struct vg3_ofunc *ofstruct, void *vgame, const struct vg3_plugin *old_plugin,
                       const struct vg3_plugin *new_plugin,
                       void (*respawn)(void *vgame, unsigned int old_id,
                                       const struct vg3_spawn *spawn))
{
    if (!old_plugin) {
        return FAIL(IS_NULL("old_plugin"));
    }
    if (!vg3_check_idle(ofstruct, "VG3_plugin_replace") || check_table(new_plugin) < 0 ||
        check_contents(ofstruct, new_plugin, old_plugin) < 0) {
        return -1;
    }
    struct swap swap = {.world = ofstruct, .vgame = vgame, .old = old_plugin, .new = new_plugin};
    const bool is_ready = reserve(&swap);
    if (is_ready) {
        ofstruct->is_sealed = true;
        retire_old(&swap);
        ofstruct->is_sealed = false;
        define_contents(ofstruct, new_plugin, old_plugin);
        relist_runners(&ofstruct->roster);
    }
    for (size_t at = 0; swap.pools && at < new_plugin->type_count; at++) {
        vg3_pool_free(&swap.pools[at]);
    }
    enter_callback(ofstruct);
    for (size_t at = 0; at < swap.casualties.count; at++) {
        const struct casualty *casualty = &swap.casualties.items[at];
        if (respawn) {
            respawn(vgame, casualty->id, &casualty->spawn);
        } else {
            VG3_spawn(vgame, ofstruct, &casualty->spawn);
        }
    }
    leave_callback(ofstruct);
    free(swap.pools);
    free(swap.casualties.items);
    return is_ready ? 0 : -1;
}
