/* Making instances of any type. */
#include "core/events/events.h"
#include "core/space/placement.h"
#include "core/spawn/free.h"

static bool has_area(struct vg3_rect rect)
{
    return rect.w != 0 || rect.h != 0;
}

static struct vg3_rect sized_rect(const struct type *type, struct vg3_rect rect)
{
    return has_area(rect)
               ? rect
               : (struct vg3_rect){rect.x, rect.y, type->functions.width, type->functions.height};
}

/* Returns the type of a valid spawn, or sets an error. */
ALWAYS_INLINE struct type *check_spawn(struct vg3_ofunc *world, const struct vg3_spawn *spawn)
{
    if (!spawn) {
        return FAIL_NULL(IS_NULL("spawn"));
    }
    struct type *type = check_unlocked(world) ? type_named(world, "spawn->oid", spawn->oid) : NULL;
    if (!type) {
        return NULL;
    }
    const struct vg3_rect rect = sized_rect(type, spawn->rect);
    if (has_area(rect) && !rect_is_valid(rect, 0)) {
        vg3_refuse_rect("spawn->rect", rect);
        return NULL;
    }
    return LIKELY(!(spawn->slope.left | spawn->slope.right)) || vg3_check_slope(spawn->slope)
               ? type
               : NULL;
}

/* If the spawn has a parent, vg3_reserve_deaths must have been called. */
static void apply_spawn(struct vg3_ofunc_object *object, const struct vg3_spawn *spawn)
{
    struct instance *instance = instance_of(object);
    if (spawn->parent && !instance->parent) {
        instance->parent = spawn->parent;
        world_of(object)->events->children++;
    }
    if (spawn->origin) {
        instance->origin = spawn->origin;
    }
    if (spawn->slope.left | spawn->slope.right) {
        VG3_set_slope(object, spawn->slope);
    }
}

static struct vg3_ofunc_object *create(struct type *type, const struct vg3_spawn *spawn)
{
    const struct vg3_rect rect = sized_rect(type, spawn->rect);
    struct vg3_ofunc *world = type->world;
    if (!type->is_managed && !vg3_can_create(&type->functions)) {
        return FAIL_NULL(EINVAL,
                         "\"%s\" frees its own instances, so the library cannot make one; "
                         "spawn it through an f_new, or give it a state_size",
                         spawn->oid);
    }
    if (world->depth == 0) {
        vg3_pool_recycle(&type->pool);
    }
    struct layer *layer = NULL;
    if (has_area(rect)) {
        struct vg3_quadtree *tree =
            LIKELY(world->space->trees) ? world->space->trees : VG3_tree(world);
        layer = tree ? layer_of(tree, type) : NULL;
        if (!layer || !layer_reserve(layer, layer->entries.count + 1)) {
            return NULL;
        }
    }
    if (!vg3_prepare_listing(type) ||
        (UNLIKELY(type->pool.available == 0) && !vg3_pool_reserve(&type->pool, 1)) ||
        (spawn->parent && !vg3_reserve_deaths(world->events, 1))) {
        return NULL;
    }
    struct vg3_ofunc_object *object = vg3_take_instance(&type->pool, &type->functions);
    list_instance(type, object, ++world->instances->last_id);
    apply_spawn(object, spawn);
    if (layer) {
        vg3_add_entry(layer, object, box_of(rect));
    }
    return object;
}

struct vg3_ofunc_object *VG3_create(struct vg3_ofunc *ofstruct, const struct vg3_spawn *spawn)
{
    struct type *type = check_spawn(ofstruct, spawn);
    return type ? create(type, spawn) : NULL;
}

/* Sets an error for a callback that has failed, unless it has set one itself since. */
static int explain_refusal(const struct type *type, unsigned errors_before)
{
    if (vg3_error_count() == errors_before) {
        vg3_set_error(ECANCELED, "\"%s\" refused to spawn; have it say why with VG3_seterror",
                      type->functions.oid);
    }
    return -1;
}

static int refuse_unlisted_result(const struct type *type)
{
    return FAIL(
        ECANCELED,
        "the new \"%s\" is not listed; its f_new must list it, and its f_init must not free it",
        type->functions.oid);
}

static struct vg3_ofunc_object *call_new(void *vgame, struct type *type,
                                         const struct vg3_spawn *spawn)
{
    struct vg3_ofunc *world = type->world;
    if (world->depth == 0) {
        vg3_pool_recycle(&type->pool);
    }
    if ((spawn->parent && !vg3_reserve_deaths(world->events, 1)) || !enter_callback(world)) {
        return NULL;
    }
    const unsigned errors_before = vg3_error_count();
    /* It counts as a child already, or children that f_new spawns would use up its reserved room.
     */
    world->events->children += spawn->parent != 0;
    struct vg3_ofunc_object *object = type->functions.f_new(vgame, spawn->parent, spawn);
    world->events->children -= spawn->parent != 0;
    leave_callback(world);
    if (!object || !is_listed(object) || world_of(object) != world) {
        object ? refuse_unlisted_result(type) : explain_refusal(type, errors_before);
        return NULL;
    }
    apply_spawn(object, spawn);
    return object;
}

static int call_init(void *vgame, struct vg3_ofunc_object *object, const struct vg3_spawn *spawn)
{
    const struct type *type = type_of(object);
    if (!type->functions.f_init) {
        return 0;
    }
    const unsigned errors_before = vg3_error_count();
    int result = -1;
    if (enter_callback(type->world)) {
        result = type->functions.f_init(vgame, object, spawn);
        leave_callback(type->world);
    }
    if (result >= 0) {
        return is_listed(object) ? 0 : refuse_unlisted_result(type);
    }
    if (is_listed(object)) {
        vg3_clear_parent(object); /* a spawn that failed is no death */
        vg3_unlist(object);
    }
    if (result == VGAG3_DECLINE) {
        vg3_set_error(ECANCELED, "\"%s\" declined to spawn", type->functions.oid);
        return VGAG3_DECLINE;
    }
    return explain_refusal(type, errors_before);
}

int VG3_init(void *vgame, struct vg3_ofunc_object *objp, const struct vg3_spawn *spawn)
{
    if (!spawn) {
        return FAIL(IS_NULL("spawn"));
    }
    if (!check_listed(objp)) {
        return -1;
    }
    struct vg3_spawn sized = *spawn;
    sized.rect = sized_rect(type_of(objp), spawn->rect);
    return instance_of(objp)->is_dying ? 0 : call_init(vgame, objp, &sized);
}

struct vg3_ofunc_object *VG3_spawn(void *vgame, struct vg3_ofunc *ofstruct,
                                   const struct vg3_spawn *spawn)
{
    struct type *type = check_spawn(ofstruct, spawn);
    if (!type) {
        return NULL;
    }
    if (!type->functions.f_new && !type->functions.f_init) {
        return create(type, spawn);
    }
    struct vg3_spawn sized = *spawn;
    sized.rect = sized_rect(type, spawn->rect);
    if (type->functions.f_new) {
        return call_new(vgame, type, &sized);
    }
    struct vg3_ofunc_object *object = create(type, spawn);
    return object && call_init(vgame, object, &sized) == 0 ? object : NULL;
}

unsigned int VG3_parent(const struct vg3_ofunc_object *objp)
{
    return check_alive(objp) ? instance_of(objp)->parent : 0;
}

uint64_t VG3_origin(const struct vg3_ofunc_object *objp)
{
    return check_alive(objp) ? instance_of(objp)->origin : 0;
}

int VG3_set_origin(struct vg3_ofunc_object *objp, uint64_t origin)
{
    if (!check_listed(objp)) {
        return -1;
    }
    instance_of(objp)->origin = origin;
    return 0;
}

int VG3_send(void *vgame, struct vg3_ofunc *ofstruct, unsigned int instanceid, void *vdata)
{
    if (!check_world(ofstruct)) {
        return -1;
    }
    struct vg3_ofunc_object *object = VG3_ofunc_objlist_find_id(ofstruct, instanceid);
    if (!object) {
        return FAIL(IS_DEAD(instanceid));
    }
    const struct vg3_ofunc_objfunc *functions = &type_of(object)->functions;
    if (!functions->f_data) {
        return FAIL(ENOSYS, "\"%s\" takes no data; give the type an f_data", functions->oid);
    }
    if (!enter_callback(ofstruct)) {
        return -1;
    }
    const int result = functions->f_data(vgame, object, vdata);
    leave_callback(ofstruct);
    return result;
}
