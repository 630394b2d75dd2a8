#include "host/draw/live_tiles.h"

int vg3_live_tiles_init(struct live_tiles *live, const struct vg3_level *level)
{
    *live = (struct live_tiles){.level = level};
    return level->map->has_classed_tiles ? vg3_index_origins(&live->by_origin, level) : 0;
}

void vg3_live_tiles_free(struct live_tiles *live)
{
    free(live->by_origin.slots);
    free(live->gids.slots);
    free(live->in_view.items);
    free(live->lags.items);
    free(live->placed.items);
    free(live->unplaced.items);
}

static int compare_cells(const void *first, const void *second)
{
    const struct placement *a = ((const struct live_tile *)first)->placement;
    const struct placement *b = ((const struct live_tile *)second)->placement;
    if (a->blueprint->layer != b->blueprint->layer) {
        return a->blueprint->layer - b->blueprint->layer;
    }
    if (a->cell.y != b->cell.y) {
        return a->cell.y < b->cell.y ? -1 : 1;
    }
    return (a->cell.x > b->cell.x) - (a->cell.x < b->cell.x);
}

struct live_tile *vg3_live_tile_at(struct live_tiles *live, const struct layer *layer,
                                   struct vg3_point cell)
{
    const struct blueprint in_layer = {.layer = layer->index};
    const struct placement place = {.blueprint = &in_layer, .cell = cell};
    const struct live_tile key = {.placement = &place};
    /* Cells are mostly drawn in the order of the array. */
    struct live_tile *found = &live->placed.items[MIN(live->next_placed, live->placed.count - 1)];
    if (compare_cells(&key, found) != 0) {
        found = bsearch(&key, live->placed.items, live->placed.count, sizeof key, compare_cells);
    }
    live->next_placed = found ? (size_t)(found - live->placed.items) + 1 : live->next_placed;
    return found;
}

/* A tile's key is its own hash, so an equal hash is a match. */
static bool always(uint32_t gid, const void *context)
{
    (void)gid, (void)context;
    return true;
}

static const struct tile *find_tile(struct live_tiles *live, uint32_t key)
{
    const struct tile_map *map = live->level->map;
    if (live->gids.size == 0 && hash_table_reserve(&live->gids, map->gid_count + 1)) {
        for (uint32_t gid = 1; gid < map->gid_count; gid++) {
            const struct tile *tile = map->tiles[gid];
            if (tile && tile->picture &&
                hash_table_find(&live->gids, vg3_tile_key(tile), always, NULL) == NOT_FOUND) {
                hash_table_add(&live->gids, vg3_tile_key(tile), gid);
            }
        }
    }
    const uint32_t gid = hash_table_find(&live->gids, key & GID_MASK, always, NULL);
    return gid == NOT_FOUND ? NULL : map->tiles[gid];
}

static const struct layer *find_layer(const struct tile_map *map, uint16_t key)
{
    const struct layer *layer = map->layers;
    while (layer && (uint16_t)layer->key != key) {
        layer = layer->next;
    }
    return layer;
}

static void add(struct live_tiles *live, const struct vg3_ofunc_object *objp,
                const struct tile_picture *picture, struct fine_point now)
{
    const struct placement *placement =
        vg3_find_origin(&live->by_origin, live->level, VG3_origin(objp));
    if (placement && !placement->blueprint->has_picture) {
        placement = NULL;
    }
    /* If no tileset has the saved tile any more, the best guess is the one that is in its place. */
    const struct tile *tile = placement && placement->blueprint->picture.tile == picture->tile
                                  ? NULL
                                  : find_tile(live, picture->tile);
    if (tile && ARRAY_ROOM(live->unplaced)) {
        const struct layer *layer = find_layer(live->level->map, picture->layer);
        ARRAY_PUSH(live->unplaced, (struct unplaced_tile){tile, layer, *picture, now});
    } else if (placement && ARRAY_ROOM(live->placed)) {
        const struct vector moved = {now.x - placement->rect.x, now.y - placement->rect.y};
        ARRAY_PUSH(live->placed, (struct live_tile){.placement = placement, .moved = moved});
    }
}

/* Returns the gid, with its flips, that a layer has at a pixel; or 0. */
static uint32_t gid_at(const struct tile_map *map, const struct layer *layer,
                       struct vg3_point pixel)
{
    const double column = floor((pixel.x - layer->style.offset.x) / map->tile_width);
    const double row = floor((pixel.y - layer->style.offset.y) / map->tile_height);
    for (size_t index = 0; index < layer->chunk_count; index++) {
        const struct vg3_rect area = layer->chunks[index].area;
        if (column >= area.x && column < area.x + area.w && row >= area.y &&
            row < area.y + area.h) {
            return layer->chunks[index].gids[(size_t)((row - area.y) * area.w + column - area.x)];
        }
    }
    return 0;
}

/* What the cells of one grid share while they are added, which is one after another. */
struct grid_in_view {
    const struct vg3_grid *grid; /* NULL before the first */
    const struct layer *layer;
    bool is_of_level;
    /* The tiles of the kinds that came last, by the kind's lowest bits. */
    struct known_kind {
        uint16_t kind;
        struct unplaced_tile tile;
    } known[64];
};

/* Returns false if the cell's grid is not one of the level's. */
static bool enter_grid(struct grid_in_view *current, const struct live_tiles *live,
                       struct vg3_ofunc *world, uint32_t id)
{
    const struct vg3_grid *grid = current->grid;
    if (!grid || id - grid->first_id >= (uint32_t)(grid->columns * grid->rows)) {
        struct vg3_cell cell;
        if (VG3_cell_of(world, id, &cell) <= 0) {
            return false;
        }
        /* The holder has the layer's key. */
        *current = (struct grid_in_view){.grid = VG3_grid_of(cell.holder),
                                         .layer = find_layer(live->level->map, cell.holder->subid),
                                         .is_of_level = cell.holder->drawlevel == VGAG3_HIDDEN &&
                                                        VG3_origin(cell.holder)};
    }
    return current->is_of_level;
}

static struct unplaced_tile tile_in_cell(const struct tile_map *map, const struct layer *layer,
                                         const struct tile *tile, uint32_t flips)
{
    static const struct layer any = {0};
    const struct box box = vg3_fit_tile(tile, flips, vg3_box_in_cell(map, tile, flips));
    return (struct unplaced_tile){
        tile, layer, .picture = vg3_tile_picture(tile, flips, &any, box, (struct vg3_rect){0})};
}

/* A cell of the level's grids has its tile's key as its frame. */
static void add_cell(struct live_tiles *live, struct grid_in_view *current, uint32_t id)
{
    const struct tile_map *map = live->level->map;
    const struct vg3_grid *grid = current->grid;
    const int index = (int)(id - grid->first_id);
    const uint16_t kind = grid->cells[index];
    const uint32_t key = (uint32_t)grid->kinds[kind].frame;
    if (!key || !ARRAY_ROOM(live->unplaced)) {
        return;
    }
    struct known_kind *known = &current->known[kind % VGAG3_COUNT(current->known)];
    if (known->kind != kind) {
        const struct tile *tile = find_tile(live, key);
        *known = (struct known_kind){kind, tile ? tile_in_cell(map, current->layer, tile, key)
                                                : (struct unplaced_tile){0}};
    }
    const struct vg3_rect first = grid->first_cell;
    const struct vg3_point at = {first.x + index % grid->columns * first.w,
                                 first.y + index / grid->columns * first.h};
    struct unplaced_tile *added = &live->unplaced.items[live->unplaced.count];
    *added = known->tile;
    if (!added->tile && current->layer) {
        /* As for an instance, the best guess is the tile in its place. */
        const uint32_t gid =
            gid_at(map, current->layer, (struct vg3_point){at.x + first.w / 2, at.y + first.h / 2});
        if (gid & GID_MASK) {
            *added = tile_in_cell(map, current->layer, map->tiles[gid & GID_MASK], gid);
        }
    }
    added->at = (struct fine_point){at.x, at.y};
    live->unplaced.count += added->tile != NULL;
}

static void sort_placed(struct live_tiles *live)
{
    for (size_t at = 1; at < live->placed.count; at++) {
        if (compare_cells(&live->placed.items[at - 1], &live->placed.items[at]) > 0) {
            qsort(live->placed.items, live->placed.count, sizeof(struct live_tile), compare_cells);
            return;
        }
    }
}

/* Naming the type would register it in a game that has no grid. */
static bool has_grid_type(const struct vg3_ofunc *world)
{
    const struct vg3_ofunc_objfunc *type = NULL;
    for (int at = 0; (type = VG3_type_at(world, at)) && strcmp(type->oid, VGAG3_GRID_TYPE) != 0;) {
        at++;
    }
    return type != NULL;
}

void vg3_live_tiles_find(struct live_tiles *live, const struct vg3_scenery_view *view)
{
    const struct tile_map *map = live->level->map;
    live->placed.count = live->unplaced.count = 0;
    const int component = view->world ? vg3_picture_component(view->world) : -1;
    if (component < 0 ||
        (VG3_count_with(view->world, component) <= 0 && !has_grid_type(view->world))) {
        return;
    }
    /* The map's own reach does not cover the tiles that it no longer places. */
    const int reach = MAX(map->reach, map->overhang + MAX(map->tile_width, map->tile_height));
    vg3_find_near_view(&live->in_view, view->world, view->camera, reach);
    const size_t count = live->in_view.count;
    const bool has_fractions =
        view->interpolation && vg3_interpolation_has_fractions(view->interpolation);
    const bool has_lags = view->interpolation && !has_fractions && ARRAY_RESERVE(live->lags, count);
    if (has_lags) {
        vg3_interpolation_find_lags(view->interpolation, &live->in_view, live->lags.items);
    }
    struct grid_in_view current = {0};
    for (size_t index = 0; index < count; index++) {
        const struct vg3_seen *seen = &live->in_view.items[index];
        if (is_cell(seen)) {
            if (enter_grid(&current, live, view->world, seen->id)) {
                add_cell(live, &current, seen->id);
            }
            continue;
        }
        const struct vg3_ofunc_object *objp = VG3_seen_object(
            view->world, seen, index + LOOK_AHEAD < count ? seen + LOOK_AHEAD : NULL);
        const struct tile_picture *picture = VG3_component_of(objp, component);
        if (picture && seen->rect.w > 0) {
            const struct lag lag = has_lags ? live->lags.items[index] : (struct lag){0, 0};
            const struct fine_point shift = has_fractions
                                                ? vg3_interpolation_shift(view->interpolation, objp)
                                                : (struct fine_point){-lag.x, -lag.y};
            add(live, objp, picture,
                (struct fine_point){seen->rect.x + shift.x, seen->rect.y + shift.y});
        }
    }
    sort_placed(live);
}
