#include "host/level/level_grids.h"

#include "host/base/ascii.h"
#include "host/level/tile_map.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_SHAPES = 4, /* of one tile; the others stay instances */
    MAX_GRID_TYPES = 256,
    MAX_LEVEL_CELLS = 1 << 26
};

static void read_type_names(struct reader *reader, const char *text)
{
    struct vg3_level *level = reader->level;
    const char **names = KEEP(reader, const char *, MAX_GRID_TYPES);
    level->grid_types = names;
    for (text += strspn(text, ", "); *text; text += strspn(text, ", ")) {
        size_t length = strcspn(text, ",");
        while (text[length - 1] == ' ') {
            length--;
        }
        if (length >= VGAG3_OID_SIZE || level->grid_type_count == MAX_GRID_TYPES) {
            REFUSE(reader, "'grid_types' must name up to %d types, with commas between them",
                   MAX_GRID_TYPES);
        }
        names[level->grid_type_count++] = memcpy(KEEP(reader, char, length + 1), text, length);
        text += length;
    }
}

static const struct vg3_property *property_of(const struct blueprint *blueprint, const char *name)
{
    for (size_t at = 0; at < blueprint->properties.count; at++) {
        if (equal_any_case(blueprint->properties.items[at].value.name, name)) {
            return &blueprint->properties.items[at].value;
        }
    }
    return NULL;
}

/* A cell has no properties or points. A tile's outline does not count as points, nor do a text
 * level's `picture` and `frame` as properties. A rule's cells lose what their type does
 * not list. */
static bool can_be_cell(const struct vg3_level *level, const struct blueprint *blueprint)
{
    if (blueprint->is_by_rule) {
        return blueprint->is_cell_by_rule && blueprint->is_in_grid;
    }
    size_t at = 0;
    while (at < level->grid_type_count && !equal_any_case(level->grid_types[at], blueprint->type)) {
        at++;
    }
    const size_t allowed = level->map || !property_of(blueprint, "picture")
                               ? 0
                               : 1 + (size_t)(property_of(blueprint, "frame") != NULL);
    return at < level->grid_type_count && blueprint->is_in_grid &&
           !blueprint->starts_outside_cell && blueprint->properties.count == allowed &&
           (level->map || blueprint->point_count == 0);
}

static struct level_grid grid_of_layer(struct reader *reader, uint16_t index)
{
    struct level_grid grid = {.layer = index, .kind_count = 1};
    const struct tile_map *map = reader->level->map;
    for (const struct layer *layer = map ? map->layers : NULL; layer; layer = layer->next) {
        if (layer->index == index) {
            grid.origin.x = vg3_read_pixels(reader, layer->style.offset.x);
            grid.origin.y = vg3_read_pixels(reader, layer->style.offset.y);
            grid.layer_key = (uint16_t)layer->key;
        }
    }
    return grid;
}

static struct vg3_point cell_at(const struct vg3_level *level, double x, double y)
{
    return (struct vg3_point){(int)floor(x / level->cell.x), (int)floor(y / level->cell.y)};
}

/* In a text level, a placement's `cell` is its corner in pixels. */
static struct vg3_point cell_of(const struct vg3_level *level, const struct placement *placement)
{
    return level->map ? placement->cell : cell_at(level, placement->rect.x, placement->rect.y);
}

/* The part of its cell that a placement fills, or all 0 if it does not lie in its cell. */
static struct vg3_rect part_of(const struct vg3_level *level, const struct level_grid *grid,
                               const struct placement *placement)
{
    const struct vg3_rect rect = placement->rect;
    const struct vg3_point cell = cell_of(level, placement);
    const int64_t x = (int64_t)rect.x - grid->origin.x - (int64_t)cell.x * level->cell.x;
    const int64_t y = (int64_t)rect.y - grid->origin.y - (int64_t)cell.y * level->cell.y;
    return MIN(x, y) >= 0 && x + rect.w <= level->cell.x && y + rect.h <= level->cell.y
               ? (struct vg3_rect){(int)x, (int)y, rect.w, rect.h}
               : (struct vg3_rect){0};
}

/* Makes a blueprint a kind of cell if it can be one. `placement` is its first. */
static void plan_kind(struct reader *reader, const struct placement *placement, int shape)
{
    struct vg3_level *level = reader->level;
    struct blueprint *blueprint = (struct blueprint *)placement->blueprint;
    if (shape >= MAX_SHAPES || !can_be_cell(level, blueprint)) {
        return;
    }
    struct level_grid **link = &level->grids;
    while (*link && ((*link)->layer != blueprint->layer || (*link)->shape != shape)) {
        link = &(*link)->next;
    }
    const struct level_grid grid = *link ? **link : grid_of_layer(reader, blueprint->layer);
    if (part_of(level, &grid, placement).w == 0 || grid.kind_count == VGAG3_MAX_CELL_KINDS) {
        return;
    }
    if (!*link) {
        *link = KEEP(reader, struct level_grid, 1);
        **link = grid;
        (*link)->shape = shape;
        (*link)->first = (*link)->last = cell_of(level, placement);
    }
    blueprint->grid = *link;
    blueprint->cell_kind = (uint16_t)(*link)->kind_count++;
    for (size_t at = 0; at < blueprint->properties.count; at++) {
        blueprint->properties.items[at].optional = true;
    }
}

static void take_in(struct level_grid *grid, struct vg3_point cell)
{
    grid->first = (struct vg3_point){MIN(grid->first.x, cell.x), MIN(grid->first.y, cell.y)};
    grid->last = (struct vg3_point){MAX(grid->last.x, cell.x), MAX(grid->last.y, cell.y)};
}

static void check_sizes(struct reader *reader)
{
    double total = 0;
    for (const struct level_grid *grid = reader->level->grids; grid; grid = grid->next) {
        const double cells =
            ((double)grid->last.x - grid->first.x + 1) * ((double)grid->last.y - grid->first.y + 1);
        if (cells > VGAG3_MAX_CELLS || (total += cells) > MAX_LEVEL_CELLS) {
            REFUSE(reader,
                   "the level is too large for a tile grid; a layer may span %d cells, and "
                   "all together %d",
                   VGAG3_MAX_CELLS, MAX_LEVEL_CELLS);
        }
    }
}

void vg3_plan_grids(struct reader *reader)
{
    struct vg3_level *level = reader->level;
    const struct vg3_property *setting = VG3_property(&level->info, "grid_types");
    if (!setting && !reader->rules) {
        return;
    }
    reader->at = (struct location){level->files.items[0], 0};
    read_type_names(reader, setting ? setting->text : "");
    int shape = 0;
    for (size_t at = 0; at < level->placements.count; at++) {
        const struct placement *placement = &level->placements.items[at];
        const bool is_same_cell =
            at > 0 && level->map && placement[-1].blueprint->is_in_grid &&
            placement[-1].blueprint->layer == placement->blueprint->layer &&
            memcmp(&placement[-1].cell, &placement->cell, sizeof placement->cell) == 0;
        shape = is_same_cell ? shape + 1 : 0;
        if (placement->blueprint->first_placement == at) {
            plan_kind(reader, placement, shape);
        }
        if (placement->blueprint->grid) {
            take_in(placement->blueprint->grid, cell_of(level, placement));
        }
    }
    /* Paths lie in the oldest grid, so that one spans the whole level. */
    const struct vg3_rect bounds = level->info.rect;
    if (level->grids) {
        take_in(level->grids, cell_at(level, bounds.x, bounds.y));
        take_in(level->grids,
                cell_at(level, (double)bounds.x + bounds.w - 1, (double)bounds.y + bounds.h - 1));
    }
    check_sizes(reader);
}

/* The frame of a Tiled map's cell is its tile's key, by which draw/live_tiles.c finds the tile. */
static struct vg3_cell_kind kind_of(const struct describer *describer,
                                    const struct blueprint *blueprint)
{
    const struct vg3_level *level = describer->level;
    const struct vg3_property *picture = level->map ? NULL : property_of(blueprint, "picture");
    const struct vg3_property *frame = level->map ? NULL : property_of(blueprint, "frame");
    const bool shows_tile = blueprint->has_picture && !blueprint->hidden;
    return (struct vg3_cell_kind){
        .oid = describer->types[blueprint->index]->oid,
        .picture = picture ? picture->text : NULL,
        .frame = shows_tile ? (int)blueprint->picture.tile
                 : frame    ? (int)frame->number
                            : 0,
        .slope = blueprint->slope,
        .part =
            part_of(level, blueprint->grid, &level->placements.items[blueprint->first_placement])};
}

static int fill_grid(const struct describer *describer, const struct level_grid *plan,
                     struct vg3_ofunc_object *holder)
{
    const struct vg3_level *level = describer->level;
    struct vg3_grid grid = {
        .first_cell = {(int)(plan->origin.x + (int64_t)plan->first.x * level->cell.x),
                       (int)(plan->origin.y + (int64_t)plan->first.y * level->cell.y),
                       level->cell.x, level->cell.y},
        .columns = plan->last.x - plan->first.x + 1,
        .rows = plan->last.y - plan->first.y + 1,
        .kind_count = plan->kind_count};
    struct vg3_cell_kind *kinds = calloc(plan->kind_count, sizeof *kinds);
    uint16_t *cells = calloc((size_t)grid.columns * (size_t)grid.rows, sizeof *cells);
    for (size_t at = 0; kinds && cells && at < level->placements.count; at++) {
        const struct placement *placement = &level->placements.items[at];
        const struct blueprint *blueprint = placement->blueprint;
        if (blueprint->grid == plan) {
            const struct vg3_point cell = cell_of(level, placement);
            cells[(cell.y - plan->first.y) * grid.columns + cell.x - plan->first.x] =
                describer->is_left_out && describer->is_left_out[at] ? 0 : blueprint->cell_kind;
            if (blueprint->first_placement == at) {
                kinds[blueprint->cell_kind] = kind_of(describer, blueprint);
            }
        }
    }
    grid.kinds = kinds;
    grid.cells = cells;
    const int result = kinds && cells ? VG3_set_grid(holder, &grid) : (VG3_seterror(NO_MEMORY), -1);
    free(kinds);
    free(cells);
    return result;
}

int vg3_spawn_grids(const struct describer *describer, struct vg3_ofunc *world,
                    unsigned int *first_id)
{
    const struct vg3_level *level = describer->level;
    for (const struct level_grid *plan = level->grids; plan; plan = plan->next) {
        const struct vg3_spawn spawn = {
            .oid = VGAG3_GRID_TYPE,
            .origin = vg3_key_add_number(plan->layer_key, (uint64_t)plan->shape)};
        struct vg3_ofunc_object *holder = VG3_create(world, &spawn);
        if (holder) {
            *first_id = *first_id ? *first_id : holder->instanceid;
            holder->subid = plan->layer_key;
            holder->drawlevel = level->map ? VGAG3_HIDDEN : 0; /* a map shows its own tiles */
        }
        if (!holder || fill_grid(describer, plan, holder) < 0) {
            char cause[1024];
            const int errnum = VG3_errmsg(cause, sizeof cause);
            return vg3_level_error(errnum, (struct location){level->files.items[0], 0},
                                   "cannot make the grid: %s", cause);
        }
    }
    return 0;
}
