#include "host/level/describe.h"

#include "host/level/level_types.h"
#include "host/level/origin.h"
#include "host/level/values.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Writes the properties as `type` wants them. It leaves out those that the type does not list.
 * Returns how many there are, or -1. */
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
            continue;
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
    const struct vg3_ofunc_objfunc *type = vg3_type_named(ofstruct, blueprint->type);
    if (!type) {
        return vg3_refuse_type(ofstruct, blueprint->type, blueprint->location, "");
    }
    if (convert_properties(describer, blueprint, type) < 0) {
        return -1;
    }
    describer->types[blueprint->index] = type;
    return 0;
}

int vg3_describer_open(struct describer *describer, const struct vg3_level *level)
{
    if (!level) {
        VG3_seterror(EINVAL, "level is NULL; pass one from VG3_level_read");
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
        if (target && (!*target->blueprint->type || target->blueprint->is_scenery) &&
            target->blueprint->point_count) {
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
