/* Replacing a plug-in. It checks and allocates everything first, and then cannot fail. */
#include "core/events/events.h"
#include "core/objects/attachments.h"
#include "core/objects/component_layouts.h"
#include "core/objects/convert.h"
#include "core/space/cell_objects.h"
#include "core/space/grid_changes.h"
#include "core/spawn/free.h"
#include "core/world/registration.h"

/* An instance whose state could not be kept, and that is spawned again after the swap. */
struct respawn {
    uint32_t id;
    struct vg3_spawn spawn;
    const struct type *type;
    uint32_t attached_to; /* or 0 */
    struct vg3_point offset;
};

struct swap {
    struct vg3_ofunc *world;
    void *vgame;
    const struct vg3_plugin *old, *new;
    struct pool *pools; /* for each new type whose instances get a new layout */
    ARRAY(struct respawn) respawns;
};

/* What a type of the old plug-in becomes, or NULL. */
static const struct vg3_ofunc_objfunc *successor_of(const struct swap *swap,
                                                    const struct type *type)
{
    const size_t at = vg3_plugin_find_type(swap->new, type->functions.oid);
    return at < swap->new->type_count ? &swap->new->types[at] : NULL;
}

static struct state_change change_of(const struct type *type,
                                     const struct vg3_ofunc_objfunc *successor)
{
    return (struct state_change){&type->layout, &type->checked_layout,
                                 type->functions.state_version, successor};
}

static enum state_conversion conversion_of(const struct type *type,
                                           const struct vg3_ofunc_objfunc *successor)
{
    const struct state_change change = change_of(type, successor);
    return successor && vg3_can_create(successor) ? vg3_conversion_of(&change) : NO_CONVERSION;
}

/* Whether every value fits its new field; sets ERANGE if not. */
static bool check_values(const struct type *type)
{
    for (const struct vg3_ofunc_object *object = type->oldest; object;
         object = instance_of(object)->newer) {
        const struct field *misfit = vg3_convert(&type->checked_layout, NULL, &type->layout,
                                                 (const char *)object + STATE_OFFSET);
        if (misfit) {
            return vg3_refuse_misfit(type->functions.oid, misfit) == 0;
        }
    }
    return true;
}

static bool reserve(struct swap *swap)
{
    struct vg3_ofunc *world = swap->world;
    if (!(swap->pools = calloc(swap->new->type_count + 1, sizeof *swap->pools))) {
        vg3_set_error(NO_MEMORY);
        return false;
    }
    size_t instance_count = 0;
    for (size_t at = 0; at < world->registry->types.count; at++) {
        const struct type *type = world->registry->types.items[at];
        const struct vg3_ofunc_objfunc *successor =
            type->owner == swap->old ? successor_of(swap, type) : NULL;
        if (!successor) {
            continue;
        }
        if (cell_type_of(type)->kinds > 0 && !vg3_check_cell_type(successor)) {
            return false;
        }
        struct pool *pool = &swap->pools[successor - swap->new->types];
        *pool = vg3_pool_of(STATE_OFFSET + successor->state_size);
        const enum state_conversion conversion = conversion_of(type, successor);
        if ((conversion == BY_NAME && !check_values(type)) ||
            ((conversion == BY_NAME || conversion == BY_F_UPGRADE) &&
             !vg3_pool_reserve(pool, type->instance_count))) {
            return false;
        }
        instance_count += type->instance_count;
    }
    const size_t total = world->instances->objects.count;
    return vg3_apply_component_changes(world->components) &&
           ARRAY_RESERVE(swap->respawns, instance_count) &&
           vg3_list_reserve(world->instances, total);
}

/* Moves a managed instance, but for its state, to one that was just taken from a pool. */
static void relocate(const struct vg3_ofunc_object *from, struct vg3_ofunc_object *object)
{
    *instance_of(object) = *instance_of(from);
    object->subid = from->subid;
    object->drawlevel = from->drawlevel;
    object->instanceid = from->instanceid;
    vg3_relocate_in_list(object);
    vg3_relocate_components(object);
    vg3_relocate_entries(from, object);
}

static bool upgrade(const struct swap *swap, struct vg3_ofunc_object *object,
                    const struct vg3_ofunc_objfunc *successor, enum state_conversion conversion)
{
    struct pool *pool = &swap->pools[successor - swap->new->types];
    const struct state_change change = change_of(type_of(object), successor);
    struct vg3_ofunc_object *upgraded = vg3_take_instance(pool, successor);
    if (!vg3_convert_state(&change, conversion, upgraded->ostruct, object->ostruct)) {
        vg3_pool_release(pool, upgraded);
        return false;
    }
    relocate(object, upgraded);
    return true;
}

/* Lets an instance of the old plug-in live on, or frees it. */
static void carry_over(struct swap *swap, struct vg3_ofunc_object *object)
{
    const struct type *type = type_of(object);
    const struct vg3_ofunc_objfunc *successor = successor_of(swap, type);
    const bool is_pooled = instance_of(object)->is_pooled;
    const enum state_conversion conversion =
        is_pooled ? conversion_of(type, successor) : NO_CONVERSION;
    if (conversion == SAME_BYTES ||
        (conversion != NO_CONVERSION && upgrade(swap, object, successor, conversion))) {
        return;
    }
    if (successor) {
        const struct vg3_spawn spawn = {.oid = type->functions.oid,
                                        .rect = VG3_rect_of(object),
                                        .parent = VG3_parent(object),
                                        .slope = VG3_slope_of(object),
                                        .origin = VG3_origin(object)};
        const struct attachment *link = find_attachment(swap->world->attachments, id_of(object));
        ARRAY_PUSH(swap->respawns,
                   (struct respawn){id_of(object), spawn, type, link ? link->parent : 0,
                                    link ? link->offset : (struct vg3_point){0}});
        vg3_clear_parent(object); /* it is spawned again, so its parent hears of no death */
    }
    /* It does not die in the game, so the f_free of a managed one is not called. */
    is_pooled ? vg3_unlist(object) : VG3_free(swap->vgame, object);
}

static void remove_old_plugin(struct swap *swap)
{
    struct vg3_ofunc *world = swap->world;
    /* The game's f_free functions run first, while all that they may touch is still as they know
     * it. */
    for (int turn = 0; turn < 2; turn++) {
        for (size_t at = 0; at < world->instances->objects.count; at++) {
            struct vg3_ofunc_object *object = world->instances->objects.items[at];
            if (object && type_of(object)->owner == swap->old &&
                instance_of(object)->is_pooled == turn) {
                carry_over(swap, object);
            }
        }
    }
    vg3_release_stand_ins(world->grids);
    for (size_t at = 0; at < world->registry->types.count; at++) {
        struct type *type = world->registry->types.items[at];
        if (type->owner != swap->old) {
            continue;
        }
        const struct vg3_ofunc_objfunc *successor = successor_of(swap, type);
        if (!successor) {
            vg3_undefine_type(type);
        } else if (conversion_of(type, successor) != SAME_BYTES) {
            const struct pool old_pool = type->pool;
            type->pool = swap->pools[successor - swap->new->types];
            swap->pools[successor - swap->new->types] = old_pool;
        }
    }
}

typedef void respawn_function(void *vgame, unsigned int old_id, const struct vg3_spawn *spawn);

static void spawn_again(const struct swap *swap, const struct respawn *record,
                        respawn_function *respawn)
{
    struct vg3_ofunc *world = swap->world;
    /* An attachment goes with its parent, which makes new ones if it is spawned again. */
    if (record->attached_to && !find_listed(world, record->attached_to)) {
        return;
    }
    uint32_t id = world->instances->last_id;
    if (respawn) {
        respawn(swap->vgame, record->id, &record->spawn);
    } else {
        VG3_spawn(swap->vgame, world, &record->spawn);
    }
    while (record->attached_to && id < world->instances->last_id) {
        struct vg3_ofunc_object *object = find_listed(world, ++id);
        if (object && type_of(object) == record->type) {
            const struct attachment *link = find_attachment(world->attachments, id);
            if (!link || !link->parent) {
                VG3_attach_to(object, record->attached_to, record->offset);
            }
            return;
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
    if (!vg3_check_idle(ofstruct, "VG3_plugin_replace") ||
        vg3_check_plugin(ofstruct, new_plugin, old_plugin) < 0) {
        return -1;
    }
    struct swap swap = {.world = ofstruct, .vgame = vgame, .old = old_plugin, .new = new_plugin};
    vg3_wake_all(ofstruct);
    const bool is_ready = reserve(&swap);
    if (is_ready) {
        ofstruct->is_locked = true;
        remove_old_plugin(&swap);
        ofstruct->is_locked = false;
        vg3_expect_new_layouts(ofstruct->components);
        vg3_define_plugin(ofstruct, new_plugin, old_plugin);
        vg3_renew_cell_types(ofstruct);
        vg3_list_find_runners(ofstruct->instances);
    }
    for (size_t at = 0; swap.pools && at < new_plugin->type_count; at++) {
        vg3_pool_free(&swap.pools[at]);
    }
    enter_callback(ofstruct);
    for (size_t at = 0; at < swap.respawns.count; at++) {
        spawn_again(&swap, &swap.respawns.items[at], respawn);
    }
    leave_callback(ofstruct);
    free(swap.pools);
    free(swap.respawns.items);
    return is_ready ? 0 : -1;
}
