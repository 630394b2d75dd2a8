#include "host/level/describe.h"

#include "host/base/ascii.h"
#include "host/level/origin.h"
#include "host/level/values.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const struct vg3_ofunc_objfunc *find_type(const struct blueprint *blueprint,
                                                 struct vg3_ofunc *ofstruct)
{
    const char *name = blueprint->type;
    const struct vg3_ofunc_objfunc *found = VG3_ofunc_get_objfunc(ofstruct, name);
    if (found) {
        return found;
    }
    const struct vg3_ofunc_objfunc *type;
    for (int index = 0; (type = VG3_type_at(ofstruct, index)); index++) {
        if (!equal_any_case(type->oid, name)) {
            continue;
        }
        if (found) {
            vg3_level_error(EINVAL, blueprint->location,
                            "the type '%s' could be '%s' or '%s'; use the exact letter case", name,
                            found->oid, type->oid);
            return NULL;
        }
        found = type;
    }
    if (found) {
        return found;
    }
    struct nearest nearest = {.wanted = name};
    for (int index = 0; (type = VG3_type_at(ofstruct, index)); index++) {
        vg3_consider_name(&nearest, type->oid);
    }
    if (vg3_near_miss(&nearest)) {
        vg3_level_error(
            EINVAL, blueprint->location,
            "unknown type '%s'; the nearest known one is '%s' (or is a plug-in missing?)", name,
            nearest.name);
    } else {
        vg3_level_error(EINVAL, blueprint->location, "unknown type '%s'; %s", name,
                        nearest.name ? "is a plug-in missing?" : "no plug-in is loaded");
    }
    return NULL;
}

static int refuse_property(const struct property *property, const struct vg3_ofunc_objfunc *type)
{
    struct nearest nearest = {.wanted = property->value.name};
    for (const struct vg3_property *known = type->properties; known->name; known++) {
        vg3_consider_name(&nearest, known->name);
    }
    if (!nearest.name) {
        return vg3_level_error(EINVAL, property->location,
                               "unknown property '%.64s'; the type '%s' has none", nearest.wanted,
                               type->oid);
    }
    return vg3_level_error(
        EINVAL, property->location,
        "unknown property '%.64s' of the type '%s'; the nearest known one is '%s'", nearest.wanted,
        type->oid, nearest.name);
}

/* Writes the properties as `type` wants them. Returns how many there are, or -1. */
static int convert_properties(const struct describer *describer, const struct blueprint *blueprint,
                              const struct vg3_ofunc_objfunc *type)
{
    const struct vg3_level *level = describer->level;
    const struct vg3_property *declarations = type ? type->properties : NULL;
    int count = 0;
    for (size_t index = 0; index < blueprint->properties.count; index++) {
        const struct property *property = &blueprint->properties.items[index];
        const struct vg3_property *declared = vg3_find_declared(declarations, property->value.name);
        struct vg3_property *result = &describer->properties[count];
        *result = property->value;
        if (vg3_yields_to_exact(blueprint->properties, property, declared)) {
            continue;
        }
        if (declarations && !declared) {
            if (property->optional) {
                continue;
            }
            return refuse_property(property, type);
        }
        /* Without a world, it is not known what the type declares. */
        if ((type || !*blueprint->type) && vg3_convert_property(property, declared, result) != 0) {
            return -1;
        }
        if (result->kind == VGAG3_PROPERTY_OBJECT) {
            const struct placement *target = vg3_referenced_object(level, property);
            result->number =
                target && describer->ids ? describer->ids[target - level->placements.items] : 0;
        }
        count++;
    }
    if (type && blueprint->from_tile) {
        describer->properties[count++] = (struct vg3_property){
            .name = "from_tile", .kind = VGAG3_PROPERTY_BOOL, .number = 1, .text = "true"};
    }
    return count;
}

int vg3_describer_match(struct describer *describer, const struct blueprint *blueprint,
                        struct vg3_ofunc *ofstruct)
{
    const struct vg3_ofunc_objfunc *type = find_type(blueprint, ofstruct);
    if (!type || convert_properties(describer, blueprint, type) < 0) {
        return -1;
    }
    describer->types[blueprint->index] = type;
    return 0;
}

static int check_grid_types(const struct vg3_level *level, struct vg3_ofunc *ofstruct)
{
    for (size_t at = 0; at < level->grid_type_count; at++) {
        const struct blueprint named = {.type = level->grid_types[at],
                                        .location.file = level->files.items[0]};
        const struct vg3_ofunc_objfunc *type = find_type(&named, ofstruct);
        if (!type) {
            return -1;
        }
        if (type->f_run || type->moves || type->movable || type->f_new) {
            return vg3_level_error(EINVAL, named.location,
                                   "the type '%s' runs, is movable or has an f_new, so it cannot "
                                   "be a cell; take it out of 'grid_types'",
                                   type->oid);
        }
    }
    return 0;
}

int vg3_describer_open(struct describer *describer, const struct vg3_level *level,
                       struct vg3_ofunc *ofstruct)
{
    if (!level) {
        VG3_seterror(EINVAL, "level is NULL; pass one from VG3_level_read");
        return -1;
    }
    if (ofstruct && check_grid_types(level, ofstruct) != 0) {
        return -1;
    }
    *describer = (struct describer){
        .level = level,
        .types = calloc(level->blueprint_count + 1, sizeof(const struct vg3_ofunc_objfunc *)),
        .properties = calloc(level->most_properties + 1, sizeof *describer->properties),
        .points = calloc(level->most_points + 1, sizeof *describer->points),
    };
    if (!describer->types || !describer->properties || !describer->points) {
        vg3_describer_close(describer);
        vg3_level_no_memory(level->files.items[0]);
        return -1;
    }
    for (const struct blueprint *used = level->blueprints; used; used = used->next) {
        if (*used->type ? ofstruct && vg3_describer_match(describer, used, ofstruct) != 0
                        : convert_properties(describer, used, NULL) < 0) {
            vg3_describer_close(describer);
            return -1;
        }
    }
    return 0;
}

void vg3_describer_close(struct describer *describer)
{
    free(describer->types);
    free(describer->properties);
    free(describer->points);
}

const struct placement *vg3_referenced_object(const struct vg3_level *level,
                                              const struct property *property)
{
    if (property->value.kind != VGAG3_PROPERTY_OBJECT) {
        return NULL;
    }
    const size_t number = level->labels.items[property->value.number].placement;
    return number ? &level->placements.items[number - 1] : NULL;
}

/* An object without points takes those of a typeless line that it refers to. */
static const struct placement *path_of(const struct vg3_level *level,
                                       const struct placement *placement)
{
    const struct blueprint *blueprint = placement->blueprint;
    for (size_t index = 0; !blueprint->point_count && index < blueprint->properties.count;
         index++) {
        const struct placement *target =
            vg3_referenced_object(level, &blueprint->properties.items[index]);
        if (target && !*target->blueprint->type && target->blueprint->point_count) {
            return target;
        }
    }
    return placement;
}

struct vg3_spawn vg3_describe(const struct describer *describer, const struct placement *placement)
{
    const struct blueprint *blueprint = placement->blueprint;
    const struct vg3_ofunc_objfunc *type = describer->types[blueprint->index];
    const struct placement *path = path_of(describer->level, placement);
    for (size_t index = 0; index < path->blueprint->point_count; index++) {
        const struct vg3_point point = path->blueprint->points[index];
        describer->points[index] =
            (struct vg3_point){path->rect.x + point.x, path->rect.y + point.y};
    }
    return (struct vg3_spawn){
        .oid = type ? type->oid : blueprint->type,
        .rect = placement->rect,
        .properties = describer->properties,
        .property_count = (size_t)convert_properties(describer, blueprint, type),
        .points = describer->points,
        .point_count = path->blueprint->point_count,
        .slope = blueprint->slope,
        .origin = vg3_origin_of(placement),
        .name = blueprint->name,
    };
}

int VG3_level_each(const struct vg3_level *level,
                   void (*visit)(const struct vg3_spawn *spawn, void *context), void *context)
{
    if (!visit) {
        VG3_seterror(EINVAL, "visit is NULL; pass a function");
        return -1;
    }
    struct describer describer;
    if (vg3_describer_open(&describer, level, NULL) != 0) {
        return -1;
    }
    for (size_t index = 0; index < level->placements.count; index++) {
        const struct vg3_spawn spawn = vg3_describe(&describer, &level->placements.items[index]);
        visit(&spawn, context);
    }
    vg3_describer_close(&describer);
    return 0;
}
