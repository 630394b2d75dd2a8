#include "core/objects/sleep.h"

#include "core/objects/attachments.h"
#include "core/objects/components.h"

static bool is_passive(const struct type *type)
{
    const struct vg3_ofunc_objfunc *functions = &type->functions;
    bool may_be_pushed = functions->movable;
    for (size_t at = 0; at < type->pairs.count; at++) {
        const struct pair *pair = type->pairs.items[at];
        may_be_pushed |= pair && (pair->functions.response == VGAG3_CROWD ||
                                  pair->functions.response == VGAG3_GIVE_WAY);
    }
    return !functions->f_run && !functions->moves && !may_be_pushed;
}

/* The game may change all rows of such a table in any step. */
static bool is_iterated(const struct components *components, uint32_t table)
{
    return table_at(&components->tables, table)->set & components->ever_iterated;
}

size_t vg3_count_possible_sleepers(const struct vg3_ofunc *world)
{
    struct registry *registry = world->registry;
    size_t passive = 0;
    for (size_t at = 0; at < registry->registered.count; at++) {
        struct type *type = registry->registered.items[at];
        if (!registry->knows_passive_types) {
            type->is_passive = is_passive(type);
        }
        passive += type->is_passive && vg3_can_create(&type->functions) ? type->instance_count : 0;
    }
    registry->knows_passive_types = true;
    const struct components *components = world->components;
    size_t kept_awake = world->attachments->all.count;
    for (uint32_t table = 1; table <= components->tables.all.count; table++) {
        kept_awake +=
            is_iterated(components, table) ? table_at(&components->tables, table)->count : 0;
    }
    return passive - MIN(passive, kept_awake);
}

bool vg3_can_sleep(const struct vg3_ofunc_object *object)
{
    const struct instance *instance = instance_of(object);
    const struct vg3_ofunc *world = world_of(object);
    return instance->type->is_passive && instance->is_pooled && !instance->holds_grid &&
           !find_attachment(world->attachments, id_of(object)) &&
           !(instance->table && is_iterated(world->components, instance->table));
}
