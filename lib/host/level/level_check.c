#include "host/level/level_check.h"

#include "host/level/level_types.h"
#include "host/level/name_list.h"
#include "host/level/values.h"

#include <errno.h>
#include <stdio.h>

enum { MAX_IN_WARNING = 1000, MAX_IN_ERROR = 12 };

struct check {
    struct describer *describer;
    struct vg3_ofunc *world;
    struct mistakes *mistakes;          /* or NULL */
    bool forgives;                      /* unknown classes and properties are only listed */
    struct name_list types, properties; /* the unknown ones so far */
};

static int no_memory(const struct check *check)
{
    return vg3_level_no_memory(check->describer->level->files.items[0]);
}

/* These return -1 if the check is to stop. */

static int add_mistake(const struct check *check)
{
    return vg3_mistakes_add(check->mistakes, check->describer->level);
}

/* A missing plug-in is one mistake, however many objects need it. */
static int add_unknown_type(struct check *check, const char *name, struct location location,
                            bool is_class)
{
    if (vg3_name_list_has(&check->types, name)) {
        return 0;
    }
    const bool is_listed = check->types.names.entries.count < MAX_IN_WARNING;
    const char *near = is_listed ? vg3_type_near(check->world, name) : NULL;
    char note[2 * VGAG3_OID_SIZE] = "";
    if (near) {
        (void)snprintf(note, sizeof note, " (did you mean '%s'?)", near);
    }
    if (!vg3_name_list_add(&check->types, name, note)) {
        return no_memory(check);
    }
    if (is_class && check->forgives && !vg3_has_type_like(check->world, name)) {
        return 0;
    }
    vg3_refuse_type(check->world, name, location, "");
    return add_mistake(check);
}

static int refuse_property(const struct check *check, const struct property *property,
                           const struct vg3_ofunc_objfunc *type, const char *near)
{
    const char *name = property->value.name;
    if (near) {
        return vg3_level_error(
            EINVAL, property->location,
            "unknown property '%.64s' of the type '%s'; the nearest known one is '%s'", name,
            type->oid, near);
    }
    struct name_list known = {0};
    bool has_memory = true;
    for (const struct vg3_property *next = type->properties; has_memory && next->name; next++) {
        has_memory = vg3_name_list_add(&known, next->name, "");
    }
    const char *list = has_memory ? vg3_name_list_text(&known, MAX_IN_ERROR) : NULL;
    if (list) {
        vg3_level_error(EINVAL, property->location,
                        "unknown property '%.64s'; the type '%s' has %s", name, type->oid, list);
    } else {
        no_memory(check);
    }
    vg3_name_list_free(&known);
    return -1;
}

static int add_unknown_property(struct check *check, const struct property *property,
                                const struct vg3_ofunc_objfunc *type)
{
    char name[3 * VGAG3_OID_SIZE];
    (void)snprintf(name, sizeof name, "%s.%.64s", type->oid, property->value.name);
    if (vg3_name_list_has(&check->properties, name)) {
        return 0;
    }
    struct nearest nearest = {.wanted = property->value.name};
    for (const struct vg3_property *known = type->properties; known->name; known++) {
        vg3_consider_name(&nearest, known->name);
    }
    const char *near = vg3_near_miss(&nearest);
    if (!check->forgives) {
        refuse_property(check, property, type, near);
        return add_mistake(check);
    }
    char note[2 * VGAG3_OID_SIZE] = "";
    if (near) {
        (void)snprintf(note, sizeof note, " (did you mean '%.64s'?)", near);
    }
    return vg3_name_list_add(&check->properties, name, note) ? 0 : no_memory(check);
}

static int check_properties(struct check *check, const struct blueprint *blueprint,
                            const struct vg3_ofunc_objfunc *type)
{
    const struct vg3_property *declarations = type ? type->properties : NULL;
    int result = 0;
    for (size_t index = 0; result == 0 && index < blueprint->properties.count; index++) {
        const struct property *property = &blueprint->properties.items[index];
        const struct vg3_property *declared = vg3_find_declared(declarations, property->value.name);
        struct vg3_property converted;
        if (vg3_yields_to_exact(blueprint->properties, property, declared)) {
            continue;
        }
        if (declarations && !declared) {
            const bool is_expected = property->optional || blueprint->is_by_rule;
            result = is_expected ? 0 : add_unknown_property(check, property, type);
        } else if (!property->has_mistake &&
                   vg3_convert_property(property, declared, &converted) != 0) {
            result = add_mistake(check);
        }
    }
    return result;
}

static int check_blueprint(struct check *check, const struct blueprint *blueprint)
{
    if (!*blueprint->type) {
        return check_properties(check, blueprint, NULL);
    }
    if (!check->world || blueprint->is_scenery) {
        return 0;
    }
    const struct vg3_ofunc_objfunc *type = vg3_type_named(check->world, blueprint->type);
    if (!type) {
        return add_unknown_type(check, blueprint->type, blueprint->location,
                                !blueprint->is_by_rule);
    }
    check->describer->types[blueprint->index] = type;
    return check_properties(check, blueprint, type);
}

static int check_grid_type(struct check *check, const char *name)
{
    const struct location location = {check->describer->level->files.items[0], 0};
    const struct vg3_ofunc_objfunc *type = vg3_type_named(check->world, name);
    if (!type) {
        return add_unknown_type(check, name, location, false);
    }
    if (vg3_can_be_cell(type)) {
        return 0;
    }
    vg3_level_error(EINVAL, location,
                    "the type '%s' runs, is movable or has an f_new, so it cannot be a cell; take "
                    "it out of 'grid_types'",
                    type->oid);
    return add_mistake(check);
}

static int check_all(struct check *check)
{
    const struct vg3_level *level = check->describer->level;
    int result = 0;
    for (size_t at = 0; check->world && result == 0 && at < level->grid_type_count; at++) {
        result = check_grid_type(check, level->grid_types[at]);
    }
    for (const struct unknown_class *class = level->unknown_classes;
         check->world && result == 0 && class; class = class->next) {
        if (!vg3_has_type_like(check->world, class->name)) {
            result = add_unknown_type(check, class->name, class->location, true);
        }
    }
    for (const struct blueprint *used = level->blueprints; result == 0 && used; used = used->next) {
        result = check_blueprint(check, used);
    }
    return result;
}

static void end_check(struct check *check)
{
    vg3_name_list_free(&check->types);
    vg3_name_list_free(&check->properties);
}

int vg3_check_strictly(const struct vg3_level *level, struct vg3_ofunc *world,
                       struct mistakes *mistakes)
{
    struct describer describer;
    if (vg3_describer_open(&describer, level) != 0) {
        return -1;
    }
    struct check check = {.describer = &describer, .world = world, .mistakes = mistakes};
    const int result = check_all(&check);
    end_check(&check);
    vg3_describer_close(&describer);
    return result;
}

static int warn_of(struct vg3_level *level, struct name_list *names, const char *lead)
{
    if (names->names.entries.count == 0) {
        return 0;
    }
    const char *file = level->files.items[0];
    const char *list = vg3_name_list_text(names, MAX_IN_WARNING);
    return list ? vg3_level_warn(level, (struct location){file, 0}, "%s: %s", lead, list)
                : vg3_level_no_memory(file);
}

static int require_world(const struct vg3_ofunc *world)
{
    if (!world) {
        VG3_seterror(EINVAL, "ofstruct is NULL; pass a world");
    }
    return world ? 0 : -1;
}

int vg3_check_for_running(struct describer *describer, struct vg3_level *level,
                          struct vg3_ofunc *world)
{
    if (require_world(world) != 0 || vg3_describer_open(describer, level) != 0) {
        return -1;
    }
    struct check check = {.describer = describer, .world = world, .forgives = level->map != NULL};
    const bool can_run =
        check_all(&check) == 0 &&
        warn_of(level, &check.types, "no type has these classes, so they are scenery") == 0 &&
        warn_of(level, &check.properties,
                "these properties are left out, as their types do not list them") == 0;
    end_check(&check);
    if (!can_run) {
        vg3_describer_close(describer);
    }
    return can_run ? 0 : -1;
}

int vg3_level_can_run(struct vg3_level *level, struct vg3_ofunc *world)
{
    struct describer describer;
    if (vg3_check_for_running(&describer, level, world) != 0) {
        return -1;
    }
    vg3_describer_close(&describer);
    return 0;
}

int VG3_level_check(const struct vg3_level *level, struct vg3_ofunc *ofstruct)
{
    return require_world(ofstruct) != 0 ? -1 : vg3_check_strictly(level, ofstruct, NULL);
}

int VG3_level_each(const struct vg3_level *level,
                   void (*visit)(const struct vg3_spawn *spawn, void *context), void *context)
{
    if (!visit) {
        VG3_seterror(EINVAL, "visit is NULL; pass a function");
        return -1;
    }
    struct describer describer;
    if (vg3_check_strictly(level, NULL, NULL) != 0 || vg3_describer_open(&describer, level) != 0) {
        return -1;
    }
    for (size_t index = 0; index < level->placements.count; index++) {
        const struct vg3_spawn spawn = vg3_describe(&describer, &level->placements.items[index]);
        visit(&spawn, context);
    }
    vg3_describer_close(&describer);
    return 0;
}
