#include "host/level/level_types.h"

#include "host/base/ascii.h"
#include "host/level/values.h"

#include <errno.h>

/* Finds the type with exactly that name, or else up to two in another letter case. */
static size_t find_types(struct vg3_ofunc *world, const char *name,
                         const struct vg3_ofunc_objfunc *found[2])
{
    if (strlen(name) < VGAG3_OID_SIZE && (found[0] = VG3_ofunc_get_objfunc(world, name))) {
        return 1;
    }
    size_t count = 0;
    const struct vg3_ofunc_objfunc *type;
    for (int index = 0; count < 2 && (type = VG3_type_at(world, index)); index++) {
        if (equal_any_case(type->oid, name)) {
            found[count++] = type;
        }
    }
    return count;
}

const struct vg3_ofunc_objfunc *vg3_type_named(struct vg3_ofunc *world, const char *name)
{
    const struct vg3_ofunc_objfunc *found[2];
    return find_types(world, name, found) == 1 ? found[0] : NULL;
}

bool vg3_has_type_like(struct vg3_ofunc *world, const char *name)
{
    const struct vg3_ofunc_objfunc *found[2];
    return find_types(world, name, found) > 0;
}

const char *vg3_type_near(const struct vg3_ofunc *world, const char *name)
{
    struct nearest nearest = {.wanted = name};
    const struct vg3_ofunc_objfunc *type;
    for (int index = 0; (type = VG3_type_at(world, index)); index++) {
        vg3_consider_name(&nearest, type->oid);
    }
    return vg3_near_miss(&nearest);
}

int vg3_refuse_type(struct vg3_ofunc *world, const char *name, struct location location,
                    const char *user)
{
    const struct vg3_ofunc_objfunc *found[2];
    if (find_types(world, name, found) == 2) {
        return vg3_level_error(EINVAL, location,
                               "the type '%s'%s could be '%s' or '%s'; use the exact letter case",
                               name, user, found[0]->oid, found[1]->oid);
    }
    const char *near = vg3_type_near(world, name);
    if (near) {
        return vg3_level_error(
            EINVAL, location,
            "unknown type '%.80s'%s; the nearest known one is '%s' (or is a plug-in missing?)",
            name, user, near);
    }
    return vg3_level_error(EINVAL, location, "unknown type '%.80s'%s; %s", name, user,
                           VG3_type_at(world, 0) ? "is a plug-in missing?"
                                                 : "no plug-in is loaded");
}

bool vg3_level_has_new_types(const struct vg3_level *level, struct vg3_ofunc *world)
{
    const struct unknown_class *class = level->unknown_classes;
    while (class && !vg3_has_type_like(world, class->name)) {
        class = class->next;
    }
    return class != NULL;
}
