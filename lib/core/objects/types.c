#include "core/objects/types.h"

#include "core/base/mix.h"

static bool is_managed(const struct vg3_ofunc_objfunc *functions)
{
    return functions->state_size > 0 || functions->f_init;
}

bool vg3_can_create(const struct vg3_ofunc_objfunc *functions)
{
    return is_managed(functions) || (!functions->f_new && !functions->f_free);
}

struct type *vg3_find_type(struct vg3_ofunc *world, const char *what, const char *name)
{
    struct type *type = name ? name_map_find(&world->registry->by_name, name) : NULL;
    if (LIKELY(type && type->is_registered)) {
        world->registry->last_found = type;
        return type;
    }
    if (name && is_named(VGAG3_GRID_TYPE, name)) {
        static const struct vg3_ofunc_objfunc holder = {.oid = VGAG3_GRID_TYPE};
        if ((type = vg3_check_type(world, &holder, NULL))) {
            vg3_define_type(type, &holder, NULL);
        }
        return type;
    }
    if (vg3_check_name(what, name)) {
        vg3_set_error(EINVAL,
                      "%s names the type \"%s\", which is not registered; register it "
                      "first, or check its spelling",
                      what, name);
    }
    return NULL;
}

struct type *vg3_mention_type(struct vg3_ofunc *world, const char *name)
{
    struct registry *registry = world->registry;
    struct type *type = name_map_find(&registry->by_name, name);
    if (type) {
        return type;
    }
    if (registry->types.count == VGAG3_MAX_TYPES) {
        return FAIL_NULL(ENOSPC,
                         "\"%s\" is one type too many; use at most %d, with subid or "
                         "properties for variants",
                         name, VGAG3_MAX_TYPES);
    }
    if (!ARRAY_ROOM(registry->types) ||
        !ARRAY_RESERVE(registry->registered, registry->types.count + 1) ||
        !(type = vg3_name_add(&registry->by_name, name, sizeof *type))) {
        return NULL;
    }
    type->world = world;
    type->key = key_of_name(name);
    type->number = (uint32_t)registry->types.count;
    ARRAY_PUSH(registry->types, type);
    return type;
}

bool vg3_make_categories(struct categories *categories, struct vg3_ofunc *world, uint32_t bits,
                         const struct vg3_plugin *owner)
{
    *categories = (struct categories){bits, NULL};
    if (!owner || !owner->family) {
        return true;
    }
    struct name_map *families = &world->registry->families;
    return vg3_check_name("the plug-in's family", owner->family) &&
           ((categories->family = name_map_find(families, owner->family)) ||
            (categories->family = vg3_name_add(families, owner->family, VGAG3_OID_SIZE)));
}

/* Whether a state has a library struct's last member in its place. Of a state that is not
 * described, only the size is known. */
static bool has_member(const struct layout *layout, size_t size, const char *name, size_t position)
{
    for (size_t at = 0; at < layout->fields.count; at++) {
        const struct field *field = &layout->fields.items[at];
        if (field->position == position && strcmp(field->name, name) == 0) {
            return size >= position + sizeof(int32_t);
        }
    }
    return !is_described(layout) && size >= position + sizeof(int32_t);
}

static const char *fault_of_goal(const struct vg3_ofunc_objfunc *functions,
                                 const struct layout *layout)
{
    if (!functions->goal) {
        return functions->speed ? "a `speed`, but no `goal`; set that too" : NULL;
    }
    if (functions->moves != VGAG3_MOVES || functions->gravity || functions->max_fall) {
        return "a `goal`; set its `moves` to VGAG3_MOVES, with no `gravity` or `max_fall`";
    }
    if (!has_member(layout, functions->state_size, "boost", offsetof(struct vg3_chaser, boost))) {
        return "a `goal`, but no struct vg3_chaser at the start of its state; put one there";
    }
    return (unsigned)functions->speed > VGAG3_MAX_VELOCITY
               ? "a `speed` out of range; keep it within 0..VGAG3_MAX_VELOCITY"
               : NULL;
}

static bool check_motion(const struct vg3_ofunc_objfunc *functions, const struct layout *layout)
{
    const char *fault = NULL;
    if ((unsigned)functions->moves > VGAG3_MOVES_SOLID) {
        fault = "an unknown `moves`; set VGAG3_MOVES, VGAG3_WALKS or VGAG3_MOVES_SOLID";
    } else if (!functions->moves) {
        const bool is_unused = functions->gravity || functions->max_fall || functions->f_moved;
        fault =
            is_unused ? "`gravity`, `max_fall` or `f_moved`, but no `moves`; set that too" : NULL;
    } else if (!has_member(layout, functions->state_size, "yremainder",
                           offsetof(struct vg3_motion, yremainder))) {
        fault = "`moves`, but no struct vg3_motion at the start of its state; put one there";
    } else if (llabs(functions->gravity) > VGAG3_MAX_VELOCITY ||
               (unsigned)functions->max_fall > VGAG3_MAX_VELOCITY) {
        fault = "a `gravity` or `max_fall` out of range; keep both within VGAG3_MAX_VELOCITY, and "
                "`max_fall` from 0 up";
    }
    fault = fault ? fault : fault_of_goal(functions, layout);
    if (fault) {
        vg3_set_error(EINVAL, "the type \"%s\" has %s", functions->oid, fault);
    }
    return !fault;
}

struct type *vg3_check_type(struct vg3_ofunc *world, const struct vg3_ofunc_objfunc *functions,
                            const struct vg3_plugin *replaced)
{
    if (!vg3_check_name("the type's oid", functions->oid)) {
        return NULL;
    }
    if (functions->state_size > VGAG3_MAX_STATE_SIZE) {
        return FAIL_NULL(EINVAL, "the state_size of \"%s\" is too large; keep it within %d bytes",
                         functions->oid, VGAG3_MAX_STATE_SIZE);
    }
    struct type *type = vg3_mention_type(world, functions->oid);
    if (type && type->is_registered && (!replaced || type->owner != replaced)) {
        return FAIL_NULL(EEXIST,
                         "the type \"%s\" is registered already; give each type its own name",
                         functions->oid);
    }
    const size_t size = functions->state_size;
    const struct vg3_field state = {"", 0, size, size, VGAG3_FIELD_STRUCT, functions->fields};
    return type &&
                   vg3_layout_describe(&type->checked_layout, functions->oid, size,
                                       functions->fields ? &state : NULL) &&
                   check_motion(functions, &type->checked_layout)
               ? type
               : NULL;
}

void vg3_define_type(struct type *type, const struct vg3_ofunc_objfunc *functions,
                     const struct vg3_plugin *owner)
{
    if (!type->is_registered) {
        type->registered_at = (uint32_t)type->world->registry->registered.count;
        ARRAY_PUSH(type->world->registry->registered, type);
        type->pool = vg3_pool_of(STATE_OFFSET + functions->state_size);
    }
    swap_layouts(&type->layout, &type->checked_layout);
    type->functions = *functions;
    type->world->has_had_shapes |= functions->round != 0;
    type->is_registered = true;
    type->is_managed = is_managed(functions);
    type->games_f_free = functions->f_free;
    type->owner = owner;
}

void vg3_undefine_type(struct type *type)
{
    struct registry *registry = type->world->registry;
    size_t kept = 0;
    for (size_t at = 0; at < registry->registered.count; at++) {
        if (registry->registered.items[at] != type) {
            registry->registered.items[at]->registered_at = (uint32_t)kept;
            registry->registered.items[kept++] = registry->registered.items[at];
        }
    }
    registry->registered.count = kept;
    registry->last_found = NULL;
    struct vg3_ofunc_objfunc name_only = {0};
    memcpy(name_only.oid, type->functions.oid, sizeof name_only.oid);
    type->functions = name_only;
    type->is_registered = false;
    type->owner = NULL;
    vg3_pool_free(&type->pool);
    layout_free(&type->layout);
}

void vg3_registry_free(struct registry *registry)
{
    for (size_t at = 0; at < registry->types.count; at++) {
        vg3_pool_free(&registry->types.items[at]->pool);
        layout_free(&registry->types.items[at]->layout);
        layout_free(&registry->types.items[at]->checked_layout);
    }
    vg3_names_free(&registry->families);
    vg3_names_free(&registry->by_name);
    free(registry->types.items);
    free(registry->registered.items);
    free(registry->changed.items);
}

const struct vg3_ofunc_objfunc *VG3_ofunc_get_objfunc(struct vg3_ofunc *ofstruct, const char *oid)
{
    if (!check_world(ofstruct)) {
        return NULL;
    }
    const struct type *type = type_named(ofstruct, "oid", oid);
    return type ? &type->functions : NULL;
}

const struct vg3_ofunc_objfunc *VG3_type_at(const struct vg3_ofunc *ofstruct, int index)
{
    if (!check_world(ofstruct) || index < 0 ||
        (size_t)index >= ofstruct->registry->registered.count) {
        return NULL;
    }
    return &ofstruct->registry->registered.items[index]->functions;
}

const char *VG3_unknown_type(const struct vg3_ofunc *ofstruct, int index)
{
    const size_t count = check_world(ofstruct) ? ofstruct->registry->types.count : 0;
    for (size_t at = 0; at < count; at++) {
        const struct type *type = ofstruct->registry->types.items[at];
        if (!type->is_registered && type->mentions > 0 && index-- == 0) {
            return type->functions.oid;
        }
    }
    return NULL;
}
