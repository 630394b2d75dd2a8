#include "host/draw/fractions.h"

#include <string.h>

enum { NO_MOTION = -1, HIGHEST_STACK = 8 };

/* Each file has its own copy of a description, so it is told by its names. */
static bool describes_motion(const struct vg3_field *fields)
{
    const struct vg3_field *wanted = VGAG3_MEMBERS_OF(struct vg3_motion)();
    while (wanted->declarator && fields->declarator && fields->offset == wanted->offset &&
           fields->size == wanted->size && strcmp(fields->declarator, wanted->declarator) == 0) {
        wanted++;
        fields++;
    }
    return !wanted->declarator;
}

/* Returns the offset of the first struct vg3_motion. The core has limited the nesting. */
static ptrdiff_t find_motion(const struct vg3_field *fields) /* NOLINT(misc-no-recursion) */
{
    if (describes_motion(fields)) {
        return 0;
    }
    for (; fields->declarator; fields++) {
        const ptrdiff_t inner =
            fields->kind == VGAG3_FIELD_STRUCT ? find_motion(fields->members()) : NO_MOTION;
        if (inner != NO_MOTION) {
            return (ptrdiff_t)fields->offset + inner;
        }
    }
    return NO_MOTION;
}

static ptrdiff_t motion_in(const struct vg3_ofunc_objfunc *type)
{
    const struct vg3_field *fields = !type->moves && type->fields ? type->fields() : NULL;
    return type->moves ? 0 : fields ? find_motion(fields) : NO_MOTION;
}

static const struct vg3_ofunc_objfunc *type_of(const struct vg3_ofunc_object *objp)
{
    return VG3_ofunc_get_objfunc(VG3_world_of(objp), objp->oid);
}

/* Returns NULL for 0, and for a cell of a grid. */
static const struct vg3_ofunc_object *instance_by_id(struct vg3_ofunc *world, unsigned int id)
{
    struct vg3_cell cell;
    return id && VG3_cell_of(world, id, &cell) <= 0 ? VG3_ofunc_objlist_find_id(world, id) : NULL;
}

/* A mover that presses against a wall still gathers a remainder, and would be drawn shaking. */
static bool is_blocked(const struct vg3_ofunc_object *objp, const struct vg3_ofunc_objfunc *type,
                       int way, int back_side, int front_side)
{
    const int side = way < 0 ? back_side : front_side;
    const unsigned int id = way ? VG3_probe(objp, side) : 0;
    const struct vg3_ofunc_object *rider = side == VGAG3_COLLSIDE_TOP && !type->movable
                                               ? instance_by_id(VG3_world_of(objp), id)
                                               : NULL;
    return id && !(rider && type_of(rider)->movable);
}

static struct fraction own_fraction(const struct vg3_ofunc_object *objp,
                                    const struct vg3_ofunc_objfunc *type, ptrdiff_t offset)
{
    struct fraction fraction = {0};
    if (offset == NO_MOTION || !objp->ostruct) {
        return fraction;
    }
    struct vg3_motion motion;
    memcpy(&motion, (const char *)objp->ostruct + offset, sizeof motion);
    if (!is_blocked(objp, type, motion.xremainder ? motion.xremainder : motion.vx,
                    VGAG3_COLLSIDE_LEFT, VGAG3_COLLSIDE_RIGHT)) {
        fraction.x = motion.xremainder % VGAG3_PIXEL;
        fraction.vx = motion.vx % VGAG3_MAX_VELOCITY;
    }
    if (!is_blocked(objp, type, motion.yremainder ? motion.yremainder : motion.vy,
                    VGAG3_COLLSIDE_TOP, VGAG3_COLLSIDE_BOTTOM)) {
        fraction.y = motion.yremainder % VGAG3_PIXEL;
        fraction.vy = motion.vy % VGAG3_MAX_VELOCITY;
    }
    return fraction;
}

/* A platform carries by whole pixels, so its riders are drawn with its fraction as well. */
static struct fraction carried_fraction(const struct vg3_ofunc_object *objp)
{
    struct vg3_ofunc *world = VG3_world_of(objp);
    for (int below = 0; objp && below < HIGHEST_STACK; below++) {
        objp = instance_by_id(world, VG3_probe(objp, VGAG3_COLLSIDE_BOTTOM));
        const struct vg3_ofunc_objfunc *type = objp ? type_of(objp) : NULL;
        if (type && !type->movable) {
            const bool may_carry = !type->moves || type->moves == VGAG3_MOVES_SOLID;
            return own_fraction(objp, type, may_carry ? motion_in(type) : NO_MOTION);
        }
    }
    return (struct fraction){0};
}

static struct fraction fraction_of(const struct vg3_ofunc_object *objp,
                                   const struct vg3_ofunc_objfunc *type, ptrdiff_t offset)
{
    const struct fraction own = own_fraction(objp, type, offset);
    const struct fraction carried = type->movable ? carried_fraction(objp) : (struct fraction){0};
    return (struct fraction){own.x + carried.x, own.y + carried.y, own.vx + carried.vx,
                             own.vy + carried.vy};
}

struct fraction vg3_fraction_of(const struct vg3_ofunc_object *objp)
{
    const struct vg3_ofunc_objfunc *type = objp ? type_of(objp) : NULL;
    return type ? fraction_of(objp, type, motion_in(type)) : (struct fraction){0};
}

void vg3_find_fractions(struct vg3_ofunc *world, const struct seen_list *list,
                        struct fraction *fractions)
{
    /* The types that came last, by the lowest bits of their numbers. */
    struct known_type {
        const struct vg3_ofunc_objfunc *type;
        int number;
        ptrdiff_t offset;
    } known[64] = {0};
    for (size_t at = 0; at < list->count; at++) {
        const struct vg3_seen *seen = &list->items[at];
        struct known_type *own = &known[(size_t)seen->type % VGAG3_COUNT(known)];
        if (!own->type || own->number != seen->type) {
            const struct vg3_ofunc_objfunc *type = VG3_type_at(world, seen->type);
            *own = (struct known_type){type, seen->type, motion_in(type)};
        }
        const bool may_move =
            (own->offset != NO_MOTION || own->type->movable) && !is_cell(seen) && seen->rect.w > 0;
        const struct vg3_ofunc_object *objp = may_move ? VG3_seen_object(world, seen, NULL) : NULL;
        fractions[at] = objp ? fraction_of(objp, own->type, own->offset) : (struct fraction){0};
    }
}
