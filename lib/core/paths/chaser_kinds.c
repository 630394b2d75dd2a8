#include "core/paths/chaser_kinds.h"

#include "core/paths/route.h"

/* About so many types or spots can be looked at while one chaser moves by the public calls. */
enum { LOOKS_PER_CHASER = 32 };

void vg3_forget_kinds(struct chaser_kinds *kinds, const struct vg3_ofunc *world)
{
    for (size_t at = 0; at < KIND_COUNT; at++) {
        kinds->by_number[at].type = kinds->marked[at].partner = NULL;
    }
    kinds->mark = world->path_cache->last_mark =
        (uint16_t)(world->path_cache->last_mark % UINT16_MAX + 1);
    kinds->dropped_fields = world->path_cache->dropped_fields;
}

/* Marks the spots within a cell of a type's instances. Returns false if they are too many. */
static bool mark_partner(struct chaser_kinds *kinds, const struct flow_field *field,
                         const struct type *partner, size_t most_looks)
{
    const struct path_map *map = field->map;
    struct marked *marked = &kinds->marked[partner->number % KIND_COUNT];
    const struct layer *layer = known_layer(map->tree, partner);
    if (!layer || (marked->partner == partner && marked->field == field)) {
        return true;
    }
    if (layer->entries.count * LOOKS_PER_CHASER / 2 > most_looks) {
        return false;
    }
    size_t looks = 0;
    for (size_t at = 0; at < layer->entries.count; at++) {
        const struct box spots =
            vg3_spots_over(map, widened_by_cells(map, layer->entries.items[at]->item.box, 1));
        looks += (size_t)(spots.hi[X] - spots.lo[X] + 1) * (size_t)(spots.hi[Y] - spots.lo[Y] + 1);
        if (looks > most_looks) {
            kinds->cost += most_looks / LOOKS_PER_CHASER;
            return false;
        }
        for (int32_t row = spots.lo[Y]; row <= spots.hi[Y]; row++) {
            for (int32_t column = spots.lo[X]; column <= spots.hi[X]; column++) {
                field->headings[spot_index(map, column, row)].mark = kinds->mark;
            }
        }
    }
    kinds->cost += looks / LOOKS_PER_CHASER;
    *marked = (struct marked){partner, field};
    return true;
}

/* Whether its moves may differ by where other chasers are. */
static bool depends_on_chasers(const struct type *type)
{
    const struct registry *registry = type->world->registry;
    const char *target = type->functions.goal->oid;
    for (size_t at = 0; at < registry->registered.count; at++) {
        const struct type *other = registry->registered.items[at];
        if (other->functions.goal &&
            (pair_of(type, other) || (target && is_named(other->functions.oid, target)))) {
            return true;
        }
    }
    return false;
}

/* Marks a type's partners, and returns the bits of its map's spots that hold for it. */
static uint16_t spot_mask_for(struct chaser_kinds *kinds, const struct type *type,
                              const struct flow_field *field)
{
    const struct registry *registry = type->world->registry;
    bool only_slides = !type->functions.f_moved && !type->world->observer.f_contact;
    for (size_t at = 0; at < registry->registered.count; at++) {
        const struct type *other = registry->registered.items[at];
        const struct pair *pair = pair_of(type, other);
        if (pair && has_type(&field->map->walls, other)) {
            only_slides &= pair->functions.response == VGAG3_SLIDE &&
                           !pair->functions.f_collision && !pair->subscriber_count;
        } else if (pair && (cell_type_of(other)->cells > 0 ||
                            !mark_partner(kinds, field, other,
                                          kinds->chaser_count * LOOKS_PER_CHASER / 8))) {
            return ALL_EXITS | SPOT_FREE;
        }
    }
    return ALL_EXITS | SPOT_FREE | SPOT_KNOWN | (only_slides ? PLAIN_WALLS | FILLED_CORNERS : 0);
}

static bool fits_lanes(const struct path_map *map)
{
    enum { LONGEST = 1 << 13, MOST_CELLS = 1 << 16 };
    return MAX(map->grid->view.columns, map->grid->view.rows) <= MOST_CELLS &&
           !vec4_any(vec4_near_limits(vec4_load(&map->grid->box))) &&
           (map->span[X] + 1) * cell_side(map->grid, X) <= LONGEST &&
           (map->span[Y] + 1) * cell_side(map->grid, Y) <= LONGEST;
}

void vg3_find_kind(struct chaser_kinds *kinds, const struct entry *entry)
{
    const struct type *type = entry->layer->type;
    const struct vg3_goal *goal = type->functions.goal;
    struct flow_field *field = goal->range < 0 || depends_on_chasers(type)
                                   ? NULL
                                   : vg3_field_for(type, entry->item.box, goal);
    if (kinds->dropped_fields != type->world->path_cache->dropped_fields) {
        vg3_forget_kinds(kinds, type->world);
    }
    kinds->cost += 1 + 2 * type->world->registry->registered.count / LOOKS_PER_CHASER;
    struct chaser_kind *kind = place_of_kind(kinds, type);
    const struct entry *removed = entry->tree->removed;
    if (!field || !fits_lanes(field->map) || (removed && removed->layer == entry->layer)) {
        /* No chaser has a place in this range. */
        *kind = (struct chaser_kind){
            .type = type, .place_bias = {0, 0, 1, 1}, .place_limits = (vec4){0} + INT32_MIN};
        return;
    }
    const struct path_map *map = field->map;
    const struct grid *grid = map->grid;
    const bool has_outlying = field->near_outlying.lo[X] <= field->near_outlying.hi[X];
    *kind = (struct chaser_kind){.type = type,
                                 .field = field,
                                 .headings = field->headings,
                                 .spots = map->spots,
                                 .columns = (uint32_t)grid->view.columns,
                                 .limit = MIN(length_limit(goal), UNREACHED - has_outlying),
                                 .facts.spot_mask = spot_mask_for(kinds, type, field),
                                 .facts.is_round = type->functions.round ? -1 : 0};
    kind->state_bias = (vec4){0, VGAG3_PIXEL - 1, VGAG3_PIXEL - 1, type->functions.speed};
    vec4 most = {0};
    for (enum axis axis = X; axis <= Y; axis++) {
        const int32_t cell = cell_side(grid, axis);
        kind->facts.cell[axis] = (int16_t)cell;
        kind->cells_per_pixel[axis] = (UINT64_C(1) << CELL_FRACTION_BITS) / (uint32_t)cell + 1;
        kind->place_bias[axis] = -grid->box.lo[axis];
        most[axis] = grid->box.hi[axis] - grid->box.lo[axis];
        kind->place_bias[2 + axis] = (1 - map->span[axis]) * cell;
        most[2 + axis] = cell - 1;
    }
    kind->place_limits = vec4_range_of((vec4){0}, most).limits;
}
